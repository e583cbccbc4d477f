"""The command that says what a change puts at risk."""

from __future__ import annotations

from argparse import Namespace

from myc.cli.command import Answer, Argument, Context, at_least, command, depth
from myc.memory.service import changes
from myc.memory.service.paging import SMALLEST_BUDGET


@command(
    Argument(
        "revision",
        nargs="?",
        metavar="REV",
        offers=("revision",),
        help="all since this commit or branch (default: what is uncommitted)",
    ),
    Argument("--staged", action="store_true", help="take only what is staged, as the next commit would"),
    Argument("--format", choices=("text", "markdown"), default="text", help="markdown suits a pull request comment"),
    Argument(
        "--depth",
        type=depth,
        default=changes.DEFAULT_DEPTH,
        metavar="N|all",
        help="look for tests this many calls away (default: %(default)s)",
    ),
    Argument(
        "--limit", type=at_least(1), metavar="N", help="give at most N rows in each section (default: 20 in text)"
    ),
    Argument("--budget", type=at_least(SMALLEST_BUDGET), metavar="BYTES", help="cut the sections to this size in all"),
    example="myc impact --staged\nmyc impact main --format markdown",
)
def impact(context: Context, options: Namespace) -> Answer:
    """Show what a change puts at risk: notes, docs, uses and tests.

    A note is at risk when its own code changed, or when its code uses something that did. Suspect notes
    come first. The notes that the change itself adds, edits or retracts are listed too, and so are
    the references in the docs that it outdates.
    """
    from myc.cli.views import impact as views

    found = changes.impact(context.request, options.revision, options.depth, staged=options.staged)
    if options.json:
        return views.as_data(found, options.limit, options.budget)
    if options.format == "markdown":
        return views.as_markdown(found, options.limit, context.warnings, options.budget)
    return views.as_text(found, options.limit, options.budget)
