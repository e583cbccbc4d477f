"""The command that says why some code is as it is."""

from __future__ import annotations

from argparse import Namespace

from myc.cli.command import Answer, Argument, Context, at_least, command
from myc.cli.commands.options import SESSION, TARGET
from myc.cli.views import why as views
from myc.memory.service import why as service


@command(
    TARGET,
    Argument("--all", action="store_true", help="also the commits that only reformat it or edit its doc comment"),
    Argument("--deep", action="store_true", help="if it was extracted from other code, go on with that code's history"),
    Argument(
        "--seconds",
        type=at_least(1),
        default=service.DEFAULT_SECONDS,
        metavar="N",
        help=f"read history for this long at most; the next call goes on (default: {service.DEFAULT_SECONDS})",
    ),
    SESSION,
    example="myc why Cart.total\nmyc why src/cart.py:40-52 --budget 20000",
    paged=True,
)
def why(context: Context, options: Namespace) -> Answer:
    """Give the notes on some code, the passages that speak of it, and the commits that shaped it.

    History is followed through moves, renames and file splits, newest first. A name means all its overloads, and a
    line of a definition's heading means that definition. --limit and --offset count commits.
    """
    page = service.why(
        context.request, options.target, everything=options.all, deep=options.deep, seconds=options.seconds
    )
    if options.json:
        return views.as_data(page, context.paging, context.request.warnings)
    return views.as_text(page, context.paging)
