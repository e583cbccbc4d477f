"""The files and names that each anchor's doubt was worked out from. They tell whose doubt an edit may alter."""

from __future__ import annotations

import json
import os
from collections.abc import Collection, Mapping, Sequence

from myc.memory.statuses.grounds import ANY_FILE, HISTORY, Grounds
from myc.workspace.database import Database

TABLES = ("dependencies", "answers")
SCHEMA = """
-- The files that hold what each anchor's code depends on, with those things' first and last lines as JSON.
-- Something that is lost has a row without a path, which lists the names under which it may turn up.
CREATE TABLE dependencies (
    path BLOB, anchor TEXT, lines TEXT NOT NULL, names TEXT, PRIMARY KEY (path, anchor)
) WITHOUT ROWID;
CREATE INDEX dependencies_by_anchor ON dependencies (anchor);

-- What the index said of the names that a doubt asked it about. Each has a row without a path, and one per file.
CREATE TABLE answers (
    anchor TEXT, name TEXT, path BLOB, digest INTEGER NOT NULL, PRIMARY KEY (anchor, name, path)
) WITHOUT ROWID;
CREATE INDEX answers_by_name ON answers (name);
CREATE INDEX answers_by_path ON answers (path)
"""
_IN = "IN (SELECT value FROM json_each(?))"


class DoubtSources:
    """Its tables are in the database of `Places`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def files(self, condition: str, parameters: Sequence[str]) -> set[str] | None:
        """For the anchors that an SQL condition selects. None if any file could matter."""
        rows = self._database.rows(f"SELECT DISTINCT path FROM dependencies WHERE {condition}", *parameters)
        paths = {os.fsdecode(path) for (path,) in rows}
        # A definition of a name that the index was asked about could turn up in any file.
        if ANY_FILE in paths or self._database.value(f"SELECT 1 FROM answers WHERE {condition} LIMIT 1", *parameters):
            return None
        return paths - {HISTORY}

    def sought_names(self) -> dict[str, list[str]]:
        """By anchor, the names of its lost dependencies. An empty one stands for a file."""
        rows = self._database.rows("SELECT anchor, names FROM dependencies WHERE path = ?", os.fsencode(ANY_FILE))
        return {anchor: json.loads(names) for anchor, names in rows}

    def depending_on(self, paths: Collection[str]) -> set[str]:
        """The anchors whose code depends on something in these files."""
        sql = "SELECT anchor FROM dependencies WHERE path = ?"
        return {anchor for path in paths for (anchor,) in self._database.rows(sql, os.fsencode(path))}

    def lines_depended_on(self, path: str) -> dict[str, list[tuple[int, int]]]:
        """By anchor, the first and last lines of its dependencies in this file. (0, 0) means that any edit matters."""
        sql = "SELECT anchor, lines FROM dependencies WHERE path IN (?, ?)"
        found: dict[str, list[tuple[int, int]]] = {}
        for anchor, lines in self._database.rows(sql, os.fsencode(path), os.fsencode(ANY_FILE)):
            found.setdefault(anchor, []).extend(map(tuple, json.loads(lines)))
        return found

    def awaiting_history(self) -> set[str]:
        """The anchors whose doubt lacked an old version of some file, which a fetch may have brought."""
        return self.depending_on([HISTORY])

    def has_answers(self) -> bool:
        return bool(self._database.value("SELECT 1 FROM answers LIMIT 1"))

    def names_asked(self, anchor: str) -> list[str]:
        return [name for (name,) in self._database.rows("SELECT DISTINCT name FROM answers WHERE anchor = ?", anchor)]

    def answers_about(self, path: str, names: Collection[str]) -> set[tuple[str, str, int]]:
        """The anchor, the name and the digest of those answers that named the file, or are about one of the names."""
        sql = f"SELECT anchor, name, digest FROM answers WHERE path = ? OR name {_IN}"
        return set(self._database.rows(sql, os.fsencode(path), json.dumps(list(names))))

    def add(self, by_anchor: Mapping[str, Grounds]) -> None:
        self._add_dependencies(by_anchor)
        answers = [
            (anchor, name, os.fsencode(path), digest)
            for anchor, grounds in by_anchor.items()
            for name, (paths, digest) in grounds.answers.items()
            for path in {ANY_FILE, *paths}
        ]
        self._database.run_many("INSERT INTO answers VALUES (?, ?, ?, ?)", answers)

    def replace_dependencies(self, by_anchor: Mapping[str, Grounds]) -> None:
        self._database.run(f"DELETE FROM dependencies WHERE anchor {_IN}", json.dumps(list(by_anchor)))
        self._add_dependencies(by_anchor)

    def _add_dependencies(self, by_anchor: Mapping[str, Grounds]) -> None:
        lines: dict[tuple[str, str], list[list[int]]] = {}
        names: dict[str, set[str]] = {}
        for anchor, grounds in by_anchor.items():
            for path, start, end, name in grounds.places:
                if path == ANY_FILE:
                    names.setdefault(anchor, set()).add(name or "")
                lines.setdefault((path, anchor), []).append([start, end])
        rows = [
            (os.fsencode(path), anchor, str(sorted(own)), None if path else json.dumps(sorted(names[anchor])))
            for (path, anchor), own in lines.items()
        ]
        self._database.run_many("INSERT INTO dependencies VALUES (?, ?, ?, ?)", rows)
