"""Reciprocal rank fusion: combine rankings whose scores cannot be compared."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

# The usual 60 makes the first and the thirtieth nearly equal, and then any boost would decide the order.
RANK_OFFSET = 3


def fuse(*rankings: tuple[Mapping[int, float], float]) -> dict[int, float]:
    """Each ranking is its scores and its weight. First place in all of them gives 1, and equal scores share a place."""
    total = sum(weight for scores, weight in rankings if scores)
    fused: dict[int, float] = defaultdict(float)
    for scores, weight in rankings:
        places: dict[float, int] = {}
        for place, number in enumerate(sorted(scores, key=scores.__getitem__, reverse=True), 1):
            shared_place = places.setdefault(round(scores[number], 4), place)
            fused[number] += weight / total * (RANK_OFFSET + 1) / (RANK_OFFSET + shared_place)
    return dict(fused)
