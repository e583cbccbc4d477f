"""The code of the indexed files, and which of them hold a word."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from myc.grammars.code import Code
from myc.grammars.uses import use_rules_of
from myc.indexer import sources
from myc.indexer.index import Index
from myc.indexer.resolution.project import Catalogue

if TYPE_CHECKING:
    from myc.grammars.detection import LanguageMap

# Past this, files are read again for each search.
MOST_CHARACTERS_KEPT = 48_000_000
# With more words than this, splitting a file into its words is quicker than searching it for each.
_MOST_WORDS_SOUGHT_SINGLY = 24

WORD = re.compile(rb"[\w\x80-\xff]+")
_WORD_BYTES = frozenset(byte for byte in range(256) if WORD.match(bytes([byte])))
_ONLY_WORDS = bytes(byte if byte in _WORD_BYTES else ord(" ") for byte in range(256))


class Sources(Catalogue, Protocol):
    """What a search for uses asks of an index."""

    def languages(self) -> LanguageMap: ...
    def paths_in(self, family: str) -> set[str]: ...


class Texts:
    def __init__(self, index: Sources) -> None:
        self._index = index
        self._kept: dict[str, str] = {}
        self._characters_kept = 0
        self._codes: dict[str, Code | None] = {}
        self._holding: dict[tuple[str, str], list[str]] = {}
        self._is_current: dict[str, bool] = {}

    def holding(self, family: str, word: str) -> list[str]:
        self.search(family, [word])
        return self._holding[family, word]

    def search(self, family: str, words: Collection[str]) -> None:
        """Prepare `holding` for many words in one pass over the files."""
        sought = {word.encode(): word for word in words if (family, word) not in self._holding}
        for word in sought.values():
            self._holding[family, word] = []
        for path in sorted(self._index.paths_in(family)) if sought else ():
            if len(sought) > _MOST_WORDS_SOUGHT_SINGLY:
                found = [sought[word] for word in words_in(self.source(path)) & sought.keys()]
            else:
                found = [word for word in sought.values() if self.holds(path, family, word)]
            for word in found:
                self._holding[family, word].append(path)

    def holds(self, path: str, family: str, word: str) -> bool:
        # A notebook may write other letters as escapes.
        is_written_as_it_is = word.isascii() and not use_rules_of(family).ignores_case
        if is_written_as_it_is and word not in self._text(path):
            return False
        return next(positions_of(word, self.source(path)), None) is not None

    def code(self, path: str) -> Code | None:
        """It is kept for its text and its columns. Parse a copy, so that the tree is not kept with it."""
        if path not in self._codes:
            code = self._languages.code(path, self._text(path))
            if code and use_rules_of(code.language.family).ignores_case:
                code.source = code.source.lower()
            self._codes[path] = code
        return self._codes[path] if path in self._kept else self._codes.pop(path)

    def source(self, path: str) -> bytes:
        """The bytes that the positions in a file's summary count. Empty if the file cannot be read."""
        code = self.code(path)
        return code.source if code else b""

    def span(self, path: str, first: int, last: int) -> tuple[int, int]:
        """Where some lines start and end in the source."""
        code = self.code(path)
        starts = code.line_starts if code else [0]
        return starts[min(first, len(starts)) - 1], starts[min(last, len(starts) - 1)]

    def words_on(self, path: str, first: int, last: int) -> list[str]:
        words = words_in(self.source(path)[slice(*self.span(path, first, last))])
        return sorted(word.decode() for word in words if not word[:1].isdigit())

    def is_current(self, path: str) -> bool:
        """Whether the file is still as it was indexed. An overlay's texts are given to it, and are taken on trust."""
        if path not in self._is_current and isinstance(self._index, Index):
            try:
                content = sources.content_id(sources.read_bytes(self._index.workspace.root, path))
            except (FileNotFoundError, sources.Unreadable):
                content = None
            self._is_current[path] = content == self._index.content(path)
        return self._is_current.get(path, True)

    @cached_property
    def _languages(self) -> LanguageMap:
        return self._index.languages()

    def _text(self, path: str) -> str:
        text = self._kept.get(path)
        if text is None:
            plain = self._plain_text(path)
            text = plain if plain is not None else (self._index.text(path) or "")
            if self._characters_kept < MOST_CHARACTERS_KEPT:
                self._kept[path] = text
                self._characters_kept += len(text)
        return text

    def _plain_text(self, path: str) -> str | None:
        """Most files need no decoder, which is slow to load. None for any other."""
        if not isinstance(self._index, Index):
            return None
        try:
            text = sources.read_bytes(self._index.workspace.root, path).decode()
        except (FileNotFoundError, sources.Unreadable, UnicodeDecodeError):
            return None
        return None if text.startswith("\ufeff") or "\r" in text or "\0" in text else text


def word_of(name: str) -> str:
    """A name without the marks that a language adds to it, as in `$total`, `@total` or `total!`."""
    words = WORD.findall(name.encode(errors="replace"))
    return max(words, key=len).decode() if words else ""


def words_in(source: bytes) -> set[bytes]:
    return set(source.translate(_ONLY_WORDS).split())


def positions_of(word: str, source: bytes, start: int = 0, end: int | None = None) -> Iterator[int]:
    sought = word.encode()
    position = source.find(sought, start, end) if sought else -1
    while position >= 0:
        after = position + len(sought)
        if not (position and source[position - 1] in _WORD_BYTES) and not WORD.match(source, after, after + 1):
            yield position
        position = source.find(sought, after, end)
