"""The notes that a change may have made untrue."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from myc.anchors.symbol_diff import SymbolDiff
from myc.memory import notes
from myc.memory.impact.reach import Caller
from myc.memory.ranking.boosts import standings
from myc.memory.records import Anchor, Note
from myc.memory.statuses.tracking import captures_of

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout

# Whether a note's own code changed, or code that it calls.
Via = Literal["anchor", "callee"]


class Risk(NamedTuple):
    note: Note
    via: Via
    reason: str
    # The anchor by which the change reaches the note.
    anchor: Anchor


class _Cause(NamedTuple):
    via: Via
    reason: str
    anchor: Anchor


def risks(checkout: Checkout, differences: SymbolDiff, callers: list[Caller]) -> list[Risk]:
    """Each note is listed once, for the gravest of its causes, and the gravest come first."""
    places = checkout.current_places()
    causes: dict[str, _Cause] = {}
    for cause in (*_lost(checkout, differences), *_touched(checkout, differences), *_calling(checkout, callers)):
        causes.setdefault(cause.anchor.note, cause)
    at_risk = notes.numbered(checkout, [note.number for note in standings(checkout, "id", causes)], places)
    by_id = {note.id: note for note in at_risk}
    return [Risk(by_id[note], *cause) for note, cause in causes.items() if note in by_id]


def _lost(checkout: Checkout, differences: SymbolDiff) -> Iterator[_Cause]:
    """Anchors without a place. Their code may have moved before this change, so any file of it may have held them."""
    placeless = checkout.places.without_a_place() if differences.files or differences.unreadable else []
    for anchor in placeless:
        if anchor.origin.path in differences.unreadable:
            yield _Cause("anchor", "its file can no longer be read", anchor)
    captures = [(anchor, capture) for anchor in placeless for capture in captures_of(checkout.log, anchor.id)]
    for (anchor, _), was_there in zip(captures, differences.had([capture for _, capture in captures]), strict=True):
        if was_there:
            yield _Cause("anchor", "its code was removed" if anchor.status == "gone" else anchor.reason, anchor)


def _touched(checkout: Checkout, differences: SymbolDiff) -> Iterator[_Cause]:
    placed = [
        (anchor, anchor.place) for path in differences.files for anchor in checkout.anchors_in(path) if anchor.place
    ]
    places = [(place, captures_of(checkout.log, anchor.id)[-1].whole_file) for anchor, place in placed]
    fates = zip(placed, differences.fates(places), strict=True)
    for (anchor, _), fate in sorted(fates, key=lambda pair: pair[1] == "moved"):
        if fate == "moved":
            yield _Cause("anchor", "its code moved", anchor)
        # A note that is fresh on new code was written for that code.
        elif fate == "edited" or (fate == "added" and anchor.status != "fresh"):
            since = ", and confirmed since" if anchor.status == "fresh" else ""
            yield _Cause("anchor", f"its code was edited{since}", anchor)


def _calling(checkout: Checkout, callers: list[Caller]) -> Iterator[_Cause]:
    """Code that only moved does what it did."""
    for call, change in callers:
        if call.confidence != "resolved" or change == "moved":
            continue
        for anchor in checkout.anchors_in(call.path):
            if anchor.place and anchor.place.start <= call.line <= anchor.place.end:
                yield _Cause("callee", f"its code calls {call.callee}, which was {change}", anchor)
