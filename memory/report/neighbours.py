"""What directly uses each anchored definition, and what that uses, as far as time allows."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterable, Iterator

from myc.indexer.index import Index
from myc.indexer.records import Direction, Symbol
from myc.indexer.uses.graph import UseGraph
from myc.memory.report.records import Graph, Neighbour, Side

# On each side of a graph. More cannot be taken in at a glance, and `myc refs` lists them all.
MOST_NEIGHBOURS = 10

# A definition's path and qualified name.
Identity = tuple[str, str]


def definitions(index: Index, identities: Iterable[Identity]) -> dict[Identity, Symbol]:
    """Those that the index knows, in the order given."""
    found = ((identity, index.symbols_named(identity[1], identity[0])) for identity in dict.fromkeys(identities))
    return {identity: symbols[0] for identity, symbols in found if symbols}


def graphs(index: Index, noted: dict[Identity, Symbol], seconds: float) -> Iterator[Graph]:
    """One for each definition, in order. Those that come after the time is up have no sides."""
    uses = UseGraph(index)
    deadline = time.monotonic() + seconds
    for identity, symbol in noted.items():
        if time.monotonic() < deadline:
            yield Graph(*identity, _side(uses, symbol, "in", noted), _side(uses, symbol, "out", noted))
        else:
            yield Graph(*identity)


def _side(uses: UseGraph, symbol: Symbol, direction: Direction, noted: Collection[Identity]) -> Side:
    found: dict[tuple[str | None, str], Neighbour] = {}
    # Resolved uses come first, so one that is both resolved and possible counts as resolved.
    for neighbour in _users(uses, symbol) if direction == "in" else _used(uses, symbol):
        found.setdefault((neighbour.path, neighbour.name), neighbour)
    ordered = sorted(found.values(), key=lambda n: (n.confidence != "resolved", (n.path, n.name) not in noted))
    return Side(ordered[:MOST_NEIGHBOURS], len(ordered[MOST_NEIGHBOURS:]))


def _users(uses: UseGraph, symbol: Symbol) -> list[Neighbour]:
    if symbol.kind == "method":
        # A method is called or handed on, and a common name such as `get` would take a parse of every file.
        return [Neighbour(call.caller, call.path, call.line, call.confidence) for call in uses.calls(symbol)]
    # An import would only repeat the use that follows it.
    return [
        Neighbour(use.holder, use.path, use.line, use.confidence) for use in uses.uses(symbol) if use.kind != "import"
    ]


def _used(uses: UseGraph, symbol: Symbol) -> list[Neighbour]:
    return [Neighbour(use.used, use.used_path, use.line, use.confidence) for use in uses.made_by(symbol)]
