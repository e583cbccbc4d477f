"""Tell what a name is doing in Lua."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.lua import syntax
from myc.grammars.not_code import QUOTED
from myc.grammars.readers import child
from myc.grammars.rules import Read
from myc.grammars.uses import Meant, UseRules, is_field

if TYPE_CHECKING:
    from tree_sitter import Node


def _identifier(node: Node, word: str, read: Read) -> Meant | None:
    """The key of `{a = 1}` names nothing, and that of `{[a] = 1}` is read."""
    parent = node.parent
    return [] if parent and parent.type == "field" and is_field(node, "name") and not child(parent, "[") else None


def _is_written(node: Node) -> bool:
    statement = node.parent.parent if node.parent else None
    return statement is not None and statement.type == "assignment_statement" and not syntax.is_local(statement)


USES = UseRules(
    written=("variable_list",),
    is_written=_is_written,
    labels=("goto_statement", "label_statement", "attribute"),
    not_code=rb"(?:--)?\[=*\[[\s\S]*?(?:\]=*\]|\Z)|--.*|" + QUOTED,
    words={"identifier": _identifier},
)
