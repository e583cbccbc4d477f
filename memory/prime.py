"""Choose the notes that an agent should start with, within a budget of bytes."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from myc.anchors.records import WEIGHTS
from myc.memory import notes
from myc.memory.records import Note, tag, whereabouts
from myc.workspace.errors import InputError
from myc.workspace.text import printable

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout

DEFAULT_BUDGET = 4_000
# The footer must always fit, since it is what says that something was left out.
SMALLEST_BUDGET = 100
_BATCH = 64


class Hidden(NamedTuple):
    code_gone: int
    pending_review: int
    over_budget: int


class Primed(NamedTuple):
    notes: list[Note]
    hidden: Hidden

    @property
    def text(self) -> str:
        """This is what the budget measures."""
        return "".join(map(_entry, self.notes)) + _footer(self.hidden)


def prime(checkout: Checkout, budget: int = DEFAULT_BUDGET) -> Primed:
    """Whole notes only: those whose code can be vouched for first, and among them the newest."""
    if budget < SMALLEST_BUDGET:
        raise InputError(
            "bad_budget", f"A budget of {budget} bytes cannot hold the footer. Give {SMALLEST_BUDGET} or more."
        )
    statuses = checkout.current_places().note_statuses()
    rows = checkout.log.database.rows(
        "SELECT number, id, length(text) FROM notes WHERE NOT retracted ORDER BY number DESC"
    )
    wanted = [row for row in rows if statuses.get(row[1]) != "gone"]
    wanted.sort(key=lambda row: -WEIGHTS[statuses.get(row[1], "fresh")])
    gone = len(rows) - len(wanted)
    chosen: list[Note] = []
    used = 0
    for first in range(0, len(wanted), _BATCH):
        may_fit = [number for number, _, length in wanted[first : first + _BATCH] if used + length < budget]
        for note in notes.numbered(checkout, may_fit):
            size = len(_entry(note).encode())
            if used + size + len(_footer(Hidden(gone, 0, len(wanted) - len(chosen) - 1)).encode()) <= budget:
                chosen.append(note)
                used += size
    return Primed(chosen, Hidden(gone, 0, len(wanted) - len(chosen)))


def _entry(note: Note) -> str:
    places = "; ".join(whereabouts(anchor) for anchor in note.anchors if anchor.status != "gone")
    mark = "[private]" if note.private else ""
    pieces = (note.id, tag(note.status), mark, note.text.replace("\n", "\n  "), f"({places})" if places else "")
    return printable(f"- {' '.join(filter(None, pieces))}\n")


def _footer(hidden: Hidden) -> str:
    counts = ((hidden.code_gone, "with code gone hidden"), (hidden.over_budget, "over budget — myc recall"))
    return "".join(f"{count} {what}\n" for count, what in counts if count)
