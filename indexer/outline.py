"""Turn a query's `@definition.*` matches into a file's nested definitions."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import NamedTuple

from tree_sitter import Node

from myc.grammars.language import Language, Naming
from myc.grammars.parsing import Captures
from myc.grammars.rules import text
from myc.indexer.records import CLASS_KINDS

# Code nested deeper than this is generated, and its qualified names would grow without bound.
DEEPEST_NESTING = 60


class Outlined(NamedTuple):
    name: str
    qualified_name: str
    kind: str
    start: int
    end: int
    # The position of the enclosing definition in the outline, or -1.
    parent: int
    # The type that a method is attached to from outside, as in `Owner.prototype.name = ...`.
    owner: str
    # The capture's suffix. Unlike `kind`, it says where the name can be seen from.
    form: str
    name_node: Node
    # The function or class itself, and the same with its decorators and keywords.
    content: Node
    whole: Node
    start_byte: int
    # All that the language's `naming` said of it.
    named: Naming


def outline(language: Language, matches: Iterable[tuple[int, Captures]]) -> list[Outlined]:
    """Definitions come in source order, each before those that it holds."""
    found: list[Outlined] = []
    open_definitions: list[int] = []
    naming = _naming_of(language)
    for node, form, captures in _distinct(matches):
        while open_definitions and found[open_definitions[-1]].whole.end_byte <= node.start_byte:
            open_definitions.pop()
        named = naming(node, captures["name"][0], captures["owner"][0] if "owner" in captures else None)
        if not named or not named.name or len(open_definitions) > DEEPEST_NESTING:
            continue
        name_node, name, owner, content = named[:4]
        parent = open_definitions[-1] if open_definitions else -1
        container = found[parent].qualified_name if open_definitions else ""
        in_class = parent >= 0 and found[parent].kind in CLASS_KINDS
        if named.kind:
            kind = named.kind
        elif form in ("function", "expression") or (form == "method" and "owner" in captures and not container):
            kind = "method" if owner or (in_class and form == "function") else "function"
        else:
            kind = form
        first, whole = _extent(language, node)
        if named.head:
            first = _extent(language, named.head)[0]
        end_row, end_column = whole.end_point
        open_definitions.append(len(found))
        found.append(
            Outlined(
                name,
                ".".join(filter(None, (container, owner, name))),
                kind,
                first.start_point[0] + 1,
                end_row + (end_column > 0),
                parent,
                owner,
                form,
                name_node,
                content or (captures["content"][0] if "content" in captures else node),
                whole,
                first.start_byte,
                named,
            )
        )
    return found


def _distinct(matches: Iterable[tuple[int, Captures]]) -> list[tuple[Node, str, Captures]]:
    """Each captured node with its form, in source order. Of several patterns that take a node, the earliest wins."""
    taken: set[int] = set()
    distinct = []
    for _, captures in sorted(matches, key=lambda match: match[0]):
        for capture in captures:
            if capture.startswith("definition."):
                node = captures[capture][0]
                content = captures["content"][0] if "content" in captures else node
                if node.id not in taken and content.id not in taken:
                    taken.update((node.id, content.id))
                    distinct.append((node, capture.removeprefix("definition."), captures))
                break
    return sorted(distinct, key=lambda found: (found[0].start_byte, -found[0].end_byte))


def _extent(language: Language, node: Node) -> tuple[Node, Node]:
    """The first and the outermost node of a definition, with all that belongs to it."""
    while language.wrappers and (parent := node.parent) and parent.type in language.wrappers:
        if parent.named_child_count > 1 and sum(child.type == node.type for child in parent.named_children) > 1:
            break
        node = parent
    first = node
    while language.preludes and (before := first.prev_named_sibling) and before.type in language.preludes:
        first = before
    return first, node


@cache
def _naming_of(language: Language) -> Callable[[Node, Node, Node | None], Naming | None]:
    def as_written(definition: Node, name: Node, owner: Node | None) -> Naming | None:
        return Naming(name, text(name).strip("'\""), _owner_name(owner) if owner else "")

    return import_module(f"myc.grammars.{language.family}.naming").naming if language.has_naming else as_written


def _owner_name(node: Node) -> str:
    """The owner without its type arguments and its marks of a pointer. Empty if it is no plain name."""
    name = re.sub(r"[<\[].*|[*&\s]", "", text(node)).replace("::", ".")
    return name if re.fullmatch(r"[\w$.]+", name) else ""
