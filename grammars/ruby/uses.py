"""Tell what a name is doing in Ruby."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.expressions import UNKNOWN
from myc.grammars.rules import Read, field, text
from myc.grammars.uses import HASH_COMMENTS, Meant, UseRules, parent_type

if TYPE_CHECKING:
    from tree_sitter import Node


def _constant(node: Node, word: str, read: Read) -> Meant | None:
    """A mixin is a base."""
    whole = node.parent if node.parent and node.parent.type == "scope_resolution" else node
    call = whole.parent.parent if whole.parent and parent_type(whole) == "argument_list" else None
    is_mixed_in = call is not None and text(field(call, "method")) in ("include", "extend", "prepend")
    return [("extends", read(whole))] if is_mixed_in and whole.end_byte == node.end_byte else None


def _identifier(node: Node, word: str, read: Read) -> Meant:
    """`a.b = c` writes what `attr_accessor :b` declares. Any other word is a call or a local variable."""
    called = read(node) if parent_type(node) == "call" else UNKNOWN
    return [("write", ("member", called[1], word))] if called[0] == "member" and called[2] == f"{word}=" else []


USES = UseRules(
    written=("assignment.left", "operator_assignment.left"),
    patterns=("left_assignment_list", "destructured_left_assignment", "rest_assignment"),
    bases=("superclass",),
    not_code=HASH_COMMENTS,
    words={"constant": _constant, "identifier": _identifier},
)
