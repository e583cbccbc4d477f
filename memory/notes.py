"""Write, change and read notes."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from myc.memory.records import DEFAULT_PRIORITY, KINDS, PRIORITIES, Anchor, Note
from myc.memory.storage.log import Edit, new_id
from myc.workspace.errors import InputError
from myc.workspace.secrets.detection import find_secret

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout
    from myc.memory.statuses.places import Places

# A note is read into an agent's context. Anything longer is a document, and belongs in a file.
MAX_NOTE_CHARACTERS = 100_000
MOST_TAGS = 32

# Every retrieval path selects by this, given the asking session. `tables._settle` decides what is live.
RETRIEVABLE = "live AND (session IS NULL OR session = ?)"


class Draft(NamedTuple):
    text: str
    anchors: Sequence[str] = ()
    private: bool = False
    # Names the draft in an error, such as "line 3".
    label: str = ""
    kind: str = "note"
    priority: int = DEFAULT_PRIORITY
    tags: Sequence[str] = ()
    # "project", or "session" for a note that only the checkout's current agent session sees.
    reach: str = "project"
    # For a note that is older than its storing, as ISO 8601.
    written: str | None = None


def remember(checkout: Checkout, drafts: Sequence[Draft]) -> list[Note]:
    """Store all of the drafts, or none."""
    edits: list[Edit] = []
    anchors: dict[str, list[Anchor]] = {}
    attacher = None
    for draft in drafts:
        note = new_id("note")
        anchors[note] = []
        try:
            edits.append(Edit("note", note, _fields(checkout, draft), draft.private))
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


def update(
    checkout: Checkout,
    note_id: str,
    text: str | None = None,
    *,
    kind: str | None = None,
    priority: int | None = None,
    tags: Sequence[str] | None = None,
) -> Note:
    """Only the fields that differ are written, so that edits of other fields elsewhere are not undone."""
    note = live_note(checkout, note_id)
    given = _labels(kind, priority, tags, note.private) | (
        {} if text is None else {"text": checked_text(text, note.private)}
    )
    current = {**note._asdict(), "tags": list(note.tags)}
    if changed := {name: value for name, value in given.items() if value != current[name]}:
        checkout.log.write([Edit("note", note.id, changed, note.private)])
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
    """`status` is an anchor status, "none" for notes without anchors, "retracted" or "superseded"."""
    if status == "retracted":
        return _stored(checkout, "NOT live AND retracted")
    if status == "superseded":
        return with_anchors(checkout, _stored(checkout, "NOT live AND NOT retracted AND NOT pending"))
    notes = with_anchors(checkout, _stored(checkout, RETRIEVABLE, checkout.session))
    return [note for note in notes if status in (None, note.status or "none")]


def count_retrievable(checkout: Checkout) -> int:
    """By subtraction, since notes are never deleted and the exceptions are few."""
    return int(
        checkout.log.database.value(
            "SELECT coalesce(max(number), 0) - (SELECT count(*) FROM notes WHERE NOT live)"
            " - (SELECT count(*) FROM notes WHERE live AND session IS NOT NULL AND session IS NOT ?) FROM notes",
            checkout.session,
        )
    )


def with_labels(checkout: Checkout, numbers: list[int], kind: str | None, tags: Sequence[str]) -> set[int]:
    """Those of the notes that are of this kind and have all these tags."""
    sql = "SELECT number, kind, tags FROM notes WHERE number IN (SELECT value FROM json_each(?))"
    wanted = set(_labels(None, None, tags, private=True)["tags"])
    rows = checkout.log.database.rows(sql, json.dumps(numbers))
    return {number for number, own, listed in rows if kind in (None, own) and wanted.issubset(json.loads(listed))}


def numbered(checkout: Checkout, numbers: list[int], places: Places | None = None) -> list[Note]:
    """The notes with these row numbers, in the order given. `places` must be current for them."""
    rows = checkout.log.database.rows(
        f"SELECT {_COLUMNS} FROM json_each(?) AS wanted CROSS JOIN notes ON number = wanted.value ORDER BY wanted.key",
        json.dumps(numbers),
    )
    return with_anchors(checkout, list(map(_note, rows)), places)


def live_note(checkout: Checkout, note_id: str) -> Note:
    note = _stored_note(checkout, note_id)
    if note.retracted:
        raise InputError("retracted", f"{note.id} was retracted. Write a new note with `myc remember`.")
    if note.pending:
        raise InputError("pending", f"{note.id} is waiting for review. `myc review confirm {note.id}` makes it a note.")
    return note


def with_anchors(checkout: Checkout, notes: list[Note], places: Places | None = None) -> list[Note]:
    from myc.memory.statuses.vouching import places_for

    by_note: dict[str, list[Anchor]] = defaultdict(list)
    ids = [note.id for note in notes]
    for anchor in (places or places_for(checkout, ids)).of_notes(ids) if notes else ():
        by_note[anchor.note].append(anchor)
    return [note._replace(anchors=tuple(by_note[note.id])) for note in notes]


_COLUMNS = "notes.id, text, private, retracted, created, updated, kind, priority, tags, session, pending, live"


def _stored_note(checkout: Checkout, note_id: str) -> Note:
    return _stored(checkout, "id = ?", checkout.log.full_id("note", note_id))[0]


def _stored(checkout: Checkout, condition: str, *parameters: Any) -> list[Note]:
    sql = f"SELECT {_COLUMNS} FROM notes WHERE {condition} ORDER BY number"
    return list(map(_note, checkout.log.database.rows(sql, *parameters)))


def _note(row: tuple[Any, ...]) -> Note:
    return Note._make(
        (*row[:2], *map(bool, row[2:4]), *row[4:8], tuple(json.loads(row[8])), row[9], *map(bool, row[10:]), ())
    )


def _fields(checkout: Checkout, draft: Draft) -> dict[str, Any]:
    if draft.reach not in ("project", "session"):
        raise InputError("bad_reach", f"A note's reach is project or session, not {draft.reach!r}.")
    if draft.reach == "session" and not checkout.session:
        raise InputError("no_session", "No agent session is known here. Give --session ID, or set MYC_SESSION.")
    fields = {
        "text": checked_text(draft.text, draft.private),
        **_labels(draft.kind, draft.priority, draft.tags, draft.private),
        "session": checkout.session if draft.reach == "session" else None,
        "written": draft.written,
    }
    defaults = {"kind": "note", "priority": DEFAULT_PRIORITY, "tags": []}
    return {name: value for name, value in fields.items() if value != defaults.get(name)}


def _labels(kind: str | None, priority: int | None, tags: Sequence[str] | None, private: bool) -> dict[str, Any]:
    """Those that were given, checked."""
    if kind not in (None, *KINDS):
        raise InputError("bad_kind", f"A note's kind is {' or '.join(KINDS)}, not {kind!r}.")
    if priority not in (None, *PRIORITIES) or isinstance(priority, bool):
        raise InputError("bad_priority", f"A priority runs from 0, the highest, to 4. {priority} is not one.")
    names = tags and sorted({name.strip().removeprefix("#").lower() for tag in tags for name in tag.split(",")} - {""})
    if names and (len(names) > MOST_TAGS or not all(re.fullmatch(r"\w[\w./:+-]{0,63}", name) for name in names)):
        raise InputError("bad_tag", f"A note takes up to {MOST_TAGS} tags, each one word of up to 64 characters.")
    for tag in tags if names and tags else ():
        checked_text(tag, private)
    labels = {"kind": kind, "priority": priority, "tags": None if tags is None else list(names or ())}
    return {name: value for name, value in labels.items() if value is not None}


def checked_text(text: str, private: bool) -> str:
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
