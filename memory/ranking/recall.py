"""Answer a question from the notes.

Words and meaning are fused by rank, and whatever the evidence does not support is dropped. The graph then
adds its notes, and boosts and the anchor's weight settle the order.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from myc.anchors.records import WEIGHTS
from myc.memory import notes, semantics
from myc.memory.ranking import expansion, floor, lexical
from myc.memory.ranking.boosts import Standing, standings
from myc.memory.ranking.expansion import Reached
from myc.memory.records import Note
from myc.memory.statuses.vouching import places_for
from myc.workspace.errors import InputError
from myc.workspace.search.fusion import fuse
from myc.workspace.search.terms import MOST_QUERY_WORDS, index_terms, query_terms

if TYPE_CHECKING:
    from myc.indexer.records import Symbol
    from myc.memory.checkout import Checkout

CANDIDATES = 60
VECTOR_WEIGHT = 1.5
GRAPH_WEIGHT = 0.5
# What is left of that for other notes, where one holds every word of the question.
OUTSHONE = 0.3
# What is left of a match that neither spells out the named function nor is near it in the code.
ELSEWHERE = 0.3
# Relevance is the fused rank times a power of the evidence, taken as a share of what leaves no doubt.
CONFIDENCE = 3.0
SURE = 0.85
# Links are followed from this many of the best matches.
LINK_STARTS = 3

# The best note must reach the floor for there to be any answer, and the others this share of it.
COMPANY = 0.7


class Method(NamedTuple):
    """The parts can be switched off, to measure what each is worth."""

    lexical: bool = True
    vector: bool = True
    boosts: bool = True
    expansion: bool = True


class Result(NamedTuple):
    note: Note
    score: float
    # The evidence, and each factor of the score.
    explanation: dict[str, Any]


class Recalled(NamedTuple):
    mode: str
    results: list[Result]
    has_more: bool


EVERYTHING = Method()


def recall(
    checkout: Checkout,
    query: str,
    limit: int = 10,
    method: Method = EVERYTHING,
    *,
    near: str | None = None,
    kind: str | None = None,
    tags: Sequence[str] = (),
    offset: int = 0,
) -> Recalled:
    if not query.strip() and near is None:
        raise InputError("empty_query", "The query is empty. Give some words, or list everything with `myc notes`.")
    # A filter is applied to the candidates, so it needs many more of them.
    most = max(CANDIDATES, 2 * (offset + limit)) * (20 if kind or tags else 1)
    evidence = _gather(checkout, query, near, most, method)
    relevance = _by_text(evidence)
    if method.expansion:
        _follow_links(checkout, evidence, relevance)
        relevance = _with_graph(evidence, relevance)
    if kind or tags:
        relevance = {number: relevance[number] for number in notes.with_labels(checkout, [*relevance], kind, tags)}
    results = _page(checkout, evidence, relevance, method, slice(offset, offset + limit)) if relevance else []
    return Recalled("lexical" if evidence.cosines is None else "hybrid", results, len(relevance) > offset + limit)


class _Evidence(NamedTuple):
    # The candidates that may be retrieved, by number.
    found: dict[int, Standing]
    words: lexical.Matches
    # None without a model.
    cosines: dict[int, float] | None
    # By note id.
    ways: dict[str, Reached]
    # The notes that spell out a function that the question names. None if no note was reached through one.
    naming: set[int] | None
    lexical_floor: float
    hybrid_floor: float

    def cosine(self, number: int) -> float | None:
        return self.cosines.get(number) if self.cosines else None

    def strength(self, number: int) -> float:
        """1 at the floor. A note that is not embedded yet is judged by its words alone."""
        coverage, cosine = self.words.coverage.get(number, 0.0), self.cosine(number)
        if cosine is None:
            return coverage / self.lexical_floor
        return floor.hybrid_evidence(cosine, coverage) / self.hybrid_floor

    def confidence(self, number: int) -> float:
        coverage, cosine = self.words.coverage.get(number, 0.0), self.cosine(number)
        evidence = coverage if cosine is None else floor.hybrid_evidence(cosine, coverage)
        return float(min(max(evidence, 0.1) / SURE, 1.0) ** CONFIDENCE)

    def holds_every_word(self, number: int) -> bool:
        return self.words.coverage.get(number) == 1

    def is_about_other_code(self, number: int) -> bool:
        """A note on `get_user` shares most of its words with a question about `get_user_agent`."""
        return self.naming is not None and number not in self.naming and not self.holds_every_word(number)

    def explanation(self, number: int) -> dict[str, Any]:
        way = self.ways.get(self.found[number].id)
        return {
            "bm25": self.words.scores.get(number),
            "coverage": self.words.coverage.get(number),
            "cosine": self.cosine(number),
            "via": way and way.via,
        }


def _gather(checkout: Checkout, query: str, near: str | None, most: int, method: Method) -> _Evidence:
    wants_meaning = method.vector and query.strip()
    vectors = semantics.vectors_for(checkout, semantics.note_source(checkout), query) if wants_meaning else None
    by_words = partial(_by_words, checkout, query, most, method)
    probe, words = vectors.probe_during(query, by_words) if vectors else (None, by_words())
    named = expansion.named_symbols(checkout, query) if method.expansion else []
    ways = _in_code(checkout, named, near) if method.expansion else {}
    found = standings(checkout, "id", ways)
    others = [*words.scores, *(standing.number for standing in found)]
    cosines = vectors.cosines(probe, others) if vectors and probe else None
    found += standings(checkout, "number", {*words.scores, *(cosines or ())})
    by_number = {standing.number: standing for standing in found}
    names = [symbol.name for symbol in named if " " in index_terms(symbol.name)]
    naming = lexical.spelling_out(checkout.log.database, names, list(by_number)) if names and ways else None
    size = notes.count_retrievable(checkout)
    floors = (kind.height(size, words.unknown_share) for kind in (floor.LEXICAL, floor.HYBRID))
    return _Evidence(by_number, words, cosines, ways, naming, *floors)


def _by_words(checkout: Checkout, query: str, most: int, method: Method) -> lexical.Matches:
    if not (method.lexical and query.strip()):
        return lexical.Matches({}, {})
    terms = query_terms(query)
    if len(terms) > MOST_QUERY_WORDS:
        checkout.warn(f"Only the query's first {MOST_QUERY_WORDS} words were used.")
    database = checkout.log.database
    matches = (
        lexical.match(database, terms[:MOST_QUERY_WORDS], most)
        if terms
        else lexical.holding(database, query.strip(), most)
    )
    if matches.is_cut:
        checkout.warn("So many notes hold these words that only the newest were ranked. Add a rarer word.")
    return matches


def _in_code(checkout: Checkout, named: list[Symbol], near: str | None) -> dict[str, Reached]:
    here, symbols = expansion.from_place(checkout, near) if near is not None else ({}, [])
    return expansion.through_code(checkout, symbols + named) | here


def _by_text(evidence: _Evidence) -> dict[int, float]:
    """The relevance of the notes that the evidence supports: none, if the question is about something never stored."""
    strengths = {number: evidence.strength(number) for number in evidence.found}
    complete = set(filter(evidence.holds_every_word, strengths))
    if not complete and max(strengths.values(), default=0.0) < 1:
        return {}
    supported = complete | {number for number, strength in strengths.items() if strength >= COMPANY}
    by_words = {number: score for number, score in evidence.words.scores.items() if number in supported}
    if evidence.cosines is None:
        # BM25 gives the best match 1, however little of the question it holds.
        return {number: score * evidence.words.coverage[number] ** 0.5 for number, score in by_words.items()}
    by_meaning = {number: cosine for number, cosine in evidence.cosines.items() if number in supported}
    # Ranks forget how good a match was: the first of several poor ones must not equal a sure one.
    return {
        number: fused * evidence.confidence(number)
        for number, fused in fuse((by_words, 1.0), (by_meaning, VECTOR_WEIGHT)).items()
    }


def _follow_links(checkout: Checkout, evidence: _Evidence, relevance: dict[int, float]) -> None:
    """Add to the evidence the notes that are linked to the best matches, or to those found through the code."""
    matches = {evidence.found[number].id: value for number, value in relevance.items()}
    best = sorted(matches, key=matches.__getitem__, reverse=True)[:LINK_STARTS]
    linked = expansion.through_links(checkout, evidence.ways | {note: Reached(matches[note], 0, "") for note in best})
    # A note that matches by itself gains nothing from a link, or two linked notes would lift each other.
    for standing in standings(checkout, "id", linked.keys() - matches.keys()):
        evidence.found[standing.number] = standing
        evidence.ways[standing.id] = linked[standing.id]


def _with_graph(evidence: _Evidence, by_text: dict[int, float]) -> dict[int, float]:
    """Text and graph are two chances for a note to be right. Meaning orders those that only the graph found."""
    relevance = dict(by_text)
    is_answered = any(map(evidence.holds_every_word, by_text))
    for number, standing in evidence.found.items():
        if way := evidence.ways.get(standing.id):
            by_graph = min(way.relevance * (GRAPH_WEIGHT + (evidence.cosine(number) or 0.0) / 2), 1.0)
            if is_answered and not evidence.holds_every_word(number):
                by_graph *= OUTSHONE
            relevance[number] = 1 - (1 - by_text.get(number, 0.0)) * (1 - by_graph)
        elif number in relevance and evidence.is_about_other_code(number):
            relevance[number] *= ELSEWHERE
    return relevance


def _page(
    checkout: Checkout, evidence: _Evidence, relevance: dict[int, float], method: Method, rows: slice
) -> list[Result]:
    found = evidence.found
    factors = {
        number: {"relevance": value, **(found[number].boosts if method.boosts else {})}
        for number, value in relevance.items()
    }
    scores = {number: math.prod(own.values()) for number, own in factors.items()}

    def order(number: int) -> tuple[float, int, int]:
        return scores[number], found[number].written, number

    def claim(number: int) -> tuple[bool, tuple[float, int, int]]:
        """A note that holds every word has the first claim to a row, however low its weight."""
        return evidence.holds_every_word(number), order(number)

    # Learning a weight may take a scan of the tree. It can only lower a note, so those far down are never weighed.
    places = checkout.places
    while True:
        leaders = sorted(factors, key=claim, reverse=True)[: rows.stop]
        unweighed = {found[number].id: number for number in leaders if "weight" not in factors[number]}
        if not unweighed:
            break
        places = places_for(checkout, unweighed)
        statuses = places.note_statuses(unweighed)
        for note_id, number in unweighed.items():
            factors[number]["weight"] = WEIGHTS[statuses.get(note_id, "fresh")]
            scores[number] *= factors[number]["weight"]
    best = sorted(leaders[rows], key=order, reverse=True)
    return [
        Result(note, scores[number], {**evidence.explanation(number), "factors": factors[number]})
        for number, note in zip(best, notes.numbered(checkout, best, places), strict=True)
    ]
