"""Set an anchor's confirmed code beside what stands in its place today."""

from __future__ import annotations

from typing import NamedTuple

from myc.anchors.core.similarity import in_order
from myc.anchors.records import Capture, Place
from myc.anchors.snapshots import WorkingTree
from myc.indexer.index import Index
from myc.memory.records import Anchor
from myc.memory.statuses.hunks import code_in, confirmed_code, hunks, shown_lines


class Comparison(NamedTuple):
    anchor: Anchor
    # Where the confirmed code stood, and its text. Here and in the diffs, secrets are masked.
    origin: Place
    confirmed: str
    # The hunks of a unified diff for the anchor's place, and for each candidate. Empty for equal text.
    diffs: list[tuple[Place, str]]


def compare(index: Index, anchor: Anchor, captures: list[Capture]) -> Comparison:
    if anchor.origin.is_area:
        return Comparison(anchor, anchor.origin, "", [])
    tree = WorkingTree(index)
    today = {
        place: code_in(document, place)
        for place in filter(None, (anchor.place, *anchor.candidates))
        if (document := tree.document(place.path))
    }
    first = next(iter(today.values()), None)
    old = confirmed_code(nearest(captures, first.text.split("\n") if first else []))
    diffs = [(place, "\n".join(hunks(old, new))) for place, new in today.items()]
    return Comparison(anchor, old.place, "\n".join(shown_lines(old, first)), diffs)


def nearest(captures: list[Capture], lines: list[str]) -> Capture:
    """The latest capture may be another branch's, and a diff against that would mislead."""
    return max(reversed(captures), key=lambda capture: in_order(capture.text.split(), " ".join(lines).split()))
