"""Point out the notes on the same code that a new note nearly repeats, or seems to contradict."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from myc.anchors.records import NO_LINES, Place
from myc.memory.notes import neighbours
from myc.memory.notes.repeats import plain
from myc.memory.records import Note, with_anchors
from myc.memory.service.request import Request
from myc.workspace.secrets.detection import find_secret
from myc.workspace.text import shortened

if TYPE_CHECKING:
    from myc.memory.notes.likeness import Relation

# A batch that is larger is an import, whose speed matters more than these hints.
_MOST_COMPARED = 500
_MOST_FOR_A_NOTE = 3
_MOST_WARNINGS = 20
_QUOTED_CHARACTERS = 120


class Similar(NamedTuple):
    id: str
    relation: Relation
    text: str


def similar_notes(request: Request, stored: list[Note]) -> dict[str, tuple[Similar, ...]]:
    """By the id of each note that was just stored. Two notes without anchors count as being on the same code."""
    if len(stored) > _MOST_COMPARED:
        request.warn(f"Only the first {_MOST_COMPARED} notes were checked for near repeats and contradictions.")
    new = {note.id: note for note in stored}
    pairs = list(_alike_in_words(request, stored))
    # Finding code costs more than comparing words, so it comes second.
    others = {other.id: other for note, other, _ in pairs if note.anchors and other.id not in new}
    anchors = request.current.statuses.without_waiting(others, request.warn) if others else []
    placed = {note.id: note for note in with_anchors(list(others.values()), anchors)} | new
    found: dict[str, list[Similar]] = {}
    for note, other, relation in sorted(pairs, key=lambda pair: pair[2] != "contradiction"):
        if not note.anchors or _overlap(request, note, placed[other.id]):
            found.setdefault(note.id, []).append(Similar(other.id, relation, other.text))
    similar = {note: tuple(own[:_MOST_FOR_A_NOTE]) for note, own in found.items()}
    warnings = [_warning(note, each) for note, own in similar.items() for each in own]
    if (more := len(warnings) - _MOST_WARNINGS) > 0:
        warnings[_MOST_WARNINGS:] = [f"{more:,} more pairs of notes are alike. In JSON, `similar` lists them."]
    request.warnings += warnings
    return similar


def _alike_in_words(request: Request, stored: list[Note]) -> Iterator[tuple[Note, Note, Relation]]:
    from myc.memory.notes import likeness

    current = request.current
    view = current.view

    @cache
    def around(path: str, is_area: bool) -> list[Note]:
        if is_area:
            return neighbours.in_area(view, Place(path, *NO_LINES))
        return neighbours.in_file(view, path, current.statuses.as_left().notes_in([path]))

    # Each pair within the batch is told of once, at its later note.
    later = {note.id for note in stored}
    for note in stored[:_MOST_COMPARED]:
        if note.anchors:
            others = [other for anchor in note.anchors for other in around(anchor.origin.path, anchor.origin.is_area)]
        else:
            others = neighbours.with_the_words(view, likeness.subject_words(note.text))
        for other in {other.id: other for other in reversed(others) if other.id not in later}.values():
            if _is_worth_comparing(note, other, request.session) and (
                relation := likeness.relation(note.text, other.text)
            ):
                yield note, other, relation
        later.remove(note.id)


def _is_worth_comparing(note: Note, other: Note, session: str | None) -> bool:
    """To store a private text again as a shared one is the way to share it, and needs no warning."""
    is_being_shared = other.private and not note.private and plain(note.text) == plain(other.text)
    return other.session in (None, session) and not is_being_shared


def _overlap(request: Request, one: Note, other: Note) -> bool:
    own, others = ([anchor.place for anchor in note.anchors if anchor.place] for note in (one, other))
    return any(_share_code(request, place, each) for place in own for each in others)


def _share_code(request: Request, one: Place, other: Place) -> bool:
    if one.is_area and other.is_area:
        return one.path == other.path or any(map(other.holds, request.current.area_files.inside(one.path)))
    if one.is_area or other.is_area:
        return one.holds(other.path) if one.is_area else other.holds(one.path)
    return one.path == other.path and one.start <= other.end and other.start <= one.end


def _warning(note: str, other: Similar) -> str:
    quote = shortened(" ".join(other.text.split()), _QUOTED_CHARACTERS)
    # A private note may hold a secret, and warnings end up in logs.
    quote = "" if find_secret(other.text) else f': "{quote}"'
    verb = "may contradict" if other.relation == "contradiction" else "nearly repeats"
    return f"{note} {verb} {other.id}{quote}. If it replaces that, run `myc link {note} {other.id} --supersedes`."
