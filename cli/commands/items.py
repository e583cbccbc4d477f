"""Commands that take the id of any kind of item."""

from __future__ import annotations

from argparse import Namespace

from myc.cli.command import Answer, Argument, Context, command
from myc.cli.commands.options import KIND, NOT_SECRET, PRIORITY, id_of
from myc.cli.reading import given_text
from myc.cli.views import items as views
from myc.memory.service import items


@command(id_of("a note, an anchor, a task or an episode", "note", "anchor", "task"), example="myc show n-3f9a")
def show(context: Context, options: Namespace) -> Answer:
    """Print a note whole, with its anchors and earlier texts, or any other item."""
    return views.whole(items.show(context.request, options.id))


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
    Argument("--confirm", action="store_true", help="also vouch that the note holds for its code as it is now"),
    NOT_SECRET,
    example='myc update n-3f9a --text "Round once, at the end"',
)
def update(context: Context, options: Namespace) -> Answer:
    """Change a note or a task. The earlier text is kept."""
    given = items.Changes._make(getattr(options, name) for name in items.Changes._fields)
    changes = given._replace(text=options.text and given_text(options.text))
    return views.whole(
        items.update(context.request, options.id, changes, not_secret=options.not_secret, confirm=options.confirm)
    )
