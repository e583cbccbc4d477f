"""Do as a user would: anchor notes in one tree, swap in another in one commit, and ask where they are."""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from myc.corpora.cases import Pair, Tree
from myc.memory.notes.writing import Draft
from myc.memory.records import Anchor
from myc.memory.service import anchors, notes
from myc.memory.service.request import Request
from myc.memory.service.stores import Stores
from myc.workspace.errors import InputError, StorageError
from myc.workspace.root import LOCAL_FOLDER, find_workspace
from myc.workspace.state import STORE


class Replay(NamedTuple):
    # In the order of the pair's cases.
    anchors: list[Anchor]
    # Of the check alone, which includes bringing the index up to date.
    seconds: float


def replay(pair: Pair, *, shallow: bool = False, without_rules: frozenset[str] = frozenset()) -> Replay:
    """With `shallow`, the check has the notes but not the older tree, as in a shallow clone."""
    with tempfile.TemporaryDirectory(prefix="myc-eval-") as folder:
        root = Path(folder)
        _git(root, "init", "--quiet", "--template=")
        _commit(root, {}, pair.before)
        drafts = [Draft(f"Note {n}", [str(case.before)], label=case.id) for n, case in enumerate(pair.cases)]
        with Request.open(folder) as request:
            stored = notes.remember(request, drafts)
        if shallow:
            _forget_the_past(root)
        _commit(root, pair.before, pair.after)
        started = time.perf_counter()
        with Request(Stores(find_workspace(folder)), without_rules=without_rules) as request:
            by_note = {anchor.note: anchor for anchor in anchors.check(request).anchors.rows}
        return Replay([by_note[note.id] for note in stored], time.perf_counter() - started)


def _forget_the_past(root: Path) -> None:
    shutil.rmtree(root / ".git")
    for file in (root / LOCAL_FOLDER).glob("*.db*"):
        if not file.name.startswith(STORE):
            file.unlink()
    _git(root, "init", "--quiet", "--template=")


def _commit(root: Path, old: Tree, new: Tree) -> None:
    for path in old.keys() - new.keys():
        (root / path).unlink(missing_ok=True)
    for path, data in new.items():
        # Git's trees can hold such names, though no checkout does.
        if {"", "..", ".git"} & set(path.lower().split("/")):
            raise InputError("bad_path", f"Cannot check out {path}, which would lie outside the working tree.")
        if old.get(path) != data:
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(data)
    _git(root, "add", "--all", "--force", "--", ".", ":!.myc")
    _git(root, "commit", "--quiet", "--allow-empty", "--message", "Step")


def _git(root: Path, *arguments: str) -> None:
    """The user's hooks, signing, filters and `GIT_DIR` must not reach the scratch repository."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
    settings = ("user.name=myc", "user.email=myc@example.com", "gc.auto=0", "maintenance.auto=false")
    command = ["git", *(word for setting in settings for word in ("-c", setting)), *arguments]
    try:
        done = subprocess.run(command, cwd=root, env=environment, capture_output=True)
    except OSError as error:
        raise StorageError("no_git", f"Cannot run git: {error.strerror}. Install it, or mend PATH.") from error
    if done.returncode:
        raise StorageError("git_failed", f"git {arguments[0]} failed: {os.fsdecode(done.stderr).strip()}")
