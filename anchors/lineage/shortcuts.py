"""Find code in an older version of its file by its text alone. Most steps end here, and parse nothing.

A shortcut answers only if it is sure. Anything else is left to the relocator's core.
"""

from __future__ import annotations

import re

from myc.anchors.core.document import Document, Span
from myc.anchors.core.similarity import overlap
from myc.anchors.core.tokens import words_of
from myc.anchors.lineage import indentation
from myc.anchors.lineage.edits import Located
from myc.anchors.lineage.indentation import depth, edges, is_closer, is_comment
from myc.anchors.records import own_name

# A definition that has less than this share of its words in common with its namesake may have taken over the name.
STILL_ITSELF = 0.6


def by_text(new: Located, older: Document) -> Located | None:
    if new.scope == "file":
        return Located.whole(older)
    return _untouched(new, older) or _under_the_same_heading(new, older)


def _untouched(new: Located, older: Document) -> Located | None:
    """The very same lines, once in each version, between the same lines and under the same headings."""
    document, start, end = new.span
    text = f"\n{new.span.text}\n"
    before, after = f"\n{older.text}\n", f"\n{document.text}\n"
    if before.count(text) != 1 or after.count(text) != 1:
        return None
    first = before.count("\n", 0, before.index(text)) + 1
    old = new._replace(span=Span(older, first, first + end - start))
    return old if _is_framed_alike(old, new) and _has_the_same_headings(old, new) else None


def _under_the_same_heading(new: Located, older: Document) -> Located | None:
    """A definition that was edited under its name. Indentation must show the known version's extent rightly."""
    document = new.span.document
    if new.scope != "definition" or not (document.has_grammar and older.language) or document.joined or older.joined:
        return None
    name = own_name(new.symbol or "")
    level = depth(document.lines[new.span.start - 1])
    here = _namesakes(new, document, name, level)
    own = [number for number in here if new.span.start <= number <= new.span.end]
    if len(own) != 1 or indentation.definition_at(document, own[0]) != new.span:
        return None
    heading = document.lines[own[0] - 1]
    there = _namesakes(new, older, name, level)
    if len(here) > 1 or len(there) > 1:
        # Overloads are told apart by a heading that has all its parameters.
        is_telling = indentation.is_balanced(heading.rstrip(" {")) and document.lines.count(heading) == 1
        there = [number for number in there if is_telling and older.lines[number - 1] == heading]
    if len(there) != 1 or _opening(name, older.lines[there[0] - 1]) != _opening(name, heading):
        return None
    old = new._replace(span=indentation.definition_at(older, there[0]))
    text, last = old.span.text, older.lines[old.span.end - 1]
    is_whole = indentation.is_balanced(text) and not is_comment(last)
    is_closed_alike = is_closer(last) == is_closer(document.lines[new.span.end - 1])
    is_itself = overlap(words_of(text), words_of(new.span.text)) >= STILL_ITSELF
    return old if is_whole and is_closed_alike and is_itself and _is_framed_alike(old, new) else None


def _namesakes(new: Located, document: Document, name: str, level: int) -> list[int]:
    """The numbers of the lines that have the definition's name, at its depth and in its container."""
    numbers = []
    for number in [number for number, line in enumerate(document.lines, 1) if name in line]:
        line = document.lines[number - 1]
        is_heading = depth(line) == level and not is_comment(line) and _opening(name, line)
        if is_heading and _has_the_same_headings(new._replace(span=Span(document, number, number)), new):
            numbers.append(number)
    return numbers


def _is_framed_alike(old: Located, new: Located) -> bool:
    """Whether the lines beside the old span can no more belong to it than those beside the new one do."""
    (*old_above, old_below), (*new_above, new_below) = edges(old.span), edges(new.span)
    if new.scope != "definition":
        return old_above == new_above and old_below == new_below
    level = depth(old.span.document.lines[old.span.start - 1])
    is_decorated = depth(old_above[1]) == level and indentation.is_decorator(old_above[1])
    has_a_start = old_above == new_above or not (old_above[0].strip() or is_decorated)
    is_next = (
        depth(old_below) <= level and not is_comment(old_below) and old_below[level : level + 1] not in tuple("{)]")
    )
    is_closed = depth(last := old.span.document.lines[old.span.end - 1]) == level and is_closer(last)
    return has_a_start and (old_below == new_below or is_next or is_closed)


def _has_the_same_headings(old: Located, new: Located) -> bool:
    containers = (new.symbol or "").split(".")[: -1 if new.scope == "definition" else None]
    before, after = list(indentation.headings(old.span)), list(indentation.headings(new.span))
    if new.scope == "definition" and all(any(_opening(name, line) for line in after) for name in containers):
        # A container that only gained a base class is still the same.
        return len(before) == len(after) and all(
            was == now or any(_opening(name, was) == _opening(name, now) != "" for name in containers)
            for was, now in zip(before, after, strict=True)
        )
    # Indentation does not show the containers, so each must be named first on the same line.
    return before == after and all(_first_mention(name, old) == _first_mention(name, new) for name in containers)


def _first_mention(name: str, code: Located) -> str:
    lines = (line for line in code.span.document.lines if name in line and not is_comment(line))
    return next(filter(None, (_opening(name, line) for line in lines)), "")


def _opening(name: str, line: str) -> str:
    """The line up to the end of this name. Empty if it lacks the name."""
    found = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", line) if name else None
    return line[: found.end()] if found else ""
