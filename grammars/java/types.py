"""Read Java's types, and say which of them convert to which."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars import readers, rules
from myc.grammars.expressions import UNKNOWN, Expression, built_in
from myc.grammars.readers import ancestors, child, children
from myc.grammars.rules import Read, Reader, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

# Each primitive type with its box, and the primitive types that it widens to.
PRIMITIVES = {
    "boolean": ("Boolean", ()),
    "char": ("Character", ("int", "long", "float", "double")),
    "byte": ("Byte", ("short", "int", "long", "float", "double")),
    "short": ("Short", ("int", "long", "float", "double")),
    "int": ("Integer", ("long", "float", "double")),
    "long": ("Long", ("float", "double")),
    "float": ("Float", ("double",)),
    "double": ("Double", ()),
}


def _conversions() -> dict[str, tuple[str, ...]]:
    """Java would rather widen than box, and rather take a box as an object than unbox it."""
    conversions: dict[str, tuple[str, ...]] = {"String": (), "void": ()}
    for primitive, (box, wider) in PRIMITIVES.items():
        number = () if primitive in ("boolean", "char") else ("Number",)
        conversions[primitive] = (*wider, box, *number, "Comparable", "Serializable")
        conversions[box] = ("Object", primitive, *wider)
    return conversions


CONVERSIONS = _conversions()


def type_name(node: Node) -> Expression:
    if node.type == "scoped_type_identifier":
        return readers.qualified([text(name) for name in _names(node)])
    return ("type", text(node))


def _names(node: Node) -> list[Node]:
    """The names in `a.B<T>.@Marked C`."""
    if node.type == "type_identifier":
        return [node]
    return [
        name
        for part in children(node, "type_identifier", "scoped_type_identifier", "generic_type")
        for name in _names(part)
    ]


def _named(node: Node, read: Read) -> Expression:
    name = type_name(node)
    return UNKNOWN if name == ("type", "var") else ("instance", name)


def _generic(node: Node, read: Read) -> Expression:
    name, arguments = type_name(parts(node)[0]), tuple(map(read, parts(child(node, "type_arguments"))))
    return ("instance", ("applied", name, arguments) if arguments else name)


def _array_of(item: Expression, *dimensions: Node) -> Expression:
    """Brackets with a length in them are a node each, and empty ones are one node together."""
    levels = sum(text(each).count("[") if each.type == "dimensions" else 1 for each in dimensions)
    for _ in range(levels):
        item = built_in("$Array", item)
    return item


def _with_dimensions(item: str) -> Reader:
    return lambda node, read: _array_of(read(field(node, item)), *node.children_by_field_name("dimensions"))


def _declared(declarator: Node, read: Read) -> Expression:
    """In `int a, b[]`, part of a variable's type follows its name."""
    written = field(declarator.parent, "type") if declarator.parent else None
    return _array_of(read(written), *declarator.children_by_field_name("dimensions"))


def _spread(parameter: Node, read: Read) -> Expression:
    written = (part for part in parts(parameter) if part.type not in ("modifiers", "annotation", "marker_annotation"))
    return built_in("$Array", read(next(written, None)))


def _implied_base(body: Node, read: Read) -> Expression:
    """An anonymous class extends the type after `new`, and a constant with a body extends its enum."""
    holder = next(ancestors(body, ("object_creation_expression", "enum_declaration")), None)
    if holder is None:
        return UNKNOWN
    return read(field(holder, "type")) if field(holder, "type") else ("instance", ("type", text(field(holder, "name"))))


def _bounds(node: Node, read: Read) -> Expression:
    bounds = tuple(map(read, parts(node)))
    return bounds[0] if len(bounds) == 1 else ("both", bounds)


TYPES: dict[str, Reader] = {
    **dict.fromkeys(("type_identifier", "scoped_type_identifier"), _named),
    **dict.fromkeys(
        ("integral_type", "floating_point_type", "boolean_type", "void_type"), lambda node, read: built_in(text(node))
    ),
    "generic_type": _generic,
    "array_type": _with_dimensions("element"),
    **dict.fromkeys(("formal_parameter", "array_creation_expression"), _with_dimensions("type")),
    "variable_declarator": _declared,
    "spread_parameter": _spread,
    "annotated_type": readers.last_part,
    "type_bound": _bounds,
    # What is passed to a `Consumer<? super T>` is a `T`, so both kinds of bound are read as the type itself.
    "wildcard": lambda node, read: readers.last_part(node, read) if child(node, "extends", "super") else UNKNOWN,
    "catch_type": rules.any_part,
    "class_body": _implied_base,
}
read_type: Read = rules.reading(TYPES)
