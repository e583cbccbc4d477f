"""Read the expressions, types and parameters of JavaScript and TypeScript."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.expressions import FOREIGN, NOTHING, SELF, SUPER, UNKNOWN, Expression
from myc.grammars.javascript.links import links, required_module
from myc.grammars.javascript.modules import JavaScriptModules
from myc.grammars.rules import Parameter, Read, Reader, Role, Rules, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_LITERALS = ("string", "template_string", "number", "regex", "true", "false", "array", "unary_expression")
_COLLECTIONS = {"Array", "ReadonlyArray", "Set", "ReadonlySet", "Iterable", "IterableIterator", "ArrayLike"}
_MAPPINGS = {"Map", "ReadonlyMap", "WeakMap", "Record"}
# `Promise` is among these because `await` is read as a plain wrapper.
_QUALIFIERS = {"Readonly", "Partial", "Required", "NonNullable", "Promise", "Awaited"}


def _call(node: Node, read: Read) -> Expression:
    return required_module(node) or ("call", read(field(node, "function")))


def _binary(node: Node, read: Read) -> Expression:
    operator = text(field(node, "operator"))
    if operator in ("||", "??"):
        return rules.any_part(node, read)
    return read(field(node, "right")) if operator == "&&" else FOREIGN


def _ternary(node: Node, read: Read) -> Expression:
    return ("either", read(field(node, "consequence")), read(field(node, "alternative")))


def _record(node: Node, read: Read) -> Expression:
    entries = []
    for entry in parts(node):
        if entry.type == "spread_element":
            entries.append(("*", rules.inner(entry, read)))
        elif (value := read(field(entry, "value") or entry)) is not FOREIGN:
            entries.append((text(field(entry, "key") or field(entry, "name") or entry).strip("'\""), value))
    return ("record", tuple(entries))


def _role(header: str, name: str) -> Role:
    words = header.split()
    if words[-1:] in (["get"], ["set"]):
        return "getter"
    return "class" if "static" in words else "plain"


def _cast(node: Node, read: Read) -> Expression:
    pieces = parts(node)
    if len(pieces) < 2:  # `as const`
        return rules.inner(node, read)
    return _read_type(pieces[0] if node.type == "type_assertion" else pieces[1])


def _generic(node: Node, read: Read) -> Expression:
    name = text(field(node, "name"))
    arguments = parts(field(node, "type_arguments"))
    if arguments and name in _QUALIFIERS:
        return read(arguments[0])
    if arguments and name in _COLLECTIONS:
        return ("sequence", read(arguments[0]))
    if arguments and name in _MAPPINGS:
        return ("mapping", read(arguments[-1]))
    return read(field(node, "name"))


def _predefined(node: Node, read: Read) -> Expression:
    name = text(node)
    if name in ("null", "undefined", "void", "never"):
        return NOTHING
    return UNKNOWN if name in ("any", "unknown", "object") else FOREIGN


def _parameters(node: Node) -> Iterator[Parameter]:
    for parameter in parts(node) if node.type == "formal_parameters" else (node,):
        if pattern := field(parameter, "pattern"):
            is_field = any(child.type in ("accessibility_modifier", "readonly") for child in parameter.children)
            yield Parameter(pattern, field(parameter, "type"), is_field)
        else:
            yield Parameter(parameter)


def _unpack(node: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    if node.type in ("assignment_pattern", "rest_pattern"):
        yield from ((part, value) for part in parts(node)[:1])
    elif node.type == "array_pattern":
        yield from ((part, FOREIGN if part.type == "rest_pattern" else ("item", value)) for part in parts(node))
    elif node.type == "object_pattern":
        for part in parts(node):
            key = field(part, "key") or field(part, "left") or part
            taken = UNKNOWN if part.type == "rest_pattern" else ("member", value, text(key))
            yield field(part, "value") or key, taken


_NAMES = ("identifier", "property_identifier", "private_property_identifier", "type_identifier")
_FUNCTIONS = ("arrow_function", "function_expression", "generator_function", "method_definition", "class")
_SHORTHANDS = ("shorthand_property_identifier", "shorthand_property_identifier_pattern")
_VALUES: dict[str, Reader] = {
    **dict.fromkeys(_LITERALS, rules.constant(FOREIGN)),
    **dict.fromkeys(("null", "undefined"), rules.constant(NOTHING)),
    **dict.fromkeys(_NAMES + _SHORTHANDS, rules.name),
    **dict.fromkeys(
        ("parenthesized_expression", "await_expression", "non_null_expression", "satisfies_expression"), rules.inner
    ),
    **dict.fromkeys(("as_expression", "type_assertion"), _cast),
    **dict.fromkeys(_FUNCTIONS, lambda node, read: ("written", node.end_byte)),
    "object": _record,
    "instantiation_expression": rules.inner,
    "this": rules.constant(SELF),
    "super": rules.constant(SUPER),
    "member_expression": rules.member("object", "property"),
    "subscript_expression": lambda node, read: ("lookup", read(field(node, "object"))),
    "call_expression": _call,
    "new_expression": lambda node, read: ("instance", read(field(node, "constructor"))),
    "assignment_expression": rules.through("right"),
    "binary_expression": _binary,
    "ternary_expression": _ternary,
}
_TYPES: dict[str, Reader] = {
    **dict.fromkeys(("type_annotation", "parenthesized_type", "readonly_type", "type_arguments"), rules.inner),
    **dict.fromkeys(("type_identifier", "nested_type_identifier"), rules.named_type),
    **dict.fromkeys(("predefined_type", "literal_type"), _predefined),
    **dict.fromkeys(("union_type", "intersection_type"), rules.any_part),
    "generic_type": _generic,
    "array_type": lambda node, read: ("sequence", rules.inner(node, read)),
    "this_type": rules.constant(SELF),
    "type_query": lambda node, read: rules.dotted(text(node).removeprefix("typeof")),
}
_read_type = rules.reading(_TYPES)

RULES = Rules(
    values=_VALUES,
    types=_TYPES,
    links=links,
    modules=JavaScriptModules,
    parameters=_parameters,
    unpack=_unpack,
    role=_role,
    shared_globals=True,
    constructors=("constructor",),
    explicit_exports=True,
)
