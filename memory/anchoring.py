"""Attach notes to code, confirm where that code is now, and ask what is attached where."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from myc.anchors.records import Capture
from myc.indexer.listing import list_files
from myc.indexer.targets import Target
from myc.memory import notes
from myc.memory.records import Anchor, folded, whereabouts
from myc.memory.statuses.tracking import captures_of
from myc.memory.storage.log import Edit, new_id
from myc.memory.tasks import graph
from myc.workspace.errors import InputError
from myc.workspace.secrets.detection import find_secret

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout


class Owner(NamedTuple):
    id: str
    text: str
    private: bool


def owner(checkout: Checkout, written: str) -> Owner:
    """The note or task that an anchor is for."""
    if not graph.is_task(checkout, written):
        return Owner(*notes.live_note(checkout, written)[:3])
    task = graph.get(checkout, written)
    return Owner(task.id, task.title, checkout.log.history(task.id)[0].private)


def is_shared(checkout: Checkout, anchor: Anchor) -> bool:
    """Whether colleagues may see the anchor, and the note that it is for."""
    histories = [checkout.log.history(item) for item in (anchor.id, anchor.note)]
    note = folded(histories[1])
    return not (note.get("session") or note.get("pending") or any(history[0].private for history in histories))


def check(checkout: Checkout) -> list[Anchor]:
    return checkout.current_places().all()


def add(checkout: Checkout, note_id: str, target: str) -> Anchor:
    note = owner(checkout, note_id)
    attacher = Attacher(checkout)
    anchor = attacher.attach(new_id("anchor"), note.id, checkout.targets.span(target), note.private)
    for known in checkout.current_places().of_notes([note.id]):
        if known.status == "fresh" and known.place == anchor.place:
            checkout.warn(f"{note.id} was already anchored there.")
            return known
    checkout.log.write(attacher.edits())
    return anchor


def confirm(checkout: Checkout, anchor_id: str, target: str | None = None) -> Anchor:
    """Vouch that the note holds for today's code: where it was found, or at `target`."""
    anchor = find(checkout, anchor_id)
    if target is not None:
        return _confirm(checkout, [(anchor, checkout.targets.span(target))])[0]
    if anchor.place is None:
        raise InputError(
            "no_place",
            f"{anchor.id} is {anchor.status}: {anchor.reason}."
            f" Say where its code is: `myc anchor confirm {anchor.id} TARGET`.",
        )
    return anchor if anchor.status == "fresh" else _confirm(checkout, [(anchor, _where_found(checkout, anchor))])[0]


def confirm_moved(checkout: Checkout) -> list[Anchor]:
    """Moved code is the same code, so it can be vouched for without reading it."""
    return _confirm(
        checkout, [(anchor, _where_found(checkout, anchor)) for anchor in check(checkout) if anchor.status == "moved"]
    )


def remove(checkout: Checkout, anchor_id: str) -> Anchor:
    anchor = find(checkout, anchor_id)
    private = all(operation.private for operation in checkout.log.history(anchor.id))
    checkout.log.write([Edit("anchor", anchor.id, {"removed": True}, private)])
    return anchor


def find(checkout: Checkout, anchor_id: str) -> Anchor:
    """Searches print only a note's id, so that serves too where it leaves no doubt."""
    if checkout.log.kind_of(anchor_id) in ("note", "task"):
        return _only_anchor_of(checkout, owner(checkout, anchor_id).id)
    full_id = checkout.log.full_id("anchor", anchor_id)
    for anchor in checkout.current_places().named([full_id]):
        return anchor
    raise InputError(
        "not_found", f"{full_id} was removed, or its note was retracted. `myc anchor add` makes a new one."
    )


def at(checkout: Checkout, target: str) -> list[Anchor]:
    """The anchors whose code overlaps the target today."""
    path, lines, _ = checkout.targets.span(target)
    anchors = checkout.current_places().in_file(path)
    return [a for a in anchors if lines is None or (a.place and a.place.start <= lines[1] and lines[0] <= a.place.end)]


class Attacher:
    """Gathers captures from one state of the tree, to be written together."""

    def __init__(self, checkout: Checkout) -> None:
        from myc.anchors.capturing import Capturer

        self._checkout = checkout
        # The index only helps to list lookalikes, which is not worth waiting for another process.
        index = checkout.index if checkout.index.database.is_locked() else checkout.current_index()
        self._capturer = Capturer(index, checkout.archive)
        self._captured: list[tuple[Anchor, Capture, bool]] = []

    def attach(self, anchor_id: str, note: str, target: Target, private: bool) -> Anchor:
        capture = self._capturer.capture(target)
        anchor = Anchor(anchor_id, note, "fresh", capture.place, 1.0, "just confirmed", capture.place)
        self._captured.append((anchor, capture, private))
        return anchor

    def edits(self) -> list[Edit]:
        listed = set(list_files(self._checkout.workspace))
        edits = []
        for anchor, capture, private in self._captured:
            if not private and (why := _reason_for_privacy(capture, listed)):
                self._checkout.warn(f"The anchor on {capture.place} stays on this machine, because {why}.")
                private = True
            edits.append(Edit("anchor", anchor.id, {"note": anchor.note, "capture": capture._asdict()}, private))
        return edits


def _only_anchor_of(checkout: Checkout, note: str) -> Anchor:
    anchors = checkout.current_places().of_notes([note])
    if not anchors:
        raise InputError("not_found", f"{note} has no anchor. `myc anchor add {note} TARGET` makes one.")
    if len(anchors) > 1:
        choices = (f"{anchor.id}  {anchor.status}  {whereabouts(anchor)}" for anchor in anchors)
        raise InputError("ambiguous", "\n  ".join([f"{note} has {len(anchors)} anchors. Choose one:", *choices]))
    return anchors[0]


def _reason_for_privacy(capture: Capture, listed: set[str]) -> str | None:
    if capture.path not in listed:
        return "the file is ignored, or belongs to another repository"
    secret = find_secret(f"{capture.before}{capture.text}\n{capture.after}")
    return secret and f"the code there seems to hold {secret.kind}"


def _where_found(checkout: Checkout, anchor: Anchor) -> Target:
    assert anchor.place
    is_whole_file = captures_of(checkout.log, anchor.id)[-1].whole_file
    return Target(anchor.place.path, None if is_whole_file else (anchor.place.start, anchor.place.end))


def _confirm(checkout: Checkout, confirmed: Sequence[tuple[Anchor, Target]]) -> list[Anchor]:
    attacher = Attacher(checkout)
    anchors = [
        attacher.attach(anchor.id, anchor.note, target, owner(checkout, anchor.note).private)
        for anchor, target in confirmed
    ]
    checkout.log.write(attacher.edits())
    return anchors
