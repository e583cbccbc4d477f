"""The uses of changed code, and the uses that lead to those."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from myc.anchors.symbol_diff import ChangedSymbol, How, SymbolDiff
from myc.indexer.index import Index
from myc.indexer.overlay import OverlayIndex
from myc.indexer.records import CLASS_KINDS, FUNCTION_KINDS, Call, Symbol, Use, UseKind
from myc.indexer.resolution.calls import CallGraph
from myc.indexer.resolution.reasons import AS_A_VALUE, THROUGH_A_BASE, THROUGH_A_MIXIN, THROUGH_AN_INTERFACE
from myc.indexer.uses.graph import UseGraph
from myc.memory.impact.fields import changed_fields
from myc.memory.impact.members import uses_of_owners
from myc.memory.impact.suites import Suites

PAST_AN_OVERRIDE = "past a call that an override may answer"

_ONLY_TYPES = ("interface", "type")
_DISPATCHED = (THROUGH_A_BASE, THROUGH_AN_INTERFACE, THROUGH_A_MIXIN)


class Caller(NamedTuple):
    """A direct use of changed code. For any kind of use, `call` has the holder as caller and what is used as callee."""

    call: Call
    # What happened to the callee. Code that moved away from a call which stayed behind counts as removed.
    change: How
    kind: UseKind = "call"


class Reach(NamedTuple):
    # The direct uses, and those that lead to them.
    calls: list[Call]
    # Whether the depth ended the search while there was still somewhere to go.
    is_cut: bool


def callers_of(
    index: Index, graph: UseGraph, suites: Suites, differences: SymbolDiff, symbols: list[ChangedSymbol]
) -> list[Caller]:
    """The direct uses of the changed symbols, most urgent first."""
    groups: dict[tuple[How, bool], list[Symbol]] = defaultdict(list)
    for symbol, change, _ in symbols:
        if change != "removed":
            # Old code that only shares a name with a new helper of some test does not call it.
            groups[change, change == "added" and suites[symbol.path].is_test_file].append(symbol)
    before = cache(lambda: UseGraph(OverlayIndex(index, differences.earlier_texts())))
    fields = changed_fields(graph, before, differences, symbols)
    groups["edited", False] += fields.edited
    direct = [
        _caller(use, change)
        for (change, needs_proof), group in groups.items()
        for use in graph.reaching(group)
        # A name such as `size` is read everywhere, and little of that has to do with a new one.
        if use.confidence == "resolved" or not (needs_proof or (use.kind != "call" and change != "edited"))
    ]
    removed = [ChangedSymbol(field, "removed") for field in fields.removed]
    stranded = list(_stranded(before, differences, symbols + removed, direct))
    # An import only matters if what it names is gone, and then only where no other use already shows that.
    broken = {(call.path, call.callee) for call, _, kind in stranded if kind != "import"}
    found = [each for each in stranded if each.kind != "import" or (each.call.path, each.call.callee) not in broken]
    found += [each for each in direct if each.kind != "import"]
    found += [_caller(use, "edited") for use in uses_of_owners(graph, suites, symbols)]
    callers: dict[Call, Caller] = {}
    for caller in sorted(found, key=partial(_most_urgent_first, suites)):
        callers.setdefault(caller.call, caller)
    return list(callers.values())


def reach_of(graph: UseGraph, suites: Suites, direct: list[Caller], depth: int | None) -> Reach:
    """The resolved uses are followed first, and then one call that may be answered by an override on each path."""
    seen: set[Symbol] = set()
    sure, is_cut = _walk(graph, suites, direct, depth, seen)
    dispatched = [_as_resolved(each) for each in sure if each.call.reason in _DISPATCHED]
    beyond, is_cut_beyond = _walk(graph, suites, dispatched, depth, seen)
    past = (call._replace(confidence="possible", reason=PAST_AN_OVERRIDE) for call, _, _ in beyond if not call.reason)
    return Reach([*(each.call for each in sure), *past], is_cut or is_cut_beyond)


def _walk(
    graph: UseGraph, suites: Suites, starts: list[Caller], depth: int | None, seen: set[Symbol]
) -> tuple[list[Caller], bool]:
    """Walk outwards, breadth first, up to `depth` uses from the change. Each start joins at its own distance."""
    found = list(starts)
    level = 1
    while any(each.call.depth >= level for each in found):
        ring = (each for each in found if each.call.depth == level)
        frontier = [symbol for symbol in dict.fromkeys(_holders(suites, ring)) if symbol not in seen]
        if level == depth:
            return found, any(not suites[each.path].part_at(each.start) for each in frontier)
        seen.update(frontier)
        level += 1
        found += [each._replace(call=each.call._replace(depth=level)) for each in _onwards(graph, frontier)]
    return found, False


def _as_resolved(caller: Caller) -> Caller:
    return caller._replace(call=caller.call._replace(confidence="resolved", reason=None))


def _onwards(graph: UseGraph, symbols: list[Symbol]) -> Iterator[Caller]:
    """The uses that pass a change on, or that do so if an override answers them.

    The index alone knows where a function is called or handed on. To find its other reads would mean parsing every
    file that has its name, and far from the change many are called `get` or `run`.
    """
    for function in (symbol for symbol in symbols if symbol.kind in FUNCTION_KINDS):
        calls = graph.calls(function, one_overload=True)
        yield from (Caller(call, "edited") for call in calls if call.reason in (None, *_DISPATCHED))
        if any(call.reason == AS_A_VALUE for call in calls):
            yield from _handing_on(graph.call_graph, function)
    others = [symbol for symbol in symbols if symbol.kind not in FUNCTION_KINDS]
    types = {(symbol.path, symbol.qualified_name) for symbol in others if symbol.kind in _ONLY_TYPES}
    yield from (_caller(use, "edited") for use in graph.reaching(others) if _passes_a_change_on(use, types))


def _handing_on(graph: CallGraph, function: Symbol) -> Iterator[Caller]:
    """The places that surely pass the function as a value, without those where only its name fits."""
    for call, reference in graph.with_references(function, "in", one_overload=True):
        file = graph.project.file(call.path)
        if file and call.reason == AS_A_VALUE:
            known = {
                (each.file.path, each.symbol().qualified_name) for each in graph.sites.read(file, reference).callees
            }
            if (call.callee_path, call.callee) in known:
                yield _as_resolved(Caller(call, "edited", "read"))


def _holders(suites: Suites, uses: Iterable[Caller]) -> Iterator[Symbol]:
    """The very definition that holds each resolved use, and not its other overloads."""
    for call, _, kind in uses:
        if call.confidence != "resolved" or kind == "import":
            continue
        file = suites[call.path]
        holder = file.decorated_at(call.line) or file.holding(call.caller, call.line)
        part = file.part_at(call.line) if holder else None
        # Only a runner calls a test, and most of a search's frontier would otherwise be tests.
        if holder is None or (part and part.role == "test" and part.symbol == holder):
            continue
        yield holder
        # A variable's value is worked out whenever its function runs, or an object of its class is made.
        if holder.kind == "variable":
            kinds = FUNCTION_KINDS | CLASS_KINDS if kind == "call" else FUNCTION_KINDS
            owner = file.holding(holder.qualified_name.rpartition(".")[0], call.line)
            if owner and owner.kind in kinds:
                yield owner


def _passes_a_change_on(use: Use, types: set[tuple[str, str]]) -> bool:
    """Naming a class as a type runs none of its code, whereas an interface has nothing but its type to pass on."""
    is_a_mere_type = use.kind == "type" and (use.used_path, use.used) in types
    return use.confidence == "resolved" and (use.kind in ("call", "read", "extends") or is_a_mere_type)


def _stranded(
    before: Callable[[], UseGraph], differences: SymbolDiff, symbols: list[ChangedSymbol], direct: list[Caller]
) -> Iterator[Caller]:
    """The uses that led to a definition which is no longer there, and whose lines were left as they were."""
    departed = [each.was or each.symbol for each in symbols if each.was or each.change == "removed"]
    if not departed:
        return
    earlier: dict[tuple[str, int], list[Caller]] = defaultdict(list)
    for use in before().reaching(departed):
        revision = differences.files.get(use.path)
        line = revision.kept_lines.get(use.line) if revision else use.line
        if line and use.confidence == "resolved":
            earlier[use.path, line].append(_caller(use._replace(line=line), "removed"))
    successors = (each.symbol for each in symbols if each.was or each.change == "added")
    arrived = {(symbol.path, symbol.qualified_name) for symbol in successors}
    today: dict[tuple[str, int], set[str]] = defaultdict(set)
    for caller in direct:
        if caller.call.confidence == "resolved" and (caller.call.callee_path, caller.call.callee) in arrived:
            today[caller.call.path, caller.call.line].add(_own_name(caller))
    for place, callers in earlier.items():
        # If the line now uses a successor under another name, through a changed import, nothing is stranded.
        if today[place] <= set(map(_own_name, callers)):
            yield from (caller for caller in callers if _own_name(caller) not in today[place])


def _caller(use: Use, change: How) -> Caller:
    call = Call(use.path, use.line, use.holder, use.used, use.confidence, use.used_path, use.reason, use.depth)
    return Caller(call, change, use.kind)


def _most_urgent_first(suites: Suites, caller: Caller) -> tuple[bool, int, bool, str, int]:
    call, urgency = caller.call, ("removed", "edited", "added", "moved").index(caller.change)
    return call.confidence != "resolved", urgency, suites[call.path].is_test_file, call.path, call.line


def _own_name(caller: Caller) -> str:
    return caller.call.callee.rpartition(".")[2]
