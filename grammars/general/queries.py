"""Write a language's queries from the names that its grammar gives to its nodes."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import cache

import tree_sitter

_DEFINITION = re.compile(r"(?:\w+_)?(\w+?)_(?:definition|declaration|def|decl|item|statement|specifier)")
# The kind of symbol, by the word before `_definition` or the like.
_KINDS = {
    "function": "function func fun fn procedure proc subroutine subprogram sub method constructor macro modifier"
    " iterator template converter task",
    "class": "class object contract library actor primitive service exception",
    "struct": "struct record union",
    "interface": "interface protocol",
    "trait": "trait mixin",
    "enum": "enum",
    "type": "type alias typedef",
    "namespace": "namespace",
}
_KIND_OF_WORD = {word: kind for kind, words in _KINDS.items() for word in words.split()}
_COMMENT = re.compile(r"(?:\w+_)?comment(?:_block|_line|_statement)?|haddock")


def query_text(name: str, grammar: tree_sitter.Language, query: str) -> str:
    if query == "shape":
        return "".join(f"({kind}) @comment\n" for kind in _node_types(grammar) if _COMMENT.fullmatch(kind))
    if query != "definitions":
        return ""
    return _own_patterns().get(name) or "".join(_general_patterns(grammar))


def _general_patterns(grammar: tree_sitter.Language) -> Iterator[str]:
    """A pattern with a field is refused if the node cannot have it, so `naming.py` looks for the name instead."""
    for node_type in _node_types(grammar):
        found = _DEFINITION.fullmatch(node_type)
        if found and (kind := _KIND_OF_WORD.get(found[1])):
            yield f"({node_type}) @name @definition.{kind}\n"


@cache
def _own_patterns() -> dict[str, str]:
    with open(os.path.join(os.path.dirname(__file__), "definitions.scm"), encoding="utf-8") as file:
        _, *sections = re.split(r"^;; (.+)\n", file.read(), flags=re.MULTILINE)
    return {name: text for names, text in zip(sections[::2], sections[1::2], strict=True) for name in names.split()}


def _node_types(grammar: tree_sitter.Language) -> list[str]:
    shown = (number for number in range(grammar.node_kind_count) if grammar.node_kind_is_named(number))
    return sorted({grammar.node_kind_for_id(number) or "" for number in shown if grammar.node_kind_is_visible(number)})
