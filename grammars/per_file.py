"""Work something out once for a whole file, for readers that are handed one node at a time."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from tree_sitter import Node

Found = TypeVar("Found")


def per_file(survey: Callable[[Node], Found]) -> Callable[[Node], Found]:
    """Given any node, give what `survey` makes of its root. Files are read one by one, so only the last is kept."""
    remembered = lru_cache(maxsize=1)(survey)

    def of_file(node: Node) -> Found:
        while parent := node.parent:
            node = parent
        return remembered(node)

    return of_file


def descendants(root: Node, *types: str) -> list[Node]:
    """The nodes of these types, in source order."""
    found = []
    pending = [root]
    while pending:
        node = pending.pop()
        if node.type in types:
            found.append(node)
        pending += reversed(node.named_children)
    return found


@per_file
def source_of(root: Node) -> bytes:
    """The file's text, with every byte in its place. The root starts after any blank lines, which become spaces."""
    return b" " * root.start_byte + (root.text or b"")
