"""Tell what a name is doing in Rust."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.readers import ancestors
from myc.grammars.rules import DEEPEST_EXPRESSION, Read, field, text
from myc.grammars.rust.paths import path, segments
from myc.grammars.uses import Meant, UseRules, parent_type

if TYPE_CHECKING:
    from tree_sitter import Node


def _identifier(node: Node, word: str, read: Read) -> Meant | None:
    parent = node.parent
    if parent is None or next(ancestors(node, ("use_declaration",)), None):
        return None
    if parent.type in ("token_tree", "token_repetition"):
        is_label = text(node.next_sibling) in ("!", ":") or (text(node.next_sibling) == "::" and word.islower())
        return [] if is_label or next(ancestors(node, ("attribute",)), None) else [("read", _in_tokens(node))]
    if parent.type == "shorthand_field_initializer":
        return [("read", ("name", word)), ("given", _field_of(parent, word))]
    following = node.next_sibling or parent.next_sibling
    # A module's name is its own, whatever function or variable shares it.
    return [] if text(following) == "::" and word.islower() and parent.type.startswith("scoped_") else None


def _in_tokens(token: Node | None, depth: int = 0) -> Expression:
    """A macro's arguments are mere tokens, so a path or a field is read backwards from its last name."""
    if token is None or token.type not in ("identifier", "self") or depth > DEEPEST_EXPRESSION:
        return UNKNOWN
    before = token.prev_sibling
    if before and text(before) == ".":
        is_called = text(token.next_sibling)[:1] == "("
        return ("member", _in_tokens(before.prev_sibling, depth + 1), text(token) if is_called else f".{text(token)}")
    names = [text(token)]
    while before and text(before) == "::" and before.prev_sibling:
        names.insert(0, text(before.prev_sibling))
        before = before.prev_sibling.prev_sibling
    return OWN_OBJECT if names == ["self"] else path(names, token)


def _field(node: Node, word: str, read: Read) -> Meant | None:
    if node.parent and parent_type(node) in ("field_initializer", "field_pattern"):
        return [("given" if parent_type(node) == "field_initializer" else "read", _field_of(node.parent, word))]
    return None if parent_type(node) == "field_expression" else []


def _field_of(entry: Node, word: str) -> Expression:
    """The field that an entry of a struct's literal or pattern names."""
    whole = next(ancestors(entry, ("struct_expression", "struct_pattern")), entry)
    owner = path(segments(field(whole, "name") or field(whole, "type")), whole)
    return ("member", ("instance", owner), f".{word}")


def _string(node: Node, word: str, read: Read) -> Meant:
    """A macro's format may name a variable, as in `"{total:>8}"`."""
    is_named = parent_type(node.parent) == "token_tree" and re.search(rf"(?<!{{){{{re.escape(word)}[:}}]", text(node))
    return [("read", ("name", word))] if is_named else []


USES = UseRules(
    written=("assignment_expression.left", "compound_assignment_expr.left"),
    patterns=("parenthesized_expression", "tuple_expression"),
    imports=("use_declaration",),
    labels=("*.name", "macro_invocation.macro", "attribute", "lifetime", "label"),
    members=("enum_variant.name",),
    # A lone `'` starts a lifetime.
    not_code=rb"""//.*|/\*[\s\S]*?(?:\*/|\Z)|"(?:[^"\\]++|\\[\s\S])*+"?|'\\?.'|'\w+""",
    words={
        "identifier": _identifier,
        **dict.fromkeys(("field_identifier", "shorthand_field_identifier"), _field),
        "string_content": _string,
    },
)
