"""Valid Rust that the grammar lacks or takes for mere tokens, and what the parser is shown in its place."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.parsing import parse
from myc.grammars.rules import field, parts, text
from myc.grammars.rust import LANGUAGE
from myc.grammars.stand_ins import StandIn, as_name, as_spaces, spelled, with_stand_ins

if TYPE_CHECKING:
    from tree_sitter import Node

_NOT_CODE = (
    rb"""//.*|/\*(?s:.*?)(?:\*/|\Z)|(?<![\w"])[bc]?r(#{0,255})"(?s:.*?)(?:"\1|\Z)"""
    rb"""|"(?s:[^"\\]|\\.)*+"?|'(?:[^'\\\n]|\\.)'"""
)
_STAND_INS: list[StandIn] = [
    # Items of an `unsafe extern` block.
    (rb"\b(safe|unsafe(?= static)) (?:fn|static)\b", as_spaces),
    # Macros that are named like a keyword or a type, and tokens that only macros take.
    (rb"\b(try|str|char|bool)! ?[(\[{]", as_name),
    (rb"(~|\$(?= ?[)\]};,]))", spelled(b"+")),
    # An attribute on a field of a pattern, an element of a tuple, a closure's parameter or a value.
    (rb"[{,|=]\s*+(#\[[^\[\]\n]*+\])(?=\s*+(?:ref |mut )*+[a-z_\d]\w*+ ?[,:;|)}])", as_spaces),
    # Assigning to a part of a struct.
    (rb"(\.\.) ?\} =[^=>]", as_name),
    (rb"\bdyn ('\w++) \+", as_name),
    (rb"(?:\bwhere|,)\s++(\(\)):", as_name),
    (rb"\bstruct \w++(?:<[^;{}()]*>)?\s++(where\b[^;{}]*+);", as_spaces),
    # A closure that names its lifetimes.
    (rb"\b(for ?<'[\w', ]++>) (?:move )?\|", as_spaces),
    (rb"::<(-)\d", as_spaces),
]

_AS_WRITTEN = LANGUAGE._replace(disguise=None)
_ITEMS = ("_item", "use_declaration", "macro_definition", "macro_invocation")
# Each level of macros within macros costs another parse.
_DEEPEST_MACROS = 3


def disguise(source: bytes, root: Node) -> bytes:
    shown = with_stand_ins(source, _NOT_CODE, _STAND_INS) if root.has_error else source
    for level in range(_DEEPEST_MACROS):
        if level or shown != source:
            root = parse(_AS_WRITTEN, shown).root_node
        opened = bytearray(shown)
        for tokens in _braces_among_items(root, shown):
            if (inside := _as_items(tokens, shown)) is not None:
                # `name! { items }` is shown as `name!{} items`.
                opened[tokens.start_byte - 1 : tokens.end_byte] = b"{}" + inside + b" "
        if opened == shown:
            break
        shown = bytes(opened)
    return shown


def _braces_among_items(root: Node, source: bytes) -> Iterator[Node]:
    """The tokens of each `name! { ... }` that stands where an item may."""
    pending = [root]
    while pending:
        for item in parts(pending.pop()):
            if item.type in ("mod_item", "impl_item", "trait_item") and (body := field(item, "body")):
                pending.append(body)
            elif item.type == "macro_invocation" and not item.has_error and item.child_count == 3:
                _, bang, tokens = item.children
                if source[bang.start_byte : tokens.start_byte + 1] == b"! {":
                    yield tokens


def _as_items(tokens: Node, source: bytes) -> bytes | None:
    """What lies between the braces, if it is a list of items. The branches of a `cfg_if!` are put in a row."""
    start = tokens.start_byte + 1
    inside = bytearray(source[start : tokens.end_byte - 1])
    if text(tokens.prev_named_sibling).endswith("cfg_if"):
        for token in tokens.children[1:-1]:
            is_branch = token.type == "token_tree" and token.children[0].type == "{"
            is_keyword = text(token) in ("if", "else")
            for blank in (token.children[0], token.children[-1]) if is_branch else (token,) if is_keyword else ():
                inside[blank.start_byte - start : blank.end_byte - start] = as_spaces(blank.text or b"")
    root = parse(_AS_WRITTEN, bytes(inside)).root_node
    items = parts(root)
    # An attribute that ends the list would be taken for that of the next item.
    is_a_list = items and all(item.type.endswith(_ITEMS) for item in items) and items[-1].type != "attribute_item"
    return bytes(inside) if is_a_list and not root.has_error else None
