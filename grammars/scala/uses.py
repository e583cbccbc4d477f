"""Tell what a name is doing in Scala."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars.readers import ancestors
from myc.grammars.rules import Read, field, text
from myc.grammars.scala.imports import imported, paths_of
from myc.grammars.uses import Meant, UseRules, is_field, parent_type

if TYPE_CHECKING:
    from tree_sitter import Node

_ASSIGNS = re.compile(r"(?![<>!]=$)[^=\w]+=")


def _identifier(node: Node, word: str, read: Read) -> Meant | None:
    parent = node.parent
    if parent is None or parent.type == "package_identifier" or is_field(node, "alias"):
        return []
    if declaration := next(ancestors(node, ("import_declaration", "export_declaration")), None):
        for path, selected in paths_of(declaration):
            if node in path or any(each.start_byte <= node.start_byte < each.end_byte for each in selected):
                return [
                    ("import", imported([*(text(each) for each in path if each.end_byte < node.end_byte), word], node))
                ]
    if parent.type == "assignment_expression" and is_field(node, "left") and parent_type(parent) == "arguments":
        # A named argument of a constructor gives the field that the parameter declares its value.
        call = parent.parent.parent if parent.parent else None
        made = read(field(call, "function") or call.named_child(0)) if call else None
        return [("given", ("member", ("instance", made), word))] if made else []
    if parent.type == "infix_expression" and is_field(node, "operator"):
        return [("read", ("member", read(field(parent, "left")), word))]
    return None


def _is_written(node: Node) -> bool:
    parent = node.parent
    return (
        parent is None or parent.type != "infix_expression" or bool(_ASSIGNS.fullmatch(text(field(parent, "operator"))))
    )


USES = UseRules(
    written=("assignment_expression.left", "infix_expression.left"),
    is_written=_is_written,
    bases=("extends_clause.type",),
    words={"identifier": _identifier},
)
