"""Find definitions by the words in their names, docs and bodies.

The word index costs as much to build as the index itself, and most sessions never search. So it is a
database of its own, brought up to date by the first search after a change.
"""

from __future__ import annotations

import os
import re
from functools import lru_cache, partial
from typing import NamedTuple

from myc.indexer import sources
from myc.indexer.index import Index, Moment
from myc.indexer.records import Symbol
from myc.workspace import terms
from myc.workspace.database import Database, open_cache
from myc.workspace.processes import forked_map

# What a word counts for in a definition's name, its containers and path, its docs, and its body.
COLUMN_WEIGHTS = (10.0, 2.0, 3.0, 1.0)
# Someone who searches by description wants code that does something, and seldom its test.
VARIABLE_WEIGHT = 0.6
TEST_WEIGHT = 0.6
_WORTH_WORKERS = 24

_VERSION = 1
_SCHEMA = f"""
CREATE TABLE state (epoch TEXT NOT NULL, generation INTEGER NOT NULL);
INSERT INTO state VALUES ('', 0);
CREATE TABLE entries (
    number INTEGER PRIMARY KEY,
    name TEXT, qualified_name TEXT, kind TEXT, path BLOB, start INTEGER, end INTEGER, summary TEXT, weight REAL
);
CREATE INDEX entries_by_path ON entries (path);
CREATE VIRTUAL TABLE words USING fts5 (
    name, address, docs, body, content = '', contentless_delete = 1, tokenize = '{terms.TOKENIZER}'
)
"""
_COMMENT_LINE = re.compile(r"\s*(?:#(?!\[|include|define)|//|/?\*)")
_DOCSTRING = re.compile(r""":[ \t]*\n\s*[rRuU]?("{3}|'{3})([\s\S]*?)\1""")
_TEST_PATH = re.compile(r"(?:^|/)(?:tests?|specs?|__tests__)/|(?:^|/)test_|[._](?:test|spec)\.")


class Hit(NamedTuple):
    symbol: Symbol
    # The first line of its docs.
    summary: str
    score: float


def search(index: Index, query: str, limit: int) -> tuple[list[Hit], int]:
    """The best hits, and how many there are in all."""
    expression = " OR ".join(terms.query_terms(query))
    if not expression:
        return [], 0
    database = open_cache(index.workspace.local_file("search.db"), _SCHEMA, _VERSION)
    try:
        _catch_up(database, index)
        rows = database.rows(
            "WITH hits AS MATERIALIZED (SELECT rowid, -bm25(words, ?, ?, ?, ?) AS relevance FROM words(?))"
            " SELECT name, qualified_name, kind, path, start, end, summary, relevance * weight AS score,"
            " (SELECT count(*) FROM hits) FROM hits JOIN entries ON number = hits.rowid"
            " ORDER BY score DESC, path, start LIMIT ?",
            *COLUMN_WEIGHTS,
            expression,
            limit,
        )
    finally:
        database.close()
    hits = [Hit(Symbol._make((*row[:3], os.fsdecode(row[3]), *row[4:6])), *row[6:8]) for row in rows]
    return hits, rows[0][8] if rows else 0


def _catch_up(database: Database, index: Index) -> None:
    def built_at() -> Moment:
        return Moment(*database.rows("SELECT * FROM state")[0])

    if built_at() == (now := index.moment()):
        return
    with database.transaction():
        changed = index.changed_since(built_at())
        if changed is None:
            database.run("DELETE FROM entries; INSERT INTO words (words) VALUES ('delete-all')")
        for path in map(os.fsencode, changed or ()):
            database.run("DELETE FROM words WHERE rowid IN (SELECT number FROM entries WHERE path = ?)", path)
            database.run("DELETE FROM entries WHERE path = ?", path)
        files = [
            symbols
            for path in sorted(index.paths() if changed is None else changed)
            if (symbols := index.symbols_in(path))
        ]
        describe = partial(_describe_file, index.workspace.root)
        described = forked_map(describe, files, describe) if len(files) >= _WORTH_WORKERS else map(describe, files)
        for symbols, descriptions in zip(files, described, strict=True):
            weight = TEST_WEIGHT if _TEST_PATH.search(symbols[0].path) else 1.0
            for symbol, (summary, *columns) in zip(symbols, descriptions, strict=True):
                row = (*symbol[:3], os.fsencode(symbol.path), *symbol[4:], summary)
                own_weight = weight * (VARIABLE_WEIGHT if symbol.kind == "variable" else 1.0)
                number = database.insert("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", *row, own_weight)
                database.run(
                    "INSERT INTO words (rowid, name, address, docs, body) VALUES (?, ?, ?, ?, ?)", number, *columns
                )
        database.run("UPDATE state SET epoch = ?, generation = ?", *now)


def _describe_file(root: str, symbols: list[Symbol]) -> list[tuple[str, str, str, str, str]]:
    """For each symbol, its summary and the terms of its four columns."""
    try:
        lines = sources.read_text(root, symbols[0].path).split("\n")
    except (FileNotFoundError, sources.Unreadable):
        lines = []  # It changed just now, and the next search will see that.
    owners: dict[int, Symbol] = {}
    for symbol in symbols:
        owners.update(dict.fromkeys(range(symbol.start, min(symbol.end, len(lines)) + 1), symbol))
    described = []
    for symbol in symbols:
        body = "\n".join(lines[line - 1] for line in range(symbol.start, symbol.end + 1) if owners.get(line) is symbol)
        first = symbol.start
        while 1 < first <= len(lines) and _COMMENT_LINE.match(lines[first - 2]):
            first -= 1
        docs = "\n".join(lines[first - 1 : symbol.start - 1])
        if docstring := _DOCSTRING.search(body):
            docs, body = f"{docstring[2]}\n{docs}", body.replace(docstring[2], "", 1)
        summary = next(filter(None, (line.strip(" \t/*#") for line in docs.split("\n"))), "")[:160]
        address = f"{symbol.qualified_name.removesuffix(symbol.name)} {os.path.splitext(symbol.path)[0]}"
        described.append((summary, _terms(symbol.name), _terms(address), _terms(docs), _terms(body)))
    return described


def _terms(text: str) -> str:
    return " ".join(map(_word_terms, re.findall(r"[^\W\d]\w+", text)))


_word_terms = lru_cache(maxsize=50_000)(terms.index_terms)
