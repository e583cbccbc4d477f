"""Find the code that runs only once a test has passed. One walk serves Python's trees and JavaScript's."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.rules import field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_EXITS = ("return_statement", "raise_statement", "throw_statement", "continue_statement", "break_statement")
# The operators whose right side runs only after the left was true, and only after it was false.
_GO_ON = {True: ("and", "&&"), False: ("or", "||")}


def guarded_spans(test: Node) -> Iterator[tuple[int, int]]:
    """The first byte and the end of each stretch."""
    # Whether the test is known to have passed when `node` is true, or else when it is false.
    node, when = test, True
    while parent := node.parent:
        operator = text(field(parent, "operator"))
        if parent.type == "not_operator" or operator == "!":
            when = not when
        elif operator in _GO_ON[when]:
            if node.end_byte < parent.end_byte:
                yield node.end_byte, parent.end_byte
        elif parent.type != "parenthesized_expression":
            yield from _branches(parent, node, when)
            return
        node = parent


def _branches(choice: Node, condition: Node, when: bool) -> Iterator[tuple[int, int]]:
    around = choice.parent or choice
    if choice.type == "conditional_expression":
        if parts(choice)[1:2] == [condition]:
            yield parts(choice)[0 if when else -1].byte_range
    elif choice.type in ("assert_statement", "if_clause"):
        if when:
            yield (choice.end_byte if choice.type == "assert_statement" else around.start_byte), around.end_byte
    elif field(choice, "condition") == condition and (taken := field(choice, "consequence") or field(choice, "body")):
        if when:
            yield taken.byte_range
        elif choice.type == "elif_clause" or (choice.type == "if_statement" and _exits(taken, around)):
            yield taken.end_byte, around.end_byte
        else:
            yield taken.end_byte, choice.end_byte


def _exits(branch: Node, around: Node) -> bool:
    last = parts(branch)[-1:] if branch.type.endswith("block") else [branch]
    return around.type != "else_clause" and any(statement.type in _EXITS for statement in last)
