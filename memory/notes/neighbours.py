"""Find the few stored notes that a new one has to be compared with. Every question here uses an index."""

from __future__ import annotations

import json
import os
from collections.abc import Collection
from itertools import islice

from myc.anchors.records import NO_LINES, Place
from myc.memory.notes import reading
from myc.memory.notes.repeats import fingerprint, plain
from myc.memory.notes.view import NoteView
from myc.memory.records import Note
from myc.workspace.search.terms import name_phrase

# With more notes of one text than this, only those that were confirmed in the same file are looked at.
_MOST_FOLLOWED = 20
# The newest are taken, so that a write costs the same however many notes there are.
_MOST_IN_A_FILE = 200
_MOST_BY_WORDS = 10
_MOST_WORDS_SOUGHT = 12

_ANCHORS = "SELECT 1 FROM anchors WHERE note = notes.id AND NOT removed AND confirmations != '[]'"


def with_the_text(view: NoteView, text: str, paths: Collection[str]) -> list[Note]:
    """Oldest first, live or not. They have anchors if `paths` has any, and otherwise none. A candidate never has."""
    has_anchors = f"(pending OR EXISTS ({_ANCHORS}))" if paths else f"NOT EXISTS ({_ANCHORS})"
    condition = f"fingerprint = ? AND away IS NULL AND {has_anchors}"
    sql = f"SELECT number FROM notes WHERE {condition} ORDER BY number LIMIT {_MOST_FOLLOWED + 1}"
    numbers = [number for (number,) in view.database.rows(sql, fingerprint(text))]
    if paths and len(numbers) > _MOST_FOLLOWED:
        sql = "SELECT DISTINCT notes.number FROM anchors CROSS JOIN notes ON notes.id = note WHERE path = ?"
        rows = view.database.rows(f"{sql} AND {condition} ORDER BY 1", os.fsencode(min(paths)), fingerprint(text))
        numbers = [number for (number,) in rows]
    elif len(numbers) > _MOST_FOLLOWED:
        return [note for note in reading.select(view, condition, fingerprint(text)) if plain(note.text) == plain(text)]
    return [note for note in reading.numbered(view, numbers) if plain(note.text) == plain(text)] if numbers else []


def in_file(view: NoteView, path: str, moved_here: Collection[str]) -> list[Note]:
    """The live notes that were last confirmed in the file or on an area that covers it, and those of `moved_here`."""
    sql = "SELECT note FROM anchors WHERE path = ? AND NOT removed ORDER BY number DESC LIMIT ?"
    ids = {note for (note,) in view.database.rows(sql, os.fsencode(path), _MOST_IN_A_FILE)}
    ids.update(sorted(set(moved_here) - ids)[:_MOST_IN_A_FILE])
    ids.update(note for note, area in _on_areas(view) if area.holds(path))
    return _live(view, ids)


def in_area(view: NoteView, area: Place) -> list[Note]:
    """The live notes that were last confirmed in a file of the folder or glob, or on any area."""
    from myc.anchors.areas.patterns import fixed_start

    start = os.fsencode(fixed_start(area.path))
    sql = "SELECT note, path FROM anchors WHERE path >= ? AND path < ? AND NOT removed ORDER BY number DESC"
    rows = view.database.rows(sql, start, start + b"\xff")
    inside = islice((note for note, path in rows if area.holds(os.fsdecode(path))), _MOST_IN_A_FILE)
    return _live(view, {*inside, *(note for note, _ in _on_areas(view))})


def _on_areas(view: NoteView) -> list[tuple[str, Place]]:
    sql = "SELECT note, path FROM anchors WHERE is_area AND NOT removed ORDER BY number DESC LIMIT ?"
    return [(note, Place(os.fsdecode(path), *NO_LINES)) for note, path in view.database.rows(sql, _MOST_IN_A_FILE)]


def _live(view: NoteView, ids: Collection[str]) -> list[Note]:
    return reading.select(view, "+live AND id IN (SELECT value FROM json_each(?))", json.dumps(list(ids)))


def with_the_words(view: NoteView, words: list[str]) -> list[Note]:
    """Live notes without anchors that have all of the words, or one half of them."""
    phrases = [phrase for phrase in map(name_phrase, words[:_MOST_WORDS_SOUGHT]) if phrase != '""']
    middle = len(phrases) // 2
    groups = [phrases, phrases[:middle], phrases[middle:]] if middle > 1 else [phrases]
    sql = "SELECT rowid FROM note_terms WHERE note_terms MATCH ? ORDER BY rowid DESC LIMIT ?"
    found = (view.database.rows(sql, " AND ".join(group), _MOST_BY_WORDS) for group in groups if group)
    numbers = json.dumps([number for rows in found for (number,) in rows])
    return reading.select(view, f"number IN (SELECT value FROM json_each(?)) AND NOT EXISTS ({_ANCHORS})", numbers)


def was_written_since(
    view: NoteView, position: tuple[str, int], texts: Collection[str], notes: Collection[str]
) -> bool:
    """Whether the log has gained a note with one of these `plain` texts, or a change to one of these notes."""
    replica, sequence = position
    if view.log.position()[0] != replica:
        return True
    sql = "SELECT item, fields ->> 'text' FROM operations WHERE sequence > ? AND entity = 'note'"
    rows = view.log.database.rows(sql, sequence)
    return any(item in notes or (isinstance(text, str) and plain(text) in texts) for item, text in rows)
