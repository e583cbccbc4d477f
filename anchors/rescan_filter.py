"""Tell cheaply whether an edit could change a verdict that took a search of other files.

Such a search is too slow to repeat at every save. Code that arrives can be a destination, and code that leaves can be a
rival that no longer is, so both sides of an edit are looked at. A false alarm costs one search, while a miss leaves a
verdict stale, so the thresholds are low.
"""

from __future__ import annotations

import re
import zlib
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from posixpath import basename, splitext
from typing import NamedTuple

from myc.anchors.records import Capture
from myc.indexer.records import FUNCTION_KINDS, Symbol

MOST_MARKS = 16
# The share of a clue's words that must stand close together, and likewise of its outer names or its shapes.
WORDS_PRESENT = 0.4
OTHERS_PRESENT = 0.5
# Two words stand together by chance at most edits. Code that has fewer than this needs all of its words.
FEWEST_WORDS = 3
FEWEST_SHAPES = 2
# Marks are worked out for at most this many lines around a change. Long code that arrives brings its own changes.
MOST_LINES_AROUND = 60
# A line with fewer tokens than this, such as `return x`, has a shape that is everywhere. It is joined to the one above.
FEWEST_SHAPE_TOKENS = 5

# Words that any code may have, so that they would raise an alarm at nearly every edit.
_EVERYDAY_WORDS = frozenset(
    "and args async await class cls const def elif else false False for from func function import kwargs let new None "  # noqa: SIM905
    "not null pass private public raise return self static super this throw true True try var void while with".split()
)

_WORD = re.compile(r"\w+")
# Members, callees, types, constants and numbers: what stays the same when local variables are renamed.
_OUTER_NAME = re.compile(r"(?<=\.)\w+|\b\w+(?=\()|\b[A-Z\d]\w+")
_TOKEN = re.compile(r"\w+|[^\w\s]")

# By a line's number: the line before it, and itself.
_Pairs = dict[int, tuple[str, str]]


class Clue(NamedTuple):
    """What to look for, to notice one version of some code."""

    # Its own name or its host's, and its length in lines.
    name: str
    lines: int
    # Three kinds of mark. Enough of any one kind, close together, makes a text resemble the code.
    words: list[str]
    outer_names: list[str]
    shapes: list[str]


def clue_of(text: str, symbol: str | None) -> Clue:
    lines = text.split("\n")
    name = _own_name(symbol)

    def telling(words: list[str]) -> list[str]:
        return _longest(word for word in words if len(word) > 2 and word != name and word not in _EVERYDAY_WORDS)

    # The relocator too finds nothing in another file by one word, or by `len` and `append` alone.
    words, outer_names = telling(_WORD.findall(text)), telling(_OUTER_NAME.findall(text))
    shapes = [_shape(lines, number) for number in range(len(lines))]
    if name:
        # The code may come back under another name.
        shapes = [shape for shape in shapes if f"{name}(" not in shape]
    return Clue(
        name,
        len(lines),
        words if len(words) > 1 else [],
        outer_names if len(outer_names) >= FEWEST_WORDS else [],
        _longest(filter(None, shapes)),
    )


def clues_of(capture: Capture) -> list[Clue]:
    """A block is followed with the definition that holds it, so the lines around it are a clue too."""
    clues = [clue_of(capture.text, capture.symbol)]
    if capture.symbol and not defines(capture.text, capture.symbol):
        clues.append(clue_of(f"{capture.before}{capture.text}\n{capture.after}", capture.symbol))
    return clues


def defines(text: str, symbol: str | None) -> bool:
    """Whether the text seems to be the symbol's whole definition, and not a block inside it."""
    return _own_name(symbol) in _WORD.findall(text)


def stem_of(path: str) -> str:
    return splitext(basename(path))[0].lstrip("_")


class FileEdit:
    """Two versions of one file. Only what stands near their differences is new to a search."""

    def __init__(self, before: str, after: str, symbols: list[Symbol]) -> None:
        """`symbols` are those of the version after. A missing file is an empty text."""
        old_lines, new_lines = before.split("\n"), after.split("\n")
        removed, added = _differences(old_lines, new_lines)
        touched = [each for each in symbols if _any_between(added, each.start - 1, each.end - 1)]
        functions = [(each.start - 1, each.end - 1) for each in touched if each.kind in FUNCTION_KINDS]
        self._before = _Side(old_lines, _with_neighbours(removed), [])
        self._after = _Side(new_lines, added if symbols else _with_neighbours(added), functions)
        self._words_lost, self._words_gained = _words_on(old_lines, removed), _words_on(new_lines, added)
        self._touched = {each.name for each in touched}
        self._defined = {each.name for each in symbols}

    def may_matter_to(self, clue: Clue) -> bool:
        # A namesake may have come or gone, or a caller may have been pointed at a successor.
        uses_gained = self._words_gained[clue.name] - self._words_lost[clue.name]
        if uses_gained < 0 or (uses_gained > 0 and clue.name in self._defined):
            return True
        # A definition with a similar name needs less in common to be a match.
        has_similar_name = clue.name in self._touched or not self._new_name_parts.isdisjoint(_name_parts(clue.name))
        leniency = 0.5 if has_similar_name else 1.0
        return self._after.resembles(clue, leniency) or self._before.resembles(clue, leniency)

    def has_words_of(self, clue: Clue) -> bool:
        """Anywhere in the version after. Where a file does not parse, that is all that the relocator can go by."""
        return len(self._words_after.intersection(clue.words)) >= WORDS_PRESENT * len(clue.words)

    @cached_property
    def _words_after(self) -> set[str]:
        return {word for line in self._after.lines for word in _WORD.findall(line)}

    @cached_property
    def _new_name_parts(self) -> set[str]:
        return {part for name in self._touched if name in self._words_gained for part in _name_parts(name)}


class _Side:
    """One version of a file, with the numbers of the lines that the edit touched, counted from 0."""

    def __init__(self, lines: list[str], changed: list[int], functions: list[tuple[int, int]]) -> None:
        """`functions` has the first and last line of each function that holds a change."""
        self.lines = lines
        self._changed = changed
        self._functions = functions
        self._lines_by_mark: dict[str, list[int]] = defaultdict(list)
        self._marked: set[int] = set()
        self._reach = 0

    def resembles(self, clue: Clue, leniency: float) -> bool:
        if not self._changed:
            return False
        # Edited code may have grown to twice its length.
        reach = 2 * clue.lines + 4
        self._mark_lines_within(min(reach, MOST_LINES_AROUND))
        for marks, share, fewest in (
            (clue.words, WORDS_PRESENT, FEWEST_WORDS),
            (clue.outer_names, OTHERS_PRESENT, FEWEST_WORDS),
            (clue.shapes, OTHERS_PRESENT, FEWEST_SHAPES),
        ):
            if marks and self._has_together(marks, max(leniency * share * len(marks), min(len(marks), fewest)), reach):
                return True
        return False

    def _has_together(self, marks: list[str], needed: float, reach: int) -> bool:
        """Whether so many of the marks stand within `reach` lines of each other, around a change."""
        present = [mark for mark in marks if mark in self._lines_by_mark]
        if len(present) < needed:
            return False
        hits = sorted((line, mark) for mark in present for line in self._lines_by_mark[mark])
        for first, (line, _) in enumerate(hits):
            window = hits[first : bisect_right(hits, (line + reach, ""))]
            if len({mark for _, mark in window}) >= needed and self._is_touched(line, window[-1][0], reach):
                return True
        return False

    def _is_touched(self, first: int, last: int, reach: int) -> bool:
        """One new line anywhere in a function can make it a better or a worse match, unless it is far too long."""
        return _any_between(self._changed, first, last) or any(
            start <= last and first <= end and end - start <= reach for start, end in self._functions
        )

    def _mark_lines_within(self, reach: int) -> None:
        """Marks are worked out only for lines near a change, since most edits are small and many files are long."""
        if reach <= self._reach:
            return
        self._reach, done = reach, 0
        for changed in self._changed:
            first, done = max(changed - reach - 1, done), min(changed + reach + 2, len(self.lines))
            for number in set(range(first, done)) - self._marked:
                self._marked.add(number)
                line = self.lines[number]
                for mark in {*_WORD.findall(line), _shape(self.lines, number)}:
                    self._lines_by_mark[mark].append(number)


def digest_around(symbol: str | None, text: str, symbols: list[Symbol], *, with_variables: bool) -> int:
    """A number that changes with the symbol's own text, and when a definition comes to its file or leaves it.

    In an anchor's own file, a name or a position can make a match of code that resembles nothing.
    """
    lines = text.split("\n")
    own = [line for each in symbols if each.qualified_name == symbol for line in lines[each.start - 1 : each.end]]
    names = {each.qualified_name for each in symbols if with_variables or each.kind != "variable"}
    return digest([*sorted(names), *(own if symbol else lines)])


def digest(lines: list[str]) -> int:
    return zlib.crc32("\n".join(lines).encode(errors="replace"))


def _differences(old: list[str], new: list[str]) -> tuple[list[int], list[int]]:
    """The numbers of the lines that were removed, and of those that were added. A line that moved counts as both."""
    # Most of a file is usually untouched, so its equal start and end are cut off first.
    first = _equal_start(old, new)
    kept = _equal_start(old[first:][::-1], new[first:][::-1])
    removed, added = _unordered_differences(old[first : len(old) - kept], new[first : len(new) - kept])
    return [first + number for number in removed], [first + number for number in added]


def _equal_start(old: list[str], new: list[str]) -> int:
    unequal = (number for number, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(unequal, min(len(old), len(new)))


def _unordered_differences(old: list[str], new: list[str]) -> tuple[list[int], list[int]]:
    """Lines are counted and not aligned, because aligning them takes quadratic time."""
    old_counts, new_counts = Counter(old), Counter(new)
    uneven = {line for line in old_counts.keys() | new_counts.keys() if old_counts[line] != new_counts[line]}
    old_pairs, new_pairs = _pairs(old, uneven), _pairs(new, uneven)

    def changed(lines: list[str], extra: Counter[str], pairs: _Pairs, other_pairs: _Pairs) -> list[int]:
        new_neighbours = Counter(pairs.values()) - Counter(other_pairs.values())
        return [n for n, line in enumerate(lines) if (line in extra and line.strip()) or pairs.get(n) in new_neighbours]

    return changed(old, old_counts - new_counts, old_pairs, new_pairs), changed(
        new, new_counts - old_counts, new_pairs, old_pairs
    )


def _pairs(lines: list[str], skipped: set[str]) -> _Pairs:
    """Each line that both versions have, with the one before it. A line that moved has another before it."""
    kept = [(number, line) for number, line in enumerate(lines) if line not in skipped and line.strip()]
    return {number: (previous, line) for (_, previous), (number, line) in pairwise([(0, ""), *kept])}


def _with_neighbours(numbers: list[int]) -> list[int]:
    return sorted({near for number in numbers for near in (number - 1, number, number + 1)})


def _any_between(numbers: list[int], first: int, last: int) -> bool:
    return bisect_left(numbers, first) < bisect_right(numbers, last)


def _words_on(lines: list[str], numbers: list[int]) -> Counter[str]:
    return Counter(word for number in numbers for word in _WORD.findall(lines[number]))


def _shape(lines: list[str], number: int) -> str:
    """A line without its spaces, and with a blank for each name that may be a local variable."""
    line = lines[number]
    if number and line.strip() and len(_TOKEN.findall(line)) < FEWEST_SHAPE_TOKENS:
        line = f"{lines[number - 1]} {line}"
    tokens = _TOKEN.findall(line)
    if len(tokens) < FEWEST_SHAPE_TOKENS:
        return ""
    outer = set(_OUTER_NAME.findall(line))
    return "".join("§" if token.isidentifier() and token not in outer else token for token in tokens)[:80]


def _longest(marks: Iterable[str]) -> list[str]:
    return sorted(set(marks), key=lambda mark: (-len(mark), mark))[:MOST_MARKS]


def _own_name(symbol: str | None) -> str:
    return (symbol or "").rpartition(".")[2]


def _name_parts(name: str) -> list[str]:
    """The longer words of a name. Short ones, such as `get`, are in too many names to mean anything."""
    return [part.lower() for part in re.findall(r"[A-Z]?[a-z]{4,}|[A-Z]{4,}", name)]
