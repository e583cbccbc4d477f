"""A file's code with its syntax tree. This is the one way to parse a file, whatever kind of file it is.

The tree's rows are the file's lines. Its bytes are those of `source`, which differs from the file's text only in a
component or a notebook.
"""

from __future__ import annotations

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING

from tree_sitter import Node, Range, Tree

from myc.grammars import parsing
from myc.grammars.language import Language
from myc.grammars.recovery import mend

if TYPE_CHECKING:
    from myc.grammars.regions.joining import Joined


class Code:
    def __init__(self, language: Language, text: str, joined: Joined | None = None) -> None:
        self.language = language
        self.text = text
        # None for a file that is all in one language.
        self.joined = joined
        self.source = joined.source if joined else text.encode(errors="replace")

    @property
    def source_text(self) -> str:
        return self.source.decode(errors="replace") if self.joined else self.text

    @property
    def root(self) -> Node:
        return self._parsed[0].root_node

    @cached_property
    def seen(self) -> bytes:
        """The source as the parser saw it: in any disguise, and with spaces for what it stepped over."""
        tree, shown = self._parsed
        ranges = tree.included_ranges
        if len(ranges) == 1 and ranges[0].start_byte == 0 and ranges[0].end_byte >= len(shown):
            return shown
        seen = bytearray(b" " * len(shown))
        for each in ranges:
            seen[each.start_byte : each.end_byte] = shown[each.start_byte : each.end_byte]
        return bytes(seen)

    def mended(self) -> Code | None:
        """The code with its broken statements blanked. None if it has none, or if that does not make it parse."""
        language = self.language
        # Mending finds statements by their indentation, which is no guide where other text cuts through them.
        is_cut_through = language.preprocess or self.joined
        if not self.root.has_error or is_cut_through or not language.has_uses:
            return None
        mended = mend(self.source, lambda part: not parsing.parse(language, part).root_node.has_error)
        return Code(language, mended.decode(errors="replace")) if mended else None

    def is_own_symbol(self, qualified_name: str) -> bool:
        """Whether a definition stands for the whole file, as a component's does."""
        return self.joined is not None and self.joined.own_symbol == qualified_name

    @property
    def line_count(self) -> int:
        return self.text.count("\n") + (not self.text.endswith("\n"))

    def column(self, byte: int) -> int | None:
        """How many characters of the file's line come before this byte of the source. None if the file lacks it."""
        if self.joined is None:
            return len(self.source[self.source.rfind(b"\n", 0, byte) + 1 : byte].decode(errors="replace"))
        origins = self.joined.origins
        start, offset = origins[bisect_right(origins, byte, key=lambda origin: origin[0]) - 1]
        if offset < 0:
            return None
        offset += len(self.source[start:byte].decode(errors="replace"))
        return offset - self.text.rfind("\n", 0, offset) - 1

    @cached_property
    def line_starts(self) -> list[int]:
        """The byte at which each of the file's lines starts, and one more."""
        if self.joined:
            return self.joined.line_starts
        return [0, *accumulate(len(line) + 1 for line in self.source.split(b"\n"))]

    @cached_property
    def _parsed(self) -> tuple[Tree, bytes]:
        ranges = [Range(*stretch) for stretch in self.joined.parsed] if self.joined else None
        return parsing.parse_as_shown(self.language, self.source, ranges)
