"""Write and read notes, and link them."""

from collections.abc import Sequence
from typing import NamedTuple

from myc.memory.notes import branches, links, reading, writing
from myc.memory.notes.links import Link, LinkKind
from myc.memory.notes.rivals import rivals_in
from myc.memory.notes.writing import Draft
from myc.memory.records import Note, with_anchors
from myc.memory.service.paging import Page
from myc.memory.service.request import Request, use_case
from myc.workspace.text import counted


class WholeNote(NamedTuple):
    note: Note
    links: list[Link]
    # Oldest first.
    earlier_texts: list[str]
    # Written since, for other code or on other branches.
    other_texts: list[str]


class Shown(NamedTuple):
    note: Note
    # The id of the operation that wrote its text. None for a note of another branch.
    wording: str | None


def remember(request: Request, drafts: Sequence[Draft]) -> list[Note]:
    """Store all of the drafts, or none. For a repeat, the note that it was merged into is returned."""
    from myc.memory.service.remembering import store

    return [row.note for row in store(request, drafts)]


@use_case
def update(
    request: Request,
    note_id: str,
    text: str | None = None,
    *,
    kind: str | None = None,
    priority: int | None = None,
    tags: Sequence[str] | None = None,
    not_secret: bool = False,
) -> WholeNote:
    """Change what is given. The earlier text is kept."""
    note = reading.active(shown(request, note_id, with_anchors=text is not None).note)
    view = request.current.view
    history = view.history(note.id)
    if edits := writing.update(note, history, text, kind, priority, tags, request.warn, not_secret=not_secret):
        view.write(edits)
    return after_writing(request, note.id)


@use_case
def retract(request: Request, note_id: str) -> WholeNote:
    """Take a note out of every search and listing. `show` still reads it."""
    note = shown(request, note_id, with_anchors=True).note
    history = request.current.view.history(note.id)
    if not reading.on_this_branch(note).retracted or rivals_in(history):
        twins = _repeats_of(request, note)
        request.current.view.write([writing.retraction(note, history)])
        for twin in twins:
            request.warn(f"{twin} says the same, and is still in use. `myc retract {twin}` withdraws that too.")
    return after_writing(request, note.id)


@use_case
def restore(request: Request, note_id: str) -> WholeNote:
    """Undo a retraction, or adopt a note from another branch."""
    view, note = request.current.view, shown(request, note_id).note
    adoption = [] if note.branches is None else branches.adoption(view, note.id)
    if edits := adoption + writing.restoration(note):
        view.write(edits)
    restored = after_writing(request, note.id)
    if not (restored.note.live or restored.note.pending):
        request.warn(f"{note.id} is superseded, so no search returns it. `myc link --remove` undoes that.")
    elif not edits:
        request.warn(f"{note.id} is on this branch and not retracted, so there was nothing to restore.")
    return restored


@use_case
def show(request: Request, note_id: str) -> WholeNote:
    current = request.current
    note_id = current.view.full_id("note", note_id)
    places = current.statuses.current_for([note_id])
    return _whole(request, places.add_anchors([reading.find(current.view, note_id)])[0])


@use_case
def after_writing(request: Request, note_id: str) -> WholeNote:
    """As `show`, but it never waits for another process."""
    return _whole(request, shown(request, note_id, with_anchors=True).note)


def shown(request: Request, note_id: str, *, with_anchors: bool = False) -> Shown:
    """The note with the text that goes with the code that is here. This is for a write, so it never waits."""
    view = request.current.view
    note = reading.find(view, note_id)
    if note.branches is not None:
        return Shown(note, None)
    anchors = []
    if with_anchors or reading.depends_on_code(view, note.id):
        anchors = request.current.statuses.without_waiting([note.id], request.warn)
        note = reading.find(view, note.id)
    # If another process holds the statuses, the view has not learnt of these verdicts.
    text, retracted, other_code, _ = view.wording_of(note.id, {each.id: each.confirmation for each in anchors})
    live = note.live if retracted == note.retracted else not retracted
    as_here = note._replace(text=text.fields["text"], retracted=retracted, live=live, other_code=other_code)
    return Shown(as_here._replace(anchors=tuple(anchors)), text.id)


@use_case
def listed(request: Request, status: str | None = None, *, all_branches: bool = False) -> Page[Note]:
    """Oldest first. `status` is an anchor status, "none" for notes without anchors, "retracted" or "superseded".

    It may also be "suspect", and the most doubtful note then comes first.

    With `all_branches`, the notes that do not count here follow. Their code is not looked for, so they have no status.
    """
    current = request.current
    current.statuses.choose_texts()
    if status == "retracted":
        return request.paging.page(reading.retracted(current.view))
    if status == "superseded":
        return request.paging.page(current.statuses.add_anchors(reading.superseded(current.view)))
    notes = current.statuses.add_anchors(current.notes.all())
    if status == "suspect":
        notes = sorted((note for note in notes if note.suspect), key=lambda note: -note.doubt)
    else:
        notes = [note for note in notes if status in (None, note.status or "none")]
    if all_branches and status is None:
        notes += _with_branches(request, branches.away(current.view))
        if unread := current.survey.committed().unread_refs:
            request.warn(
                f"The notes of {counted(len(unread), 'branch', 'branches')}, such as {unread[0]}, were not all read."
                " A partial clone gets a branch's files when it is checked out."
            )
    current.warn_of_nested_projects()
    return request.paging.page(notes)


@use_case
def link(request: Request, source: str, target: str, kind: LinkKind = "relates") -> Link:
    one, other = (reading.active(shown(request, written).note) for written in (source, target))
    return links.link(request.current.view, one, other, kind, request.warn)


@use_case
def unlink(request: Request, one: str, other: str) -> list[Link]:
    return links.unlink(request.current.view, one, other)


def _repeats_of(request: Request, note: Note) -> list[str]:
    """Two clones or branches may each have stored the note. It comes with its anchors."""
    from myc.memory.notes import neighbours, repeats

    current, paths = request.current, {anchor.origin.path for anchor in note.anchors}
    others = [
        each for each in neighbours.with_the_text(current.view, note.text, paths) if each.live and each.id != note.id
    ]
    if others and paths:
        others = with_anchors(others, current.statuses.without_waiting([each.id for each in others], request.warn))
    return [each.id for each in others if repeats.identity_of(each) == repeats.identity_of(note)]


def _whole(request: Request, note: Note) -> WholeNote:
    view = request.current.view
    if note.branches is not None:
        (note,) = _with_branches(request, [note])
    return WholeNote(note, links.links_of(view, [note.id]), *reading.other_texts(view, note))


def _with_branches(request: Request, notes: list[Note]) -> list[Note]:
    return branches.with_branches(request.current.view, notes, request.current.survey.committed().by_ref)
