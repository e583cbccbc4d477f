"""The one rule for derived state: a part is current if it was made from the sources that there are now.

Every database that holds derived parts has the same `made_from` table, with one row for each part. A part and its
row are written in one transaction, so the two cannot disagree.
"""

from __future__ import annotations

import json
from binascii import crc32
from collections.abc import Callable, Mapping
from typing import Any

from myc.workspace.database import Database, open_rebuildable

# Each source's name, with a value that changes whenever that source does.
Sources = Mapping[str, Any]

# `value` holds the part itself, for those that are one JSON value and need no tables.
MADE_FROM = "CREATE TABLE made_from (part TEXT PRIMARY KEY, sources TEXT NOT NULL, value TEXT)"


def open_derived(path: str, schema: str = "") -> Database:
    """A file that is damaged, or has other tables than these, starts afresh. So a schema needs no version number."""
    schema = f"{MADE_FROM};\n{schema}"
    return open_rebuildable(path, schema, version=crc32(schema.encode()) >> 1)


def is_current(database: Database, part: str, sources: Sources) -> bool:
    return made_from(database, part) == sources


def made_from(database: Database, part: str) -> Sources:
    """Empty if the part was never made. A part that can be updated piecemeal uses this to see what has changed."""
    recorded: Sources = json.loads(database.value("SELECT sources FROM made_from WHERE part = ?", part) or "{}")
    return recorded


def record(database: Database, part: str, sources: Sources) -> None:
    """Call this in the transaction that writes the part."""
    database.run("INSERT OR REPLACE INTO made_from VALUES (?, ?, NULL)", part, json.dumps(sources))


def forget(database: Database, part: str) -> None:
    """After this the part is not current for any sources."""
    database.run("DELETE FROM made_from WHERE part = ?", part)


def last_value(database: Database, part: str) -> Any:
    """A part that is one JSON value, current or not, for making the next one from. None if it was never made."""
    return json.loads(database.value("SELECT value FROM made_from WHERE part = ?", part) or "null")


def remembered(database: Database, part: str, sources: Sources, make: Callable[[], Any]) -> Any:
    """A part that is one JSON value: the stored one if it is current, and otherwise a new one from `make`."""
    with database.snapshot():
        if is_current(database, part, sources):
            return json.loads(database.value("SELECT value FROM made_from WHERE part = ?", part))
    return json.loads(keep(database, part, sources, make()))


def keep(database: Database, part: str, sources: Sources, value: Any) -> str:
    """Store a part that is one JSON value, and return that as text."""
    text = json.dumps(value)
    database.run("INSERT OR REPLACE INTO made_from VALUES (?, ?, ?)", part, json.dumps(sources), text)
    return text
