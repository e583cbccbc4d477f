"""Decide which notes searches may return, and keep their words indexed.

A note *stands* if it counts here and is neither retracted nor unreviewed. It is live if no note that stands supersedes
it, directly or through others. Notes that supersede each other in a ring all stay live, since none is the latest.
"""

from __future__ import annotations

import json
from collections.abc import Collection

from myc.memory.notes import code_words
from myc.memory.notes.sources import split_source
from myc.workspace.database import Database
from myc.workspace.search.terms import index_terms

_STANDS = "away IS NULL AND NOT retracted AND NOT pending"


def _closure(name: str, start: str, step_from: str, step_to: str) -> str:
    return (
        f"{name} (id) AS ({start} UNION SELECT {step_to} FROM links JOIN {name} ON {step_from} = {name}.id"
        " WHERE kind = 'supersedes')"
    )


_OLDER = _closure("older", "SELECT value FROM json_each(?1)", "source", "target")
_NEWER = _closure("newer", "SELECT value FROM json_each(?1)", "target", "source")


def update(database: Database, notes: Collection[str]) -> None:
    """Call this for the notes that have changed, and for those whose incoming links have."""
    rows = database.rows(
        f"WITH RECURSIVE {_OLDER} SELECT id, number, text, tags, session, {_STANDS}, live,"
        " away NOT NULL AND NOT retracted,"
        " EXISTS (SELECT 1 FROM links WHERE target = notes.id AND kind = 'supersedes'),"
        " EXISTS (SELECT 1 FROM anchors WHERE note = notes.id) FROM notes WHERE id IN older ORDER BY number",
        json.dumps(list(notes)),
    )
    revision = database.value("SELECT coalesce(max(revision), 0) FROM notes")
    has_away = database.value("SELECT 1 FROM away_terms LIMIT 1")
    database.run("DELETE FROM superseded_in_session WHERE note IN (SELECT value FROM json_each(?))", _numbers(rows))
    for note, number, text, tags, session, stands, was_live, is_away, has_newer, has_anchors in rows:
        sessions = _superseding_sessions(database, note) if stands and has_newer else set()
        live = stands and sessions.isdisjoint((None, session))
        revision += 1
        database.run("UPDATE notes SET live = ?, revision = ? WHERE number = ?", live, revision, number)
        if was_live:
            database.run("DELETE FROM note_terms WHERE rowid = ?", number)
        elif has_away:
            database.run("DELETE FROM away_terms WHERE rowid = ?", number)
        if live or is_away:
            sql = f"INSERT INTO {'note_terms' if live else 'away_terms'} (rowid, terms) VALUES (?, ?)"
            database.run(sql, number, index_terms(" ".join([split_source(text)[0], *json.loads(tags)])))
        if has_anchors:
            code_words.reindex(database, note, number, live=live, was_live=was_live)
        for other in sessions if live and session is None else ():
            database.run("INSERT INTO superseded_in_session VALUES (?, ?)", number, other)


def superseded_by(database: Database, note: str) -> set[str]:
    """The note, and all that it supersedes, directly or through others."""
    return {older for (older,) in database.rows(f"WITH RECURSIVE {_OLDER} SELECT id FROM older", json.dumps([note]))}


def rings(database: Database) -> list[list[str]]:
    """The groups of live notes that supersede each other. Only a merge can make one."""
    sql = "SELECT DISTINCT target FROM links JOIN notes ON notes.id = target WHERE links.kind = 'supersedes' AND live"
    older = {note: superseded_by(database, note) for (note,) in database.rows(sql)}
    groups = {tuple(sorted(other for other in own if note in older.get(other, ()))) for note, own in older.items()}
    return sorted(list(group) for group in groups if len(group) > 1)


def _superseding_sessions(database: Database, note: str) -> set[str | None]:
    """The sessions of the notes that stand and supersede this one. None stands for the whole project."""
    rows = database.rows(
        f"WITH RECURSIVE {_OLDER}, {_NEWER} SELECT DISTINCT session FROM notes"
        f" WHERE id IN newer AND id NOT IN older AND {_STANDS}",
        json.dumps([note]),
    )
    return {session for (session,) in rows}


def _numbers(rows: list[tuple[str, int]]) -> str:
    return json.dumps([row[1] for row in rows])
