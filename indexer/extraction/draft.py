"""What every step of extraction works on: a file's query matches, its outline, its scopes and its growing summary."""

from __future__ import annotations

from collections import defaultdict
from functools import cache

from tree_sitter import Node

from myc.grammars import parsing
from myc.grammars.language import Language
from myc.grammars.parsing import Captures
from myc.grammars.rules import reading, rules_of
from myc.indexer.extraction.scopes import Region, ScopeTree
from myc.indexer.file_summary import FileSummary, ScopeKind
from myc.indexer.outline import outline
from myc.indexer.records import FUNCTION_KINDS

QUERIES = ("definitions", "references")

_SCOPE_CAPTURES: dict[str, ScopeKind] = {"scope": "closure", "scope.block": "block", "scope.unbound": "unbound"}
# Captures that only add to another capture in their match.
_DETAILS = frozenset(
    {"name", "content", "owner", "type", "value", "items", "initial", "entered", "receiver", "arguments"}
)


class Draft:
    """It must not refer to anything that refers back to it.

    Such a cycle would keep every file's syntax tree in memory until the next garbage collection.
    """

    def __init__(self, language: Language, source: bytes, root: Node) -> None:
        self.source = source
        self.rules = rules_of(language.family)
        self.read_value = reading(self.rules.values, source)
        self.read_type = reading(self.rules.types)
        # The matches of everything but definitions, by the name of their main capture.
        self.matches: dict[str, list[Captures]] = defaultdict(list)
        self.outline = outline(language, self._sort_matches(language, root))
        self.tree = ScopeTree(self._regions())
        self.summary = FileSummary(self.tree.scopes, self.tree.of_definition)

    def nodes(self, capture: str) -> list[Node]:
        return [captures[capture][0] for captures in self.matches[capture]]

    def _sort_matches(self, language: Language, root: Node) -> list[tuple[int, Captures]]:
        """File each match under its main capture, and return those of definitions."""
        definitions: list[tuple[int, Captures]] = []
        # All matches of one pattern have the same main capture, so it is worked out only for the first.
        list_of_pattern: dict[int, list[Captures]] = {}
        for match in parsing.matches(language, QUERIES, root):
            pattern, captures = match
            if pattern in list_of_pattern:
                list_of_pattern[pattern].append(captures)
                continue
            main = _main_capture(*captures)
            if main.startswith("definition."):
                definitions.append(match)
            elif main:
                list_of_pattern[pattern] = self.matches[main]
                list_of_pattern[pattern].append(captures)
        return definitions

    def _regions(self) -> list[Region]:
        """A scope for each definition but a variable, and one for each other node that the query marks as a scope."""
        marked: dict[int, Region] = {}
        for capture, kind in _SCOPE_CAPTURES.items():
            for node in self.nodes(capture):
                marked[node.id] = Region(node.start_byte, node.end_byte, kind, -1)
        regions = []
        for number, definition in enumerate(self.outline):
            if definition.kind == "variable":
                continue
            node = definition.content
            mark = marked.pop(node.id, None)
            if definition.kind not in FUNCTION_KINDS:
                kind = "class"
            elif mark and mark.kind == "closure":
                kind = "closure"
            else:
                kind = "function"
            regions.append(Region((definition.named.head or node).start_byte, node.end_byte, kind, number))
        return [*regions, *marked.values()]


@cache
def _main_capture(*names: str) -> str:
    return next((name for name in names if name not in _DETAILS and not name.startswith("_")), "")
