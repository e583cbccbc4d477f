"""Bring up the notes on the files that an agent reads or edits, and those that its edits make suspect, each once."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Container
from typing import Any

from myc.indexer.on_demand import OnDemandIndex
from myc.memory.notes import reading
from myc.memory.notes.visible import VisibleNotes
from myc.memory.ranking.prime import entry
from myc.memory.records import Note
from myc.memory.sessions.suspects import SuspectWatch
from myc.memory.sessions.untouched import TouchedFile
from myc.memory.statuses.places import Places
from myc.memory.statuses.tracking import Tracker
from myc.workspace.text import one_item

BUDGET = 3_000
# In characters. One long note must not keep the others that became suspect from being named.
_LONGEST_SUSPECT = 500
_SUSPECTS_HEADING = "myc: after this edit, these notes may no longer hold:\n"
_HOW_TO_SETTLE = (
    "When your change is done, keep, edit or drop each with the tools `myc_triage` and `myc_settle`,"
    " or with `myc triage --json` and `myc triage --batch -`.\n"
)
_HOW_TO_MEND = (
    "Only people confirm notes here, with `myc triage`. If one is false now, `myc update ID --text TEXT` corrects it.\n"
)


def reminders(
    root: str,
    notes: VisibleNotes,
    tracker: Tracker,
    index: OnDemandIndex,
    paths: list[str],
    state: dict[str, Any],
    *,
    edited: bool,
    may_confirm: Callable[[], bool],
) -> str:
    """The session's `state` keeps the anchors that were told of, and a digest of each note as it was told."""
    told, said = (state.setdefault(name, {}) for name in ("told", "said"))
    files = [TouchedFile(root, path, tracker.as_left(), state) for path in paths]
    watch = SuspectWatch(notes.view, tracker.as_left(), [anchor for file in files for anchor in file.anchors], state)
    places = _catch_up(tracker, index, files, told, edited=edited)
    resting = [anchor for file in files for anchor in file.anchors]
    shaken = set()
    if edited:
        shaken = watch.after_edit(resting, paths, index)
    else:
        watch.after_read(resting)
    here = [anchor for anchor in resting if anchor.place and any(map(anchor.place.holds, paths))]
    numbers = {note.id: note.number for note in notes.with_ids([*shaken, *(anchor.note for anchor in here)])}
    # A note is told again if it reads otherwise now, as after a switch of branches.
    wordings = {note.id: zlib.crc32(note.text.encode()) for note in reading.with_ids(notes.view, numbers)}
    reworded = {note for note, wording in wordings.items() if not edited and said.get(note, wording) != wording}
    unseen = {a.note for a in here if a.id not in told or a.note in reworded} - shaken
    said.update((note, wordings[note]) for note in (unseen | shaken) & wordings.keys())

    def newest_first(wanted: set[str]) -> list[Note]:
        order = sorted((numbers[note] for note in wanted & numbers.keys()), reverse=True)
        return places.add_anchors(reading.numbered(notes.view, order))

    suspects = sorted(newest_first(shaken), key=lambda note: -note.doubt)
    others = sorted(newest_first(unseen), key=lambda note: note.doubt)
    told.update((anchor.id, anchor.status) for anchor in (*here, *(a for note in suspects for a in note.anchors)))
    text = _announcement(suspects, _HOW_TO_SETTLE if may_confirm() else _HOW_TO_MEND) if suspects else ""
    return text + _introduction(others, list(map(one_item, paths)), BUDGET - len(text.encode()))


def _catch_up(
    tracker: Tracker, index: OnDemandIndex, files: list[TouchedFile], told: Container[str], *, edited: bool
) -> Places:
    """Most files have no notes, and most edits of the others miss the lines that matter.

    In both cases nothing is due, and the hook needs neither a parser nor a scan of the tree.
    """
    due: set[str] = set()
    for file in files:
        if edited:
            due.update(anchor.note for anchor in file.anchors if not file.is_untouched(anchor))
            continue
        untold = (anchor for anchor in file.anchors if anchor.id in file.watchers and anchor.id not in told)
        due.update(anchor.note for anchor in (*untold, *filter(file.lacks_fingerprints, file.anchors)))
        # The file may be at a version for which a retracted note still holds, as after a switch of branches.
        due |= tracker.as_left().notes_chosen_by([file.path])
    places = tracker.current_for(due)
    for file in files if due or index.is_current else ():
        file.catch_up()
        for anchor in file.anchors:
            if index.is_current or anchor.note in due:
                file.take_fingerprints(anchor)
    return places


def _announcement(suspects: list[Note], advice: str) -> str:
    entries = [entry(_shortened(note)) for note in suspects]
    text, left_out = _within_budget(_SUSPECTS_HEADING, entries, BUDGET - len(advice.encode()))
    return text + (f"{left_out} more became suspect.\n" if left_out else "") + advice


def _introduction(notes: list[Note], paths: list[str], budget: int) -> str:
    text, left_out = _within_budget(f"myc has notes on {', '.join(paths)}:\n", list(map(entry, notes)), budget)
    return text + (f"{left_out} more over budget: `myc anchor of {paths[0]}` lists them.\n" if left_out else "")


def _within_budget(heading: str, entries: list[str], budget: int) -> tuple[str, int]:
    """The entries that fit under their heading, and how many do not."""
    text, left_out = "", 0
    for each in entries:
        longer = (text or heading) + each
        if len(longer.encode()) > budget:
            left_out += 1
        else:
            text = longer
    return text, left_out


def _shortened(note: Note) -> Note:
    if len(note.text) <= _LONGEST_SUSPECT:
        return note
    return note._replace(text=f"{note.text[:_LONGEST_SUSPECT]}… (the rest: myc show {note.id})")
