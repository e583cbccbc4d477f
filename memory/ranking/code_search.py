"""Rank definitions for a query, by their words and by their meaning."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from myc.indexer.queries.search import WordIndex
from myc.indexer.records import Symbol
from myc.workspace.search.fusion import fuse
from myc.workspace.search.terms import MOST_QUERY_WORDS

if TYPE_CHECKING:
    from myc.workspace.search.vectors import VectorIndex

CANDIDATES = 60
VECTOR_WEIGHT = 1.5
# A definition that shares no word with the query must be at least this near it in meaning.
FLOOR = 0.35


class Hit(NamedTuple):
    symbol: Symbol
    summary: str
    score: float


def search(words: WordIndex, vectors: VectorIndex | None, query: str, wanted: int) -> list[Hit]:
    """Best first. It gives more than the `wanted` number if there are more."""
    scores = words.match(" ".join(query.split()[:MOST_QUERY_WORDS]), max(CANDIDATES, 3 * wanted))
    cosines = vectors.cosines(vectors.probe(query), scores) if vectors else {}
    entries = words.entries(scores.keys() | cosines.keys())
    if vectors:
        near = {
            number: cosine * entries[number].weight
            for number, cosine in cosines.items()
            if number in entries and (number in scores or cosine >= FLOOR)
        }
        scores = fuse((scores, 1.0), (near, VECTOR_WEIGHT))

    def order(number: int) -> tuple[float, str, int, int]:
        symbol = entries[number].symbol
        return -scores[number], symbol.path, symbol.start, symbol.end

    # Only the best of a function's overloads is listed.
    hits: dict[tuple[str, str], Hit] = {}
    for number in sorted(scores, key=order):
        symbol, summary, _ = entries[number]
        hits.setdefault((symbol.path, symbol.qualified_name), Hit(symbol, summary, scores[number]))
    return list(hits.values())
