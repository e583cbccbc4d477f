"""Commands that take the id of any kind of item."""

from __future__ import annotations

from argparse import Namespace

from myc.cli.command import Answer, Argument, Context, command
from myc.cli.commands.options import KIND, PRIORITY, id_of
from myc.cli.reading import given_text
from myc.cli.views.items import whole_episode, whole_note, whole_task
from myc.workspace.errors import InputError

_FOR_TASKS = ("title", "status", "parent", "comment")
_FOR_NOTES = ("kind", "tags")


@command(id_of("a note, an anchor, a task or an episode", "note", "anchor", "task"), example="myc show n-3f9a")
def show(context: Context, options: Namespace) -> Answer:
    """Print a note whole, with its anchors and earlier texts, or any other item."""
    from myc.memory import notes
    from myc.memory.tasks import graph

    checkout, written = context.checkout, options.id.strip().lower()
    if written.startswith("sess-"):
        from myc.memory.sessions import episodes

        episode = episodes.find(checkout.workspace, written)
        return whole_episode(episode, episodes.read(episode))
    if graph.is_task(checkout, options.id):
        return whole_task(graph.details(checkout, options.id))
    if checkout.log.kind_of(written) == "anchor":
        from myc.cli.commands.anchors import anchor_show

        return anchor_show.run(context, Namespace(anchor=written))
    return whole_note(checkout, notes.show(checkout, options.id))


@command(
    id_of("a note or a task", "note", "task"),
    Argument("--text", metavar="TEXT", help="the new text, or - for stdin"),
    KIND,
    PRIORITY,
    Argument("--tag", action="append", dest="tags", metavar="TAG", help="replaces the tags; may be repeated, or empty"),
    Argument("--title", metavar="TITLE", help="for a task"),
    Argument("--status", choices=("open", "closed"), help="for a task"),
    Argument("--parent", metavar="ID", offers=("task",), help="for a task; empty for none"),
    Argument("--comment", metavar="TEXT", help="add one to a task"),
    example='myc update n-3f9a --text "Round once, at the end"',
)
def update(context: Context, options: Namespace) -> Answer:
    """Change a note or a task. The earlier text is kept."""
    from myc.memory.tasks import graph

    return (
        _update_task(context, options)
        if graph.is_task(context.checkout, options.id)
        else _update_note(context, options)
    )


def _update_task(context: Context, options: Namespace) -> Answer:
    from myc.memory.tasks import graph

    if _any_given(options, *_FOR_NOTES) or not _any_given(options, "text", "priority", *_FOR_TASKS):
        raise InputError("usage", "For a task, give --title, --text, --priority, --status, --parent or --comment.")
    changes = {name: getattr(options, name) for name in ("priority", *_FOR_TASKS)}
    task = graph.update(context.checkout, options.id, description=options.text and given_text(options.text), **changes)
    return whole_task(graph.details(context.checkout, task.id))


def _update_note(context: Context, options: Namespace) -> Answer:
    from myc.memory import notes

    if _any_given(options, *_FOR_TASKS):
        note = context.checkout.log.full_id("note", options.id)
        raise InputError("usage", f"--title, --status, --parent and --comment are for tasks, and {note} is a note.")
    if not _any_given(options, "text", "priority", *_FOR_NOTES):
        raise InputError("usage", "Say what to change: --text, --kind, --priority or --tag.")
    labels = {name: getattr(options, name) for name in ("priority", *_FOR_NOTES)}
    text = options.text and given_text(options.text)
    return whole_note(context.checkout, notes.update(context.checkout, options.id, text, **labels))


def _any_given(options: Namespace, *names: str) -> bool:
    return any(getattr(options, name) is not None for name in names)
