"""Use cases that take the id of any kind of item."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from myc.memory.service import notes, tasks
from myc.memory.service.notes import WholeNote
from myc.memory.service.request import Request, use_case
from myc.memory.tasks import graph
from myc.memory.tasks.graph import Details
from myc.workspace.errors import InputError

if TYPE_CHECKING:
    from myc.memory.sessions.episodes import WholeEpisode
    from myc.memory.statuses.comparison import Comparison


class Changes(NamedTuple):
    """None leaves a field as it is."""

    # A note's text, or a task's description.
    text: str | None = None
    priority: int | None = None
    # For notes.
    kind: str | None = None
    tags: Sequence[str] | None = None
    # For tasks.
    title: str | None = None
    status: str | None = None
    parent: str | None = None
    comment: str | None = None


@use_case
def show(request: Request, item_id: str) -> WholeNote | Details | Comparison | WholeEpisode:
    """A note, a task, an anchor or an episode."""
    written = item_id.strip().lower()
    if written.startswith("sess-"):
        from myc.memory.sessions import episodes

        return episodes.read(episodes.find(request.workspace, written))
    log = request.current.log
    if graph.is_task(log, item_id):
        return tasks.show(request, item_id)
    if request.current.view.kind_of(written) == "anchor":
        from myc.memory.service import anchors

        return anchors.compare(request, written)
    return notes.show(request, item_id)


@use_case
def update(
    request: Request, item_id: str, changes: Changes, *, not_secret: bool = False, confirm: bool = False
) -> WholeNote | Details:
    """Change a note or a task. With `confirm`, a note's anchors are confirmed too."""
    text, priority, kind, tags, title, status, parent, comment = changes
    is_for_a_note = _is_any_given(kind, tags)
    is_for_a_task = _is_any_given(title, status, parent, comment)
    log = request.current.log
    if graph.is_task(log, item_id):
        if confirm:
            raise InputError("usage", "--confirm is for notes. For a task's anchor, use `myc anchor confirm`.")
        if is_for_a_note or not _is_any_given(*changes):
            raise InputError("usage", "For a task, give --title, --text, --priority, --status, --parent or --comment.")
        return tasks.update(
            request,
            item_id,
            title=title,
            description=text,
            priority=priority,
            status=status,
            parent=parent,
            comment=comment,
            not_secret=not_secret,
        )
    if is_for_a_task:
        note = request.current.view.full_id("note", item_id)
        raise InputError("usage", f"--title, --status, --parent and --comment are for tasks, and {note} is a note.")
    if confirm:
        from myc.memory.service.triage import update_and_confirm

        return update_and_confirm(
            request, item_id, text, kind=kind, priority=priority, tags=tags, not_secret=not_secret
        )
    if not _is_any_given(*changes):
        raise InputError("usage", "Say what to change: --text, --kind, --priority or --tag.")
    return notes.update(request, item_id, text, kind=kind, priority=priority, tags=tags, not_secret=not_secret)


def _is_any_given(*values: object) -> bool:
    return any(value is not None for value in values)
