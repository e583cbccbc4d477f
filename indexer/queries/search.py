"""Find definitions by the words in their names, docs and bodies.

The word index costs as much to build as the index itself, and most sessions never search. So it is a
database of its own, brought up to date by the first search after a change.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Collection
from functools import cache, lru_cache, partial
from typing import NamedTuple

from myc.indexer import layouts, sources
from myc.indexer.index import Index, Moment
from myc.indexer.records import Symbol
from myc.workspace import derived, state
from myc.workspace.processes import forked_map
from myc.workspace.root import Workspace
from myc.workspace.search import terms
from myc.workspace.text import load_decoder
from myc.workspace.toolchain import code_digest

# What a word counts for in a definition's name, its containers and path, its docs, and its body.
COLUMN_WEIGHTS = (10.0, 2.0, 3.0, 1.0)
# Someone who searches by description wants code that does something, and seldom its test.
VARIABLE_WEIGHT = 0.6
TEST_WEIGHT = 0.6
GIST_WORDS = 40
_SYNTAX = frozenset(
    {"def", "self", "this", "if", "else", "is", "not", "none", "null", "const", "let", "var", "function"}
)
_WORTH_WORKERS = 24

_PART = "words"
_SCHEMA = f"""
CREATE TABLE identity (id TEXT NOT NULL);
INSERT INTO identity VALUES (hex(randomblob(8)));
CREATE TABLE entries (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT, qualified_name TEXT, kind TEXT, path BLOB, start INTEGER, end INTEGER, summary TEXT, weight REAL,
    -- The text that stands for it in semantic search.
    gist TEXT
);
CREATE INDEX entries_by_path ON entries (path);
CREATE VIRTUAL TABLE words USING fts5 (
    name, address, docs, body, content = '', contentless_delete = 1, tokenize = '{terms.TOKENIZER}'
)
"""
_COMMENT_LINE = re.compile(r"\s*(?:#(?!\[|include|define)|//|/?\*)")
_DOCSTRING = re.compile(r""":[ \t]*\n\s*[rRuU]?("{3}|'{3})([\s\S]*?)\1""")


class Entry(NamedTuple):
    symbol: Symbol
    # The first line of its docs.
    summary: str
    weight: float


class WordIndex:
    def __init__(self, workspace: Workspace) -> None:
        self.database = derived.open_derived(workspace.local_file(state.WORDS), _SCHEMA)

    def match(self, query: str, most: int) -> dict[int, float]:
        """The best entries' numbers and scores."""
        expression = " OR ".join(terms.query_terms(query))
        sql = (
            "WITH hits AS MATERIALIZED (SELECT rowid, -bm25(words, ?, ?, ?, ?) AS relevance FROM words(?))"
            " SELECT number, relevance * weight AS score FROM hits JOIN entries ON number = hits.rowid"
            " ORDER BY score DESC, path, start LIMIT ?"
        )
        return dict(self.database.rows(sql, *COLUMN_WEIGHTS, expression, most)) if expression else {}

    def entries(self, numbers: Collection[int]) -> dict[int, Entry]:
        rows = self.database.rows(
            "SELECT number, name, qualified_name, kind, path, start, end, summary, weight FROM entries"
            " WHERE number IN (SELECT value FROM json_each(?))",
            json.dumps(list(numbers)),
        )
        return {row[0]: Entry(Symbol._make((*row[1:4], os.fsdecode(row[4]), *row[5:7])), *row[7:]) for row in rows}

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
                database.run("DELETE FROM entries; INSERT INTO words (words) VALUES ('delete-all')")
            for path in map(os.fsencode, changed or ()):
                database.run("DELETE FROM words WHERE rowid IN (SELECT number FROM entries WHERE path = ?)", path)
                database.run("DELETE FROM entries WHERE path = ?", path)
            files = list(
                filter(None, map(index.symbols_in, sorted(index.source_paths() if changed is None else changed)))
            )
            if files:
                load_decoder()
            describe = partial(_describe_file, index.workspace.root)
            described = forked_map(describe, files, describe) if len(files) >= _WORTH_WORKERS else map(describe, files)
            for symbols, descriptions in zip(files, described, strict=True):
                weight = TEST_WEIGHT if layouts.is_test(symbols[0].path, index.language_of(symbols[0].path)) else 1
                for symbol, description in zip(symbols, descriptions, strict=True):
                    self._add(symbol, weight, *description)
            derived.record(database, _PART, now)

    def close(self) -> None:
        self.database.close()

    def _add(self, symbol: Symbol, file_weight: float, summary: str, gist: str, *columns: str) -> None:
        weight = file_weight * (VARIABLE_WEIGHT if symbol.kind == "variable" else 1)
        row = (*symbol[:3], os.fsencode(symbol.path), *symbol[4:], summary, weight, gist)
        number = self.database.insert("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *row)
        self.database.run(
            "INSERT INTO words (rowid, name, address, docs, body) VALUES (?, ?, ?, ?, ?)", number, *columns
        )


@cache
def _code() -> str:
    return code_digest(__file__, layouts.__file__, terms.__file__)


def _describe_file(root: str, symbols: list[Symbol]) -> list[tuple[str, ...]]:
    """For each symbol, its summary, its gist and the terms of its four columns."""
    try:
        lines = sources.read_text(root, symbols[0].path).split("\n")
    except (FileNotFoundError, sources.Unreadable):
        lines = []  # It changed just now, and the next search will see that.
    owners: dict[int, Symbol] = {}
    for symbol in symbols:
        owners.update(dict.fromkeys(range(symbol.start, min(symbol.end, len(lines)) + 1), symbol))
    described: list[tuple[str, ...]] = []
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
        described.append(
            (summary, _gist(symbol, docs, body), _terms(symbol.name), _terms(address), _terms(docs), _terms(body))
        )
    return described


def _gist(symbol: Symbol, docs: str, body: str) -> str:
    """The model knows English better than code, so names are spelled out as words, each once."""
    if symbol.kind == "variable":
        return ""

    def spelled(text: str) -> list[str]:
        return [part.lower() for word in terms.words(text) for part in terms.parts(word)]

    name = spelled(" ".join(reversed(symbol.qualified_name.split(".")[-2:])))
    rest = [word for word in dict.fromkeys(spelled(body[:1_500])) if word not in _SYNTAX and len(word) > 1]
    return f"{' '.join(name)}. {' '.join(docs.split()[:GIST_WORDS])} {' '.join(rest[:GIST_WORDS])}"


def _terms(text: str) -> str:
    return " ".join(map(_word_terms, re.findall(r"[^\W\d]\w+", text)))


_word_terms = lru_cache(maxsize=50_000)(terms.index_terms)
