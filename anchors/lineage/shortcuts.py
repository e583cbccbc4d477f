"""Find code in an older version of its file by its text. Most steps end here, and nearly all of those parse nothing.

A shortcut answers only if it is sure. Anything else is left to the relocator's core.
"""

from __future__ import annotations

import re

from rapidfuzz.distance import Indel

from myc.anchors.core.document import Document, Span
from myc.anchors.core.similarity import overlap
from myc.anchors.core.tokens import words_of
from myc.anchors.lineage import indentation
from myc.anchors.lineage.edits import Located
from myc.anchors.lineage.indentation import depth, edges, headings, is_closer, is_comment
from myc.anchors.records import own_name

# A definition that has less than this share of its words in common with its namesake may have taken over the name.
STILL_ITSELF = 0.6
# One that has kept this share of its lines has not.
MOST_LINES = 0.8
# A line is known to be the same in two versions if it lies in a run of this many that both have, blank ones aside.
TELLING_RUN = 3


def by_text(new: Located, older: Document) -> Located | None:
    if new.scope == "file":
        return Located.whole(older)
    edited = _under_the_same_heading if new.scope == "definition" else _between_the_same_ends
    return _untouched(new, older) or edited(new, older)


def _untouched(new: Located, older: Document) -> Located | None:
    """The very same lines, once in each version, and between the same lines."""
    document, start, end = new.span
    first = _only_start_of(new.span.text, older)
    if first is None or _only_start_of(new.span.text, document) is None:
        return None
    old = new._replace(span=Span(older, first, first + end - start))
    if not _is_framed_alike(old, new):
        return None
    return old if _has_the_same_headings(old, new) else _under_an_edited_heading(old.span, new)


def _under_an_edited_heading(old: Span, new: Located) -> Located | None:
    """Untouched code whose class or function got another heading. The old version is parsed for the name it had."""
    before, after = headings(old), headings(new.span)
    if len(before) != len(after) or edges(old) != edges(new.span) or not old.document.has_grammar:
        return None
    edited = [(was, now) for was, now in zip(before, after, strict=True) if was != now]
    # A heading that both versions have is another container's, and the code may have been copied from there.
    if not edited or any(was in new.span.document.lines or now in old.document.lines for was, now in edited):
        return None
    if new.scope == "lines":
        return Located(old, "lines", old.place.symbol)
    unit = old.definition
    return Located.of(unit) if unit and unit.name == own_name(new.symbol or "") else None


def _only_start_of(lines: str, document: Document) -> int | None:
    """The number of the line at which these whole lines start. None unless they are there exactly once."""
    text, wanted = f"\n{document.text}\n", f"\n{lines}\n"
    offset = text.find(wanted)
    if offset < 0 or text.find(wanted, offset + 1) >= 0:
        return None
    return text.count("\n", 0, offset) + 1


def _between_the_same_ends(new: Located, older: Document) -> Located | None:
    """A range of lines that was edited within, while its first and last lines stayed as they were."""
    document, start, end = new.span
    runs = Indel.editops(document.lines, older.lines).as_matching_blocks()

    def as_it_was(number: int) -> int | None:
        run = next((run for run in runs if run.a < number <= run.a + run.size), None)
        if run is None or sum(bool(line.strip()) for line in document.lines[run.a : run.a + run.size]) < TELLING_RUN:
            return None
        return number - run.a + run.b

    first, last = as_it_was(start), as_it_was(end)
    if first is None or last is None:
        return None
    old = new._replace(span=Span(older, first, last))
    return old if _is_still_itself(old, new) and _has_the_same_headings(old, new) else None


def _under_the_same_heading(new: Located, older: Document) -> Located | None:
    """A definition that was edited under its name. Indentation must show the known version's extent rightly."""
    document = new.span.document
    if not (document.has_grammar and older.language) or document.joined or older.joined:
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
        is_telling = not any(indentation.left_open(heading.rstrip(" {"))) and document.lines.count(heading) == 1
        there = [number for number in there if is_telling and older.lines[number - 1] == heading]
    if len(there) != 1 or _opening(name, older.lines[there[0] - 1]) != _opening(name, heading):
        return None
    old = new._replace(span=indentation.definition_at(older, there[0]))
    last = older.lines[old.span.end - 1]
    left_open = indentation.left_open(old.span.text)
    is_whole = not is_comment(last) and (not any(left_open) or left_open == indentation.left_open(new.span.text))
    is_closed_alike = is_closer(last) == is_closer(document.lines[new.span.end - 1])
    return old if is_whole and is_closed_alike and _is_still_itself(old, new) and _is_framed_alike(old, new) else None


def _is_still_itself(old: Located, new: Located) -> bool:
    """To compare lines is quicker than to compare words, and most edits leave most lines."""
    old_lines, new_lines = (set(each.span.text.split("\n")) for each in (old, new))
    if overlap(old_lines, new_lines) >= MOST_LINES:
        return True
    return overlap(words_of(old.span.text), words_of(new.span.text)) >= STILL_ITSELF


def _namesakes(new: Located, document: Document, name: str, level: int) -> list[int]:
    """The numbers of the lines that have the definition's name, at its depth and in its container."""

    def is_heading(number: int, line: str) -> bool:
        # A line such as `save.alters_data = True` only uses the name.
        if depth(line) != level or is_comment(line) or line.startswith(f"{name}.", level) or not _opening(name, line):
            return False
        return _has_the_same_headings(new._replace(span=Span(document, number, number)), new)

    return [number for number, line in enumerate(document.lines, 1) if name in line and is_heading(number, line)]


def _is_framed_alike(old: Located, new: Located) -> bool:
    """Whether the lines beside the old span can no more belong to it than those beside the new one do."""
    before, after = edges(old.span), edges(new.span)
    if new.scope != "definition":
        return before == after
    lines = old.span.document.lines
    level, last = depth(lines[old.span.start - 1]), lines[old.span.end - 1]
    is_decorated = depth(before.text_above) == level and indentation.is_decorator(before.text_above)
    follows_a_gap = not before.line_above.strip() and not is_decorated
    has_a_start = follows_a_gap or (before.line_above, before.text_above) == (after.line_above, after.text_above)
    below = before.text_below
    goes_on = depth(below) > level or is_comment(below) or below[level:].startswith(("{", ")", "]"))
    is_closed = depth(last) == level and is_closer(last)
    return has_a_start and (below == after.text_below or not goes_on or is_closed)


def _has_the_same_headings(old: Located, new: Located) -> bool:
    containers = (new.symbol or "").split(".")[: -1 if new.scope == "definition" else None]
    before, after = headings(old.span), headings(new.span)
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
