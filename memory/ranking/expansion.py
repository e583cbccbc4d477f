"""Reach notes that share no word with a question: through the code that it names, and through links."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from myc.indexer.on_demand import OnDemandIndex
from myc.indexer.records import Symbol
from myc.memory.notes.links import links_of
from myc.memory.notes.view import NoteView
from myc.memory.ranking import lexical
from myc.memory.records import Warn
from myc.memory.statuses.noted_code import NotedCode
from myc.workspace.search.terms import STOP_WORDS, query_terms

if TYPE_CHECKING:
    from myc.indexer.index import Index
    from myc.indexer.targets import Target

HOPS = 2
# What each hop keeps of a note's relevance.
DECAY = 0.5
# A name with more definitions than this is too ambiguous to follow.
MOST_NAMESAKES = 3
MOST_NAMES = 4
# A plain word that more notes than this use is prose, even if some function has it as a name.
MOST_MENTIONS = 50
# A definition with more neighbours than this is not followed further, since they say nothing about the question.
MOST_NEIGHBOURS = 12
# A name that more files than this use has callers that say little, and that are slow to resolve.
MOST_USERS = 12

_NAME = re.compile(r"`?(?P<name>[^\W\d][\w$]*(?:(?:\.|::)[^\W\d]\w*)*)(?:\(\)|(?P<noun> (?:function|method|class)\b))?")


class Reached(NamedTuple):
    relevance: float
    hops: int
    # How the note was reached, in words.
    via: str


class Near(NamedTuple):
    """A place in the code that a question is asked from."""

    written: str
    target: Target


class Expander:
    def __init__(self, view: NoteView, index: OnDemandIndex, noted: NotedCode, warn: Warn) -> None:
        self._view = view
        self._index = index
        self._noted = noted
        self._warn = warn

    def named_symbols(self, query: str) -> list[Symbol]:
        """A plain word such as `run` counts only if it is marked as code, or is nearly all that is asked."""
        if not self._view.has_anchors():
            return []
        words = [found for found in _NAME.finditer(query) if found["name"].lower() not in STOP_WORDS]
        names = [word["name"].replace("::", ".") for word in words if self._is_marked_as_code(word)]
        if not names and len(words) + len(re.findall(r"\b\d+\b", query)) <= 2:
            names = [word["name"] for word in words if self._is_defined(word["name"]) and self._is_rare(word["name"])]
        symbols: list[Symbol] = []
        for name in names[:MOST_NAMES]:
            namesakes = {(each.path, each.qualified_name): each for each in self._index.current().symbols_named(name)}
            if len(namesakes) <= MOST_NAMESAKES:
                symbols += namesakes.values()
        return symbols

    def through_code(self, named: list[Symbol], near: Near | None) -> dict[str, Reached]:
        """The notes on these definitions and at this place, and on what uses them and what they use."""
        here, starts = self._at(near) if near else ({}, [])
        starts += named
        reached: dict[str, Reached] = {}
        for hops, ring in enumerate(_rings(self._index.current(), self._noted, starts) if starts else ()):
            for symbol, via in ring:
                for note in self._noted.on_symbol(symbol).notes:
                    reached.setdefault(note, Reached(DECAY**hops, hops, via))
        return reached | here

    def through_links(self, starts: dict[str, Reached]) -> dict[str, Reached]:
        """The notes linked to these, within the hops that each has left. The starts themselves are not included."""
        reached: dict[str, Reached] = {}
        frontier = starts
        while frontier := {note: way for note, way in frontier.items() if way.hops < HOPS}:
            following: dict[str, Reached] = {}
            for link in links_of(self._view, frontier):
                for near, far in ((link.source, link.target), (link.target, link.source)):
                    if near in frontier and far not in starts and far not in reached:
                        way = Reached(frontier[near].relevance * DECAY, frontier[near].hops + 1, f"linked to {near}")
                        following[far] = max(following.get(far, way), way)
            reached |= following
            frontier = following
        return reached

    def _at(self, near: Near) -> tuple[dict[str, Reached], list[Symbol]]:
        """The notes at a place in the code, and the definitions to go on from."""
        path, lines, symbol = near.target
        start, end = lines or (1, 10**9)
        here = dict.fromkeys(self._noted.on_lines(path, start, end), Reached(1.0, 0, f"anchored at {near.written}"))
        if symbol:
            return here, [symbol]
        touched = [each for each in self._index.current().symbols_in(path) if each.start <= end and start <= each.end]
        inside = [each for each in touched if start <= each.start and each.end <= end] or touched[-1:]
        if len(inside) > MOST_NEIGHBOURS:
            self._warn(f"Calls were followed from only the first {MOST_NEIGHBOURS} definitions in {near.written}.")
        return here, inside[:MOST_NEIGHBOURS]

    def _is_marked_as_code(self, word: re.Match[str]) -> bool:
        looks_like_code = re.search(r"[`_.:$(]|[a-z\d][A-Z]", word[0])
        return bool(looks_like_code or (word["noun"] and self._is_defined(word["name"])))

    def _is_defined(self, word: str) -> bool:
        """Most plain words are not names. A stale index can say so too, which spares a scan of the tree."""
        symbols = self._index.as_left().symbols_named(word)
        definitions = {(symbol.path, symbol.qualified_name) for symbol in symbols if symbol.kind != "variable"}
        return 0 < len(definitions) <= MOST_NAMESAKES

    def _is_rare(self, word: str) -> bool:
        return lexical.count(self._view.database, " AND ".join(query_terms(word))) <= MOST_MENTIONS


def _rings(index: Index, noted: NotedCode, starts: list[Symbol]) -> Iterator[list[tuple[Symbol, str]]]:
    """The definitions themselves, then what uses them and what they use, and so on, each with the way there."""
    from myc.memory.ranking.neighbours import Neighbours, Ways

    neighbours = Neighbours(index, noted)
    seen = {(symbol.path, symbol.qualified_name) for symbol in starts}

    def step(frontier: list[Symbol], ends: Callable[[Symbol], Ways]) -> list[tuple[Symbol, str]]:
        return [
            (found, f"anchored to {name}, which {relation} {symbol.qualified_name}")
            for symbol in frontier
            for (path, name), relation in ends(symbol).items()
            if (path, name) not in seen
            for found in index.symbols_named(name, path)
        ]

    def followed(ring: list[tuple[Symbol, str]]) -> list[Symbol]:
        return [symbol for symbol, _ in ring] if len(ring) <= MOST_NEIGHBOURS else []

    yield [(symbol, f"anchored to {symbol.qualified_name}") for symbol in starts]
    upwards = downwards = starts
    for _ in range(HOPS):
        # Calls are counted apart, so that a crowd of other uses never keeps them from being followed.
        above = [step(upwards, neighbours.callers), step(upwards, neighbours.other_users)]
        below = [step(downwards, neighbours.callees), step(downwards, neighbours.otherwise_used)]
        yield [way for ring in above + below for way in ring]
        upwards, downwards = (
            list(dict.fromkeys(symbol for ring in rings for symbol in followed(ring))) for rings in (above, below)
        )
        upwards = [s for s in upwards if len(index.paths_mentioning(s.name, MOST_USERS + 1)) <= MOST_USERS]
