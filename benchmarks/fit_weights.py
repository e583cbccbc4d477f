"""Fit the weights in `anchors/core/features.py` to the labelled corpus, and confirm them on held-out pairs.

The model is a conditional logit: each old definition picks one of its candidates, or none at zero. The
surroundings depend on the weights in force, so after pasting new weights run this again until they settle.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from myc.anchors.core import features
from myc.anchors.core.change import Change, ChangedFiles
from myc.anchors.core.document import Document, Span
from myc.anchors.core.matching import Matching
from myc.anchors.core.rules import ALL_RULES
from myc.corpora.cases import Pair, Tree
from myc.corpora.labelled import labelled_pairs
from myc.corpora.scoring import outcome
from myc.workspace.text import decode

Vector = NDArray[np.float64]

FOLDS = 4
# The corpus is small, so the fit is held near weights that were set by judgement before it.
JUDGED = np.array([-9, 4, 4, 0.7, 1, 3, 2, 1.5, 0.5, 2.5, 0.7, -2.5, -2, 1.5, 0.7, 2, 1, 3, 3, -1, 1.5, 2.5, 1, 3])
STIFFNESS = 0.4
# A wrong place is worse than none, so deleted code counts for more.
DELETION_WEIGHT = 1.5


class Choice(NamedTuple):
    pair: str
    # A row of features for each candidate, and whether it is the true successor.
    rows: Vector
    is_true: NDArray[np.bool_]


class InMemory:
    def __init__(self, tree: Tree) -> None:
        self.all = {path: Document(path, decode(data) or "") for path, data in tree.items()}

    def documents(self, paths: Collection[str]) -> dict[str, Document]:
        return {path: self.all[path] for path in paths if path in self.all}


def choices(pair: Pair) -> Iterator[Choice]:
    before, after = InMemory(pair.before), InMemory(pair.after)
    spans = [Span(before.all[case.before.path], case.before.start, case.before.end) for case in pair.cases]
    change = Change(before, after, lambda _: {*pair.before, *pair.after})
    matching = Matching(*ChangedFiles(change, spans).related(), ALL_RULES)
    matching.match_the_rest()
    for case, span in zip(pair.cases, spans, strict=True):
        if old := span.definition:
            with matching.mapping.without(old):
                candidates = matching.candidates(old)
            is_true = np.array([outcome(case.after, each.unit.place) == "correct" for each in candidates], bool)
            if candidates and (case.after is None or is_true.any()):
                rows = [[1, *each.likeness, *each.surroundings] for each in candidates]
                yield Choice(pair.id, np.array(rows, float), is_true)


def fit(data: list[Choice]) -> Vector:
    def loss(weights: Vector) -> tuple[float, Vector]:
        pull = (weights - JUDGED) * (np.arange(len(weights)) > 0)
        total, slope = STIFFNESS * pull @ pull, 2 * STIFFNESS * pull
        for _, rows, is_true in data:
            odds = np.exp(rows @ weights)
            weight = 1 if is_true.any() else DELETION_WEIGHT
            total += weight * np.log(1 + odds.sum())
            slope += weight * (odds @ rows) / (1 + odds.sum())
            if is_true.any():
                total -= np.log(odds[is_true].sum())
                slope -= odds[is_true] @ rows[is_true] / odds[is_true].sum()
        return total, slope

    return np.asarray(minimize(loss, JUDGED, jac=True, method="L-BFGS-B").x)


def faults(data: list[Choice], weights: Vector) -> Vector:
    """How many successors were missed, and how many wrong ones chosen."""
    counts = np.zeros(2)
    for _, rows, is_true in data:
        scores = rows @ weights
        counts += (is_true.any(), 0) if scores.max() < 0 else (0, not is_true[scores.argmax()])
    return counts


def main() -> None:
    data = [choice for pair in labelled_pairs() for choice in choices(pair)]
    pairs = sorted({choice.pair for choice in data})
    held_out = np.zeros(2)
    for fold in (pairs[first::FOLDS] for first in range(FOLDS)):
        held_out += faults([c for c in data if c.pair in fold], fit([c for c in data if c.pair not in fold]))
    weights = fit(data)
    print(f"{len(data)} choices. Missed and wrong: {faults(data, weights)} as fitted, {held_out} on held-out pairs.")
    names = ("PRIOR", *features.Likeness._fields, *features.Surroundings._fields)
    for name, weight in zip(names, weights, strict=True):
        print(f"    {name}={weight:.1f},")


if __name__ == "__main__":
    main()
