"""Reach notes that share no word with a question: through the code that it names, and through links."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from myc.indexer.records import Symbol
from myc.memory import code
from myc.memory.links import links_of
from myc.workspace.terms import STOP_WORDS

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout

HOPS = 2
# What each hop keeps of a note's relevance.
DECAY = 0.65
# A name with more definitions than this names none of them.
MOST_NAMESAKES = 3
MOST_NAMES = 4
# Past this many neighbours, theirs say nothing about the question.
MOST_NEIGHBOURS = 12

_NAME = re.compile(r"(`?)([^\W\d][\w$]*(?:(?:\.|::)[^\W\d]\w*)*)(\(\)| (?:function|method|class)\b)?")


class Reached(NamedTuple):
    relevance: float
    hops: int
    # The way there, in words.
    via: str


def named_symbols(checkout: Checkout, query: str) -> list[Symbol]:
    """A plain word such as `run` counts only if it is marked as code, or is all that is asked."""
    words = [(tick or suffix, name) for tick, name, suffix in _NAME.findall(query) if name.lower() not in STOP_WORDS]
    looks_like_code = re.compile(r"[_.:$]|[a-z\d][A-Z]").search
    names = [name.replace("::", ".") for marked, name in words if marked or looks_like_code(name)]
    if not checkout.log.database.value("SELECT 1 FROM anchors LIMIT 1"):
        return []
    # Most short queries are no names, and the index as it stands can say so without a scan of the tree.
    names = names or [name for _, name in words if len(words) <= 2 and checkout.index.symbols_named(name)]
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
    return dict.fromkeys(here, Reached(1.0, 0, f"anchored at {target}")), [symbol] if symbol else inside[
        :MOST_NEIGHBOURS
    ]


def through_code(checkout: Checkout, symbols: list[Symbol]) -> dict[str, Reached]:
    reached: dict[str, Reached] = {}
    for symbol, hops, via in _neighbourhood(checkout, symbols) if symbols else ():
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


def _neighbourhood(checkout: Checkout, starts: list[Symbol]) -> Iterator[tuple[Symbol, int, str]]:
    """Nearest first: the definitions themselves, then their callers and callees, then theirs."""
    from myc.indexer.resolution.calls import CallGraph

    index = checkout.current_index()
    graph = CallGraph(index)
    yield from ((symbol, 0, f"anchored to {symbol.qualified_name}") for symbol in starts)
    seen = {(symbol.path, symbol.qualified_name) for symbol in starts}
    for direction, relation in (("in", "calls"), ("out", "is called by")):
        frontier = starts
        for hops in range(1, HOPS + 1):
            following = []
            for symbol in frontier:
                calls = graph.calls(symbol, "in" if direction == "in" else "out")
                ends = [
                    (c.path, c.caller) if direction == "in" else (c.callee_path, c.callee)
                    for c in calls
                    if not c.reason
                ]
                for path, name in dict.fromkeys(end for end in ends if end not in seen):
                    for found in (
                        index.symbols_named(name, path) if path and (hops < HOPS or checkout.anchors_in(path)) else ()
                    ):
                        following.append(found)
                        yield found, hops, f"anchored to {name}, which {relation} {symbol.qualified_name}"
            frontier = following if len(following) <= MOST_NEIGHBOURS else []
