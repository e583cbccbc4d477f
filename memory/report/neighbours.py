"""The direct callers and callees of anchored definitions, as far as time allows."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterable, Iterator

from myc.indexer.index import Index
from myc.indexer.records import Direction, Symbol
from myc.indexer.resolution.calls import CallGraph
from myc.memory.report.records import Graph, Neighbour, Side

# On each side of a graph. More cannot be taken in at a glance, and `myc callers` lists them all.
MOST_NEIGHBOURS = 10

# A definition's path and qualified name.
Identity = tuple[str, str]


def definitions(index: Index, identities: Iterable[Identity]) -> dict[Identity, Symbol]:
    """Those that the index knows, in the order given."""
    found = ((identity, index.symbols_named(identity[1], identity[0])) for identity in dict.fromkeys(identities))
    return {identity: symbols[0] for identity, symbols in found if symbols}


def graphs(index: Index, noted: dict[Identity, Symbol], seconds: float) -> Iterator[Graph]:
    """One for each definition, in order. Those that come after the time is up have no sides."""
    calls = CallGraph(index)
    deadline = time.monotonic() + seconds
    for identity, symbol in noted.items():
        if time.monotonic() < deadline:
            yield Graph(*identity, _side(calls, symbol, "in", noted), _side(calls, symbol, "out", noted))
        else:
            yield Graph(*identity)


def _side(calls: CallGraph, symbol: Symbol, direction: Direction, noted: Collection[Identity]) -> Side:
    found: dict[tuple[str | None, str], Neighbour] = {}
    # Resolved calls come first, so one that is both resolved and possible counts as resolved.
    for call in calls.calls(symbol, direction):
        path, name = (call.path, call.caller) if direction == "in" else (call.callee_path, call.callee)
        found.setdefault((path, name), Neighbour(name, path, call.line, call.confidence))
    ordered = sorted(found.values(), key=lambda n: (n.confidence != "resolved", (n.path, n.name) not in noted))
    return Side(ordered[:MOST_NEIGHBOURS], len(ordered[MOST_NEIGHBOURS:]))
