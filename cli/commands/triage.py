"""The `myc triage` command."""

from __future__ import annotations

import os
import sys
from argparse import Namespace

from myc.cli.command import Answer, Argument, Context, command
from myc.cli.views import triage as views
from myc.memory.service import triage as service
from myc.workspace.errors import InputError


@command(
    Argument("--all", action="store_true", help="also the notes whose code has changed, but that are not suspect"),
    Argument("--since", metavar="REV", offers=("revision",), help="only what the change since this revision caused"),
    Argument("--list", action="store_true", help="print the list, even in a terminal"),
    Argument("--batch", metavar="FILE", help="take answers as lines of JSON from this file, or - for stdin"),
    example="myc triage\nmyc triage --since main --json\nmyc triage --batch answers.jsonl",
    paged=True,
)
def triage(context: Context, options: Namespace) -> Answer:
    """Go through the notes that may no longer hold, and keep, edit or drop each.

    In a terminal it shows one note at a time beside the change to its code, and one key answers. Anywhere else it
    prints the list. A line of a batch has "anchor", "action" and the "seen" that was listed. The action is keep, edit
    (with "text"), drop, reanchor (with "target") or detach. A batch is applied whole, or not at all.
    """
    if options.batch is not None:
        from myc.cli.batch import read_replies

        if options.all or options.list or options.since is not None:
            raise InputError("usage", "--batch answers the anchors that it names. Leave out --all, --since and --list.")
        replies = read_replies(None if options.batch == "-" else context.path(options.batch))
        return views.settled(service.settle(context.request, replies))
    is_at_a_terminal = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    asks = is_at_a_terminal and not (options.json or options.list)
    found = service.items(context.request, everything=options.all, since=options.since, commits=False)
    if asks and found.rows:
        from myc.cli.triage.terminal import go_through

        return go_through(context.request, found)
    most = None if options.json else views.most_shown(found, context.paging)
    found = found._replace(rows=service.with_commits(context.request, found.rows, most))
    return views.listing(found, context.paging, everything=options.all)
