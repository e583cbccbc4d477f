"""Check what a person wrote, and turn it into edits of a note."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from myc.memory.notes.rivals import knowledge_of, rivals_in
from myc.memory.records import DEFAULT_PRIORITY, KINDS, PRIORITIES, Edit, Note, Operation, Warn
from myc.memory.storage.ids import new_id
from myc.memory.storage.texts import checked_text, screened
from myc.workspace.errors import InputError

MOST_TAGS = 32
_DEFAULTS = {"kind": "note", "priority": DEFAULT_PRIORITY, "tags": []}


class Draft(NamedTuple):
    text: str
    anchors: Sequence[str] = ()
    private: bool = False
    # Names the draft in an error, such as "line 3".
    label: str = ""
    kind: str = "note"
    priority: int = DEFAULT_PRIORITY
    tags: Sequence[str] = ()
    # "project", or "session" for a note that only the asking agent session sees.
    reach: str = "project"
    # For a note that is older than its storing, as ISO 8601.
    written: str | None = None
    # The author's word that text which only might be a secret is none.
    not_secret: bool = False
    # The place of a passage that the note is made from. That gives the text and the anchors, where there are none.
    passage: str | None = None


def new_note(draft: Draft, session: str | None, warn: Warn) -> Edit:
    if draft.reach not in ("project", "session"):
        raise InputError("bad_reach", f"A note's reach is project or session, not {draft.reach!r}.")
    if draft.reach == "session" and not session:
        raise InputError("no_session", "No agent session is known here. Give --session ID, or set MYC_SESSION.")
    fields = {
        "text": checked_text(draft.text, draft.private),
        **_labels(draft.kind, draft.priority, draft.tags, draft.private),
        "session": session if draft.reach == "session" else None,
        "written": draft.written,
    }
    unusual = {name: value for name, value in fields.items() if value != _DEFAULTS.get(name)}
    edit = Edit("note", new_id("note"), unusual, draft.private)
    return screened(edit, warn, not_secret=draft.not_secret, is_new=True)[0]


def update(
    note: Note,
    history: Sequence[Operation],
    text: str | None,
    kind: str | None,
    priority: int | None,
    tags: Sequence[str] | None,
    warn: Warn,
    *,
    not_secret: bool,
) -> list[Edit]:
    """The note comes with its anchors. Only the fields that differ are written, so that other edits are not undone."""
    given = _labels(kind, priority, tags, note.private)
    if text is not None:
        given["text"] = checked_text(text, note.private)
    # The same text is written again if it may have been kept private, or is to become the latest once more.
    is_due_again = not_secret or note.other_code or rivals_in(history)
    current = {**note._asdict(), "tags": list(note.tags)} | ({"text": None} if is_due_again else {})
    changed = {name: value for name, value in given.items() if value != current[name]}
    if not_secret and note.private:
        warn(f"{note.id} is private, and stays so. To share its text, store it again with `myc remember --not-secret`.")
    edit = Edit("note", note.id, changed | (_basis(note, history) if "text" in changed else {}), note.private)
    return screened(edit, warn, not_secret=not_secret, is_new=False) if changed else []


def retraction(note: Note, history: Sequence[Operation]) -> Edit:
    """The note comes with its anchors."""
    return Edit("note", note.id, {"retracted": True, **_basis(note, history)}, note.private)


def restoration(note: Note) -> list[Edit]:
    """The edit that undoes a retraction, for this code or any other. None if there is no retraction."""
    is_retracted = note.retracted or (note.other_code or "").startswith("retracted")
    return [Edit("note", note.id, {"retracted": False}, note.private)] if is_retracted else []


def _basis(note: Note, history: Sequence[Operation]) -> dict[str, Any]:
    """See `wording.py` and `rivals.py`."""
    made_on = {anchor.id: anchor.confirmation for anchor in note.anchors}
    return {"made_on": made_on, **knowledge_of(history, note.text)}


def tag_names(tags: Sequence[str], private: bool) -> list[str]:
    """Tags as they are stored. One argument may hold several, with commas between them."""
    names = sorted({name.strip().removeprefix("#").lower() for tag in tags for name in tag.split(",")} - {""})
    if len(names) > MOST_TAGS or not all(re.fullmatch(r"\w[\w./:+-]{0,63}", name) for name in names):
        raise InputError("bad_tag", f"A note takes up to {MOST_TAGS} tags, each one word of up to 64 characters.")
    if names:
        for tag in filter(str.strip, tags):
            checked_text(tag, private, "tag")
    return names


def _labels(kind: str | None, priority: int | None, tags: Sequence[str] | None, private: bool) -> dict[str, Any]:
    """Check the labels that were given, and return them as fields."""
    if kind not in (None, *KINDS):
        raise InputError("bad_kind", f"A note's kind is {' or '.join(KINDS)}, not {kind!r}.")
    if priority not in (None, *PRIORITIES) or isinstance(priority, bool):
        raise InputError("bad_priority", f"A priority runs from 0, the highest, to 4. {priority} is not one.")
    labels = {"kind": kind, "priority": priority, "tags": None if tags is None else tag_names(tags, private)}
    return {name: value for name, value in labels.items() if value is not None}
