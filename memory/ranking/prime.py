"""Choose the notes that an agent should start with, within a budget of bytes."""

import math
from collections.abc import Callable, Collection
from itertools import islice
from typing import NamedTuple

from myc.anchors.records import WEIGHTS
from myc.memory.doubt.summary import doubt_line, labels
from myc.memory.notes import branches, reading
from myc.memory.notes.repeats import without_repeats
from myc.memory.notes.sources import split_source
from myc.memory.notes.visible import Header, VisibleNotes
from myc.memory.ranking.boosts import boosts, standing
from myc.memory.records import Note, whereabouts
from myc.memory.statuses.doubt.stored import note_doubts
from myc.memory.statuses.places import Places
from myc.workspace.errors import InputError
from myc.workspace.text import counted, one_item, quoted

DEFAULT_BUDGET = 4_000
# The footer must always fit, since it is what says that something was left out.
SMALLEST_BUDGET = 100
# A note on code that is being changed comes first, even though the change has made it unverified.
BEING_CHANGED = 4.0
_SHORTEST_ENTRY = 24
_BATCH = 32
# The search for a note that is short enough to fill the last gap ends after this many were too long.
_MOST_MISFITS = 64


class Hidden(NamedTuple):
    code_gone: int
    pending_review: int
    over_budget: int


class Primed(NamedTuple):
    notes: list[Note]
    hidden: Hidden
    # The pinned facts that fit, as text.
    pins: str = ""
    # The tasks that are claimed on this machine, as text.
    claimed: str = ""
    # How many notes only other branches carry, and the line that says so if it fits.
    on_other_branches: int = 0
    branch_notice: str = ""
    # While there are no notes: what the project is made of, and how to begin.
    orientation: str = ""

    @property
    def text(self) -> str:
        """This is what the budget measures."""
        notes = "".join(map(entry, self.notes)) + self.orientation
        return self.pins + self.claimed + notes + _footer(self.hidden) + self.branch_notice


class Work(NamedTuple):
    """What is going on in the checkout."""

    # The files that are being changed.
    paths: Collection[str]
    # The id, holder and title of each claimed task, in the order to show them.
    claims: list[tuple[str, str, str]]


def check_budget(budget: int) -> None:
    if budget < SMALLEST_BUDGET:
        raise InputError(
            "bad_budget",
            f"A budget of {counted(budget, 'byte')} cannot hold the footer. Give {SMALLEST_BUDGET} or more.",
        )


def prime(notes: VisibleNotes, places: Places, work: Work, pinned: Callable[[int], str], budget: int) -> Primed:
    """Whole notes only, most important first. `pinned` gives the pinned facts that fit in so many bytes."""
    statuses = places.note_statuses()
    gone = len(notes.with_ids([note for note, status in statuses.items() if status == "gone"]))
    pending = reading.count_pending(notes.view)
    wanted = notes.count() - gone

    being_changed = places.notes_in(work.paths)
    foremost = (note for note in notes.by_importance() if statuses.get(note.id) != "gone")
    candidates = {*islice(foremost, budget // _SHORTEST_ENTRY + _MOST_MISFITS), *notes.with_ids(being_changed)}
    doubts = note_doubts(places, [note.id for note in candidates])

    def importance(note: Header) -> tuple[float, int, int]:
        weight = WEIGHTS[statuses.get(note.id, "fresh")] * (BEING_CHANGED if note.id in being_changed else 1)
        return standing(math.prod(boosts(note).values()) * weight, doubts.get(note.id, 0.0)), note.written, note.number

    def footer_size(shown: int) -> int:
        return _size(_footer(Hidden(gone, pending, wanted - shown)))

    ranked = [note.number for note in sorted(candidates, key=importance, reverse=True)]
    pins = pinned(budget - footer_size(0))
    if _size(pins) + footer_size(0) > budget:
        pins = ""
    claimed = _claimed(work.claims, (budget - _size(pins)) // 3)
    elsewhere = branches.count_on_other_branches(notes.view)
    notice = f"{elsewhere} on other branches — myc notes --all-branches\n" if elsewhere else ""
    if _size(pins + claimed + notice) + footer_size(0) > budget:
        notice = ""
    used = _size(pins + claimed + notice)
    chosen: list[Note] = []
    seen: set[object] = set()
    for first in range(0, len(ranked), _BATCH):
        if first - len(chosen) > _MOST_MISFITS:
            break
        for note in places.add_anchors(reading.numbered(notes.view, ranked[first : first + _BATCH])):
            size = _size(entry(note))
            if used + size + footer_size(len(chosen) + 1) > budget:
                continue
            if without_repeats([note], seen):
                chosen.append(note)
                used += size
            else:
                # Two clones each stored it, and the agent misses nothing.
                wanted -= 1
    return Primed(chosen, Hidden(gone, pending, wanted - len(chosen)), pins, claimed, elsewhere, notice)


def _claimed(claims: list[tuple[str, str, str]], budget: int) -> str:
    text = ""
    for count, (task, holder, title) in enumerate(claims):
        line = one_item(f"- {task} [claimed by {holder}] {title[:200]}") + "\n"
        rest = f"- and {len(claims) - count} more claimed\n"
        if _size(text + line + rest) > budget:
            return text + rest if len(rest) <= budget else text
        text += line
    return text


def _size(text: str) -> int:
    return len(text.encode())


def entry(note: Note) -> str:
    places = "; ".join(whereabouts(anchor) for anchor in note.anchors if anchor.status != "gone")
    # A note on the passage that it was made from ends with that place already.
    places = "" if places == split_source(note.text)[1] else places
    pieces = (note.id, *labels(note), note.text, f"({one_item(places)})" if places else "")
    doubt = doubt_line(note.anchors)
    return quoted(f"- {' '.join(filter(None, pieces))}", indent="  ") + (f"\n  {doubt}\n" if doubt else "\n")


def _footer(hidden: Hidden) -> str:
    words = ("with code gone hidden", "pending review hidden — myc review", "over budget")
    return "".join(f"{count} {what}\n" for count, what in zip(hidden, words, strict=True) if count)
