"""Parse the files that a question needs, and remember what was found in them."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from myc.indexer.records import Problem
from myc.indexer.resolution.project import File
from myc.indexer.uses.records import Occurrence
from myc.indexer.uses.texts import Texts
from myc.workspace.processes import cores, forked_map

if TYPE_CHECKING:
    from myc.grammars.code import Code
    from myc.indexer.uses.occurrences import ParsedFile

# A syntax tree takes some thirty times the memory of its text.
MOST_BYTES_PARSED = 1_500_000
# Fewer files than this are parsed in less time than workers take to start.
FEWEST_FILES_FOR_WORKERS = 16

CHANGED = "it has changed since it was indexed"
MISREAD = "its syntax errors keep its names from being placed"
FATAL = "it is more than the parser can take"

# The occurrences of each word, or else why the file was not read.
_Read = dict[str, list[Occurrence]] | str


class Parses:
    def __init__(self, texts: Texts) -> None:
        self._texts = texts
        self._parsed: dict[File, ParsedFile] = {}
        self._bytes_parsed = 0
        self._occurrences: dict[tuple[File, str], list[Occurrence]] = {}
        self._problems: dict[str, str] = {}

    def problems(self) -> list[Problem]:
        """The files that a question needed, and that were left out."""
        return [Problem(*problem) for problem in sorted(self._problems.items())]

    def occurrences(self, file: File, word: str) -> list[Occurrence]:
        if (file, word) not in self._occurrences:
            parsed = self.parsed(file)
            self._occurrences[file, word] = parsed.occurrences(word) if parsed else []
        return self._occurrences[file, word]

    def prepare(self, words: Mapping[File, Collection[str]]) -> None:
        """Find the occurrences in many files on all cores at once."""
        files = [file for file in words if any((file, word) not in self._occurrences for word in words[file])]
        if len(files) < FEWEST_FILES_FOR_WORKERS or cores() == 1:
            return
        # This leaves the grammar and its queries ready in every worker.
        self.occurrences(files[0], next(iter(words[files[0]])))
        codes = {file: code for file in files if file not in self._parsed and (code := self._code(file))}
        reads = forked_map(lambda file: _read(file, codes[file], words[file]), list(codes), lambda file: FATAL)
        for file, read in zip(codes, reads, strict=True):
            if isinstance(read, str):
                self._problems[file.path] = read
            else:
                for word, occurrences in read.items():
                    self._occurrences.setdefault((file, word), occurrences)

    def parsed(self, file: File) -> ParsedFile | None:
        """None for a file that cannot be read as the index read it."""
        parsed = self._parsed.pop(file, None) or self._parse(file)
        if parsed:
            # The latest to be used is the last to be dropped.
            self._parsed[file] = parsed
        while self._bytes_parsed > MOST_BYTES_PARSED and len(self._parsed) > 1:
            self._bytes_parsed -= len(self._parsed.pop(next(iter(self._parsed))).source)
        return parsed

    def _code(self, file: File) -> Code | None:
        if not self._texts.is_current(file.path):
            self._problems[file.path] = CHANGED
        return None if file.path in self._problems else self._texts.code(file.path)

    def _parse(self, file: File) -> ParsedFile | None:
        from myc.indexer.uses.occurrences import parse_as_indexed

        code = self._code(file)
        parsed = parse_as_indexed(file, code) if code else None
        if parsed:
            self._bytes_parsed += len(parsed.source)
        elif code:
            self._problems[file.path] = MISREAD
        return parsed


def _read(file: File, code: Code, words: Collection[str]) -> _Read:
    from myc.indexer.uses.occurrences import parse_as_indexed

    parsed = parse_as_indexed(file, code)
    return {word: parsed.occurrences(word) for word in words} if parsed else MISREAD
