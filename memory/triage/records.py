"""What triage shows, and what it takes back."""

from typing import Literal, NamedTuple, get_args

from myc.anchors.records import CodeChange, Place, Renaming, Sighting, Status
from myc.memory.records import Author, is_task_id

Action = Literal["keep", "edit", "drop", "reanchor", "detach"]
ACTIONS: tuple[Action, ...] = get_args(Action)


class Diff(NamedTuple):
    """Some code as it was confirmed, beside today's."""

    # None where the code is new or its old text is not to be had, and where it is gone.
    old: Place | None
    new: Place | None
    # In the unified format, with the files' line numbers. Secrets are masked. Empty for equal text.
    hunks: str
    # All of the old text, masked too.
    old_text: str = ""

    def __str__(self) -> str:
        old = f"confirmed {self.old}" if self.old else "confirmed (not to be had)"
        new = f"today {self.new}" if self.new else "today (not found)"
        # A file's name may hold a line break.
        heading = [line.replace("\n", "\\n") for line in (f"--- {old}", f"+++ {new}")]
        return "\n".join([*heading, self.hunks or " (the same text)"])


class CandidatePlace(NamedTuple):
    """A place where an anchor's code may be now."""

    place: Place
    # Names it in a reply, from the asker's folder.
    target: str
    diff: Diff


class Commit(NamedTuple):
    id: str
    subject: str
    author: str
    time: str


class Confirmation(NamedTuple):
    """The confirmation that an item's diff starts from."""

    # None where it was not recorded, as by myc 0.1.0.
    by: Author | None
    time: str
    code: str
    # HEAD at the time, and whether anything was uncommitted.
    commit: str | None
    had_edits: bool


class TriageItem(NamedTuple):
    """One anchor to look at. A note with several anchors may have several."""

    # The id of the note or the task, and its text or title.
    note: str
    text: str
    anchor: str
    status: Status
    doubt: float
    suspect: bool
    reason: str
    changes: tuple[CodeChange, ...]
    renamed: tuple[Renaming, ...]
    # The text with today's names, if that differs.
    offered: str | None
    # Where the code is now, if one place can be named, and where it was confirmed.
    place: Place | None
    origin: Place
    # Today's code at `place`.
    code: str
    # Of the anchor's own code if that has changed, and then of what it depends on.
    diffs: tuple[Diff, ...]
    candidates: tuple[CandidatePlace, ...]
    confirmed: Confirmation
    # Items that were hit by the same change have the same key.
    group: str
    # Identifies the text and the code that this item shows.
    seen: str
    # Labels such as `[private]` or `[task]`.
    marks: tuple[str, ...] = ()
    # How many other anchors the note has.
    other_anchors: int = 0
    # The files that the note names, and that have been renamed or removed.
    lost_files: tuple[str, ...] = ()
    # The commits that changed the code since it was confirmed, newest first.
    commits: tuple[Commit, ...] = ()
    # Whether some of the change is in no commit yet.
    uncommitted: bool = False
    # Why the commits may not be all, in plain words.
    remarks: tuple[str, ...] = ()

    @property
    def diff(self) -> str:
        return "\n".join(map(str, self.diffs))

    @property
    def is_task(self) -> bool:
        return is_task_id(self.note)


class TriageAnswer(NamedTuple):
    """What to do about one item."""

    anchor: str
    action: Action
    # The new text, for `edit`. `reanchor` may have one too.
    text: str | None = None
    # Where the code is, for `reanchor`. `keep` and `edit` need one only if the code was not found.
    target: str | None = None
    # The item's `seen`. Without it, the reply is for whatever is there now.
    seen: str | None = None
    # The author's word that text which only might be a secret is none.
    not_secret: bool = False
    # Names the reply in an error, such as "line 3".
    label: str = ""


class Outcome(NamedTuple):
    anchor: str
    note: str
    action: Action
    # Where the anchor was confirmed. None if it was dropped or detached.
    place: Place | None


class Receipt(NamedTuple):
    """All that it takes to undo some replies."""

    operations: tuple[str, ...]
    # Where the anchors' code was last seen. A confirmation makes myc forget that.
    sightings: dict[str, Sighting]


class Settled(NamedTuple):
    outcomes: list[Outcome]
    by: Author
    receipt: Receipt
