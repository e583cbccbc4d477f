"""Read PHP's expressions and types. A class's full name follows from its own file, so it is spelled out here."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from myc.grammars import readers, rules
from myc.grammars.expressions import CLASS_OF_OWN_OBJECT, FOREIGN, NOTHING, OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.readers import ancestors, child, children
from myc.grammars.rules import Link, Parameter, Read, Reader, Rules, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_CLASSES = ("class_declaration", "interface_declaration", "trait_declaration", "enum_declaration", "anonymous_class")
_NAMES = ("name", "qualified_name")


class _Namespace(NamedTuple):
    start: int
    name: str
    # Full names, by whether they are functions' and by their alias in lower case.
    uses: dict[tuple[bool, str], str]


@lru_cache(maxsize=1)
def _namespaces(program: Node) -> list[_Namespace]:
    found = [_Namespace(0, "", {})]
    for statement in parts(program):
        if statement.type == "namespace_definition":
            found.append(_Namespace(statement.start_byte, text(field(statement, "name")), {}))
            for use in children(field(statement, "body"), "namespace_use_declaration"):
                found[-1].uses.update(_uses(use))
        elif statement.type == "namespace_use_declaration":
            found[-1].uses.update(_uses(statement))
    return found


def _uses(statement: Node) -> Iterator[tuple[tuple[bool, str], str]]:
    prefix = text(child(statement, "namespace_name"))
    for clause in children(field(statement, "body") or statement, "namespace_use_clause"):
        whole = f"{prefix}\\{text(child(clause, *_NAMES))}".lstrip("\\")
        alias = text(field(clause, "alias")) or whole.rpartition("\\")[2]
        yield (bool(child(clause, "function") or child(statement, "function")), alias.lower()), whole


def _links(program: Node, read: Read) -> Iterator[Link]:
    namespaces = _namespaces(program)
    for namespace in namespaces[1:] or namespaces:
        yield from readers.package_links("", namespace.name)


def _name(node: Node, read: Read) -> Expression:
    written = text(node)
    is_function = node.parent is not None and node.parent.type == "function_call_expression"
    if written in ("self", "static"):
        return CLASS_OF_OWN_OBJECT
    if written == "parent":
        return read(child(child(next(ancestors(node, _CLASSES), None), "base_clause"), *_NAMES))
    if (program := next(ancestors(node, ("program",)), None)) is None:
        return UNKNOWN
    namespace = next(found for found in reversed(_namespaces(program)) if found.start <= node.start_byte)
    first, separator, rest = written.partition("\\")
    used = namespace.uses.get((is_function and not separator, first.lower()))
    if is_function and not (used or separator):
        return ("name", written)  # The namespace's own, or else the global one.
    whole = rest if not first else used + separator + rest if used else f"{namespace.name}\\{written}"
    package, _, name = whole.rpartition("\\")
    return ("member", ("module", package), name)


def _variable(node: Node, read: Read) -> Expression:
    return OWN_OBJECT if text(node) == "$this" else ("name", text(node))


def _member(owner: str, prefix: str, wanted: str = "name") -> Reader:
    """`$a->$b` computes its member's name, and so is unknown."""

    def reader(node: Node, read: Read) -> Expression:
        name = field(node, "name")
        return ("member", read(field(node, owner)), prefix + text(name)) if name and name.type == wanted else UNKNOWN

    return reader


def _method_call(owner: str) -> Reader:
    callee = _member(owner, "")
    return lambda node, read: ("call", callee(node, read))


def _creation(node: Node, read: Read) -> Expression:
    anonymous = child(node, "anonymous_class")
    return ("instance", ("written", anonymous.end_byte) if anonymous else read(child(node, *_NAMES)))


def _bases(node: Node, read: Read) -> Expression:
    """A trait's methods win over the parent's."""
    clauses = children(field(node, "body"), "use_declaration") + children(node, "base_clause", "class_interface_clause")
    return readers.bases(node, [read(name) for clause in clauses for name in children(clause, *_NAMES)])


def _returned(node: Node, read: Read) -> Expression:
    value = rules.inner(node, read) if parts(node) else NOTHING
    return value if value is OWN_OBJECT else ("either", (value,))


def _named_type(node: Node, read: Read) -> Expression:
    return OWN_OBJECT if text(node) == "static" else ("instance", rules.inner(node, _read_value))


def _primitive_type(node: Node, read: Read) -> Expression:
    return UNKNOWN if text(node) in ("mixed", "object", "callable", "iterable") else FOREIGN


def _parameters(node: Node) -> Iterator[Parameter]:
    for parameter in parts(node):
        if name := field(parameter, "name"):
            declared = None if parameter.type == "variadic_parameter" else field(parameter, "type")
            yield Parameter(name, declared, is_field=parameter.type == "property_promotion_parameter")


def _unpack(node: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    if node.type == "variable_name":
        yield from ((part, UNKNOWN) for part in parts(node))
    elif node.type in ("list_literal", "pair", "by_ref"):
        yield from ((part, UNKNOWN) for part in children(node, "variable_name", "list_literal", "by_ref"))


_VALUES: dict[str, Reader] = {
    **dict.fromkeys((*_NAMES, "relative_scope"), _name),
    **dict.fromkeys(_CLASSES, _bases),
    **dict.fromkeys(("parenthesized_expression", "clone_expression"), rules.inner),
    **dict.fromkeys(("string", "encapsed_string", "array_creation_expression", "boolean"), rules.constant(FOREIGN)),
    **dict.fromkeys(("member_access_expression", "nullsafe_member_access_expression"), _member("object", "$")),
    **dict.fromkeys(("member_call_expression", "nullsafe_member_call_expression"), _method_call("object")),
    # A property starts out as a constant, and what it is assigned later says what it holds.
    **dict.fromkeys(("null", "property_element"), rules.constant(NOTHING)),
    "variable_name": _variable,
    "scoped_property_access_expression": _member("scope", "", "variable_name"),
    "scoped_call_expression": _method_call("scope"),
    "function_call_expression": rules.call("function"),
    "object_creation_expression": _creation,
    "return_statement": _returned,
}
_TYPES: dict[str, Reader] = {
    **dict.fromkeys(("union_type", "type_list", "intersection_type"), rules.any_part),
    "named_type": _named_type,
    "optional_type": rules.inner,
    "primitive_type": _primitive_type,
}
_read_value: Read = rules.reading(_VALUES)

RULES = Rules(_VALUES, _TYPES, _links, rules.Packages, _parameters, _unpack, constructors=("__construct",))
