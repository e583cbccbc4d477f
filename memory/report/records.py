"""What a report is made of."""

from __future__ import annotations

from typing import Literal, NamedTuple

from myc.anchors.records import Place, Status
from myc.indexer.records import Confidence


class Stretch(NamedTuple):
    """Some lines of the confirmed code, and those that stand for them today."""

    kind: Literal["same", "changed", "folded", "cut"]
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


class ShownAnchor(NamedTuple):
    """Of a private anchor that is withheld, only the id and the status are given."""

    id: str
    status: Status
    reason: str = ""
    similarity: float | None = None
    # Where the confirmed code that is shown stood.
    origin: Place | None = None
    place: Place | None = None
    candidates: tuple[Place, ...] = ()
    pairings: tuple[Pairing, ...] = ()
    # A position in `Report.graphs`. None where no definition holds the code.
    graph: int | None = None


class ShownNote(NamedTuple):
    id: str
    text: str
    status: Status | None
    # Such as "decision", "private" or "#billing".
    labels: list[str]
    updated: str
    anchors: list[ShownAnchor]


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


class Report(NamedTuple):
    name: str
    commit: str | None
    written: str
    files: list[File]
    # Those in most doubt come first.
    notes: list[ShownNote]
    graphs: list[Graph]
    proposals: list[Proposal]
    # What git must not carry: how much of it the report holds, and how much it leaves out.
    included: PrivateCounts
    withheld: PrivateCounts
