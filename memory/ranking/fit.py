"""Say how well each candidate fits a question by its words and its meaning, and whether that is only a weak match."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, NamedTuple

from myc.memory.ranking import floor
from myc.memory.ranking.floor import Circumstances
from myc.memory.ranking.lexical import Match

if TYPE_CHECKING:
    from myc.workspace.search.vectors import Nearness

# What the words' score counts for, beside the centred cosine.
WORDS_WEIGHT = 0.45
# A note whose sum of the two is lower by this much is less relevant by a factor of e.
SPREAD = 0.4
# Without a model, relevance is this power of the words' score.
POWER = 1.5
# Evidence of this much leaves no doubt. With less, the best match is not as relevant as a sure one would be.
SURE = 0.85
# The power of the share of that evidence which the best match has.
CONFIDENCE = 3.0
# Beside the best note, one with less than the first share of its relevance is weak, and with less than the second none.
STRONG_COMPANY = 0.5
COMPANY = 0.2
# Once some note fits, the others may be this many depths of the weak band below the floor.
COMPANY_DEPTH = 1.4

# If no note has this share of the question's words, one everyday word in common is no match at all.
MOSTLY_UNKNOWN = 0.5

_NO_MATCH = Match()


class Fit(NamedTuple):
    # From 0 to 1.
    relevance: float
    is_weak: bool


class _Judged(NamedTuple):
    relevance: float
    # How far its evidence is above the floor, in depths of the weak band. Below 0 it is weak, and below -1 nothing.
    clearance: float


def fits(
    numbers: Collection[int], matches: Mapping[int, Match], nearness: Mapping[int, Nearness], given: Circumstances
) -> dict[int, Fit]:
    """Of the notes that the evidence supports: none, if the question is about something that was never stored."""
    embedded = {number: (matches.get(number, _NO_MATCH), nearness[number]) for number in numbers if number in nearness}
    # Without a model, or until it is embedded, a note is judged by its words alone.
    others = {number: matches[number] for number in numbers if number in matches and number not in nearness}
    judged = _by_words_and_meaning(embedded, given) | _by_words(others, given)
    complete = {number for number in judged if matches.get(number, _NO_MATCH).holds_every_word}
    if not complete and all(clearance < -1 for _, clearance in judged.values()):
        return {}
    best = max(relevance for relevance, _ in judged.values())
    return {
        number: Fit(relevance, number not in complete and (clearance < 0 or relevance < STRONG_COMPANY * best))
        for number, (relevance, clearance) in judged.items()
        if number in complete or (relevance >= COMPANY * best and clearance >= -COMPANY_DEPTH)
    }


def hybrid_score(match: Match | None, nearness: Nearness) -> float:
    return nearness.centred + WORDS_WEIGHT * (match or _NO_MATCH).score


def _by_words(matches: Mapping[int, Match], given: Circumstances) -> dict[int, _Judged]:
    if not matches:
        return {}
    best = max(matches.values())
    height = floor.LEXICAL.height(given)

    def clearance(match: Match) -> float:
        above = (match.coverage - height) / floor.LEXICAL.weak_depth
        # A question on what time a football match starts has nothing to do with a note on constant time.
        if match.words == 1 < given.words and not match.has_telling_word and given.unknown_share >= MOSTLY_UNKNOWN:
            return -math.inf
        # One word of several may be chance, and so may related words by themselves.
        may_be_chance = match.words < min(given.words, 2) or not (match.own_words or match.code_words)
        return min(above, -0.5) if may_be_chance else above

    return {
        number: _Judged((match.score / best.score) ** POWER * math.sqrt(best.coverage), clearance(match))
        for number, match in matches.items()
    }


def _by_words_and_meaning(notes: Mapping[int, tuple[Match, Nearness]], given: Circumstances) -> dict[int, _Judged]:
    if not notes:
        return {}
    sums = {number: hybrid_score(match, near) for number, (match, near) in notes.items()}
    evidence = {number: floor.hybrid_evidence(near.cosine, match.coverage) for number, (match, near) in notes.items()}
    best, height = max(sums.values()), floor.HYBRID.height(given)
    confidence = min(max(*evidence.values(), 0.1) / SURE, 1.0) ** CONFIDENCE
    return {
        number: _Judged(
            math.exp((sums[number] - best) / SPREAD) * confidence, (evidence[number] - height) / floor.HYBRID.weak_depth
        )
        for number in notes
    }
