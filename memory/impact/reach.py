"""The callers of changed code, and the tests that reach it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from myc.anchors.differences import ChangedSymbol, Differences, How
from myc.indexer.earlier import EarlierIndex
from myc.indexer.index import Index
from myc.indexer.questions.titles import title_around
from myc.indexer.records import FUNCTION_KINDS, Call, Confidence, Symbol, is_test
from myc.indexer.resolution.calls import MODULE_LEVEL, CallGraph
from myc.workspace.text import split_lines

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout


class Caller(NamedTuple):
    call: Call
    # What happened to the callee. Code that moved away from a call which stayed behind counts as removed.
    change: How


class Test(NamedTuple):
    path: str
    line: int
    # For an unnamed callback, its title. `<module>` for code outside any test.
    name: str
    # How many calls lie between it and the change. Zero if it has changed itself.
    depth: int
    confidence: Confidence


def reach(
    checkout: Checkout, differences: Differences, symbols: list[ChangedSymbol], depth: int | None
) -> tuple[list[Caller], list[Test]]:
    graph = CallGraph(checkout.index)
    present = [each for each in symbols if each.change != "removed"]
    direct = [Caller(call, each.change) for each in present for call in graph.reaching([each.symbol], 1)]
    stranded = list(_stranded(checkout, differences, symbols, direct))
    callers: dict[Call, Caller] = {}
    for caller in sorted(stranded + direct, key=_most_urgent_first):
        callers.setdefault(caller.call, caller)
    sure = [call for call in callers if call.confidence == "resolved"]
    onwards = [symbol for call in sure for symbol in checkout.index.symbols_named(call.caller, call.path)]
    further = [call._replace(depth=call.depth + 1) for call in graph.reaching(onwards, depth and depth - 1)]
    further = [call for call in further if call.confidence == "resolved"]
    if any(call.depth == depth and _may_lead_on(call) for call in sure + further):
        checkout.warn(f"Tests more than {depth} calls away were not looked for. `--depth all` finds them too.")
    return list(callers.values()), _tests(checkout.index, [each.symbol for each in present], [*callers, *further])


def _stranded(
    checkout: Checkout, differences: Differences, symbols: list[ChangedSymbol], direct: list[Caller]
) -> Iterator[Caller]:
    """The calls that led to a definition which is no longer there, and whose lines were left as they were."""
    departed = [each.was or each.symbol for each in symbols if each.was or each.change == "removed"]
    if not departed:
        return
    earlier: dict[tuple[str, int], list[Call]] = defaultdict(list)
    for call in CallGraph(EarlierIndex(checkout.index, differences.earlier_texts())).reaching(departed, 1):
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
        # An import may have been pointed at a successor with another name.
        if today[place] <= set(map(_own_name, calls)):
            yield from (Caller(call, "removed") for call in calls if _own_name(call) not in today[place])


def _tests(index: Index, changed: list[Symbol], calls: list[Call]) -> list[Test]:
    """A helper that other test code calls is passed over for the tests that call it."""
    helpers = {(call.callee_path, call.callee) for call in calls if call.confidence == "resolved"}
    found = [Test(s.path, s.start, s.qualified_name, 0, "resolved") for s in changed if s.kind in FUNCTION_KINDS]
    found += [Test(call.path, call.line, call.caller, call.depth, call.confidence) for call in calls]
    lines_of = cache(lambda path: split_lines(index.text(path) or ""))
    symbols_in = cache(index.symbols_in)
    tests: dict[tuple[str, int], Test] = {}
    for test in sorted(found, key=lambda test: (test.confidence != "resolved", test.depth, test.path, test.line)):
        if is_test(test.path):
            title = title_around(lines_of(test.path), test.line)
            line, name = title or _outermost_function(symbols_in(test.path), test.line)
            if title or (test.path, name) not in helpers:
                tests.setdefault((test.path, line), test._replace(line=line, name=name))
    return list(tests.values())


def _outermost_function(symbols: list[Symbol], line: int) -> tuple[int, str]:
    around = (symbol for symbol in symbols if symbol.kind in FUNCTION_KINDS and symbol.start <= line <= symbol.end)
    return next(((symbol.start, symbol.qualified_name) for symbol in around), (1, MODULE_LEVEL))


def _most_urgent_first(caller: Caller) -> tuple[bool, int, bool, str, int]:
    urgency = ("removed", "edited", "added", "moved").index(caller.change)
    return caller.call.confidence != "resolved", urgency, is_test(caller.call.path), caller.call.path, caller.call.line


def _may_lead_on(call: Call) -> bool:
    return call.caller != MODULE_LEVEL and not is_test(call.path)


def _own_name(call: Call) -> str:
    return call.callee.rpartition(".")[2]
