"""Write and read notes, and link them."""

from collections.abc import Sequence
from typing import NamedTuple

from myc.memory.notes import links, reading, writing
from myc.memory.notes.links import Link, LinkKind
from myc.memory.notes.writing import Draft
from myc.memory.records import Anchor, Edit, Note, with_anchors
from myc.memory.service.paging import Page
from myc.memory.service.request import Request, use_case
from myc.memory.storage.log import new_id
from myc.workspace.errors import InputError


class WholeNote(NamedTuple):
    note: Note
    links: list[Link]
    # Oldest first.
    earlier_texts: list[str]


@use_case
def remember(request: Request, drafts: Sequence[Draft]) -> list[Note]:
    """Store all of the drafts, or none."""
    current = request.current
    notes: list[Edit] = []
    anchors: list[Anchor] = []
    attacher = None
    for draft in drafts:
        try:
            notes.append(writing.new_note(draft, request.session))
            if draft.anchors:
                attacher = attacher or current.new_attacher()
                for target in dict.fromkeys(map(current.targets_for_writing.span, draft.anchors)):
                    anchors.append(attacher.attach(new_id("anchor"), notes[-1].item, target, draft.private))
        except InputError as error:
            if not draft.label:
                raise
            raise InputError(error.code, f"{draft.label}: {error}\nNothing was stored.") from None
    if attacher:
        attacher.write(*notes)
    else:
        current.log.write(notes)
    return with_anchors(reading.with_ids(current.log, [note.item for note in notes]), anchors)


@use_case
def update(
    request: Request,
    note_id: str,
    text: str | None = None,
    *,
    kind: str | None = None,
    priority: int | None = None,
    tags: Sequence[str] | None = None,
) -> WholeNote:
    """Change what is given. The earlier text is kept."""
    log = request.current.log
    note = reading.find_active(log, note_id)
    writing.update(log, note, text, kind, priority, tags)
    return after_writing(request, note.id)


@use_case
def retract(request: Request, note_id: str) -> WholeNote:
    """Take a note out of every search and listing. `show` still reads it."""
    log = request.current.log
    note = reading.find(log, note_id)
    writing.retract(log, note)
    return after_writing(request, note.id)


@use_case
def show(request: Request, note_id: str) -> WholeNote:
    note = reading.find(request.current.log, note_id)
    return _whole(request, request.current.statuses.add_anchors([note])[0])


@use_case
def after_writing(request: Request, note_id: str) -> WholeNote:
    """As `show`, but it never waits for another process."""
    note = reading.find(request.current.log, note_id)
    anchors = request.current.statuses.without_waiting([note.id], request.warn)
    return _whole(request, note._replace(anchors=tuple(anchors)))


@use_case
def listed(request: Request, status: str | None = None) -> Page[Note]:
    """Oldest first. `status` is an anchor status, "none" for notes without anchors, "retracted" or "superseded"."""
    current = request.current
    if status == "retracted":
        return request.paging.page(reading.retracted(current.log))
    if status == "superseded":
        return request.paging.page(current.statuses.add_anchors(reading.superseded(current.log)))
    notes = current.statuses.add_anchors(current.notes.all())
    return request.paging.page([note for note in notes if status in (None, note.status or "none")])


@use_case
def link(request: Request, source: str, target: str, kind: LinkKind = "relates") -> Link:
    return links.link(request.current.log, source, target, kind)


@use_case
def unlink(request: Request, one: str, other: str) -> list[Link]:
    return links.unlink(request.current.log, one, other)


def _whole(request: Request, note: Note) -> WholeNote:
    log = request.current.log
    return WholeNote(note, links.links_of(log, [note.id]), reading.earlier_texts(log, note))
