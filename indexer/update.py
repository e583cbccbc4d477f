"""Write the files that have changed into the index's tables."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable

from myc.grammars import language_named
from myc.grammars.detection import LanguageMap
from myc.grammars.language import Language
from myc.indexer import listing
from myc.indexer.sources import CREDENTIAL_FILE, first_line
from myc.indexer.workers import Job, Parsed, parse_files
from myc.workspace.database import Database
from myc.workspace.secrets.detection import is_credential_file

_FILES_PER_WRITE = 64


class Update:
    """Rows are written many to a statement, since one process writes what all the workers read."""

    def __init__(self, database: Database, generation: int, languages: LanguageMap) -> None:
        self._languages = languages
        # The language of each changed file that has one, as far as its name and first line tell.
        self._language_of: dict[str, Language] = {}
        self._database = database
        self._generation = generation
        # For each changed path, its id in `files` and the content that the index held for it before.
        self._known: dict[str, tuple[int, str | None]] = {}

    def apply(self, root: str, changed: dict[str, int | None], progress: Callable[[int, int], None] | None) -> int:
        """`changed` has each path's new stamp, or None for one that is gone. Return how many files were parsed."""
        present = {path: stamp for path, stamp in sorted(changed.items()) if stamp is not None}
        former_scripts = self._choose_languages(root, present)
        self._remove([path for path in changed if path not in present] + former_scripts)
        self._list(present)
        known_content = {path: content for path, (_, content) in self._known.items()}
        jobs = [Job(path, known_content[path], language.name) for path, language in self._language_of.items()]
        others = [path for path in present if path not in self._language_of]
        self._record_changes(others)
        refusals = {path: _refusal(path, present[path]) for path in others}
        self._store([Parsed(path, problem=problem) for path, problem in refusals.items() if problem])
        parsed = 0
        batch = []
        for done, result in enumerate(parse_files(root, jobs, self._languages), 1):
            if result.content is None or result.content != known_content[result.path]:
                batch.append(result)
                parsed += result.packed_summary is not None
            if len(batch) == _FILES_PER_WRITE or done == len(jobs):
                self._store(batch)
                batch = []
            if progress:
                progress(done, len(jobs))
        return parsed

    def _choose_languages(self, root: str, paths: Iterable[str]) -> list[str]:
        """Return the files that are no scripts now, but may have been."""
        former_scripts = []
        for path in paths:
            may_be_script = self._languages.may_be_script(path)
            if language := self._languages.language_of(path, first_line(root, path) if may_be_script else ""):
                self._language_of[path] = language
            elif may_be_script:
                former_scripts.append(path)
        return former_scripts

    def _list(self, stamps: dict[str, int]) -> None:
        rows = [(os.fsencode(path), stamp) for path, stamp in stamps.items()]
        stored = self._database.run_many(
            "INSERT INTO files (path, stamp) VALUES (?, ?)"
            " ON CONFLICT (path) DO UPDATE SET stamp = excluded.stamp RETURNING id, content",
            rows,
        )
        self._known = dict(zip(stamps, stored, strict=True))

    def _store(self, results: list[Parsed]) -> None:
        replaced, files, trials, summaries, mentions, symbols = [], [], [], [], [], []
        for result in results:
            file, known_content = self._known[result.path]
            if known_content:
                replaced.append(file)
            language = language_named(result.language) if result.language else self._language_of.get(result.path)
            name, family = (language.name, language.family) if language else (None, None)
            files.append((name, family, result.content, result.problem, result.is_assumed, file))
            if result.content and language:
                trials.append((language.name, result.content, result.packed_summary is not None))
            if result.packed_summary:
                names = json.dumps(result.mentions)
                summaries.append((file, result.packed_summary, names))
                mentions.append((file, names))
            for position, row in enumerate(result.symbols):
                symbols.append((file, position, *row))
        self._forget_summaries(replaced)
        self._record_changes([result.path for result in results])
        run_many = self._database.run_many
        columns = "language = ?, family = ?, content = ?, problem = ?, is_assumed = ?"
        run_many(f"UPDATE files SET {columns} WHERE id = ?", files)
        run_many("INSERT OR REPLACE INTO trials VALUES (?, ?, ?)", trials)
        run_many("INSERT INTO summaries VALUES (?, ?, ?)", summaries)
        run_many("INSERT INTO mentions SELECT value, ? FROM json_each(?)", mentions)
        run_many("INSERT INTO symbols VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", symbols)

    def _remove(self, paths: list[str]) -> None:
        rows = [(os.fsencode(path),) for path in paths]
        removed = self._database.run_many("DELETE FROM files WHERE path = ? RETURNING id", rows)
        self._forget_summaries([file for (file,) in removed])
        self._record_changes(paths)

    def _forget_summaries(self, files: list[int]) -> None:
        run_many = self._database.run_many
        rows = [(file,) for file in files]
        mentions = run_many("DELETE FROM summaries WHERE file = ? RETURNING file, mentions", rows)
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
