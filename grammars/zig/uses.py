"""Tell what a name is doing in Zig. A type is an expression like any other, so only its place shows it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.readers import child
from myc.grammars.rules import Read, text
from myc.grammars.uses import Action, Meant, UseRules, parent_type
from myc.grammars.zig.rules import initialized
from myc.grammars.zig.syntax import is_alias, is_enum_member, value_of

if TYPE_CHECKING:
    from tree_sitter import Node


def _identifier(node: Node, word: str, read: Read) -> Meant:
    parent = node.parent
    if parent is None or parent.parent is None:
        return []
    if parent.type == "FieldInit":
        return [("given", ("member", initialized(parent.parent), word))]
    if parent.type == "ArrayTypeStart":
        return [("read", read(node))]
    if parent.type not in ("SuffixExpr", "FieldOrFnCall") or child(parent, "error"):
        return []  # It is being declared, or it is a label.
    link, chain = (node, parent) if parent.type == "SuffixExpr" else (parent, parent.parent)
    whole = chain.parent
    if whole is None or link.next_named_sibling:
        return [("read", read(node))]
    return [] if is_enum_member(whole) else [(_action(whole), read(node))]


def _action(whole: Node) -> Action:
    """For the name that ends an expression."""
    around, following = whole.parent, whole.next_named_sibling
    if following and following.type == "AssignOp":
        return "write"
    if around and around.type == "VarDecl" and value_of(around) == whole and is_alias(around):
        return "import"
    before = whole.prev_sibling
    is_declared = before is not None and (before.type in ("PrefixTypeOp", "!") or text(before) == ":")
    is_built = following is not None and following.type == "InitList"
    return "type" if is_declared or is_built or parent_type(whole) in ("ParamType", "FnProto") else "read"


USES = UseRules(words={"IDENTIFIER": _identifier})
