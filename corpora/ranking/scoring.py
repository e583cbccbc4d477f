"""Turn ranked answers into figures.

Invariant: nothing here runs a search, so the figures can be checked on answers that are written out.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from statistics import fmean
from typing import NamedTuple

from myc.corpora.ranking.corpus import Query

# The 10 of MRR@10, and as many rows as a search shows by default.
DEPTH = 10


class Outcome(NamedTuple):
    query: Query
    # Best first, named as the query's labels are.
    found: list[str]
    # Those of them that were marked as weak.
    weak: Collection[str] = ()

    @property
    def rank(self) -> int | None:
        """Of the first right answer, counting from 1."""
        return next((rank for rank, name in enumerate(self.found[:DEPTH], 1) if name in self.query.relevant), None)

    @property
    def score(self) -> float:
        """The reciprocal rank. An unanswerable query scores 1 for no match but weak ones, and otherwise 0."""
        if not self.query.relevant:
            return float(all(name in self.weak for name in self.found))
        return 1 / self.rank if self.rank else 0.0


class Figure(NamedTuple):
    queries: int
    score: float


def mean_reciprocal_ranks(outcomes: Sequence[Outcome]) -> dict[str, Figure]:
    """By type of query, and then for "all". Unanswerable queries have no rank, and are left out."""
    return _by_type([outcome for outcome in outcomes if outcome.query.relevant])


def ranks_without_weak(outcomes: Sequence[Outcome]) -> dict[str, Figure]:
    """The same for a reader who passes over every weak match."""
    strong = [Outcome(query, [name for name in found if name not in weak]) for query, found, weak in outcomes]
    return mean_reciprocal_ranks(strong)


def silences(outcomes: Sequence[Outcome]) -> dict[str, Figure]:
    """The share of unanswerable queries that returned nothing, by type and then for "all"."""
    return abstentions([Outcome(outcome.query, outcome.found) for outcome in outcomes])


def abstentions(outcomes: Sequence[Outcome]) -> dict[str, Figure]:
    """The share that returned nothing, or only weak matches."""
    return _by_type([outcome for outcome in outcomes if not outcome.query.relevant])


def misses(outcomes: Sequence[Outcome]) -> list[Outcome]:
    return [outcome for outcome in outcomes if outcome.score < 1]


def _by_type(outcomes: Sequence[Outcome]) -> dict[str, Figure]:
    scores: dict[str, list[float]] = {}
    for outcome in outcomes:
        scores.setdefault(outcome.query.type, []).append(outcome.score)
    if outcomes:
        scores["all"] = [outcome.score for outcome in outcomes]
    return {name: Figure(len(group), fmean(group)) for name, group in scores.items()}
