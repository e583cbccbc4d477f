"""Answer a question from the notes.

Words and meaning are fused by rank, and whatever the evidence does not support is dropped. The graph then
adds its notes, and boosts and the anchor's weight settle the order. Among equals, the less doubtful comes first.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from myc.anchors.records import WEIGHTS
from myc.memory.notes import reading
from myc.memory.notes.visible import Header, VisibleNotes
from myc.memory.ranking import floor, lexical
from myc.memory.ranking.boosts import boosts, standing
from myc.memory.ranking.expansion import Expander, Near, Reached
from myc.memory.records import Note, Warn
from myc.memory.statuses.doubt.stored import note_doubts
from myc.memory.statuses.tracking import Tracker
from myc.workspace.search.fusion import fuse
from myc.workspace.search.terms import MOST_QUERY_WORDS, index_terms, query_terms
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.workspace.search.vectors import VectorIndex

CANDIDATES = 60
VECTOR_WEIGHT = 1.5
GRAPH_WEIGHT = 0.5
# When some note holds every word of the question, the graph's weight for the other notes is multiplied by this.
OUTSHONE = 0.3
# When the question names a function, a match that neither spells it out nor is near it is multiplied by this.
ELSEWHERE = 0.3
# Relevance is the fused rank times (evidence / SURE) ** CONFIDENCE. Evidence of SURE or more leaves no doubt.
CONFIDENCE = 3.0
SURE = 0.85
# Links are followed from this many of the best matches.
LINK_STARTS = 3
_MOST_AWAY_NAMED = 3

# There is no answer unless the best note reaches the floor. The other notes need only this share of the floor.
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


class Question(NamedTuple):
    text: str
    near: Near | None = None
    kind: str | None = None
    tags: Sequence[str] = ()


EVERYTHING = Method()


class Recaller:
    def __init__(
        self, notes: VisibleNotes, tracker: Tracker, expander: Expander, vectors: VectorIndex | None, warn: Warn
    ) -> None:
        """Without `vectors`, notes are found by their words and through the graph."""
        self._notes = notes
        self._tracker = tracker
        self._expander = expander
        self._vectors = vectors
        self._warn = warn

    def recall(self, question: Question, rows: slice, method: Method = EVERYTHING) -> tuple[list[Result], bool]:
        """The results in these rows of the ranking, and whether more follow."""
        is_filtered = question.kind or question.tags
        # A filter is applied to the candidates, so it needs many more of them.
        most = max(CANDIDATES, 2 * rows.stop) * (20 if is_filtered else 1)
        evidence = self._gather(question, most, method)
        relevance = _by_text(evidence)
        if method.expansion:
            self._follow_links(evidence, relevance)
            relevance = _with_graph(evidence, relevance)
        if is_filtered:
            kept = reading.with_labels(self._notes.view, [*relevance], question.kind, question.tags)
            relevance = {number: relevance[number] for number in kept}
        results = self._page(evidence, relevance, method, rows) if relevance else []
        self._warn_of_other_branches(question.text)
        return results, len(relevance) > rows.stop

    def _warn_of_other_branches(self, query: str) -> None:
        numbers = lexical.match_away(self._notes.view.database, query_terms(query)[:MOST_QUERY_WORDS])
        if notes := reading.numbered(self._notes.view, numbers[:_MOST_AWAY_NAMED]):
            named = ", ".join(note.id for note in notes) + (" and more" if len(numbers) > len(notes) else "")
            self._warn(
                f"{counted(len(numbers), 'matching note')} on other branches, or deleted ones: {named}."
                " `myc notes --all-branches` says where, and `myc restore ID` adopts one."
            )

    def _gather(self, question: Question, most: int, method: Method) -> _Evidence:
        notes, vectors = self._notes, self._vectors
        by_words = partial(self._by_words, question.text if method.lexical else "", most)
        probe, words = vectors.probe_during(question.text, by_words) if vectors else (None, by_words())
        named = self._expander.named_symbols(question.text) if method.expansion else []
        ways = self._expander.through_code(named, question.near) if method.expansion else {}
        found = notes.with_ids(ways)
        others = [*words.scores, *(note.number for note in found)]
        cosines = vectors.cosines(probe, others) if vectors and probe else None
        found += notes.with_numbers({*words.scores, *(cosines or ())})
        by_number = {note.number: note for note in found}
        names = [symbol.name for symbol in named if " " in index_terms(symbol.name)]
        naming = lexical.spelling_out(notes.view.database, names, list(by_number)) if names and ways else None
        size = notes.count()
        floors = (kind.height(size, words.unknown_share) for kind in (floor.LEXICAL, floor.HYBRID))
        return _Evidence(by_number, words, cosines, ways, naming, *floors)

    def _by_words(self, query: str, most: int) -> lexical.Matches:
        if not query.strip():
            return lexical.Matches({}, {})
        database, terms = self._notes.view.database, query_terms(query)
        if not terms:
            return lexical.holding(database, query.strip(), most)
        if len(terms) > MOST_QUERY_WORDS:
            self._warn(f"Only the query's first {MOST_QUERY_WORDS} words were used.")
        matches = lexical.match(database, terms[:MOST_QUERY_WORDS], most)
        if matches.is_cut:
            self._warn("So many notes hold these words that only the newest were ranked. Add a rarer word.")
        return matches

    def _follow_links(self, evidence: _Evidence, relevance: dict[int, float]) -> None:
        """Add to the evidence the notes that are linked to the best matches, or to those found through the code."""
        matches = {evidence.found[number].id: value for number, value in relevance.items()}
        best = sorted(matches, key=matches.__getitem__, reverse=True)[:LINK_STARTS]
        linked = self._expander.through_links(evidence.ways | {note: Reached(matches[note], 0, "") for note in best})
        # A note that matches by itself gains nothing from a link, or two linked notes would lift each other.
        for note in self._notes.with_ids(linked.keys() - matches.keys()):
            evidence.found[note.number] = note
            evidence.ways[note.id] = linked[note.id]

    def _page(self, evidence: _Evidence, relevance: dict[int, float], method: Method, rows: slice) -> list[Result]:
        found = evidence.found
        factors = {
            number: {"relevance": value, **(boosts(found[number]) if method.boosts else {})}
            for number, value in relevance.items()
        }
        scores = {number: math.prod(own.values()) for number, own in factors.items()}
        doubts: dict[str, float] = {}

        def order(number: int) -> tuple[float, int, int]:
            note = found[number]
            return standing(scores[number], doubts.get(note.id, 0.0)), note.written, number

        def claim_to_a_row(number: int) -> tuple[bool, tuple[float, int, int]]:
            """A note that holds every word gets a row first, however low its weight."""
            return evidence.holds_every_word(number), order(number)

        # Finding a note's status may take a scan of the tree. Its weight and doubt can only lower the note, so only
        # the leaders are weighed. That may let others into the lead, which are then weighed in turn.
        places = self._tracker.as_left()
        while True:
            leaders = sorted(factors, key=claim_to_a_row, reverse=True)[: rows.stop]
            unweighed = {found[number].id: number for number in leaders if "weight" not in factors[number]}
            if not unweighed:
                break
            places = self._tracker.current_for(unweighed)
            statuses = places.note_statuses(unweighed)
            doubts.update(note_doubts(places, unweighed))
            for note_id, number in unweighed.items():
                factors[number]["weight"] = WEIGHTS[statuses.get(note_id, "fresh")]
                scores[number] *= factors[number]["weight"]
        best = sorted(leaders[rows], key=order, reverse=True)
        notes = places.add_anchors(reading.numbered(self._notes.view, best))
        return [
            Result(note, scores[number], {**evidence.explanation(number), "factors": factors[number]})
            for number, note in zip(best, notes, strict=True)
        ]


class _Evidence(NamedTuple):
    # The candidates that may be retrieved, by number.
    found: dict[int, Header]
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
        """The evidence as a multiple of the floor. A note that is not embedded yet is judged by its words alone."""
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
    # A rank does not say how good a match is, and the best of several poor matches must not equal a sure one.
    return {
        number: fused * evidence.confidence(number)
        for number, fused in fuse((by_words, 1.0), (by_meaning, VECTOR_WEIGHT)).items()
    }


def _with_graph(evidence: _Evidence, by_text: dict[int, float]) -> dict[int, float]:
    """Combine text and graph as independent probabilities. The cosine orders the notes that only the graph found."""
    relevance = dict(by_text)
    is_answered = any(map(evidence.holds_every_word, by_text))
    for number, note in evidence.found.items():
        if way := evidence.ways.get(note.id):
            by_graph = min(way.relevance * (GRAPH_WEIGHT + (evidence.cosine(number) or 0.0) / 2), 1.0)
            if is_answered and not evidence.holds_every_word(number):
                by_graph *= OUTSHONE
            relevance[number] = 1 - (1 - by_text.get(number, 0.0)) * (1 - by_graph)
        elif number in relevance and evidence.is_about_other_code(number):
            relevance[number] *= ELSEWHERE
    return relevance
