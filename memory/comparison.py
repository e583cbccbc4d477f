"""Set an anchor's confirmed code beside what stands in its place today."""

from __future__ import annotations

import difflib
from typing import TYPE_CHECKING, NamedTuple

from myc.anchors.records import Place
from myc.anchors.snapshots import WorkingTree
from myc.memory import anchoring
from myc.memory.records import Anchor
from myc.memory.tracking import captures_of

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout


class Comparison(NamedTuple):
    anchor: Anchor
    confirmed: str
    # The hunks of a unified diff for the anchor's place, and for each candidate. Empty for equal text.
    diffs: list[tuple[Place, str]]


def compare(checkout: Checkout, anchor_id: str) -> Comparison:
    anchor = anchoring.find(checkout, anchor_id)
    confirmed = captures_of(checkout.log, anchor.id)[-1].text
    tree = WorkingTree(checkout.index)
    diffs = []
    for place in filter(None, (anchor.place, *anchor.candidates)):
        if document := tree.document(place.path):
            today = document.lines[place.start - 1 : place.end]
            hunks = list(difflib.unified_diff(confirmed.split("\n"), today, lineterm=""))[2:]
            diffs.append((place, "\n".join(hunks)))
    return Comparison(anchor, confirmed, diffs)
