"""Find code in an older version of its file by its text alone. Most steps end here, and parse nothing.

A shortcut answers only if it is sure. Anything else is left to the relocator's core.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from myc.anchors.core.document import Document, Span
from myc.anchors.lineage.edits import Located

_COMMENT = ("#", "//", "/*", "*", "--")


def untouched(new: Located, older: Document) -> Located | None:
    """The very same lines, once in each version, between the same lines and under the same headings."""
    if new.scope == "file":
        return Located.whole(older)
    document, start, end = new.span
    text = f"\n{new.span.text}\n"
    before, after = f"\n{older.text}\n", f"\n{document.text}\n"
    if before.count(text) != 1 or after.count(text) != 1:
        return None
    first = before.count("\n", 0, before.index(text)) + 1
    old = new._replace(span=Span(older, first, first + end - start))
    is_framed_alike = _edges(old.span) == _edges(new.span) or (_stands_apart(old) and _stands_apart(new))
    return old if is_framed_alike and _has_the_same_headings(old, new) else None


def _edges(span: Span) -> tuple[str, str, str]:
    """The line above, and the nearest lines on each side that are not blank."""
    lines = span.document.lines
    above = (lines[number] for number in range(span.start - 2, -1, -1))
    below = (lines[number] for number in range(span.end, len(lines)))
    just_above = lines[span.start - 2] if span.start > 1 else ""
    return just_above, next(filter(str.strip, above), ""), next(filter(str.strip, below), "")


def _stands_apart(code: Located) -> bool:
    """Whether it is a definition with a blank line above it, to which neither neighbour can belong."""
    just_above, above, below = _edges(code.span)
    depth = _depth(code.span.document.lines[code.span.start - 1])
    is_ended = not below or _depth(below) == depth or (_depth(below) < depth and below.strip() == "}")
    is_decorated = _depth(above) == depth and above.lstrip().startswith(("@", "#[", "["))
    return code.scope == "definition" and not just_above.strip() and is_ended and not is_decorated


def _has_the_same_headings(old: Located, new: Located) -> bool:
    containers = (new.symbol or "").split(".")[: -1 if new.scope == "definition" else None]
    before, after = list(_headings(old.span)), list(_headings(new.span))
    if new.scope == "definition" and all(any(_names(name, line) for line in after) for name in containers):
        # A container that only gained a base class is still the same.
        return len(before) == len(after) and all(
            was == now or any(_opening(name, was) == _opening(name, now) != "" for name in containers)
            for was, now in zip(before, after, strict=True)
        )
    return before == after and all(name in old.span.document.text for name in containers)


def _names(name: str, line: str) -> bool:
    return bool(_opening(name, line))


def _opening(name: str, line: str) -> str:
    """The line up to the end of this name. Empty if it lacks the name."""
    found = re.search(rf"\b{re.escape(name)}\b", line)
    return line[: found.end()] if found else ""


def _headings(span: Span) -> Iterator[str]:
    """The lines under which the span is indented, from the inside out."""
    lines = span.document.lines
    depth = _depth(next(filter(str.strip, lines[span.start - 1 : span.end]), ""))
    for line in reversed(lines[: span.start - 1]):
        if depth == 0:
            return
        code = line.lstrip()
        # A bracket on a line of its own belongs to a heading further up.
        if code and len(line) - len(code) < depth and not code.startswith((*_COMMENT, "{", ")")):
            depth = len(line) - len(code)
            yield line


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())
