"""Read what Kotlin's functions take, and what its calls pass."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import UNKNOWN, Expression
from myc.grammars.kotlin.types import TYPE_NODES, is_vararg, read_type
from myc.grammars.overloading import Argument
from myc.grammars.readers import ancestors, child, children, last_part
from myc.grammars.rules import Parameter, Read, field, parts, text
from myc.grammars.signatures import signature_text

if TYPE_CHECKING:
    from tree_sitter import Node

_IT = re.compile(rb"\bit\b")


def parameters(node: Node) -> Iterator[Parameter]:
    """A lambda is captured by its brace and its arrow, and an accessor by its keyword. None need list anything."""
    function = node.parent or node
    if function.type == "lambda_literal":
        yield from _of_lambda(function, node)
        return
    if receiver := field(property_of(function) or function, "receiver"):
        # An extension takes its receiver as its first argument.
        yield Parameter(receiver, receiver, is_own_object=function.type != "function_declaration")
    if function.type == "function_type":
        yield from (Parameter(node, each) for each in children(node, "parameter", *TYPE_NODES))
        return
    listed = function if function.type == "setter" else node
    for each in children(listed, "parameter", "class_parameter", "parameter_with_optional_type"):
        if name := child(each, "simple_identifier"):
            has_default = child(each, "=") is not None or text(each.next_sibling) == "="
            yield Parameter(name, each, label=text(name), is_optional=has_default, is_variadic=is_vararg(each))


def _of_lambda(function: Node, token: Node) -> Iterator[Parameter]:
    if not child(function, "->"):
        # The brace is read as the name `it`. Most lambdas never use that, and then it is not bound.
        yield Parameter(token if _IT.search(function.text or b"") else function, is_optional=True)
    elif token.type == "->":
        for each in parts(child(function, "lambda_parameters")):
            yield Parameter(each, child(each, *TYPE_NODES))


def property_of(accessor: Node) -> Node | None:
    """An accessor on a line of its own follows its property, instead of lying in it."""
    if accessor.type not in ("getter", "setter"):
        return None
    is_inside = accessor.parent is not None and accessor.parent.type == "property_declaration"
    found = accessor.parent if is_inside else accessor
    while found and (found.type in ("getter", "setter") or found.is_extra):
        found = found.prev_named_sibling
    return found if found and found.type == "property_declaration" else None


def signature(function: Node) -> str:
    """Extensions of one name may differ in nothing but the type that they extend."""
    listed = children(child(function, "function_value_parameters"), "parameter")
    written = [text(each).partition(":")[2] + ("..." if is_vararg(each) else "") for each in listed]
    receiver = field(function, "receiver")
    return signature_text(written, before=f"{text(receiver)}." if receiver else "")


def arguments(node: Node, read: Read) -> Iterator[Argument]:
    """The node is a call's suffix, a constructor's list, an operator, or the name of an infix function."""
    if node.type not in ("call_suffix", "value_arguments"):
        yield Argument(last_part(node.parent or node, read))
        return
    for each in _listed(node):
        label = text(parts(each)[0]) if child(each, "=") else ""
        value = parts(each)[-1]
        passed = UNKNOWN if _is_member_reference(value) else read(value)
        yield Argument(passed, label, is_spread=value.type == "spread_expression")
    if block := child(child(node, "annotated_lambda") or _detached_lambda(node), "lambda_literal"):
        yield Argument(read(block), is_trailing=True)


def _is_member_reference(value: Node) -> bool:
    """`A::size` is a function, though it is read as the property that it names."""
    holder = child(value, "navigation_suffix") or value
    return child(holder, "::") is not None and not child(holder, "class") and not text(value).startswith("::")


def type_arguments(node: Node) -> Iterator[Expression]:
    holder = child(node.parent, "user_type") if node.type == "value_arguments" else node
    return map(read_type, parts(child(holder, "type_arguments")))


def suffix_of(call: Node) -> Node | None:
    """The suffix that holds a call's arguments. The grammar sometimes reads `f(a) { }` as a call of `f(a)`."""
    callee, own = parts(call)[0], child(call, "call_suffix")
    earlier = child(callee, "call_suffix") if callee.type == "call_expression" else None
    return earlier if earlier and _detached_lambda(earlier) else own


def _detached_lambda(suffix: Node) -> Node | None:
    following = suffix.parent.next_named_sibling if suffix.parent and suffix.type == "call_suffix" else None
    if following is None or following.type != "call_suffix" or child(following, "value_arguments"):
        return None
    return None if child(suffix, "annotated_lambda") else child(following, "annotated_lambda")


def _listed(node: Node) -> list[Node]:
    return [each for each in children(child(node, "value_arguments") or node, "value_argument") if parts(each)]


def expected(node: Node, read: Read) -> Expression:
    """The type that a lambda must have where it stands."""
    parent = node.parent
    around = parent.parent if parent else None
    if parent is None or around is None or node.type == "function_type":
        return UNKNOWN
    match parent.type:
        case "annotated_lambda" if around.parent and (suffix := suffix_of(around.parent)):
            return ("argument", ("invocation", suffix.start_byte), len(_listed(suffix)))
        case "value_argument":
            listed = around.parent if around.parent and around.parent.type == "call_suffix" else around
            return ("argument", ("invocation", listed.start_byte), _listed(around).index(parent))
        case "infix_expression" if len(parts(parent)) == 3 and parts(parent)[2] == node:
            return ("argument", ("invocation", parts(parent)[1].start_byte), 0)
        case "property_declaration":
            return read_type(child(parent, "variable_declaration"))
        case "class_parameter":
            return read_type(parent)
        case "function_value_parameters":
            return read_type(node.prev_named_sibling)
        case "assignment":
            return read(parts(parent)[0])
        case "parenthesized_expression" | "elvis_expression":
            return expected(parent, read)
        case "function_body" | "jump_expression":
            return read_type(child(next(ancestors(node, ("function_declaration",)), None), *TYPE_NODES))
    return UNKNOWN
