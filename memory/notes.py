"""Write, change and read notes."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from myc.memory.log import Edit, new_id
from myc.memory.records import Anchor, Note
from myc.workspace.errors import InputError
from myc.workspace.secrets import find_secret

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout

# A note is read into an agent's context. Anything longer is a document, and belongs in a file.
MAX_NOTE_CHARACTERS = 100_000


class Draft(NamedTuple):
    text: str
    anchors: Sequence[str] = ()
    private: bool = False
    # Names the draft in an error, such as "line 3".
    label: str = ""


def remember(checkout: Checkout, drafts: Sequence[Draft]) -> list[Note]:
    """Store all of the drafts, or none."""
    edits: list[Edit] = []
    anchors: dict[str, list[Anchor]] = {}
    attacher = None
    for draft in drafts:
        note = new_id("note")
        anchors[note] = []
        try:
            edits.append(Edit("note", note, {"text": _checked(draft.text, draft.private)}, draft.private))
            if draft.anchors:
                from myc.memory.anchoring import Attacher

                attacher = attacher or Attacher(checkout)
                for target in dict.fromkeys(map(checkout.span, draft.anchors)):
                    anchors[note].append(attacher.attach(new_id("anchor"), note, target, draft.private))
        except InputError as error:
            if not draft.label:
                raise
            raise InputError(error.code, f"{draft.label}: {error}\nNothing was stored.") from None
    checkout.log.write(edits + (attacher.edits() if attacher else []))
    stored = _stored(checkout, "id IN (SELECT value FROM json_each(?))", json.dumps(list(anchors)))
    return [note._replace(anchors=tuple(anchors[note.id])) for note in stored]


def update(checkout: Checkout, note_id: str, text: str) -> Note:
    note = live_note(checkout, note_id)
    if (text := _checked(text, note.private)) != note.text:
        checkout.log.write([Edit("note", note.id, {"text": text}, note.private)])
    return show(checkout, note.id)


def retract(checkout: Checkout, note_id: str) -> Note:
    """Take a note out of every search and listing. `show` still reads it."""
    note = _stored_note(checkout, note_id)
    if not note.retracted:
        checkout.log.write([Edit("note", note.id, {"retracted": True}, note.private)])
    return show(checkout, note.id)


def show(checkout: Checkout, note_id: str) -> Note:
    return with_anchors(checkout, [_stored_note(checkout, note_id)])[0]


def earlier_texts(checkout: Checkout, note: Note) -> list[str]:
    """Oldest first."""
    return [operation.fields["text"] for operation in checkout.log.history(note.id) if "text" in operation.fields][:-1]


def list_notes(checkout: Checkout, status: str | None = None) -> list[Note]:
    """`status` is an anchor status, "none" for notes without anchors, or "retracted"."""
    notes = with_anchors(checkout, _stored(checkout, "retracted = ?", status == "retracted"))
    return notes if status in (None, "retracted") else [note for note in notes if (note.status or "none") == status]


def numbered(checkout: Checkout, numbers: list[int]) -> list[Note]:
    """The notes with these row numbers, in the order given."""
    rows = checkout.log.database.rows(
        f"SELECT {_COLUMNS} FROM json_each(?) AS wanted JOIN notes ON number = wanted.value ORDER BY wanted.key",
        json.dumps(numbers),
    )
    return with_anchors(checkout, list(map(_note, rows)))


def live_note(checkout: Checkout, note_id: str) -> Note:
    note = _stored_note(checkout, note_id)
    if note.retracted:
        raise InputError("retracted", f"{note.id} was retracted. Write a new note with `myc remember`.")
    return note


def with_anchors(checkout: Checkout, notes: list[Note]) -> list[Note]:
    by_note: dict[str, list[Anchor]] = defaultdict(list)
    for anchor in checkout.current_places().of_notes([note.id for note in notes]) if notes else ():
        by_note[anchor.note].append(anchor)
    return [note._replace(anchors=tuple(by_note[note.id])) for note in notes]


_COLUMNS = "notes.id, text, private, retracted, created, updated"


def _stored_note(checkout: Checkout, note_id: str) -> Note:
    return _stored(checkout, "id = ?", checkout.log.full_id("note", note_id))[0]


def _stored(checkout: Checkout, condition: str, *parameters: Any) -> list[Note]:
    sql = f"SELECT {_COLUMNS} FROM notes WHERE {condition} ORDER BY number"
    return list(map(_note, checkout.log.database.rows(sql, *parameters)))


def _note(row: tuple[Any, ...]) -> Note:
    return Note(row[0], row[1], bool(row[2]), bool(row[3]), row[4], row[5])


def _checked(text: str, private: bool) -> str:
    text = text.replace("\r\n", "\n").strip()
    if not text:
        raise InputError("empty_note", "The note is empty. Say what should be remembered.")
    if len(text) > MAX_NOTE_CHARACTERS:
        raise InputError(
            "note_too_long",
            f"A note holds up to {MAX_NOTE_CHARACTERS:,} characters. Put this in a file, and anchor a note to it.",
        )
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError(
            "bad_text", "The note is not valid UTF-8. Convert it, or check the terminal's locale."
        ) from None
    if not private and (secret := find_secret(text)):
        # The message says where, since quoting the secret would copy it into logs.
        raise InputError(
            "secret",
            f"The note seems to hold {secret.kind} at character {secret.start + 1:,}, and shared notes travel in git."
            " Take it out, or store it with `myc remember --private`.",
        )
    return text
