"""Add, change, claim and read tasks."""

from collections.abc import Sequence
from typing import NamedTuple

from myc.memory.records import DEFAULT_PRIORITY
from myc.memory.service.paging import Page
from myc.memory.service.request import Request, use_case
from myc.memory.storage.ids import new_id
from myc.memory.storage.texts import checked_text, screened
from myc.memory.tasks import claims, graph
from myc.memory.tasks.claims import DEFAULT_LEASE_SECONDS
from myc.memory.tasks.graph import Details, Task
from myc.workspace.text import counted

_MOST_NAMED = 10


class Ready(NamedTuple):
    tasks: list[Task]
    # Tens of thousands may be ready, so those before and after the page are not counted.
    is_any_ready: bool
    has_more: bool


@use_case
def add(
    request: Request,
    title: str,
    *,
    description: str | None = None,
    priority: int | None = None,
    parent: str | None = None,
    blocked_by: Sequence[str] = (),
    anchors: Sequence[str] = (),
    not_secret: bool = False,
) -> Details:
    current = request.current
    priority = DEFAULT_PRIORITY if priority is None else priority
    task = graph.new_task(current.log, title, description, priority, parent, blocked_by)
    (task,) = screened(task, request.warn, not_secret=not_secret, is_new=True)
    if anchors:
        attacher = current.new_attacher()
        for target in dict.fromkeys(map(current.anchor_target, anchors)):
            attacher.attach(new_id("anchor"), task.item, target, task.private)
        attacher.write(task)
    else:
        current.log.write([task])
    return _after_writing(request, task.item)


@use_case
def update(
    request: Request,
    task_id: str,
    *,
    title: str | None = None,
    description: str | None = None,
    priority: int | None = None,
    status: str | None = None,
    parent: str | None = None,
    comment: str | None = None,
    not_secret: bool = False,
) -> Details:
    """Change what is given. An empty `parent` makes it a task of its own."""
    task = graph.update(
        request.current.log,
        task_id,
        request.author,
        request.warn,
        not_secret=not_secret,
        title=title,
        description=description,
        priority=priority,
        status=status,
        parent=parent,
        comment=comment,
    )
    if status == "closed":
        _warn_of_unfinished(request, task.id)
    return _after_writing(request, task.id)


@use_case
def depend(request: Request, task_id: str, blocker: str, *, remove: bool = False) -> Details:
    return _after_writing(request, graph.depend(request.current.log, task_id, blocker, remove=remove).id)


@use_case
def show(request: Request, task_id: str) -> Details:
    log = request.current.log
    task = graph.get(log, task_id)
    return graph.details(log, task, request.current.statuses.current_for([task.id]).of_notes([task.id]))


@use_case
def listed(request: Request, status: str | None = None) -> Page[Task]:
    """By default, all but the closed, most urgent first."""
    tasks = graph.listed(request.current.log, status)
    if not tasks and status not in (None, *graph.STATUSES):
        request.warn(f"No task has the status {status!r}. The usual ones are {', '.join(graph.STATUSES)}.")
    return request.paging.page(tasks)


@use_case
def ready(request: Request, most: int | None = None) -> Ready:
    """The tasks that nothing blocks and nobody holds. `most` bounds the page if the request has no limit."""
    offset, most = request.paging.offset, request.paging.limit or most
    found = claims.ready(request.current.log, offset + most + 1 if most else -1)
    tasks = found[offset:][:most]
    return Ready(tasks, bool(found), offset + len(tasks) < len(found))


@use_case
def claim_next(request: Request, holder: str | None = None, seconds: int = DEFAULT_LEASE_SECONDS) -> Task | None:
    """Take the first task that is ready, if there is one."""
    return _claim(request, None, holder, seconds)


@use_case
def claim(request: Request, task_id: str, holder: str | None = None, seconds: int = DEFAULT_LEASE_SECONDS) -> Details:
    _claim(request, task_id, holder, seconds)
    return _after_writing(request, task_id)


@use_case
def renew(request: Request, task_id: str, holder: str | None = None, seconds: int = DEFAULT_LEASE_SECONDS) -> Details:
    return _after_writing(request, claims.renew(request.current.log, task_id, _holder(request, holder), seconds).id)


@use_case
def release(request: Request, task_id: str, holder: str | None = None) -> Details:
    return _after_writing(request, claims.release(request.current.log, task_id, _holder(request, holder)).id)


@use_case
def _after_writing(request: Request, task_id: str) -> Details:
    log = request.current.log
    task = graph.get(log, task_id)
    return graph.details(log, task, request.current.statuses.without_waiting([task.id], request.warn))


def _warn_of_unfinished(request: Request, task_id: str) -> None:
    if left := graph.unfinished_descendants(request.current.log, task_id):
        named = ", ".join(f"{task.id} {task.title[:60]!r}" for task in left[:_MOST_NAMED])
        more = f" and {len(left) - _MOST_NAMED:,} more" if len(left) > _MOST_NAMED else ""
        request.warn(
            f"{task_id} was closed over {counted(len(left), 'unfinished task')}: {named}{more}."
            f" Close each one too, or undo this with `myc update {task_id} --status open`."
        )


def _claim(request: Request, task_id: str | None, holder: str | None, seconds: int) -> Task | None:
    log = request.current.log
    if log.is_spool:
        request.warn("This worktree cannot write to the shared store, so another agent may claim the same task.")
    return claims.claim(log, task_id, _holder(request, holder), seconds)


def _holder(request: Request, given: str | None) -> str:
    """The name travels in git, so it is checked like any other text."""
    return checked_text(given, False, "holder's name") if given else request.author
