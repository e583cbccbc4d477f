"""The notes that a change may have made untrue."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import cache, partial
from typing import Literal, NamedTuple

from myc.anchors.records import Place
from myc.anchors.symbol_diff import SymbolDiff
from myc.memory.doubt.summary import change_line
from myc.memory.impact.reach import Caller
from myc.memory.notes import reading
from myc.memory.notes.captures import captures_of, has_private_capture
from myc.memory.notes.view import NoteView
from myc.memory.notes.visible import VisibleNotes
from myc.memory.records import Anchor, Note
from myc.memory.statuses.noted_code import NotedCode
from myc.memory.statuses.places import Places
from myc.workspace.text import counted

# Whether a note's own code changed, or code that it uses.
Via = Literal["anchor", "callee"]

_VERBS = {"call": "calls", "read": "reads", "write": "sets", "type": "names", "import": "imports", "extends": "extends"}


class Risk(NamedTuple):
    note: Note
    via: Via
    reason: str
    # The anchor by which the change reaches the note.
    anchor: Anchor
    # Whether that anchor was confirmed on code that stays on this machine.
    has_private_anchor: bool = False

    @property
    def change(self) -> str | None:
        """What changed in that anchor's code, in one line. None if nothing did, or if the code was not found."""
        return change_line(self.anchor) if self.anchor.changes and self.anchor.place else None


class _Cause(NamedTuple):
    via: Via
    reason: str
    anchor: Anchor


def risks(
    notes: VisibleNotes,
    places: Places,
    noted: NotedCode,
    differences: SymbolDiff,
    made_suspect: list[Anchor],
    callers: list[Caller],
) -> list[Risk]:
    """Each note is listed once, for the gravest of its causes. The suspect ones come first, and then the gravest.

    `made_suspect` has the anchors that the change has put in doubt from afar, as through a constant that they read,
    and those whose folders it has moved or removed.
    """
    view = notes.view
    causes: dict[str, _Cause] = {}
    own = (*_lost(view, places, differences), *_touched(view, noted, differences), *_uncompared(places, differences))
    afar = map(_from_afar, made_suspect)
    found = (*own, *_calling(noted, differences, callers), *afar)
    for cause in sorted(found, key=lambda cause: (False, -cause.anchor.doubt) if cause.anchor.suspect else (True, 0)):
        causes.setdefault(cause.anchor.note, cause)
    return _with_notes(notes, places, causes)


def applying(notes: VisibleNotes, places: Places, paths: Collection[str], at_risk: list[Risk]) -> list[Risk]:
    """The other notes on the folders and globs that cover these changed files."""
    listed = {risk.note.id for risk in at_risk}
    causes: dict[str, _Cause] = {}
    for anchor in places.named(places.covering(paths)):
        inside = sorted(path for path in paths if anchor.place and anchor.place.holds(path))
        if inside and anchor.note not in listed:
            others = f" and {counted(len(inside) - 1, 'other file')}" if inside[1:] else ""
            causes.setdefault(anchor.note, _Cause("anchor", f"{inside[0]}{others} changed", anchor))
    return _with_notes(notes, places, causes)


def _from_afar(anchor: Anchor) -> _Cause:
    if anchor.origin.is_area:
        return _Cause("anchor", anchor.reason, anchor)
    return _Cause("callee", "something that it depends on has changed", anchor)


def _with_notes(notes: VisibleNotes, places: Places, causes: dict[str, _Cause]) -> list[Risk]:
    at_risk = places.add_anchors(reading.numbered(notes.view, [note.number for note in notes.with_ids(causes)]))
    by_id = {note.id: note for note in at_risk}
    return [
        Risk(by_id[note], *cause, has_private_capture(notes.view, cause.anchor.id))
        for note, cause in causes.items()
        if note in by_id
    ]


def _lost(view: NoteView, places: Places, differences: SymbolDiff) -> Iterator[_Cause]:
    """Anchors without a place. Their code may have moved before this change, so any file of it may have held them."""
    placeless = places.without_a_place() if differences.files or differences.unreadable else []
    for anchor in placeless:
        if anchor.origin.path in differences.unreadable:
            yield _Cause("anchor", "its file can no longer be read", anchor)
    captures = [(anchor, capture) for anchor in placeless for capture in captures_of(view, anchor.id)]
    for (anchor, _), was_there in zip(captures, differences.had([capture for _, capture in captures]), strict=True):
        if was_there:
            yield _Cause("anchor", "its code was removed" if anchor.status == "gone" else anchor.reason, anchor)


def _touched(view: NoteView, noted: NotedCode, differences: SymbolDiff) -> Iterator[_Cause]:
    placed = [pair for path in differences.files for pair in _placed(noted, differences, path)]
    places = [(place, captures_of(view, anchor.id)[-1].whole_file) for anchor, place in placed]
    fates = zip(placed, differences.fates(places), strict=True)
    for (anchor, place), fate in sorted(fates, key=lambda pair: pair[1] == "moved"):
        if fate == "moved":
            yield _Cause("anchor", "its code moved", anchor)
        # A note that is fresh on new code was written for that code.
        elif fate == "edited" or (fate == "added" and anchor.status != "fresh"):
            is_confirmed = anchor.status == "fresh" and not differences.has_unstaged_edits(place.path)
            since = ", and confirmed since" if is_confirmed else ""
            yield _Cause("anchor", f"its code was edited{since}", anchor)


def _uncompared(places: Places, differences: SymbolDiff) -> Iterator[_Cause]:
    """Whether the doubt comes from this change or an earlier one cannot be told, so the note is listed."""
    for anchor in places.named(places.doubtful()) if differences.uncompared else ():
        if any(place and place.path in differences.uncompared for place in (anchor.origin, anchor.place)):
            yield _Cause("anchor", f"it is {anchor.status}, and its file could not be compared", anchor)


def _calling(noted: NotedCode, differences: SymbolDiff, callers: list[Caller]) -> Iterator[_Cause]:
    """Notes on code that uses a changed definition. One that only moved behaves as before, so it does not count."""
    placed = cache(partial(_placed, noted, differences))
    for call, change, kind in callers:
        if call.confidence != "resolved" or change == "moved":
            continue
        for anchor, place in placed(call.path):
            if place.start <= call.line <= place.end:
                yield _Cause("callee", f"its code {_VERBS[kind]} {call.callee}, which was {change}", anchor)


def _placed(noted: NotedCode, differences: SymbolDiff, path: str) -> list[tuple[Anchor, Place]]:
    """The file's anchors, each with its lines in the version that is compared."""
    on_code = (anchor for anchor in noted.anchors_in(path) if not anchor.origin.is_area)
    pairs = ((anchor, anchor.place and differences.as_compared(anchor.place)) for anchor in on_code)
    return [(anchor, place) for anchor, place in pairs if place]
