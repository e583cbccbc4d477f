"""Every line that holds some text, with the definition around it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from myc.indexer import sources
from myc.indexer.index import Index
from myc.indexer.records import Problem

# Of a longer line, only the part around the first occurrence is given.
LONGEST_LINE = 240


class Occurrence(NamedTuple):
    path: str
    line: int
    # Where on the line each occurrence starts, counting characters from 1.
    columns: list[int]
    text: str
    symbol: str | None


class Grepped(NamedTuple):
    occurrences: list[Occurrence]
    # Text files that could not be searched.
    unread: list[Problem]


def grep(index: Index, paths: Iterable[str], text: str, *, ignore_case: bool = False) -> Grepped:
    """`text` is taken literally."""
    pattern = re.compile(re.escape(text), re.IGNORECASE if ignore_case else 0)
    found = Grepped([], [])
    for path in paths:
        try:
            content = sources.read_text(index.workspace.root, path)
        except FileNotFoundError:
            continue
        except sources.Unreadable as refusal:
            if str(refusal) not in (sources.BINARY, "a symbolic link"):
                found.unread.append(Problem(path, str(refusal)))
            continue
        if pattern.search(content) if ignore_case else text in content:
            found.occurrences.extend(_occurrences(index, path, content, pattern))
    return found


def _occurrences(index: Index, path: str, content: str, pattern: re.Pattern[str]) -> Iterator[Occurrence]:
    holders: dict[int, str] = {}
    # Inner definitions come later, and so take their lines over.
    for symbol in index.symbols_in(path):
        holders.update(dict.fromkeys(range(symbol.start, symbol.end + 1), symbol.qualified_name))
    for number, line in enumerate(content.split("\n"), 1):
        if columns := [match.start() + 1 for match in pattern.finditer(line)]:
            yield Occurrence(path, number, columns, _shortened(line, columns[0]), holders.get(number))


def _shortened(line: str, column: int) -> str:
    if len(line) <= LONGEST_LINE:
        return line.strip()
    first = max(column - LONGEST_LINE // 3, 0)
    return f"{'…' * (first > 0)}{line[first : first + LONGEST_LINE].strip()}{'…' * (first + LONGEST_LINE < len(line))}"
