"""Reach notes that share no word with a question: through the code that it names, and through links."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from myc.indexer.records import Symbol
from myc.memory import code
from myc.memory.links import links_of
from myc.memory.ranking import lexical
from myc.workspace.search.terms import STOP_WORDS, query_terms

if TYPE_CHECKING:
    from myc.indexer.index import Index
    from myc.memory.checkout import Checkout

HOPS = 2
# What each hop keeps of a note's relevance.
DECAY = 0.5
# A name with more definitions than this names none of them.
MOST_NAMESAKES = 3
MOST_NAMES = 4
# A plain word that more notes than this use is prose, even if some function has it as a name.
MOST_MENTIONS = 50
# Past this many neighbours, theirs say nothing about the question.
MOST_NEIGHBOURS = 12
# Nor do the callers of a neighbour whose name is used in more files than this, and they are slow to resolve.
MOST_USERS = 12

_NAME = re.compile(r"`?(?P<name>[^\W\d][\w$]*(?:(?:\.|::)[^\W\d]\w*)*)(?:\(\)|(?P<noun> (?:function|method|class)\b))?")


class Reached(NamedTuple):
    relevance: float
    hops: int
    # The way there, in words.
    via: str


def named_symbols(checkout: Checkout, query: str) -> list[Symbol]:
    """A plain word such as `run` counts only if it is marked as code, or is nearly all that is asked."""
    if not checkout.log.database.value("SELECT 1 FROM anchors LIMIT 1"):
        return []
    words = [found for found in _NAME.finditer(query) if found["name"].lower() not in STOP_WORDS]
    names = [
        word["name"].replace("::", ".")
        for word in words
        if re.search(r"[`_.:$(]|[a-z\d][A-Z]", word[0]) or (word["noun"] and _is_defined(checkout, word["name"]))
    ]
    if not names and len(words) + len(re.findall(r"\b\d+\b", query)) <= 2:
        names = [name for word in words if _is_defined(checkout, name := word["name"]) and _is_rare(checkout, name)]
    if not names:
        return []
    index = checkout.current_index()
    found = (
        list({(s.path, s.qualified_name): s for s in index.symbols_named(name)}.values()) for name in names[:MOST_NAMES]
    )
    return [symbol for symbols in found if len(symbols) <= MOST_NAMESAKES for symbol in symbols]


def from_place(checkout: Checkout, target: str) -> tuple[dict[str, Reached], list[Symbol]]:
    """The notes at a place in the code, and the definitions to go on from."""
    path, lines, symbol = checkout.targets.span(target)
    start, end = lines or (1, 10**9)
    here = (a.note for a in checkout.anchors_in(path) if a.place and a.place.start <= end and start <= a.place.end)
    touched = [s for s in checkout.current_index().symbols_in(path) if s.start <= end and start <= s.end]
    inside = [s for s in touched if start <= s.start and s.end <= end] or touched[-1:]
    if len(inside) > MOST_NEIGHBOURS and not symbol:
        checkout.warn(f"Calls were followed from only the first {MOST_NEIGHBOURS} definitions in {target}.")
    starts = [symbol] if symbol else inside[:MOST_NEIGHBOURS]
    return dict.fromkeys(here, Reached(1.0, 0, f"anchored at {target}")), starts


def through_code(checkout: Checkout, symbols: list[Symbol]) -> dict[str, Reached]:
    reached: dict[str, Reached] = {}
    for hops, ring in enumerate(_rings(checkout, symbols) if symbols else ()):
        for symbol, via in ring:
            for note in code.noted(checkout, symbol).notes:
                reached.setdefault(note, Reached(DECAY**hops, hops, via))
    return reached


def through_links(checkout: Checkout, starts: dict[str, Reached]) -> dict[str, Reached]:
    """The notes linked to these, within the hops that each has left. The starts themselves are not included."""
    reached: dict[str, Reached] = {}
    frontier = starts
    while frontier := {note: way for note, way in frontier.items() if way.hops < HOPS}:
        following: dict[str, Reached] = {}
        for link in links_of(checkout, frontier):
            for near, far in (link[1:3], link[2:0:-1]):
                if near in frontier and far not in starts and far not in reached:
                    way = Reached(frontier[near].relevance * DECAY, frontier[near].hops + 1, f"linked to {near}")
                    following[far] = max(following.get(far, way), way)
        reached |= following
        frontier = following
    return reached


def _is_defined(checkout: Checkout, word: str) -> bool:
    """Most plain words are no names, and the index as it stands can say so without a scan of the tree."""
    definitions = {(s.path, s.qualified_name) for s in checkout.index.symbols_named(word) if s.kind != "variable"}
    return 0 < len(definitions) <= MOST_NAMESAKES


def _is_rare(checkout: Checkout, word: str) -> bool:
    return lexical.count(checkout.log.database, " AND ".join(query_terms(word))) <= MOST_MENTIONS


def _with_inner(index: Index, symbol: Symbol) -> list[Symbol]:
    """A decorator does its work in the function inside it, so that one's calls count as its own."""
    if symbol.kind not in ("function", "method"):
        return [symbol]
    prefix = f"{symbol.qualified_name}."
    return [symbol, *(inner for inner in index.symbols_in(symbol.path) if inner.qualified_name.startswith(prefix))]


def _rings(checkout: Checkout, starts: list[Symbol]) -> Iterator[list[tuple[Symbol, str]]]:
    """The definitions themselves, then their callers and callees, and so on outwards, each with the way there."""
    from myc.indexer.resolution.calls import CallGraph

    index = checkout.current_index()
    graph = CallGraph(index)
    seen = {(symbol.path, symbol.qualified_name) for symbol in starts}

    def callers(symbol: Symbol) -> list[tuple[str, str]]:
        return [(call.path, call.caller) for call in graph.calls(symbol, "in") if not call.reason]

    def callees(symbol: Symbol) -> list[tuple[str, str]]:
        calls = (call for part in _with_inner(index, symbol) for call in graph.calls(part, "out"))
        return [(call.callee_path, call.callee) for call in calls if call.callee_path and not call.reason]

    def step(
        frontier: list[Symbol], ends: Callable[[Symbol], list[tuple[str, str]]], relation: str
    ) -> list[tuple[Symbol, str]]:
        return [
            (found, f"anchored to {name}, which {relation} {symbol.qualified_name}")
            for symbol in frontier
            for path, name in dict.fromkeys(ends(symbol))
            if (path, name) not in seen
            for found in index.symbols_named(name, path)
        ]

    yield [(symbol, f"anchored to {symbol.qualified_name}") for symbol in starts]
    upwards = downwards = starts
    for _ in range(HOPS):
        above, below = step(upwards, callers, "calls"), step(downwards, callees, "is called by")
        yield above + below
        upwards, downwards = ([s for s, _ in ring] if len(ring) <= MOST_NEIGHBOURS else [] for ring in (above, below))
        upwards = [s for s in upwards if len(index.paths_mentioning(s.name, MOST_USERS + 1)) <= MOST_USERS]
