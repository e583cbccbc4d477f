"""Commands for tasks."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence

from myc.cli.command import Answer, Argument, Context, at_least, command
from myc.cli.commands.options import ANCHORS, PRIORITY, id_of
from myc.cli.output import DEFAULT_BUDGET, count_within
from myc.cli.reading import given_text
from myc.cli.views.items import task_text, whole_task
from myc.memory.records import DEFAULT_PRIORITY
from myc.memory.tasks import claims, graph
from myc.memory.tasks.graph import Task
from myc.workspace.text import counted, printable

# In bytes. It bounds how many rows a budget can hold.
_SHORTEST_ROW = 20
_ID = id_of("a task", "task")
_AS = Argument("--as", dest="holder", metavar="NAME", help="who holds it (default: the agent session, or you)")
_LEASE = Argument(
    "--lease",
    type=at_least(1),
    default=claims.DEFAULT_LEASE_SECONDS,
    metavar="SECONDS",
    help="how long the claim lasts (default: %(default)s)",
)


@command(
    Argument("title", metavar="TITLE", help="what is to be done"),
    Argument("--text", metavar="TEXT", help="a description, or - for stdin"),
    Argument(
        "--parent", metavar="ID", offers=("task",), help="the task that it is part of, and whose blockers it inherits"
    ),
    Argument(
        "--blocked-by",
        action="append",
        default=[],
        metavar="ID",
        offers=("task",),
        help="a task that it waits for; may be repeated",
    ),
    PRIORITY,
    ANCHORS,
    example='myc task add "Round once" --priority 1 --anchor src/cart.py::total',
)
def task_add(context: Context, options: Namespace) -> Answer:
    """Add a task."""
    task = graph.add(
        context.checkout,
        options.title,
        description=options.text and given_text(options.text),
        priority=DEFAULT_PRIORITY if options.priority is None else options.priority,
        parent=options.parent,
        blocked_by=options.blocked_by,
        anchors=options.anchor,
    )
    return _whole(context, task)


@command(
    _ID,
    id_of("the task that it waits for", "task", name="blocker"),
    Argument("--remove", action="store_true", help="take the edge away"),
    example="myc task dep t-3f9a t-77b1",
)
def task_dep(context: Context, options: Namespace) -> Answer:
    """Make a task wait for another. A cycle is refused, and shown."""
    return _whole(context, graph.depend(context.checkout, options.id, options.blocker, remove=options.remove))


@command(
    Argument("--status", metavar="S", help=f"one of: {', '.join(graph.STATUSES)}"),
    example="myc task list",
    pages="tasks",
)
def task_list(context: Context, options: Namespace) -> Answer:
    """List the tasks that are not closed, most urgent first."""
    tasks = graph.listed(context.checkout, options.status)
    return _listing(context.page(tasks), f"{counted(len(tasks), 'task')}.")


@command(
    Argument("--claim", action="store_true", help="take the first, so that no other agent does"),
    _AS,
    _LEASE,
    example="myc ready --claim",
    pages="tasks",
)
def ready(context: Context, options: Namespace) -> Answer:
    """List the tasks that nothing blocks and nobody holds."""
    if options.claim:
        taken = claims.claim(context.checkout, None, options.holder, options.lease)
        return _listing([taken] if taken else [], "" if taken else "No task is ready.")
    # Only what can be shown is fetched, since tens of thousands may be ready. So the rest are not counted.
    budget = options.budget or DEFAULT_BUDGET
    most = options.limit or (None if options.json else budget // _SHORTEST_ROW)
    found = claims.ready(context.checkout, options.offset + most + 1 if most else -1)
    tasks = found[options.offset :][:most]
    if not options.json:
        tasks = tasks[: count_within([printable(task_text(task)) for task in tasks], budget) or 1]
    footer = "" if found else "No task is ready."
    if (last := options.offset + len(tasks)) < len(found):
        footer = f"More are ready. Go on with --offset {last}."
        if options.json:
            context.warn(footer)
    return _listing(tasks, footer)


@command(_ID, _AS, _LEASE, example="myc task claim t-3f9a")
def task_claim(context: Context, options: Namespace) -> Answer:
    """Take a particular task, if it is ready."""
    claims.claim(context.checkout, options.id, options.holder, options.lease)
    return whole_task(graph.details(context.checkout, options.id))


@command(_ID, _AS, _LEASE, example="myc task renew t-3f9a --lease 7200")
def task_renew(context: Context, options: Namespace) -> Answer:
    """Extend your claim on a task."""
    return _whole(context, claims.renew(context.checkout, options.id, options.holder, options.lease))


@command(_ID, _AS, example="myc task release t-3f9a")
def task_release(context: Context, options: Namespace) -> Answer:
    """Give up your claim on a task."""
    return _whole(context, claims.release(context.checkout, options.id, options.holder))


@command(_ID, Argument("--comment", metavar="TEXT", help="why, or how"), example="myc close t-3f9a")
def close(context: Context, options: Namespace) -> Answer:
    """Close a task, which frees those that waited for it."""
    return _whole(context, graph.update(context.checkout, options.id, status="closed", comment=options.comment))


def _whole(context: Context, task: Task) -> Answer:
    return whole_task(graph.details(context.checkout, task.id))


def _listing(tasks: Sequence[Task], footer: str) -> Answer:
    return Answer({"tasks": [task._asdict() for task in tasks]}, map(task_text, tasks), footer)
