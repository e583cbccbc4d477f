"""Read the outline of well-indented code from its lines alone. These are guesses, which their users must check."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from myc.anchors.core.document import Document, Span

# Each version is looked at twice: as the older side of one step, and as the newer side of the next.
_MOST_REMEMBERED = 8
_COMMENTS = ("#", "//", "/*", "*", "--")
_DECORATORS = ("@", "#[", "[")
_CLOSER = re.compile(r"(?:\}[\])]*[;,]?|end)\s*(?:(?://|#).*)?")


class Edges(NamedTuple):
    line_above: str
    # The nearest lines on each side that are not blank.
    text_above: str
    text_below: str


def depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def is_comment(line: str) -> bool:
    return line.lstrip().startswith(_COMMENTS)


def is_decorator(line: str) -> bool:
    return line.lstrip().startswith(_DECORATORS)


def is_closer(line: str) -> bool:
    return _CLOSER.fullmatch(line.strip()) is not None


@lru_cache(_MOST_REMEMBERED)
def headings(span: Span) -> tuple[str, ...]:
    """The lines under which the span is indented, from the inside out."""
    lines = span.document.lines
    first = next(filter(str.strip, lines[span.start - 1 : span.end]), "")
    margin = first[: depth(first)]
    found = []
    for line in reversed(lines[: span.start - 1]):
        if not margin:
            break
        if not line or line.startswith(margin):
            continue
        # A bracket on a line of its own belongs to a heading further up.
        if line.strip() and depth(line) < len(margin) and not line.lstrip().startswith((*_COMMENTS, "{", ")")):
            margin = line[: depth(line)]
            found.append(line)
    return tuple(found)


def edges(span: Span) -> Edges:
    lines = span.document.lines
    above = (lines[number] for number in range(span.start - 2, -1, -1))
    below = (lines[number] for number in range(span.end, len(lines)))
    just_above = lines[span.start - 2] if span.start > 1 else ""
    return Edges(just_above, next(filter(str.strip, above), ""), next(filter(str.strip, below), ""))


@lru_cache(_MOST_REMEMBERED)
def definition_at(document: Document, heading: int) -> Span:
    """The line with a definition's name, the comments and decorators above it, and all that is indented under it."""
    lines = document.lines
    level = depth(lines[heading - 1])
    start = end = heading
    while start > 1 and _leads_in(lines[start - 2], level):
        start -= 1
    margin = lines[heading - 1][:level]
    deeper = (f"{margin} ", f"{margin}\t")
    for number, line in enumerate(lines[heading:], heading + 1):
        if not line or line.isspace():
            continue
        if line.startswith(deeper) or depth(line) > level:
            end = number
        elif depth(line) == level and is_closer(line):
            return Span(document, start, number)
        elif depth(line) == level and line[level] in "{})]":
            end = number
        else:
            break
    return Span(document, start, end)


def _leads_in(line: str, level: int) -> bool:
    """The later lines of a `/** */` comment stand one column further in."""
    return depth(line) in (level, level + 1) and (is_comment(line) or is_decorator(line))


def left_open(text: str) -> tuple[int, ...]:
    """How many of each kind of bracket and long string it seems to leave open. Prose in comments may be unbalanced."""
    brackets = (text.count(opener) - text.count(closer) for opener, closer in ("()", "[]", "{}", ("/*", "*/")))
    return (*brackets, *(text.count(quotes) % 2 for quotes in ('"""', "'''", "`")))
