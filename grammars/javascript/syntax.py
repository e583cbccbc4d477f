"""Small questions about a node that several readers of JavaScript and TypeScript ask."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.rules import field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

FUNCTIONS = ("arrow_function", "function_expression", "generator_function")
# These give the value of their first part.
SEE_THROUGH = ("parenthesized_expression", "as_expression", "satisfies_expression", "await_expression")


def unwrapped(node: Node) -> Node:
    """The expression inside any parentheses, casts and `await`."""
    while node.type in SEE_THROUGH and (inside := parts(node)):
        node = inside[0]
    return node


def arguments_of(call: Node) -> list[Node]:
    """A tagged template has none."""
    listed = field(call, "arguments")
    return parts(listed) if listed and listed.type == "arguments" else []


def called_name(node: Node) -> str:
    """The `f` of `f()`, `a.f()` and `f()()`. Empty if the node is no call."""
    while node.type == "call_expression" and (callee := field(node, "function")):
        if callee.type != "call_expression":
            return text(field(callee, "property") or callee)
        node = callee
    return ""


def plain_string(node: Node) -> str | None:
    """What a string or a template holds, unless part of it is computed."""
    is_plain = node.type in ("string", "template_string") and all(
        part.type != "template_substitution" for part in node.named_children
    )
    return text(node)[1:-1] if is_plain else None


def is_at_the_top(node: Node) -> bool:
    """Whether a declarator or an expression is a direct part of one of the file's own statements."""
    holder = node.parent.parent if node.parent else None
    return holder is not None and holder.type in ("program", "export_statement")
