"""Find definitions by the words in their names, docs and bodies, and files by the words in their paths.

The word index costs as much to build as the index itself, and most sessions never search. So it is a
database of its own, brought up to date by the first search after a change.
"""

from __future__ import annotations

import json
import math
import os
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from myc.indexer import layouts, source_roles
from myc.indexer.index import Index, Moment
from myc.indexer.prose import paths as prose_paths
from myc.indexer.queries import commit_words, descriptions
from myc.indexer.queries.descriptions import Description, describe_file, name_key, search_terms
from myc.indexer.records import Symbol
from myc.workspace import derived, state
from myc.workspace.processes import forked_map
from myc.workspace.root import Workspace
from myc.workspace.search import terms
from myc.workspace.text import load_decoder
from myc.workspace.toolchain import code_digest

# What a word counts for in a definition's name, its containers and path, its docs, and its body.
COLUMN_WEIGHTS = (10.0, 2.0, 3.0, 1.0)
_WORTH_WORKERS = 24

_PART = "words"
_SCHEMA = f"""
CREATE TABLE identity (id TEXT NOT NULL);
INSERT INTO identity VALUES (hex(randomblob(8)));
CREATE TABLE files (id INTEGER PRIMARY KEY, path BLOB NOT NULL UNIQUE, role TEXT NOT NULL, size INTEGER NOT NULL);
CREATE VIRTUAL TABLE paths USING fts5 (path, content = '', contentless_delete = 1, tokenize = '{terms.TOKENIZER}');
CREATE TABLE entries (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    file INTEGER NOT NULL,
    name TEXT, qualified_name TEXT, kind TEXT, start INTEGER, end INTEGER, name_key TEXT, summary TEXT, gist TEXT
);
CREATE INDEX entries_by_file ON entries (file);
CREATE INDEX entries_by_name ON entries (name_key, file);
CREATE VIRTUAL TABLE words USING fts5 (
    name, address, docs, body, content = '', contentless_delete = 1, tokenize = '{terms.TOKENIZER}'
);
{commit_words.SCHEMA}
"""


class SourceFile(NamedTuple):
    path: str
    role: source_roles.SourceRole
    # How many search terms it has.
    size: int


class Entry(NamedTuple):
    """A definition, or what a file has outside its definitions."""

    symbol: Symbol
    # The first line of its docs.
    summary: str
    file: int


class WordIndex:
    """Files and entries go by their numbers here. An expression is one of FTS5's, as `terms` makes them."""

    def __init__(self, workspace: Workspace) -> None:
        self.database = derived.open_derived(workspace.local_file(state.WORDS), _SCHEMA)
        self.commits = commit_words.CommitWords(self.database, workspace)

    def files(self) -> dict[int, SourceFile]:
        rows = self.database.stream("SELECT id, path, role, size FROM files")
        return {number: SourceFile(os.fsdecode(path), role, size) for number, path, role, size in rows}

    def size(self) -> int:
        return int(self.database.value("SELECT count(*) FROM entries"))

    def count(self, expression: str) -> int:
        return int(self.database.value("SELECT count(*) FROM words(?)", expression))

    def holders(self, expression: str, most: int) -> list[tuple[int, int]]:
        """Each entry that matches, with its file. Nothing if there are more than `most`."""
        sql = "SELECT number, file FROM words(?) JOIN entries ON number = words.rowid LIMIT ?"
        rows = self.database.rows(sql, expression, most + 1)
        return rows if len(rows) <= most else []

    def strengths(self, phrase: str) -> list[tuple[int, int, float]]:
        """Each entry that holds it, with its file and its BM25 score without the factor for rarity."""
        sql = "SELECT number, file, -bm25(words, ?, ?, ?, ?) FROM words(?) JOIN entries ON number = words.rowid"
        rows = self.database.rows(sql, *COLUMN_WEIGHTS, phrase)
        others = self.size() - len(rows)
        # This is the factor as FTS5 works it out.
        rarity = max(math.log((others + 0.5) / (len(rows) + 0.5)), 0.0) or 1e-6
        return [(number, file, score / rarity) for number, file, score in rows]

    def paths_matching(self, expression: str) -> list[int]:
        return [file for (file,) in self.database.rows("SELECT rowid FROM paths(?)", expression)]

    def named(self, key: str) -> list[tuple[int, int]]:
        """The entries whose names have this key, each with its file."""
        return self.database.rows("SELECT number, file FROM entries WHERE name_key = ?", key)

    def entries(self, numbers: Collection[int]) -> dict[int, Entry]:
        return self._entries("number", numbers)

    def entries_in(self, files: Collection[int]) -> dict[int, Entry]:
        return self._entries("file", files)

    def identity(self) -> str:
        """An entry's number is never used again while this stays the same."""
        return str(self.database.value("SELECT id FROM identity"))

    def numbers(self) -> set[int]:
        return {number for (number,) in self.database.stream("SELECT number FROM entries")}

    def gists_after(self, number: int, most: int) -> list[tuple[int, int, str]]:
        sql = "SELECT number, number, gist FROM entries WHERE number > ? AND gist != '' ORDER BY number LIMIT ?"
        return self.database.rows(sql, number, most)

    def count_after(self, number: int) -> int:
        return int(self.database.value("SELECT count(*) FROM entries WHERE number > ? AND gist != ''", number))

    def catch_up(self, index: Index) -> None:
        database = self.database
        now = {**index.moment()._asdict(), "code": _code()}
        if derived.is_current(database, _PART, now):
            return
        with database.transaction():
            then = derived.made_from(database, _PART)
            is_same_code = then.get("code") == now["code"]
            changed = index.changed_since(Moment(then["epoch"], then["generation"])) if is_same_code else None
            if changed is None:
                database.run("DELETE FROM files; INSERT INTO paths (paths) VALUES ('delete-all')")
                database.run("DELETE FROM entries; INSERT INTO words (words) VALUES ('delete-all')")
            for path in changed or ():
                self._remove(path)
            self._add_files(index, sorted(index.source_paths() if changed is None else index.source_paths() & changed))
            derived.record(database, _PART, now)

    def close(self) -> None:
        self.database.close()

    def _entries(self, column: str, numbers: Collection[int]) -> dict[int, Entry]:
        rows = self.database.rows(
            "SELECT number, name, qualified_name, kind, path, start, end, summary, file"
            f" FROM entries JOIN files ON id = file WHERE {column} IN (SELECT value FROM json_each(?))",
            json.dumps(list(numbers)),
        )
        return {row[0]: Entry(Symbol._make((*row[1:4], os.fsdecode(row[4]), *row[5:7])), *row[7:]) for row in rows}

    def _remove(self, path: str) -> None:
        if file := self.database.value("DELETE FROM files WHERE path = ? RETURNING id", os.fsencode(path)):
            self.database.run("DELETE FROM paths WHERE rowid = ?", file)
            self.database.run("DELETE FROM words WHERE rowid IN (SELECT number FROM entries WHERE file = ?)", file)
            self.database.run("DELETE FROM entries WHERE file = ?", file)

    def _add_files(self, index: Index, paths: list[str]) -> None:
        root = index.workspace.root

        def describe(file: tuple[str, list[Symbol]]) -> list[Description]:
            return describe_file(root, *file)

        files = [(path, index.symbols_in(path)) for path in paths]
        if files:
            load_decoder()
        described = forked_map(describe, files, describe) if len(files) >= _WORTH_WORKERS else map(describe, files)
        for path, entries in zip(paths, described, strict=True):
            self._add(path, source_roles.role_of(path, index.language_of(path)), entries)

    def _add(self, path: str, role: source_roles.SourceRole, entries: list[Description]) -> None:
        database = self.database
        size = sum(text.count(" ") for entry in entries for text in entry.columns[2:])
        file = database.insert("INSERT INTO files VALUES (NULL, ?, ?, ?)", os.fsencode(path), role, size)
        database.run("INSERT INTO paths (rowid, path) VALUES (?, ?)", file, search_terms(os.path.splitext(path)[0]))
        for symbol, summary, gist, columns in entries:
            name, qualified_name = (text.encode(errors="replace").decode() for text in symbol[:2])
            row = (file, name, qualified_name, symbol.kind, symbol.start, symbol.end, name_key(name), summary, gist)
            number = database.insert("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *row)
            database.run(
                "INSERT INTO words (rowid, name, address, docs, body) VALUES (?, ?, ?, ?, ?)", number, *columns
            )


@cache
def _code() -> str:
    return code_digest(
        __file__, descriptions.__file__, layouts.__file__, prose_paths.__file__, source_roles.__file__, terms.__file__
    )
