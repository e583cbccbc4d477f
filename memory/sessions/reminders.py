"""Bring up the notes on the files that an agent reads or edits, and those that its edits make suspect, each once."""

from __future__ import annotations

import re
import zlib
from functools import cache
from typing import Any

from myc.indexer.on_demand import OnDemandIndex
from myc.memory.notes import reading
from myc.memory.notes.visible import VisibleNotes
from myc.memory.ranking.prime import entry
from myc.memory.records import Anchor, Note
from myc.memory.sessions.suspects import SuspectWatch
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


def reminders(
    root: str,
    notes: VisibleNotes,
    tracker: Tracker,
    index: OnDemandIndex,
    paths: list[str],
    state: dict[str, Any],
    *,
    edited: bool,
) -> str:
    """The session's `state` keeps each anchor's status and fingerprint, and a digest of each note, as last seen."""
    told, prints, said = (state.setdefault(name, {}) for name in ("told", "prints", "said"))
    lines_of = cache(lambda path: _lines(f"{root}/{path}"))

    def is_untouched(anchor: str) -> bool:
        return anchor in prints and any(_holds(lines_of(path), prints[anchor]) for path in paths)

    def resting_on_paths(places: Places) -> list[Anchor]:
        return places.named(places.watching(paths))

    before = {anchor.id: anchor for anchor in resting_on_paths(tracker.as_left())}
    watch = SuspectWatch(notes.view, tracker.as_left(), before.values(), state)
    # Most files have no notes, and most edits of the others miss the noted lines. In both cases nothing is due, and
    # the hook needs neither a parser nor a scan of the tree.
    due = {a.note for a in before.values() if a.id not in told or (edited and not is_untouched(a.id))}
    if not edited:
        # The file may be at a version for which a retracted note still holds, as after a switch of branches.
        due |= tracker.as_left().notes_chosen_by(paths)
    places = tracker.current_for(due)
    resting = resting_on_paths(places)
    shaken = set()
    if edited:
        shaken = watch.after_edit(resting, paths, index)
    else:
        watch.after_read(resting)
    here = [anchor for anchor in resting if (anchor.place.path in paths if anchor.place else edited)]
    for anchor in here:
        is_place_current = index.is_current or anchor.note in due
        if is_place_current and anchor.place and (edited or anchor.id not in told):
            prints[anchor.id] = _fingerprint(lines_of(anchor.place.path), anchor.place.start, anchor.place.end)
    numbers = {note.id: note.number for note in notes.with_ids([*shaken, *(anchor.note for anchor in here)])}
    # A note is told again if it reads otherwise now, as after a switch of branches.
    wordings = {note.id: zlib.crc32(note.text.encode()) for note in reading.with_ids(notes.view, numbers)}
    reworded = {note for note, wording in wordings.items() if not edited and said.get(note, wording) != wording}
    unseen = {a.note for a in here if a.status != "gone" and (a.id not in told or a.note in reworded)} - shaken
    said.update((note, wordings[note]) for note in (unseen | shaken) & wordings.keys())

    def newest_first(wanted: set[str]) -> list[Note]:
        order = sorted((numbers[note] for note in wanted & numbers.keys()), reverse=True)
        return places.add_anchors(reading.numbered(notes.view, order))

    suspects = sorted(newest_first(shaken), key=lambda note: -note.doubt)
    others = sorted(newest_first(unseen), key=lambda note: note.doubt)
    told.update((anchor.id, anchor.status) for anchor in (*here, *(a for note in suspects for a in note.anchors)))
    text = _announcement(suspects)
    return text + _introduction(others, list(map(one_item, paths)), BUDGET - len(text.encode()))


def _announcement(suspects: list[Note]) -> str:
    if not suspects:
        return ""
    entries = [entry(_shortened(note)) for note in suspects]
    text, left_out = _within_budget(_SUSPECTS_HEADING, entries, BUDGET - len(_HOW_TO_SETTLE.encode()))
    return text + (f"{left_out} more became suspect.\n" if left_out else "") + _HOW_TO_SETTLE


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


def _lines(path: str) -> list[bytes]:
    """With a mark at each end, so that the file's edges count as neighbours."""
    try:
        with open(path, "rb") as file:
            return [b"start", *file.read().splitlines(), b"end"]
    except OSError:
        return []


def _fingerprint(lines: list[bytes], start: int, end: int) -> list[int]:
    """Of a span and its neighbours, since a line added just above or below may belong to the same definition."""
    following = next((n for n in range(end + 1, len(lines)) if re.match(rb"\s*[^\s#/]", lines[n])), end)
    block = lines[start - 1 : following + 1]
    return [len(block), zlib.crc32(b"".join(block[-1:])), zlib.crc32(b"\n".join(block))]


def _holds(lines: list[bytes], fingerprint: list[int]) -> bool:
    length, last, whole = fingerprint
    ends = (number for number, line in enumerate(lines, 1) if number >= length and zlib.crc32(line) == last)
    return any(zlib.crc32(b"\n".join(lines[end - length : end])) == whole for end in ends)
