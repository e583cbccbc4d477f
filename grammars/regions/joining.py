"""Join the regions of a file into one source for the parser, and keep track of where each piece came from."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

# A row and a column, as the parser counts them.
Point = tuple[int, int]


class Stretch(NamedTuple):
    """Bytes of the source that the parser reads."""

    start_point: Point
    end_point: Point
    start_byte: int
    end_byte: int


class Frame(NamedTuple):
    """An excerpt of the lines from `first` to `last` is read as they were only if it has the `lines` too."""

    first: int
    last: int
    lines: tuple[int, ...]


class Joined(NamedTuple):
    # The regions' text, the text around them that must count as a change, and the glue that makes them one program.
    source: bytes
    parsed: list[Stretch]
    # The byte of the source at which each line of the file starts, and then the source's length.
    line_starts: list[int]
    # The byte at which each piece starts, with its character offset in the file, or -1 for glue.
    origins: list[tuple[int, int]]
    # The bytes of the comments that the parser does not read.
    comments: list[tuple[int, int]]
    frames: list[Frame]
    # The name of the definition that stands for the whole file.
    own_symbol: str | None = None
    # Why the file is not what its name says.
    problem: str | None = None


class Joiner:
    """Pieces are given in the order of the file, by their character offsets in it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.frames: list[Frame] = []
        # How much of the file has been dealt with.
        self.done = 0
        self._row_offsets = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._source = bytearray()
        self._parsed: list[Stretch] = []
        self._line_starts = [0]
        self._origins: list[tuple[int, int]] = []
        self._comments: list[tuple[int, int]] = []
        self._owes_a_break = self._starts_a_stretch = False

    @property
    def length(self) -> int:
        return len(self._source)

    def line_at(self, offset: int) -> int:
        return bisect_right(self._row_offsets, offset)

    def code(self, start: int, end: int) -> None:
        self.unparsed_until(start)
        self.add(self.text[start:end], start)
        self.done = end

    def unparsed_until(self, end: int) -> None:
        if end > self.done:
            self.add(self.text[self.done : end], self.done, is_parsed=False)
            self.done = end

    def comment(self, start: int, end: int) -> None:
        self.unparsed_until(start)
        first = self.length
        self.unparsed_until(end)
        self._comments.append((first, self.length))

    def glue(self, text: str) -> None:
        """Code that the file does not have. It counts as part of the line that has been reached."""
        self._pay_break()
        self._write(text, -1, is_parsed=True)

    def add(self, text: str, offset: int, *, is_parsed: bool = True) -> None:
        """`text` is what stands at the offset, or what that means. Lines that were passed over are left empty."""
        self._reach_line(self.line_at(offset))
        self._pay_break()
        self._write(text, offset, is_parsed)

    def break_line(self) -> None:
        """End a line of code, even if the file's own line goes on."""
        self._pay_break()
        self._owes_a_break = True

    def end_region(self) -> None:
        self._owes_a_break = True

    def finish(self) -> Joined:
        self._reach_line(len(self._row_offsets) - 1)
        self._pay_break()
        source = bytes(self._source)
        parsed = self._parsed or [Stretch((0, 0), (0, 0), 0, 0)]
        return Joined(source, parsed, [*self._line_starts, len(source)], self._origins, self._comments, self.frames)

    def _reach_line(self, line: int) -> None:
        if line > len(self._line_starts):
            self._owes_a_break = False
            self._write("\n" * (line - len(self._line_starts)), -1, is_parsed=True)

    def _pay_break(self) -> None:
        """The parser takes its row anew at the start of each stretch, so this line break adds no line."""
        if self._owes_a_break:
            self._owes_a_break = False
            start = self._place()
            self._source += b"\n"
            self._mark_parsed(*start)
            self._starts_a_stretch = True

    def _write(self, text: str, offset: int, is_parsed: bool) -> None:
        if not text:
            return
        point, first = self._place()
        self._origins.append((first, offset))
        self._source += text.encode(errors="replace")
        found = self._source.find(b"\n", first)
        while found >= 0:
            self._line_starts.append(found + 1)
            found = self._source.find(b"\n", found + 1)
        if is_parsed:
            self._mark_parsed(point, first)

    def _mark_parsed(self, point: Point, first: int) -> None:
        if self._parsed and self._parsed[-1].end_byte == first and not self._starts_a_stretch:
            point, _, first, _ = self._parsed.pop()
        end_point, last = self._place()
        self._parsed.append(Stretch(point, end_point, first, last))
        self._starts_a_stretch = False

    def _place(self) -> tuple[Point, int]:
        return (len(self._line_starts) - 1, self.length - self._line_starts[-1]), self.length
