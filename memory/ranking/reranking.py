"""Settle the order of the few best notes, by matching each word of the question to the nearest word in each.

One vector for a whole note blurs its details. This is ColBERT's late interaction, with the model that is loaded anyway.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from myc.memory.notes import reading
from myc.memory.notes.view import NoteView
from myc.memory.ranking.fit import hybrid_score
from myc.memory.ranking.lexical import Match

if TYPE_CHECKING:
    from myc.workspace.search.embedding import Embedder
    from myc.workspace.search.vectors import Nearness

# Each note costs a run of the model, so only this many are read again, and only those this close to the best.
MOST_NOTES = 5
REACH = 0.2
# A run takes longer the more it reads.
MOST_CHARACTERS = 400
WEIGHT = 1.2


def reranked(
    view: NoteView,
    embedder: Embedder,
    question: str,
    word_weights: Mapping[str, float],
    numbers: Collection[int],
    matches: Mapping[int, Match],
    nearness: dict[int, Nearness],
) -> dict[int, Nearness]:
    """`nearness`, with the centred cosine raised for those of the leaders whose words match better than the others'."""
    scores = {number: hybrid_score(matches.get(number), nearness[number]) for number in numbers if number in nearness}
    best = sorted(scores, key=lambda number: (scores[number], number), reverse=True)[:MOST_NOTES]
    leaders = [number for number in best if scores[number] >= scores[best[0]] - REACH]
    if len(leaders) < 2:
        return nearness
    texts = [note.text[:MOST_CHARACTERS] for note in reading.numbered(view, leaders)]
    alike = embedder.word_by_word(question, word_weights, texts)
    return nearness | {
        number: nearness[number]._replace(centred=nearness[number].centred + WEIGHT * (value - min(alike)))
        for number, value in zip(leaders, alike, strict=True)
    }
