"""Sort a source file's words by the definition that they belong to, and by the part that they play in it."""

from __future__ import annotations

import os
import re
from functools import lru_cache
from typing import NamedTuple

from myc.indexer import sources
from myc.indexer.records import Symbol
from myc.workspace.search import terms

# The kind of the entry that holds whatever lies outside every definition, such as imports and a module's docs.
FILE_KIND = "file"
GIST_WORDS = 40
_LONGEST_SUMMARY = 160
_SYNTAX = frozenset(
    {"def", "self", "this", "if", "else", "is", "not", "none", "null", "const", "let", "var", "function"}
)
_COMMENT_LINE = re.compile(r"\s*(?:#(?!\[|include|define)|//|/?\*)")
_DOCSTRING = re.compile(r""":[ \t]*\n\s*[rRuU]?("{3}|'{3})([\s\S]*?)\1""")
# A short number says nothing, but one such as 408 may be just what is looked for.
_WORD = re.compile(r"[^\W\d]\w+|\d{3,}")


class Description(NamedTuple):
    symbol: Symbol
    # The first line of its docs.
    summary: str
    # The text that stands for it in semantic search.
    gist: str
    # The search terms of its name, its containers and path, its docs, and its body.
    columns: tuple[str, str, str, str]


def describe_file(root: str, path: str, symbols: list[Symbol]) -> list[Description]:
    """The file itself, and then each of its symbols."""
    try:
        lines = sources.read_text(root, path).removesuffix("\n").split("\n")
    except (FileNotFoundError, sources.Unreadable):
        lines = []  # It changed just now, and the next search will see that.
    owners: dict[int, Symbol] = {}
    for symbol in symbols:
        owners.update(dict.fromkeys(range(symbol.start, min(symbol.end, len(lines)) + 1), symbol))
    described = []
    outside = set(range(1, len(lines) + 1)) - owners.keys()
    for symbol in symbols:
        body = "\n".join(lines[line - 1] for line in range(symbol.start, symbol.end + 1) if owners.get(line) is symbol)
        first = symbol.start
        while 1 < first <= len(lines) and _COMMENT_LINE.match(lines[first - 2]):
            first -= 1
        outside.difference_update(range(first, symbol.start))
        described.append(_describe(symbol, "\n".join(lines[first - 1 : symbol.start - 1]), body))
    name = os.path.basename(path)
    whole = Symbol(name, name, FILE_KIND, path, 1, max(len(lines), 1))
    rest = search_terms("\n".join(lines[line - 1] for line in sorted(outside)))
    return [Description(whole, "", "", ("", search_terms(os.path.splitext(path)[0]), "", rest)), *described]


def name_key(name: str) -> str:
    """The same for `getUser`, `get_user` and `get user`."""
    return "".join(terms.words(name)).lower()


def search_terms(text: str) -> str:
    return " ".join(map(_word_terms, _WORD.findall(text)))


def _describe(symbol: Symbol, docs: str, body: str) -> Description:
    if docstring := _DOCSTRING.search(body):
        docs, body = f"{docstring[2]}\n{docs}", body.replace(docstring[2], "", 1)
    summary = next(filter(None, (line.strip(" \t/*#") for line in docs.split("\n"))), "")[:_LONGEST_SUMMARY]
    address = f"{symbol.qualified_name.removesuffix(symbol.name)} {os.path.splitext(symbol.path)[0]}"
    columns = (search_terms(symbol.name), search_terms(address), search_terms(docs), search_terms(body))
    return Description(symbol, summary, _gist(symbol, docs, body), columns)


def _gist(symbol: Symbol, docs: str, body: str) -> str:
    """The model knows English better than code, so names are spelled out as words, each once."""
    if symbol.kind == "variable":
        return ""

    def spelled(text: str) -> list[str]:
        return [part.lower() for word in terms.words(text) for part in terms.parts(word)]

    name = spelled(" ".join(reversed(symbol.qualified_name.split(".")[-2:])))
    rest = [word for word in dict.fromkeys(spelled(body[:1_500])) if word not in _SYNTAX and len(word) > 1]
    return f"{' '.join(name)}. {' '.join(docs.split()[:GIST_WORDS])} {' '.join(rest[:GIST_WORDS])}"


@lru_cache(maxsize=50_000)
def _word_terms(word: str) -> str:
    """`get_user` is stored whole as well as in parts, as `getUser` is."""
    return f"{name_key(word)} {terms.index_terms(word)}" if "_" in word.strip("_") else terms.index_terms(word)
