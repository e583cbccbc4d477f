"""The records that memory stores and answers with."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from myc.anchors.records import WEIGHTS, ChangedDependency, CodeChange, Place, Renaming, Status

KINDS = ("decision", "note")
# From 0, the highest, to 4.
PRIORITIES = range(5)
DEFAULT_PRIORITY = 2
_MOST_BRANCHES_NAMED = 3

# Tells the caller that something was skipped, stale, cut or degraded.
Warn = Callable[[str], None]


class Edit(NamedTuple):
    """An operation before the log has stamped it."""

    entity: str
    item: str
    fields: dict[str, Any]
    # A private operation never leaves this machine.
    private: bool


class Operation(NamedTuple):
    id: str
    replica: str
    clock: int
    version: int
    # The time is only for people to read. The clock decides the order.
    time: str
    entity: str
    item: str
    fields: dict[str, Any]
    # These three are this machine's knowledge, and never travel in git.
    private: bool
    # Whether it was written on this machine. One of an earlier format is "presumed", until a file shows otherwise.
    origin: Literal["own", "presumed", "foreign"] = "foreign"
    # Whether it was here before notes followed branches. It then counts on all of them, as it always did.
    inherited: bool = False

    @property
    def own(self) -> bool:
        return self.origin != "foreign"


# The parts of an operation that a line in git holds.
SHARED_PARTS = Operation._fields[: Operation._fields.index("private")]


class History(NamedTuple):
    """The operations on one item, from all branches and as they count in one checkout."""

    whole: list[Operation]
    counted: list[Operation]
    is_on_another_ref: bool


class Author(NamedTuple):
    """Who wrote an operation. It is stored in the fields `by` and `agent`."""

    name: str
    # Whether a coding agent wrote it, working for that person.
    is_agent: bool = False

    def __str__(self) -> str:
        return f"{self.name}'s agent" if self.is_agent else self.name


def author_of(operation: Operation) -> Author | None:
    """None where it was not recorded, as by myc 0.1.0."""
    name = operation.fields.get("by")
    return Author(name, operation.fields.get("agent") is True) if isinstance(name, str) else None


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
    # The id of the confirmation whose code is here, in place or moved. None if the code has changed since all of them.
    confirmation: str | None = None
    # From 0 to 1: how likely it is that the note no longer holds. 0 if nothing that it rests on has changed.
    doubt: float = 0.0
    # Whether someone should read the note again.
    suspect: bool = False
    # What changed since it was confirmed. Those that bear most on the note come first.
    changes: tuple[CodeChange, ...] = ()
    # The names in the note's text that the code has since changed.
    renamed: tuple[Renaming, ...] = ()
    # The constants, callees and named things whose changes are among those above.
    dependencies: tuple[ChangedDependency, ...] = ()
    # Who made the confirmation that the verdict is about, if that was recorded.
    confirmed_by: Author | None = None

    @property
    def weight(self) -> float:
        return WEIGHTS[self.status]

    def overlaps(self, start: int, end: int) -> bool:
        """Whether its code is now on any of these lines of its file. An area is on all lines of its files."""
        return self.place is not None and (self.place.is_area or (self.place.start <= end and start <= self.place.end))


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
    # Set where the note stands otherwise for another version of its code, as in "edited for later code".
    other_code: str | None = None
    # None for a note that counts here. Otherwise the branches that carry it, of which there may be none any more.
    branches: tuple[str, ...] | None = None
    # Whether the note is shared, but this text of it stays on this machine.
    private_edit: bool = False

    @property
    def status(self) -> Status | None:
        """The status of its best anchor."""
        return max(self.anchors, key=lambda anchor: anchor.weight).status if self.anchors else None

    @property
    def weight(self) -> float:
        return WEIGHTS[self.status] if self.status else 1.0

    @property
    def doubt(self) -> float:
        """That of its most doubtful anchor, since one change is enough to make a note false."""
        return max((anchor.doubt for anchor in self.anchors), default=0.0)

    @property
    def suspect(self) -> bool:
        return any(anchor.suspect for anchor in self.anchors)


class Event(NamedTuple):
    """What a transcript reader makes of a record. Tool results never become events."""

    kind: Literal["user", "agent", "read", "edit"]
    # What was said, or the file's path.
    text: str


def is_task_id(item: str) -> bool:
    return item.startswith("t-")


def folded(history: list[Operation]) -> dict[str, Any]:
    """The last value of each field, in the order in which the fields first appeared."""
    return {name: value for operation in history for name, value in operation.fields.items()}


def members(fields: dict[str, Any], family: str) -> dict[str, Any]:
    """The fields named `family:KEY` that are set, by their keys."""
    prefix = f"{family}:"
    return {name.removeprefix(prefix): value for name, value in fields.items() if value and name.startswith(prefix)}


def with_anchors(notes: list[Note], anchors: list[Anchor]) -> list[Note]:
    by_note: dict[str, list[Anchor]] = {note.id: [] for note in notes}
    for anchor in anchors:
        by_note[anchor.note].append(anchor)
    return [note._replace(anchors=tuple(by_note[note.id])) for note in notes]


def tag(status: Status | None) -> str:
    return f"[code {status} ×{WEIGHTS[status]}]" if status and status != "fresh" else ""


def marks(note: Note) -> list[str]:
    """Labels such as `[decision]`, for each way in which a note differs from the default."""
    holds = {
        "decision": note.kind == "decision",
        f"P{note.priority}": note.priority != DEFAULT_PRIORITY,
        "private": note.private,
        "private edit": note.private_edit,
        "session": note.session,
        "retracted": note.retracted,
        "pending review": note.pending and not note.retracted,
        "superseded": not (note.live or note.retracted or note.pending) and note.branches is None,
        f"{note.other_code}": note.other_code,
        f"on {_some_of(note.branches or ())}": note.branches is not None,
    }
    return [f"[{mark}]" for mark in holds if holds[mark]]


def _some_of(branches: tuple[str, ...]) -> str:
    more = len(branches) - _MOST_BRANCHES_NAMED
    return (", ".join(branches[:_MOST_BRANCHES_NAMED]) or "no branch") + (f" and {more:,} more" if more > 0 else "")


def whereabouts(anchor: Anchor) -> str:
    place = anchor.place or anchor.origin
    return f"{'' if anchor.place else 'was '}{place}{f' {place.symbol}' if place.symbol else ''}"
