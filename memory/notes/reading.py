"""Read notes from the log's tables. They come without their anchors, which `statuses` adds."""

from __future__ import annotations

import json
from collections.abc import Collection
from typing import Any

from myc.memory.records import Note
from myc.memory.storage.log import Log
from myc.workspace.errors import InputError

_COLUMNS = "notes.id, text, private, retracted, created, updated, kind, priority, tags, session, pending, live"


def find(log: Log, written: str) -> Note:
    """The note whose id starts as written, even if it is retracted."""
    return select(log, "id = ?", log.full_id("note", written))[0]


def find_active(log: Log, written: str) -> Note:
    """A note that may still be changed, linked and anchored."""
    note = find(log, written)
    if note.retracted:
        raise InputError("retracted", f"{note.id} was retracted. Write a new note with `myc remember`.")
    if note.pending:
        raise InputError("pending", f"{note.id} is waiting for review. `myc review confirm {note.id}` makes it a note.")
    return note


def with_ids(log: Log, ids: Collection[str]) -> list[Note]:
    return select(log, "id IN (SELECT value FROM json_each(?))", json.dumps(list(ids)))


def numbered(log: Log, numbers: list[int]) -> list[Note]:
    """The notes with these row numbers, in the order given."""
    rows = log.database.rows(
        f"SELECT {_COLUMNS} FROM json_each(?) AS wanted CROSS JOIN notes ON number = wanted.value ORDER BY wanted.key",
        json.dumps(numbers),
    )
    return list(map(_note, rows))


def live(log: Log) -> list[Note]:
    """The live notes of every session."""
    return select(log, "live")


def retracted(log: Log) -> list[Note]:
    return select(log, "NOT live AND retracted")


def superseded(log: Log) -> list[Note]:
    return select(log, "NOT live AND NOT retracted AND NOT pending")


def count_live(log: Log) -> tuple[int, int]:
    """How many notes are live, and how many of those are private."""
    total, private = log.database.rows("SELECT count(*), count(*) FILTER (WHERE private) FROM notes WHERE live")[0]
    return total, private


def count_pending(log: Log) -> int:
    return int(log.database.value("SELECT count(*) FROM notes WHERE NOT live AND pending AND NOT retracted"))


def earlier_texts(log: Log, note: Note) -> list[str]:
    """Oldest first."""
    return [operation.fields["text"] for operation in log.history(note.id) if "text" in operation.fields][:-1]


def with_labels(log: Log, numbers: list[int], kind: str | None, tags: Collection[str]) -> set[int]:
    """Keep the numbers of the notes that are of this kind and have all these tags."""
    sql = "SELECT number, kind, tags FROM notes WHERE number IN (SELECT value FROM json_each(?))"
    rows = log.database.rows(sql, json.dumps(numbers))
    wanted = set(tags)
    return {number for number, own, listed in rows if kind in (None, own) and wanted.issubset(json.loads(listed))}


def select(log: Log, condition: str, *parameters: Any) -> list[Note]:
    """Oldest first."""
    rows = log.database.rows(f"SELECT {_COLUMNS} FROM notes WHERE {condition} ORDER BY number", *parameters)
    return list(map(_note, rows))


def _note(row: tuple[Any, ...]) -> Note:
    item, text, private, is_retracted, created, updated, kind, priority, tags, session, pending, is_live = row
    labels = (kind, priority, tuple(json.loads(tags)))
    return Note(
        item, text, bool(private), bool(is_retracted), created, updated, *labels, session, bool(pending), bool(is_live)
    )
