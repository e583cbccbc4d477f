"""The terms in which prose and code are compared: roots of words, values of numbers, and ideas."""

from __future__ import annotations

import os
import re
from functools import cache, lru_cache

# The root of a word, or the value of a number.
Term = str | float

_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+")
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
_SIGNS = {
    "": "empty blank", "/": "slash", "\\\\": "backslash", ".": "dot", ",": "comma", ":": "colon", ";": "semicolon",
    "-": "dash hyphen", "--": "dash", "_": "underscore", "*": "wildcard star asterisk", "#": "hash", " ": "space",
    "\\n": "newline line", "\\t": "tab", "=": "equals", "?": "question", '"': "quote", "'": "quote", "[": "bracket",
    "(": "parenthesis", "%": "percent",
}  # fmt: skip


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
    return frozenset(filter(None, map(_root_of, _PART.findall(text))))


@lru_cache(maxsize=20_000)
def _root_of(part: str) -> str:
    """Empty for a word that says nothing."""
    word = part.lower()
    return _ENDING.sub("", word)[:_ROOT_LENGTH] if len(word) > 1 and word not in _STOP_WORDS else ""


@lru_cache(maxsize=20_000)
def ideas_of(code: str) -> frozenset[str]:
    """The roots of the other words that prose has for this code: "case" for `lower`, and "slash" for `/`."""
    ideas = _ideas()
    return roots_of(_SIGNS.get(code, "")).union(*[ideas[root] for root in roots_of(code) if root in ideas])


@cache
def _ideas() -> dict[str, frozenset[str]]:
    ideas: dict[str, frozenset[str]] = {}
    with open(os.path.join(os.path.dirname(__file__), "ideas.txt"), encoding="utf-8") as file:
        for code, _, prose in (line.partition(":") for line in file if not line.startswith("#")):
            for root in roots_of(code):
                ideas[root] = ideas.get(root, frozenset()) | roots_of(prose)
    return ideas
