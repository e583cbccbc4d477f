"""Line up confirmed code with today's, with secrets masked and within limits of size."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from textwrap import dedent

from myc.anchors.records import Capture, Place
from myc.anchors.snapshots import WorkingTree
from myc.indexer.index import Index
from myc.memory.records import Anchor
from myc.memory.report.records import Pairing, Stretch
from myc.memory.statuses.comparison import nearest
from myc.workspace.secrets.masking import mask_each

# These keep a page of thousands of notes small enough to open at once. `myc anchor show` has no limits.
MOST_ROWS = 80
MOST_LINE_CHARACTERS = 300
MOST_PLACES = 5
# Kept on each side of a change when unchanged lines are folded away.
_CONTEXT = 3


class Pairer:
    def __init__(self, index: Index) -> None:
        self._tree = WorkingTree(index)
        self._masked: dict[str, list[str]] = {}

    def pair(self, anchor: Anchor, captures: list[Capture]) -> tuple[Place, tuple[Pairing, ...]]:
        """Where the confirmed code stood, and that code beside the anchor's place and each candidate."""
        places = [place for place in (anchor.place, *anchor.candidates) if place and self._tree.document(place.path)]
        first = self._lines(places[0], masked=False) if places else []
        capture = nearest(captures, first) if len(captures) > 1 else captures[0]
        is_unchanged = bool(places) and first == capture.text.split("\n")
        old = self._lines(places[0], masked=True) if is_unchanged else _masked_lines(capture)
        pairings = tuple(
            Pairing(place, stretches(old, self._lines(place, masked=True))) for place in places[:MOST_PLACES]
        )
        return capture.place, pairings or (Pairing(None, stretches(old, old)),)

    def _lines(self, place: Place, *, masked: bool) -> list[str]:
        document = self._tree.document(place.path)
        assert document
        if masked and place.path not in self._masked:
            # The whole file is masked, since what gives a secret away may lie outside the span.
            self._masked[place.path] = mask_each(document.lines)
        return (self._masked[place.path] if masked else document.lines)[place.start - 1 : place.end]


def stretches(old: list[str], new: list[str]) -> list[Stretch]:
    """Unchanged lines are folded before anything is cut, so that a change deep in long code still shows."""
    old, new = _dedented(old), _dedented(new)
    if old == new:
        return list(_cut([_same(old)]))
    whole = [
        _same(old[a:b]) if tag == "equal" else Stretch("changed", b - a, d - c, tuple(old[a:b]), tuple(new[c:d]))
        for tag, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes()
    ]
    return list(_cut(whole if sum(map(_rows, whole)) <= MOST_ROWS else list(_folded(whole))))


def _masked_lines(capture: Capture) -> list[str]:
    before, lines = capture.before.splitlines(), capture.text.split("\n")
    return mask_each([*before, *lines, capture.after])[len(before) : -1]


def _dedented(lines: list[str]) -> list[str]:
    """A method that became a function has not changed in every line."""
    return dedent("\n".join(lines)).split("\n")


def _same(lines: Sequence[str]) -> Stretch:
    return Stretch("same", len(lines), len(lines), tuple(lines))


def _rows(stretch: Stretch) -> int:
    return max(len(stretch.old), len(stretch.new))


def _folded(whole: list[Stretch]) -> Iterator[Stretch]:
    for stretch in whole:
        hidden = stretch.old_count - 2 * _CONTEXT
        if stretch.kind == "same" and hidden > 1:
            yield _same(stretch.old[:_CONTEXT])
            yield Stretch("folded", hidden, hidden)
            yield _same(stretch.old[-_CONTEXT:])
        else:
            yield stretch


def _cut(whole: list[Stretch]) -> Iterator[Stretch]:
    room = MOST_ROWS
    old_left, new_left = sum(part.old_count for part in whole), sum(part.new_count for part in whole)
    for stretch in whole:
        if room <= 0:
            break
        old, new = (tuple(map(_shortened, lines[:room])) for lines in (stretch.old, stretch.new))
        if stretch.kind == "same":
            stretch = _same(old)
        elif stretch.kind == "changed":
            stretch = Stretch("changed", len(old), len(new), old, new)
        yield stretch
        room -= _rows(stretch)
        old_left -= stretch.old_count
        new_left -= stretch.new_count
    if old_left or new_left:
        yield Stretch("cut", old_left, new_left)


def _shortened(line: str) -> str:
    over = len(line) - MOST_LINE_CHARACTERS
    return f"{line[:MOST_LINE_CHARACTERS]}… ({over:,} more characters)" if over > 0 else line
