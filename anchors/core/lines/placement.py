"""A place that was found for a span, with its edges set where the syntax and the old span's own edges put them."""

from __future__ import annotations

import re
from typing import NamedTuple

from myc.anchors.core import extents
from myc.anchors.core.document import Document, Span

_BRACKETS = re.compile(r"\W*(?:end\W*)?")


class Placement(NamedTuple):
    span: Span
    # From 0 to 1: how much of the old span is there.
    similarity: float
    # For a place in another host, what ties that host to the span's own, such as "extracted".
    link: str = ""
    # Whether it is only one of several possible places, or other old code has as good a claim to it.
    is_tied: bool = False
    # Whether it has left the statement, key or heading that it stood under.
    is_rehomed: bool = False


def placement(old: Span, new: Span, similarity: float) -> Placement:
    if old.code is None:
        return Placement(new, similarity)
    return Placement(extents.completed(old, _with_stray_brackets(old, new.code or new)), similarity)


def _with_stray_brackets(old: Span, new: Span) -> Span:
    """Lines of brackets alone are not matched. Those at the old span's edges are given back if they are still there."""
    lines = [line for line in range(old.start, old.end + 1) if old.document.has_code(line)]
    document, start, end = new
    for bracket in reversed(_brackets_from(old.document, lines)):
        if _code(document, start) != bracket and _code(document, above := _next_code(document, start, -1)) == bracket:
            start = above
    had, has = (_brackets_from(side.document, range(side.end, side.start - 1, -1)) for side in (old, new))
    for bracket in reversed(had[: max(len(had) - len(has), 0)]):
        if _code(document, below := _next_code(document, end, 1)) == bracket:
            end = below
    return Span(document, start, end)


def _brackets_from(document: Document, lines: list[int] | range) -> list[str]:
    """The text of those lines that have only brackets, up to the first that has more."""
    brackets = []
    for code in filter(None, (_code(document, line) for line in lines)):
        if not _BRACKETS.fullmatch(code):
            break
        brackets.append(code)
    return brackets


def _next_code(document: Document, line: int, step: int) -> int:
    line += step
    while 1 <= line <= len(document.lines) and not document.has_code(line):
        line += step
    return line


def _code(document: Document, line: int) -> str:
    return document.code_of(line, line).strip() if 1 <= line <= len(document.lines) else ""
