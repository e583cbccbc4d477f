"""Rank files and symbols by how much of the project depends on them: PageRank over the resolved calls."""

from __future__ import annotations

import gc
import os
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple, TypeVar

from myc.indexer.index import Index
from myc.indexer.records import Symbol
from myc.workspace.database import Database
from myc.workspace.derived import remembered
from myc.workspace.toolchain import code_digest

Node = TypeVar("Node", bound=Hashable)

DAMPING = 0.85
ROUNDS = 20
# A call from a symbol's own file says less about its importance than one from another.
OWN_FILE_WEIGHT = 0.2
SYMBOLS_PER_FILE = 6
# Resolution remembers every file that it loads, so a large project is resolved in parts.
_FILES_PER_PART = 1_000


class CentralSymbol(NamedTuple):
    symbol: Symbol
    # How many definitions call it.
    callers: int


class CentralFile(NamedTuple):
    path: str
    # Its share of the whole project's rank.
    score: float
    # How many other files call into it.
    dependents: int
    symbols: list[CentralSymbol]


def central_files(index: Index, quick_parts: Database) -> list[CentralFile]:
    """Most central first. Ranking resolves every call in the project, so the result is kept until the index changes."""
    resolver = os.path.join(os.path.dirname(os.path.dirname(__file__)), "resolution")
    sources = {**index.moment()._asdict(), "code": code_digest(__file__, resolver)}
    return [
        CentralFile(path, score, dependents, [CentralSymbol(Symbol(*symbol), callers) for symbol, callers in symbols])
        for path, score, dependents, symbols in remembered(quick_parts, "map", sources, lambda: _rank(index))
    ]


def _rank(index: Index) -> list[CentralFile]:
    callers: dict[Symbol, set[tuple[str, int]]] = defaultdict(set)
    for path, caller, callee in _resolved_calls(index):
        callers[callee].add((path, caller))
    links: dict[str, Counter[str]] = defaultdict(Counter)
    dependents: dict[str, set[str]] = defaultdict(set)
    for callee, sites in callers.items():
        for path, _ in sites:
            if path != callee.path:
                links[path][callee.path] += 1
                dependents[callee.path].add(path)
    ranks = _page_rank(links)

    def weight(symbol: Symbol) -> float:
        """Calls from central files count for more, and many from one file for less than their number."""
        by_file = Counter(path for path, _ in callers[symbol])
        least = 1 / (len(ranks) + 1)
        return sum(
            (ranks.get(path, least) * count) ** 0.5 * (OWN_FILE_WEIGHT if path == symbol.path else 1)
            for path, count in sorted(by_file.items())
        )

    by_path: dict[str, list[CentralSymbol]] = defaultdict(list)
    for symbol in sorted(callers, key=lambda symbol: (-weight(symbol), symbol.path, symbol.start)):
        by_path[symbol.path].append(CentralSymbol(symbol, len(callers[symbol])))
    files = [
        CentralFile(path, round(ranks.get(path, 0.0), 6), len(dependents[path]), symbols[:SYMBOLS_PER_FILE])
        for path, symbols in by_path.items()
    ]
    # Rank alone would favour any helper that one central file happens to use.
    return sorted(files, key=lambda file: (-file.score * (1 + file.dependents) ** 0.5, file.path))


def _resolved_calls(index: Index) -> Iterator[tuple[str, int, Symbol]]:
    """The calling file, the calling definition's position in it, and the callee."""
    from myc.indexer.resolution.calls import CallGraph

    paths = sorted(index.source_paths())
    for first in range(0, len(paths), _FILES_PER_PART):
        if first:
            # A graph is full of reference cycles, so the last one would otherwise stay in memory beside the next.
            gc.collect()
        graph = CallGraph(index)
        for path in paths[first : first + _FILES_PER_PART]:
            yield from ((path, caller, callee) for caller, callee in graph.resolved_in(path))
        del graph


def _page_rank(links: dict[Node, Counter[Node]]) -> dict[Node, float]:
    shares = {
        source: [(target, count**0.5 / total) for target, count in targets.items()]
        for source, targets in links.items()
        if (total := sum(count**0.5 for count in targets.values()))
    }
    nodes = list(dict.fromkeys([*links, *(target for targets in links.values() for target in targets)]))
    ranks = dict.fromkeys(nodes, 1 / max(len(nodes), 1))
    for _ in range(ROUNDS if nodes else 0):
        passed_on = DAMPING * sum(ranks[source] for source in shares)
        following = dict.fromkeys(nodes, (1 - passed_on) / len(nodes))
        for source, targets in shares.items():
            for target, share in targets:
                following[target] += DAMPING * ranks[source] * share
        ranks = following
    return ranks
