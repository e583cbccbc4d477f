"""How alike two runs of tokens, or two names, are. Every measure runs from 0 to 1."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Set
from functools import lru_cache

from rapidfuzz.distance import Indel, LCSseq

# Comparing in order is quadratic, so for longer runs than this only the counts of tokens are compared.
LONGEST_ORDERED = 20_000
# With few samples every token looks rare, so rarity is judged as if this many more had been seen.
_UNSEEN_SAMPLES = 30
# Words that any code may have, and words that stand in for a body.
_COMMON_WORDS = frozenset(
    {
        *("self", "this", "cls", "super", "return", "else", "elif", "while", "raise", "throw", "class", "static"),
        *("None", "null", "undefined", "True", "true", "False", "false", "void", "async", "await", "Override"),
    }
)
_PLACEHOLDERS = frozenset({"pass", "new", "break", "continue", "NotImplementedError", "UnsupportedOperationException"})


def in_order(a: list[str], b: list[str]) -> float:
    if min(len(a), len(b)) > LONGEST_ORDERED:
        return 2 * (Counter(a) & Counter(b)).total() / (len(a) + len(b))
    return Indel.normalized_similarity(a, b)


def share_kept(old: list[str], new: list[str]) -> float:
    """How much of the old run the new one holds, in order."""
    return LCSseq.similarity(old, new) / len(old) if 0 < len(old) <= LONGEST_ORDERED else 0.0


def overlap(a: Set[str], b: Set[str]) -> float:
    return 2 * len(a & b) / (len(a) + len(b)) if a and b else 0.0


def of_names(a: str, b: str) -> float:
    """`_get_user` and `getUser` are one name. Beyond that, shared words count and then shared letters."""
    first, second = name_parts(a), name_parts(b)
    letters = Indel.normalized_similarity("".join(first), "".join(second))
    return max(overlap(set(first), set(second)), 2 * letters - 1)


def ends_alike(a: str, b: str) -> bool:
    """Whether one name is the other, with more words before it."""
    shorter, longer = sorted((name_parts(a), name_parts(b)), key=len)
    return 0 < len(shorter) < len(longer) and longer[-len(shorter) :] == shorter


@lru_cache(maxsize=50_000)
def name_parts(name: str) -> tuple[str, ...]:
    return tuple(part.lower() for part in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+", name))


@lru_cache(maxsize=50_000)
def specificity(token: str) -> float:
    """A guess at a token's rarity from its looks alone: long names are rare, and operators common."""
    return min(len(token), 10) / 10 if token[0].isalnum() and token not in _COMMON_WORDS else 0.15


@lru_cache(maxsize=50_000)
def is_specific(token: str) -> bool:
    """Whether a token says anything about what code is for. Keywords, signs and small numbers do not."""
    if token.isdigit():
        return len(token) > 2
    return token[0].isalnum() and token not in _COMMON_WORDS and token not in _PLACEHOLDERS


class Rarity:
    """Weighs tokens by how few of a change's definitions use them."""

    def __init__(self, samples: Collection[Iterable[str]]) -> None:
        counts = Counter(token for sample in samples for token in sample)
        size = len(samples) + _UNSEEN_SAMPLES
        self.weights = {
            token: math.log(1 + size / count) / math.log(size) * (0.25 + 0.75 * specificity(token))
            for token, count in counts.items()
        }

    def mass(self, bag: Counter[str]) -> float:
        """The total weight of some tokens. A repeated token counts for less each time."""
        return sum(self.weights[token] * count**0.5 for token, count in bag.items())

    def shared_mass(self, a: Counter[str], b: Counter[str]) -> float:
        return math.fsum(self.weights[token] * min(a[token], b[token]) ** 0.5 for token in a.keys() & b.keys())
