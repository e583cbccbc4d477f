"""Read Kotlin's types. The basic ones are Java's boxes, by the aliases in `library.kt`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars import readers, rules
from myc.grammars.expressions import OWN_OBJECT, UNKNOWN, Expression, built_in
from myc.grammars.java.types import CONVERSIONS as OF_JAVA
from myc.grammars.readers import child, children
from myc.grammars.rules import Read, Reader, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

TYPE_NODES = ("user_type", "nullable_type", "not_nullable_type", "function_type", "parenthesized_type")

CONVERSIONS = {
    **OF_JAVA,
    # A literal is read as an `Int`, but takes whichever whole type is wanted.
    "Integer": ("int", "Object", "Long", "long", "Short", "short", "Byte", "byte"),
    "Array": ("$Array",),
    "$Array": ("Array",),
}


def type_name(node: Node) -> Expression:
    """A companion's members are its class's, so `A.Companion` is `A`."""
    names = [text(part) for part in children(node, "type_identifier")]
    return readers.qualified([name for name in names if name != "Companion"] or [""])


def is_vararg(parameter: Node) -> bool:
    before = parameter.prev_named_sibling
    modifiers = before if before and before.type == "parameter_modifiers" else child(parameter, "modifiers")
    return any(text(modifier) == "vararg" for modifier in parts(modifiers))


def _user_type(node: Node, read: Read) -> Expression:
    """With only `*` for arguments, a type's parameters are left to stand for their bounds."""
    name, arguments = type_name(node), tuple(map(read, parts(child(node, "type_arguments"))))
    return ("instance", ("applied", name, arguments) if any(each is not UNKNOWN for each in arguments) else name)


def _declared(node: Node, read: Read) -> Expression:
    return read(child(node, *TYPE_NODES))


def _parameter(node: Node, read: Read) -> Expression:
    return built_in("Array", _declared(node, read)) if is_vararg(node) else _declared(node, read)


def _bound(parameter: Node, read: Read) -> Expression:
    """Bounds follow the parameter, or stand in a `where` clause."""
    declaration = parameter.parent.parent if parameter.parent else None
    name = text(child(parameter, "type_identifier"))
    clauses = parts(child(declaration, "type_constraints"))
    holders = [parameter, *(clause for clause in clauses if text(child(clause, "type_identifier")) == name)]
    bounds = tuple(bound for holder in holders if (bound := _declared(holder, read)) is not UNKNOWN)
    return ("both", bounds) if len(bounds) > 1 else bounds[0] if bounds else UNKNOWN


def _base(specifier: Node, read: Read) -> Expression:
    return _declared(child(specifier, "constructor_invocation", "explicit_delegation") or specifier, read)


TYPES: dict[str, Reader] = {
    **dict.fromkeys(("variable_declaration", "receiver_type", "type_projection", "type_test"), _declared),
    **dict.fromkeys(("nullable_type", "not_nullable_type", "parenthesized_type"), _declared),
    **dict.fromkeys(("parameter", "class_parameter", "parameter_with_optional_type"), _parameter),
    "user_type": _user_type,
    "function_type": lambda node, read: ("scope", node.start_byte),
    "type_parameter": _bound,
    "delegation_specifier": _base,
    # The type of an enum's `entries`.
    "class_declaration": rules.constant(built_in("List", OWN_OBJECT)),
}
read_type: Read = rules.reading(TYPES)
