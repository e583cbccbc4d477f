"""Add, change and read tasks."""

import os
import time
from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from myc.memory.records import PRIORITIES, Anchor, Edit, Warn, folded, is_task_id, members
from myc.memory.storage import ids
from myc.memory.storage.local_log import LocalLog
from myc.memory.storage.task_tables import DONE
from myc.memory.storage.texts import checked_text, screened
from myc.memory.tasks.rivals import live_claims
from myc.workspace.errors import InputError
from myc.workspace.secrets.titled import find_secret_under
from myc.workspace.text import timestamp

# What `listed` takes. An import may have brought others.
STATUSES = ("open", "in_progress", "blocked", "closed", "all")


class Task(NamedTuple):
    id: str
    title: str
    priority: int
    # `open`, `closed`, `in_progress` while it is claimed, or a status that came with an import.
    status: str
    parent: str | None
    blocked: bool
    holder: str | None
    # When the claim runs out, in seconds since the epoch.
    lease: float | None
    # Whether it is put off for now, by itself or with an ancestor.
    deferred: bool = False
    # Whether it stays on this machine.
    private: bool = False
    # Whether it is shared, but for some of what it says now.
    private_edit: bool = False

    @property
    def state(self) -> str:
        """In words, for a person."""
        if self.holder:
            return f"held by {self.holder}"
        if self.status != "open":
            return self.status
        return "blocked" if self.blocked else "deferred" if self.deferred else "open"


class Details(NamedTuple):
    task: Task
    # Its description and whatever else was written about it, by name.
    texts: dict[str, Any]
    labels: list[str]
    blocked_by: list[str]
    children: list[str]
    related: list[str]
    comments: list[dict[str, Any]]
    anchors: list[Anchor]
    # Values that a later or a concurrent edit replaced, oldest first.
    earlier_texts: list[str]
    # The people or sessions whose claims lost to the holder's, and have not run out.
    lost_claims: list[str]


def new_task(
    log: LocalLog, title: str, description: str | None, priority: int, parent: str | None, blocked_by: Sequence[str]
) -> Edit:
    fields = checked_fields({"title": title, "priority": priority, "text:description": description}, {})
    if parent is not None:
        fields["parent"] = full_id(log, parent)
    fields |= {f"needs:{full_id(log, blocker)}": True for blocker in blocked_by}
    return Edit("task", ids.new_id("task"), fields, private=False)


def update(
    log: LocalLog,
    written: str,
    author: str,
    warn: Warn,
    *,
    not_secret: bool = False,
    title: str | None = None,
    description: str | None = None,
    priority: int | None = None,
    status: str | None = None,
    parent: str | None = None,
    comment: str | None = None,
) -> Task:
    """An empty `parent` makes it a task of its own. Only what differs is written."""
    task = full_id(log, written)
    before = fields_of(log, task)
    fields = checked_fields(
        {"title": title, "priority": priority, "text:description": description, "status": status}, before
    )
    heading = fields.get("title", before["title"])
    if comment is not None:
        said = {"author": author, "time": timestamp(), "text": checked_text(comment, False, "comment", title=heading)}
        fields[f"comment:{os.urandom(6).hex()}"] = said
    with log.transaction():
        if parent is not None:
            fields["parent"] = _without_cycle(log, task, full_id(log, parent)) if parent else None
        current = {"status": "open", **fields_of(log, task)}
        # Finishing or reopening a task ends every claim on it. Opening it also ends a deferral.
        if status:
            fields |= ending(members(current, "claim"))
        if status == "open":
            fields["not_before"] = None
        if not_secret:
            # The same text may have been kept private before, so it is written again.
            current |= dict.fromkeys(("title", "text:description"))
        if changed := {name: value for name, value in fields.items() if value != current.get(name)}:
            edit = Edit("task", task, changed, log.history(task)[0].private)
            log.write(screened(edit, warn, not_secret=not_secret, is_new=False, title=heading))
            if edit.private and (not_secret or title is not None or description is not None):
                warn(f"{task} is private, and stays so. To share it, add it again, and `myc purge {task}`.")
    return get(log, task)


def depend(log: LocalLog, written: str, blocker: str, *, remove: bool = False) -> Task:
    task = full_id(log, written)
    # An edge can outlive its target, which may have been purged or never imported.
    if not (remove and blocker in members(fields_of(log, task), "needs")):
        blocker = full_id(log, blocker)
    with log.transaction():
        is_needed = blocker in members(fields_of(log, task), "needs")
        if remove and is_needed:
            write(log, task, {f"needs:{blocker}": False})
        elif not remove and not is_needed:
            write(log, task, {f"needs:{_without_cycle(log, task, blocker)}": True})
    return get(log, task)


def get(log: LocalLog, written: str) -> Task:
    return select(log, "id = ?", full_id(log, written))[0]


def listed(log: LocalLog, status: str | None = None) -> list[Task]:
    """By default, all but the closed. `blocked` selects those that wait for another, and `deferred` those put off."""
    tasks = select(log, "status != 'closed'" if status not in ("closed", "all") else "TRUE")
    return [
        task
        for task in tasks
        if status in (None, "all", task.status, task.blocked and "blocked", task.deferred and "deferred")
    ]


def unfinished_descendants(log: LocalLog, task: str) -> list[Task]:
    """At any depth, also beneath a child that is closed."""
    below = "WITH RECURSIVE below (link) AS (SELECT ?1 UNION SELECT id FROM tasks JOIN below ON parent = link)"
    return select(log, f"id IN ({below} SELECT link FROM below) AND id != ?1 AND status NOT IN {DONE}", task)


def details(log: LocalLog, task: Task, anchors: list[Anchor]) -> Details:
    history = log.history(task.id)
    fields = folded(history)
    worded = (
        (name, value) for op in history for name, value in op.fields.items() if name in ("title", "text:description")
    )
    return Details(
        task,
        members(fields, "text"),
        sorted(members(fields, "label")),
        sorted(members(fields, "needs")),
        [child for (child,) in log.database.rows("SELECT id FROM tasks WHERE parent = ?", task.id)],
        sorted(members(fields, "related")),
        list(members(fields, "comment").values()),
        anchors,
        [value for name, value in worded if value and value != fields[name]],
        [claim.holder for claim in live_claims(history, time.time())[1:]],
    )


def select(log: LocalLog, condition: str, *parameters: Any, most: int = -1) -> list[Task]:
    """Most urgent first, and then oldest."""
    now = time.time()
    rows = log.database.rows(
        f"SELECT id, title, priority, status, parent, blocked, not_before, holder, lease, rivals, private, private_edit"
        f" FROM tasks WHERE {condition} ORDER BY priority, clock, id LIMIT ?",
        *parameters,
        most,
    )
    tasks = []
    for task, title, priority, status, parent, blocked, not_before, holder, lease, rivals, *privacy in rows:
        if lease <= now:
            holder = lease = None
        elif rivals and (live := live_claims(log.history(task), now)):
            holder, lease = live[0].holder, live[0].until
        status = status if holder is None else "in_progress"
        marks = map(bool, (not_before > now, *privacy))
        tasks.append(Task(task, title, priority, status, parent, bool(blocked), holder, lease, *marks))
    return tasks


def is_task(log: LocalLog, written: str) -> bool:
    """An id without its prefix is a task's only if some task has it."""
    sql = "SELECT 1 FROM tasks WHERE id = ? OR (id >= ?2 AND id < ?2 || '~') LIMIT 1"
    start = f"t-{written}".encode(errors="replace").decode()
    return is_task_id(written.lower()) or bool(written and log.database.value(sql, imported_id(written), start))


def full_id(log: LocalLog, written: str) -> str:
    """An imported task answers to its old id too."""
    known = log.database.value("SELECT id FROM tasks WHERE id = ?", imported_id(written))
    return str(known or ids.full_id(log.database, "task", written))


def imported_id(foreign: str, prefix: str = "t") -> str:
    """The same on every machine, so that two imports of one export make one task."""
    import hashlib

    return f"{prefix}-{hashlib.sha256(f'beads {foreign}'.encode(errors='replace')).hexdigest()[:12]}"


def fields_of(log: LocalLog, task: str) -> dict[str, Any]:
    return folded(log.history(task))


def write(log: LocalLog, task: str, fields: dict[str, Any]) -> None:
    if fields:
        log.write([Edit("task", task, fields, log.history(task)[0].private)])


def ending(tokens: Iterable[str]) -> dict[str, Any]:
    """The fields that end these claims."""
    return {f"claim:{token}": None for token in tokens}


def checked_fields(fields: dict[str, Any], before: dict[str, Any]) -> dict[str, Any]:
    """Check the fields that were given, and drop the others."""
    if fields.get("priority") not in (None, *PRIORITIES):
        raise InputError("bad_priority", "A priority runs from 0, the highest, to 4.")
    if fields.get("title") is not None and not fields["title"].strip():
        raise InputError("empty_title", "The title is empty. Say what is to be done.")
    given = {name: value for name, value in fields.items() if value is not None}
    for name in ("title", "status"):
        if given.get(name):
            given[name] = checked_text(given[name], False, name)
    title = given.get("title") or before["title"]
    if given.get("text:description"):
        given["text:description"] = checked_text(given["text:description"], False, "description", title=title)
    elif "title" in given and (kept := (before | given).get("text:description")) and isinstance(kept, str):
        # A new title may say what the description is.
        secret = find_secret_under(title, kept)
        if secret and secret.is_certain:
            raise InputError(
                "secret", f"Under this title, the description seems to be {secret.kind}. Replace it too, with --text."
            )
    return given


def _without_cycle(log: LocalLog, task: str, target: str) -> str:
    """A task waits for its blockers, and for whatever its parent waits for. Return the target if that cannot loop."""
    sql = (
        "SELECT blocker FROM needs WHERE task = ?1 UNION SELECT parent FROM tasks WHERE id = ?1 AND parent IS NOT NULL"
    )
    came_from = {target: task}
    pending = deque([target])
    while pending and task not in came_from:
        current = pending.popleft()
        for (following,) in log.database.rows(sql, current):
            if following not in came_from:
                came_from[following] = current
                pending.append(following)
    if task not in came_from:
        return target
    cycle = [task, came_from[task]]
    while cycle[-1] != task:
        cycle.append(came_from[cycle[-1]])
    shown = " → ".join(reversed(cycle))
    raise InputError("cycle", f"That would make a cycle of blockers and parents: {shown}. Remove one of those first.")
