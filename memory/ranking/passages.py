"""Choose the few passages that answer a question, or none.

The numbers were fitted on the tuning projects of `benchmarks/passages.py`. `docs/passages.md` has the method.
"""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from myc.indexer.prose import matching
from myc.memory.docs.records import Reference
from myc.memory.ranking.passage_subjects import may_be_chance, on_subject
from myc.memory.ranking.question import has_only_stop_words
from myc.workspace.search.terms import MOST_QUERY_WORDS, query_words, word_expression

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
# For a passage that is quoted for its subject alone.
HYBRID_SUBJECT_FLOOR = 0.45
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
# Of the pairs of neighbouring words in the longer of two passages.
_COPIED_SHARE = 0.6
_SHORTEST_NEAR_COPY = 30
_PAPERWORK = r"(?i)(?:status|date|authors?|deciders|decision[- ]makers|consulted|informed|tags)"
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
    # Whether it is only on the question's subject, and may not answer it.
    weak: bool = False


class Explanation(NamedTuple):
    """Why a passage was quoted, or was not."""

    path: str
    start: int
    end: int
    evidence: float
    floor: float
    # The question's words that it has, and the others.
    held: list[str]
    missing: list[str]
    # "evidence" if it reached the floor, or else "all words" or "subject". None if it was not quoted.
    quoted_for: str | None


class Choice(NamedTuple):
    entries: list[Entry]
    # One for each entry. With no entry, that of the nearest miss, if there is one.
    explanations: list[Explanation]
    # The numbers of those that may be beside the point.
    weak: Collection[int] = ()


class _Scored(NamedTuple):
    evidence: float
    match: Match


def best(passages: PassageIndex, query: str, near: Collection[int] = (), embedder: Embedder | None = None) -> Choice:
    """`near` has the numbers of the passages about the code that the question is asked from."""
    fillers = set(_FILLERS.split())
    asked = query_words(query)[:MOST_QUERY_WORDS]
    words = {word_expression(word): word for word in [word for word in asked if word.lower() not in fillers] or asked}
    if not words or (len(words) > 1 and has_only_stop_words(query)):
        return Choice([], [])
    count = passages.count()
    question = _Question(query, matching.frequencies(passages, list(words)), count)

    def score(matches: Iterable[Match]) -> list[_Scored]:
        scored = [_Scored(question.evidence(each) + NEAR_BONUS * (each.entry.number in near), each) for each in matches]
        scored.sort(key=lambda each: -each.evidence)
        return _with_meaning(scored[:MOST_EMBEDDED], query, embedder) if embedder else scored

    scored = score(matching.matches(passages, list(words), CANDIDATES))
    floor = HYBRID_FLOOR if embedder else LEXICAL_FLOOR
    fitting = [each for each in scored if each.evidence >= floor]
    if embedder is None:
        fitting = [each for each in fitting if not may_be_chance(each.match, words, count)]
    reason, weak = "evidence", set[int]()
    if not fitting:
        # A short question has too few words to reach the floor, and is answered by a passage that has them together.
        reason, fitting = "all words", [each for each in scored if question.is_held_by(each.match)]
    if not fitting:
        found = on_subject(passages, words, count)
        weak = {each.match.entry.number for each in found if each.is_weak}
        reason, fitting = "subject", score(_with_only(words, each.match) for each in found)
        if embedder:
            fitting = [each for each in fitting if each.evidence >= HYBRID_SUBJECT_FLOOR]
    chosen = _chosen(fitting)
    nearest = sorted(scored, key=lambda each: -each.evidence)[:1]
    explanations = [_explained(each, words, floor, reason if chosen else None) for each in chosen or nearest]
    return Choice([each.match.entry for each in chosen], explanations, weak)


def _with_only(terms: Collection[str], match: Match) -> Match:
    return match._replace(terms={term: found for term, found in match.terms.items() if term in terms})


def _explained(scored: _Scored, words: dict[str, str], floor: float, reason: str | None) -> Explanation:
    entry, terms = scored.match.entry, scored.match.terms
    held = [word for term, word in words.items() if term in terms]
    missing = [word for term, word in words.items() if term not in terms]
    return Explanation(entry.path, entry.start, entry.end, round(scored.evidence, 3), floor, held, missing, reason)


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


def _chosen(scored: list[_Scored]) -> list[_Scored]:
    """Explanations come first. One changelog entry may follow them, and a translation only if it fits far better."""
    ranked = sorted(scored, key=lambda each: -each.evidence)
    ranked = [each for each in ranked if not _is_paperwork(each.match)] or ranked[:1]
    roles = {each.match.entry.role: each.evidence for each in reversed(ranked)}
    original = max((best for role, best in roles.items() if role not in ("changelog", "translation")), default=-1)
    ranked = [each for each in ranked if each.match.entry.role != "translation" or each.evidence > original + _LAG]
    explaining = [each for each in ranked if each.match.entry.role != "changelog"]
    leading = _distinct(each for each in explaining if each.evidence >= explaining[0].evidence - _LAG)
    changes = [each for each in ranked if each.match.entry.role == "changelog"]
    changes = _distinct(each for each in changes if each.evidence >= ranked[0].evidence - _LAG)
    return [*leading, *changes[: 1 if leading else MOST_QUOTED]][:MOST_QUOTED]


def _is_paperwork(match: Match) -> bool:
    """A decision record's status or date, which matches only because it stands under the record's title."""
    entry = match.entry
    if not entry.role.endswith("decision") or any(found.positions for found in match.terms.values()):
        return False
    if re.fullmatch(_PAPERWORK, "".join(entry.headings[-1:])):
        return not any(found.in_title for found in match.terms.values())
    lines = [line for line in entry.text.split("\n") if re.search(r"\w", line)]
    body = lines[1:] if entry.is_opening and entry.headings else lines
    return bool(body) and all(re.match(rf"{_PAPERWORK}[*_ ]*:", line.lstrip("*-_: ")) for line in body)


def _distinct(ranked: Iterable[_Scored]) -> list[_Scored]:
    """The first few. Copies of one text count once, even if one has been edited a little."""
    kept: list[tuple[_Scored, set[tuple[str, str]]]] = []
    for each in ranked:
        words = (each.match.words or each.match.entry.text).lower().split()
        pairs = set(pairwise(["", *words]))
        # Two short texts that differ in a word or two may say opposite things.
        least = _COPIED_SHARE if len(pairs) >= _SHORTEST_NEAR_COPY else 1
        if all(len(pairs & other) < least * max(len(pairs), len(other)) for _, other in kept):
            kept.append((each, pairs))
        if len(kept) == MOST_QUOTED:
            break
    return [each for each, _ in kept]
