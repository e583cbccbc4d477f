"""Apply the verdicts on a note's anchors to its text: none may be fresh on code that it was not confirmed for."""

from __future__ import annotations

from myc.memory.notes.captures import Followed
from myc.memory.notes.view import NoteView
from myc.memory.statuses.places import Entry

UNCONFIRMED = "this code was confirmed for another text of the note"


def awake(view: NoteView, anchors: list[Followed], present: dict[str, str | None]) -> list[Followed]:
    """Keep those of the dormant anchors whose notes come back, given the confirmations whose code is `present`."""
    notes = {anchor.note for anchor in anchors if present.get(anchor.id)}
    back = {note for note in notes if not view.wording_of(note, present).retracted}
    return [anchor for anchor in anchors if anchor.note in back]


def settled(view: NoteView, entries: list[Entry]) -> tuple[list[Entry], dict[str, str]]:
    """Also return the texts that the code chose. All the anchors of such a note must be among the entries."""
    choosing = [entry.anchor for entry in entries if entry.chooses_text]
    present = {anchor.id: anchor.confirmation for anchor in choosing}
    wordings = {note: view.wording_of(note, present) for note in {anchor.note for anchor in choosing}}

    def settle(entry: Entry) -> Entry:
        wording = wordings[entry.anchor.note]
        if entry.anchor.id in wording.unconfirmed:
            entry = entry._replace(anchor=entry.anchor._replace(status="unverified", reason=UNCONFIRMED))
        return entry._replace(is_asleep=wording.retracted)

    chosen = {note: wording.text.fields["text"] for note, wording in wordings.items()}
    return [settle(entry) if entry.chooses_text else entry for entry in entries], chosen
