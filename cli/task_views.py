"""How tasks look, as JSON and as text."""

from __future__ import annotations

from myc.cli import views
from myc.cli.command import Answer
from myc.memory.tasks.graph import Details, Task


def task_text(task: Task) -> str:
    state = (
        f"held by {task.holder}"
        if task.holder
        else "blocked"
        if task.blocked and task.status == "open"
        else task.status
    )
    return f"{task.id} [P{task.priority}] [{state}] {task.title}"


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
