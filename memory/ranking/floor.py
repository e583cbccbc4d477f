"""How much evidence it takes to answer at all. The numbers were fitted on the ranking corpus and on samples of it.

The best of many unrelated notes looks better than the best of a few, so the floor rises with the store. A word that
no note has says that the question is about something else, but only once the notes have had the chance to use it.
"""

from typing import NamedTuple

COVERAGE_WEIGHT = 0.3
# The size of store at which the slopes below apply in full.
_FITTED_NOTES = 300
# Past this, a higher floor would hide more right answers than wrong ones.
_MOST_GROWTH = 1.5


class Floor(NamedTuple):
    lowest: float
    for_size: float
    for_unknown_words: float

    def height(self, notes: int, unknown_share: float) -> float:
        growth = min(float((notes / _FITTED_NOTES) ** 0.5), _MOST_GROWTH)
        return self.lowest + growth * (self.for_size + self.for_unknown_words * unknown_share)


# For the cosine and the coverage together, and for the coverage alone.
HYBRID = Floor(0.32, 0.06, 0.17)
LEXICAL = Floor(0.32, 0.0, 0.2)


def hybrid_evidence(cosine: float, coverage: float) -> float:
    """Coverage is squared, because one shared word is often chance, and has raised the cosine already."""
    return cosine + COVERAGE_WEIGHT * coverage**2
