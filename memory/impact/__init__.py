"""What a change puts at risk: its symbols, their uses, the tests that reach them, and the notes."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from myc.anchors.blobs import MISSING
from myc.anchors.core.document import kind_of_language
from myc.anchors.symbol_diff import ChangedSymbol, SymbolDiff
from myc.indexer.index import Index
from myc.indexer.overlay import OverlayIndex
from myc.indexer.uses.graph import UseGraph
from myc.memory.docs.records import Reference
from myc.memory.impact.reach import Caller, callers_of, reach_of
from myc.memory.impact.risks import Risk
from myc.memory.impact.suites import Suites
from myc.memory.impact.tests import Test, TestFinder
from myc.memory.records import Warn
from myc.memory.sharing.changes import Action as Action
from myc.memory.sharing.changes import NoteChange as NoteChange
from myc.workspace import git
from myc.workspace.errors import InputError
from myc.workspace.root import Workspace
from myc.workspace.text import counted

_MOST_FILES_NAMED = 10


class Impact(NamedTuple):
    # The commit that the working tree was compared with. None before the first.
    base: str | None
    symbols: list[ChangedSymbol]
    callers: list[Caller]
    tests: list[Test]
    notes: list[Risk]
    # Those of the changed files that are laid out as tests are.
    test_files: frozenset[str] = frozenset()
    # What the change does to the shared notes themselves.
    note_changes: Sequence[NoteChange] = ()
    # The notes on folders and globs in which it changes a file. They are not at risk, but may say how to do that.
    applying: Sequence[Risk] = ()
    # The names, paths and line links in the docs that it outdates.
    docs: Sequence[Reference] = ()


def impact(
    index: Index,
    differences: SymbolDiff,
    base: str | None,
    depth: int | None,
    notes_at_risk: Callable[[list[Caller]], list[Risk]],
    warn: Warn,
) -> Impact:
    """`depth` limits the search for tests."""
    _warn_of_gaps(differences, warn)
    symbols = differences.symbols()
    _warn_of_uncompared(differences, base, warn)
    _warn_of_unseen_moves(index, differences, symbols, warn)
    _warn_of_callers_outside(index, symbols, warn)
    _warn_of_unstaged_edits(differences, warn)
    # The index has the files on disk, which are neither those outside a sparse checkout nor what is staged.
    code = OverlayIndex(index, differences.texts_not_on_disk) if differences.texts_not_on_disk else index
    graph, suites = UseGraph(code), Suites(code)
    callers = callers_of(index, graph, suites, differences, symbols)
    _warn_of_loose_code(differences, suites, symbols, callers, warn)
    calls, is_cut = reach_of(graph, suites, callers, depth)
    if depth and is_cut:
        warn(f"Tests more than {counted(depth, 'call')} away were not looked for. `--depth all` finds them too.")
    present = [each.symbol for each in symbols if each.change != "removed"]
    tests = TestFinder(suites, graph.implementations).touched(differences, present, calls)
    if problems := graph.problems():
        others = f" and {counted(len(problems) - 1, 'other file')}" if len(problems) > 1 else ""
        warn(f"Only calls were sought in {problems[0].path} ({problems[0].reason}){others}.")
    test_files = frozenset(path for path in differences.files if suites[path].is_test_file)
    return Impact(base, symbols, callers, tests, notes_at_risk(callers), test_files)


def base_commit(workspace: Workspace, cwd: str, revision: str | None, warn: Warn) -> str | None:
    """The commit to compare the working tree with: HEAD, or where it parted from `revision`."""
    root = workspace.root
    if workspace.git_dir is None:
        raise InputError("no_git", "A change is measured against a commit, and this folder is not in git.")
    # A hook asks about HEAD before the first commit too.
    if revision is None or revision == "HEAD":
        return git.head(root)
    commit = None if "\0" in revision else git.commit_named(root, revision)
    if commit is None:
        raise InputError("bad_revision", f"{revision!r} names no commit here. {_advice(workspace, cwd, revision)}")
    # What the other branch has gained since would otherwise read as undone by this one.
    fork = git.fork_point(root, commit)
    if fork is None:
        warn(f"This clone has no commit that HEAD shares with {revision}, so their changes are included.")
    elif fork != commit:
        warn(f"{revision} has commits that HEAD lacks, so this is the change since they parted at {fork[:10]}.")
    return fork or commit


def _advice(workspace: Workspace, cwd: str, revision: str) -> str:
    if revision and os.path.lexists(os.path.join(cwd, revision)):
        return "Give a commit or a branch, not a path."
    if ".." in revision:
        return "Give one commit, not a range."
    if os.path.exists(f"{workspace.common_git_dir}/shallow"):
        return "This clone is shallow: `git fetch --unshallow` brings the rest."
    return "Give a commit, a tag or a branch that has been fetched."


def _warn_of_uncompared(differences: SymbolDiff, base: str | None, warn: Warn) -> None:
    by_reason = defaultdict(list)
    for path, reason in differences.uncompared.items():
        # The way out differs for each file outside a sparse checkout, and one example of it is enough.
        by_reason[reason.partition(";")[0]].append(path)
    for paths in by_reason.values():
        reason = differences.uncompared[paths[0]]
        if base and reason.endswith(MISSING):
            reason += f"; `git diff --stat {base[:10]}` fetches it"
        named = ", ".join(paths[:_MOST_FILES_NAMED])
        if len(paths) > _MOST_FILES_NAMED:
            named += f" and {counted(len(paths) - _MOST_FILES_NAMED, 'other file')}"
        warn(f"Changed, but not compared: {named} ({reason}). What changed there, and its callers, are not listed.")


def _warn_of_unseen_moves(index: Index, differences: SymbolDiff, symbols: list[ChangedSymbol], warn: Warn) -> None:
    paths = {each.symbol.path for each in symbols if each.change in ("added", "removed")}
    if differences.uncompared and _kinds(index, differences.uncompared) & _kinds(index, paths):
        warn("What is listed as added or removed may instead have moved from or to a file that was not compared.")


def _warn_of_callers_outside(index: Index, symbols: list[ChangedSymbol], warn: Warn) -> None:
    sparse = index.sparse_files()
    if sparse and (gap := sparse.gap(_kinds(index, {each.symbol.path for each in symbols}))):
        warn(f"Callers and tests may be missing: {gap}.")


def _kinds(index: Index, paths: Iterable[str]) -> set[str]:
    return {kind_of_language(index.language_of(path)) for path in paths}


def _warn_of_unstaged_edits(differences: SymbolDiff, warn: Warn) -> None:
    if paths := list(filter(differences.has_unstaged_edits, differences.files)):
        others = f", like {counted(len(paths) - 1, 'other file')}" if len(paths) > 1 else ""
        warn(f"{paths[0]} also has changes that are not staged{others}. Its code is listed by its staged lines.")


def _warn_of_loose_code(
    differences: SymbolDiff, suites: Suites, symbols: list[ChangedSymbol], callers: list[Caller], warn: Warn
) -> None:
    """A file whose change leads nowhere must not pass for one that has not changed."""
    listed = {each.symbol.path for each in symbols} | {each.call.callee_path for each in callers}
    others = (path for path in differences.files if path not in listed and not suites[path].is_test_file)
    if paths := [path for path in others if differences.files[path].changed_loose_lines]:
        like = f", like {counted(len(paths) - 1, 'other file')}" if len(paths) > 1 else ""
        warn(f"{paths[0]} has changed outside its definitions{like}. What depends on that code is not listed.")


def _warn_of_gaps(differences: SymbolDiff, warn: Warn) -> None:
    broken = [
        path for path, revision in differences.files.items() if len(revision.new.broken) > len(revision.old.broken)
    ]
    for paths, fault in ((differences.unreadable, "can no longer be read"), (broken, "no longer parses")):
        if paths:
            others = f", like {counted(len(paths) - 1, 'other file')}" if len(paths) > 1 else ""
            warn(f"This may be wrong or incomplete: {paths[0]} {fault}{others}.")
