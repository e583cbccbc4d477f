"""What memory's answers are made of."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from myc.anchors.records import WEIGHTS, Place, Status

if TYPE_CHECKING:
    from myc.memory.storage.log import Operation

KINDS = ("decision", "note")
# From 0, the highest, to 4.
PRIORITIES = range(5)
DEFAULT_PRIORITY = 2


class Anchor(NamedTuple):
    """An anchor as it stands in this checkout."""

    id: str
    note: str
    status: Status
    # Where the code is now. None when no one place can be named.
    place: Place | None
    similarity: float | None
    reason: str
    # Where it was last confirmed.
    origin: Place
    stage: str = "same file"
    candidates: tuple[Place, ...] = ()

    @property
    def weight(self) -> float:
        return WEIGHTS[self.status]


class Note(NamedTuple):
    id: str
    text: str
    private: bool
    retracted: bool
    created: str
    updated: str
    kind: str = "note"
    priority: int = DEFAULT_PRIORITY
    tags: tuple[str, ...] = ()
    # Set where the note reaches only one agent session, and not the whole project.
    session: str | None = None
    # Lifted from a transcript, and not yet confirmed by a person.
    pending: bool = False
    # Whether searches may return it.
    live: bool = True
    anchors: tuple[Anchor, ...] = ()

    @property
    def status(self) -> Status | None:
        """That of its best anchor."""
        return max(self.anchors, key=lambda anchor: anchor.weight).status if self.anchors else None

    @property
    def weight(self) -> float:
        return WEIGHTS[self.status] if self.status else 1.0


class Event(NamedTuple):
    """What a transcript reader makes of a record. Tool results never become events."""

    kind: Literal["user", "agent", "read", "edit"]
    # What was said, or the file's path.
    text: str


def folded(history: list[Operation]) -> dict[str, Any]:
    """The last value of each field, in the order in which the fields first appeared."""
    return {name: value for operation in history for name, value in operation.fields.items()}


def tag(status: Status | None) -> str:
    return f"[code {status} ×{WEIGHTS[status]}]" if status and status != "fresh" else ""


def marks(note: Note) -> list[str]:
    """Whatever sets a note apart from the ordinary."""
    holds = {
        "decision": note.kind == "decision",
        f"P{note.priority}": note.priority != DEFAULT_PRIORITY,
        "private": note.private,
        "session": note.session,
        "retracted": note.retracted,
        "pending review": note.pending and not note.retracted,
        "superseded": not (note.live or note.retracted or note.pending),
    }
    return [f"[{mark}]" for mark in holds if holds[mark]]


def whereabouts(anchor: Anchor) -> str:
    place = anchor.place or anchor.origin
    return f"{'' if anchor.place else 'was '}{place}{f' {place.symbol}' if place.symbol else ''}"
