"""The command that writes the report."""

from __future__ import annotations

import os
from argparse import Namespace

from myc.cli.command import Answer, Argument, Context, at_least, command
from myc.workspace.text import counted


@command(
    Argument("--output", metavar="FILE", help="default: .myc/local/report.html, which git ignores"),
    Argument("--private", action="store_true", help="include private notes and anchors, and notes of one session"),
    Argument("--no-candidates", action="store_true", help="leave out what awaits review, as for a page to share"),
    Argument(
        "--graph-seconds", type=at_least(0), default=30, metavar="N", help="time for tracing uses (default %(default)s)"
    ),
    example="myc report\nmyc report --no-candidates --output notes.html",
)
def report(context: Context, options: Namespace) -> Answer:
    """Write one HTML page of every note, its code and its uses.

    The page needs no network. It holds source code, with secrets masked.
    """
    from myc.cli.report import destination, page
    from myc.memory.service import reporting

    workspace = context.request.workspace
    wanted = workspace.local_file("report.html") if options.output is None else context.path(options.output)
    path = destination.checked(wanted)
    found = reporting.report(
        context.request,
        private=options.private,
        candidates=not options.no_candidates,
        graph_seconds=options.graph_seconds,
    )
    destination.write(path, page.render(found, context.warnings))
    shown = path.removeprefix(os.path.join(workspace.root, ""))
    if any(found.included) and destination.is_seen_by_git(path):
        context.warn(
            f"{shown} holds {page.in_words(found.included)}, and git does not ignore it."
            " Do not commit it, or write it again with --no-candidates and without --private."
        )
    data = {"path": shown, "notes": len(found.notes), "hidden": found.withheld._asdict()}
    footer = f"Left out: {page.in_words(found.withheld)}." if any(found.withheld) else ""
    return Answer(data, [f"Wrote {shown}, with {counted(len(found.notes), 'note')}."], footer)
