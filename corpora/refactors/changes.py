"""A refactor as lines to replace, and where that leaves the spans that it is about."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from myc.anchors.records import Place, Status


class Piece:
    """New lines for the lines `start` to `end` of a file. Pieces compare by identity."""

    def __init__(self, path: str, start: int, end: int, lines: Sequence[str]) -> None:
        self.path, self.start, self.end, self.lines = path, start, end, lines


class Expected(NamedTuple):
    unit: Literal["definition", "block"]
    before: Place
    # The piece that holds the span afterwards, or None if it was deleted.
    piece: Piece | None
    # Which of the piece's lines, counted from 0.
    lines: range
    statuses: tuple[Status, ...]
    tags: tuple[str, ...] = ()


class Change(NamedTuple):
    pieces: list[Piece]
    expected: list[Expected]
    # Other code that must stay as it is for the truth to hold.
    relies_on: Sequence[Place] = ()
    # Names whose callers should follow.
    renames: Mapping[str, str] = {}


def applied(lines: Sequence[str], pieces: Iterable[Piece]) -> tuple[list[str], dict[Piece, int]]:
    """One file's new lines, and the line at which each piece starts in them. The pieces must not overlap."""
    result: list[str] = []
    starts = {}
    position = 0
    for piece in sorted(pieces, key=lambda piece: (piece.start, piece.end)):
        result += lines[position : piece.start - 1]
        starts[piece] = len(result) + 1
        result += piece.lines
        position = piece.end
    return [*result, *lines[position:]], starts
