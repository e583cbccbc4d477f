"""What to look out for, on behalf of an anchor whose verdict took a search of other files.

Any other verdict rests on the anchor's own file alone.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from myc.anchors import rescan_filter
from myc.anchors.records import Capture, Place, Verdict
from myc.anchors.rescan_filter import Clue
from myc.indexer.index import Index

# A definition of at most this many lines may be a variable.
_LONGEST_VARIABLE = 2


class Spot(NamedTuple):
    """A place that a verdict rests on, with a digest of what stood there."""

    place: Place
    # True for a candidate that the verdict only names, which matters by its exact lines.
    by_lines: bool
    # Whether a variable that comes to the file, or leaves it, matters too.
    with_variables: bool
    digest: int = 0


class Lookout(NamedTuple):
    # The files in which the code was confirmed, was last seen, or stood in the commits since.
    homes: list[str]
    clues: list[Clue]
    spots: list[Spot]
    # The commits that the code was confirmed in, and that this clone lacks.
    missing_commits: list[str]
    # The verdict's own trail, which is kept here for as long as the verdict stands.
    trail: tuple[Place, ...]

    @classmethod
    def from_json(cls, stored: list[Any]) -> Lookout:
        homes, clues, stored_spots, missing_commits, trail = stored
        spots = [Spot(Place(*place), *rest) for place, *rest in stored_spots]
        return cls(homes, list(map(Clue._make, clues)), spots, missing_commits, tuple(map(Place._make, trail)))


class Surveyor:
    """Takes digests of places, in one state of the tree."""

    def __init__(self, index: Index, text_of: Callable[[str], str]) -> None:
        self._text_of = text_of
        self._symbols_in = cache(index.symbols_in)

    def lookout(
        self, captures: list[Capture], verdict: Verdict, seen: tuple[Place, str] | None, missing: set[str]
    ) -> Lookout:
        """`seen` is the place where the code was last seen, with its text there."""
        clues = [clue for capture in captures for clue in rescan_filter.clues_of(capture)]
        versions = [(capture.place, capture.text) for capture in captures]
        if seen:
            versions.append(seen)
            if (clue := rescan_filter.clue_of(seen[1], seen[0].symbol)) not in clues:
                clues.append(clue)
        spots = [
            Spot(place, by_lines=False, with_variables=_may_be_a_variable(place, text)) for place, text in versions
        ]
        spots += [Spot(place, by_lines=False, with_variables=False) for place in verdict.trail]
        homes = sorted({spot.place.path for spot in spots})
        spots += [Spot(place, by_lines=True, with_variables=False) for place in verdict.candidates]
        return Lookout(
            homes,
            clues,
            [spot._replace(digest=self._digest(spot)) for spot in spots],
            sorted(missing.intersection(capture.commit for capture in captures)),
            verdict.trail,
        )

    def has_changed(self, spot: Spot) -> bool:
        return self._digest(spot) != spot.digest

    def _digest(self, spot: Spot) -> int:
        path, start, end, symbol = spot.place
        text = self._text_of(path)
        if spot.by_lines:
            return rescan_filter.digest(text.split("\n")[start - 1 : end])
        return rescan_filter.digest_around(symbol, text, self._symbols_in(path), with_variables=spot.with_variables)


def _may_be_a_variable(place: Place, text: str) -> bool:
    is_short = place.end - place.start < _LONGEST_VARIABLE
    has_parameters = f"{(place.symbol or '').rpartition('.')[2]}(" in text
    return is_short and rescan_filter.defines(text, place.symbol) and not has_parameters
