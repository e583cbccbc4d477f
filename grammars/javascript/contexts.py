"""What the code around a node says about types: the type that is expected there, and the tests that narrow one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import UNKNOWN, Expression
from myc.grammars.guards import guarded_spans
from myc.grammars.javascript.annotations import read_type
from myc.grammars.rules import DEEPEST_EXPRESSION, Guard, Read, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_FUNCTIONS = ("arrow_function", "function_expression", "function_declaration", "method_definition")
_TRANSPARENT = ("parenthesized_expression", "ternary_expression", "binary_expression", "jsx_expression")


def expected(node: Node, read: Read, depth: int = 0) -> Expression:
    """The type that a value must have where it stands, which is how a callback's parameters get theirs."""
    parent = node.parent
    if parent is None or depth > DEEPEST_EXPRESSION:
        return UNKNOWN

    def around(outer: Node | None, take: Callable[[Expression], Expression] = lambda whole: whole) -> Expression:
        """What is expected of an outer node, or the part of that which `take` picks."""
        whole = expected(outer, read, depth + 1) if outer else UNKNOWN
        return UNKNOWN if whole is UNKNOWN else take(whole)

    match parent.type:
        case "arguments" if parent.parent:
            return _argument(parent.parent, parts(parent).index(node), read)
        case "variable_declarator" | "public_field_definition" | "required_parameter":
            return read_type(field(parent, "type"))
        case "as_expression" | "satisfies_expression":
            return read_type(parts(parent)[-1])
        case "assignment_expression":
            # Only a field's declared type says anything that the value itself does not.
            target = field(parent, "left")
            return read(target) if target and target.type == "member_expression" else UNKNOWN
        case "pair":
            return around(parent.parent, lambda whole: ("member", whole, text(field(parent, "key"))))
        case "object":
            return around(parent, lambda whole: ("member", whole, text(field(node, "name"))))
        case "array":
            return around(parent, lambda whole: ("item", whole))
        case "jsx_attribute" if parent.parent:
            return ("member", ("argument", ("call", read(field(parent.parent, "name"))), 0), text(parts(parent)[0]))
        case "return_statement" | "arrow_function":
            function: Node | None = parent
            while function and function.type not in _FUNCTIONS:
                function = function.parent
            declared = function and field(function, "return_type")
            return read_type(declared) if declared else around(function, lambda whole: ("call", whole))
    return around(parent) if parent.type in _TRANSPARENT else UNKNOWN


def _argument(call: Node, index: int, read: Read) -> Expression:
    whole = read(call)
    if whole[0] == "perhaps":
        whole = whole[1]
    if whole[0] == "instance" and whole[1][0] == "applied":
        whole = ("call", whole[1])
    elif whole[0] != "call":
        whole = ("call", read(field(call, "constructor") or field(call, "function")))
    return ("argument", whole, index)


def guards(node: Node, read: Read) -> Iterator[Guard]:
    """`x instanceof T`, or a call that may turn out to be of a type predicate."""
    if not (spans := list(guarded_spans(node))):
        return
    test: Expression
    if node.type == "binary_expression":
        subject, test = read(field(node, "left")), ("instance", read(field(node, "right")))
    else:
        callee = field(node, "function")
        subject = read(parts(field(node, "arguments"))[0])
        test = ("sequence", UNKNOWN) if text(callee) == "Array.isArray" else ("guard", ("call", read(callee)))
    yield from (Guard(subject, test, *span) for span in spans)
