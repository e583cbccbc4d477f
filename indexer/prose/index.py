"""The index of one checkout's passages. It is disposable, and holds no secret that myc can recognise."""

from __future__ import annotations

import json
import os
import time
from binascii import crc32
from collections.abc import Callable, Collection
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from myc.grammars import FOLDER as GRAMMARS_FOLDER
from myc.indexer import language_setting, listing
from myc.indexer.prose import freshness
from myc.indexer.prose.freshness import Watch
from myc.indexer.prose.owners import Extent
from myc.workspace import derived, state
from myc.workspace.database import Database
from myc.workspace.root import Workspace
from myc.workspace.search import terms
from myc.workspace.stamps import UNSETTLED
from myc.workspace.toolchain import code_digest, code_stamp

if TYPE_CHECKING:
    from myc.indexer.records import Problem
    from myc.indexer.refresh import Progress

# Reading so many takes no time worth saving.
_FEW_FILES = 50
# Long enough for another question to update a few files, or to read a small project.
PATIENCE_SECONDS = 2.0
_PART = "passages"
_WATCH_PART = "watch"
_WANTED_PART = "wanted files"
_SCHEMA = f"""
-- Every file that may hold passages. Its definitions are JSON, filled in when it is first quoted.
CREATE TABLE files (
    id INTEGER PRIMARY KEY, path BLOB NOT NULL UNIQUE, stamp INTEGER NOT NULL, problem TEXT, definitions TEXT
);
CREATE INDEX files_with_problems ON files (path) WHERE problem IS NOT NULL;
CREATE TABLE passages (
    number INTEGER PRIMARY KEY,
    file INTEGER, start INTEGER, end INTEGER, role TEXT, trail TEXT, is_opening INTEGER, text TEXT
);
CREATE INDEX passages_by_file ON passages (file);
CREATE TABLE terms (number INTEGER PRIMARY KEY, title TEXT, above TEXT, prose TEXT, code TEXT);
CREATE VIRTUAL TABLE words USING fts5 (
    title, above, prose, code, content = terms, content_rowid = number, tokenize = '{terms.TOKENIZER}'
)
"""
_ENTRIES = "SELECT number, path, start, end, role, trail, is_opening, text FROM passages JOIN files ON files.id = file"


class Entry(NamedTuple):
    number: int
    path: str
    start: int
    end: int
    role: str
    # One title to a line.
    trail: str
    is_opening: bool
    text: str

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(self.trail.split("\n")) if self.trail else ()

    @property
    def is_comment(self) -> bool:
        return self.role.endswith("comment")


class PassageIndex:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.database = derived.open_derived(workspace.local_file(state.PASSAGES), _SCHEMA)
        # From the last `catch_up`. None if the tree has to be compared for every question.
        self.watch: Watch | None = None
        # Whether that took the files which it did not look at to be unchanged.
        self.has_trusted = False

    def catch_up(
        self,
        progress: Progress | None = None,
        seconds: float | None = None,
        *,
        thorough: bool = False,
        matters: Callable[[str], bool] | None = None,
    ) -> int:
        """Return how many files are still to be read when the time is up. See `freshness.py` for what is looked at.

        Where many files wait, `matters` chooses those to read now. The others are not counted.
        """
        if not thorough and derived.is_current(self.database, _WATCH_PART, self._code):
            stored = derived.last_value(self.database, _WATCH_PART)
            if stored and (watch := Watch(*stored)).holds(self.workspace):
                self.watch, self.has_trusted = watch, not watch.is_whole
                return 0
        self.watch, self.has_trusted = None, False
        return self._compare(progress, seconds, matters)

    def would_wait(self) -> bool:
        """Whether `catch_up` might wait long for another process. If so, nothing is known of the tree."""
        if not stays_locked(self.database):
            return False
        self.watch, self.has_trusted = None, False
        return True

    def are_current(self, paths: Collection[str]) -> bool:
        """Whether the files are still as they were read. One that was too young for a stamp has just been read."""
        sql = "SELECT stamp FROM files WHERE path = ?"
        known = {path: self.database.value(sql, os.fsencode(path)) for path in paths}
        now = listing.stamps(self.workspace, paths)
        return all(stamp in (None, UNSETTLED, now.get(path)) for path, stamp in known.items())

    def knows(self, paths: Collection[str]) -> bool:
        return all(self.database.value("SELECT 1 FROM files WHERE path = ?", os.fsencode(path)) for path in paths)

    def entries(self, numbers: Collection[int]) -> list[Entry]:
        return self._entries("number IN (SELECT value FROM json_each(?))", json.dumps(list(numbers)))

    def entries_in(self, path: str) -> list[Entry]:
        return self._entries("path = ?", os.fsencode(path))

    def sections_matching(self, expression: str, most: int) -> list[Entry]:
        """The best by BM25, for an FTS5 expression."""
        numbers = (
            "SELECT words.rowid FROM words(?) JOIN passages ON number = words.rowid WHERE role NOT LIKE '%comment'"
            " ORDER BY rank LIMIT ?"
        )
        return self._entries(f"number IN ({numbers})", expression, most)

    def definitions(self, path: str, find: Callable[[], list[Extent]]) -> list[Extent]:
        """They are found once for each version of the file."""
        stored = self.database.value("SELECT definitions FROM files WHERE path = ?", os.fsencode(path))
        if stored is not None:
            return [Extent(*row) for row in json.loads(stored)]
        found = find()
        if self.database.is_locked():
            return found
        sql = "UPDATE files SET definitions = ? WHERE path = ? AND stamp = ?"
        self.database.run(sql, json.dumps(found), os.fsencode(path), listing.stamps(self.workspace, [path]).get(path))
        return found

    def problems(self) -> list[Problem]:
        from myc.indexer.records import Problem

        rows = self.database.rows("SELECT path, problem FROM files WHERE problem IS NOT NULL ORDER BY path")
        return [Problem(os.fsdecode(path), problem) for path, problem in rows]

    def count(self) -> int:
        return int(self.database.value("SELECT count(*) FROM passages INDEXED BY passages_by_file"))

    def count_wanted(self) -> int:
        """How many files may hold passages, whether or not they have been read."""
        return len(derived.last_value(self.database, _WANTED_PART) or ())

    def count_absent(self) -> int:
        """How many of those git lists, though they are not on disk."""
        return self.count_wanted() - int(self.database.value("SELECT count(*) FROM files")) if self.watch else 0

    def _compare(self, progress: Progress | None, seconds: float | None, matters: Callable[[str], bool] | None) -> int:
        database, workspace = self.database, self.workspace
        with database.transaction():
            settings = freshness.settings_stamps(workspace)
            globs = language_setting.globs(database, workspace, remember=True)
            made_by = {**self._code, "languages": globs}
            if not derived.is_current(database, _PART, made_by):
                database.run("DELETE FROM files; DELETE FROM passages; DELETE FROM terms")
                database.run("INSERT INTO words (words) VALUES ('delete-all')")
                derived.record(database, _PART, made_by)
            known = {os.fsdecode(path): stamp for path, stamp in database.rows("SELECT path, stamp FROM files")}
            stamps = listing.stamps(workspace, self._wanted(made_by))
            stamps = {path: stamp for path, stamp in stamps.items() if not path.endswith("/")}
            changed: dict[str, int | None] = dict.fromkeys(known.keys() - stamps.keys())
            changed |= {path: stamp for path, stamp in stamps.items() if stamp == UNSETTLED or known.get(path) != stamp}
            left, is_partial = 0, matters is not None and len(changed) > _FEW_FILES
            if matters and is_partial:
                wanted = {path: stamp for path, stamp in changed.items() if stamp is not None and matters(path)}
                changed = dict.fromkeys(changed.keys() & known.keys()) | wanted
            if changed:
                from myc.indexer.prose.update import update

                left = update(database, workspace.root, changed, language_setting.as_map(globs), progress, seconds)
            self.watch = None if left or is_partial else freshness.watch(workspace, stamps, settings)
            derived.keep(database, _WATCH_PART, self._code, self.watch)
        return left

    def _wanted(self, made_by: derived.Sources) -> list[str]:
        """The files that may hold passages. Telling them loads every language, so the answer is kept."""
        listed = listing.list_files(self.workspace)

        def choose() -> list[str]:
            from myc.indexer.prose.reading import is_wanted

            languages = language_setting.as_map(made_by["languages"])
            return [path for path in listed if is_wanted(path, languages)]

        sources = {**made_by, "listed": crc32(os.fsencode("\0".join(listed)))}
        return list(derived.remembered(self.database, _WANTED_PART, sources, choose))

    @cached_property
    def _code(self) -> derived.Sources:
        """All that decides what is read from a file, besides the file itself."""
        workspace_folder = os.path.dirname(derived.__file__)
        paths = (
            os.path.dirname(__file__),
            terms.__file__,
            f"{workspace_folder}/secrets",
            f"{workspace_folder}/text.py",
            f"{GRAMMARS_FOLDER}/detection.py",
            f"{GRAMMARS_FOLDER}/file_names.py",
        )
        stamp = {"stamp": code_stamp(*paths)}
        digest = derived.remembered(self.database, "code digest", stamp, lambda: code_digest(*paths))
        return {"code": digest}

    def _entries(self, condition: str, *parameters: object) -> list[Entry]:
        rows = self.database.rows(f"{_ENTRIES} WHERE {condition} ORDER BY path, start", *parameters)
        return [Entry(number, os.fsdecode(path), *rest) for number, path, *rest in rows]


def stays_locked(database: Database) -> bool:
    """Wait a little for another process to end its write."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while database.is_locked():
        if time.monotonic() >= deadline:
            return True
        time.sleep(0.01)
    return False
