"""Where each anchor stands in this checkout. It is judged from the files, so it is never synced."""

from __future__ import annotations

import json
import os
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from myc.anchors.records import NO_LINES, ChangedDependency, CodeChange, Place, Renaming, Status
from myc.indexer import listing
from myc.memory.records import Anchor, Author, Note, with_anchors
from myc.memory.statuses import doubt_sources
from myc.memory.statuses.grounds import Grounds
from myc.workspace import derived, state
from myc.workspace.derived import Sources
from myc.workspace.root import Workspace
from myc.workspace.stamps import UNSETTLED

if TYPE_CHECKING:
    from myc.memory.statuses.lookouts import Lookout

# The stamp of a watched file that does not exist.
MISSING = -1

_PART = "statuses"
_SCHEMA = """
CREATE TABLE places (
    anchor TEXT PRIMARY KEY,
    number INTEGER NOT NULL,
    note TEXT NOT NULL,
    status TEXT NOT NULL,
    path BLOB,
    record TEXT NOT NULL,
    -- For a verdict that took a search of other files: what would change it. See `lookouts.py`.
    lookout TEXT,
    -- Whether the time ran out while its code was followed through history.
    is_unfinished INTEGER NOT NULL,
    -- What it takes to work out the doubt again without the verdict. See `Grounds`.
    grounds TEXT NOT NULL,
    -- Whether it is on a folder or a glob, which `path` then is.
    is_area INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX places_of_areas ON places (path, anchor) WHERE is_area;
CREATE INDEX places_by_note ON places (note, status);
CREATE INDEX places_by_path ON places (path);
CREATE INDEX places_in_doubt ON places (anchor) WHERE status != 'fresh';
CREATE INDEX places_searched ON places (anchor) WHERE lookout IS NOT NULL;
CREATE INDEX places_unfinished ON places (anchor) WHERE is_unfinished;

-- The files that each verdict rests on. Those outside the index, such as ignored ones, have a stamp.
-- `chooses_for` is the note, if the verdict takes part in choosing its text. A retracted note has only these rows.
CREATE TABLE watches (
    path BLOB, anchor TEXT, stamp INTEGER, chooses_for TEXT, PRIMARY KEY (path, anchor)
) WITHOUT ROWID;
CREATE INDEX watches_choosing ON watches (chooses_for, stamp) WHERE chooses_for IS NOT NULL;
CREATE INDEX watches_by_anchor ON watches (anchor);
CREATE INDEX watches_unlisted ON watches (path) WHERE stamp IS NOT NULL;

-- See `anchors/findings.py`.
CREATE TABLE findings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- See `scanned_texts.py`. A file with no row was as the commit has it, and NULL stands for an unknown text.
CREATE TABLE scanned_commit (id TEXT NOT NULL);
CREATE TABLE scanned_files (path BLOB PRIMARY KEY, text BLOB)
"""
_IN = "IN (SELECT value FROM json_each(?))"


class Entry(NamedTuple):
    """A verdict, with what it takes to know when it is out of date."""

    number: int
    anchor: Anchor
    # The files that it rests on, with a stamp for those outside the index.
    watches: dict[str, int | None]
    # None if the verdict rests on those files alone.
    lookout: Lookout | None
    # See `Followed`.
    chooses_text: bool = False
    # Whether its note is retracted for the code that is here. Its files are then watched, and it has no place.
    is_asleep: bool = False
    # See `Verdict`.
    is_unfinished: bool = False
    grounds: Grounds = Grounds()


class Places:
    def __init__(self, workspace: Workspace) -> None:
        self.database = derived.open_derived(workspace.local_file(state.PLACES), f"{_SCHEMA};{doubt_sources.SCHEMA}")
        self.doubt_sources = doubt_sources.DoubtSources(self.database)

    def all(self) -> list[Anchor]:
        return self._anchors("TRUE")

    def named(self, anchors: Collection[str]) -> list[Anchor]:
        return self._anchors(f"anchor {_IN}", json.dumps(list(anchors)))

    def of_notes(self, notes: Collection[str]) -> list[Anchor]:
        return self._anchors(f"note {_IN}", json.dumps(list(notes)))

    def add_anchors(self, notes: list[Note]) -> list[Note]:
        return with_anchors(notes, self.of_notes([note.id for note in notes]))

    def in_file(self, path: str) -> list[Anchor]:
        """With those on the folders and globs that cover it."""
        if areas := self.covering([path]):
            return self._anchors(f"path = ? OR anchor {_IN}", os.fsencode(path), json.dumps(list(areas)))
        return self._anchors("path = ?", os.fsencode(path))

    def covering(self, paths: Collection[str]) -> set[str]:
        """The anchors on folders and globs that cover any of these files."""
        rows = self.database.rows("SELECT path, anchor FROM places INDEXED BY places_of_areas WHERE is_area")
        areas = {area for area, _ in rows if area}
        covering = {area for area in areas if any(map(Place(os.fsdecode(area), *NO_LINES).holds, paths))}
        return {anchor for area, anchor in rows if area in covering}

    def of_areas(self) -> list[Anchor]:
        return self._anchors("anchor IN (SELECT anchor FROM places INDEXED BY places_of_areas WHERE is_area)")

    def paths(self) -> set[str]:
        """The files that hold an anchor."""
        rows = self.database.rows(
            "SELECT path FROM places EXCEPT SELECT path FROM places INDEXED BY places_of_areas WHERE is_area"
        )
        return {os.fsdecode(path) for (path,) in rows if path}

    def without_a_place(self) -> list[Anchor]:
        """Of code, and not of areas."""
        return self._anchors("path IS NULL AND NOT is_area")

    def notes_in(self, paths: Collection[str]) -> set[str]:
        sql = "SELECT note FROM places WHERE path = ?"
        own = {note for path in paths for (note,) in self.database.rows(sql, os.fsencode(path))}
        return own.union(anchor.note for anchor in self.named(self.covering(paths)))

    def note_statuses(self, notes: Collection[str] | None = None) -> dict[str, Status]:
        """The best status of each of these notes. By default, of those that have an anchor which is not fresh."""
        which = (
            "IN (SELECT note FROM places INDEXED BY places_in_doubt WHERE status != 'fresh')" if notes is None else _IN
        )
        sql = "SELECT note, status, min(instr('fresh moved unverified gone', status)) FROM places"
        sql += f" WHERE note {which} GROUP BY note"
        rows = self.database.rows(sql, *[json.dumps(list(notes))] if notes is not None else [])
        return {note: status for note, status, _ in rows}

    def files_that_decide(self, notes: Collection[str] | None) -> set[str] | None:
        """The files that these notes' verdicts rest on, or None if that could be any. None for `notes` means all."""
        own, parameters = ("TRUE", []) if notes is None else (f"note {_IN}", [json.dumps(list(notes))])
        # With no notes to go by, SQLite would read every row, though these partial indexes have the few that matter.
        searched, in_doubt = ("INDEXED BY places_searched", "INDEXED BY places_in_doubt") if notes is None else ("", "")
        if self.database.value(
            f"SELECT 1 FROM places {searched} WHERE {own} AND lookout IS NOT NULL LIMIT 1", *parameters
        ):
            return None
        anchors = "TRUE" if notes is None else f"anchor IN (SELECT anchor FROM places WHERE {own})"
        used = self.doubt_sources.files(anchors, parameters)
        if used is None:
            return None
        placed = self.database.rows(f"SELECT DISTINCT path FROM places WHERE {own} AND path NOT NULL", *parameters)
        areas = f"FROM places INDEXED BY places_of_areas WHERE is_area AND {own}"
        placed = list(set(placed).difference(self.database.rows(f"SELECT path {areas}", *parameters)))
        placed += self.database.rows(f"SELECT path FROM watches WHERE anchor IN (SELECT anchor {areas})", *parameters)
        doubtful = f"SELECT anchor FROM places {in_doubt} WHERE {own} AND status != 'fresh'"
        watched = self.database.rows(f"SELECT DISTINCT path FROM watches WHERE anchor IN ({doubtful})", *parameters)
        return {os.fsdecode(path) for (path,) in placed + watched} | used | self.files_that_choose_texts(notes)

    def files_that_choose_texts(self, notes: Collection[str] | None) -> set[str]:
        """The indexed files whose code decides the texts of these notes, or with None of any."""
        own, parameters = ("IS NOT NULL", []) if notes is None else (_IN, [json.dumps(list(notes))])
        sql = f"SELECT DISTINCT path FROM watches INDEXED BY watches_choosing WHERE chooses_for {own} AND stamp IS NULL"
        return {os.fsdecode(path) for (path,) in self.database.rows(sql, *parameters)}

    def notes_chosen_by(self, paths: Collection[str]) -> set[str]:
        """The notes whose texts depend on the code in these files, retracted ones included."""
        sql = "SELECT chooses_for FROM watches WHERE path = ? AND chooses_for IS NOT NULL"
        return {note for path in paths for (note,) in self.database.rows(sql, os.fsencode(path))}

    def doubtful(self) -> dict[str, tuple[str, bytes | None, str | None]]:
        """The status, file and symbol of each anchor that is not fresh."""
        sql = "SELECT anchor, status, path, record ->> '$[3][3]' FROM places WHERE status != 'fresh'"
        return {row[0]: row[1:] for row in self.database.rows(sql)}

    def is_current(self, sources: Sources) -> bool:
        return derived.is_current(self.database, _PART, sources)

    def made_from(self) -> Sources:
        return derived.made_from(self.database, _PART)

    def record(self, sources: Sources) -> None:
        derived.record(self.database, _PART, sources)

    def watching(self, paths: Collection[str]) -> set[str]:
        sql = "SELECT anchor FROM watches WHERE path = ?"
        return {anchor for path in paths for (anchor,) in self.database.rows(sql, os.fsencode(path))}

    def grounds(self, anchors: Collection[str]) -> dict[str, Grounds]:
        """Without their answers and places."""
        rows = self.database.rows(f"SELECT anchor, grounds FROM places WHERE anchor {_IN}", json.dumps(list(anchors)))
        return {anchor: Grounds.from_json(stored) for anchor, stored in rows}

    def changed_unlisted(self, workspace: Workspace) -> set[str]:
        """The watched files outside the index that have changed. The index cannot say this of them."""
        rows = self.database.rows("SELECT DISTINCT path, stamp FROM watches WHERE stamp IS NOT NULL")
        known = [(os.fsdecode(path), stamp) for path, stamp in rows]
        stamps = listing.stamps(workspace, [path for path, _ in known])
        return {path for path, stamp in known if stamps.get(path, MISSING) != stamp or stamp == UNSETTLED}

    def unfinished(self) -> set[str]:
        sql = "SELECT anchor FROM places INDEXED BY places_unfinished WHERE is_unfinished"
        return {anchor for (anchor,) in self.database.rows(sql)}

    def has_lookouts(self) -> bool:
        return bool(self.database.value("SELECT 1 FROM places WHERE lookout IS NOT NULL LIMIT 1"))

    def lookouts(self) -> dict[str, list[Any]]:
        """By anchor, as they are stored."""
        rows = self.database.rows("SELECT anchor, lookout FROM places WHERE lookout IS NOT NULL")
        return {anchor: json.loads(lookout) for anchor, lookout in rows}

    def put(self, entries: Sequence[Entry]) -> None:
        self.drop([entry.anchor.id for entry in entries])
        rows = [_row(entry) for entry in entries if not entry.is_asleep]
        self.database.run_many("INSERT INTO places VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        watches = [
            (os.fsencode(path), entry.anchor.id, stamp, entry.anchor.note if entry.chooses_text else None)
            for entry in entries
            for path, stamp in entry.watches.items()
        ]
        self.database.run_many("INSERT INTO watches VALUES (?, ?, ?, ?)", watches)
        self.doubt_sources.add({entry.anchor.id: entry.grounds for entry in entries})

    def put_doubts(self, doubted: Sequence[tuple[Anchor, Grounds]]) -> None:
        """For anchors whose verdicts and own doubts stay as they are."""
        rows = [(json.dumps(anchor), grounds.to_json(), anchor.id) for anchor, grounds in doubted]
        self.database.run_many("UPDATE places SET record = ?, grounds = ? WHERE anchor = ?", rows)
        self.doubt_sources.replace_dependencies({anchor.id: grounds for anchor, grounds in doubted})

    def drop(self, anchors: Collection[str]) -> None:
        for table in ("places", "watches", *doubt_sources.TABLES):
            self.database.run(f"DELETE FROM {table} WHERE anchor {_IN}", json.dumps(list(anchors)))

    def clear(self) -> None:
        for table in ("places", "watches", "findings", *doubt_sources.TABLES):
            self.database.run(f"DELETE FROM {table}")

    def close(self) -> None:
        self.database.close()

    def _anchors(self, condition: str, *parameters: Any) -> list[Anchor]:
        rows = self.database.rows(f"SELECT record FROM places WHERE {condition} ORDER BY number", *parameters)
        return [_anchor(*json.loads(record)) for (record,) in rows]


def _row(entry: Entry) -> tuple[object, ...]:
    number, anchor, _, lookout, *_ = entry
    path = anchor.place and os.fsencode(anchor.place.path)
    stored_lookout = lookout and json.dumps(lookout)
    return (
        anchor.id,
        number,
        anchor.note,
        anchor.status,
        path,
        json.dumps(anchor),
        stored_lookout,
        entry.is_unfinished,
        entry.grounds.to_json(),
        anchor.origin.is_area,
    )


def _anchor(*fields: Any) -> Anchor:
    anchor = Anchor(*fields)
    return anchor._replace(
        place=anchor.place and Place(*anchor.place),
        origin=Place(*anchor.origin),
        candidates=tuple(Place(*candidate) for candidate in anchor.candidates),
        changes=tuple(map(CodeChange._make, anchor.changes)) if anchor.changes else (),
        renamed=tuple(map(Renaming._make, anchor.renamed)) if anchor.renamed else (),
        dependencies=tuple(map(_dependency, anchor.dependencies)) if anchor.dependencies else (),
        confirmed_by=anchor.confirmed_by and Author(*anchor.confirmed_by),
    )


def _dependency(stored: Sequence[Any]) -> ChangedDependency:
    origin, content, place = stored
    return ChangedDependency(Place(*origin), content, place and Place(*place))
