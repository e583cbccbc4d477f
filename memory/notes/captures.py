"""Read anchors from the log: their captures, and which of them are still followed."""

import json
from collections.abc import Collection
from typing import NamedTuple

from myc.anchors.records import Capture, capture_from
from myc.memory.records import folded
from myc.memory.storage.log import Log

# An anchor belongs to a note or to a task. It is followed until that is retracted or closed.
_FOLLOWED = (
    "NOT removed AND (EXISTS (SELECT 1 FROM notes WHERE notes.id = note AND NOT retracted)"
    " OR EXISTS (SELECT 1 FROM tasks WHERE tasks.id = note AND status != 'closed'))"
)
# A closed task can be opened again, so its anchors keep their evidence.
_MAY_BE_FOLLOWED = "NOT removed AND NOT EXISTS (SELECT 1 FROM notes WHERE notes.id = note AND retracted)"


class Followed(NamedTuple):
    id: str
    # Orders anchors by their arrival in this log.
    number: int
    note: str


class CaptureSource(NamedTuple):
    """The old versions of files that one capture is compared with."""

    anchor: str
    content: str
    baseline: str | None


def captures_of(log: Log, anchor: str) -> list[Capture]:
    """Oldest first."""
    operations = [operation for operation in log.history(anchor) if "capture" in operation.fields]
    return [capture_from(operation.fields["capture"]) for operation in operations]


def followed(log: Log, anchors: Collection[str]) -> list[Followed]:
    """Keep those of the anchors that are still followed."""
    sql = f"SELECT id, number, note FROM anchors WHERE {_FOLLOWED} AND id IN (SELECT value FROM json_each(?))"
    return list(map(Followed._make, log.database.rows(f"{sql} ORDER BY number", json.dumps(list(anchors)))))


def anchors_of(log: Log, notes: Collection[str]) -> list[str]:
    sql = "SELECT id FROM anchors WHERE note IN (SELECT value FROM json_each(?))"
    return [anchor for (anchor,) in log.database.rows(sql, json.dumps(list(notes)))]


def written_after(log: Log, sequence: int, most: int = -1) -> list[str]:
    """The anchors that were written, or whose note or task was, after this place in the log."""
    return [
        anchor for (anchor,) in log.database.rows("SELECT id FROM anchors WHERE revision > ? LIMIT ?", sequence, most)
    ]


def sources_in_use(log: Log) -> list[CaptureSource]:
    """One row for each capture of each anchor that is followed, or may be again."""
    rows = log.database.rows(
        "SELECT item, fields ->> '$.capture.content', fields ->> '$.capture.baseline'"
        f" FROM operations WHERE item IN (SELECT id FROM anchors WHERE {_MAY_BE_FOLLOWED})"
        " AND fields -> 'capture' NOT NULL"
    )
    return list(map(CaptureSource._make, rows))


def is_shared(log: Log, anchor: str, note: str) -> bool:
    """Whether colleagues may see both the anchor and its note."""
    histories = [log.history(item) for item in (anchor, note)]
    fields = folded(histories[1])
    return not (fields.get("session") or fields.get("pending") or any(history[0].private for history in histories))
