"""Store new notes. A repeat is merged into the note that it repeats, and a note that is much alike is pointed out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from myc.memory.notes import captures, neighbours, reading, repeats, writing
from myc.memory.notes.writing import Draft
from myc.memory.records import Anchor, Edit, Note, with_anchors
from myc.memory.service.request import Request, use_case
from myc.memory.service.similar_notes import Similar, similar_notes
from myc.memory.storage.ids import new_id
from myc.workspace.errors import InputError
from myc.workspace.text import Lines, one_item, stacked

if TYPE_CHECKING:
    from myc.indexer.targets import Target
    from myc.memory.notes.attaching import Attacher

_MOST_REMARKS = 20


class Remembered(NamedTuple):
    note: Note
    # Whether the draft repeated this note, so that no new one was stored.
    merged: bool
    similar: tuple[Similar, ...] = ()


class _Checked(NamedTuple):
    label: str
    edit: Edit
    targets: list[Target]
    # These name the note, so they are passed on only once it is stored.
    warnings: list[str]

    @property
    def text(self) -> str:
        return str(self.edit.fields["text"])

    @property
    def identity(self) -> tuple[object, ...]:
        code = frozenset((target.path, target.lines) for target in self.targets)
        return repeats.plain(self.text), code, self.edit.fields.get("session"), self.edit.private


class _OvertakenError(Exception):
    """Another process has stored one of the texts since they were looked for."""


def store(request: Request, drafts: Sequence[Draft]) -> list[Remembered]:
    """Store all of the drafts, or none. There is one row for each."""
    return _with_similar_notes(request, _store(request, drafts))


@use_case
def _store(request: Request, drafts: Sequence[Draft]) -> list[Remembered]:
    checked = [_checked(request, draft) for draft in drafts]
    while True:
        with suppress(_OvertakenError):
            batch = _Batch(request)
            for each in checked:
                with _naming(each.label):
                    batch.add(each)
            return batch.write()


@use_case
def _with_similar_notes(request: Request, rows: list[Remembered]) -> list[Remembered]:
    similar = similar_notes(request, [row.note for row in rows if not row.merged])
    return [row if row.merged else row._replace(similar=similar.get(row.note.id, ())) for row in rows]


def _checked(request: Request, draft: Draft) -> _Checked:
    warnings: list[str] = []
    with _naming(draft.label):
        if draft.passage is not None:
            from myc.memory.service.passage_notes import completed

            draft = completed(request, draft, draft.passage)
        edit = writing.new_note(draft, request.session, warnings.append)
        targets = dict.fromkeys(request.current.anchor_target(anchor) for anchor in draft.anchors)
    return _Checked(draft.label, edit, list(targets), warnings)


@contextmanager
def _naming(label: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if not label:
            raise
        cause = Lines(f"{one_item(label)}: {one_item(error.message)}")
        way_past = ' `"private": true` on that line lets it through.' if error.code == "secret" else ""
        raise InputError(error.code, stacked(cause, f"Nothing was stored.{way_past}")) from None


class _Batch:
    """Decides without the log's lock, so that no other writer waits, and checks under it that nothing came between."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._position = request.current.log.position()
        self._view = request.current.view
        self._attacher: Attacher | None = None
        self._edits: list[Edit] = []
        self._anchors: dict[str, Anchor] = {}
        # Each note that is stored or repeated, by the identity of its drafts, and its labels so far.
        self._notes: dict[tuple[object, ...], str] = {}
        self._labels: dict[str, dict[str, Any]] = {}
        self._texts: set[str] = set()
        self._rows: list[tuple[str, bool]] = []
        self._warnings: list[str] = []
        self._remarks: list[str] = []

    def add(self, draft: _Checked) -> None:
        self._texts.add(repeats.plain(draft.text))
        note, effects = self._notes.get(draft.identity), []
        if note is None and (stored := self._repeated_by(draft)):
            note = stored.id
            self._labels[note] = {"kind": stored.kind, "priority": stored.priority, "tags": list(stored.tags)}
            effects = self._confirm(stored, draft)
        self._rows.append((note or draft.edit.item, note is not None))
        self._notes[draft.identity] = note or draft.edit.item
        if note is None:
            self._create(draft)
        else:
            effects = [*self._relabel(note, draft), *effects]
            self._remark(draft, " ".join([f"This repeats {note}, and was merged into it.", *effects]))
            self._warnings += [warning.replace(draft.edit.item, note) for warning in draft.warnings]

    def write(self) -> list[Remembered]:
        if self._attacher:
            self._attacher.write(*self._edits, check=self._check_is_first)
        elif self._edits:
            with self._view.log.transaction():
                self._check_is_first()
                self._view.log.write(self._edits)
            self._view.catch_up()
        if (more := len(self._remarks) - _MOST_REMARKS) > 0:
            self._remarks[_MOST_REMARKS:] = [f"{more:,} more repeat a note. In JSON, `merged` says which were merged."]
        self._request.warnings += dict.fromkeys([*self._warnings, *self._remarks])
        notes = with_anchors(reading.with_ids(self._view, self._labels), list(self._anchors.values()))
        by_id = {note.id: note for note in notes}
        return [Remembered(by_id[note], merged) for note, merged in self._rows]

    def _check_is_first(self) -> None:
        if neighbours.was_written_since(self._view, self._position, self._texts, self._labels):
            raise _OvertakenError

    def _create(self, draft: _Checked) -> None:
        edit = draft.edit
        self._edits.append(edit)
        self._labels[edit.item] = dict(edit.fields)
        self._warnings += draft.warnings
        for target in draft.targets:
            self._attach(new_id("anchor"), edit.item, target, edit.private)

    def _attach(
        self,
        anchor: str,
        note: str,
        target: Target,
        private: bool,
        wording: str | None = None,
        was: Anchor | None = None,
    ) -> None:
        self._attacher = self._attacher or self._request.current.new_attacher()
        self._anchors[anchor] = self._attacher.attach(anchor, note, target, private, wording, was)

    def _repeated_by(self, draft: _Checked) -> Note | None:
        """The live note that the draft repeats, with its anchors. One that is out of use is only pointed out."""
        current, session = self._request.current, draft.edit.fields.get("session")
        notes = neighbours.with_the_text(self._view, draft.text, {target.path for target in draft.targets})
        alike = [note for note in notes if note.session == session and note.private == draft.edit.private]
        visible = {note.id for note in current.notes.with_ids([note.id for note in alike])} if alike else set()
        live = [note for note in alike if note.id in visible and not note.private_edit]
        if live and draft.targets:
            live = with_anchors(
                live, current.statuses.without_waiting(visible.intersection(n.id for n in live), self._request.warn)
            )
        for note in live:
            if self._has_anchors_at(note, draft.targets) and self._still_says(note, draft.text):
                return note
        for note in notes:
            if remark := _why_out_of_use(note):
                self._remark(draft, f"{draft.edit.item} was stored. {note.id} says the same, {remark}")
                break
        return None

    def _has_anchors_at(self, note: Note, targets: list[Target]) -> bool:
        matched = [self._target_of(anchor, targets) for anchor in note.anchors]
        return {each and (each.path, each.lines) for each in matched} == {(each.path, each.lines) for each in targets}

    def _target_of(self, anchor: Anchor, targets: list[Target]) -> Target | None:
        place = anchor.place
        for target in targets:
            if place is None or place.path != target.path:
                continue
            if target.lines == (place.start, place.end):
                return target
            if target.lines is None and captures.captures_of(self._view, anchor.id)[-1].whole_file:
                return target
        return None

    def _still_says(self, note: Note, text: str) -> bool:
        """The view shows the text for the code that was here when it was last judged, which may be other code."""
        wording = self._view.wording_of(note.id, {anchor.id: anchor.confirmation for anchor in note.anchors})
        return not wording.retracted and repeats.plain(wording.text.fields["text"]) == repeats.plain(text)

    def _confirm(self, note: Note, draft: _Checked) -> list[str]:
        """To say a thing again about today's code is to vouch for it there. Return what to tell the writer."""
        self._anchors |= {anchor.id: anchor for anchor in note.anchors}
        stale = [anchor for anchor in note.anchors if anchor.status != "fresh" or anchor.suspect]
        if not stale:
            return []
        try:
            self._request.current.check_may_confirm()
        except InputError as error:
            if error.code != "needs_person":
                raise
            return ["Its code has changed, and stays in doubt until a person confirms it."]
        wording = self._view.wording_of(note.id, {anchor.id: anchor.confirmation for anchor in note.anchors}).text.id
        for anchor in stale:
            if target := self._target_of(anchor, draft.targets):
                self._attach(anchor.id, note.id, target, note.private, wording, was=anchor)
        return ["It is now confirmed for today's code."]

    def _relabel(self, note: str, draft: _Checked) -> list[str]:
        changed = repeats.joined_labels(self._labels[note], draft.edit.fields)
        if not changed:
            return []
        if len(changed.get("tags", ())) > writing.MOST_TAGS:
            raise InputError(
                "bad_tag",
                f"This repeats a note, and together they have more than {writing.MOST_TAGS} tags. Give fewer.",
            )
        self._labels[note] |= changed
        vouched = {"not_secret": True} if draft.edit.fields.get("not_secret") else {}
        self._edits.append(Edit("note", note, changed | vouched, draft.edit.private))
        said = (f"{name} {', '.join(value) if name == 'tags' else value}" for name, value in changed.items())
        return [f"It now has {' and '.join(said)}."]

    def _remark(self, draft: _Checked, remark: str) -> None:
        self._remarks.append(f"{draft.label}: {remark}" if draft.label else remark)


def _why_out_of_use(note: Note) -> str | None:
    if note.pending:
        return None if note.retracted else f"and is waiting for review. `myc review reject {note.id}` drops it."
    if note.retracted:
        return f"and was retracted. `myc show {note.id}` prints it."
    return None if note.live else f"and was superseded. `myc show {note.id}` says by which note."
