"""How one note, task or episode looks when it is shown whole, as JSON and as text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.cli import views
from myc.cli.command import Answer
from myc.cli.output import DEFAULT_BUDGET
from myc.memory.records import Note, marks, tag

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout
    from myc.memory.sessions.episodes import Episode
    from myc.memory.tasks.graph import Details, Task


def whole_note(checkout: Checkout, note: Note) -> Answer:
    from myc.memory.links import links_of
    from myc.memory.notes import earlier_texts

    links, earlier = links_of(checkout, [note.id]), earlier_texts(checkout, note)
    heading = (note.id, tag(note.status), *marks(note), *(f"#{name}" for name in note.tags), f"written {note.created}")
    rows = [
        " ".join(filter(None, heading)),
        note.text,
        *map(views.anchor_text, note.anchors),
        *map(views.link_text, links),
        *(f"earlier: {text}" for text in reversed(earlier)),
    ]
    data = {**views.note_data(note), "links": [link._asdict() for link in links], "earlier_texts": earlier}
    return Answer(data, rows)


def whole_episode(episode: Episode, text: str) -> Answer:
    """The text form has only the end: agents are told of this command, and it must not fill their context again."""
    heading = f"{episode.id}  {episode.agent} session {episode.session}, saved {episode.time} ({episode.reason})"
    end = text.encode()[-DEFAULT_BUDGET:].decode(errors="ignore")
    cut = f"{len(text) - len(end):,} earlier characters left out. Add --json for all, or search {episode.path}."
    return Answer({**episode._asdict(), "text": text}, [heading, end.rstrip("\n")], cut if end != text else "")


def task_text(task: Task) -> str:
    return f"{task.id} [P{task.priority}] [{task.state}] {task.title}"


def whole_task(details: Details) -> Answer:
    task = details.task
    lists = {
        "parent": [task.parent] if task.parent else [],
        "children": details.children,
        "blocked by": details.blocked_by,
        "labels": details.labels,
        "related": details.related,
        "claims that lost": details.lost_claims,
    }
    rows = [task_text(task), *(f"{name}: {', '.join(items)}" for name, items in lists.items() if items)]
    rows += [f"{name}: {text}" for name, text in details.texts.items()]
    rows += [f"{comment['author']}, {comment['time']}: {comment['text']}" for comment in details.comments]
    rows += [*map(views.anchor_text, details.anchors), *(f"earlier: {text}" for text in details.earlier_texts)]
    data = {**task._asdict(), **details._asdict(), "anchors": list(map(views.anchor_data, details.anchors))}
    del data["task"]
    return Answer(data, rows)
