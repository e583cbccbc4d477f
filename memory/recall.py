"""Search the notes: BM25, times the weight of each note's best anchor."""

from __future__ import annotations

from heapq import nlargest
from typing import TYPE_CHECKING, NamedTuple

from myc.anchors.records import WEIGHTS
from myc.memory import notes
from myc.memory.records import Note
from myc.workspace.errors import InputError
from myc.workspace.terms import MOST_QUERY_WORDS, query_terms

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout


class Result(NamedTuple):
    note: Note
    score: float


class Recalled(NamedTuple):
    mode: str
    results: list[Result]
    # How many notes matched, the results included.
    matches: int


def recall(checkout: Checkout, query: str, limit: int = 10) -> Recalled:
    if not query.strip():
        raise InputError("empty_query", "The query is empty. Give some words, or list everything with `myc notes`.")
    terms = query_terms(query)
    if len(terms) > MOST_QUERY_WORDS:
        checkout.warn(f"Only the query's first {MOST_QUERY_WORDS} words were used.")
    matches = _matches(checkout, terms[:MOST_QUERY_WORDS]) if terms else _holding(checkout, query.strip())
    statuses = checkout.current_places().note_statuses() if matches else {}
    scored = ((relevance * WEIGHTS[statuses.get(note, "fresh")], number) for number, note, relevance in matches)
    best = nlargest(limit, scored)
    found = notes.numbered(checkout, [number for _, number in best])
    return Recalled(
        "lexical", [Result(note, score) for note, (score, _) in zip(found, best, strict=True)], len(matches)
    )


def _matches(checkout: Checkout, terms: list[str]) -> list[tuple[int, str, float]]:
    """Relevance is scaled so that the best match has 1."""
    rows = checkout.log.database.rows(
        "SELECT number, id, -bm25(note_terms) FROM note_terms JOIN notes ON number = note_terms.rowid"
        " WHERE note_terms MATCH ?",
        " OR ".join(terms),
    )
    best = max((score for _, _, score in rows), default=1.0)
    return [(number, note, score / best) for number, note, score in rows]


def _holding(checkout: Checkout, signs: str) -> list[tuple[int, str, float]]:
    """A query with no words, such as `??=`, is looked for as it stands."""
    sql = "SELECT number, id, 1.0 FROM notes WHERE NOT retracted AND instr(CAST(text AS BLOB), ?)"
    return checkout.log.database.rows(sql, signs.encode(errors="surrogatepass"))
