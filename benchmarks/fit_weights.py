"""Fit the weights in `anchors/core/features.py` to the labelled corpus, and confirm them on held-out pairs.

The surroundings depend on the weights in force, so after pasting new weights run this again until they settle.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator

import numpy as np

from benchmarks.logit import Choice, print_fit
from myc.anchors.core import features
from myc.anchors.core.change import Change, ChangedFiles
from myc.anchors.core.document import Document, Span
from myc.anchors.core.matching import Matching
from myc.anchors.core.rules import ALL_RULES
from myc.corpora.cases import Pair, Tree
from myc.corpora.labelled import labelled_pairs
from myc.corpora.scoring import outcome
from myc.workspace.text import decode

JUDGED = np.array([-9, 4, 4, 0.7, 1, 3, 2, 1.5, 0.5, 2.5, 0.7, -2.5, -2, 1.5, 0.7, 2, 1, 3, 3, -1, 1.5, 2.5, 1, 3])
STIFFNESS = 0.4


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


def main() -> None:
    data = [choice for pair in labelled_pairs() for choice in choices(pair)]
    print_fit(data, (*features.Likeness._fields, *features.Surroundings._fields), JUDGED, STIFFNESS)


if __name__ == "__main__":
    main()
