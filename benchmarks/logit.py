"""Fit weights by a conditional logit: each old item picks one of its candidates, or none at a score of zero."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

Vector = NDArray[np.float64]

FOLDS = 4
# A wrong place is worse than none, so deleted code counts for more.
DELETION_WEIGHT = 1.5


class Choice(NamedTuple):
    # The choices of one group are held out together.
    group: str
    # A row of features for each candidate, and whether it is the true successor. The first feature is always 1.
    rows: Vector
    is_true: NDArray[np.bool_]
    # False if the item has to pick a candidate, so that the choice only teaches how to rank them.
    may_pick_none: bool = True


def fit(data: list[Choice], judged: Vector, stiffness: float) -> Vector:
    """The labels are few, so the fit is held near weights that were set by judgement before it."""

    def loss(weights: Vector) -> tuple[float, Vector]:
        pull = (weights - judged) * (np.arange(len(weights)) > 0)
        total, slope = stiffness * pull @ pull, 2 * stiffness * pull
        for _, rows, is_true, may_pick_none in data:
            odds = np.exp(rows @ weights)
            weight = 1 if is_true.any() else DELETION_WEIGHT
            total += weight * np.log(may_pick_none + odds.sum())
            slope += weight * (odds @ rows) / (may_pick_none + odds.sum())
            if is_true.any():
                total -= np.log(odds[is_true].sum())
                slope -= odds[is_true] @ rows[is_true] / odds[is_true].sum()
        return total, slope

    return np.asarray(minimize(loss, judged, jac=True, method="L-BFGS-B").x)


def faults(data: list[Choice], weights: Vector) -> Vector:
    """How many successors were missed, and how many wrong ones chosen."""
    counts = np.zeros(2)
    for _, rows, is_true, may_pick_none in data:
        scores = rows @ weights
        if may_pick_none:
            counts += (is_true.any(), 0) if scores.max() < 0 else (0, not is_true[scores.argmax()])
    return counts


def print_fit(data: list[Choice], names: Sequence[str], judged: Vector, stiffness: float) -> None:
    groups = sorted({choice.group for choice in data})
    held_out = np.zeros(2)
    for fold in (groups[first::FOLDS] for first in range(FOLDS)):
        others = [choice for choice in data if choice.group not in fold]
        held_out += faults([choice for choice in data if choice.group in fold], fit(others, judged, stiffness))
    weights = fit(data, judged, stiffness)
    count = sum(choice.may_pick_none for choice in data)
    print(f"{count} choices. Missed and wrong: {faults(data, weights)} as fitted, {held_out} when held out.")
    for name, weight in zip(("PRIOR", *names), weights, strict=True):
        print(f"    {name}={weight:.1f},")
