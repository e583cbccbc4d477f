"""Read Go's expressions, types and imports."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.expressions import FOREIGN, NOTHING, UNKNOWN, Expression
from myc.grammars.go.modules import OWN_PACKAGE, GoModules
from myc.grammars.rules import Link, Parameter, Read, Reader, Rules, field, parts, text
from myc.grammars.tuples import element, tuple_of

if TYPE_CHECKING:
    from tree_sitter import Node


def _links(node: Node, read: Read) -> Iterator[Link]:
    if node.type == "package_clause":
        name = text(next(iter(parts(node)), None))
        yield Link("package", name)
        yield Link("import", "*", ("module", OWN_PACKAGE + name))
        return
    path, alias = text(field(node, "path"))[1:-1], text(field(node, "name"))
    for name in [alias] if alias else _usual_names(path):
        yield Link("import", "*" if name == "." else name, ("module", path))


def _usual_names(path: str) -> list[str]:
    """A package is named after its folder, less a version and a `go-`. But `api/v1` may really be `v1`."""
    folder = re.sub(r"[./]v\d+$", "", path).rpartition("/")[2]
    name = re.sub(r"^go-|[-.]go$|-", "", folder)
    return ["v1"] if path.endswith("/v1") else [name]


def _call(node: Node, read: Read) -> Expression:
    callee = read(field(node, "function"))
    if callee[0] == "name" and callee[1] in ("new", "make", "append"):
        first = next(iter(parts(field(node, "arguments"))), None)
        return read(first) if callee[1] == "append" else _read_type(first)
    return ("call", callee)


def _index(node: Node, read: Read) -> Expression:
    """What is called by index is far more often a generic function than an entry of a table."""
    operand, parent = read(field(node, "operand")), node.parent
    return operand if parent and parent.type == "call_expression" and _is_type(node) else ("lookup", operand)


def _is_type(node: Node) -> bool:
    return bool(re.match(r"\*?(\w+\.)?[A-Z]|(u?int|float)\d*$|(string|bool|byte|any)$", text(field(node, "index"))))


def _unary(node: Node, read: Read) -> Expression:
    operator, operand = text(field(node, "operator")), read(field(node, "operand"))
    return operand if operator in ("&", "*") else ("item", operand) if operator == "<-" else UNKNOWN


def _embedded(node: Node, read: Read) -> Expression:
    return ("name", text(field(node, "type")).partition("[")[0].rpartition(".")[2])


def _results(node: Node, read: Read) -> Expression:
    declared = ((result.children_by_field_name("name"), read(field(result, "type"))) for result in parts(node))
    return tuple_of([kind for names, kind in declared for _ in range(len(names) or 1)])


def _parameters(node: Node) -> Iterator[Parameter]:
    for parameter in parts(node):
        annotation = parameter if parameter.type == "variadic_parameter_declaration" else field(parameter, "type")
        yield from (Parameter(name, annotation) for name in parameter.children_by_field_name("name"))


def _unpack(node: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    if node.type == "keyed_element":
        yield from ((key, UNKNOWN) for key in parts(field(node, "key")))
    targets = parts(node) if node.type == "expression_list" else []
    statement = node.parent.type if node.parent else ""
    for position, target in enumerate(targets):
        if text(target) == "_":
            continue
        if value[0] == "item" and statement == "range_clause":
            yield target, ("lookup", value[1]) if position else UNKNOWN
        elif value[0] == "item" and statement == "type_switch_statement":
            yield target, UNKNOWN
        elif len(targets) > 1 and value[0] in ("call", "tuple"):
            yield target, element(value, position)
        else:
            # The second of `value, ok := table[key]` is a plain boolean.
            yield target, FOREIGN if position else value


def _as_type(node: Node, read: Read) -> Expression:
    return _read_type(field(node, "type"))


_VALUES: dict[str, Reader] = {
    **dict.fromkeys(("identifier", "type_identifier", "field_identifier", "package_identifier"), rules.name),
    **dict.fromkeys(("interpreted_string_literal", "raw_string_literal", "int_literal"), rules.constant(FOREIGN)),
    **dict.fromkeys(("composite_literal", "type_assertion_expression"), _as_type),
    "nil": rules.constant(NOTHING),
    "parenthesized_expression": rules.inner,
    "expression_list": lambda node, read: tuple_of([read(part) for part in parts(node)]),
    "selector_expression": rules.member("operand", "field"),
    "qualified_type": rules.member("package", "name"),
    "generic_type": rules.through("type"),
    "call_expression": _call,
    "type_conversion_expression": rules.call("type"),
    "index_expression": _index,
    "slice_expression": rules.through("operand"),
    "unary_expression": _unary,
    "field_declaration": _embedded,
}
_TYPES: dict[str, Reader] = {
    **dict.fromkeys(("type_identifier", "qualified_type"), rules.named_type),
    **dict.fromkeys(("pointer_type", "parenthesized_type"), rules.inner),
    **dict.fromkeys(
        ("slice_type", "array_type", "implicit_length_array_type"),
        lambda node, read: ("sequence", read(field(node, "element"))),
    ),
    "variadic_parameter_declaration": lambda node, read: ("sequence", read(field(node, "type"))),
    "channel_type": lambda node, read: ("sequence", read(field(node, "value"))),
    "map_type": lambda node, read: ("mapping", read(field(node, "value"))),
    "generic_type": rules.through("type"),
    "type_constraint": rules.any_part,
    "parameter_list": _results,
}
_read_type: Read = rules.reading(_TYPES)

RULES = Rules(
    _VALUES,
    _TYPES,
    _links,
    GoModules,
    _parameters,
    _unpack,
    open_classes=True,
    shadowing=True,
    implicit_interfaces=True,
)
