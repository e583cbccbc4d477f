"""The text of the indexed files, and which of them hold a word."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from myc.grammars import language_of
from myc.indexer import sources
from myc.indexer.index import Index
from myc.indexer.records import Problem
from myc.indexer.resolution.project import Project

if TYPE_CHECKING:
    from myc.indexer.uses.occurrences import ParsedFile

# Past this, files are read again for each search.
MOST_BYTES_KEPT = 48_000_000
# A syntax tree takes some thirty times the memory of its text.
MOST_BYTES_PARSED = 1_500_000
# With more words than this, splitting a file into its words is quicker than searching it for each.
_MOST_WORDS_SOUGHT_SINGLY = 24

CHANGED = "it has changed since it was indexed"
MISREAD = "its syntax errors keep its names from being placed"

WORD = re.compile(rb"[\w\x80-\xff]+")
_WORD_BYTES = frozenset(byte for byte in range(256) if WORD.match(bytes([byte])))
_ONLY_WORDS = bytes(byte if byte in _WORD_BYTES else ord(" ") for byte in range(256))


def word_of(name: str) -> str:
    """A name without the marks that a language adds to it, as in `$total`, `@total` or `total!`."""
    words = WORD.findall(name.encode(errors="replace"))
    return max(words, key=len).decode() if words else ""


def words_in(source: bytes) -> set[bytes]:
    return set(source.translate(_ONLY_WORDS).split())


def positions_of(word: str, source: bytes) -> Iterator[int]:
    sought = word.encode()
    position = source.find(sought) if sought else -1
    while position >= 0:
        end = position + len(sought)
        if not (position and source[position - 1] in _WORD_BYTES) and not WORD.match(source, end, end + 1):
            yield position
        position = source.find(sought, end)


class Texts:
    def __init__(self, project: Project, within: Collection[str] | None = None) -> None:
        """With `within`, only those files are searched."""
        self._project = project
        self._within = within
        self._paths: dict[str, list[str]] = {}
        self._kept: dict[str, bytes] = {}
        self._bytes_kept = 0
        self._holding: dict[tuple[str, str], list[str]] = {}
        self._parsed: dict[str, ParsedFile] = {}
        self._bytes_parsed = 0
        self._is_current: dict[str, bool] = {}
        self._problems: dict[str, str] = {}

    def problems(self) -> list[Problem]:
        """The files that a question needed, and that were left out."""
        return [Problem(*problem) for problem in sorted(self._problems.items())]

    def holding(self, family: str, word: str) -> list[str]:
        self.search(family, [word])
        return self._holding[family, word]

    def search(self, family: str, words: Collection[str]) -> None:
        """Prepare `holding` for many words in one pass over the files."""
        sought = {word.encode(): word for word in words if (family, word) not in self._holding}
        for word in sought.values():
            self._holding[family, word] = []
        for path in self._paths_of(family) if sought else ():
            source = self.source(path)
            if len(sought) > _MOST_WORDS_SOUGHT_SINGLY:
                found = [sought[word] for word in words_in(source) & sought.keys()]
            else:
                found = [word for word in sought.values() if next(positions_of(word, source), None) is not None]
            for word in found:
                self._holding[family, word].append(path)

    def source(self, path: str) -> bytes:
        """The bytes that the positions in a file's summary count. Empty if the file cannot be read."""
        source = self._kept.get(path)
        if source is None:
            source = (self._project.index.text(path) or "").encode(errors="replace")
            if self._bytes_kept < MOST_BYTES_KEPT:
                self._kept[path] = source
                self._bytes_kept += len(source)
        return source

    def parsed(self, path: str) -> ParsedFile | None:
        """None for a file that the index could not parse, or of which it holds another version."""
        parsed = self._parsed.pop(path, None) or self._parse(path)
        if parsed:
            # The latest to be used is the last to be dropped.
            self._parsed[path] = parsed
        while self._bytes_parsed > MOST_BYTES_PARSED and len(self._parsed) > 1:
            self._bytes_parsed -= len(self._parsed.pop(next(iter(self._parsed))).source)
        return parsed

    def is_current(self, path: str) -> bool:
        """Whether the file is still as it was indexed. An overlay's texts are given to it, and are taken on trust."""
        index = self._project.index
        if path not in self._is_current and isinstance(index, Index):
            try:
                content = sources.content_id(sources.read_bytes(index.workspace.root, path))
            except (FileNotFoundError, sources.Unreadable):
                content = None
            self._is_current[path] = content == index.content(path)
            if not self._is_current[path]:
                self._problems[path] = CHANGED
        return self._is_current.get(path, True)

    def _parse(self, path: str) -> ParsedFile | None:
        from myc.indexer.uses.occurrences import parse_as_indexed

        file, source = self._project.file(path), self.source(path)
        if file is None or path in self._problems or not self.is_current(path):
            return None
        parsed = parse_as_indexed(file, source)
        if parsed is None:
            self._problems[path] = MISREAD
        else:
            self._bytes_parsed += len(parsed.source)
        return parsed

    def _paths_of(self, family: str) -> list[str]:
        if not self._paths:
            paths = self._project.paths
            for path in sorted(paths if self._within is None else paths.intersection(self._within)):
                if language := language_of(path):
                    self._paths.setdefault(language.family, []).append(path)
        return self._paths.get(family, [])
