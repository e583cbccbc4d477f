"""Take back replies that have not left this machine."""

from __future__ import annotations

from myc.anchors.evidence import Evidence
from myc.memory.notes import captures
from myc.memory.notes.view import NoteView
from myc.memory.records import Operation, folded
from myc.memory.triage.records import Receipt
from myc.workspace.errors import InputError


def undo(view: NoteView, evidence: Evidence, receipt: Receipt) -> None:
    log = view.log
    with log.transaction():
        operations = log.with_ids(receipt.operations)
        _check(view, receipt, operations)
        files = evidence.contents({content for _, content in receipt.sightings.values()})
        sightings = receipt.sightings.items()
        evidence.record_sightings(
            {anchor: (place, files[content]) for anchor, (place, content) in sightings if content in files}
        )
        log.undo(operations)
    view.catch_up()


def _check(view: NoteView, receipt: Receipt, operations: list[Operation]) -> None:
    log = view.log
    standing = {each.id for item in {each.item for each in operations} for each in log.history(item)}
    if not standing.issuperset(receipt.operations):
        raise InputError("cannot_undo", "That has been undone already, or its note was purged.")
    owners = {folded(log.history(each.item))["note"] if each.entity == "anchor" else each.item for each in operations}
    way_out = "`myc update` changes a text back, and `myc restore` brings back a note."
    if log.is_any_published(receipt.operations):
        raise InputError("cannot_undo", f"That has been synced, so colleagues may have it. {way_out}")
    last = max((each.clock for each in operations), default=0)
    # A later edit or confirmation may rest on the text or the code that would be taken back.
    for item in (*owners, *captures.anchors_of(view, owners)):
        if any(each.clock > last for each in log.history(item)):
            raise InputError("cannot_undo", f"{item} has been changed again since. {way_out}")
