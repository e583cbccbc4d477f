"""Tell which notes an agent's edit has made suspect, so that it hears of each once.

The stored verdicts say what was suspect before the edit, unless a watcher or another hook has already judged it. What
the session last saw then takes their place.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Collection
from typing import Any

from myc.indexer.on_demand import OnDemandIndex
from myc.memory.notes import captures
from myc.memory.notes.view import NoteView
from myc.memory.records import Anchor
from myc.memory.statuses.doubt.stored import suspect_notes
from myc.memory.statuses.places import Places


def record_start(view: NoteView, places: Places, state: dict[str, Any]) -> None:
    """Keep in the session's state which notes are suspect already."""
    state["suspects"] = _versions(view, suspect_notes(places))
    state["knows_all_suspects"] = True


class SuspectWatch:
    """Serves one hook. Make it before the verdicts are brought up to date."""

    def __init__(self, view: NoteView, places: Places, resting: Collection[Anchor], state: dict[str, Any]) -> None:
        """`resting` has the anchors whose stored verdicts rest on the files that were touched."""
        self._view = view
        self._places = places
        self._knows_all = bool(state.get("knows_all_suspects"))
        # By note: its version when it was last seen to be suspect, or None if it was seen to be sound.
        self._seen: dict[str, int | None] = state.setdefault("suspects", {})
        self._announced: dict[str, int] = state.setdefault("announced", {})
        self._notes = {anchor.note for anchor in resting}
        self._before = places.of_notes(self._notes)
        # This is read last. If a watcher commits in between, the verdicts are then not taken for older than they are.
        self._judged_from = places.made_from()

    def after_read(self, resting: Collection[Anchor]) -> None:
        self._look(resting)

    def after_edit(self, resting: Collection[Anchor], paths: Collection[str], index: OnDemandIndex) -> set[str]:
        """The notes to announce. They are not returned again until they have been settled."""
        seen_before = dict(self._seen)
        versions = self._look(resting)
        if not versions:
            return set()
        stored = self._stored_suspicion()
        is_stored_older = self._was_judged_before(paths, index)

        def was_suspect(note: str) -> bool:
            is_known_to_session = self._knows_all or note in seen_before
            if note in stored and (is_stored_older or not is_known_to_session):
                return stored[note]
            return seen_before.get(note) == versions[note]

        new = {note for note in versions if self._announced.get(note) != versions[note] and not was_suspect(note)}
        self._announced.update((note, versions[note]) for note in new)
        return new

    def _look(self, resting: Collection[Anchor]) -> dict[str, int]:
        """Record how the notes stand now, and return the versions of those that are suspect."""
        notes = self._notes | {anchor.note for anchor in resting}
        versions = _versions(self._view, {anchor.note for anchor in self._places.of_notes(notes) if anchor.suspect})
        self._seen.update((note, versions.get(note)) for note in notes)
        return versions

    def _stored_suspicion(self) -> dict[str, bool]:
        """Whether each note was suspect. One that has been written to since, as by settling it, is left out."""
        if not self._before:
            return {}
        written = set(captures.written_after(self._view, self._judged_from["revision"]))
        outdated = {anchor.note for anchor in self._before if anchor.id in written}
        suspects = {anchor.note for anchor in self._before if anchor.suspect}
        return {note: note in suspects for note in self._notes - outdated}

    def _was_judged_before(self, paths: Collection[str], index: OnDemandIndex) -> bool:
        from myc.indexer.index import Moment

        if not self._judged_from:
            return False
        changed = index.as_left().changed_since(Moment(self._judged_from["epoch"], self._judged_from["generation"]))
        return changed is None or not changed.isdisjoint(paths)


def _versions(view: NoteView, notes: Collection[str]) -> dict[str, int]:
    """A number for each note that changes when it is settled: when it is confirmed, reworded or anchored elsewhere."""
    if not notes:
        return {}
    rows = view.database.rows(
        "SELECT notes.id, text || group_concat(confirmations, '' ORDER BY anchors.id) FROM notes"
        " JOIN anchors ON note = notes.id AND NOT removed"
        " WHERE notes.id IN (SELECT value FROM json_each(?)) GROUP BY notes.id",
        json.dumps(list(notes)),
    )
    return {note: zlib.crc32(version.encode()) for note, version in rows}
