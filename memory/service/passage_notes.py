"""Turn a passage into the draft of a note: its words, where they came from, and the code that they are about."""

from __future__ import annotations

import os
import re
from typing import TYPE_CHECKING

from myc.indexer.prose import subjects
from myc.indexer.prose.blocks import blocks
from myc.indexer.prose.comment_syntax import SYNTAXES
from myc.indexer.prose.comments import without_marks
from myc.indexer.targets import Target
from myc.memory.notes.sources import with_source
from myc.memory.ranking.passages import Passage
from myc.memory.service import passages
from myc.memory.service.passage_marks import marked
from myc.workspace.errors import InputError
from myc.workspace.secrets.masking import mask_each
from myc.workspace.text import counted, split_lines

if TYPE_CHECKING:
    from myc.indexer.prose.index import Entry
    from myc.memory.docs.records import Reference
    from myc.memory.notes.writing import Draft
    from myc.memory.service.request import Request

MOST_ANCHORS = 5


def completed(request: Request, draft: Draft, place: str) -> Draft:
    """The draft's own text and anchors take the place of the passage's."""
    if not isinstance(place, str):
        raise InputError("bad_target", f"A passage is given as text, such as 'README.md:3-5', and not as {place!r}.")
    target = request.current.targets_for_writing.span(place)
    entries = _entries_at(request, target, place)
    start, end = target.lines or (0, 0)
    if start == end or target.symbol:
        start, end = entries[0].start, entries[-1].end
    outdated = _outdated(request, entries, start, end, has_own_text=bool(draft.text.strip()))
    text = draft.text.strip() or _words(request, entries, start, end)
    anchors = draft.anchors or [
        request.workspace.absolute(each.path) + (f":{each.lines[0]}-{each.lines[1]}" if each.lines else "")
        for each in _subjects(request, entries, start, end, outdated)
    ]
    return draft._replace(text=with_source(text, target.path, start, end), anchors=anchors)


def _outdated(request: Request, entries: list[Entry], start: int, end: int, *, has_own_text: bool) -> list[Reference]:
    """A new note counts as true of today's code, so words that are known to be outdated are not copied into one."""
    path, kind = entries[0].path, entries[0].role
    if kind in ("old decision", "changelog", "upgrade guide", "old docs"):
        request.warn(f"{path} tells of the past, and was not checked against today's code. See that the note holds.")
    checked = marked(request, [Passage(path, start, end, "\n".join(entry.text for entry in entries), kind)])
    outdated = list(checked[0].outdated)
    if outdated:
        fates = dict.fromkeys(map(_fate, outdated))
        finding = f"{path}:{start}-{end} is outdated: {'; '.join(fates)}."
        if not has_own_text:
            remedy = "Correct the page first (see `myc docs check`), or give the note's own TEXT as well."
            raise InputError("outdated_passage", f"{finding} {remedy}")
        request.warn(finding)
    return outdated


def _fate(reference: Reference) -> str:
    now = reference.now
    if now is None:
        return f"{reference.text} is gone"
    place = f"{now.path}:{now.start}-{now.end}" if now.start else now.path
    return f"{reference.text} is now {f'{now.symbol} at ' if now.symbol else ''}{place}"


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
    if start != first.start or not first.headings:
        return "\n".join(lines).strip()
    # The heading's markup would be the note's first line, and stand for it in every list.
    headings = (block for block in blocks(first.path, "\n".join(written)) if block.kind == "heading")
    heading_end = next((block.end for block in headings if block.start == start), start - 1)
    body = "\n".join(lines[heading_end - start + 1 :]).strip()
    # A record's sections are called "Context" or "Decision", and only its title says of what.
    title = ", ".join(first.headings if first.role.endswith("decision") else first.headings[-1:])
    separator = " " if title.endswith((":", "?", "!", ".")) else ": "
    if not body or not re.match(r"[\w\"'(]|`(?!``)|\*\S", body):
        separator = separator.rstrip() + "\n"
    return f"{title}{separator}{body}".strip()


def _subjects(request: Request, entries: list[Entry], start: int, end: int, outdated: list[Reference]) -> list[Target]:
    index, first = request.current.index.current(), entries[0]
    if first.is_comment:
        return [subjects.of_comment(index, first)]
    lines = split_lines(index.text(first.path) or "")[start - 1 : end]
    found = subjects.named_in(index, first._replace(text="\n".join(lines)))
    moved = [each.now for each in outdated if each.now and os.path.isfile(request.workspace.absolute(each.now.path))]
    distinct: dict[tuple[str, tuple[int, int] | None], Target] = {}
    for each in [*(Target(now.path, (now.start, now.end) if now.start else None) for now in moved), *found]:
        distinct.setdefault((each.path, each.lines), each)
    # Files serve only where no definition is named.
    found = [each for each in distinct.values() if each.lines] or list(distinct.values())
    if len(found) > MOST_ANCHORS:
        others = counted(len(found) - MOST_ANCHORS, "other")
        request.warn(f"The passage also names {others}, which got no anchor. `myc anchor add` adds one.")
    if not found:
        request.warn("The passage names no code for certain, so the note is anchored to the passage. See --anchor.")
    return found[:MOST_ANCHORS] or [Target(first.path, (start, end))]
