"""Set an anchor's confirmed code beside today's, with secrets masked in both."""

from __future__ import annotations

from typing import NamedTuple

from myc.anchors.records import Capture, Place
from myc.anchors.snapshots import WorkingTree
from myc.indexer.index import Index
from myc.memory.records import Anchor
from myc.memory.report.records import Pairing
from myc.memory.report.stretches import Version, line_up
from myc.memory.statuses.comparison import nearest
from myc.workspace.secrets.masking import mask_each

MOST_PLACES = 5


class Paired(NamedTuple):
    # Where the confirmed code stood.
    origin: Place
    pairings: tuple[Pairing, ...]


class Pairer:
    def __init__(self, index: Index) -> None:
        self._tree = WorkingTree(index)
        self._masked: dict[str, list[str]] = {}

    def pair(self, anchor: Anchor, captures: list[Capture]) -> Paired:
        """The confirmed code beside the anchor's place and each candidate, where those are readable files."""
        places = [place for place in (anchor.place, *anchor.candidates) if place and self._tree.document(place.path)]
        today = {place: self._today(place) for place in places[:MOST_PLACES]}
        first = today[places[0]].written if places else []
        capture = nearest(captures, first) if len(captures) > 1 else captures[0]
        old = today[places[0]] if first == capture.text.split("\n") else _confirmed(capture)
        pairings = tuple(Pairing(place, *line_up(old, new)) for place, new in today.items())
        return Paired(capture.place, pairings or (Pairing(None, *line_up(old, old)),))

    def _today(self, place: Place) -> Version:
        document = self._tree.document(place.path)
        assert document
        if place.path not in self._masked:
            # The whole file is masked, since what gives a secret away may lie outside the span.
            self._masked[place.path] = mask_each(document.lines)
        span = slice(place.start - 1, place.end)
        return Version(document.lines[span], self._masked[place.path][span])


def _confirmed(capture: Capture) -> Version:
    before, lines = capture.before.splitlines(), capture.text.split("\n")
    return Version(lines, mask_each([*before, *lines, capture.after])[len(before) : -1])
