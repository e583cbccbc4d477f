"""What a change puts at risk: its symbols, their callers, the tests that reach them, and the notes."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, NamedTuple

from myc.anchors.symbol_diff import ChangedSymbol, SymbolDiff
from myc.indexer.resolution.calls import CallGraph
from myc.memory.impact.reach import Caller, callers_of, calls_leading_to, may_lead_on
from myc.memory.impact.risks import Risk, risks
from myc.memory.impact.tests import Test, tests_touched
from myc.workspace import git
from myc.workspace.errors import InputError
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout

# Further out than this, nearly every test reaches nearly everything.
DEFAULT_DEPTH = 6


class Impact(NamedTuple):
    # The commit that the working tree was compared with. None before the first.
    base: str | None
    symbols: list[ChangedSymbol]
    callers: list[Caller]
    tests: list[Test]
    notes: list[Risk]


def impact(checkout: Checkout, revision: str | None = None, depth: int | None = DEFAULT_DEPTH) -> Impact:
    """Of everything since `revision`, or by default of what is uncommitted. `depth` limits the search for tests."""
    base = _base(checkout, revision)
    index = checkout.current_index()
    differences = SymbolDiff(index, checkout.archive, base)
    _warn_of_gaps(checkout, differences)
    symbols = differences.symbols()
    graph = CallGraph(index)
    callers = callers_of(index, graph, differences, symbols)
    calls = calls_leading_to(index, graph, [caller.call for caller in callers], depth)
    if depth and any(call.depth == depth and may_lead_on(call) for call in calls):
        checkout.warn(
            f"Tests more than {counted(depth, 'call')} away were not looked for. `--depth all` finds them too."
        )
    tests = tests_touched(index, differences, [each.symbol for each in symbols if each.change != "removed"], calls)
    return Impact(base, symbols, callers, tests, risks(checkout, differences, callers))


def _base(checkout: Checkout, revision: str | None) -> str | None:
    root = checkout.workspace.root
    if checkout.workspace.git_dir is None:
        raise InputError("no_git", "A change is measured against a commit, and this folder is not in git.")
    if revision is None:
        return git.head(root)
    commit = None if "\0" in revision else git.commit_named(root, revision)
    if commit is None:
        raise InputError("bad_revision", f"{revision!r} names no commit here. {_advice(checkout, revision)}")
    # What the other branch has gained since would otherwise read as undone by this one.
    fork = git.fork_point(root, commit)
    if fork is None:
        checkout.warn(f"This clone has no commit that HEAD shares with {revision}, so their changes are included.")
    elif fork != commit:
        checkout.warn(
            f"{revision} has commits that HEAD lacks, so this is the change since they parted at {fork[:10]}."
        )
    return fork or commit


def _advice(checkout: Checkout, revision: str) -> str:
    if revision and os.path.lexists(os.path.join(checkout.cwd, revision)):
        return "Give a commit or a branch, not a path."
    if ".." in revision:
        return "Give one commit, not a range."
    if os.path.exists(f"{checkout.workspace.common_git_dir}/shallow"):
        return "This clone is shallow: `git fetch --unshallow` brings the rest."
    return "Give a commit, a tag or a branch that has been fetched."


def _warn_of_gaps(checkout: Checkout, differences: SymbolDiff) -> None:
    broken = [
        path for path, revision in differences.files.items() if len(revision.new.broken) > len(revision.old.broken)
    ]
    for paths, fault in ((differences.unreadable, "can no longer be read"), (broken, "no longer parses")):
        if paths:
            others = f", like {counted(len(paths) - 1, 'other file')}" if len(paths) > 1 else ""
            checkout.warn(f"This may be wrong or incomplete: {paths[0]} {fault}{others}.")
