"""The steps that lead to today's tree, and the words and files that each took away.

A step is a commit that is no merge, or the uncommitted change. Each commit is read once, whatever the docs say, so
that a new commit or another branch costs only what is new.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from myc.indexer import sources
from myc.memory.docs.commit_store import CommitStore, Edit, Step
from myc.memory.docs.memo import Memo
from myc.memory.docs.pages import is_own_code
from myc.memory.docs.progress import Progress, unreported
from myc.memory.docs.records import Cause
from myc.memory.docs.words import text_of
from myc.workspace import git, git_history
from myc.workspace.database import Database
from myc.workspace.secrets.detection import is_credential_file

if TYPE_CHECKING:
    from myc.indexer.index import Index

__all__ = ["Edit", "History", "Step"]

# Within this many commits, code that still uses a lost name has not been updated yet. Later, it means something else.
RECENT_STEPS = 5
# A mention that could mean many things is reported only for so long. If it outlasts that, it most likely is right.
LATELY_STEPS = 50


class History:
    def __init__(
        self,
        index: Index,
        database: Database,
        head: str,
        commits: Sequence[str],
        pending: Mapping[str, bytes | None],
        progress: Progress = unreported,
    ) -> None:
        """`commits` come from `commits_to`. `pending` has the files that differ from `head`, or None if deleted."""
        self.workspace = index.workspace
        self.root = index.workspace.root
        self.languages = index.languages()
        self.memo = Memo(database)
        self.progress = progress
        # What could not be known: commits and versions of files that were not read, code that the relocator gave up
        # on, and line links that are older than a shallow clone's history.
        self.unread_steps = self.unread_versions = self.unfollowed = self.undated_links = 0
        self._store = CommitStore(database, self.root, commits, self._is_code)
        self._pending = pending
        self._data: dict[str, bytes] = {}
        self._pending_ids = {path: None if data is None else self.add(data) for path, data in pending.items()}
        self._changed_since: dict[str, set[str]] = {}
        self._is_lost: dict[str, bool] = {}
        self._losses: dict[str, list[Edit]] = {}
        self._changes: dict[Step, git_history.Changes] = {}
        self.last_step = Step(len(commits) + 1, head, "")

    def catch_up(self, most: int | None = None) -> None:
        """Read the commits that are new. With `most`, only those among that many of the latest."""
        self.unread_steps = self._store.catch_up(most, self.progress)

    def is_recent(self, step: Step) -> bool:
        return self.last_step.position - step.position <= RECENT_STEPS

    def is_long_ago(self, step: Step) -> bool:
        return self.last_step.position - step.position > LATELY_STEPS

    def losses(self, word: str) -> list[Edit]:
        """The edits that took a word out of some source file, latest first."""
        if word not in self._losses:
            self._losses[word] = self.pending_losses.get(word, []) + self._store.losses(word)
        return self._losses[word]

    def has_lost(self, word: str) -> bool:
        """It may also be true of a word that only another branch lost."""
        if word not in self._is_lost:
            self._is_lost[word] = word in self.pending_losses or self._store.has_lost(word)
        return self._is_lost[word]

    @cached_property
    def deletions(self) -> dict[str, list[Edit]]:
        """For each path, the edits that deleted it, latest first."""
        changes = self.changes(self.last_step).items()
        pending = [Edit(self.last_step, path, old, None) for path, (old, new) in changes if old and not new]
        found = defaultdict(list)
        for edit in pending + self._store.deletions():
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
            self._changes[step] = self._between(step.parent, step.commit)
        elif step not in self._changes:
            committed = git.blobs_at(self.root, step.parent, self._pending) if self._pending else {}
            pairs = {path: (committed.get(path), new) for path, new in self._pending_ids.items()}
            self._changes[step] = {path: pair for path, pair in pairs.items() if pair[0] != pair[1]}
        return self._changes[step]

    def changed_paths(self, since: str) -> set[str]:
        if since not in self._changed_since:
            self._changed_since[since] = {*self._between(since, self.last_step.parent), *self._pending}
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
            (blob, text_of(data)) for blob, data in self.read(versions).items() if len(data) <= sources.MAX_FILE_BYTES
        )
        return {blob: text for blob, text in found if text is not None}

    def cause(self, step: Step) -> Cause | None:
        if not step.commit:
            return None
        from myc.workspace.git_messages import subject_of

        subject = self.memo.answer("subject", (step.commit,), lambda: subject_of(self.root, step.commit))
        return Cause(step.commit, subject)

    def _between(self, older: str, newer: str) -> git_history.Changes:
        found = git_history.changes(self.root, [(older, newer)]) if older != newer else None
        return found[0] if found else {}

    def _is_code(self, path: str) -> bool:
        is_source = self.languages.language_of(path) is not None
        return is_source and is_own_code(path) and not is_credential_file(path)
