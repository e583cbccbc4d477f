"""Read Go's types. A pointer is the type that it points to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.expressions import UNKNOWN, Expression, built_in
from myc.grammars.readers import children
from myc.grammars.rules import Read, Reader, field, parts, text
from myc.grammars.tuples import tuple_of

if TYPE_CHECKING:
    from tree_sitter import Node


def type_name(node: Node | None) -> Expression:
    """A parameter may have the name of a type or a package that the rest of its signature still uses."""
    if node and node.type in ("qualified_type", "selector_expression"):
        package, name = parts(node)[0], parts(node)[-1]
        return ("member", ("type", text(package)), text(name))
    return ("type", text(node))


def _generic(node: Node, read: Read) -> Expression:
    arguments = tuple(map(read, parts(field(node, "type_arguments"))))
    return ("instance", ("applied", type_name(field(node, "type")), arguments))


def _constraint(node: Node, read: Read) -> Expression:
    """Nothing can be called on one of several types."""
    return rules.inner(node, read) if len(parts(node)) == 1 else UNKNOWN


def _struct(node: Node, read: Read) -> Expression:
    """One that has no name. An embedded type lends its members."""
    entries = []
    for declared in parts(parts(node)[0]):
        names = list(map(text, declared.children_by_field_name("name"))) or ["*", embedded_name(declared)]
        entries += [(name, read(field(declared, "type"))) for name in names]
    return ("record", tuple(sorted(entries, key=lambda entry: entry[0] != "*")))


def _interface(node: Node, read: Read) -> Expression:
    """One that has no name, as in `x.(interface{ Close() })`."""
    embedded = (("*", read(each)) for each in children(node, "type_elem"))
    methods = children(node, "method_elem")
    return ("record", (*embedded, *((text(field(each, "name")), ("written", each.end_byte)) for each in methods)))


def embedded_name(declared: Node) -> str:
    return text(field(declared, "type")).partition("[")[0].rpartition(".")[2]


def _results(node: Node, read: Read) -> Expression:
    declared = ((result.children_by_field_name("name"), read(field(result, "type"))) for result in parts(node))
    return tuple_of([kind for names, kind in declared for _ in range(len(names) or 1)])


def _constant(node: Node, read: Read) -> Expression:
    """A constant without a value repeats the last one that has one, with its type."""
    if field(node, "value") or not (group := node.parent):
        return read(field(node, "type"))
    # Stepping back from sibling to sibling is slow in a long list, so the last `=` is sought in the text.
    written, at = group.text or b"", node.start_byte - group.start_byte
    while (at := written.rfind(b"=", 0, at)) >= 0:
        token = group.descendant_for_byte_range(group.start_byte + at, group.start_byte + at + 1)
        if token and token.type == "=" and token.parent:
            return read(field(token.parent, "type"))
    return UNKNOWN


TYPES: dict[str, Reader] = {
    # Among type arguments, the grammar may take a type for an expression.
    **dict.fromkeys(
        ("type_identifier", "qualified_type", "identifier", "selector_expression"),
        lambda node, read: ("instance", type_name(node)),
    ),
    **dict.fromkeys(("pointer_type", "parenthesized_type", "negated_type", "unary_expression"), rules.inner),
    **dict.fromkeys(
        ("slice_type", "array_type", "implicit_length_array_type"),
        lambda node, read: ("sequence", read(field(node, "element"))),
    ),
    **dict.fromkeys(("type_constraint", "type_elem"), _constraint),
    "variadic_parameter_declaration": lambda node, read: ("sequence", read(field(node, "type"))),
    "channel_type": lambda node, read: built_in("channel_", read(field(node, "value"))),
    "map_type": lambda node, read: built_in("map_", read(field(node, "key")), read(field(node, "value"))),
    "function_type": lambda node, read: ("scope", node.start_byte),
    "generic_type": _generic,
    "struct_type": _struct,
    "interface_type": _interface,
    "parameter_list": _results,
    "const_spec": _constant,
}
read_type: Read = rules.reading(TYPES)
