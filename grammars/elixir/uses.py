"""Tell what a name is doing in Elixir. A bare name is always a local variable."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.elixir import syntax
from myc.grammars.elixir.modules import in_force, whole_name
from myc.grammars.elixir.rules import module_called, module_named, type_attribute
from myc.grammars.expressions import UNKNOWN
from myc.grammars.not_code import QUOTED
from myc.grammars.readers import child
from myc.grammars.rules import Read, field, text
from myc.grammars.uses import Action, Meant, UseRules, is_field

if TYPE_CHECKING:
    from tree_sitter import Node

_ACTIONS: dict[str, Action] = {
    **dict.fromkeys(("alias", "import", "require", "use"), "import"),
    **dict.fromkeys(("behaviour", "defimpl"), "extends"),
}


def _alias(node: Node, word: str, read: Read) -> Meant:
    """`Shop.Cart` is one node, and is no use of `Shop`. Nor is the `Shop` of `Shop.{Cart, Tax}`."""
    parent, written, whole = node.parent, text(node), node
    if parent is None or written.rpartition(".")[2] != word or (parent.type == "dot" and child(parent, "tuple")):
        return []
    if parent.type == "tuple" and parent.parent and parent.parent.type == "dot":
        whole = parent.parent
    elif parent.type == "dot" and is_field(node, "right"):
        whole = parent
    if whole != node:
        written = f"{text(field(whole, 'left'))}.{written}"
    keyword = syntax.macro(whole.parent.parent) if whole.parent and whole.parent.type == "arguments" else ""
    if keyword in ("defmodule", "defprotocol") or (
        parent.type == "pair" and text(field(parent, "key")).strip() == "as:"
    ):
        return []
    action = _ACTIONS.get(keyword, "type" if parent.type == "struct" or type_attribute(node) else "read")
    return [(action, module_called(whole_name(written, in_force(node))))]


def _identifier(node: Node, word: str, read: Read) -> Meant:
    parent = node.parent
    if parent is None:
        return []
    if attribute := type_attribute(node):
        return _in_type(node, parent, attribute)
    is_remote = parent.type == "dot" and is_field(node, "right")
    expression = read(parent) if is_remote and read(parent) != UNKNOWN else read(node)
    is_variable = expression[0] == "name" and syntax.operator(parent) != "@"
    return [] if is_variable or expression == UNKNOWN else [("read", expression)]


def _in_type(name: Node, parent: Node, attribute: Node) -> Meant:
    """The first name is the one that is being described, and one before a `::` only labels its type."""
    if parent.type == "dot":
        return (
            [("type", ("member", module_named(field(parent, "left")), text(name)))] if is_field(name, "right") else []
        )
    written = syntax.arguments(attribute)
    is_label = syntax.operator(parent) == "::" and is_field(name, "left")
    if is_label or parent == attribute or (written and syntax.name_in(written[0]) == name):
        return []
    if syntax.operator(parent) == "@":
        return [("read", ("name", f"@{text(name)}"))]
    return [("type", ("type", text(name)))]


USES = UseRules(not_code=rb'"""[\s\S]*?(?:"""|\Z)|#.*|' + QUOTED, words={"alias": _alias, "identifier": _identifier})
