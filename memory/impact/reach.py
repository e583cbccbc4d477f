"""The callers of changed code, and the calls that lead to those."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from myc.anchors.symbol_diff import ChangedSymbol, How, SymbolDiff
from myc.indexer.index import Index
from myc.indexer.overlay import OverlayIndex
from myc.indexer.records import Call, is_test
from myc.indexer.resolution.calls import MODULE_LEVEL, CallGraph


class Caller(NamedTuple):
    call: Call
    # What happened to the callee. Code that moved away from a call which stayed behind counts as removed.
    change: How


def callers_of(index: Index, graph: CallGraph, differences: SymbolDiff, symbols: list[ChangedSymbol]) -> list[Caller]:
    """The direct calls of the changed symbols, most urgent first."""
    direct = []
    for symbol, change, _ in symbols:
        if change != "removed":
            # Old code that only shares a name with a new helper of some test does not call it.
            needs_proof = change == "added" and is_test(symbol.path)
            calls = graph.reaching([symbol], 1)
            direct += [Caller(call, change) for call in calls if call.confidence == "resolved" or not needs_proof]
    callers: dict[Call, Caller] = {}
    for caller in sorted([*_stranded(index, differences, symbols, direct), *direct], key=_most_urgent_first):
        callers.setdefault(caller.call, caller)
    return list(callers.values())


def calls_leading_to(index: Index, graph: CallGraph, direct: list[Call], depth: int | None) -> list[Call]:
    """The direct calls, and the resolved ones that lead to those, up to `depth` calls from the change."""
    sure = (call for call in direct if call.confidence == "resolved")
    onwards = [symbol for call in sure for symbol in index.symbols_named(call.caller, call.path)]
    further = graph.reaching(onwards, None if depth is None else depth - 1)
    return direct + [call._replace(depth=call.depth + 1) for call in further if call.confidence == "resolved"]


def may_lead_on(call: Call) -> bool:
    return call.confidence == "resolved" and call.caller != MODULE_LEVEL and not is_test(call.path)


def _stranded(
    index: Index, differences: SymbolDiff, symbols: list[ChangedSymbol], direct: list[Caller]
) -> Iterator[Caller]:
    """The calls that led to a definition which is no longer there, and whose lines were left as they were."""
    departed = [each.was or each.symbol for each in symbols if each.was or each.change == "removed"]
    if not departed:
        return
    earlier: dict[tuple[str, int], list[Call]] = defaultdict(list)
    for call in CallGraph(OverlayIndex(index, differences.earlier_texts())).reaching(departed, 1):
        revision = differences.files.get(call.path)
        line = revision.kept_lines.get(call.line) if revision else call.line
        if line and call.confidence == "resolved":
            earlier[call.path, line].append(call._replace(line=line))
    arrived = {(each.symbol.path, each.symbol.qualified_name) for each in symbols if each.was or each.change == "added"}
    today: dict[tuple[str, int], set[str]] = defaultdict(set)
    for call, _ in direct:
        if call.confidence == "resolved" and (call.callee_path, call.callee) in arrived:
            today[call.path, call.line].add(_own_name(call))
    for place, calls in earlier.items():
        # If the line now calls a successor under another name, through a changed import, nothing is stranded.
        if today[place] <= set(map(_own_name, calls)):
            yield from (Caller(call, "removed") for call in calls if _own_name(call) not in today[place])


def _most_urgent_first(caller: Caller) -> tuple[bool, int, bool, str, int]:
    urgency = ("removed", "edited", "added", "moved").index(caller.change)
    return caller.call.confidence != "resolved", urgency, is_test(caller.call.path), caller.call.path, caller.call.line


def _own_name(call: Call) -> str:
    return call.callee.rpartition(".")[2]
