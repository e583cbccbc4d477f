"""Build a language's `disguise` from a table of the syntax that its grammar lacks."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

# A pattern, and what the parser is shown in the place of the pattern's first group. That is either text, whose last
# byte is repeated to the group's length, or a function that gives such text for a match. Line breaks always stay.
StandIn = tuple[bytes, bytes | Callable[[re.Match[bytes]], bytes]]


def with_stand_ins(source: bytes, stand_ins: Iterable[StandIn]) -> bytes:
    """Each pattern sees the work of those before it. It may match in a string or a comment, and must do no harm there."""
    shown = bytearray(source)
    for pattern, stand_in in stand_ins:
        for found in re.finditer(pattern, bytes(shown), re.MULTILINE):
            cover(shown, *found.span(1), stand_in(found) if callable(stand_in) else stand_in)
    return bytes(shown)


def cover(shown: bytearray, start: int, end: int, stand_in: bytes) -> None:
    filled = stand_in.ljust(end - start, stand_in[-1:] or b" ")
    for position, byte in zip(range(start, end), filled, strict=False):
        if shown[position] != ord("\n"):
            shown[position] = byte
