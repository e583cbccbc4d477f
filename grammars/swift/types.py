"""Read Swift's types. An optional is read as the type that it wraps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars import readers, rules
from myc.grammars.expressions import CLASS_OF_OWN_OBJECT, OWN_OBJECT, UNKNOWN, Expression, built_in
from myc.grammars.readers import child, children
from myc.grammars.rules import Read, Reader, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_WHOLE_NUMBERS = tuple(f"{sign}Int{bits}" for sign in ("", "U") for bits in ("", "64", "32", "16", "8"))
_FRACTIONS = ("Double", "Float", "CGFloat", "TimeInterval")
# Swift converts nothing, but a literal is read as its default type and takes whichever is wanted.
CONVERSIONS = {
    "Int": (*_WHOLE_NUMBERS[1:], *_FRACTIONS),
    "Double": _FRACTIONS[1:],
    "String": ("Character", "Substring", "StaticString"),
    "Array": ("Set",),
    "Bool": (),
    "Dictionary": (),
}


def type_name(node: Node) -> Expression:
    written = ".".join(text(part) for part in children(node, "type_identifier"))
    return CLASS_OF_OWN_OBJECT if written == "Self" else rules.dotted(written) if "." in written else ("type", written)


def _user_type(node: Node, read: Read) -> Expression:
    if text(node) == "Self":
        return OWN_OBJECT
    name, arguments = type_name(node), tuple(map(read, parts(child(node, "type_arguments"))))
    if name[0] == "member" and name[2] == "Type":
        return name[1]
    if name == ("type", "Optional") and arguments:
        return arguments[0]
    return ("instance", ("applied", name, arguments) if arguments else name)


def _parameter(node: Node, read: Read) -> Expression:
    declared = readers.last_part(node, read)
    return built_in("Array", declared) if child(node, "...") else declared


def _bound(parameter: Node, read: Read) -> Expression:
    """Bounds follow the parameter, or stand in a `where` clause."""
    declaration = parameter.parent.parent if parameter.parent else None
    name, *written = parts(parameter)
    for clause in parts(child(declaration, "type_constraints")):
        constraint = parts(child(clause, "inheritance_constraint"))
        written += constraint[1:] if constraint and text(constraint[0]) == text(name) else ()
    bounds = tuple(map(read, written))
    return ("both", bounds) if len(bounds) > 1 else bounds[0] if bounds else UNKNOWN


def _tuple(node: Node, read: Read) -> Expression:
    items = tuple(map(read, parts(node)))
    return items[0] if len(items) == 1 else ("tuple", items)


TYPES: dict[str, Reader] = {
    **dict.fromkeys(("type_annotation", "lambda_parameter", "tuple_type_item"), readers.last_part),
    **dict.fromkeys(("opaque_type", "existential_type"), readers.last_part),
    "user_type": _user_type,
    "parameter": _parameter,
    "type_parameter": _bound,
    "optional_type": rules.inner,
    "tuple_type": _tuple,
    "property_declaration": lambda node, read: read(child(node, "type_annotation")),
    "function_type": lambda node, read: ("scope", node.start_byte),
    "protocol_composition_type": lambda node, read: ("both", tuple(map(read, parts(node)))),
    "array_type": lambda node, read: built_in("Array", rules.inner(node, read)),
    "dictionary_type": lambda node, read: built_in("Dictionary", *map(read, parts(node))),
}
read_type: Read = rules.reading(TYPES)
