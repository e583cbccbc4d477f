"""Cut a note into claims. It is false if any one of them is, so each is matched with the code by itself."""

from __future__ import annotations

import re
from typing import NamedTuple

from myc.memory.doubt.mentions import Mentions
from myc.memory.doubt.vocabulary import Term, roots_of

# The claims of a longer note are taken together in runs.
_MOST_CLAIMS = 12
_BOUNDARY = re.compile(r"(?<=[.;:!?])\s+|,\s+(?:so|but|and|which)\s|\n\s*[-*\n]")
_DENIAL = re.compile(
    r"(?:\b(?:no|not|never|without|nothing|nor|neither|rather than|instead of)\b|n't)((?:[^\w,.;]+\w+){1,5})"
    r"|\bun(\w+ed)\b",
    re.IGNORECASE,
)
# Words that tell which kind of change would break a claim. Any new case breaks "only", and few changes break "if".
_MANNERS = {
    "is_exclusive": "only just exactly else other solely alone single",
    "is_universal": "always every any all anything regardless unconditionally whatever everything even each whenever",
    "is_literal": "directly verbatim raw straight plain untouched unchanged hardcoded coded fixed literally simply",
    "is_negative": "no not never without nothing cannot t",
    "is_about_order": "before after first then order last precedence wins until",
    "is_conditional": "if when unless otherwise",
    "is_about_failure": "raises raise throws throw error errors exception panics fails",
    "is_about_a_result": "returns return returned gives yields",
    "is_about_a_default": "default defaults",
    "is_about_a_signature": "takes accepts argument arguments parameter parameters pass passing passed",
    "is_about_a_message": "message logs logged log warning warns printed prints says",
}
_MANNER_OF = {word: manner for manner, words in _MANNERS.items() for word in words.split()}


class Claim(NamedTuple):
    # A name that is written as code is a term of its own, with a backtick before it.
    terms: frozenset[Term]
    manners: frozenset[str]
    # The roots of what it says is not done, as in "is never validated".
    denied: frozenset[str]


def claims_in(text: str) -> list[Claim]:
    parts = [part for part in _BOUNDARY.split(text) if part.strip()] or [""]
    run = -(-len(parts) // _MOST_CLAIMS)
    return [_claim(" ".join(parts[first : first + run])) for first in range(0, len(parts), run)]


def _claim(text: str) -> Claim:
    said = Mentions(text)
    manners = frozenset(filter(None, (_MANNER_OF.get(word.lower()) for word in said.words)))
    denied = roots_of(" ".join(map("".join, _DENIAL.findall(text))))
    return Claim(said.roots | said.quantities | {f"`{name}" for name in said.names}, manners, denied)
