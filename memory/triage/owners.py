"""The note or task that an anchor belongs to, as triage shows it."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from myc.memory.notes import reading
from myc.memory.notes.view import NoteView
from myc.memory.records import is_task_id, marks
from myc.memory.tasks import graph


class Owner(NamedTuple):
    text: str
    marks: tuple[str, ...]
    # Set where only one agent session sees the note.
    session: str | None = None


def owners_of(view: NoteView, ids: Collection[str]) -> dict[str, Owner]:
    """Call this once the statuses are current, since they choose a note's text."""
    owners = {note.id: Owner(note.text, tuple(marks(note)), note.session) for note in reading.with_ids(view, ids)}
    tasks = (graph.get(view.log, each) for each in ids if is_task_id(each))
    return owners | {task.id: Owner(task.title, ("[task]",)) for task in tasks}
