"""Cut the head of a declaration into words, each with the parentheses that follow it."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from myc.grammars.c.canvas import Canvas, Stretch

_PIECE = re.compile(
    rb"\s*+(?:(?P<word>(?:::\s*)?(?:~?[\w$\x80-\xff]++\s*::\s*)*+"
    rb"(?:operator\b\s*(?:\(\s*\)|[^(;{]*)|~?[\w$\x80-\xff]++))"
    rb'|(?P<star>[*&^]+|\.\.\.)|(?P<bracket>[(\[])|(?P<literal>"+)|(?P<other>\S))'
)
_NEXT = re.compile(rb"\s*+(::\s*(?:template\s+)?(?:operator\b\s*(?:\(\s*\)|[^(;{]*)|~?\w+|\*)|[<(])")
_IN_ANGLES = re.compile(rb"->|[<>(;{]")
# No declaration has more pieces than this. A longer run of words is left as it is written.
_MOST_PIECES = 64
_IN_LIST = re.compile(rb"[,(\[{<]")


class Piece(NamedTuple):
    kind: Literal["word", "star", "group", "index"]
    start: int
    end: int
    # A word with its scopes and template arguments.
    text: bytes = b""
    # The position of the `(` of a group, or of the one after a word. Without any, -1.
    opening: int = -1

    @property
    def inside(self) -> Stretch:
        return self.opening + 1, self.end - 1


def pieces_of(canvas: Canvas, start: int, end: int) -> tuple[list[Piece], int]:
    """The pieces up to the first `=`, `:`, `,` or the like, and the position at which they stop."""
    code = canvas.code
    pieces: list[Piece] = []
    while found := _PIECE.match(code, start, end):
        if len(pieces) == _MOST_PIECES:
            return [], end
        kind = found.lastgroup or ""
        first, start = found.span(kind)
        if kind == "word":
            piece = _word(canvas, first, start, end)
        elif kind == "star":
            piece = Piece("star", first, start)
        elif kind == "bracket":
            closing = canvas.closing(first)
            if not 0 <= closing < end:
                return pieces, first
            piece = Piece("group" if code[first] == ord("(") else "index", first, closing + 1, opening=first)
        elif kind == "literal":
            continue
        else:
            return pieces, first
        start = piece.end
        if not code.startswith(b"[[", first):
            pieces.append(piece)
    return pieces, end


def entries_of(canvas: Canvas, start: int, end: int) -> list[Stretch]:
    """Split a list of parameters or arguments at its commas."""
    entries, position = [], start
    while found := _IN_LIST.search(canvas.code, position, end):
        position = found.end()
        if found[0] == b",":
            entries.append((start, found.start()))
            start = position
        elif found[0] == b"<":
            position = max(position, after_angles(canvas, found.start(), end))
        else:
            position = max(position, canvas.closing(found.start()))
    return [*entries, (start, end)]


def _word(canvas: Canvas, start: int, after: int, end: int) -> Piece:
    code = canvas.code
    while following := _NEXT.match(code, after, end):
        position = following.start(1)
        if following[1] == b"(":
            closing = canvas.closing(position)
            if 0 <= closing < end:
                return Piece("word", start, closing + 1, bytes(code[start:after]), position)
            break
        further = after_angles(canvas, position, end) if following[1] == b"<" else following.end()
        if further < 0:
            break
        after = further
    return Piece("word", start, after, bytes(code[start:after]))


def after_angles(canvas: Canvas, position: int, end: int) -> int:
    """The position after the `>` that closes a `<`, or -1 if none does."""
    depth = 0
    while found := _IN_ANGLES.search(canvas.code, position, end):
        mark, position = bytes(found[0]), found.end()
        if mark == b"(":
            position = max(position, canvas.closing(found.start()))
        elif mark in b";{":
            break
        elif mark != b"->":
            depth += 1 if mark == b"<" else -1
            if depth == 0:
                return position
    return -1
