"""Read Kotlin's expressions. The grammar names few fields, so parts are found by their type."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import readers, rules
from myc.grammars.expressions import (
    BASE_OBJECT,
    CLASS_OF_OWN_OBJECT,
    NOTHING,
    OWN_OBJECT,
    OWN_OBJECT_NAME,
    UNKNOWN,
    Expression,
    built_in,
)
from myc.grammars.kotlin.functions import suffix_of
from myc.grammars.kotlin.types import read_type, type_name
from myc.grammars.readers import ancestors, child, children
from myc.grammars.rules import Read, Reader, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_BOOLEAN = built_in("Boolean")
_TESTS = (
    *("boolean_literal", "check_expression", "comparison_expression", "equality_expression"),
    *("conjunction_expression", "disjunction_expression"),
)
_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "div", "%": "rem"}


def unpack(node: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    if node.type == "multi_variable_declaration":
        for number, part in enumerate(parts(node), 1):
            declared = read_type(part)
            pattern = part if node.parent and node.parent.type == "lambda_parameters" else parts(part)[0]
            yield pattern, ("member", value, f"component{number}") if declared is UNKNOWN else declared


def _identifier(node: Node, read: Read) -> Expression:
    after = node.next_sibling
    return ("function" if after and after.type == "call_suffix" else "name", text(node))


def _this(node: Node, read: Read) -> Expression:
    label = text(child(node, "type_identifier"))
    if not label:
        return OWN_OBJECT
    for function in ancestors(node, ("function_declaration",)):
        if text(child(function, "simple_identifier")) == label:
            return read_type(field(function, "receiver"))
    return ("instance", ("type", label)) if label[:1].isupper() else UNKNOWN


def _super(node: Node, read: Read) -> Expression:
    return read_type(child(node, "user_type")) if child(node, "user_type") else BASE_OBJECT


def _suffixed(node: Node, read: Read) -> Expression:
    """`a.b` or `a[b]`. What is assigned to has a flat list of such suffixes."""
    first, *suffixes = parts(node)
    expression = read(first)
    for suffix in suffixes:
        if suffix.type == "indexing_suffix":
            expression = ("lookup", expression)
        elif child(suffix, "class"):
            expression = built_in("KClass", expression)
        elif name := text(child(suffix, "simple_identifier")):
            expression = ("member", expression, name)
        else:
            return UNKNOWN
    return expression


def _call(node: Node, read: Read) -> Expression:
    suffix = suffix_of(node)
    return ("invocation", suffix.start_byte) if suffix else UNKNOWN


def _infix(node: Node, read: Read) -> Expression:
    return ("invocation", parts(node)[1].start_byte) if len(parts(node)) == 3 else UNKNOWN


def _callable_reference(node: Node, read: Read) -> Expression:
    owner, name = text(child(node, "type_identifier")), text(child(node, "simple_identifier"))
    if not owner:
        return ("function", name)
    named: Expression = OWN_OBJECT if owner == "this" else ("name", owner)
    return ("member", named, name) if name else built_in("KClass", ("instance", named))


def _initial_value(node: Node, read: Read) -> Expression:
    """A property may instead take its value from a delegate, or from a getter that is one expression."""
    if equals := child(node, "="):
        return read(_after(equals))
    if delegate := child(node, "property_delegate"):
        return ("call", ("member", readers.last_part(delegate, read), "getValue"))
    getter = child(node, "getter") or node.next_named_sibling
    if getter and getter.type == "getter" and not field(node, "receiver"):
        return read(child(getter, "function_body"))
    return UNKNOWN


def _after(token: Node) -> Node | None:
    found = token.next_named_sibling
    while found and found.is_extra:
        found = found.next_named_sibling
    return found


def _body(node: Node, read: Read) -> Expression:
    """The choice of one keeps a name that a function gives back from counting as a function that is handed on."""
    return ("either", (readers.last_part(node, read),)) if child(node, "=") else UNKNOWN


def _closing_brace(node: Node, read: Read) -> Expression:
    """What a lambda gives is read at its end, where all of its variables are bound."""
    return ("either", (read(child(node.parent, "statements")),))


def _block(node: Node, read: Read) -> Expression:
    """The block's own variables cannot be seen from where its value is read."""
    statements = child(node, "statements")
    declared = (child(each, "variable_declaration") for each in children(statements, "property_declaration"))
    value = read(statements) if statements else readers.last_part(node, read)
    root = value
    while root[0] == "member" or root[0] == "lookup":
        root = root[1]
    is_own = root[0] == "name" and any(text(child(each, "simple_identifier")) == root[1] for each in declared)
    return UNKNOWN if is_own else value


def _last_statement(node: Node, read: Read) -> Expression:
    last = parts(node)[-1] if parts(node) else None
    return UNKNOWN if last is None or last.type == "property_declaration" else read(last)


def _branches(node: Node, read: Read) -> Expression:
    holders = children(node, "when_entry") or [node]
    values = tuple(read(body) for holder in holders for body in children(holder, "control_structure_body"))
    return ("either", values) if values else UNKNOWN


def _arithmetic(node: Node, read: Read) -> Expression:
    operator = child(node, *_OPERATORS)
    return ("invocation", operator.start_byte) if operator else UNKNOWN


def _operator(token: Node, read: Read) -> Expression:
    return ("member", rules.inner(token.parent or token, read), _OPERATORS[token.type])


def _prefixed(node: Node, read: Read) -> Expression:
    return _BOOLEAN if child(node, "!") else readers.last_part(node, read)


def _as_name(name: str) -> Reader:
    return rules.constant(("name", name))


VALUES: dict[str, Reader] = {
    **dict.fromkeys(("parenthesized_expression", "postfix_expression", "spread_expression"), rules.inner),
    **dict.fromkeys(("property_declaration", "when_subject"), _initial_value),
    **dict.fromkeys(("null_literal", "jump_expression"), rules.constant(NOTHING)),
    **dict.fromkeys(_TESTS, rules.constant(_BOOLEAN)),
    **dict.fromkeys(("integer_literal", "hex_literal", "bin_literal"), rules.constant(built_in("Integer"))),
    **dict.fromkeys(("lambda_literal", "anonymous_function"), lambda node, read: ("scope", node.start_byte)),
    **dict.fromkeys(("navigation_expression", "indexing_expression", "directly_assignable_expression"), _suffixed),
    **dict.fromkeys(("additive_expression", "multiplicative_expression"), _arithmetic),
    **dict.fromkeys(("if_expression", "when_expression"), _branches),
    **dict.fromkeys(("control_structure_body", "try_expression"), _block),
    "callable_reference": _callable_reference,
    **dict.fromkeys(_OPERATORS, _operator),
    "simple_identifier": _identifier,
    "variable_declaration": lambda node, read: read(child(node, "simple_identifier")),
    "type_identifier": rules.name,
    "user_type": lambda node, read: type_name(node),
    "string_literal": rules.constant(built_in("String")),
    "character_literal": rules.constant(built_in("Character")),
    "long_literal": rules.constant(built_in("Long")),
    "real_literal": lambda node, read: built_in("Float" if text(node)[-1:] in "fF" else "Double"),
    "range_expression": lambda node, read: built_in("ClosedRange", rules.inner(node, read)),
    "this_expression": _this,
    "super_expression": _super,
    "enum_entry": rules.constant(OWN_OBJECT),
    "call_expression": _call,
    "infix_expression": _infix,
    "prefix_expression": _prefixed,
    "elvis_expression": rules.any_part,
    "object_literal": lambda node, read: ("instance", ("written", node.end_byte)),
    "as_expression": lambda node, read: readers.last_part(node, read_type),
    "statements": _last_statement,
    "function_body": _body,
    "}": _closing_brace,
    # What a constructor or an enum's entry hands its arguments to.
    **dict.fromkeys(("this", "value_arguments"), rules.constant(CLASS_OF_OWN_OBJECT)),
    "super": rules.constant(BASE_OBJECT),
    # The names that are bound without being written, and the values of those that are members.
    "{": _as_name("it"),
    "receiver_type": _as_name(OWN_OBJECT_NAME),
    "enum": _as_name("entries"),
    "data": _as_name("copy"),
    "class_declaration": rules.constant(CLASS_OF_OWN_OBJECT),
    "companion": _as_name("Companion"),
    "object": _as_name("INSTANCE"),
    **dict.fromkeys(("companion_object", "object_declaration"), rules.constant(OWN_OBJECT)),
}
