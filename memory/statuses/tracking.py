"""Keep anchors' statuses current, at the least cost that gives the same answer as judging them all afresh."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection
from functools import cache, partial
from typing import TYPE_CHECKING

from myc import anchors
from myc.indexer import listing, refresh
from myc.indexer.on_demand import OnDemandIndex
from myc.memory.notes import captures, reading
from myc.memory.notes.view import NoteView
from myc.memory.records import Anchor, Note, Warn
from myc.memory.statuses.places import Places
from myc.workspace.derived import Sources
from myc.workspace.stamps import UNSETTLED
from myc.workspace.toolchain import code_digest

if TYPE_CHECKING:
    from myc.anchors.evidence import Evidence
    from myc.anchors.findings import Findings
    from myc.memory.statuses.judging import Judge

# How long one command may follow code through history: in passing, and when statuses are what was asked for.
SECONDS_FOR_HISTORY = 3.0
SECONDS_FOR_HISTORY_IN_A_CHECK = 120.0


class Tracker:
    """Serves one request. The files are looked at once, so that its answer describes one state of them."""

    def __init__(
        self,
        view: NoteView,
        places: Places,
        index: OnDemandIndex,
        open_evidence: Callable[[], Evidence],
        without_rules: frozenset[str] = frozenset(),
    ) -> None:
        self._view = view
        self._places = places
        self._index = index
        self._open_evidence = open_evidence
        self._without_rules = without_rules
        self._caught_up_at: tuple[str, int] | None = None

    def current(self) -> Places:
        """Places that are current for every anchor."""
        if self._caught_up_at != self._view.position():
            self.catch_up()
        return self._places

    def checked(self) -> Places:
        """Like `current`, but with far more time to follow code through history."""
        self.catch_up(SECONDS_FOR_HISTORY_IN_A_CHECK)
        return self._places

    def current_for(self, notes: Collection[str] | None) -> Places:
        """Places that are current for these notes, or with None for all. It avoids a scan of the tree where it can."""
        return self._current_unless(lambda: self._places.files_that_decide(notes))

    def choose_texts(self) -> None:
        """Have each note show the text that goes with the code that is here. Only those notes' files are looked at."""
        self._view.catch_up()
        if reading.depends_on_code(self._view):
            self._current_unless(lambda: self._places.files_that_choose_texts(None))

    def as_left(self) -> Places:
        """They may be stale."""
        return self._places

    def add_anchors(self, notes: list[Note]) -> list[Note]:
        """Call `choose_texts` before reading the notes."""
        ids = [note.id for note in notes]
        places = self.current_for(ids) if notes else self._places
        # A scan of the tree may have found code that has moved, and with it another text.
        if self._index.is_current and reading.depends_on_code(self._view):
            notes = reading.with_ids(self._view, ids)
        return places.add_anchors(notes)

    def without_waiting(self, notes: Collection[str], warn: Warn) -> list[Anchor]:
        """These notes' anchors, for a write. If another process is indexing or judging, they are judged on the spot."""
        wanted = captures.followed(self._view, captures.anchors_of(self._view, notes))
        if not wanted:
            return []
        if not (self._index.would_wait() or self._places.database.is_locked()):
            return self.current_for(notes).of_notes(notes)
        judged = self._judge({}, SECONDS_FOR_HISTORY).judge_afresh(wanted)
        if not self._index.is_current and any(entry.lookout for entry in judged):
            warn("The index is being updated, so code that has moved to a new file may not have been found.")
        return [entry.anchor for entry in judged if not entry.is_asleep]

    def catch_up(self, seconds_for_history: float | None = None) -> list[str]:
        """Judge again the anchors that a change could have touched, and return their ids."""
        self._caught_up_at = self._view.position()
        if not self._view.has_anchors() and not self._places.made_from():
            return []
        index = self._index.current()
        places = self._places
        if places.is_current(self._sources()) and not (places.changed_unlisted(index.workspace) or places.unfinished()):
            return []
        from myc.memory.statuses.stored_findings import StoredFindings
        from myc.memory.statuses.updating import update

        seconds = SECONDS_FOR_HISTORY if seconds_for_history is None else seconds_for_history
        open_judge = partial(self._judge, StoredFindings(places.database), seconds)
        with places.database.transaction():
            # The sources are read again, since they may have changed while we waited for the lock.
            return update(places, self._sources(), self._view, index, open_judge)

    def _judge(self, findings: Findings, seconds_for_history: float) -> Judge:
        from myc.anchors.relocator import Relocator
        from myc.memory.statuses.judging import Judge

        index, evidence = self._index.as_left(), self._open_evidence()
        relocator = Relocator(index, evidence, self._without_rules, findings, seconds_for_history)
        return Judge(self._view, index, evidence, relocator, is_indexed=self._index.is_current)

    def _sources(self) -> Sources:
        """Everything that a verdict depends on, apart from the evidence and the files outside the index."""
        index = self._index.as_left()
        view, revision = self._view.position()
        return {
            "view": view,
            "revision": revision,
            **index.moment()._asdict(),
            "code": [_relocator_code(), *sorted(self._without_rules)],
            "head": index.workspace.head(),
            "last_fetch": index.workspace.last_fetch(),
            "history_cut": index.workspace.history_cut(),
        }

    def _current_unless(self, deciding_files: Callable[[], set[str] | None]) -> Places:
        is_proven = not self._index.is_current and self._is_unchanged_in(deciding_files)
        return self._places if is_proven else self.current()

    def _is_unchanged_in(self, deciding_files: Callable[[], set[str] | None]) -> bool:
        """Whether a look at a few files proves that the verdicts which rest on them still hold.

        A verdict that took no search depends on the anchor's own files. Any other depends on every file.
        """
        then = self._places.made_from()
        if then.get("view") != self._view.position()[0] or captures.written_after(self._view, then["revision"], most=1):
            return False
        if reading.depends_on_code(self._view) and self._places.changed_unlisted(self._index.as_left().workspace):
            return False
        paths = deciding_files()
        if not paths:
            return paths is not None
        # Later operations that touch no anchor make no difference.
        if not self._places.is_current({**self._sources(), "revision": then["revision"]}):
            return False
        index = self._index.as_left()
        known = refresh.known_stamps(index.database, paths)
        is_settled = len(known) == len(paths) and UNSETTLED not in known.values()
        return is_settled and listing.stamps(index.workspace, paths) == known


@cache
def _relocator_code() -> str:
    own = os.path.dirname(__file__)
    return code_digest(os.path.dirname(anchors.__file__), own, os.path.join(os.path.dirname(own), "doubt"))
