"""Where some code stood in a commit, and what that commit did to it."""

from typing import Any, Literal, NamedTuple

from myc.anchors.records import Place

Scope = Literal["definition", "lines", "file"]
# What a commit did to the code.
Action = Literal[
    "introduced",
    "extracted",
    "moved",
    "renamed",
    "changed",
    # It changed only comments, in the code or just above it.
    "commented",
    # It is a merge, and has lines that none of its parents had.
    "merged",
    # The code came from one of several places.
    "unclear",
    # It changed only the doc comment above a definition, such as its Javadoc.
    "documented",
    "reformatted",
]
# These leave the code itself as it was.
MINOR_ACTIONS = ("documented", "reformatted")
Reason = Literal["shallow", "undecidable", "missing", "unreadable", "limit"]


class Position(NamedTuple):
    commit: str
    path: str
    # Git's id for that version of the file.
    content: str
    scope: Scope
    # Both are 0 for a file.
    start: int
    end: int
    symbol: str | None
    # False for code in the working tree, whose `commit` is HEAD.
    is_committed: bool = True

    @property
    def place(self) -> Place:
        return Place(self.path, self.start, self.end, self.symbol)


class Stop(NamedTuple):
    """Why the code's history is not known before some commit."""

    reason: Reason
    commit: str
    # The files or places that it is about.
    about: tuple[str, ...] = ()


class Step(NamedTuple):
    # When the commit was made.
    time: int
    # Empty if the commit left the code as it was.
    actions: tuple[Action, ...] = ()
    # The same code in the latest commits before this one that changed its file.
    earlier: tuple[Position, ...] = ()
    # If the code is new: the other code from which it was taken, in a parent of this commit.
    sources: tuple[Position, ...] = ()
    stop: Stop | None = None
    # False if a fetch, or an edit to another file, could change it.
    is_final: bool = True

    @classmethod
    def from_json(cls, stored: list[Any]) -> "Step":
        time, actions, earlier, sources, stop, _ = stored
        stop = stop and Stop(stop[0], stop[1], tuple(stop[2]))
        return cls(time, tuple(actions), tuple(map(Position._make, earlier)), tuple(map(Position._make, sources)), stop)
