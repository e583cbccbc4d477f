"""Do as a user would: anchor notes in one tree, go to another, and ask where they are."""

from __future__ import annotations

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from myc.corpora.cases import Pair
from myc.corpora.scratch import Scratch
from myc.memory.notes.writing import Draft
from myc.memory.records import Anchor
from myc.memory.service import anchors, notes, sharing
from myc.memory.service.request import Request
from myc.memory.service.stores import Stores
from myc.workspace.root import LOCAL_FOLDER, find_workspace

# Where the check runs. "full" is the checkout in which the notes were confirmed. The others are fresh clones, without
# its private evidence: "squash" has that commit's tree under another commit, and "shallow" has no history.
Mode = Literal["full", "squash", "shallow"]


class Replay(NamedTuple):
    # In the order of the pair's cases. None for an anchor that never reached the clone, because myc kept it private.
    anchors: list[Anchor | None]
    # Of the check alone, which includes bringing the index up to date.
    seconds: float


@contextmanager
def staged(pair: Pair, mode: Mode) -> Iterator[StagedCheckout]:
    """A checkout of the newer tree, with a note on each case that was confirmed in the older."""
    with tempfile.TemporaryDirectory(prefix="myc-eval-") as name:
        folder = Path(name)
        scratch = Scratch.create(folder / "work")
        _go_to_older(scratch, pair)
        if mode == "squash":
            scratch.commit("The last commit of a branch that will be squashed")
        drafts = [Draft(f"Note {n}", [str(case.before)], label=case.id) for n, case in enumerate(pair.cases)]
        with Request.open(scratch.root) as request:
            stored = notes.remember(request, drafts)
        if mode != "full":
            with Request.open(scratch.root) as request:
                sharing.sync(request)
        if mode == "squash":
            scratch.git("reset", "--quiet", "--soft", "HEAD~")
        _go_to_newer(scratch, pair)
        if mode != "full":
            scratch.commit_notes()
            scratch = scratch.clone(folder / "clone", *_clone_options(pair, mode))
        yield StagedCheckout(scratch.root, [note.id for note in stored], folder / "unjudged")


class StagedCheckout:
    """It can be checked many times. The index is built once, and no check sees what an earlier one found."""

    def __init__(self, root: Path, note_ids: list[str], spare_folder: Path) -> None:
        self.root = root
        self._note_ids = note_ids
        self._unjudged = spare_folder
        started = time.perf_counter()
        with Request.open(root) as request:
            request.current.index.current()
        self._indexing_seconds = time.perf_counter() - started
        shutil.copytree(root / LOCAL_FOLDER, self._unjudged)
        self._is_judged = False

    def check(self, without_rules: frozenset[str] = frozenset()) -> Replay:
        if self._is_judged:
            self._forget_verdicts()
        self._is_judged = True
        started = time.perf_counter()
        with Request(Stores(find_workspace(str(self.root))), without_rules=without_rules) as request:
            by_note = {anchor.note: anchor for anchor in anchors.check(request).anchors.rows}
        seconds = self._indexing_seconds + time.perf_counter() - started
        return Replay([by_note.get(note) for note in self._note_ids], seconds)

    def _forget_verdicts(self) -> None:
        """Sightings go too, since a search starts from them. The folder itself stays, because myc trusts it."""
        local = self.root / LOCAL_FOLDER
        for file in local.glob("*.db*"):
            if (self._unjudged / file.name).exists():
                shutil.copyfile(self._unjudged / file.name, file)
            else:
                file.unlink()


def _go_to_older(scratch: Scratch, pair: Pair) -> None:
    if pair.commits:
        scratch.borrow_from(pair.commits.repository)
        scratch.check_out(pair.commits.before)
    else:
        scratch.commit_tree({}, pair.before)


def _go_to_newer(scratch: Scratch, pair: Pair) -> None:
    if pair.commits:
        scratch.check_out(pair.commits.after)
    else:
        scratch.commit_tree(pair.before, pair.after)


def _clone_options(pair: Pair, mode: Mode) -> tuple[str, ...]:
    if mode == "shallow":
        return ("--depth", "1")
    # This only saves copying the history. Git refuses it for a repository that is itself shallow.
    return ("--reference-if-able", pair.commits.repository) if pair.commits else ()
