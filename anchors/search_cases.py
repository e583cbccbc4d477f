"""What a wide search is asked for, where it starts, and what it has found so far."""

from __future__ import annotations

from typing import NamedTuple

from myc.anchors.core.document import Span
from myc.anchors.core.search import Sought
from myc.anchors.records import Capture, Verdict
from myc.anchors.snapshots import WorkingTree
from myc.anchors.stand_ins import StandIn


class Wanted(NamedTuple):
    capture: Capture
    confirmed: Sought
    last_seen: Sought | None


class Case(NamedTuple):
    """A capture, with the state of the tree from which its search starts."""

    number: int
    wanted: Wanted
    # The capture, with the commit and the uncommitted files that make up that state, and all that is known to be old.
    basis: Capture
    # The code in that state.
    start: Sought
    stand_in: StandIn | None = None

    def from_stand_in(self, stand_in: StandIn) -> Case:
        basis = self.basis._replace(commit=stand_in.commit, baseline=None)
        return self._replace(basis=basis, start=self.start._replace(span=stand_in.span), stand_in=stand_in)


class Outcome(NamedTuple):
    case: Case
    verdict: Verdict
    # Whether the states in between may give a better verdict.
    is_in_doubt: bool


def with_difference(verdict: Verdict, confirmed: Span, tree: WorkingTree) -> Verdict:
    """It is worked out beside the verdict, in the process that has both syntax trees."""
    place = verdict.place
    document = tree.document(place.path) if place and verdict.similarity != 1.0 else None
    if place is None or document is None:
        return verdict
    from myc.anchors.differences.pairing import difference

    return verdict._replace(difference=difference(confirmed, Span(document, place.start, place.end)))
