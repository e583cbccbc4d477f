"""Read what Swift's functions take, and what its calls pass."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import UNKNOWN, Expression
from myc.grammars.overloading import Argument
from myc.grammars.readers import ancestors, child, children
from myc.grammars.rules import Parameter, Read, Role, field, parts, text
from myc.grammars.signatures import signature_text
from myc.grammars.swift.types import read_type

if TYPE_CHECKING:
    from tree_sitter import Node

OPERATIONS = (
    *("additive_expression", "multiplicative_expression", "comparison_expression", "equality_expression"),
    *("conjunction_expression", "disjunction_expression", "nil_coalescing_expression", "range_expression"),
    *("infix_expression", "bitwise_operation", "ternary_expression"),
)
_CHAINED = ("call_expression", "navigation_expression", "postfix_expression")
_SUFFIXES = ("call_suffix", "constructor_suffix")
_HAVE_A_RESULT = ("function_declaration", "subscript_declaration", "property_declaration", "lambda_literal")
_BODIES = ("function_body", "computed_property")
_NUMBERED = re.compile(rb"\$(\d)\b")


def parameters(node: Node) -> Iterator[Parameter]:
    """A function is captured by its parenthesis, a struct by its keyword, and a closure by its brace and its `in`."""
    function = node.parent or node
    if function.type == "function_type":
        yield from (Parameter(node, each) for each in (parts(node) if node.type == "tuple_type" else [node]))
    elif node.type == "struct":
        yield from _memberwise(node, field(function, "body"))
    elif function.type != "lambda_literal":
        yield from map(_declared_parameter, children(function, "parameter"))
    elif node.type == "in":
        for each in parts(child(field(function, "type"), "lambda_function_type_parameters")):
            yield Parameter(each, each if child(each, ":") else None)
    elif not field(function, "type"):
        yield from _numbered_parameters(function)


def _declared_parameter(parameter: Node) -> Parameter:
    names = children(parameter, "simple_identifier") or [parameter]
    return Parameter(
        names[-1],
        parameter,
        label="" if text(names[0]) == "_" else text(names[0]).strip("`"),
        is_optional=text(parameter.next_sibling) == "=",
        is_variadic=child(parameter, "...") is not None,
    )


def _memberwise(keyword: Node, body: Node | None) -> Iterator[Parameter]:
    """What a struct's own initializer takes. A property's wrapper may give it a default, so none is required."""
    for each in children(body, "property_declaration"):
        if not child(each, "computed_property") and "static" not in text(child(each, "modifiers")).split():
            yield Parameter(keyword, each, label=text(field(each, "name")), is_optional=True)


def _numbered_parameters(closure: Node) -> Iterator[Parameter]:
    """`$0` and its like are declared by their first use."""
    first_uses: dict[int, Node] = {}
    for found in _NUMBERED.finditer(closure.text or b""):
        start = closure.start_byte + found.start()
        use = closure.descendant_for_byte_range(start, start + len(found[0]))
        if use and use.type == "simple_identifier" and next(ancestors(use, ("lambda_literal",))) == closure:
            first_uses.setdefault(int(found[1]), use)
    for number in range(max(first_uses, default=-1) + 1):
        yield Parameter(first_uses.get(number, closure), is_optional=True)


def signature(function: Node) -> str:
    """Overloads may differ in their labels, in their result, and in being `static` or `async`."""
    written = []
    for parameter in children(function, "parameter"):
        label = text(child(parameter, "simple_identifier"))
        written.append(f"{label}:{text(parameter).partition(':')[2]}")
    is_static = any(text(modifier) in ("static", "class") for modifier in parts(child(function, "modifiers")))
    after = "async" if child(function, "async") else ""
    if arrow := child(function, "->"):
        after += f"->{text(arrow.next_named_sibling)}"
    return signature_text(written, "static" if is_static else "", after)


def role(header: str, name: str) -> Role:
    if re.search(r"\bvar\s+$", header):
        return "getter"
    # As with C's `static`, other files do not see it.
    return "static" if name != "init" and re.search(r"\b(?:file)?private\s", header) else "plain"


def arguments(suffix: Node, read: Read) -> Iterator[Argument]:
    for value, label in _passed(suffix):
        is_trailing = not label and value.parent is not None and value.parent.type in _SUFFIXES
        yield Argument(read(value) if _has_a_type_of_its_own(value) else UNKNOWN, label, is_trailing)


def type_arguments(suffix: Node) -> Iterator[Expression]:
    return map(read_type, parts(child(child(suffix.parent, "user_type"), "type_arguments")))


def suffix_of(call: Node) -> Node | None:
    """The suffix that holds a call's arguments. The grammar sometimes reads `f(a) { }` as a call of `f(a)`."""
    earlier = child(parts(call)[0], *_SUFFIXES)
    return earlier if earlier and _detached_closures(earlier) else child(call, *_SUFFIXES)


def _detached_closures(suffix: Node) -> Node | None:
    following = suffix.parent.next_named_sibling if suffix.parent else None
    if following is None or following.type != "call_suffix" or child(following, "value_arguments"):
        return None
    return None if child(suffix, "lambda_literal") else following


def _passed(suffix: Node) -> list[tuple[Node, str]]:
    """Each argument, with its label."""
    listed = children(child(suffix, "value_arguments"), "value_argument")
    found = [(field(each, "value") or each, text(field(each, "name")).strip("`")) for each in listed]
    for closure in children(_detached_closures(suffix) or suffix, "lambda_literal"):
        is_labelled = text(closure.prev_sibling) == ":"
        found.append((closure, text(closure.prev_named_sibling) if is_labelled else ""))
    return found


def _has_a_type_of_its_own(value: Node) -> bool:
    """`.make()` takes its type from the parameter. And the tree of `a == b.count` is that of `(a == b).count`."""
    start = value
    while start.type in _CHAINED and parts(start):
        start = parts(start)[0]
    return start.type not in OPERATIONS and (start.type != "prefix_expression" or child(start, "&") is not None)


def expected(node: Node, read: Read) -> Expression:
    """The type that a closure, or a chain that starts with a dot, must have where it stands."""
    while node.parent and node.parent.type in _CHAINED and parts(node.parent)[0] == node:
        node = node.parent
    parent = node.parent
    if parent is None or node.type == "function_type":
        return UNKNOWN
    match parent.type:
        case "value_argument" | "call_suffix" | "constructor_suffix":
            call = next(ancestors(node, ("call_expression", "constructor_expression")), None)
            suffix = suffix_of(call) if call else None
            passed = [value for value, _ in _passed(suffix)] if suffix else []
            if suffix and node in passed:
                return ("argument", ("invocation", suffix.start_byte), passed.index(node))
        case "property_declaration":
            return read_type(child(parent, "type_annotation"))
        case "assignment":
            return read(parts(parts(parent)[0])[0])
        case "try_expression" | "await_expression":
            return expected(parent, read)
        case "function_declaration" | "init_declaration":
            return read_type(node.prev_named_sibling)
        case "control_transfer_statement":
            return _declared_result(next(ancestors(node, _HAVE_A_RESULT), None))
        case "statements" if len(parts(parent)) == 1 and parent.parent and parent.parent.type in _BODIES:
            return _declared_result(parent.parent.parent)
    return UNKNOWN


def _declared_result(function: Node | None) -> Expression:
    arrow = child(function, "->")
    return read_type(arrow.next_named_sibling if arrow else child(function, "type_annotation"))
