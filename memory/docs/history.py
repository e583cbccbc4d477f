"""The steps that lead to today's tree, and the words and files that each took away.

A step is a commit that is no merge, or the uncommitted change. Each commit is read once, whatever the docs say, so
that a new commit or another branch costs only what is new.
"""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from myc.indexer import sources
from myc.memory.docs.memo import Memo
from myc.memory.docs.pages import is_own_code
from myc.memory.docs.records import Cause
from myc.workspace import git, git_history
from myc.workspace.database import Database
from myc.workspace.secrets.detection import is_credential_file
from myc.workspace.text import decode

if TYPE_CHECKING:
    from myc.indexer.index import Index

# Within this many commits, code that still uses a lost name has not been updated yet. Later, it means something else.
RECENT_STEPS = 5
# A mention that could mean many things is reported only for so long. If it outlasts that, it most likely is right.
LATELY_STEPS = 50
# Commits are read and stored this many at a time, so that an interrupted run keeps what it has done.
_STEPS_AT_ONCE = 4_000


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
    """Oldest first, each followed by a space and its parent."""
    options = ("--topo-order", "--min-parents=1", "--max-parents=1", "--parents", f"-{most}")
    return (
        git.run(root, "rev-list", *options, head, *([f"^{since}"] if since else ()), "--").decode().splitlines()[::-1]
    )


class History:
    def __init__(
        self, index: Index, database: Database, head: str, commits: Sequence[str], pending: Mapping[str, bytes | None]
    ) -> None:
        """`commits` come from `commits_to`. `pending` has the files that differ from `head`, or None if deleted."""
        self.workspace = index.workspace
        self.root = index.workspace.root
        self.languages = index.languages()
        self.memo = Memo(database)
        self._commits = commits
        # What could not be known: commits and versions of files that were not read, code that the relocator gave up
        # on, and line links that are older than a shallow clone's history.
        self.unread_steps = self.unread_versions = self.unfollowed = self.undated_links = 0
        self._database = database
        self._pending = pending
        self._data: dict[str, bytes] = {}
        self._pending_ids = {path: None if data is None else self.add(data) for path, data in pending.items()}
        self._changed_since: dict[str, set[str]] = {}
        self._steps: dict[int, Step] = {}
        self._losses: dict[str, list[Edit]] = {}
        self._changes: dict[Step, git_history.Changes] = {}
        self.last_step = Step(len(commits) + 1, head, "")

    def catch_up(self, most: int | None = None, progress: Callable[[int, int], None] | None = None) -> None:
        """Read the commits that are new. With `most`, only those among that many of the latest."""
        steps = [Step(position, *pair.split()[::-1]) for position, pair in enumerate(self._commits, 1)]
        if not steps:
            return
        known = self._known_steps()
        unread = [
            step for step in steps if step[1:] not in known and (most is None or step.position > len(steps) - most)
        ]
        for start in range(0, len(unread), _STEPS_AT_ONCE):
            self._read(unread[start : start + _STEPS_AT_ONCE])
            if progress:
                progress(min(start + _STEPS_AT_ONCE, len(unread)), len(unread))
        known = self._known_steps() if unread else known
        self._steps = {known[step[1:]]: step for step in steps if step[1:] in known}
        self.unread_steps = len(steps) - len(self._steps)

    def is_recent(self, step: Step) -> bool:
        return self.last_step.position - step.position <= RECENT_STEPS

    def is_long_ago(self, step: Step) -> bool:
        return self.last_step.position - step.position > LATELY_STEPS

    def losses(self, word: str) -> list[Edit]:
        """The edits that took a word out of some source file, latest first."""
        if word not in self._losses:
            ids = self._database.value("SELECT edits FROM losses WHERE word = ?", word) if self._steps else None
            stored = self._edits("id IN (SELECT value FROM json_each(?))", f"[{ids}]") if ids else []
            self._losses[word] = self.pending_losses.get(word, []) + stored
        return self._losses[word]

    def has_lost(self, word: str) -> bool:
        """It may also be true of a word that only another branch lost."""
        stored = self._steps and self._database.value("SELECT 1 FROM losses WHERE word = ?", word)
        return bool(stored) or word in self.pending_losses

    @cached_property
    def deletions(self) -> dict[str, list[Edit]]:
        """For each path, the edits that deleted it, latest first."""
        changes = self.changes(self.last_step).items()
        pending = [Edit(self.last_step, path, old, None) for path, (old, new) in changes if old and not new]
        found = defaultdict(list)
        for edit in pending + (self._edits("new IS NULL") if self._steps else []):
            found[edit.path].append(edit)
        return dict(found)

    @cached_property
    def pending_losses(self) -> dict[str, list[Edit]]:
        changes = self.changes(self.last_step).items()
        edits = [Edit(self.last_step, path, old, new) for path, (old, new) in changes if old and self._is_code(path)]
        if not edits:
            return {}
        from myc.memory.docs.lost_words import lost_words

        data = self.read([(edit.path, edit.old) for edit in edits])
        found = defaultdict(list)
        for edit in edits:
            for word in lost_words(data.get(edit.old, b""), self._pending[edit.path] or b""):
                found[word].append(edit)
        return dict(found)

    def changes(self, step: Step) -> git_history.Changes:
        if step not in self._changes and step.commit:
            self._changes[step] = (git_history.changes(self.root, [(step.parent, step.commit)]) or [{}])[0]
        elif step not in self._changes:
            committed = (git.tree(self.root, step.parent) or {}) if self._pending else {}
            pairs = {path: (committed.get(path), new) for path, new in self._pending_ids.items()}
            self._changes[step] = {path: pair for path, pair in pairs.items() if pair[0] != pair[1]}
        return self._changes[step]

    def changed_paths(self, since: str) -> set[str]:
        if since not in self._changed_since:
            head = self.last_step.parent
            committed = git_history.changes(self.root, [(since, head)]) if since != head else None
            self._changed_since[since] = {*(committed or [{}])[0], *self._pending}
        return self._changed_since[since]

    def identity(self, step: Step) -> str:
        """What an answer about the step may be kept under."""
        return f"{step.parent} {step.commit or sources.content_id(ascii(sorted(self._pending_ids.items())).encode())}"

    def add(self, data: bytes) -> str:
        """Make bytes that git may lack readable as a blob, and return its id."""
        blob = sources.content_id(data)
        self._data[blob] = data
        return blob

    def read(self, versions: Collection[tuple[str, str]]) -> dict[str, bytes]:
        """By blob, given paths and blobs. Those that cannot be had are left out."""
        from myc.anchors.blobs import Blobs

        found = {blob: self._data[blob] for _, blob in versions if blob in self._data}
        if wanted := [(path, blob) for path, blob in versions if blob not in found and not is_credential_file(path)]:
            found |= {blob: data for (_, blob), data in Blobs(self.workspace).read(wanted).items()}
            self.unread_versions += len({blob for _, blob in wanted} - found.keys())
        return found

    def texts(self, versions: Collection[tuple[str, str]]) -> dict[str, str]:
        found = (
            (blob, decode(data)) for blob, data in self.read(versions).items() if len(data) <= sources.MAX_FILE_BYTES
        )
        return {blob: text for blob, text in found if text is not None}

    def cause(self, step: Step) -> Cause | None:
        def subject() -> str:
            options = ("-1", "--no-show-signature", "--encoding=UTF-8", "--format=%s")
            return git.run(self.root, "log", *options, step.commit, "--").decode(errors="replace").rstrip("\n")

        return Cause(step.commit, self.memo.answer("subject", (step.commit,), subject)) if step.commit else None

    def _is_code(self, path: str) -> bool:
        is_source = self.languages.language_of(path) is not None
        return is_source and is_own_code(path) and not is_credential_file(path)

    def _known_steps(self) -> dict[tuple[str, ...], int]:
        return {(parent, commit): number for number, parent, commit in self._database.rows("SELECT * FROM steps")}

    def _edits(self, condition: str, *parameters: object) -> list[Edit]:
        rows = self._database.rows(f"SELECT step, path, old, new FROM edits WHERE {condition}", *parameters)
        found = [
            Edit(self._steps[step], os.fsdecode(path), old, new) for step, path, old, new in rows if step in self._steps
        ]
        return sorted(found, key=lambda edit: (-edit.step.position, edit.path))

    def _read(self, steps: list[Step]) -> None:
        from myc.memory.docs.lost_words import FileEdit, batches, lost_in
        from myc.workspace.processes import forked_map

        changes = git_history.changes(self.root, [step[1:] for step in steps])
        if changes is None:
            return
        code = set(filter(self._is_code, {path for change in changes for path in change}))
        edits = [[(path, old, new) for path, (old, new) in change.items() if old and old != new] for change in changes]
        work = list(batches(self.root, list(dict.fromkeys(e for each in edits[::-1] for e in each if e[0] in code))))
        read = partial(lost_in, self.root)
        answers: Iterator[list[str | None]] = map(read, work)
        if len(work) > 1:
            answers = forked_map(read, work, lambda batch: [None for _ in batch])
        lost: dict[FileEdit, str | None] = {}
        for batch, words in zip(work, answers, strict=True):
            lost.update(zip(batch, words, strict=True))
        with self._database.transaction(durable=False):
            # Another process may have read some of them meanwhile.
            known = self._known_steps()
            losses: dict[str, list[str]] = defaultdict(list)
            for step, made in zip(steps, edits, strict=True):
                # A step that a partial clone cannot show in full is read again next time.
                if step[1:] in known or any(lost.get(edit, "") is None for edit in made):
                    continue
                number = self._database.insert("INSERT INTO steps VALUES (NULL, ?, ?)", step.parent, step.commit)
                for path, old, new in made:
                    if (text := lost.get((path, old, new))) or new is None:
                        row = (number, os.fsencode(path), old, new)
                        edit_id = str(self._database.insert("INSERT INTO edits VALUES (NULL, ?, ?, ?, ?)", *row))
                        for word in (text or "").split(" "):
                            losses[word].append(edit_id)
            self._database.run_many(
                "INSERT INTO losses VALUES (?, ?) ON CONFLICT DO UPDATE SET edits = edits || ',' || excluded.edits",
                [(word, ",".join(ids)) for word, ids in sorted(losses.items())],
            )
