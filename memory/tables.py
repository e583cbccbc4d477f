"""Derive each item's row from its operations. The latest value of each field wins."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from myc.workspace.database import Database
from myc.workspace.terms import TOKENIZER, index_terms

if TYPE_CHECKING:
    from myc.memory.log import Operation

# Raise this when the tables, a deriver or the search terms change, or when a new kind or version of
# operation becomes readable. The tables are then derived again from the log, so they need no migrations.
VERSION = 1
SCHEMA = f"""
DROP TABLE IF EXISTS notes;
DROP TABLE IF EXISTS note_terms;
DROP TABLE IF EXISTS anchors;

CREATE TABLE notes (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    text TEXT NOT NULL,
    private INTEGER NOT NULL,
    retracted INTEGER NOT NULL,
    created TEXT NOT NULL,
    updated TEXT NOT NULL
);
CREATE VIRTUAL TABLE note_terms USING fts5 (terms, content = '', contentless_delete = 1, tokenize = '{TOKENIZER}');

CREATE TABLE anchors (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    note TEXT NOT NULL,
    removed INTEGER NOT NULL,
    -- The sequence of the last operation on it.
    revision INTEGER NOT NULL
);
CREATE INDEX anchors_by_note ON anchors (note);
CREATE INDEX anchors_by_revision ON anchors (revision)
"""


def _note(database: Database, history: list[Operation], sequence: int) -> None:
    fields = _folded(history)
    if "text" not in fields:
        return  # The operation that created it has not arrived yet.
    retracted = bool(fields.get("retracted"))
    number = database.value(
        "INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET text = excluded.text,"
        " retracted = excluded.retracted, created = excluded.created, updated = excluded.updated RETURNING number",
        history[0].item,
        fields["text"],
        history[0].private,
        retracted,
        history[0].time,
        history[-1].time,
    )
    if len(history) > 1:
        database.run("DELETE FROM note_terms WHERE rowid = ?", number)
    if not retracted:
        database.run("INSERT INTO note_terms (rowid, terms) VALUES (?, ?)", number, index_terms(fields["text"]))
    # Anchors are followed only while their note is here and not retracted, and they may have arrived first.
    database.run("UPDATE anchors SET revision = max(revision, ?) WHERE note = ?", sequence, history[0].item)


def _anchor(database: Database, history: list[Operation], sequence: int) -> None:
    fields = _folded(history)
    if "capture" in fields:
        database.run(
            "INSERT INTO anchors VALUES (NULL, ?, ?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET removed = excluded.removed, revision = excluded.revision",
            history[0].item,
            fields["note"],
            bool(fields.get("removed")),
            sequence,
        )


def _folded(history: list[Operation]) -> dict[str, Any]:
    return {name: value for operation in history for name, value in operation.fields.items()}


DERIVERS: dict[str, Callable[[Database, list[Operation], int], None]] = {"note": _note, "anchor": _anchor}
