"""What makes one note count for more than another that fits as well. Each factor is a multiplier."""

from __future__ import annotations

import time

from myc.memory.notes.visible import Header

# They are small, because they should settle near ties and never outvote the question.
PRIORITY = (1.2, 1.1, 1.0, 0.93, 0.87)
DECISION = 1.06
NEWEST = 1.08
HALF_LIFE_DAYS = 90
# Scores this close count as equal, and doubt orders them. Age alone makes nearly this much of a difference.
NEAR_TIE = 0.08


def boosts(note: Header) -> dict[str, float]:
    # Whole days, so that two runs of one query agree.
    days = max(time.time() - note.written, 0) // 86_400
    return {
        "priority": PRIORITY[note.priority],
        "freshness": 1 + (NEWEST - 1) * 0.5 ** (days / HALF_LIFE_DAYS),
        "kind": DECISION if note.kind == "decision" else 1.0,
    }


def standing(score: float, doubt: float) -> float:
    """What notes are ordered by. Doubt stays out of the score itself, where a status has a fixed weight."""
    return score * (1 - NEAR_TIE * doubt)
