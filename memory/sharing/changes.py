"""Say what some operations do to notes, in the terms that a reviewer uses.

Nothing here reads a file or a database. Accounts that are already in git are checked by writing them again, so a change
in what this returns needs a new `FORMAT` in `account_text.py`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from myc.anchors.records import Place, place_of
from myc.memory.records import Author, Operation, is_task_id

Action = Literal[
    "added", "changed", "changed and confirmed", "relabelled", "retracted", "restored", "adopted", "anchored",
    "confirmed", "re-anchored", "unanchored", "linked", "superseded", "unlinked", "altered",
]  # fmt: skip
AuthorOf = Callable[[Operation], Author | None]

_LABELS = ("kind", "priority", "tags", "session")
_ON_ANCHORS = ("anchored", "confirmed", "re-anchored", "unanchored")
_SEQUELS = (("added", "anchored"), ("changed and confirmed", "confirmed"))


class NoteChange(NamedTuple):
    # The id of a note, or of a task whose anchor changed.
    note: str
    action: Action
    # None where it was not recorded.
    author: Author | None
    # None if no text of it is known.
    text: str | None
    # The text that was replaced.
    old_text: str | None = None
    code: tuple[Place, ...] = ()
    # Where a re-anchored note was before.
    old_code: tuple[Place, ...] = ()
    # The labels that were set, such as "priority 0".
    labels: tuple[str, ...] = ()
    # For a link: the note at its other end, and that note's text.
    other: str | None = None
    other_text: str | None = None
    # Set where a concurrent change has left the note with another text than this one.
    text_now: str | None = None


def changes_in(operations: Sequence[Operation], earlier: Iterable[Operation], author_of: AuthorOf) -> list[NoteChange]:
    """In the order in which they were made. `earlier` were shared before, and give the old texts and places."""
    new = {operation.id for operation in operations}
    state, changes = _State(), list[NoteChange]()
    for operation in sorted([*earlier, *operations], key=lambda each: (each.clock, each.replica, each.id)):
        if operation.id in new:
            changes += state.changes_by(operation, author_of(operation))
        state.apply(operation)
    # A text may have a later clock than the operation that needed it, if two machines made the note.
    return _joined(each if each.text else each._replace(text=state.text_of(each.note)) for each in changes)


class _State:
    """The items as the operations so far have left them."""

    def __init__(self) -> None:
        self._fields: dict[str, dict[str, Any]] = {}
        self._texts_by_operation: dict[str, str] = {}
        self._anchors_by_note: dict[str, dict[str, None]] = {}

    def apply(self, operation: Operation) -> None:
        fields = operation.fields
        self._fields.setdefault(operation.item, {}).update(fields)
        if operation.entity == "note" and "text" in fields:
            self._texts_by_operation[operation.id] = fields["text"]
        if operation.entity == "anchor" and "note" in fields:
            self._anchors_by_note.setdefault(fields["note"], {})[operation.item] = None

    def text_of(self, item: str) -> str | None:
        return self._fields.get(item, {}).get("title" if is_task_id(item) else "text")

    def changes_by(self, operation: Operation, author: Author | None) -> Iterator[NoteChange]:
        if operation.entity == "note":
            yield from self._of_note(operation, author)
        elif operation.entity == "anchor":
            yield from self._of_anchor(operation, author)
        elif operation.entity == "link":
            yield self._of_link(operation, author)

    def _of_note(self, operation: Operation, author: Author | None) -> Iterator[NoteChange]:
        note, fields = operation.item, operation.fields
        # The text that its writer saw. A colleague's edit may lie between the two by the clock.
        old_text = self._texts_by_operation.get(fields.get("wording", "")) or self.text_of(note)
        labels = tuple(_label(name, fields[name]) for name in _LABELS if name in fields)
        change = NoteChange(note, "altered", author, fields.get("text", old_text), code=self._code_of(note))
        if "text" in fields and old_text is None and "made_on" not in fields:
            yield change._replace(action="added", labels=labels)
        elif "text" in fields:
            yield change._replace(action="changed", old_text=old_text, labels=labels)
        elif labels:
            yield change._replace(action="relabelled", labels=labels)
        if "retracted" in fields:
            yield change._replace(action="retracted" if fields["retracted"] else "restored")
        if "adopts" in fields:
            yield change._replace(action="adopted")
        if not (labels or fields.keys() & {"text", "retracted", "adopts"}):
            yield change

    def _of_anchor(self, operation: Operation, author: Author | None) -> Iterator[NoteChange]:
        fields, known = operation.fields, self._fields.get(operation.item, {})
        note = known.get("note") or fields.get("note", operation.item)
        was = (place_of(known["capture"]),) if "capture" in known else ()
        text = self._texts_by_operation.get(fields.get("wording", "")) or self.text_of(note)
        change = NoteChange(note, "altered", author, text, code=was)
        if "capture" in fields:
            place = place_of(fields["capture"])
            change = change._replace(code=(place,))
            if not was:
                yield change._replace(action="anchored")
            elif "replaces" in fields or (was[0].identity != place.identity and "same_as" not in fields):
                yield change._replace(action="re-anchored", old_code=was)
            else:
                yield change._replace(action="confirmed")
        if "removed" in fields:
            yield change._replace(action="unanchored" if fields["removed"] else "anchored")
        # The adoption of the note stands for that of its anchors.
        if not fields.keys() & {"capture", "removed", "adopts"}:
            yield change

    def _of_link(self, operation: Operation, author: Author | None) -> NoteChange:
        fields = self._fields.get(operation.item, {}) | operation.fields
        if "target" not in fields:
            return NoteChange(operation.item, "unlinked" if fields.get("removed") else "altered", author, None)
        # The note that leaves every search is the one that a reviewer has to know about.
        note, other = fields["target"], fields["source"]
        action: Action = "superseded" if fields["kind"] == "supersedes" else "linked"
        change = NoteChange(note, "unlinked" if fields.get("removed") else action, author, self.text_of(note))
        return change._replace(code=self._code_of(note), other=other, other_text=self.text_of(other))

    def _code_of(self, note: str) -> tuple[Place, ...]:
        anchors = (self._fields[anchor] for anchor in self._anchors_by_note.get(note, ()))
        return tuple(place_of(fields["capture"]) for fields in anchors if not fields.get("removed"))


def _joined(changes: Iterable[NoteChange]) -> list[NoteChange]:
    """One command writes an operation for the note and one for each anchor, which a reader sees as one change."""
    joined: list[NoteChange] = []
    latest: dict[str, int] = {}
    for change in changes:
        index = latest.get(change.note)
        if index is not None and _confirms(joined[index], change):
            joined[index] = joined[index]._replace(action="changed and confirmed", code=change.code)
        elif index is not None and _continues(joined[index], change):
            last = joined[index]
            code, old_code = dict.fromkeys(last.code + change.code), dict.fromkeys(last.old_code + change.old_code)
            joined[index] = last._replace(code=tuple(code), old_code=tuple(old_code))
        else:
            latest[change.note] = len(joined)
            joined.append(change)
    return joined


def _confirms(last: NoteChange, change: NoteChange) -> bool:
    is_the_same_hand = (last.author, last.text) == (change.author, change.text)
    return is_the_same_hand and (last.action, change.action) == ("changed", "confirmed")


def _continues(last: NoteChange, change: NoteChange) -> bool:
    if (last.author, last.text) != (change.author, change.text):
        return False
    is_the_same_again = last.action == change.action and change.action in _ON_ANCHORS
    return is_the_same_again or (last.action, change.action) in _SEQUELS


def _label(name: str, value: Any) -> str:
    if name == "tags":
        return " ".join(f"#{tag}" for tag in value) or "no tags"
    if name == "session":
        return "for one session only" if value else "for the whole project"
    return f"{name} {value}"
