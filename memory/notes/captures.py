"""Read anchors: their captures, and which of them are still followed."""

import json
from collections.abc import Collection
from typing import NamedTuple

from myc.anchors.records import Capture, capture_from
from myc.memory.notes.tables import OwnerState
from myc.memory.notes.view import NoteView
from myc.memory.records import Operation, folded

_AMONG = "IN (SELECT value FROM json_each(?))"
# An anchor belongs to a note or to a task. It is followed while it counts here, until that is retracted or closed.
_FOLLOWED = f"NOT removed AND confirmations != '[]' AND owner_state IN ('{OwnerState.ACTIVE}', '{OwnerState.DORMANT}')"
# Any other may be followed again on another branch, or when its task is opened again. So it keeps its evidence.
_ENDED = f"(removed OR owner_state = '{OwnerState.RETRACTED}')"


class Followed(NamedTuple):
    id: str
    # Orders anchors by their arrival in this log.
    number: int
    note: str
    # Whether its verdict takes part in choosing its note's text.
    chooses_text: bool
    # Whether its note is retracted, unless the verdicts find code that the retraction was not for.
    is_dormant: bool


class CaptureSource(NamedTuple):
    """The old versions of files that one capture is compared with."""

    anchor: str
    content: str
    baseline: str | None


def captures_of(view: NoteView, anchor: str) -> list[Capture]:
    """Those that count here, oldest first."""
    return list(captures_in(view.history(anchor)).values())


def captures_in(history: list[Operation]) -> dict[str, Capture]:
    """By the id of the confirmation."""
    return {each.id: capture_from(each.fields["capture"]) for each in history if "capture" in each.fields}


def followed(view: NoteView, anchors: Collection[str]) -> list[Followed]:
    """Keep those of the anchors that are still followed."""
    rows = view.database.rows(
        "SELECT id, number, note, EXISTS (SELECT 1 FROM notes WHERE notes.id = note AND depends_on_code),"
        f" owner_state = '{OwnerState.DORMANT}' FROM anchors WHERE {_FOLLOWED} AND id {_AMONG} ORDER BY number",
        json.dumps(list(anchors)),
    )
    return list(map(Followed._make, rows))


def with_fellows(view: NoteView, anchors: Collection[str]) -> set[str]:
    """Add the other anchors of their notes, where a note's text is chosen by all of its anchors together."""
    rows = view.database.rows(
        "SELECT fellow.id FROM anchors JOIN notes ON notes.id = anchors.note AND depends_on_code"
        f" JOIN anchors AS fellow ON fellow.note = notes.id WHERE anchors.id {_AMONG}",
        json.dumps(list(anchors)),
    )
    return {*anchors, *(fellow for (fellow,) in rows)}


def has_ended_among(view: NoteView, anchors: Collection[str]) -> bool:
    return bool(view.database.value(f"SELECT 1 FROM anchors WHERE {_ENDED} AND id {_AMONG}", json.dumps(list(anchors))))


def anchors_of(view: NoteView, notes: Collection[str]) -> list[str]:
    """Those of other branches too."""
    rows = view.database.rows(f"SELECT id FROM anchors WHERE note {_AMONG}", json.dumps(list(notes)))
    return [anchor for (anchor,) in rows]


def written_after(view: NoteView, revision: int, most: int = -1) -> list[str]:
    """The anchors that have changed, or whose note or task has, since this revision of the view."""
    rows = view.database.rows("SELECT id FROM anchors WHERE revision > ? LIMIT ?", revision, most)
    return [anchor for (anchor,) in rows]


def sources_in_use(view: NoteView) -> list[CaptureSource]:
    """One row for each capture of each anchor that is followed, or may be again."""
    ended = [anchor for (anchor,) in view.database.rows(f"SELECT id FROM anchors WHERE {_ENDED}")]
    # They are read from the log, which may have an anchor that another process has written just now.
    rows = view.log.database.rows(
        "SELECT item, fields ->> '$.capture.content', fields ->> '$.capture.baseline' FROM operations"
        f" WHERE item >= 'a-' AND item < 'a.' AND item NOT {_AMONG} AND fields -> 'capture' NOT NULL",
        json.dumps(ended),
    )
    return list(map(CaptureSource._make, rows))


def has_private_capture(view: NoteView, anchor: str) -> bool:
    return any(each.private and "capture" in each.fields for each in view.history(anchor))


def is_shared(view: NoteView, anchor: str, note: str) -> bool:
    """Whether colleagues may see both the anchor and its note."""
    histories = [view.log.history(item) for item in (anchor, note)]
    fields = folded(histories[1])
    # A confirmed candidate began as a private operation, whose text the confirmation repeats.
    is_private = any(each.private and "source" not in each.fields for history in histories for each in history)
    return not (fields.get("session") or fields.get("pending") or is_private)
