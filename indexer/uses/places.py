"""Test where a node stands, by the places that `grammars/uses.py` describes."""

from __future__ import annotations

from functools import cache
from itertools import pairwise

from tree_sitter import Node


class Places:
    def __init__(self, places: tuple[str, ...]) -> None:
        self._fields: dict[str, list[str]] = {}
        for place in places:
            parent, _, field = place.partition(".")
            self._fields.setdefault(parent, []).append(field)
        self._in_any_parent = self._fields.pop("*", [])
        for fields in self._fields.values():
            fields += self._in_any_parent

    def has(self, parent: Node, node: Node) -> bool:
        for field in self._fields.get(parent.type, self._in_any_parent):
            if not field:
                return True
            if field.isdigit():
                if int(field) < parent.named_child_count and parent.named_child(int(field)) == node:
                    return True
            elif node in parent.children_by_field_name(field):
                return True
        return False

    def outermost(self, chain: list[Node]) -> int:
        """Of a chain of nodes from the root down, the number of the first that stands in such a place, or else 0."""
        if self._fields or self._in_any_parent:
            for number, (parent, node) in enumerate(pairwise(chain), 1):
                if self.has(parent, node):
                    return number
        return 0


places = cache(Places)
