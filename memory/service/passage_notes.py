"""Turn a passage into the draft of a note: its words, where they came from, and the code that they are about."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.indexer.prose import subjects
from myc.indexer.prose.comment_syntax import SYNTAXES
from myc.indexer.prose.comments import without_marks
from myc.indexer.targets import Target
from myc.memory.service import passages
from myc.workspace.errors import InputError
from myc.workspace.secrets.masking import mask_each
from myc.workspace.text import counted, split_lines

if TYPE_CHECKING:
    from myc.indexer.prose.index import Entry
    from myc.memory.notes.writing import Draft
    from myc.memory.service.request import Request

MOST_ANCHORS = 5


def completed(request: Request, draft: Draft, place: str) -> Draft:
    """The draft's own text and anchors take the place of the passage's."""
    target = request.current.targets_for_writing.span(place)
    entries = _entries_at(request, target, place)
    start, end = target.lines or (0, 0)
    if start == end or target.symbol:
        start, end = entries[0].start, entries[-1].end
    text = draft.text.strip() or _words(request, entries, start, end)
    anchors = draft.anchors or [
        request.workspace.absolute(each.path) + (f":{each.lines[0]}-{each.lines[1]}" if each.lines else "")
        for each in _subjects(request, entries, start, end)
    ]
    # In the text, the source reaches every reader: older versions of myc, and reviewers of a sync.
    return draft._replace(text=f"{text}\n\nSource: {target.path}:{start}-{end}", anchors=anchors)


def _entries_at(request: Request, target: Target, place: str) -> list[Entry]:
    entries = passages.in_file(request, target.path)
    start, end = target.lines or (0, 0)
    found = [entry for entry in entries if target.lines is None or (entry.start <= end and start <= entry.end)]
    if found and (len(found) == 1 or not (found[0].is_comment or target.lines is None)):
        return found
    if found:
        choices = ", ".join(f"{entry.start}-{entry.end}" for entry in found[:12])
        raise InputError("ambiguous_passage", f"{place} holds {len(found)} passages. Give the lines of one: {choices}.")
    raise InputError(
        "no_passage",
        f"{place} is not a passage: a part of the project's docs, or a comment that gives a reason. Give a place that"
        " `myc recall` or `myc why` quoted, or write the note with `myc remember TEXT --anchor TARGET`.",
    )


def _words(request: Request, entries: list[Entry], start: int, end: int) -> str:
    first = entries[0]
    if first.is_comment:
        language = request.stores.index.language_of(first.path)
        return without_marks(first.text, SYNTAXES.get(language.name) if language else None)
    written = split_lines(request.stores.index.text(first.path) or "")
    lines = mask_each(written)[start - 1 : end]
    if lines != written[start - 1 : end]:
        request.warn(f"A secret in {first.path} was masked in the note.")
    return "\n".join(lines).strip()


def _subjects(request: Request, entries: list[Entry], start: int, end: int) -> list[Target]:
    index, first = request.current.index.current(), entries[0]
    if first.is_comment:
        return [subjects.of_comment(index, first)]
    lines = split_lines(index.text(first.path) or "")[start - 1 : end]
    found = subjects.named_in(index, first._replace(text="\n".join(lines)))
    if len(found) > MOST_ANCHORS:
        others = counted(len(found) - MOST_ANCHORS, "other")
        request.warn(f"The passage also names {others}, which got no anchor. `myc anchor add` adds one.")
    if not found:
        request.warn("The passage names no code for certain, so the note is anchored to the passage. See --anchor.")
    return found[:MOST_ANCHORS] or [Target(first.path, (start, end))]
