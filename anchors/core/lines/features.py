"""The features that suggest that one line became another, and the weight of each.

Each runs from 0 to 1 unless it says otherwise. The weights are log-odds, fitted by
`benchmarks/fit_line_weights.py`: a total above zero makes a match more likely than none.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Indel

from myc.anchors.core.features import weigh
from myc.anchors.core.lines.tree import Line, LineTree
from myc.anchors.core.similarity import is_specific, name_parts

# The terms of some tokens, each with its weight.
Terms = dict[str, float]


class Resemblance(NamedTuple):
    """The first features of `Likeness`, which any two runs of tokens have."""

    terms: float
    letters: float
    contained: float
    substance: float


class Likeness(NamedTuple):
    """What the two lines say by themselves."""

    # The share of terms in common, weighted by rarity, and how alike the characters are in order.
    terms: float
    letters: float
    # The share of the shorter one's terms that the longer one has.
    contained: float
    # Grows with the amount of rare text in common.
    substance: float
    # They begin with the same keyword, or assign or call the same name.
    same_head: float
    # One opens a body, and the other neither does so nor begins as it does.
    other_shape: float
    # The share of the words that only the old line had in its host, and that the new one lacks.
    own_words_lost: float
    # They have the same tokens, a name or a literal among them, and no other line of either host does.
    only_copy: float
    # How alike they are, where the old line has little to be recognised by, as `try {` has.
    alike_but_slight: float

    @property
    def similarity(self) -> float:
        return (self.terms + self.letters) / 2


class Position(NamedTuple):
    """What the matches around them say."""

    # Falls with the number of lines that came or went between them and the nearest matched line on each side.
    adjacent: float
    # Falls with the number of old and new lines that are unmatched between those neighbours.
    tight_gap: float
    # From -1 to 1: they stand under the same line, or under two that are known to differ.
    same_parent: float
    # The old line's parent has no successor. It counts again if the new line is not near the old neighbours either.
    orphan: float
    stray_orphan: float
    # In configuration: the same key under the same parent, and the only such key there.
    same_key: float
    # From -1 to 1: what the old line held is now held by the new one, or by something else.
    same_members: float
    # The lines that follow what the two hold are matched with each other.
    same_follower: float


PRIOR = -5.8
LIKENESS_WEIGHTS = Likeness(
    terms=3.6,
    letters=2.1,
    contained=1.7,
    substance=1.7,
    same_head=0.8,
    other_shape=-1.6,
    own_words_lost=-0.9,
    only_copy=0.6,
    alike_but_slight=-1.3,
)
POSITION_WEIGHTS = Position(
    adjacent=3.6,
    tight_gap=1.7,
    same_parent=0.6,
    orphan=-0.8,
    stray_orphan=-1.9,
    same_key=3.6,
    same_members=1.6,
    same_follower=0.5,
)

# A little text in common proves little. It counts for 63% at this weight.
_SUBSTANTIAL_WEIGHT = 3.0
_SLIGHT_WEIGHT = 1.0
# Unrelated lines have about this share of their characters in common.
_CHANCE_LETTERS = 0.3
# A statement of more lines than this is not compared as a whole with a single line.
_LONGEST_JOINED = 16
_SIGN_WEIGHT = 0.15
_KEYWORD_WEIGHT = 0.3
# A part of every number, so that two numbers are more alike than a number and a name.
_ANY_NUMBER = "0-9"
_KEYWORDS = frozenset(
    {
        *("if", "for", "in", "is", "not", "and", "or", "of", "as", "try", "do", "with", "from", "import", "include"),
        *("const", "let", "var", "val", "mut", "def", "func", "function", "fn", "export", "use", "using", "require"),
        *("public", "private", "protected", "final", "readonly", "nil", "NULL", "nullptr", "int", "the", "to", "a"),
    }
)


def score(likeness: Likeness, position: Position) -> float:
    return PRIOR + weigh(likeness, LIKENESS_WEIGHTS) + weigh(position, POSITION_WEIGHTS)


class Comparer:
    """Compares the lines of two trees, knowing which words are rare in them."""

    def __init__(self, old: LineTree, new: LineTree) -> None:
        self._old, self._new = old, new
        self._old_counts, self._new_counts = old.lines_with, new.lines_with
        self._terms: dict[Line, Terms] = {}
        self._weighted_parts: dict[str, list[tuple[str, float]]] = {}

    def terms(self, line: Line) -> Terms:
        if line not in self._terms:
            self._terms[line] = self.terms_of(line.tokens)
        return self._terms[line]

    def terms_of(self, tokens: Iterable[str]) -> Terms:
        terms: Terms = {}
        for token in tokens:
            for part, weight in self._parts(token):
                terms[part] = terms.get(part, 0.0) + weight
        return terms

    def weight(self, line: Line) -> float:
        """How much there is to recognise the line by."""
        return sum(self.terms(line).values())

    def is_unique(self, line: Line) -> bool:
        """Whether each of the two trees has just one line with this text."""
        return self._old.copies[line.text] == self._new.copies[line.text] == 1

    def weight_of(self, tokens: Iterable[str]) -> float:
        return sum(self.terms_of(tokens).values())

    def likeness(self, old: Line, new: Line) -> Likeness:
        """A statement may have been wrapped or joined, so its first line, its header and all of it are compared."""
        best, new_tokens = _compared(old.text, self.terms(old), new.text, self.terms(new)), new.tokens
        extents = [(old.head_end, new.head_end)]
        if old.has_body != new.has_body:
            extents.append((old.end, new.end))
        for old_end, new_end in extents:
            if old.text != new.text and 0 < max(old_end - old.number, new_end - new.number) < _LONGEST_JOINED:
                longer = self._old.tokens(old, old_end), self._new.tokens(new, new_end)
                compared = self.compared(*longer)
                if compared.terms + compared.letters > best.terms + best.letters:
                    best, new_tokens = compared, longer[1]
        own_words = words([token for token in old.tokens if self._old_counts[token] == 1])
        same_head = bool(old.head) and old.head == new.head
        return Likeness(
            *best,
            same_head=float(same_head),
            other_shape=float(old.has_body != new.has_body and not same_head),
            own_words_lost=len(own_words - words(new_tokens)) / (len(own_words) + 0.5),
            only_copy=float(old.text == new.text and self.is_unique(old) and bool(words(old.tokens))),
            alike_but_slight=best.terms * math.exp(-self.weight(old) / _SLIGHT_WEIGHT),
        )

    def compared(self, old: list[str], new: list[str]) -> Resemblance:
        return _compared(" ".join(old), self.terms_of(old), " ".join(new), self.terms_of(new))

    def _parts(self, token: str) -> list[tuple[str, float]]:
        """A name counts by its parts, so that `oldTree` is half like `newTree`."""
        if token not in self._weighted_parts:
            parts, weight = _split(token)
            lines_with_it = max(self._old_counts[token], self._new_counts[token], 1)
            weight /= 1 + math.log(lines_with_it) / 2
            self._weighted_parts[token] = [(part, weight / len(parts)) for part in parts]
        return self._weighted_parts[token]


def words(tokens: Iterable[str]) -> set[str]:
    """The parts of the names and literals among some tokens."""
    return {part for parts, weight in map(_split, tokens) if weight > _KEYWORD_WEIGHT for part in parts} - {_ANY_NUMBER}


def _letters(text: str) -> str:
    return text.replace(" ", "").replace("_", "").lower()


@lru_cache(maxsize=50_000)
def _split(token: str) -> tuple[tuple[str, ...], float]:
    parts = name_parts(token)
    if not parts:
        return (token,), _SIGN_WEIGHT
    if token.isdigit():
        parts = (token, _ANY_NUMBER)
    if token in _KEYWORDS or not is_specific(token.lstrip("_")):
        return parts, _KEYWORD_WEIGHT
    # Longer names are rarer, up to ten letters.
    return parts, _KEYWORD_WEIGHT + min(len(token) / 10, 1)


def _compared(old_text: str, old: Terms, new_text: str, new: Terms) -> Resemblance:
    shared = sum(min(weight, new[term]) for term, weight in old.items() if term in new)
    old_weight, new_weight = sum(old.values()), sum(new.values())
    letters = Indel.normalized_similarity(_letters(old_text), _letters(new_text))
    return Resemblance(
        2 * shared / (old_weight + new_weight),
        max(letters - _CHANCE_LETTERS, 0) / (1 - _CHANCE_LETTERS),
        shared / (min(old_weight, new_weight) + _KEYWORD_WEIGHT),
        1 - math.exp(-shared / _SUBSTANTIAL_WEIGHT),
    )
