"""Answer a question from the notes.

Words and meaning say how well each note fits, and whatever the evidence does not support is dropped. The graph then
adds its notes, and boosts and the anchor's weight settle the order. Among equals, the less doubtful comes first.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from myc.anchors.records import WEIGHTS
from myc.memory.notes import reading
from myc.memory.notes.visible import Header, VisibleNotes
from myc.memory.ranking import lexical
from myc.memory.ranking.boosts import boosts, standing
from myc.memory.ranking.expansion import Expander, Near, Reached
from myc.memory.ranking.fit import Fit, fits
from myc.memory.ranking.floor import Circumstances
from myc.memory.ranking.question import has_only_stop_words, terms_of
from myc.memory.ranking.reranking import reranked
from myc.memory.records import Note, Warn
from myc.memory.statuses.doubt.stored import note_doubts
from myc.memory.statuses.tracking import Tracker
from myc.workspace.search.terms import MOST_QUERY_WORDS, index_terms, query_terms
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.workspace.search.vectors import Nearness, VectorIndex

CANDIDATES = 60
GRAPH_WEIGHT = 0.6
# When some note holds every word of the question, the graph's weight for the other notes is multiplied by this.
OUTSHONE = 0.3
# When the question names a function, the words of a note that neither spells it out nor is on it count this much.
# So do those of a weak match, beside notes that the code led to.
ELSEWHERE = 0.3
# Links are followed from this many of the best matches.
LINK_STARTS = 3
_MOST_AWAY_NAMED = 3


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

    # It is no field, because programs unpack and construct a result with the three above.
    @property
    def weak(self) -> bool:
        """Whether the note has too little in common with the question to be relied on as its answer."""
        return bool(self.explanation.get("weak"))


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
        by_text = evidence.fits(evidence.found)
        if method.expansion:
            self._follow_links(evidence, by_text)
        if is_filtered:
            kept = set(reading.with_labels(self._notes.view, [*evidence.found], question.kind, question.tags))
            evidence = evidence._replace(found={number: evidence.found[number] for number in kept})
            # A better match that the filter hides must not crowd these out.
            by_text = evidence.fits(kept)
        fitting = _with_graph(evidence, by_text)
        results = self._page(evidence, fitting, method, rows) if fitting else []
        self._warn_of_other_branches(question.text)
        return results, len(fitting) > rows.stop

    def _warn_of_other_branches(self, query: str) -> None:
        numbers = lexical.match_away(self._notes.view.database, query_terms(query)[:MOST_QUERY_WORDS])
        if notes := reading.numbered(self._notes.view, numbers[:_MOST_AWAY_NAMED]):
            named = ", ".join(note.id for note in notes) + (" and more" if len(numbers) > len(notes) else "")
            self._warn(
                f"{counted(len(numbers), 'matching note')} on other branches, or deleted ones: {named}."
                " `myc notes --all-branches` says where, and `myc restore ID` adopts one."
            )

    def _gather(self, question: Question, most: int, method: Method) -> _Evidence:
        notes, vectors = self._notes, None if has_only_stop_words(question.text) else self._vectors
        by_words = partial(self._by_words, question.text if method.lexical else "", most)
        probe, words = vectors.probe_during(question.text, by_words) if vectors else (None, by_words())
        named = self._expander.named_symbols(question.text) if method.expansion else []
        ways = self._expander.through_code(named, question.near) if method.expansion else {}
        found = notes.with_ids(ways)
        candidates = {*words.candidates, *(note.number for note in found)}
        weights, nearness = words.word_weights(), {}
        if vectors and probe:
            nearness = vectors.nearness(probe, candidates, vectors.embedder.stressed(question.text, weights))
        candidates.update(sorted(nearness, key=nearness.__getitem__, reverse=True)[:most])
        found += notes.with_numbers(candidates)
        by_number = {note.number: note for note in found}
        names = [symbol.name for symbol in named if " " in index_terms(symbol.name)]
        naming = lexical.spelling_out(notes.view.database, names, list(by_number)) if names and ways else None
        # The graph knows which code uses a named function. The words of the code would only count that again, worse.
        matches = words.weigh(by_number, with_code=not (named and ways))
        if vectors:
            nearness = reranked(notes.view, vectors.embedder, question.text, weights, by_number, matches, nearness)
        return _Evidence(by_number, matches, words.bm25, nearness, words.circumstances(), ways, naming, bool(ways))

    def _by_words(self, query: str, most: int) -> lexical.WordSearch:
        terms = terms_of(query)
        if len(terms) > MOST_QUERY_WORDS:
            self._warn(f"Only the query's first {MOST_QUERY_WORDS} words were used.")
        database = self._notes.view.database
        words = lexical.WordSearch(database, query.strip(), terms[:MOST_QUERY_WORDS], self._notes.count(), most)
        if words.is_cut:
            self._warn("So many notes hold these words that only the newest were ranked. Add a rarer word.")
        return words

    def _follow_links(self, evidence: _Evidence, by_text: dict[int, Fit]) -> None:
        """Add to the evidence the notes that are linked to the best matches, or to those found through the code."""
        matches = {
            evidence.found[number].id: fit.relevance
            for number, fit in by_text.items()
            if not (fit.is_weak or evidence.is_about_other_code(number))
        }
        best = sorted(matches, key=matches.__getitem__, reverse=True)[:LINK_STARTS]
        linked = self._expander.through_links(evidence.ways | {note: Reached(matches[note], 0, "") for note in best})
        # A note that matches by itself gains nothing from a link, or two linked notes would lift each other.
        for note in self._notes.with_ids(
            linked.keys() - {evidence.found[number].id for number, fit in by_text.items() if not fit.is_weak}
        ):
            evidence.found[note.number] = note
            evidence.ways[note.id] = linked[note.id]

    def _page(self, evidence: _Evidence, fitting: dict[int, Fit], method: Method, rows: slice) -> list[Result]:
        found = evidence.found
        factors = {
            number: {"relevance": fit.relevance, **(boosts(found[number]) if method.boosts else {})}
            for number, fit in fitting.items()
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
            Result(note, scores[number], {**evidence.explanation(number, fitting[number]), "factors": factors[number]})
            for number, note in zip(best, notes, strict=True)
        ]


class _Evidence(NamedTuple):
    # The candidates that may be retrieved, by number.
    found: dict[int, Header]
    matches: dict[int, lexical.Match]
    bm25: dict[int, float]
    # Empty without a model.
    nearness: dict[int, Nearness]
    circumstances: Circumstances
    # By note id.
    ways: dict[str, Reached]
    # The notes that spell out a function that the question names. None if no note was reached through one.
    naming: set[int] | None
    # Whether any note was reached through the code that the question names or is asked from.
    is_from_code: bool

    def fits(self, numbers: Collection[int]) -> dict[int, Fit]:
        return fits(numbers, self.matches, self.nearness, self.circumstances)

    def cosine(self, number: int) -> float | None:
        return self.nearness[number].cosine if number in self.nearness else None

    def holds_every_word(self, number: int) -> bool:
        return number in self.matches and self.matches[number].holds_every_word

    def is_about_other_code(self, number: int) -> bool:
        """A note on `get_user` shares most of its words with a question about `get_user_agent`."""
        return self.naming is not None and number not in self.naming and not self.holds_every_word(number)

    def explanation(self, number: int, fit: Fit) -> dict[str, Any]:
        way, match = self.ways.get(self.found[number].id), self.matches.get(number)
        return {
            "bm25": self.bm25.get(number),
            "coverage": match.coverage if match else None,
            "cosine": self.cosine(number),
            "code_words": list(match.code_words) if match else [],
            "via": way and way.via,
            "weak": fit.is_weak,
        }


def _with_graph(evidence: _Evidence, by_text: dict[int, Fit]) -> dict[int, Fit]:
    """Combine text and graph as independent probabilities. The cosine orders the notes that only the graph found."""
    fitting = dict(by_text)
    is_answered = any(map(evidence.holds_every_word, by_text))
    for number, note in evidence.found.items():
        way, (by_words, is_weak) = evidence.ways.get(note.id), by_text.get(number, Fit(0.0, True))
        is_elsewhere = evidence.is_about_other_code(number) or (is_weak and evidence.is_from_code)
        if is_elsewhere and not (way and way.hops == 0):
            by_words *= ELSEWHERE
        if way:
            by_graph = min(way.relevance * (GRAPH_WEIGHT + (evidence.cosine(number) or 0.0) / 2), 1.0)
            if is_answered and not evidence.holds_every_word(number):
                by_graph *= OUTSHONE
            fitting[number] = Fit(1 - (1 - by_words) * (1 - by_graph), False)
        elif number in by_text:
            fitting[number] = Fit(by_words, is_weak or is_elsewhere)
    return fitting
