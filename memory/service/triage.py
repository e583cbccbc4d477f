"""List the notes that may no longer hold, and settle them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from myc.memory.notes import reading
from myc.memory.records import Anchor, is_task_id
from myc.memory.service import notes
from myc.memory.service.anchors import caused_since, find, where_found
from myc.memory.service.notes import WholeNote
from myc.memory.service.paging import Page
from myc.memory.service.request import Request, use_case
from myc.memory.tasks import graph
from myc.memory.triage import replies as checks
from myc.memory.triage.owners import owners_of
from myc.memory.triage.records import Outcome, Receipt, Settled, TriageAnswer, TriageItem
from myc.workspace.errors import InputError
from myc.workspace.grouping import grouped
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.memory.triage.settling import Settlement, Subject
    from myc.memory.triage.showing import Display


@use_case
def items(
    request: Request, *, everything: bool = False, since: str | None = None, commits: bool = True
) -> Page[TriageItem]:
    """The suspect anchors, most doubtful first. `everything` adds all whose code has changed or moved.

    `since` keeps only what the change since that revision caused. Without `commits`, git's history is not read.
    """
    anchors = request.current.statuses.checked().all()
    # The base may settle what this clone's history cannot, so an anchor can become suspect here.
    affected = anchors if since is None else caused_since(request, since, anchors)
    wanted = [each for each in affected if each.suspect or (everything and (each.status != "fresh" or each.doubt))]
    owners = owners_of(request.current.view, {anchor.note for anchor in wanted})
    visible = [anchor for anchor in wanted if owners[anchor.note].session in (None, request.session)]
    if hidden := len(wanted) - len(visible):
        request.warn(f"Left out: {counted(hidden, 'anchor')} of notes that only another agent session sees.")
    visible.sort(key=lambda anchor: (not anchor.suspect, -anchor.doubt, anchor.weight))
    page = request.paging.page(visible)
    return Page(_shown(request, page.rows, anchors, commits), page.total, page.following)


@use_case
def item(request: Request, anchor_id: str, *, commits: bool = True) -> TriageItem:
    """One anchor as `items` shows it, suspect or not."""
    anchor = find(request, anchor_id)
    fellows = request.current.statuses.without_waiting([anchor.note], request.warn)
    return _shown(request, [anchor], fellows, commits)[0]


@use_case
def with_commits(request: Request, listed: Sequence[TriageItem], most: int | None = None) -> list[TriageItem]:
    """Give each item the commits that changed its code. With `most`, only that many items are looked up.

    This opens no database, so it can run in a second thread while the first goes on using them.
    """
    from myc.memory.triage.commits import with_commits

    first = with_commits(request.workspace, listed[:most])
    return [*first, *listed[len(first) :]]


@use_case
def seen(request: Request, anchor_ids: Sequence[str]) -> dict[str, str]:
    """The `seen` of each anchor, for a front end that shows the change in its own way."""
    anchors = request.current.statuses.current().named(anchor_ids)
    owners, display = owners_of(request.current.view, {anchor.note for anchor in anchors}), _display(request)
    return {anchor.id: display.seen(anchor, owners[anchor.note].text) for anchor in anchors}


@use_case
def settle(request: Request, replies: Sequence[TriageAnswer]) -> Settled:
    """Apply all of the replies, or none."""
    for reply in replies:
        with checks.naming(reply):
            checks.check_shape(reply)
    if any(reply.action in checks.CONFIRMING for reply in replies):
        request.current.check_may_confirm()
    settlement, display = _settlement(request), _display(request)
    anchored = []
    for reply in replies:
        with checks.naming(reply):
            anchor = find(request, reply.anchor)
        # A task is work to be done, which a change of code does not make false.
        is_for_a_task = reply.action == "drop" and is_task_id(anchor.note)
        anchored.append((anchor, reply._replace(action="detach") if is_for_a_task else reply))
    for own in grouped(anchored, lambda pair: pair[0].note):
        _settle_note(request, settlement, display, own)
    receipt = settlement.write()
    outcomes = [
        Outcome(anchor.id, anchor.note, reply.action, settlement.places.get(anchor.id)) for anchor, reply in anchored
    ]
    return Settled(outcomes, request.current.writer, receipt)


@use_case
def undo(request: Request, receipt: Receipt) -> None:
    """Take back what one call of `settle` did. Nothing of it counts any more, and nothing of it is ever shared."""
    from myc.memory.triage.undoing import undo

    undo(request.current.view, request.stores.evidence, receipt)


@use_case
def update_and_confirm(
    request: Request,
    note_id: str,
    text: str | None = None,
    *,
    kind: str | None = None,
    priority: int | None = None,
    tags: Sequence[str] | None = None,
    not_secret: bool = False,
) -> WholeNote:
    """Change what is given, and vouch that the note then holds for all of its code that was found."""
    request.current.check_may_confirm()
    settlement = _settlement(request)
    subject = _subject(request, note_id)
    if subject.note is None:
        raise InputError("usage", f"--confirm is for notes. For a task, use `myc anchor confirm {subject.id}`.")
    anchors = subject.note.anchors
    found = [anchor for anchor in anchors if anchor.place]
    subject = settlement.edit(subject, text, kind, priority, tags, not_secret=not_secret)
    # If none was found, this raises the error that says what to do.
    for anchor in found or anchors:
        settlement.confirm(subject, anchor, where_found(request.current.view, anchor))
    settlement.write()
    if not anchors:
        request.warn(f"{subject.id} has no anchor, so there was nothing to confirm.")
    for anchor in (anchor for anchor in anchors if anchor.place is None):
        request.warn(f"{anchor.id} is {anchor.status}, and was not confirmed. `myc triage` lists where it may be.")
    return notes.after_writing(request, subject.id)


def _settle_note(
    request: Request, settlement: Settlement, display: Display, own: list[tuple[Anchor, TriageAnswer]]
) -> None:
    """All replies are held against the note as it was before any of them."""
    from myc.memory.triage.showing import is_as_seen

    with checks.naming(own[-1][1]):
        subject = _subject(request, own[0][0].note)
        checks.check_agreement(subject.id, [reply._replace(anchor=anchor.id) for anchor, reply in own])
    for anchor, reply in own:
        with checks.naming(reply):
            now = display.seen(anchor, subject.text)
            if reply.seen is not None and not is_as_seen(reply.seen, now, with_candidates=reply.target is not None):
                raise checks.changed(anchor.id)
    if worded := next((reply for _, reply in own if reply.text is not None), None):
        with checks.naming(worded):
            subject = settlement.edit(subject, worded.text, not_secret=worded.not_secret)
    if subject.note and any(reply.action == "drop" for _, reply in own):
        settlement.retract(subject.note)
    for anchor, reply in own:
        with checks.naming(reply):
            if reply.action == "detach":
                request.current.check_may_detach(anchor)
                settlement.detach(anchor)
            elif reply.target is not None:
                settlement.confirm(subject, anchor, request.current.anchor_target(reply.target))
            elif reply.action != "drop":
                checks.check_is_placed(anchor)
                shown = display.code_at(anchor.place)
                settlement.confirm(subject, anchor, where_found(request.current.view, anchor), shown and shown.text)


def _subject(request: Request, written: str) -> Subject:
    from myc.memory.triage.settling import Subject

    log = request.current.log
    if graph.is_task(log, written):
        task = graph.get(log, written)
        return Subject(task.id, task.title, log.history(task.id)[0].private)
    note, wording = notes.shown(request, written, with_anchors=True)
    return Subject(reading.active(note).id, note.text, note.private, wording, note, note.private_edit)


def _settlement(request: Request) -> Settlement:
    from myc.memory.triage.settling import Settlement

    current = request.current
    return Settlement(current.view, current.new_attacher(), request.stores.evidence, request.warn)


def _display(request: Request) -> Display:
    from myc.memory.triage.showing import Display

    return Display(request.current.view, request.current.index.as_left(), request.stores.evidence, request.cwd)


def _shown(request: Request, anchors: list[Anchor], fellows: list[Anchor], commits: bool) -> list[TriageItem]:
    """`fellows` has at least all the anchors of their notes."""
    if not anchors:
        return []
    display = _display(request)
    owners = owners_of(request.current.view, {anchor.note for anchor in anchors})
    counts = Counter(anchor.note for anchor in fellows)
    shown = [display.show(anchor, owners[anchor.note], counts[anchor.note] - 1) for anchor in anchors]
    return with_commits(request, shown) if commits else shown
