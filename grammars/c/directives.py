"""Rewrite the directives that the grammars misread, and those that stand where they take none."""

from __future__ import annotations

import re
from bisect import bisect_left

from myc.grammars.c.canvas import Canvas

_MACRO_HEAD = re.compile(rb"\s*(\w*)(\([^)]*\))?")
_NAMED_REST = re.compile(rb"\w\s*(\.\.\.)")
_SPACE_AFTER_A_COMMENT = re.compile(rb"\*/[ \t]++\Z")
_ONLY_INSTRUCTIONS = (b"undef", b"pragma", b"error", b"warning", b"line", b"")


def simplify_directives(canvas: Canvas) -> None:
    for directive in canvas.directives:
        start, end = _extent(directive)
        if directive[1] == b"define":
            _simplify_macro(canvas, directive)
        elif directive[1] in (b"include", b"import"):
            _hide_trailing_spaces(canvas, end, directive.end())
        elif directive[1] in _ONLY_INSTRUCTIONS:
            previous = canvas.before(start)
            is_between_statements = previous < 0 or canvas.code[previous] in b";{}"
            if not is_between_statements or b"/" in canvas.source[start:end]:
                canvas.blank_directive(start, end)


def simplify_among_values(canvas: Canvas, start: int, end: int) -> None:
    """A list takes no directive. A macro that has a meaning beyond the list stays, so that it is still a symbol."""
    first = bisect_left(canvas.directives, start, key=re.Match.start)
    last = bisect_left(canvas.directives, end, key=re.Match.start)
    inside = canvas.directives[first:last]
    undefined = {
        directive[0].split()[-1] for directive in canvas.directives[first : last + 2] if directive[1] == b"undef"
    }
    for directive in inside:
        if canvas.shown[directive.start()] != ord("#"):
            continue
        head = _MACRO_HEAD.match(canvas.plain, directive.end(1))
        if directive[1] != b"define" or (head and (head[1] in undefined or directive[0].split()[-1] == head[1])):
            canvas.blank_directive(*_extent(directive))


def _hide_trailing_spaces(canvas: Canvas, start: int, end: int) -> None:
    """The grammar takes no spaces after a header's name. It does take a comment, or a carriage return."""
    if start < end and canvas.source[start:end].isspace():
        canvas.shown[start:end] = b"//".ljust(end - start) if end - start > 1 else b"\r"


def _simplify_macro(canvas: Canvas, directive: re.Match[bytes]) -> None:
    start, end = _extent(directive)
    written = canvas.source[start:end]
    # The grammar ends a macro at its first comment, even at one that is only part of a string.
    if b"/" in written or b"\n" in written:
        shown = bytearray(canvas.plain[start:end].replace(b"/", b"%"))
        for line_break in re.finditer(rb"(?<!\n)\n", written):
            shown[line_break.start() - 1 : line_break.end()] = b"\\\n"
        canvas.shown[start:end] = shown
    if spaces := _SPACE_AFTER_A_COMMENT.search(canvas.source, max(end, directive.end() - 80), directive.end()):
        canvas.shown[spaces.start() : spaces.end()] = b"*/".rjust(len(spaces[0]))  # It would be read as a second value.
    if written.endswith(b"\\"):
        canvas.shown[end - 1] = ord(" ")
    head = _MACRO_HEAD.match(canvas.plain, directive.end(1)) if b"..." in written else None
    if head and head[2] and (rest := _NAMED_REST.search(canvas.plain, *head.span(2))):
        canvas.blank_directive(*rest.span(1))


def _extent(directive: re.Match[bytes]) -> tuple[int, int]:
    """A comment after a directive stays one."""
    return directive.start(), directive.start() + len(directive[0].rstrip())
