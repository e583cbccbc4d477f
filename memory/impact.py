"""What a change puts at risk: its symbols, their callers, the tests that reach them, and the notes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from myc.anchors.differences import ChangedSymbol, Difference, differences
from myc.indexer.records import Call, is_test
from myc.indexer.resolution.calls import CallGraph
from myc.memory import notes
from myc.memory.ranking.boosts import standings
from myc.memory.records import Anchor, Note
from myc.workspace import git
from myc.workspace.errors import InputError
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout

# Further out than this, nearly every test reaches nearly everything.
TEST_DEPTH = 4


class Test(NamedTuple):
    path: str
    name: str
    # How many calls lie between it and the change.
    depth: int


class Risk(NamedTuple):
    note: Note
    # Whether its own code changed, or code that it calls.
    via: Literal["anchor", "callee"]
    reason: str


class Impact(NamedTuple):
    symbols: list[ChangedSymbol]
    callers: list[Call]
    tests: list[Test]
    notes: list[Risk]


def impact(checkout: Checkout, revision: str | None = None) -> Impact:
    """Of everything since `revision`, or by default of what is uncommitted."""
    index = checkout.current_index()
    changes = list(differences(index, checkout.archive, _commit(checkout, revision)))
    symbols = [changed for change in changes for changed in change.symbols]
    graph = CallGraph(index)
    calls = [
        call for symbol, change in symbols if change != "removed" for call in graph.calls(symbol, "in", TEST_DEPTH)
    ]
    callers = list(dict.fromkeys(call for call in calls if call.depth == 1))
    if orphaned := [s.name for s, change in symbols if change == "removed" and index.paths_mentioning(s.name, most=1)]:
        names = f"{counted(len(orphaned), 'removed name')}, such as {orphaned[0]}"
        checkout.warn(f"Calls of removed code cannot be resolved, and the project still uses {names}. Try `myc grep`.")
    tests: dict[tuple[str, str], Test] = {}
    for call in sorted(calls, key=lambda call: call.depth):
        if is_test(call.path) and call.confidence == "resolved":
            tests.setdefault((call.path, call.caller), Test(call.path, call.caller, call.depth))
    return Impact(symbols, callers, list(tests.values()), _risks(checkout, changes, callers))


def _commit(checkout: Checkout, revision: str | None) -> str | None:
    workspace = checkout.workspace
    if workspace.git_dir is None:
        raise InputError("no_git", "A change is measured against a commit, and this folder is not in git.")
    if revision is None:
        return git.head(workspace.root)
    wanted = ("rev-parse", "--quiet", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    if commit := git.run(workspace.root, *wanted, may_fail=True).decode().strip():
        return commit
    raise InputError("bad_revision", f"{revision} names no commit here. In a shallow clone, fetch it first.")


def _risks(checkout: Checkout, changes: list[Difference], callers: list[Call]) -> list[Risk]:
    places = checkout.current_places()
    reasons: dict[str, tuple[Literal["anchor", "callee"], str]] = {}
    for change in changes:
        for anchor in places.named(places.watching([change.path])):
            if _is_touched(anchor, change):
                reasons.setdefault(anchor.note, ("anchor", f"its code in {change.path} changed"))
    for call in (call for call in callers if call.confidence == "resolved"):
        for anchor in checkout.anchors_in(call.path):
            if anchor.place and anchor.place.start <= call.line <= anchor.place.end:
                reasons.setdefault(anchor.note, ("callee", f"its code calls {call.callee}, which changed"))
    at_risk = notes.numbered(checkout, sorted(note.number for note in standings(checkout, "id", reasons)), places)
    return sorted((Risk(note, *reasons[note.id]) for note in at_risk), key=lambda risk: risk.via)


def _is_touched(anchor: Anchor, change: Difference) -> bool:
    place = anchor.place
    if place is None:
        lost = {changed.symbol.qualified_name for changed in change.symbols}
        return anchor.origin.path == change.path and anchor.origin.symbol in (None, *lost)
    if place.path != change.path:
        return False
    # A deletion at the very end of the code marks the line after it.
    lines = [line for line in change.lines if place.start <= line <= place.end + (anchor.status != "fresh")]
    if anchor.status != "fresh":
        return bool(lines)
    # It may have been confirmed since. Lines that differ only in style are in no changed symbol.
    edited = [symbol for symbol, how in change.symbols if how == "edited"]
    return any(symbol.start <= line <= symbol.end for symbol in edited for line in lines)
