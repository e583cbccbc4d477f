"""Write the files that have changed into the index's tables."""

from __future__ import annotations

import json
import os
from collections.abc import Callable

from myc.grammars import language_of
from myc.indexer import listing
from myc.indexer.sources import CREDENTIAL_FILE
from myc.indexer.workers import Job, Parsed, parse_files
from myc.workspace.database import Database
from myc.workspace.secrets.detection import is_credential_file

_FILES_PER_WRITE = 64


class Update:
    """Rows are written many to a statement, since one process writes what all the workers read."""

    def __init__(self, database: Database, generation: int) -> None:
        self._database = database
        self._generation = generation
        self._known: dict[str, tuple[int, str | None]] = {}

    def apply(self, root: str, changed: dict[str, int | None], progress: Callable[[int, int], None] | None) -> int:
        present = {path: stamp for path, stamp in sorted(changed.items()) if stamp is not None}
        self._remove([path for path in changed if path not in present])
        self._list(present)
        jobs = [Job(path, self._known[path][1]) for path in present if language_of(path)]
        others = [path for path in present if not language_of(path)]
        self._record_changes(others)
        self._store([Parsed(path, problem=problem) for path in others if (problem := _refusal(path, present[path]))])
        parsed = 0
        batch = []
        for done, result in enumerate(parse_files(root, jobs), 1):
            if result.content is None or result.content != self._known[result.path][1]:
                batch.append(result)
                parsed += result.facts is not None
            if len(batch) == _FILES_PER_WRITE or done == len(jobs):
                self._store(batch)
                batch = []
            if progress:
                progress(done, len(jobs))
        return parsed

    def _list(self, stamps: dict[str, int]) -> None:
        rows = [
            (os.fsencode(path), stamp, language.family if (language := language_of(path)) else None)
            for path, stamp in stamps.items()
        ]
        stored = self._database.run_many(
            "INSERT INTO files (path, stamp, family) VALUES (?, ?, ?)"
            " ON CONFLICT (path) DO UPDATE SET stamp = excluded.stamp RETURNING id, content",
            rows,
        )
        self._known = dict(zip(stamps, stored, strict=True))

    def _store(self, results: list[Parsed]) -> None:
        run_many = self._database.run_many
        files = [(self._known[result.path][0], result) for result in results]
        self._forget_facts([file for file, result in files if self._known[result.path][1]])
        self._record_changes([result.path for result in results])
        run_many(
            "UPDATE files SET content = ?, problem = ? WHERE id = ?", [(r.content, r.problem, f) for f, r in files]
        )
        trials = [
            (language.name, result.content, result.facts is not None)
            for result in results
            if result.content and (language := language_of(result.path))
        ]
        run_many("INSERT OR REPLACE INTO trials VALUES (?, ?, ?)", trials)
        facts = [(file, result.facts, json.dumps(result.mentions)) for file, result in files if result.facts]
        run_many("INSERT INTO facts VALUES (?, ?, ?)", facts)
        run_many("INSERT INTO mentions SELECT value, ? FROM json_each(?)", [(file, names) for file, _, names in facts])
        symbols = [
            (file, position, *definition[:5])
            for file, result in files
            for position, definition in enumerate(result.definitions)
        ]
        run_many("INSERT INTO symbols VALUES (?, ?, ?, ?, ?, ?, ?)", symbols)

    def _remove(self, paths: list[str]) -> None:
        sql = "DELETE FROM files WHERE path = ? RETURNING id"
        self._forget_facts([file for (file,) in self._database.run_many(sql, [(os.fsencode(path),) for path in paths])])
        self._record_changes(paths)

    def _forget_facts(self, files: list[int]) -> None:
        run_many = self._database.run_many
        rows = [(file,) for file in files]
        mentions = run_many("DELETE FROM facts WHERE file = ? RETURNING file, mentions", rows)
        run_many("DELETE FROM mentions WHERE file = ? AND name IN (SELECT value FROM json_each(?))", mentions)
        run_many("DELETE FROM symbols WHERE file = ?", rows)

    def _record_changes(self, paths: list[str]) -> None:
        rows = [(os.fsencode(path), self._generation) for path in paths]
        self._database.run_many("INSERT OR REPLACE INTO changes VALUES (?, ?)", rows)


def _refusal(path: str, stamp: int) -> str | None:
    """Why something in no known language counts as skipped."""
    if path.endswith("/"):
        return listing.FOLDER_PROBLEMS[stamp]
    return CREDENTIAL_FILE if is_credential_file(path) else None
