"""Answer a question from the notes.

Words and meaning are fused by rank, and whatever the evidence does not support is dropped. The graph then
adds its notes, and boosts and the anchor's weight settle the order.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from myc.anchors.records import WEIGHTS
from myc.memory import notes, semantics
from myc.memory.ranking import expansion, lexical
from myc.memory.ranking.boosts import Standing, standings
from myc.memory.ranking.expansion import Reached
from myc.memory.records import Note
from myc.memory.vouching import places_for
from myc.workspace.errors import InputError
from myc.workspace.fusion import fuse
from myc.workspace.terms import MOST_QUERY_WORDS, query_terms

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout

CANDIDATES = 60
VECTOR_WEIGHT = 1.5
GRAPH_WEIGHT = 0.5
# Relevance is the fused rank times the evidence to this power.
CONFIDENCE = 2.0
# Links are followed from this many of the best matches.
LINK_STARTS = 3

# Evidence is the cosine plus this much of the coverage, or without a model the coverage alone. The best note
# must reach the floor for there to be any answer, and the others a share of it.
COVERAGE_WEIGHT = 0.35
HYBRID_FLOOR = 0.45
LEXICAL_FLOOR = 0.35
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
) -> Recalled:
    if not query.strip() and near is None:
        raise InputError("empty_query", "The query is empty. Give some words, or list everything with `myc notes`.")
    # A filter is applied to the candidates, so it needs many more of them.
    words = _by_words(checkout, query, max(CANDIDATES, 2 * limit) * (20 if kind or tags else 1), method)
    ways = _in_code(checkout, query, near) if method.expansion else {}
    found = {s.number: s for s in standings(checkout, "id", ways)}
    cosines = None
    if method.vector and query.strip():
        cosines = semantics.similarities(checkout, semantics.note_source(checkout), query, [*words.scores, *found])
    found.update((s.number, s) for s in standings(checkout, "number", words.scores.keys() | (cosines or {}).keys()))
    relevance = _relevance(words, cosines, set(found))
    if method.expansion:
        ways = _linked(checkout, ways, {found[number].id: value for number, value in relevance.items()}) | ways
        found.update((s.number, s) for s in standings(checkout, "id", ways))
    for number, standing in found.items():
        if way := ways.get(standing.id):
            # Text and graph are two chances for a note to be right. Meaning orders those that only the graph found.
            by_graph = min(way.relevance * (GRAPH_WEIGHT + (cosines or {}).get(number, 0.0) / 2), 1.0)
            relevance[number] = 1 - (1 - relevance.get(number, 0.0)) * (1 - by_graph)
    chosen = [found[number] for number in relevance]
    if kind or tags:
        labelled = notes.with_labels(checkout, [s.number for s in chosen], kind, tags)
        chosen = [s for s in chosen if s.number in labelled]

    ids = [s.id for s in chosen]
    places = places_for(checkout, ids) if chosen else None
    statuses = places.note_statuses(ids) if places else {}

    def factors(standing: Standing) -> dict[str, float]:
        return {
            "relevance": relevance[standing.number],
            **(standing.boosts if method.boosts else {}),
            "weight": WEIGHTS[statuses.get(standing.id, "fresh")],
        }

    scores = {s.number: math.prod(factors(s).values()) for s in chosen}
    ranked = sorted(scores, key=lambda number: (-scores[number], -found[number].written, found[number].id))
    # A note that holds every word keeps its place among the results, however low its weight.
    kept = set(sorted(ranked, key=lambda number: words.coverage.get(number) != 1)[:limit])
    best = [number for number in ranked if number in kept]
    results = []
    for number, note in zip(best, notes.numbered(checkout, best, places), strict=True):
        evidence = {
            "bm25": words.scores.get(number),
            "coverage": words.coverage.get(number),
            "cosine": (cosines or {}).get(number),
        }
        via = ways[note.id].via if note.id in ways else None
        results.append(Result(note, scores[number], {**evidence, "via": via, "factors": factors(found[number])}))
    return Recalled("lexical" if cosines is None else "hybrid", results, len(ranked) > limit)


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


def _relevance(words: lexical.Matches, cosines: dict[int, float] | None, allowed: set[int]) -> dict[int, float]:
    """For the notes that the evidence supports: none at all, if the question is about something never stored."""
    if cosines is None:
        evidence = {n: words.coverage.get(n, 0.0) / LEXICAL_FLOOR for n in allowed}
    else:
        # A note that is not embedded yet is judged by its words alone.
        evidence = {
            n: (cosines[n] + COVERAGE_WEIGHT * words.coverage.get(n, 0.0)) / HYBRID_FLOOR
            if n in cosines
            else words.coverage.get(n, 0.0) / LEXICAL_FLOOR
            for n in allowed
        }
    complete = {n for n in allowed if words.coverage.get(n) == 1}
    if not complete and max(evidence.values(), default=0.0) < 1:
        return {}
    supported = complete | {n for n in allowed if evidence[n] >= COMPANY}
    by_words = {n: score for n, score in words.scores.items() if n in supported}
    if cosines is None:
        # BM25 gives the best match 1, however little of the question it holds.
        return {n: score * words.coverage[n] ** 0.5 for n, score in by_words.items()}
    fused = fuse((by_words, 1.0), ({n: cosine for n, cosine in cosines.items() if n in supported}, VECTOR_WEIGHT))
    # Ranks forget how good a match was: the first of several poor ones must not equal a sure one.
    return {n: value * min(max(evidence[n], 0.1) * HYBRID_FLOOR, 1.0) ** CONFIDENCE for n, value in fused.items()}


def _in_code(checkout: Checkout, query: str, near: str | None) -> dict[str, Reached]:
    here, symbols = expansion.from_place(checkout, near) if near is not None else ({}, [])
    return expansion.through_code(checkout, symbols + expansion.named_symbols(checkout, query)) | here


def _linked(checkout: Checkout, in_code: dict[str, Reached], matches: dict[str, float]) -> dict[str, Reached]:
    best = sorted(matches, key=matches.__getitem__, reverse=True)[:LINK_STARTS]
    linked = expansion.through_links(checkout, in_code | {note: Reached(matches[note], 0, "") for note in best})
    # A note that matches by itself gains nothing from a link, or two linked notes would lift each other.
    return {note: way for note, way in linked.items() if note not in matches}
