"""Every line that holds some text or matches a pattern, with the definition around it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import NamedTuple

from myc.indexer import sources
from myc.indexer.index import Index
from myc.indexer.queries.source_lines import shortened
from myc.indexer.records import Problem

# Of a longer line, only the part around the first occurrence is given.
LONGEST_LINE = 240


class GrepLine(NamedTuple):
    path: str
    line: int
    # Where on the line each occurrence starts, counting characters from 1.
    columns: list[int]
    text: str
    symbol: str | None


class Grepped(NamedTuple):
    occurrences: list[GrepLine]
    # Text files that could not be searched.
    unread: list[Problem]


# Given a path and its text: where the occurrences start, by line.
_Finder = Callable[[str, str], dict[int, list[int]]]


def grep(index: Index, paths: Iterable[str], text: str, *, ignore_case: bool = False, regex: bool = False) -> Grepped:
    """`text` is taken literally, unless `regex` is set. A match never spans two lines."""
    if not regex:
        return _search(index, paths, _literally(text, ignore_case))
    from myc.indexer.queries.regex_search import RegexSearch

    with closing(RegexSearch(text, ignore_case=ignore_case)) as search:
        search.check()
        return _search(index, paths, search.columns)


def _literally(text: str, ignore_case: bool) -> _Finder:
    pattern = re.compile(re.escape(text), re.IGNORECASE if ignore_case else 0)

    def find(path: str, content: str) -> dict[int, list[int]]:
        if not (pattern.search(content) if ignore_case else text in content):
            return {}
        lines = ((number, line) for number, line in enumerate(content.split("\n"), 1) if pattern.search(line))
        return {number: [match.start() + 1 for match in pattern.finditer(line)] for number, line in lines}

    return find


def _search(index: Index, paths: Iterable[str], find: _Finder) -> Grepped:
    found = Grepped([], [])
    for path in paths:
        try:
            content = sources.read_text(index.workspace.root, path)
            columns = find(path, content)
        except FileNotFoundError:
            continue
        except sources.Unreadable as refusal:
            if str(refusal) not in (sources.BINARY, "a symbolic link"):
                found.unread.append(Problem(path, str(refusal)))
            continue
        if columns:
            found.occurrences.extend(_occurrences(index, path, content, columns))
    return found


def _occurrences(index: Index, path: str, content: str, by_line: dict[int, list[int]]) -> Iterator[GrepLine]:
    holders: dict[int, str] = {}
    # Inner definitions come later, and so take their lines over.
    for symbol in index.symbols_in(path):
        holders.update(dict.fromkeys(range(symbol.start, symbol.end + 1), symbol.qualified_name))
    lines = content.split("\n")
    for number, columns in by_line.items():
        text = shortened(lines[number - 1], columns[0], LONGEST_LINE)
        yield GrepLine(path, number, columns, text, holders.get(number))
