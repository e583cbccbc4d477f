"""What a note's text mentions: names, numbers, quoted strings and ideas."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

from myc.anchors.records import Renaming

_WORD = re.compile(r"[^\W\d]\w*")
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+")
_IN_BACKTICKS = re.compile(r"`([^`\n]+)`")
_IN_QUOTES = re.compile(r"""(?<!\w)(?:"([^"\n]+)"|'([^'\n]+)'|“([^”\n]+)”)(?!\w)""")
_LOOKS_LIKE_CODE = re.compile(
    r"\w*(?:_|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2})\w*|\w+(?=\(|\.[^\W\d]\w)|(?<=\w\w\.)[^\W\d]\w+|(?<=[$@])\w+"
)
_NUMBER = re.compile(r"(?<![\w.])(?:0[xob][\da-f]+|\d{1,3}(?:,\d{3})+|\d[\d_]*(?:\.\d+)*)", re.IGNORECASE)
_NUMBER_WORDS = {
    **{word: value for value, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"  # noqa: SIM905
        " seventeen eighteen nineteen twenty".split()
    )},
    "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90, "hundred": 100,
    "thousand": 1000, "million": 10**6, "twice": 2, "double": 2, "doubles": 2, "thrice": 3, "third": 3, "half": 0.5,
}  # fmt: skip
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|e|y|(?<!s)s)$")
# Code shortens its words, so only their starts are compared.
_ROOT_LENGTH = 5
_STOP_WORDS = frozenset(
    "a about after again all also always an and any anything are as at be because been before being both but by can"  # noqa: SIM905
    " cannot could did do does doesn don each either even ever every everything for from had has have here how if in"
    " instead into is isn it its itself just may might more must never no nor not nothing of on once one ones only or"
    " other otherwise our out own rather same self she should since so some still such than that the their them then"
    " there these they this those though through to too unless until up us very via was way we were what whatever when"
    " whenever where whether which while who why will with without won would yet you your caller callers".split()
)


class Mentions:
    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def words(self) -> frozenset[str]:
        """As they are written."""
        return frozenset(_WORD.findall(self.text))

    @cached_property
    def names(self) -> frozenset[str]:
        """The words that are written as code is: in backticks, with humps or underscores, or called."""
        quoted = _WORD.findall(" ".join(_IN_BACKTICKS.findall(self.text)))
        return frozenset([*quoted, *_LOOKS_LIKE_CODE.findall(self.text)]) & self.words

    @cached_property
    def numbers(self) -> frozenset[float | str]:
        spelled = (_NUMBER_WORDS.get(word.lower()) for word in self.words)
        return frozenset([*map(number_in, _NUMBER.findall(self.text)), *(each for each in spelled if each is not None)])

    @cached_property
    def strings(self) -> frozenset[str]:
        quoted = ("".join(groups) for groups in _IN_QUOTES.findall(self.text))
        return frozenset([*quoted, *_IN_BACKTICKS.findall(self.text)])

    @cached_property
    def roots(self) -> frozenset[str]:
        return roots_of(self.text)


def number_in(written: str) -> float | str:
    """The value of a number as prose or code writes it. A version such as 1.2.3 stays text."""
    digits = written.lower().replace("_", "").replace(",", "")
    try:
        return int(digits.rstrip("uln"), 0) if digits[:2] in ("0x", "0o", "0b") else float(digits.rstrip("uflnmd"))
    except ValueError:
        return written


@lru_cache(maxsize=20_000)
def roots_of(text: str) -> frozenset[str]:
    """`maxRetries` and "the maximum of retried calls" have "retr" in common."""
    parts = (part.lower() for part in _PART.findall(text))
    return frozenset(
        _ENDING.sub("", part)[:_ROOT_LENGTH] for part in parts if len(part) > 1 and part not in _STOP_WORDS
    )


def rewritten(text: str, renamed: Iterable[Renaming]) -> str:
    """The note's text with today's names."""
    names = dict(renamed)
    return _WORD.sub(lambda word: names.get(word[0], word[0]), text)
