"""Gather the edits and confirmations that some replies come to, and write them together."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from myc.anchors.evidence import Evidence
from myc.anchors.records import Place
from myc.indexer.targets import Target
from myc.memory.notes import writing
from myc.memory.notes.attaching import Attacher
from myc.memory.notes.view import NoteView
from myc.memory.records import Anchor, Edit, Note, Warn
from myc.memory.storage.texts import screened
from myc.memory.tasks import graph
from myc.memory.triage.records import Receipt
from myc.memory.triage.replies import changed


class Subject(NamedTuple):
    """The note or task that replies are about."""

    id: str
    text: str
    private: bool
    # The id of the operation that wrote a note's text.
    wording: str | None = None
    # With its anchors. None for a task.
    note: Note | None = None
    # Whether it is shared, but the text that is vouched for stays on this machine.
    has_private_text: bool = False


class Settlement:
    """Stores nothing until `write`. Make it before reading the notes, so that it can tell if they change meanwhile."""

    def __init__(self, view: NoteView, attacher: Attacher, evidence: Evidence, warn: Warn) -> None:
        self._view = view
        self._attacher = attacher
        self._evidence = evidence
        self._warn = warn
        _, self._start = view.log.position()
        self._edits: list[Edit] = []
        self._touched: set[str] = set()
        # They say what has been stored, so they are passed on only once it has been.
        self._warnings: list[str] = []
        # Where each anchor is confirmed.
        self.places: dict[str, Place] = {}

    def edit(
        self,
        subject: Subject,
        text: str | None,
        kind: str | None = None,
        priority: int | None = None,
        tags: Sequence[str] | None = None,
        *,
        not_secret: bool,
    ) -> Subject:
        """Return the subject as it is to be confirmed."""
        if subject.note:
            history = self._view.history(subject.id)
            edits = writing.update(
                subject.note, history, text, kind, priority, tags, self._warnings.append, not_secret=not_secret
            )
        else:
            edits = self._retitling(subject, text or "", not_secret)
        self._edits += edits
        self._touched.add(subject.id)
        if worded := next((edit for edit in edits if {"text", "title"} & edit.fields.keys()), None):
            return subject._replace(has_private_text=worded.private and not subject.private)
        return subject

    def confirm(self, subject: Subject, anchor: Anchor, target: Target, shown: str | None = None) -> None:
        """`shown` is the code that was read at the target. The file may have been saved again since."""
        if subject.has_private_text:
            # Colleagues still have the old text, which nobody has vouched for on this code.
            self._warnings.append(f"The confirmation of {subject.id} stays on this machine with its text.")
        private = subject.private or subject.has_private_text
        confirmed = self._attacher.attach(anchor.id, subject.id, target, private, subject.wording, was=anchor)
        if shown is not None and self._attacher.last_capture().text != shown:
            raise changed(anchor.id)
        self.places[anchor.id] = confirmed.origin
        self._touched |= {anchor.id, subject.id}

    def retract(self, note: Note) -> None:
        self._edits.append(writing.retraction(note, self._view.history(note.id)))
        self._touched |= {note.id, *(anchor.id for anchor in note.anchors)}

    def detach(self, anchor: Anchor) -> None:
        private = all(operation.private for operation in self._view.history(anchor.id))
        self._edits.append(Edit("anchor", anchor.id, {"removed": True}, private))
        self._touched.add(anchor.id)

    def write(self) -> Receipt:
        sightings = self._evidence.sightings(self._touched)
        operations = self._attacher.write(*self._edits, check=self._check_untouched)
        for warning in self._warnings:
            self._warn(warning)
        return Receipt(tuple(operation.id for operation in operations), sightings)

    def _check_untouched(self) -> None:
        if touched := self._touched & self._view.log.written_after(self._start):
            raise changed(min(touched))

    def _retitling(self, task: Subject, text: str, not_secret: bool) -> list[Edit]:
        title = graph.checked_fields({"title": text}, graph.fields_of(self._view.log, task.id))["title"]
        edit = Edit("task", task.id, {"title": title}, task.private)
        is_new = title != task.text or not_secret
        return screened(edit, self._warnings.append, not_secret=not_secret, is_new=False) if is_new else []
