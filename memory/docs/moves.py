"""Follow a file or a folder from the step that deleted it to today's tree."""

from __future__ import annotations

import os
import posixpath
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from myc.memory.docs.following import MOST_HOPS, SECONDS_FOR_A_STEP, change_of
from myc.memory.docs.history import Edit, History, Step
from myc.memory.docs.today import Today
from myc.workspace import git

if TYPE_CHECKING:
    from myc.anchors.core.change import Change
    from myc.anchors.core.document import Document

# Out of 100, how much of a file git must find in another for `--fix` to be sure, and how much if it keeps its name.
SURELY_RENAMED, SURELY_MOVED = 75, 50
# The share of a folder's files that must go to one place for the folder to have moved there, and for that to be sure.
FOLDER_MOVED, FOLDER_SURELY_MOVED = 0.5, 0.9


class Move(NamedTuple):
    path: str
    is_certain: bool


class Moves:
    def __init__(self, today: Today, history: History) -> None:
        self._today = today
        self._history = history

    def of_file(self, edit: Edit) -> Move | None:
        is_certain = True
        for _ in range(MOST_HOPS):
            move = self._in_step(edit)
            if move is None:
                return None
            is_certain = is_certain and move.is_certain
            later = [each for each in self._history.deletions.get(move.path, ()) if each.step > edit.step]
            if move.path in self._today.paths or not later:
                return Move(move.path, is_certain) if move.path in self._today.paths else None
            edit = later[-1]
        return None

    def of_folder(self, folder: str, step: Step) -> Move | None:
        """By the files that it lost in its last step. The result ends with a slash."""
        inside = (
            edit for path, edits in self._history.deletions.items() if path.startswith(f"{folder}/") for edit in edits
        )
        edits = [edit for edit in inside if edit.step == step]
        renamed = self._renames(step)
        targets: Counter[str] = Counter()
        for edit in edits:
            tail = edit.path.removeprefix(folder)
            if edit.path in renamed and (move := self.of_file(edit)) and move.path.endswith(tail):
                targets[move.path.removesuffix(tail)] += 1
        # Git cannot pair empty files, such as `__init__.py`, by their content.
        counted = max(sum(not edit.path.endswith("__init__.py") or edit.path in renamed for edit in edits), 1)
        for target, count in targets.most_common(1):
            if count / counted >= FOLDER_MOVED:
                return Move(f"{target}/", count / counted >= FOLDER_SURELY_MOVED)
        return None

    def _in_step(self, edit: Edit) -> Move | None:
        if renamed := self._renames(edit.step).get(edit.path):
            return Move(*renamed)
        changes = self._history.changes(edit.step)
        added = [path for path, (old, _) in changes.items() if old is None]
        stem = posixpath.splitext(edit.path)[0]
        # It was translated to another language or markup, or became a package.
        translated = [
            path
            for path in added
            if posixpath.splitext(path)[0] in (stem, f"{stem}/__init__", f"{stem}/index", f"{stem}/mod")
        ]
        if len(translated) == 1:
            return Move(translated[0], is_certain=False)
        if not added:
            return None
        found = self._history.memo.answer(
            "file", (self._history.identity(edit.step), edit.path), lambda: self._relocated(edit)
        )
        return Move(*found) if found else None

    def _relocated(self, edit: Edit) -> list[object] | None:
        from myc.anchors.core.search import Sought, search
        from myc.memory.docs.isolation import in_workers

        changes = self._history.changes(edit.step)
        change = change_of(self._history, changes)

        def relocate(path: str) -> list[object]:
            old = change.before.documents([path]).get(path)
            span = old and old.text.strip() and search([Sought(old.root.span, whole_file=True)], change)[0].span
            if not (old and span):
                return _largest_part(old, change) if old else []
            from rapidfuzz.distance import Indel

            kept = 100 * Indel.normalized_similarity(old.lines, span.document.lines)
            return [span.document.path, _is_sure(path, span.document.path, kept)]

        return in_workers(relocate, [edit.path], SECONDS_FOR_A_STEP, self._history.languages, [edit.path])[0]

    def _renames(self, step: Step) -> dict[str, tuple[str, bool]]:
        identity = self._history.identity(step)
        found: dict[str, tuple[str, bool]] = self._history.memo.answer(
            "renames", (identity,), lambda: self._paired(step)
        )
        return found

    def _paired(self, step: Step) -> dict[str, tuple[str, bool]]:
        changes = self._history.changes(step)
        deleted = {path: old for path, (old, new) in changes.items() if new is None}
        copies: dict[str | None, list[str]] = {}
        for path, (old, new) in changes.items():
            if old is None:
                copies.setdefault(new, []).append(path)
        found = {}
        if step.commit and deleted and copies:
            options = ("-r", "-z", "-M", "-l5000", "--name-status", "--diff-filter=R")
            listed = git.run(self._history.root, "diff-tree", *options, step.parent, step.commit, may_fail=True)
            fields = iter(os.fsdecode(listed).split("\0")[:-1])
            found = {
                old: (new, _is_sure(old, new, int(score[1:])))
                for score, old, new in zip(fields, fields, fields, strict=True)
            }
        originals = Counter(deleted.values())
        for path, blob in deleted.items():
            # Among files with the same bytes, only their names can tell which became which.
            same = copies.get(blob, [])
            named = [each for each in same if posixpath.basename(each) == posixpath.basename(path)]
            if len(same) == originals[blob] == 1 or len(named) == 1:
                found[path] = ((named or same)[0], originals[blob] == 1 or len(same) > 1)
            elif path in found and same:
                found[path] = (found[path][0], False)
        return found


def _largest_part(old: Document, change: Change) -> list[object]:
    """Of a file that was split, where most went. Nothing if half of its definitions' lines are gone."""
    from myc.anchors.core.search import Sought, search

    units = [unit for unit in old.units if unit.parent is old.root]
    lines: Counter[str] = Counter()
    for unit, found in zip(units, search([Sought(unit.span) for unit in units], change), strict=True):
        if found.span:
            lines[found.span.document.path] += unit.span.line_count
    is_split = 2 * lines.total() > sum(unit.span.line_count for unit in units)
    return [lines.most_common(1)[0][0], False] if is_split else []


def _is_sure(old: str, new: str, kept: float) -> bool:
    return kept >= (SURELY_MOVED if posixpath.basename(old) == posixpath.basename(new) else SURELY_RENAMED)
