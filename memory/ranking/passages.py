"""Choose the few passages that answer a question, or none.

The numbers were fitted on the tuning projects of `benchmarks/passages.py`. `docs/passages.md` has the method.
"""

from __future__ import annotations

import math
import re
from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from myc.indexer.prose import matching
from myc.memory.docs.records import Reference
from myc.workspace.search.terms import MOST_QUERY_WORDS, query_terms

if TYPE_CHECKING:
    from myc.indexer.prose.index import Entry, PassageIndex
    from myc.indexer.prose.matching import Match, Occurrences
    from myc.workspace.search.embedding import Embedder

MOST_QUOTED = 3
CANDIDATES = 40
# Embedding a passage takes about 10 ms, so only the best by their words are read for their meaning, and only in part.
MOST_EMBEDDED = 16
_EMBEDDED_CHARACTERS = 600

LEXICAL_FLOOR = 0.46
HYBRID_FLOOR = 1.17
COSINE_WEIGHT = 1.8
# For the share of the question that stands within a stretch of so many words, or in the headings.
CLOSENESS_WEIGHT = 0.15
_CLOSE_WORDS = 20
# A word that no passage has says that the question is about something else, once there are enough passages to tell.
UNKNOWN_WEIGHT = 0.27
_ENOUGH_PASSAGES = 2_000
# Half of a long question is more evidence than half of a short one, up to so many rare words.
_LONGEST_QUESTION = 6
_USUAL_WORDS = 70
NEAR_BONUS = 0.15
# A passage far behind the best is seldom worth its place in the answer.
_LAG = 0.35
_HANDICAPS = {"changelog": 0.15, "test comment": 0.2, "old decision": 0.05, "old docs": 0.08}
# Someone who asks how to do a thing wants the docs, and seldom a remark on the code that does it.
_HOW_HANDICAPS = {**_HANDICAPS, "comment": 0.08}
_HOW = r"(?i)\b(?:how (?:do|can|should) (?:i|we|you)|how to|can i)\b"

# People ask with these, and docs seldom use them. Being rare there, they would count as the question's subject.
_FILLERS = """
about after again all also always am any anything because been before being between both but cannot choose chose
chosen come could decide decided each either even ever every get gets getting give go goes got had happen happens has
have having he her here him his idea inside instead into itself just know let like make makes many may me might more
most much must my myself need needed needs no nobody not now off once one only other out over own picked please point
put rather rationale really reason same several she some something somewhere still such take tell than them then these
they thing things those through too under up use used uses using usually very via want way whether while without work
works your yourself
"""


class Passage(NamedTuple):
    """Some lines of the project's own docs or comments, as they stand in the file but for masked secrets."""

    path: str
    start: int
    end: int
    text: str
    # Such as "docs", "decision" or "comment". `docs/passages.md` lists them.
    kind: str = "docs"
    # The headings above a section, outermost first.
    headings: tuple[str, ...] = ()
    # The qualified name of the definition that holds a comment, or follows it.
    symbol: str | None = None
    # The names and paths in it that no longer point at the code.
    outdated: tuple[Reference, ...] = ()


class _Scored(NamedTuple):
    evidence: float
    match: Match


def best(
    passages: PassageIndex, query: str, near: Collection[int] = (), embedder: Embedder | None = None
) -> list[Entry]:
    """`near` has the numbers of the passages about the code that the question is asked from."""
    terms = query_terms(query)[:MOST_QUERY_WORDS]
    fillers = set(_FILLERS.split())
    terms = [term for term in terms if term.strip('"') not in fillers] or terms
    if not terms:
        return []
    question = _Question(query, matching.frequencies(passages, terms), passages.count())
    scored = [
        _Scored(question.evidence(match) + NEAR_BONUS * (match.entry.number in near), match)
        for match in matching.matches(passages, terms, CANDIDATES)
    ]
    if embedder is None:
        # One shared word is mostly chance.
        fitting = [each for each in scored if each.evidence >= LEXICAL_FLOOR and len(each.match.terms) > 1]
    else:
        scored = _with_meaning(sorted(scored, key=lambda each: -each.evidence)[:MOST_EMBEDDED], query, embedder)
        fitting = [each for each in scored if each.evidence >= HYBRID_FLOOR]
    # A short question has too few words to reach the floor, and is answered by a passage that has them all together.
    return _chosen(fitting or [each for each in scored if question.is_held_by(each.match)])


class _Question:
    def __init__(self, query: str, frequencies: dict[str, int], passages: int) -> None:
        self._handicaps = _HOW_HANDICAPS if re.search(_HOW, query) else _HANDICAPS
        rarities = {term: math.log(1 + (passages + 1) / max(count, 1)) for term, count in frequencies.items()}
        total = sum(rarities.values())
        self._shares = {term: rarity / total for term, rarity in rarities.items()}
        self._size = math.sqrt(min(total / math.log(passages + 2), _LONGEST_QUESTION))
        unknown = list(frequencies.values()).count(0) / len(frequencies)
        self._strangeness = unknown * min(math.sqrt(passages / _ENOUGH_PASSAGES), 1)

    def evidence(self, match: Match) -> float:
        length = match.words.count(" ") + 1
        held = sum(self._shares[term] * _strength(found, length) for term, found in match.terms.items())
        evidence = held * self._size + CLOSENESS_WEIGHT * self._closeness(match) - UNKNOWN_WEIGHT * self._strangeness
        return evidence - self._handicaps.get(match.entry.role, 0)

    def is_held_by(self, match: Match) -> bool:
        is_whole = len(match.terms) == len(self._shares)
        return is_whole and (len(self._shares) == 1 or math.isclose(self._closeness(match), 1))

    def _closeness(self, match: Match) -> float:
        headed = {term for term, found in match.terms.items() if found.in_title or found.is_above}
        places = sorted((position, term) for term, found in match.terms.items() for position in found.positions)
        stretches = [
            {term for position, term in places[first : first + _CLOSE_WORDS] if position < start + _CLOSE_WORDS}
            for first, (start, _) in enumerate(places)
        ]
        return max(math.fsum(self._shares[term] for term in headed | terms) for terms in stretches or [set()])


def _strength(found: Occurrences, length: int) -> float:
    """From 0 to 1, as in BM25F: each further use of a word adds less, and less in a long passage."""
    in_sentences = len(found.positions) / (0.7 + 0.3 * length / _USUAL_WORDS)
    count = 2.5 * found.in_title + 1.2 * found.is_above + in_sentences + 0.3 * min(found.in_examples, 3)
    return count / (count + 1.2)


def _with_meaning(scored: list[_Scored], query: str, embedder: Embedder) -> list[_Scored]:
    if not scored:
        return []
    texts = (f"{': '.join(match.entry.headings)}. {match.words}"[:_EMBEDDED_CHARACTERS] for _, match in scored)
    asked, *vectors = embedder.embed([query, *texts])
    return [
        _Scored(evidence + COSINE_WEIGHT * float(vector @ asked), match)
        for (evidence, match), vector in zip(scored, vectors, strict=True)
    ]


def _chosen(scored: list[_Scored]) -> list[Entry]:
    """Explanations come first. One changelog entry may follow them, and a translation only if it fits far better."""
    # Copies of one text, as in the docs of several versions, count once.
    distinct: dict[str, tuple[float, Entry]] = {}
    for evidence, match in sorted(scored, key=lambda each: -each.evidence):
        distinct.setdefault(match.words or match.entry.text, (evidence, match.entry))
    ranked = list(distinct.values())
    original = max(
        (evidence for evidence, entry in ranked if entry.role not in ("changelog", "translation")), default=-1
    )
    ranked = [
        (evidence, entry) for evidence, entry in ranked if entry.role != "translation" or evidence > original + _LAG
    ]
    explaining = [(evidence, entry) for evidence, entry in ranked if entry.role != "changelog"]
    leading = [entry for evidence, entry in explaining if evidence >= explaining[0][0] - _LAG]
    changes = [entry for evidence, entry in ranked if entry.role == "changelog" and evidence >= ranked[0][0] - _LAG]
    return [*leading, *changes[: 1 if leading else MOST_QUOTED]][:MOST_QUOTED]
