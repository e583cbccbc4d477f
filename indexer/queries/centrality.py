"""Rank files and symbols by how much of the project depends on them: PageRank over the resolved uses."""

from __future__ import annotations

import gc
import os
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from myc.indexer.index import Index
from myc.indexer.records import Symbol
from myc.workspace.database import Database
from myc.workspace.derived import last_value, remembered
from myc.workspace.toolchain import code_digest

if TYPE_CHECKING:
    from myc.indexer.uses.skim import Link

Node = TypeVar("Node", bound=Hashable)

DAMPING = 0.85
ROUNDS = 20
# A use from a symbol's own file says less about its importance than one from another.
OWN_FILE_WEIGHT = 0.2
SYMBOLS_PER_FILE = 6
# Resolution remembers every file that it loads, so a large project is resolved in parts.
_FILES_PER_PART = 1_000


class CentralSymbol(NamedTuple):
    symbol: Symbol
    # How many definitions call it.
    callers: int
    # How many call it or use it in any other way. Those others are counted by a skim of the text.
    users: int


class CentralFile(NamedTuple):
    path: str
    # Its share of the whole project's rank.
    score: float
    # How many other files use it.
    dependents: int
    symbols: list[CentralSymbol]


def central_files(index: Index, quick_parts: Database) -> list[CentralFile]:
    """Most central first. Ranking resolves every use in the project, so the result is kept until the index changes."""
    indexer = os.path.dirname(os.path.dirname(__file__))
    sources = {**index.moment()._asdict(), "code": code_digest(__file__, f"{indexer}/resolution", f"{indexer}/uses")}
    return _files(remembered(quick_parts, "map", sources, lambda: _rank(index)))


def last_central_files(quick_parts: Database) -> list[CentralFile]:
    """As they were last ranked, which may be long ago or never."""
    return _files(last_value(quick_parts, "map") or [])


def _files(stored: list[Any]) -> list[CentralFile]:
    return [
        CentralFile(path, score, dependents, [CentralSymbol(Symbol(*symbol), *counts) for symbol, *counts in symbols])
        for path, score, dependents, symbols in stored
    ]


def _rank(index: Index) -> list[CentralFile]:
    users: dict[Symbol, set[tuple[str, int]]] = defaultdict(set)
    callers: Counter[Symbol] = Counter()
    for path, calls, other_uses in _resolved_uses(index):
        callers.update(callee for _, callee in calls)
        for holder, used in sorted(calls | other_uses):
            users[used].add((path, holder))
    links: dict[str, Counter[str]] = defaultdict(Counter)
    dependents: dict[str, set[str]] = defaultdict(set)
    for used, sites in users.items():
        for path, _ in sorted(sites):
            if path != used.path:
                links[path][used.path] += 1
                dependents[used.path].add(path)
    ranks = _page_rank(links)

    def weight(symbol: Symbol) -> float:
        """Uses from central files count for more, and many from one file for less than their number."""
        by_file = Counter(path for path, _ in users[symbol])
        least = 1 / (len(ranks) + 1)
        return sum(
            (ranks.get(path, least) * count) ** 0.5 * (OWN_FILE_WEIGHT if path == symbol.path else 1)
            for path, count in sorted(by_file.items())
        )

    by_path: dict[str, list[CentralSymbol]] = defaultdict(list)
    for symbol in sorted(users, key=lambda symbol: (-weight(symbol), symbol.path, symbol.start)):
        by_path[symbol.path].append(CentralSymbol(symbol, callers[symbol], len(users[symbol])))
    files = [
        CentralFile(path, round(ranks.get(path, 0.0), 6), len(dependents[path]), symbols[:SYMBOLS_PER_FILE])
        for path, symbols in by_path.items()
    ]
    # Rank alone would favour any helper that one central file happens to use.
    return sorted(files, key=lambda file: (-file.score * (1 + file.dependents) ** 0.5, file.path))


def _resolved_uses(index: Index) -> Iterator[tuple[str, set[Link], set[Link]]]:
    """Each file with its calls, and its other uses."""
    from myc.indexer.resolution.calls import CallGraph
    from myc.indexer.uses.skim import Skim

    names = set(index.names_starting("", most=-1))
    paths = sorted(index.source_paths())
    for first in range(0, len(paths), _FILES_PER_PART):
        if first:
            # A graph is full of reference cycles, so the last one would otherwise stay in memory beside the next.
            gc.collect()
        graph = CallGraph(index)
        skim = Skim(index, graph.evaluator)
        for path in paths[first : first + _FILES_PER_PART]:
            yield path, set(graph.resolved_in(path)), skim.of_shared_names(path, names)
        del graph, skim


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
