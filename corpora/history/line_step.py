"""Say what one commit did to each line of a definition or a file, given its next version.

This is a plain diff of the text, with none of the relocator's trees, weights or context. It is enough for one commit,
and whatever it leaves in doubt gets no label.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Indel, LCSseq

from myc.corpora.history.step import MARGIN

# The likeness that an edit must exceed: where the line stood, and anywhere else in its host.
EDITED_IN_PLACE = 0.5
EDITED_ELSEWHERE = 0.8
# A line of fewer words is too common to be followed away from its neighbours.
DISTINCTIVE_WORDS = 4
# A line is not labelled "deleted" if its host gained one that is this alike, or that holds this share of its words.
LOOKALIKE = 0.4
ABSORBED = 0.75
# How many lines on each side may tell the copies of a line apart.
CONTEXT = 2

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+(?:\.\d+)*")
_KEY = re.compile(r"\s*[\"']?[\w.@/-]+[\"']?\s*[:=]")

Words = tuple[str, ...]


class LineFate(NamedTuple):
    # The line's position among the new lines, from 0.
    successor: int | None
    # The rule that found the successor, "removed", or the reason for doubt.
    why: str


REMOVED = LineFate(None, "removed")


@lru_cache(maxsize=100_000)
def words_of(line: str) -> Words:
    """Names are split into their parts. Punctuation is left out, since it makes all calls look alike."""
    return tuple(word.lower() for word in _WORD.findall(line))


def line_likeness(one: Words, other: Words) -> float:
    """The share of their words that the two have in the same order."""
    return Indel.normalized_similarity(one, other)


def has_lookalike(words: Words, among: Sequence[Words], least: float) -> bool:
    return process.extractOne(words, among, scorer=Indel.normalized_similarity, score_cutoff=least) is not None


def key_of(line: str) -> str | None:
    """The key of a setting, with its indentation."""
    found = _KEY.match(line)
    return found[0] if found else None


class _Side:
    """One version's lines. Blank ones are left out, so that they neither split a hunk nor serve as context."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.positions = [position for position, line in enumerate(lines) if line.strip()]
        self.lines = [lines[position] for position in self.positions]
        self.texts = ["".join(line.split()) for line in self.lines]
        self.copies = Counter(self.texts)

    def words(self, index: int) -> Words:
        return words_of(self.lines[index])

    def context(self, index: int) -> tuple[str, ...]:
        return tuple(self.texts[max(index - CONTEXT, 0) : index + CONTEXT + 1])

    @cached_property
    def contexts(self) -> Counter[tuple[str, ...]]:
        return Counter(map(self.context, range(len(self.texts))))


class _Hunk(NamedTuple):
    old: range
    new: range


class LineStep:
    def __init__(self, old: Sequence[str], new: Sequence[str], *, has_keys: bool = False) -> None:
        """With `has_keys`, a line that keeps its key and its place is the same line, whatever its value."""
        self._old, self._new = _Side(old), _Side(new)
        self._has_keys = has_keys
        self._index_of = {position: index for index, position in enumerate(self._old.positions)}
        self._kept, hunks = _diff(self._old.texts, self._new.texts)
        self._hunk_of = {index: hunk for hunk in hunks for index in hunk.old}
        self._lost = {index: self._old.words(index) for index in self._hunk_of}
        self._gained = {index: self._new.words(index) for hunk in hunks for index in hunk.new}
        self._changed_texts = {self._old.texts[index] for index in self._lost}
        self._changed_texts.update(self._new.texts[index] for index in self._gained)

    def fate(self, position: int) -> LineFate:
        index = self._index_of[position]
        successor, why = self._kept_fate(index) if index in self._kept else self._changed_fate(index)
        return LineFate(None if successor is None else self._new.positions[successor], why)

    def _kept_fate(self, index: int) -> LineFate:
        """Where copies of a line came or went, a diff may pair the wrong ones."""
        successor, context = self._kept[index], self._old.context(index)
        is_told_apart = self._old.texts[index] not in self._changed_texts or (
            context == self._new.context(successor) and self._old.contexts[context] == self._new.contexts[context] == 1
        )
        return LineFate(successor, "kept") if is_told_apart else LineFate(None, "repeated line")

    def _changed_fate(self, index: int) -> LineFate:
        text, words, hunk = self._old.texts[index], self._lost[index], self._hunk_of[index]
        if self._new.copies[text]:
            if self._old.copies[text] == self._new.copies[text] == 1 and len(words) >= DISTINCTIVE_WORDS:
                return LineFate(self._new.texts.index(text), "reordered")
            return LineFate(None, "repeated line")
        if (successor := self._edit_of(index)) is not None:
            if self._is_rewrapped(index, successor):
                return LineFate(None, "line split or joined")
            return LineFate(successor, "edited")
        taken = {self._edit_of(other) for other in hunk.old} if len(hunk.new) < len(hunk.old) else set()
        if not taken.issuperset(hunk.new):
            return LineFate(None, "line rewritten")
        for gained in self._gained.values():
            if line_likeness(words, gained) >= LOOKALIKE or LCSseq.similarity(words, gained) >= ABSORBED * len(words):
                return LineFate(None, "line with no clear successor")
        return REMOVED

    def _edit_of(self, index: int) -> int | None:
        words, hunk = self._lost[index], self._hunk_of[index]
        best, likeness, lead = _best(words, self._gained)
        if len(hunk.old) == len(hunk.new):
            # Line for line between unchanged neighbours, the place decides among lines that are equally alike.
            opposite = hunk.new[index - hunk.old.start]
            is_best = line_likeness(words, self._gained[opposite]) >= max(
                likeness, _best(self._gained[opposite], self._lost)[1]
            )
            if is_best and all(map(self._are_alike, hunk.old, hunk.new)):
                return opposite
        if best is None or lead < MARGIN:
            return None
        back, _, back_lead = _best(self._gained[best], self._lost)
        if back != index or back_lead < MARGIN:
            return None
        if best in hunk.new:
            return best if self._are_alike(index, best) else None
        return best if likeness > EDITED_ELSEWHERE and len(words) >= DISTINCTIVE_WORDS else None

    def _are_alike(self, old: int, new: int) -> bool:
        if self._has_keys and (key := key_of(self._old.lines[old])):
            # Under another key it is another setting, however alike the values are.
            return key.strip() == (key_of(self._new.lines[new]) or "").strip()
        return line_likeness(self._lost[old], self._gained[new]) > EDITED_IN_PLACE

    def _is_rewrapped(self, old: int, new: int) -> bool:
        """Whether a changed neighbour holds a part of the other side's line."""
        before, after = self._lost[old], self._gained[new]
        longer = [(joined, after) for joined in _with_neighbours(old, self._lost)]
        longer += [(before, joined) for joined in _with_neighbours(new, self._gained)]
        return any(line_likeness(*sides) > line_likeness(before, after) for sides in longer)


def _with_neighbours(index: int, changed: dict[int, Words]) -> tuple[Words, Words]:
    return changed.get(index - 1, ()) + changed[index], changed[index] + changed.get(index + 1, ())


def _best(words: Words, among: dict[int, Words]) -> tuple[int | None, float, float]:
    """The line that is most alike, its likeness, and its lead over the next."""
    ranked = process.extract(words, among, scorer=Indel.normalized_similarity, limit=2)
    if not ranked:
        return None, 0, 0
    _, likeness, index = ranked[0]
    return index, likeness, likeness - (ranked[1][1] if len(ranked) > 1 else 0)


def _diff(old: list[str], new: list[str]) -> tuple[dict[int, int], list[_Hunk]]:
    """The lines that were kept, and the hunks. The common ends are set aside first, since `difflib` is quadratic."""
    most = min(len(old), len(new))
    head = next((n for n in range(most) if old[n] != new[n]), most)
    tail = next((n for n in range(most - head) if old[-1 - n] != new[-1 - n]), most - head)
    kept = {n: n for n in range(head)} | {len(old) - 1 - n: len(new) - 1 - n for n in range(tail)}
    matcher = SequenceMatcher(None, old[head : len(old) - tail], new[head : len(new) - tail], autojunk=False)
    hunks = []
    for operation, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        hunk = _Hunk(range(head + old_start, head + old_end), range(head + new_start, head + new_end))
        if operation == "equal":
            kept.update(zip(*hunk, strict=True))
        else:
            hunks.append(hunk)
    return kept, hunks
