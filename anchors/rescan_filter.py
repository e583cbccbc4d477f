"""Tell cheaply whether a changed file might now hold some code that is being missed."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from myc.anchors.records import Capture
from myc.indexer.records import Symbol

MOST_WORDS = 16
# The share of the words that must stand close together. It is low, since a miss leaves a verdict stale.
WORDS_PRESENT = 0.4
RARE_NAME_LENGTH = 12


class Clues(NamedTuple):
    # The definition's name, the span's longest words, and its length in lines.
    name: str
    words: list[str]
    lines: int


def clues_of(captures: list[Capture]) -> list[Clues]:
    return [
        Clues(
            (capture.symbol or "").rpartition(".")[2],
            sorted(set(re.findall(r"\w+", capture.text)), key=lambda word: (-len(word), word))[:MOST_WORDS],
            capture.end - capture.start + 1,
        )
        for capture in captures
    ]


class Haystack:
    """What stands near a file's new lines. The rest has been searched before."""

    def __init__(self, text: str, symbols: list[Symbol], new_lines: list[int]) -> None:
        self._lines = text.split("\n")
        self._new_lines = new_lines
        self._new_words = {word for line in new_lines for word in re.findall(r"\w+", self._lines[line])}
        self._names = {symbol.name for symbol in symbols if self._has_new_line(symbol.start - 1, symbol.end - 1)}

    def may_hold(self, clues: Clues) -> bool:
        # Short words, such as `self` and `True`, arrive with every edit.
        telling = clues.words[: len(clues.words) // 2 + 1]
        if clues.name not in self._names and self._new_words.isdisjoint(telling):
            return False
        needed = max(WORDS_PRESENT * len(clues.words), min(len(clues.words), 2))
        if clues.name in self._names:
            # A rare name is clue enough. With a common one, half the usual number of words will do.
            needed = 0 if len(clues.name.strip("_")) >= RARE_NAME_LENGTH else needed / 2
        present = [word for word in clues.words if word in self._lines_by_word]
        if len(present) < needed:
            return False
        hits = sorted((line, word) for word in present for line in self._lines_by_word[word])
        reach = 2 * clues.lines + 4
        windows = (hits[first : bisect_right(hits, (line + reach, ""))] for first, (line, _) in enumerate(hits))
        touched = (window for window in windows if window and self._has_new_line(window[0][0] - 1, window[-1][0] + 1))
        return not needed or any(len({word for _, word in window}) >= needed for window in touched)

    @cached_property
    def _lines_by_word(self) -> dict[str, list[int]]:
        lines_by_word = defaultdict(list)
        for number, line in enumerate(self._lines):
            for word in re.findall(r"\w+", line):
                lines_by_word[word].append(number)
        return lines_by_word

    def _has_new_line(self, first: int, last: int) -> bool:
        return bisect_left(self._new_lines, first) < bisect_right(self._new_lines, last)
