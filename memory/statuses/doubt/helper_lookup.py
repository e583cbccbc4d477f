"""Add to a difference what only other files can tell: the code that its new names stand for."""

from __future__ import annotations

import zlib
from collections.abc import Collection, Mapping
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from myc.anchors.core.document import kind_of_language
from myc.anchors.differences.pairing import words_of
from myc.anchors.differences.records import Difference, Pair
from myc.anchors.records import Renaming
from myc.indexer.index import Index
from myc.indexer.records import CLASS_KINDS, Symbol

if TYPE_CHECKING:
    from myc.anchors.dependencies.states import Earlier

_MOST_NAMES = 8
_MOST_HELPERS = 4
_MOST_HELPER_LINES = 150
# A name that more definitions have than this does not say which is meant.
_MOST_NAMESAKES = 2


class Answer(NamedTuple):
    """What the index said of one name. A doubt that rests on it holds for as long as the digest does."""

    paths: tuple[str, ...]
    digest: int
    # The path and the text of each definition, unless there are too many.
    definitions: tuple[tuple[str, str], ...]


class Consultant:
    """It goes by the index's lines, and parses nothing."""

    def __init__(self, index: Index, earlier: Earlier | None = None) -> None:
        """With `earlier`, it answers for that state of the tree."""
        self._symbols_named = (earlier or index).symbols_named
        self._text_of = earlier.text if earlier else index.text
        self.answer = cache(self._answer)
        self._lines = cache(lambda path: (self._text_of(path) or "").split("\n"))
        self._kind_of = cache(lambda path: kind_of_language(index.language_of(path)))

    def with_helpers(self, difference: Difference, names: Collection[str], path: str) -> Difference:
        found = [text for name in names for _, text in self.definitions_outside(path, name)]
        return difference._replace(helpers=(*difference.helpers, *found[:_MOST_HELPERS]))

    def definitions_outside(self, path: str, name: str) -> list[tuple[str, str]]:
        """Those in other files of this one's family of languages."""
        kind = self._kind_of(path)
        return [
            (home, text) for home, text in self.answer(name).definitions if home != path and self._kind_of(home) == kind
        ]

    def _answer(self, name: str) -> Answer:
        symbols = self._symbols_named(name)[: _MOST_NAMESAKES + 1]
        clear = symbols if len(symbols) <= _MOST_NAMESAKES else []
        definitions = tuple((each.path, self._text(each)) for each in clear if _may_be_a_helper(each))
        paths = tuple(each.path for each in symbols)
        return Answer(paths, zlib.crc32(ascii((paths, definitions)).encode()), definitions)

    def _text(self, symbol: Symbol) -> str:
        return "\n".join(self._lines(symbol.path)[symbol.start - 1 : symbol.end])


def names_of_helpers(difference: Difference) -> list[str]:
    """The new callees and constants. They matter only if something is gone that may have been moved into them."""
    if not any(pair.fate in ("removed", "edited") for pair in difference.pairs):
        return []
    called = {name for pair in difference.pairs if pair.new and pair.fate != "kept" for name in pair.new.calls}
    return sorted(name for name in difference.new_names if name in called or name.isupper())[:_MOST_NAMES]


def with_renamings(difference: Difference, proven: Collection[Renaming]) -> Difference:
    """`proven` are those of its replaced names whose definitions were renamed."""
    if not proven:
        return difference
    renamed = (*difference.renamed, *proven)
    replaced = tuple(each for each in difference.replaced if each not in proven)
    pairs = tuple(_after_renaming(pair, dict(renamed)) for pair in difference.pairs)
    return difference._replace(pairs=pairs, renamed=renamed, replaced=replaced)


def _after_renaming(pair: Pair, names: Mapping[str, str]) -> Pair:
    is_same = pair.fate == "edited" and pair.old and pair.new and words_of(pair.old, names) == words_of(pair.new)
    return pair._replace(fate="renamed") if is_same else pair


def _may_be_a_helper(symbol: Symbol) -> bool:
    return symbol.kind not in (*CLASS_KINDS, "namespace") and symbol.end - symbol.start < _MOST_HELPER_LINES
