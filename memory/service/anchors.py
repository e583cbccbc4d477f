"""Attach notes to code, confirm where that code is now, and ask what is attached where."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from myc.anchors.records import NO_LINES, WEIGHTS, Status
from myc.indexer.targets import Target
from myc.memory.notes import captures, reading
from myc.memory.notes.view import NoteView
from myc.memory.records import Anchor, Edit, author_of, is_task_id, whereabouts
from myc.memory.service.paging import Page
from myc.memory.service.request import Request, use_case
from myc.memory.storage.ids import new_id
from myc.memory.tasks import graph
from myc.workspace.errors import InputError
from myc.workspace.text import counted, stacked

if TYPE_CHECKING:
    from myc.memory.statuses.comparison import Comparison


class Owner(NamedTuple):
    """The note or task that an anchor belongs to."""

    id: str
    text: str
    private: bool
    # For a note: see `Shown`, and `Note.other_code`.
    wording: str | None = None
    other_code: str | None = None


class Checked(NamedTuple):
    anchors: Page[Anchor]
    # Of all the anchors, and not only those on the page.
    counts: dict[Status, int]
    suspects: int = 0
    # How many anchors there are, counting those that `since` left out.
    checked: int = 0
    # How many of those that it left out are suspect.
    earlier_suspects: int = 0
    # The statuses that fail the check, with "suspect" if that does, and whether any of these anchors has one.
    failing: frozenset[str] = frozenset()
    has_failed: bool = False


@use_case
def check(
    request: Request, *, most_doubtful_first: bool = False, since: str | None = None, fail_on: Collection[str] = ()
) -> Checked:
    """Every anchor as it stands now, or those that the change since a revision affected. By default, oldest first.

    `fail_on` has statuses, or "suspect". What fails on `unverified` also fails on `gone`.
    """
    every = anchors = request.current.statuses.checked().all()
    if anchors and (sparse := request.current.index.as_left().sparse_files()):
        paths = [(anchor.place or anchor.origin).path for anchor in anchors]
        if outside := [path for path in paths if path in sparse.outside]:
            which = counted(len(outside), "anchor")
            request.warn(f"Outside the sparse checkout, and judged only by what git has: {which}, as in {outside[0]}.")
    if since is not None:
        every, anchors = _since(request, since, anchors)
    if untold := [each for each in every if each.place and any(change.kind == "unknown" for change in each.changes)]:
        which = f"{counted(len(untold), 'anchor')}, such as {untold[0].id}"
        request.warn(f"It cannot be told whether what the code depends on has changed, for {which}.")
    if most_doubtful_first:
        anchors.sort(key=lambda anchor: (not anchor.suspect, -anchor.doubt, anchor.weight))
    counts = Counter(anchor.status for anchor in anchors)
    suspects, of_all = (sum(anchor.suspect for anchor in group) for group in (anchors, every))
    by_status = {status: counts[status] for status in WEIGHTS}
    failing = frozenset([*fail_on, "gone"] if "unverified" in fail_on else fail_on)
    if failing and not every:
        request.warn("There is no anchor to check. Notes reach another clone through `myc sync` and a commit.")
    has_failed = any(anchor.status in failing or (anchor.suspect and "suspect" in failing) for anchor in anchors)
    page = request.paging.page(anchors)
    return Checked(page, by_status, suspects, len(every), of_all - suspects, failing, has_failed)


@use_case
def caused_since(request: Request, revision: str, anchors: Sequence[Anchor]) -> list[Anchor]:
    """Keep those whose status or doubt was caused by the change since HEAD parted from `revision`.

    Their doubt may differ from that of the given ones, since the base can show what this clone's history cannot.
    """
    return _since(request, revision, anchors)[1]


def _since(request: Request, revision: str, anchors: Sequence[Anchor]) -> tuple[list[Anchor], list[Anchor]]:
    """All the anchors as they are assessed with the base at hand, and those that the change affected."""
    from myc.anchors.relocator import Relocator
    from myc.anchors.symbol_diff import SymbolDiff
    from myc.memory.impact import base_commit
    from myc.memory.statuses.doubt.since import Causes

    base = base_commit(request.workspace, request.cwd, revision, request.warn)
    if base is None or not any(anchor.status != "fresh" or anchor.doubt or anchor.changes for anchor in anchors):
        return list(anchors), []
    current, evidence = request.current, request.stores.evidence
    places, index = current.statuses.current(), current.index.current()
    change = SymbolDiff(index, evidence, base)
    if change.uncompared:
        path, reason = next(iter(change.uncompared.items()))
        files = counted(len(change.uncompared), "file")
        request.warn(f"Any doubt counts as new in {files} that could not be compared, such as {path} ({reason}).")
    causes = Causes(current.view, index, places, Relocator(index, evidence), change, base)
    every = causes.reassessed(anchors)
    return every, causes.among(every)


@use_case
def at(request: Request, target: str) -> Page[tuple[Anchor, Owner]]:
    """The anchors whose code overlaps the target today. For a folder or a glob, those on any file in it."""
    current = request.current
    path, lines, _ = current.anchor_target(target, current.targets)
    places = current.statuses.current()
    if lines == NO_LINES:
        inside = set(current.area_files.inside(path))
        areas = places.covering(inside)
        anchors = [each for each in places.all() if each.id in areas or (each.place and each.place.path in inside)]
    else:
        anchors = [anchor for anchor in places.in_file(path) if lines is None or anchor.overlaps(*lines)]
    page = request.paging.page(anchors)
    return page.map(lambda anchor: (anchor, _as_listed(request, anchor.note)))


@use_case
def shared_in_doubt(request: Request, anchors: Sequence[Anchor]) -> list[tuple[Anchor, Owner]]:
    """Keep those that are suspect or not fresh, for output that others will read. Private ones are only counted."""
    in_doubt = [anchor for anchor in anchors if anchor.status != "fresh" or anchor.suspect]
    shared = [anchor for anchor in in_doubt if captures.is_shared(request.current.view, anchor.id, anchor.note)]
    if len(shared) < len(in_doubt):
        request.warn(f"Left out: {counted(len(in_doubt) - len(shared), 'private anchor')} in doubt.")
    return [(anchor, _as_listed(request, anchor.note)) for anchor in shared]


@use_case
def compare(request: Request, anchor_id: str) -> Comparison:
    """An anchor's confirmed code beside today's, and beside each candidate."""
    from myc.memory.statuses.comparison import compare

    current = request.current
    current.statuses.current()
    anchor = find(request, anchor_id)
    return compare(current.index.as_left(), anchor, captures.captures_of(current.view, anchor.id))


@use_case
def add(request: Request, note_id: str, target: str) -> Anchor:
    current = request.current
    owner = _owner(request, note_id)
    attacher = current.new_attacher()
    span = current.anchor_target(target)
    anchor = attacher.attach(new_id("anchor"), owner.id, span, owner.private, owner.wording)
    # Only a fresh anchor matters here, and a stale index cannot hide one.
    for known in current.statuses.without_waiting([owner.id], warn=lambda _: None):
        if known.status == "fresh" and known.place == anchor.place:
            request.warn(f"{owner.id} was already anchored there.")
            return known
    attacher.write()
    return anchor


@use_case
def confirm(request: Request, anchor_id: str, target: str | None = None) -> Anchor:
    """Vouch that the note holds for today's code: where it was found, or at `target`."""
    anchor = find(request, anchor_id)
    if target is not None:
        return _confirm(request, [(anchor, request.current.anchor_target(target))])[0]
    if anchor.status == "fresh" and not (anchor.suspect or anchor.changes):
        if mark := _owner(request, anchor.note).other_code:
            way = f"`myc restore {anchor.note}`" if mark.startswith("retracted") else "`myc update` with the same text"
            request.warn(f"{anchor.note} was {mark}. If that code is not coming back, {way} settles it.")
        return anchor
    return _confirm(request, [(anchor, where_found(request.current.view, anchor))])[0]


@use_case
def confirm_moved(request: Request) -> list[Anchor]:
    """Moved code is the same code, so it can be vouched for without reading it, unless its note is suspect."""
    current = request.current
    moved = [anchor for anchor in current.statuses.current().all() if anchor.status == "moved"]
    if suspect := [anchor for anchor in moved if anchor.suspect]:
        request.warn(f"Not confirmed: {counted(len(suspect), 'moved anchor')} that `myc triage` lists as suspect.")
    moved = [anchor for anchor in moved if not anchor.suspect]
    return _confirm(request, [(anchor, where_found(current.view, anchor)) for anchor in moved]) if moved else []


@use_case
def remove(request: Request, anchor_id: str) -> Anchor:
    view = request.current.view
    anchor = find(request, anchor_id)
    request.current.check_may_detach(anchor)
    private = all(operation.private for operation in view.history(anchor.id))
    view.write([Edit("anchor", anchor.id, {"removed": True}, private)])
    return anchor


def _as_listed(request: Request, owner: str) -> Owner:
    """Once the statuses are current, the view has the right text."""
    if is_task_id(owner):
        return _owner(request, owner)
    note = reading.find(request.current.view, owner)
    return Owner(note.id, note.text, note.private, other_code=note.other_code)


def _owner(request: Request, written: str) -> Owner:
    """For a write."""
    from myc.memory.service.notes import shown

    log = request.current.log
    if graph.is_task(log, written):
        task = graph.get(log, written)
        return Owner(task.id, task.title, log.history(task.id)[0].private)
    note, wording = shown(request, written)
    return Owner(reading.active(note).id, note.text, note.private, wording, note.other_code)


def find(request: Request, written: str) -> Anchor:
    """Searches print only a note's id, so that id also serves if the note has just one anchor."""
    view, statuses = request.current.view, request.current.statuses
    if view.kind_of(written) in ("note", "task"):
        note = _owner(request, written).id
        return _only_anchor(note, statuses.without_waiting([note], request.warn))
    anchor_id = view.full_id("anchor", written)
    notes = [anchor.note for anchor in captures.followed(view, [anchor_id])]
    for anchor in statuses.without_waiting(notes, request.warn):
        if anchor.id == anchor_id:
            return anchor
    raise InputError(
        "not_found",
        f"{anchor_id} was removed or is on another branch, or its note was retracted. `myc anchor add` makes one.",
    )


def _only_anchor(note: str, anchors: list[Anchor]) -> Anchor:
    if not anchors:
        raise InputError("not_found", f"{note} has no anchor. `myc anchor add {note} TARGET` makes one.")
    if len(anchors) > 1:
        choices = (f"{anchor.id}  {anchor.status}  {whereabouts(anchor)}" for anchor in anchors)
        question = f"{note} has {len(anchors)} anchors. Choose one:"
        raise InputError("ambiguous", stacked(question, *(f"  {choice}" for choice in choices)))
    return anchors[0]


def where_found(view: NoteView, anchor: Anchor) -> Target:
    if anchor.place is None:
        raise InputError(
            "no_place",
            f"{anchor.id} is {anchor.status}: {anchor.reason}."
            f" Say where its code is: `myc anchor confirm {anchor.id} TARGET`.",
        )
    is_whole_file = captures.captures_of(view, anchor.id)[-1].whole_file
    return Target(anchor.place.path, None if is_whole_file else (anchor.place.start, anchor.place.end))


def _confirm(request: Request, confirmed: Sequence[tuple[Anchor, Target]]) -> list[Anchor]:
    attacher = request.current.new_attacher()
    anchors = []
    for anchor, target in confirmed:
        owner = _owner(request, anchor.note)
        anchors.append(attacher.attach(anchor.id, owner.id, target, owner.private, owner.wording, was=anchor))
    authors = {operation.item: author_of(operation) for operation in attacher.write()}
    return [anchor._replace(confirmed_by=authors.get(anchor.id)) for anchor in anchors]
