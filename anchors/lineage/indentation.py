"""Read the outline of well-indented code from its lines alone. These are guesses, which their users must check."""

from __future__ import annotations

import re
from collections.abc import Iterator

from myc.anchors.core.document import Document, Span

_COMMENTS = ("#", "//", "/*", "*", "--")
_DECORATORS = ("@", "#[", "[")
_CLOSER = re.compile(r"(?:\}[\])]*[;,]?|end)\s*(?:(?://|#).*)?")


def depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def is_comment(line: str) -> bool:
    return line.lstrip().startswith(_COMMENTS)


def is_decorator(line: str) -> bool:
    return line.lstrip().startswith(_DECORATORS)


def is_closer(line: str) -> bool:
    return _CLOSER.fullmatch(line.strip()) is not None


def headings(span: Span) -> Iterator[str]:
    """The lines under which the span is indented, from the inside out."""
    lines = span.document.lines
    first = next(filter(str.strip, lines[span.start - 1 : span.end]), "")
    margin = first[: depth(first)]
    for line in reversed(lines[: span.start - 1]):
        if not margin:
            return
        if not line or line.startswith(margin):
            continue
        # A bracket on a line of its own belongs to a heading further up.
        if line.strip() and depth(line) < len(margin) and not line.lstrip().startswith((*_COMMENTS, "{", ")")):
            margin = line[: depth(line)]
            yield line


def edges(span: Span) -> tuple[str, str, str]:
    """The line above, and the nearest lines on each side that are not blank."""
    lines = span.document.lines
    above = (lines[number] for number in range(span.start - 2, -1, -1))
    below = (lines[number] for number in range(span.end, len(lines)))
    just_above = lines[span.start - 2] if span.start > 1 else ""
    return just_above, next(filter(str.strip, above), ""), next(filter(str.strip, below), "")


def definition_at(document: Document, heading: int) -> Span:
    """The line with a definition's name, the comments and decorators above it, and all that is indented under it."""
    lines = document.lines
    level = depth(lines[heading - 1])
    start = end = heading
    while (
        start > 1 and depth(above := lines[start - 2]) - level in (0, 1) and (is_comment(above) or is_decorator(above))
    ):
        start -= 1
    for number in range(heading + 1, len(lines) + 1):
        line = lines[number - 1]
        if not line.strip():
            continue
        if depth(line) < level or (depth(line) == level and not (line[level] in "{})]" or is_closer(line))):
            break
        end = number
        if depth(line) == level and is_closer(line):
            break
    return Span(document, start, end)


def is_balanced(text: str) -> bool:
    """Whether it seems to close all the brackets and long strings that it opens."""
    brackets = all(text.count(opener) == text.count(closer) for opener, closer in ("()", "[]", "{}", ("/*", "*/")))
    return brackets and not any(text.count(quotes) % 2 for quotes in ('"""', "'''", "`"))
