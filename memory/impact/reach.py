"""The callers of changed code, and the tests that reach it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from myc.anchors.differences import ChangedSymbol, Differences, How
from myc.indexer.earlier import EarlierIndex
from myc.indexer.records import FUNCTION_KINDS, Call, Confidence, Symbol, is_test
from myc.indexer.resolution.calls import MODULE_LEVEL, CallGraph

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout


class Caller(NamedTuple):
    call: Call
    # What happened to the callee. Code that moved away from a call which stayed behind counts as removed.
    change: How


class Test(NamedTuple):
    path: str
    line: int
    # `<module>` for a test that is an unnamed callback.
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
    return list(callers.values()), _tests([each.symbol for each in present], [*callers, *further])


def _stranded(
    checkout: Checkout, differences: Differences, symbols: list[ChangedSymbol], direct: list[Caller]
) -> Iterator[Caller]:
    """The calls that led to a definition which is no longer there, and whose lines were left as they were."""
    departed = [each.was or each.symbol for each in symbols if each.was or each.change == "removed"]
    if not departed:
        return
    followed = {(call.path, call.line, _own_name(call)) for call, _ in direct if call.confidence == "resolved"}
    earlier = CallGraph(EarlierIndex(checkout.index, differences.earlier_texts()))
    for call in earlier.reaching(departed, 1):
        revision = differences.files.get(call.path)
        line = revision.kept_lines.get(call.line) if revision else call.line
        if line and call.confidence == "resolved" and (call.path, line, _own_name(call)) not in followed:
            yield Caller(call._replace(line=line), "removed")


def _tests(changed: list[Symbol], calls: list[Call]) -> list[Test]:
    """A helper that other test code calls is passed over for the tests that call it."""
    helpers = {(call.callee_path, call.callee) for call in calls if call.confidence == "resolved"}
    found = [Test(s.path, s.start, s.qualified_name, 0, "resolved") for s in changed if s.kind in FUNCTION_KINDS]
    found += [Test(call.path, call.line, call.caller, call.depth, call.confidence) for call in calls]
    tests: dict[tuple[str, str], Test] = {}
    for test in sorted(found, key=lambda test: (test.confidence != "resolved", test.depth, test.path, test.line)):
        if is_test(test.path) and (test.path, test.name) not in helpers:
            tests.setdefault((test.path, test.name), test)
    return list(tests.values())


def _most_urgent_first(caller: Caller) -> tuple[bool, int, str, int]:
    urgency = ("removed", "edited", "added", "moved").index(caller.change)
    return caller.call.confidence != "resolved", urgency, caller.call.path, caller.call.line


def _may_lead_on(call: Call) -> bool:
    return call.caller != MODULE_LEVEL and not is_test(call.path)


def _own_name(call: Call) -> str:
    return call.callee.rpartition(".")[2]
