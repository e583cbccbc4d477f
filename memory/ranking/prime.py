"""Choose the notes that an agent should start with, within a budget of bytes."""

from __future__ import annotations

import json
import math
import time
from collections.abc import Collection, Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from myc.anchors.records import WEIGHTS
from myc.indexer.listing import stamp_of
from myc.memory import notes
from myc.memory.facts import has_facts
from myc.memory.ranking.boosts import COLUMNS, Standing, standings
from myc.memory.records import Note, marks, tag, whereabouts
from myc.memory.statuses.vouching import places_for
from myc.workspace.errors import InputError
from myc.workspace.text import printable

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout

DEFAULT_BUDGET = 4_000
# The footer must always fit, since it is what says that something was left out.
SMALLEST_BUDGET = 100
# A note on code that is being changed comes first, even though the change has made it unverified.
BEING_CHANGED = 4.0
_SHORTEST_ENTRY = 24
_BATCH = 32
# An index keeps this order. The boosts then reorder its head.
_IMPORTANCE = "priority, kind, written DESC, number DESC"
# The search for a note short enough to fill the last gap ends after this many have failed to.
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

    @property
    def text(self) -> str:
        """This is what the budget measures."""
        return self.pins + self.claimed + "".join(map(entry, self.notes)) + _footer(self.hidden)


def prime(
    checkout: Checkout, budget: int = DEFAULT_BUDGET, working_on: Collection[str] = (), *, with_pins: bool = True
) -> Primed:
    """Whole notes only, most important first. `working_on` adds files to those with uncommitted changes."""
    if budget < SMALLEST_BUDGET:
        raise InputError(
            "bad_budget", f"A budget of {budget} bytes cannot hold the footer. Give {SMALLEST_BUDGET} or more."
        )
    database = checkout.log.database
    places = places_for(checkout, None)
    statuses = places.note_statuses()
    gone = len(standings(checkout, "id", [note for note, status in statuses.items() if status == "gone"]))
    pending = database.value("SELECT count(*) FROM notes WHERE NOT live AND pending AND NOT retracted")
    wanted = notes.count_retrievable(checkout) - gone

    in_hand = places.notes_in([*working_on, *_being_changed(checkout)])
    foremost = (standing for standing in _by_importance(checkout) if statuses.get(standing.id) != "gone")
    candidates = {*islice(foremost, budget // _SHORTEST_ENTRY + _MOST_MISFITS), *standings(checkout, "id", in_hand)}

    def importance(standing: Standing) -> tuple[float, int, int]:
        weight = WEIGHTS[statuses.get(standing.id, "fresh")] * (BEING_CHANGED if standing.id in in_hand else 1)
        return math.prod(standing.boosts.values()) * weight, standing.written, standing.number

    ranked = [standing.number for standing in sorted(candidates, key=importance, reverse=True)]
    chosen: list[Note] = []
    pins = _pins(checkout, budget - len(_footer(Hidden(gone, pending, wanted)).encode())) if with_pins else ""
    claimed = _claimed(checkout, (budget - len(pins.encode())) // 3)
    used = len(f"{pins}{claimed}".encode())
    for first in range(0, len(ranked), _BATCH):
        if first - len(chosen) > _MOST_MISFITS:
            break
        for note in notes.numbered(checkout, ranked[first : first + _BATCH], places):
            size = len(entry(note).encode())
            if used + size + len(_footer(Hidden(gone, pending, wanted - len(chosen) - 1)).encode()) <= budget:
                chosen.append(note)
                used += size
    return Primed(chosen, Hidden(gone, pending, wanted - len(chosen)), pins, claimed)


def _claimed(checkout: Checkout, budget: int) -> str:
    """The asking session's first, and then the latest."""
    rows = checkout.log.database.rows(
        "SELECT id, holder, title FROM tasks WHERE holder IS NOT NULL AND claimed_on = ? AND lease > ?"
        " ORDER BY holder IS NOT ?, lease DESC",
        checkout.log.machine(),
        time.time(),
        checkout.session,
    )
    text = ""
    for count, (task, holder, title) in enumerate(rows):
        line = printable(f"- {task} [claimed by {holder}] {title[:200]}\n")
        rest = f"- and {len(rows) - count} more claimed\n"
        if len(f"{text}{line}{rest}".encode()) > budget:
            return text + rest * (len(rest) <= budget)
        text += line
    return text


def _pins(checkout: Checkout, budget: int) -> str:
    if not has_facts(checkout.workspace):
        return ""
    from myc.memory.facts.briefing import pinned

    text = pinned(checkout, budget)
    return text if len(text.encode()) <= budget else ""


def entry(note: Note) -> str:
    places = "; ".join(whereabouts(anchor) for anchor in note.anchors if anchor.status != "gone")
    pieces = (note.id, tag(note.status), *marks(note), note.text.replace("\n", "\n  "), f"({places})" if places else "")
    return printable(f"- {' '.join(filter(None, pieces))}\n")


def _by_importance(checkout: Checkout) -> Iterator[Standing]:
    sql = f"SELECT {COLUMNS} FROM notes WHERE {notes.RETRIEVABLE} ORDER BY {_IMPORTANCE} LIMIT ? OFFSET ?"
    offset = 0
    while rows := checkout.log.database.rows(sql, checkout.session, 256 + offset, offset):
        yield from map(Standing._make, rows)
        offset += len(rows)


def _being_changed(checkout: Checkout) -> list[str]:
    """The files with uncommitted changes. Git is slow to say, so its answer is kept while it must still hold."""
    workspace = checkout.workspace
    if workspace.git_dir is None or not checkout.log.database.value("SELECT 1 FROM anchors LIMIT 1"):
        return []
    key = [
        *checkout.index.moment(),
        *(stamp_of(f"{workspace.git_dir}/{name}") for name in ("index", "HEAD", "logs/HEAD")),
    ]
    path = workspace.local_file("uncommitted.json")
    try:
        with open(path) as file:
            known_key, paths = json.load(file)
        if known_key == key:
            return list(paths)
    except (OSError, ValueError):
        pass
    from myc.workspace import git

    paths = git.uncommitted_files(workspace.root)
    with open(path, "w") as file:
        json.dump([key, paths], file)
    return list(paths)


def _footer(hidden: Hidden) -> str:
    words = ("with code gone hidden", "pending review hidden — myc review", "over budget")
    return "".join(f"{count} {what}\n" for count, what in zip(hidden, words, strict=True) if count)
