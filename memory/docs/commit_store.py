"""Read each commit once, and keep the words and the files that it took away."""

from __future__ import annotations

import os
from binascii import crc32
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from myc.memory.docs.progress import Progress
from myc.workspace import derived, git, git_history
from myc.workspace.database import Database

# Commits are read and stored this many at a time, so that an interrupted run keeps what it has done.
_STEPS_AT_ONCE = 4_000
_EDITS = "SELECT edits.id, step, parent, commit_id, path, old, new FROM edits JOIN steps ON steps.id = step"


class Step(NamedTuple):
    # A step has a higher position than any that it descends from.
    position: int
    parent: str
    # Empty for the change that is not committed.
    commit: str


class Edit(NamedTuple):
    step: Step
    path: str
    old: str
    # None if the file was deleted.
    new: str | None


def commits_to(root: str, head: str, since: str | None, most: int) -> list[str]:
    """Oldest first, each followed by a space and its parent. Most runs never need them apart."""
    options = ("--topo-order", "--min-parents=1", "--max-parents=1", "--parents", f"-{most}")
    listed = git.run(root, "rev-list", *options, head, *([f"^{since}"] if since else ()), "--")
    return listed.decode().splitlines()[::-1]


class CommitStore:
    """The database holds the commits of every branch that was checked. This answers for those in `commits` alone."""

    def __init__(self, database: Database, root: str, commits: Sequence[str], is_code: Callable[[str], bool]) -> None:
        self._database = database
        self._root = root
        self._commits = commits
        self._is_code = is_code
        # By their ids in `steps`, the positions of the commits that have been read.
        self._positions: dict[int, int] = {}
        self._steps: dict[int, Step] = {}
        # By id, each edit after the key that sorts it. None for one of another branch.
        self._edits: dict[int, tuple[int, str, Edit] | None] = {}

    def catch_up(self, most: int | None, progress: Progress) -> int:
        """Read those that are new, or those among the latest `most`. Return how many are left unread."""
        if not self._commits:
            return 0
        ids = self._ids()
        first = 0 if most is None else max(len(ids) - most, 0)
        if unread := [self._commits[index] for index in range(first, len(ids)) if not ids[index]]:
            # The latest matter most, should the run be interrupted.
            unread.reverse()
            report = progress("Reading history", "commit")
            for start in range(0, len(unread), _STEPS_AT_ONCE):
                for done in self._read(unread[start : start + _STEPS_AT_ONCE]):
                    report(start + done, len(unread))
            report(len(unread), len(unread))
            ids = self._ids()
        self._positions = {number: position for position, number in enumerate(ids, 1) if number}
        return len(ids) - len(self._positions)

    def has_lost(self, word: str) -> bool:
        """It may also be true of a word that only another branch lost."""
        return bool(self._positions and self._database.value("SELECT 1 FROM losses WHERE word = ?", word))

    def losses(self, word: str) -> list[Edit]:
        """Latest first."""
        stored = self._positions and self._database.value("SELECT edits FROM losses WHERE word = ?", word)
        ids = set(map(int, stored.split(","))) if stored else set()
        if new := ids.difference(self._edits):
            self._load("edits.id IN (SELECT value FROM json_each(?))", str(list(new)))
        return self._latest_first(ids)

    def deletions(self) -> list[Edit]:
        """Latest first."""
        return self._latest_first(self._load("new IS NULL")) if self._positions else []

    def _latest_first(self, ids: Iterable[int]) -> list[Edit]:
        return [edit for _, _, edit in sorted(filter(None, map(self._edits.get, ids)))]

    def _load(self, condition: str, *parameters: object) -> list[int]:
        rows = self._database.rows(f"{_EDITS} WHERE {condition}", *parameters)
        for number, step, parent, commit, stored_path, old, new in rows:
            if position := self._positions.get(step):
                if step not in self._steps:
                    self._steps[step] = Step(position, parent, commit)
                path = os.fsdecode(stored_path)
                self._edits[number] = (-position, path, Edit(self._steps[step], path, old, new))
            else:
                self._edits[number] = None
        return [row[0] for row in rows]

    def _ids(self) -> list[int]:
        """Each commit's id in `steps`, or 0 if it has not been read."""
        made_from = {
            "commits": [self._commits[-1], crc32("".join(self._commits).encode())],
            "steps": self._database.value("SELECT max(id) FROM steps"),
        }

        def look_up() -> list[int]:
            known = self._known()
            return [known.get(commit, 0) for commit in self._commits]

        ids: list[int] = derived.remembered(self._database, "ids of commits", made_from, look_up)
        return ids

    def _known(self) -> dict[str, int]:
        return dict(self._database.rows("SELECT commit_id || ' ' || parent, id FROM steps"))

    def _read(self, commits: list[str]) -> Iterator[int]:
        """On the way, it yields about how many are done."""
        from myc.memory.docs.lost_words import FileEdit, batches, lost_in
        from myc.workspace.processes import forked_map

        yield 0
        pairs = [(parent, commit) for commit, parent in map(str.split, commits)]
        changes = git_history.changes(self._root, pairs)
        if changes is None:
            return
        code = set(filter(self._is_code, {path for change in changes for path in change}))
        edits = [[(path, old, new) for path, (old, new) in change.items() if old and old != new] for change in changes]
        work = list(batches(self._root, list(dict.fromkeys(e for each in edits for e in each if e[0] in code))))
        read = partial(lost_in, self._root)
        answers: Iterator[list[str | None]] = map(read, work)
        if len(work) > 1:
            answers = forked_map(read, work, lambda batch: [None for _ in batch])
        lost: dict[FileEdit, str | None] = {}
        for done, (batch, words) in enumerate(zip(work, answers, strict=True)):
            lost.update(zip(batch, words, strict=True))
            yield len(commits) * done // len(work)
        unreadable = {edit for edit, words in lost.items() if words is None}
        with self._database.transaction(durable=False):
            rows: list[tuple[object, ...]] = []
            losses: dict[str, list[str]] = defaultdict(list)
            last_id = self._database.value("SELECT max(id) FROM edits") or 0
            for pair, made in zip(pairs, edits, strict=True):
                # A step that a partial clone cannot show in full is read again next time. Another process may have
                # stored one meanwhile.
                sql = "INSERT OR IGNORE INTO steps VALUES (NULL, ?, ?) RETURNING id"
                if not (step := unreadable.isdisjoint(made) and self._database.value(sql, *pair)):
                    continue
                for path, old, new in made:
                    if (text := lost.get((path, old, new))) or new is None:
                        edit_id = str(last_id + len(rows) + 1)
                        rows.append((edit_id, step, os.fsencode(path), old, new))
                        for word in (text or "").split(" "):
                            losses[word].append(edit_id)
            self._database.run_many("INSERT INTO edits VALUES (?, ?, ?, ?, ?)", rows)
            self._database.run_many(
                "INSERT INTO losses VALUES (?, ?) ON CONFLICT DO UPDATE SET edits = edits || ',' || excluded.edits",
                [(word, ",".join(losses[word])) for word in sorted(losses)],
            )
