"""Derive each item's row from its operations. The latest value of each field wins."""

from __future__ import annotations

import json
from collections.abc import Callable

from myc.memory.records import DEFAULT_PRIORITY, Operation, folded
from myc.memory.storage import task_tables
from myc.workspace.database import Database
from myc.workspace.search.terms import TOKENIZER, index_terms

# Raise this when the tables, a deriver or the search terms change, or when a new kind or version of
# operation becomes readable. The tables are then derived again from the log, so they need no migrations.
VERSION = 5
SCHEMA = f"""
DROP TABLE IF EXISTS notes;
DROP TABLE IF EXISTS note_terms;
DROP TABLE IF EXISTS anchors;
DROP TABLE IF EXISTS links;
DROP TABLE IF EXISTS facts;

CREATE TABLE notes (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    text TEXT NOT NULL,
    private INTEGER NOT NULL,
    retracted INTEGER NOT NULL,
    created TEXT NOT NULL,
    updated TEXT NOT NULL,
    kind TEXT NOT NULL,
    priority INTEGER NOT NULL,
    tags TEXT NOT NULL,
    session TEXT,
    pending INTEGER NOT NULL,
    -- When its text was written, in seconds.
    written INTEGER NOT NULL,
    -- See `_update_liveness`.
    live INTEGER NOT NULL DEFAULT FALSE,
    -- Rises whenever any note's text or liveness changes, so that vectors can follow.
    revision INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX notes_by_revision ON notes (revision, live);
CREATE INDEX notes_by_importance ON notes (priority, kind, written DESC, number DESC) WHERE live;
CREATE INDEX notes_out_of_use ON notes (pending, retracted) WHERE NOT live;
CREATE INDEX notes_of_sessions ON notes (session) WHERE live AND session IS NOT NULL;

CREATE TABLE links (id TEXT PRIMARY KEY, source TEXT NOT NULL, target TEXT NOT NULL, kind TEXT NOT NULL);
CREATE INDEX links_by_source ON links (source);
CREATE INDEX links_by_target ON links (target);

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
CREATE INDEX anchors_by_revision ON anchors (revision);

-- The facts that `myc sync` has yet to publish. Each row is one line, in the syntax of the facts' files.
CREATE TABLE facts (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    tier TEXT NOT NULL,
    line TEXT NOT NULL,
    removed INTEGER NOT NULL,
    revision INTEGER NOT NULL
);
CREATE INDEX facts_by_revision ON facts (revision);
{task_tables.SCHEMA}
"""


def _note(database: Database, history: list[Operation], sequence: int) -> None:
    fields = folded(history)
    if "text" not in fields:
        return  # The operation that created it has not arrived yet.
    note = history[0].item
    worded = next(operation for operation in reversed(history) if "text" in operation.fields)
    database.run(
        "INSERT INTO notes (id, text, private, retracted, created, updated, kind, priority, tags, session, pending,"
        " written) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce(unixepoch(?), 0)) ON CONFLICT (id) DO UPDATE"
        " SET (text, private, retracted, created, updated, kind, priority, tags, session, pending, written)"
        " = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, excluded.written)",
        note,
        fields["text"],
        all(operation.private for operation in history),
        bool(fields.get("retracted")),
        fields.get("written", history[0].time),
        history[-1].time,
        fields.get("kind", "note"),
        fields.get("priority", DEFAULT_PRIORITY),
        json.dumps(fields.get("tags", [])),
        fields.get("session"),
        # Another machine may have confirmed the same candidate, earlier by the clock.
        bool(fields.get("pending")) and all(operation.private for operation in history),
        worded.fields.get("written", worded.time),
    )
    older = database.rows("SELECT target FROM links WHERE source = ? AND kind = 'supersedes'", note)
    for affected in (note, *(target for (target,) in older)):
        _update_liveness(database, affected)
    # Anchors are followed only while their note is here and not retracted, and they may have arrived first.
    database.run("UPDATE anchors SET revision = max(revision, ?) WHERE note = ?", sequence, history[0].item)


def _link(database: Database, history: list[Operation], sequence: int) -> None:
    fields = folded(history)
    database.run("DELETE FROM links WHERE id = ?", history[0].item)
    if "target" in fields:
        if not fields.get("removed"):
            row = (history[0].item, fields["source"], fields["target"], fields["kind"])
            database.run("INSERT INTO links VALUES (?, ?, ?, ?)", *row)
        _update_liveness(database, fields["target"])


def _update_liveness(database: Database, note: str) -> None:
    """A note is live unless it is retracted, unreviewed, or superseded by one that is neither."""
    for number, text, tags, live, was_live in database.rows(
        "SELECT number, text, tags, NOT retracted AND NOT pending AND NOT EXISTS ("
        " SELECT 1 FROM links JOIN notes AS newer ON newer.id = source WHERE target = notes.id"
        " AND links.kind = 'supersedes' AND NOT newer.retracted AND NOT newer.pending), live FROM notes WHERE id = ?",
        note,
    ):
        sql = "UPDATE notes SET live = ?, revision = (SELECT max(revision) + 1 FROM notes) WHERE number = ?"
        database.run(sql, live, number)
        if was_live:
            database.run("DELETE FROM note_terms WHERE rowid = ?", number)
        if live:
            terms = index_terms(" ".join([text, *json.loads(tags)]))
            database.run("INSERT INTO note_terms (rowid, terms) VALUES (?, ?)", number, terms)


def _anchor(database: Database, history: list[Operation], sequence: int) -> None:
    fields = folded(history)
    if "capture" in fields:
        database.run(
            "INSERT INTO anchors VALUES (NULL, ?, ?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET removed = excluded.removed, revision = excluded.revision",
            history[0].item,
            fields["note"],
            bool(fields.get("removed")),
            sequence,
        )


def _fact(database: Database, history: list[Operation], sequence: int) -> None:
    """Shared facts travel in their own files, so an operation that came through git never adds one."""
    fields = folded([operation for operation in history if operation.private])
    if "line" in fields:
        database.run(
            "INSERT INTO facts VALUES (NULL, ?, ?, ?, ?, ?)"
            " ON CONFLICT (id) DO UPDATE SET removed = excluded.removed, revision = excluded.revision",
            history[0].item,
            fields["tier"],
            fields["line"],
            bool(fields.get("removed")),
            sequence,
        )


DERIVERS: dict[str, Callable[[Database, list[Operation], int], None]] = {
    "note": _note,
    "anchor": _anchor,
    "link": _link,
    "task": task_tables.derive,
    "fact": _fact,
}
# The entities whose operations may travel in git.
SHARED_ENTITIES = ("note", "anchor", "link", "task")
