"""Tell cheaply whether a changed file might now hold some code that is being missed."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from myc.anchors.records import Capture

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
    def __init__(self, text: str, defined_names: Collection[str]) -> None:
        self._names = defined_names
        self._lines_by_word: dict[str, list[int]] = defaultdict(list)
        for number, line in enumerate(text.split("\n")):
            for word in re.findall(r"\w+", line):
                self._lines_by_word[word].append(number)

    def may_hold(self, clues: Clues) -> bool:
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
        return not hits or any(len({word for _, word in window}) >= needed for window in windows)
