"""How much evidence makes a match more than weak, and how little makes it none.

The numbers were fitted on one half of LoCoMo, and on the ranking corpus and samples of it.

The best of many unrelated notes looks better than the best of a few, so the floor rises with the store. A word that
no note has says that the question is about something else, but only once the notes have had the chance to use it. A
name that no note has says so at once.
"""

import math
from typing import NamedTuple

COVERAGE_WEIGHT = 0.3
# The size of store at which a word that no note has counts in full.
_FITTED_NOTES = 300
# In a smaller or a larger store, it counts for no less and no more than this.
_LEAST_GROWTH = 0.5
_MOST_GROWTH = 1.5


class Circumstances(NamedTuple):
    notes: int
    # Of the question: how many words matter, the share of them that no note has, and whether one of those is a name.
    words: int
    unknown_share: float
    has_unknown_name: bool


class Floor(NamedTuple):
    lowest: float
    # Each of these two is for a tenfold rise. A long question is seldom held in full, even by its answer.
    for_size: float
    for_length: float
    for_unknown_words: float
    for_unknown_name: float
    # If even the best note is further below the floor than this, nothing fits.
    weak_depth: float

    def height(self, given: Circumstances) -> float:
        growth = min(max(math.sqrt(given.notes / _FITTED_NOTES), _LEAST_GROWTH), _MOST_GROWTH)
        return (
            self.lowest
            + self.for_size * math.log10(1 + given.notes / _FITTED_NOTES * 9)
            + self.for_length * math.log10(min(max(given.words, 1), 10))
            + self.for_unknown_words * given.unknown_share * growth
            + self.for_unknown_name * given.has_unknown_name
        )


# For the cosine and the coverage together, and for the coverage alone.
HYBRID = Floor(0.335, 0.06, 0.0, 0.2, 0.12, 0.135)
LEXICAL = Floor(0.48, 0.04, -0.35, 0.42, 0.22, 0.2)


def hybrid_evidence(cosine: float, coverage: float) -> float:
    """Coverage is squared, because one shared word is often chance, and has raised the cosine already."""
    return cosine + COVERAGE_WEIGHT * coverage**2
