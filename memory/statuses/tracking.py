"""Keep anchors' statuses current, at the least cost that gives the same answer as judging them all afresh."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection
from functools import cache
from typing import TYPE_CHECKING

from myc import anchors
from myc.indexer import listing, refresh
from myc.indexer.on_demand import OnDemandIndex
from myc.memory.notes import captures
from myc.memory.records import Anchor, Note, Warn
from myc.memory.statuses.places import Places
from myc.memory.storage.local_log import LocalLog
from myc.workspace.derived import Sources
from myc.workspace.stamps import UNSETTLED
from myc.workspace.toolchain import code_digest

if TYPE_CHECKING:
    from myc.anchors.evidence import Evidence
    from myc.memory.statuses.judging import Judge


class Tracker:
    """Serves one request. The files are looked at once, so that its answer describes one state of them."""

    def __init__(
        self,
        log: LocalLog,
        places: Places,
        index: OnDemandIndex,
        open_evidence: Callable[[], Evidence],
        without_rules: frozenset[str] = frozenset(),
    ) -> None:
        self._log = log
        self._places = places
        self._index = index
        self._open_evidence = open_evidence
        self._without_rules = without_rules
        self._caught_up_at: tuple[str, int] | None = None

    def current(self) -> Places:
        """Places that are current for every anchor."""
        if self._caught_up_at != self._log.position():
            self.catch_up()
        return self._places

    def current_for(self, notes: Collection[str] | None) -> Places:
        """Places that are current for these notes, or with None for all. It avoids a scan of the tree where it can."""
        if self._index.is_current or not self._is_unchanged_for(notes):
            return self.current()
        return self._places

    def as_left(self) -> Places:
        """They may be stale."""
        return self._places

    def add_anchors(self, notes: list[Note]) -> list[Note]:
        return self.current_for([note.id for note in notes]).add_anchors(notes) if notes else []

    def without_waiting(self, notes: Collection[str], warn: Warn) -> list[Anchor]:
        """These notes' anchors, for a write. If another process is indexing or judging, they are judged on the spot."""
        wanted = captures.followed(self._log, captures.anchors_of(self._log, notes))
        if not wanted:
            return []
        if not (self._index.would_wait() or self._places.database.is_locked()):
            return self.current_for(notes).of_notes(notes)
        judged = self._judge().judge_afresh(wanted)
        if not self._index.is_current and any(entry.lookout for entry in judged):
            warn("The index is being updated, so code that has moved to a new file may not have been found.")
        return [entry.anchor for entry in judged]

    def catch_up(self) -> list[str]:
        """Judge again the anchors that a change could have touched, and return their ids."""
        self._caught_up_at = self._log.position()
        if not self._log.has_anchors() and not self._places.made_from():
            return []
        index = self._index.current()
        if self._places.is_current(self._sources()) and not self._places.changed_unlisted(index.workspace):
            return []
        from myc.memory.statuses.updating import update

        with self._places.database.transaction():
            # The sources are read again, since they may have changed while we waited for the lock.
            return update(self._places, self._sources(), self._log, index, self._judge)

    def _judge(self) -> Judge:
        from myc.memory.statuses.judging import Judge

        return Judge(self._log, self._index.as_left(), self._open_evidence(), self._without_rules)

    def _sources(self) -> Sources:
        """Everything that a verdict depends on, apart from the evidence and the files outside the index."""
        index = self._index.as_left()
        replica, sequence = self._log.position()
        return {
            "replica": replica,
            "sequence": sequence,
            **index.moment()._asdict(),
            "code": [_relocator_code(), *sorted(self._without_rules)],
            "head": index.workspace.head(),
            "last_fetch": index.workspace.last_fetch(),
            "history_cut": index.workspace.history_cut(),
        }

    def _is_unchanged_for(self, notes: Collection[str] | None) -> bool:
        """Whether a look at a few files proves that these notes' verdicts still hold.

        A verdict that took no search depends on the anchor's own files. Any other depends on every file.
        """
        then = self._places.made_from()
        if then.get("replica") != self._log.position()[0] or captures.written_after(
            self._log, then["sequence"], most=1
        ):
            return False
        paths = self._places.files_that_decide(notes)
        if not paths:
            return paths is not None
        # Later operations that touch no anchor make no difference.
        if not self._places.is_current({**self._sources(), "sequence": then["sequence"]}):
            return False
        index = self._index.as_left()
        known = refresh.known_stamps(index.database, paths)
        is_settled = len(known) == len(paths) and UNSETTLED not in known.values()
        return is_settled and listing.stamps(index.workspace, paths) == known


@cache
def _relocator_code() -> str:
    return code_digest(os.path.dirname(anchors.__file__), os.path.dirname(__file__))
