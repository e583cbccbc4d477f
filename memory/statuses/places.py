"""Where each anchor stands in this checkout. It is judged from the files, so it is never synced."""

from __future__ import annotations

import json
import os
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from myc.anchors.records import NO_LINES, ChangedDependency, CodeChange, Place, Renaming, Status
from myc.indexer import listing
from myc.memory.records import Anchor, Author, Note, with_anchors
from myc.workspace import derived, state
from myc.workspace.derived import Sources
from myc.workspace.root import Workspace
from myc.workspace.stamps import UNSETTLED

if TYPE_CHECKING:
    from myc.memory.statuses.lookouts import Lookout

# The stamp of a watched file that does not exist.
MISSING = -1
# In place of a path, for a verdict or a doubt that a change in any file could alter.
ANY_FILE = ""
# The same for a doubt that would be surer if the clone had more of the history.
HISTORY = ".git"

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

-- The files that hold what each anchor's code depends on, with those things' first and last lines as JSON.
-- Something that is lost has a row without a path, which lists the names under which it may turn up.
CREATE TABLE leans (path BLOB, anchor TEXT, lines TEXT NOT NULL, names TEXT, PRIMARY KEY (path, anchor)) WITHOUT ROWID;
CREATE INDEX leans_by_anchor ON leans (anchor);

-- What the index said of the names that a doubt asked it about. Each has a row without a path, and one per file.
CREATE TABLE answers (
    anchor TEXT, name TEXT, path BLOB, digest INTEGER NOT NULL, PRIMARY KEY (anchor, name, path)
) WITHOUT ROWID;
CREATE INDEX answers_by_name ON answers (name);
CREATE INDEX answers_by_path ON answers (path);

-- See `anchors/findings.py`.
CREATE TABLE findings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- See `scanned_texts.py`. A file with no row was as the commit has it, and NULL stands for an unknown text.
CREATE TABLE scanned_commit (id TEXT NOT NULL);
CREATE TABLE scanned_files (path BLOB PRIMARY KEY, text BLOB)
"""
_IN = "IN (SELECT value FROM json_each(?))"


# Those of a `Doubt`, which is slow to import.
DoubtFields = tuple[float, bool, tuple[CodeChange, ...], tuple[Renaming, ...]]


class Grounds(NamedTuple):
    """What an anchor's doubt rests on. See `doubting.py`."""

    # The doubt that comes from its own code.
    own: DoubtFields = (0.0, False, (), ())
    # The confirmations whose dependencies count. The last is the one that the code was compared with.
    confirmations: tuple[str, ...] = ()
    # The names that the code had, each with the one that now stands in its place.
    successors: Mapping[str, str] = {}
    # What each changed dependency was found to mean, by a digest of all that went into it. It need not be parsed again.
    weighed: Mapping[str, DoubtFields | None] = {}
    # For each name that the index was asked about, the files that define it and a digest of the answer.
    answers: Mapping[str, tuple[tuple[str, ...], int]] = {}
    # Where its dependencies are.
    places: frozenset[Place] = frozenset()


def all_of(path: str) -> Place:
    """For a doubt that any edit of the file could alter."""
    return Place(path, 0, 0)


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
        self.database = derived.open_derived(workspace.local_file(state.PLACES), _SCHEMA)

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
        leaned_on = self.database.rows(f"SELECT DISTINCT path FROM leans WHERE {anchors}", *parameters)
        # A definition of a name that the index was asked about could turn up in any file.
        if (b"",) in leaned_on or self.database.value(f"SELECT 1 FROM answers WHERE {anchors} LIMIT 1", *parameters):
            return None
        leaned_on = [row for row in leaned_on if row != (HISTORY.encode(),)]
        placed = self.database.rows(f"SELECT DISTINCT path FROM places WHERE {own} AND path NOT NULL", *parameters)
        areas = f"FROM places INDEXED BY places_of_areas WHERE is_area AND {own}"
        placed = list(set(placed).difference(self.database.rows(f"SELECT path {areas}", *parameters)))
        placed += self.database.rows(f"SELECT path FROM watches WHERE anchor IN (SELECT anchor {areas})", *parameters)
        doubtful = f"SELECT anchor FROM places {in_doubt} WHERE {own} AND status != 'fresh'"
        watched = self.database.rows(f"SELECT DISTINCT path FROM watches WHERE anchor IN ({doubtful})", *parameters)
        return {os.fsdecode(path) for (path,) in placed + watched + leaned_on} | self.files_that_choose_texts(notes)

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

    def sought_names(self) -> dict[str, list[str]]:
        """By anchor, the names of its lost dependencies. An empty one stands for a file."""
        rows = self.database.rows("SELECT anchor, names FROM leans WHERE path = ?", os.fsencode(ANY_FILE))
        return {anchor: json.loads(names) for anchor, names in rows}

    def leaning_on(self, paths: Collection[str], *, with_lost: bool = True) -> set[str]:
        """The anchors whose code depends on something in these files, or on something lost that may turn up there."""
        sql = "SELECT anchor FROM leans WHERE path = ?"
        asked = [*paths, ANY_FILE] if paths and with_lost else paths
        return {anchor for path in asked for (anchor,) in self.database.rows(sql, os.fsencode(path))}

    def lines_leaned_on(self, path: str) -> dict[str, list[tuple[int, int]]]:
        """By anchor, the first and last lines of its dependencies in this file. (0, 0) means that any edit matters."""
        sql = "SELECT anchor, lines FROM leans WHERE path IN (?, ?)"
        found: dict[str, list[tuple[int, int]]] = {}
        for anchor, lines in self.database.rows(sql, os.fsencode(path), os.fsencode(ANY_FILE)):
            found.setdefault(anchor, []).extend(map(tuple, json.loads(lines)))
        return found

    def awaiting_history(self) -> set[str]:
        """The anchors whose doubt lacked an old version of some file, which a fetch may have brought."""
        return {anchor for (anchor,) in self.database.rows("SELECT anchor FROM leans WHERE path = ?", HISTORY.encode())}

    def has_answers(self) -> bool:
        return bool(self.database.value("SELECT 1 FROM answers LIMIT 1"))

    def answers_about(self, path: str, names: Collection[str]) -> set[tuple[str, str, int]]:
        """The anchor, the name and the digest of those answers that named the file, or are about one of the names."""
        sql = f"SELECT anchor, name, digest FROM answers WHERE path = ? OR name {_IN}"
        return set(self.database.rows(sql, os.fsencode(path), json.dumps(list(names))))

    def grounds(self, anchors: Collection[str]) -> dict[str, Grounds]:
        """Without their answers and places."""
        rows = self.database.rows(f"SELECT anchor, grounds FROM places WHERE anchor {_IN}", json.dumps(list(anchors)))
        return {anchor: _grounds(*json.loads(stored)) for anchor, stored in rows}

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
        self._add_leans([(entry.anchor, entry.grounds) for entry in entries])
        answers = [
            (entry.anchor.id, name, os.fsencode(path), digest)
            for entry in entries
            for name, (paths, digest) in entry.grounds.answers.items()
            for path in {ANY_FILE, *paths}
        ]
        self.database.run_many("INSERT INTO answers VALUES (?, ?, ?, ?)", answers)

    def put_doubts(self, doubted: Sequence[tuple[Anchor, Grounds]]) -> None:
        """For anchors whose verdicts and own doubts stay as they are."""
        rows = [(json.dumps(anchor), json.dumps(grounds[:4]), anchor.id) for anchor, grounds in doubted]
        self.database.run_many("UPDATE places SET record = ?, grounds = ? WHERE anchor = ?", rows)
        self.database.run(f"DELETE FROM leans WHERE anchor {_IN}", json.dumps([anchor for *_, anchor in rows]))
        self._add_leans(doubted)

    def drop(self, anchors: Collection[str]) -> None:
        for table in ("places", "watches", "leans", "answers"):
            self.database.run(f"DELETE FROM {table} WHERE anchor {_IN}", json.dumps(list(anchors)))

    def clear(self) -> None:
        for table in ("places", "watches", "leans", "answers", "findings"):
            self.database.run(f"DELETE FROM {table}")

    def close(self) -> None:
        self.database.close()

    def _add_leans(self, doubted: Sequence[tuple[Anchor, Grounds]]) -> None:
        lines: dict[tuple[str, str], list[list[int]]] = {}
        names: dict[str, set[str]] = {}
        for anchor, grounds in doubted:
            for path, start, end, name in grounds.places:
                if path == ANY_FILE:
                    names.setdefault(anchor.id, set()).add(name or "")
                lines.setdefault((path, anchor.id), []).append([start, end])
        rows = [
            (os.fsencode(path), anchor, str(sorted(own)), None if path else json.dumps(sorted(names[anchor])))
            for (path, anchor), own in lines.items()
        ]
        self.database.run_many("INSERT INTO leans VALUES (?, ?, ?, ?)", rows)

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
        json.dumps(entry.grounds[:4]),
        anchor.origin.is_area,
    )


def _grounds(own: list[Any], confirmations: list[str], successors: dict[str, str], weighed: dict[str, Any]) -> Grounds:
    doubts = {key: doubt and _doubt(*doubt) for key, doubt in weighed.items()}
    return Grounds(_doubt(*own), tuple(confirmations), successors, doubts)


def _doubt(level: float, suspect: bool, changes: list[Any], renamed: list[Any]) -> DoubtFields:
    return level, suspect, tuple(map(CodeChange._make, changes)), tuple(map(Renaming._make, renamed))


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
