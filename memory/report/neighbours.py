"""What directly uses each anchored definition, and what that uses, as far as time allows."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterable

from myc.indexer.index import Index
from myc.indexer.records import Symbol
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


def graphs(index: Index, noted: dict[Identity, Symbol], seconds: float) -> list[Graph]:
    """One for each definition, in order. Calls are much quicker to trace than other uses, so all get those first."""
    uses = UseGraph(index)
    deadline = time.monotonic() + seconds
    found = {identity: Graph(*identity) for identity in noted}
    for trace, has_all_uses in ((_calls, False), (_uses, True)):
        for identity, symbol in noted.items():
            if time.monotonic() >= deadline:
                break
            inward, outward = trace(uses, symbol)
            found[identity] = Graph(*identity, _side(inward, noted), _side(outward, noted), has_all_uses)
    return list(found.values())


def _calls(uses: UseGraph, symbol: Symbol) -> tuple[list[Neighbour], list[Neighbour]]:
    inward, outward = uses.call_graph.calls(symbol, "in"), uses.call_graph.calls(symbol, "out")
    return (
        [Neighbour(call.caller, call.path, call.line, call.confidence) for call in inward],
        [Neighbour(call.callee, call.callee_path, call.line, call.confidence) for call in outward],
    )


def _uses(uses: UseGraph, symbol: Symbol) -> tuple[list[Neighbour], list[Neighbour]]:
    # A method is called or handed on, and a search for a name such as `get` would parse every file.
    inward = uses.uses(symbol, kind="call" if symbol.kind == "method" else None)
    return (
        # An import would only repeat the use that follows it.
        [Neighbour(use.holder, use.path, use.line, use.confidence) for use in inward if use.kind != "import"],
        [Neighbour(use.used, use.used_path, use.line, use.confidence) for use in uses.made_by(symbol)],
    )


def _side(neighbours: list[Neighbour], noted: Collection[Identity]) -> Side:
    found: dict[tuple[str | None, str], Neighbour] = {}
    # Resolved uses come first, so one that is both resolved and possible counts as resolved.
    for neighbour in neighbours:
        found.setdefault((neighbour.path, neighbour.name), neighbour)
    ordered = sorted(found.values(), key=lambda n: (n.confidence != "resolved", (n.path, n.name) not in noted))
    return Side(ordered[:MOST_NEIGHBOURS], len(ordered[MOST_NEIGHBOURS:]))
