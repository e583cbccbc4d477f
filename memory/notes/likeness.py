"""Tell from their words alone whether two notes nearly repeat each other, or seem to contradict each other.

A false alarm costs more than a miss. So two notes contradict each other only if they speak of the same things, and
differ in a number, a negation or a pair of opposites. Negations and opposites are known in English alone.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from myc.workspace.number_words import NUMBER_WORDS

Relation = Literal["contradiction", "near repeat"]

# The share of their words that two near repeats have in common.
_NEAR = 0.7
# A longer text makes several claims, and one negation in it need not be about the same one.
_MOST_WORDS_OF_A_CLAIM = 30
_LONGEST_COMPARED = 4_000

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]\w*")
# What follows these words gives a reason or an aside, and is not the claim.
_ASIDE = re.compile(r"\b(?:because|since)\b|,\s+(?:as|so|for|or|which|unlike)\b|[;(]|\s[-–—]\s")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|e|y|(?<!s)s)$")
# Such a number names a thing, and measures nothing.
_NUMBERED = re.compile(r"\b(step|note|issue|bug|ticket|case|item|rule|task|phase|stage|part|section|number) #?(?=\d)")
_NEGATED = re.compile(r"\b(?:can|won|[a-z]+n)['\u2019]t\b|\bcannot\b")


def _words(text: str) -> list[str]:
    return text.split()


_NEGATIONS = frozenset(_words("not no never without neither nor"))
_FILLERS = frozenset(_words(
    "a all also always an and any are as at be because been by can could did do does each every for from get gets had"
    " has have here in into is it its just longer may might must of on or our s shall should since so still that the"
    " their them then there these they this those to us very was we were which will with would you"
))  # fmt: skip
# "Once" more often means "after", which is harmless here: a contradiction needs another number in its place.
_SPELLED = {word: str(value) for word, value in NUMBER_WORDS.items()} | {"once": "1"}
# Where a note has one word of a group, another of that group says otherwise. Commas join words that mean the same.
_OPPOSITES = (
    "before after", "up down", "true false", "first last", "enable disable", "include,inclusive exclude,exclusive",
    "ascending descending", "required,mandatory optional", "allow,permit,accept forbid,forbidden,deny,reject,refuse",
    "public private", "sync,synchronous async,asynchronous", "eager,eagerly lazy,lazily", "absolute relative",
    "upper,uppercase lower,lowercase", "increase decrease", "oldest newest", "shallow deep", "left right",
    "min,minimum max,maximum", "utc local", "open closed", "positive negative", "cents dollars euros",
    "ms,milliseconds seconds minutes hours days weeks months years", "bytes kb mb gb",
)  # fmt: skip
_NEGATING_PREFIXES = ("un", "in", "im", "non", "dis")
# These only look like the opposites of `put`, `form`, `port` and so on.
_NO_OPPOSITES = frozenset(_words("input inform import inline insert install intern invoice index display discard unit"))


def _stem(word: str) -> str:
    """Importing a real stemmer would take longer than the rest of a write."""
    return _ENDING.sub("", word)


# Each stem's group, and its side in that group.
_SIDES = {
    _stem(word): (group, side)
    for group, words in enumerate(_OPPOSITES)
    for side, synonyms in enumerate(words.split())
    for word in synonyms.split(",")
}
_NO_OPPOSITE_STEMS = frozenset(map(_stem, _NO_OPPOSITES))


class _Claim(NamedTuple):
    # Stems, without numbers and negations.
    words: frozenset[str]
    numbers: frozenset[str]
    is_negated: bool


def relation(one: str, other: str) -> Relation | None:
    if max(len(one), len(other)) > _LONGEST_COMPARED:
        return None
    wholes = _claim(one), _claim(other)
    if _contradict(*wholes) or _contradict(_claim(_main_clause(one)), _claim(_main_clause(other))):
        return "contradiction"
    return "near repeat" if _nearly_repeat(*wholes) else None


def subject_words(text: str) -> list[str]:
    """The words, as written, that a near repeat or a contradiction would have too."""
    words = (word for word in _tokens(_main_clause(text[:_LONGEST_COMPARED])) if not _is_number(word))
    return [word for word in dict.fromkeys(words) if word not in _NEGATIONS and _stem(word) not in _SIDES]


def _contradict(one: _Claim, other: _Claim) -> bool:
    shared = one.words & other.words
    if not shared or len(one.words | other.words) > _MOST_WORDS_OF_A_CLAIM:
        return False
    only_one, only_other = one.words - shared, other.words - shared
    is_opposed = len(only_one) == len(only_other) == 1 and _are_opposites(*only_one, *only_other)
    if (only_one or only_other) and not is_opposed:
        return False
    has_other_numbers = bool(one.numbers - other.numbers and other.numbers - one.numbers)
    # Two differences can both hold, as in "the minimum is 8" and "the maximum is 64", or "enabled" and "not disabled".
    return is_opposed + has_other_numbers + (one.is_negated != other.is_negated) == 1


def _are_opposites(one: str, other: str) -> bool:
    if one in _SIDES and other in _SIDES:
        (group, side), (other_group, other_side) = _SIDES[one], _SIDES[other]
        return group == other_group and side != other_side
    short, long = sorted((one, other), key=len)
    return long not in _NO_OPPOSITE_STEMS and any(long == prefix + short for prefix in _NEGATING_PREFIXES)


def _nearly_repeat(one: _Claim, other: _Claim) -> bool:
    if one.is_negated != other.is_negated or (one.numbers and other.numbers and one.numbers != other.numbers):
        return False
    own, others = one.words | one.numbers, other.words | other.numbers
    return len(own & others) > 1 and len(own & others) >= _NEAR * len(own | others)


@lru_cache(maxsize=2_000)
def _claim(text: str) -> _Claim:
    tokens = _tokens(text)
    words = (_stem(token) for token in tokens if not (_is_number(token) or token in _NEGATIONS))
    numbers = (_SPELLED.get(token, token.replace(",", "")) for token in tokens if _is_number(token))
    return _Claim(frozenset(words), frozenset(numbers), sum(token in _NEGATIONS for token in tokens) % 2 == 1)


def _tokens(text: str) -> list[str]:
    plain = _NEGATED.sub(" not ", text.casefold()).replace("non-", "not ").replace("local time", "local")
    return [token for token in _TOKEN.findall(_NUMBERED.sub(r"\1_", plain)) if token not in _FILLERS]


def _is_number(token: str) -> bool:
    return token[0].isdigit() or token in _SPELLED


@lru_cache(maxsize=2_000)
def _main_clause(text: str) -> str:
    return _ASIDE.split(text, maxsplit=1)[0]
