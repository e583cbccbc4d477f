"""What a note's text mentions: names, numbers, quoted strings and ideas."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property

from myc.anchors.records import Renaming
from myc.memory.doubt.vocabulary import number_in, roots_of
from myc.workspace.number_words import NUMBER_WORDS

_WORD = re.compile(r"[^\W\d]\w*")
_IN_BACKTICKS = re.compile(r"`([^`\n]+)`")
_IN_QUOTES = re.compile(r"""(?<!\w)(?:"([^"\n]+)"|'([^'\n]+)'|“([^”\n]+)”)(?!\w)""")
_LOOKS_LIKE_CODE = re.compile(
    r"\w*(?:_|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2})\w*|\w+(?=\(|\.[^\W\d]\w)|(?<=\w\w\.)[^\W\d]\w+|(?<=[$@])\w+"
)
_NUMBER = re.compile(r"(?<![\w.])(?:0[xob][\da-f]+|\d{1,3}(?:,\d{3})+|\d[\d_]*(?:\.\d+)*)", re.IGNORECASE)
# By what a number in a note may have been multiplied in the code.
_UNITS = {
    r"seconds?|secs?|\ds": (1e3, 1e6, 1e9), r"minutes?|mins?": (60, 6e4), r"hours?": (60, 3600, 3.6e6),
    r"days?": (24, 86400, 8.64e7), r"ms|milliseconds?": (1e-3,), r"percent|\d ?%": (0.01,),
    r"ki?b|kilobytes?": (1e3, 2**10), r"mi?b|megabytes?": (1e6, 2**20), r"gi?b|gigabytes?": (1e9, 2**30),
}  # fmt: skip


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
        spelled = (NUMBER_WORDS.get(word.lower()) for word in self.words)
        return frozenset([*map(number_in, _NUMBER.findall(self.text)), *(each for each in spelled if each is not None)])

    @cached_property
    def quantities(self) -> frozenset[float | str]:
        """Its numbers, also in the units that code would use: "30 seconds" may be 30000."""
        plain = [number for number in self.numbers if not isinstance(number, str)]
        text = self.text.lower() if plain else ""
        units = (unit for unit in _UNITS if text and re.search(rf"(?<![a-z])(?:{unit})(?![a-z])", text))
        return self.numbers | {round(number * scale, 9) for unit in units for scale in _UNITS[unit] for number in plain}

    @cached_property
    def strings(self) -> frozenset[str]:
        quoted = ("".join(groups) for groups in _IN_QUOTES.findall(self.text))
        return frozenset([*quoted, *_IN_BACKTICKS.findall(self.text)])

    @cached_property
    def roots(self) -> frozenset[str]:
        return roots_of(self.text)

    def quotes(self, string: str) -> bool:
        """Whether it has this string of the code, in quotes or not."""
        return string in self.strings or (len(string) > 2 and string.lower() in self.text.lower())


def rewritten(text: str, renamed: Iterable[Renaming]) -> str:
    """The note's text with today's names. A plain word stays, unless it is written as code."""
    names = dict(renamed)
    if not names:
        return text
    # An old name may be a path, and may be the start of another.
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    as_code = [found.span() for each in (_IN_BACKTICKS, _LOOKS_LIKE_CODE) for found in each.finditer(text)]

    def replacement(old: re.Match[str]) -> str:
        is_english = old[0].isalpha() and old[0].islower() and not any(a <= old.start() < b for a, b in as_code)
        return old[0] if is_english else names[old[0]]

    return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", replacement, text)
