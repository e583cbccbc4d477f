"""What a report is made of."""

from __future__ import annotations

from typing import Literal, NamedTuple

from myc.anchors.records import CodeChange, Place, Status
from myc.indexer.records import Confidence


class Exact(str):
    """Text that the page hands back or puts into a command, so its control characters must stay as they are."""

    __slots__ = ()


class Stretch(NamedTuple):
    """Some lines of the confirmed code, and those that stand for them today."""

    kind: Literal["same", "changed", "folded", "cut", "cut changes"]
    # How many lines it covers on each side. Those that are folded or cut come without their text.
    old_count: int
    new_count: int
    old: tuple[str, ...] = ()
    # Given only where the lines changed.
    new: tuple[str, ...] = ()


class Pairing(NamedTuple):
    """The confirmed code beside the code at one place, or by itself where there is no place."""

    place: Place | None
    stretches: list[Stretch]
    # The indentation that was taken off every confirmed line, and off each of today's, if the two differ.
    margins: tuple[str, str] | None = None


class Candidate(NamedTuple):
    """A place where an anchor's code may have gone."""

    place: Place
    # How a command names it, from the root.
    target: Exact


class ShownAnchor(NamedTuple):
    """Of a private anchor that is withheld, only the id, the status and the doubt are given."""

    id: str
    status: Status
    doubt: float
    suspect: bool
    reason: str = ""
    similarity: float | None = None
    # Where the confirmed code that is shown stood.
    origin: Place | None = None
    place: Place | None = None
    # The entry of `Report.files` that it counts under.
    home: str | None = None
    # Whether it is on a folder or a glob, and so has no lines.
    is_area: bool = False
    changes: tuple[CodeChange, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    pairings: tuple[Pairing, ...] = ()
    # A position in `Report.graphs`. None where no definition holds the code.
    graph: int | None = None
    # Identifies the code that is shown, in a report that notes can be settled from.
    seen: str | None = None


class ShownNote(NamedTuple):
    id: str
    text: str
    # That of its worst anchor, so that a fresh one hides no doubt.
    status: Status | None
    doubt: float
    suspect: bool
    # Such as "decision", "private" or "#billing".
    labels: list[str]
    updated: str
    anchors: list[ShownAnchor]
    # The text to edit. None if it holds a secret, since an edit would then store the mask in its place.
    editable: Exact | None = None
    # The text with today's names, if the code has renamed any.
    rewritten: Exact | None = None


class Neighbour(NamedTuple):
    name: str
    # Where it is defined. None when too many definitions share its name.
    path: str | None
    # Of the first use, in the user's file.
    line: int
    confidence: Confidence


class Side(NamedTuple):
    neighbours: list[Neighbour]
    left_out: int


class Graph(NamedTuple):
    path: str
    symbol: str
    # Both are None where the time ran out first.
    callers: Side | None = None
    callees: Side | None = None
    # False where there was time only for calls.
    has_all_uses: bool = False


class Proposal(NamedTuple):
    """A candidate that awaits review."""

    id: str
    text: str
    speaker: str
    agent: str
    targets: list[str]


class File(NamedTuple):
    path: str
    # In bytes. None for one that held anchored code and is no longer there.
    size: int | None


class PrivateCounts(NamedTuple):
    notes: int = 0
    anchors: int = 0
    candidates: int = 0


class Totals(NamedTuple):
    """Of the whole checkout, as `myc status` counts it, whatever the report leaves out."""

    notes: int
    # The anchors of each status. Under "suspect" and "none" are the notes that are suspect, and that have no anchor.
    counts: dict[str, int]


class Report(NamedTuple):
    name: str
    commit: str | None
    written: str
    totals: Totals
    files: list[File]
    # Those in most doubt come first.
    notes: list[ShownNote]
    graphs: list[Graph]
    proposals: list[Proposal]
    # What git must not carry: how much of it the report holds, and how much it leaves out.
    included: PrivateCounts
    withheld: PrivateCounts
