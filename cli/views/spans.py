"""How code that was asked for looks. The budget cuts it between two lines."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from myc.cli.answer import DEFAULT_BUDGET, Answer, count_within, left_out
from myc.cli.views.anchors import preview
from myc.cli.views.notes import doubt_rows, note_data
from myc.memory.doubt.summary import labels
from myc.memory.records import Note
from myc.workspace.text import counted, quoted, stacked

if TYPE_CHECKING:
    from myc.memory.service.paging import Paging
    from myc.memory.service.spans import Span, Spans

# One minified line would otherwise take the whole budget.
LONGEST_LINE = 1_000
# A span's notes get this share of the budget at most, so that some of its code always fits.
_SHARE_FOR_NOTES = 0.4


def as_text(found: Spans, paging: Paging) -> Answer:
    budget = paging.budget or DEFAULT_BUDGET
    rows = (row for span in found.spans for row in _rows(span, int(budget * _SHARE_FOR_NOTES)))
    return Answer({}, rows, pages="spans", following=found.following)


def as_data(found: Spans, paging: Paging) -> Answer:
    sizes = [row for span in found.spans for row in _json_rows(span)]
    kept = count_within(sizes, paging.budget) if paging.budget else len(sizes)
    spans = list(_first_lines(found.spans, kept))
    notes = {note.id: note for span in spans for note in span.notes}
    data = {"spans": list(map(_span_data, spans)), "notes": list(map(note_data, notes.values()))}
    answer = Answer(data, following=found.following)
    return answer._replace(json_warnings=left_out(answer, paging, kept, len(sizes) - kept))


def _span_data(span: Span) -> dict[str, Any]:
    return {**span._asdict(), "notes": [note.id for note in span.notes]}


def _json_rows(span: Span) -> list[str]:
    """What each line adds to the JSON. The first also pays for the rest of its span."""
    first, *others = span.text.split("\n")
    return [json.dumps(_span_data(span._replace(text=first))), *map(json.dumps, others)]


def _first_lines(spans: list[Span], count: int) -> Iterator[Span]:
    for span in spans:
        lines = span.text.split("\n")
        if count >= len(lines):
            yield span
        elif count > 0:
            span = span._replace(end=span.start + count - 1, text="\n".join(lines[:count]))
            yield span._replace(notes=tuple(note for note in span.notes if _lines_noted(note, span)))
        count -= len(lines)


def _rows(span: Span, budget_for_notes: int) -> Iterator[str]:
    """A row for each line. The first also has the heading and the notes."""
    if span.end < span.start:
        yield stacked(f"{span.path}  (empty)", *_note_rows(span, budget_for_notes))
        return
    heading = f"{span.path}:{span.start}-{span.end}" + (f"  {span.symbol}" if span.symbol else "")
    width = len(str(span.end))
    for number, line in enumerate(span.text.split("\n"), span.start):
        if len(line) > LONGEST_LINE:
            line = f"{line[:LONGEST_LINE]}… ({len(line) - LONGEST_LINE:,} more characters, which --json has)"
        row = f"{number:>{width}}| {line}" if line else f"{number:>{width}}|"
        yield stacked(heading, *_note_rows(span, budget_for_notes), row) if number == span.start else row


def _note_rows(span: Span, budget: int) -> list[str]:
    rows: list[str] = []
    for note in span.notes:
        words = (note.id, f"({_lines_noted(note, span)})", *labels(note), preview(note))
        rows.append(stacked(quoted(f"  {' '.join(filter(None, words))}"), *doubt_rows(note)))
    kept = count_within(rows, budget)
    if kept < len(rows):
        place = f"{span.path}:{span.start}-{span.end}" if span.end >= span.start else span.path
        rows[kept:] = [f"  … {counted(len(rows) - kept, 'note')} left out: myc anchor of {place}"]
    return rows


def _lines_noted(note: Note, span: Span) -> str:
    """The lines of the note's anchors that overlap the span, or the folders and globs that cover it."""
    here = (anchor.place for anchor in note.anchors if anchor.overlaps(span.start, max(span.start, span.end)))
    places = (place for place in here if place and place.holds(span.path))
    return ", ".join(place.path if place.is_area else f"{place.start}-{place.end}" for place in places)
