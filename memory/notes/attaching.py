"""Attach notes and tasks to code."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from myc.anchors.capturing import Capturer
from myc.anchors.evidence import Evidence
from myc.anchors.records import Capture, as_stored
from myc.indexer.index import Index
from myc.indexer.listing import list_files
from myc.indexer.targets import Target
from myc.memory.notes.captures import captures_in
from myc.memory.notes.view import NoteView
from myc.memory.records import Anchor, Edit, Operation, Warn
from myc.memory.sharing.withholding import secret_in_capture

# The field that holds the words of a note, and of a task.
_TEXTS = {"text", "title"}


class Attacher:
    """Gathers captures from one state of the tree, and stores nothing until `write`."""

    def __init__(
        self, view: NoteView, index: Index, evidence: Evidence, warn: Warn, check_may_confirm: Callable[[], None]
    ) -> None:
        self._view = view
        self._workspace = index.workspace
        self._evidence = evidence
        self._warn = warn
        self._check_may_confirm = check_may_confirm
        self._capturer = Capturer(index)
        self._captured: list[tuple[Anchor, Capture, bool, dict[str, object]]] = []

    def attach(
        self,
        anchor_id: str,
        note: str,
        target: Target,
        private: bool,
        wording: str | None = None,
        was: Anchor | None = None,
    ) -> Anchor:
        """`wording` names the text that is vouched for, unless that is written now. `was` is the anchor's verdict."""
        if was:
            self._check_may_confirm()
        capture = self._capturer.capture(target)
        anchor = Anchor(anchor_id, note, "fresh", capture.place, 1.0, "just confirmed", capture.place)
        recorded: dict[str, object] = {"wording": wording} if wording else {}
        if was and was.confirmation and was.place:
            if was.place[:3] == capture.place[:3]:
                recorded["same_as"] = was.confirmation
            else:
                # The confirmed code is still here, so it is no earlier version of the code that is named now.
                recorded["replaces"] = list(captures_in(self._view.history(anchor_id)))
        self._captured.append((anchor, capture, private, recorded))
        return anchor

    def last_capture(self) -> Capture:
        return self._captured[-1][1]

    def write(self, *owners: Edit, check: Callable[[], None] | None = None) -> list[Operation]:
        """Write the anchors, after the edits that create or change their notes or tasks. `check` has the lock."""
        log, anchors = self._view.log, self._edits(owners)
        # Evidence is collected under the log's lock too, so it cannot be deleted before its anchor is in the log.
        with log.transaction():
            if check:
                check()
            self._evidence.save(self._capturer.versions, self._capturer.baselines)
            written = log.write(list(owners))
            # A confirmation names the edited text that it vouches for, since a colleague's edit may come between them.
            edited = {each.item: each.id for each in written if {"text", "made_on"} <= each.fields.keys()}
            for anchor in anchors:
                if anchor.fields["note"] in edited:
                    anchor.fields["wording"] = edited[anchor.fields["note"]]
            written += log.write(anchors)
        self._view.catch_up()
        return written

    def _edits(self, owners: Sequence[Edit]) -> list[Edit]:
        written = {edit.item: edit for edit in owners if edit.fields.keys() & _TEXTS}
        listed = set(list_files(self._workspace)) if self._captured else set()
        edits = []
        for anchor, capture, private, recorded in self._captured:
            if not private and (why := _reason_for_privacy(capture, listed)):
                self._warn(f"The anchor on {capture.place} stays on this machine, because {why}.")
                private = True
            source = written.get(anchor.note) or self._stored_text(anchor.note, recorded.get("wording"))
            # What a private text names must not reach git with a shared anchor.
            said = source.fields if source and (private or not source.private) else {}
            capture = self._capturer.with_dependencies(capture, said.get("text") or said.get("title") or "")
            fields = {"note": anchor.note, "capture": as_stored(capture), **recorded}
            edits.append(Edit("anchor", anchor.id, fields, private))
        return edits

    def _stored_text(self, owner: str, wording: object) -> Operation | None:
        texts = [each for each in self._view.log.history(owner) if each.fields.keys() & _TEXTS]
        return next((each for each in texts if each.id == wording), texts[-1] if texts else None)


def _reason_for_privacy(capture: Capture, listed: set[str]) -> str | None:
    if capture.area:
        # Only files that are not ignored make an area, and its capture has nothing of them but hashes.
        return None
    if capture.path not in listed:
        return "the file is ignored, or belongs to another repository"
    secret = secret_in_capture(capture._asdict())
    return secret and f"the code there seems to hold {secret.kind}"
