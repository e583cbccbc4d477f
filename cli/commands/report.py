"""The command that writes the report, or serves it."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from typing import NoReturn

from myc.cli import output
from myc.cli.command import Answer, Argument, Context, at_least, command
from myc.workspace.errors import InputError
from myc.workspace.text import counted

_HIGHEST_PORT = 65_535


@command(
    Argument("--output", metavar="FILE", help="default: .myc/local/report.html, which git ignores"),
    Argument("--serve", action="store_true", help="serve it on this machine instead, to keep, edit and drop notes"),
    Argument("--port", type=at_least(0), metavar="N", help="for --serve (default: any that is free)"),
    Argument("--private", action="store_true", help="include private notes and anchors, and notes of one session"),
    Argument("--no-candidates", action="store_true", help="leave out what awaits review, as for a page to share"),
    Argument(
        "--graph-seconds", type=at_least(0), default=30, metavar="N", help="time for tracing uses (default %(default)s)"
    ),
    example="myc report\nmyc report --serve\nmyc report --no-candidates --output notes.html",
)
def report(context: Context, options: Namespace) -> Answer:
    """Write one HTML page of every note, its code and its uses.

    The page needs no network. It holds source code, with secrets masked.
    With --serve, the first line is {"url": ...}, and Ctrl-C ends it.
    """
    if options.serve:
        _serve(context, options)
    if options.port is not None:
        raise InputError("usage", "--port is for --serve. Give both, or neither.")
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


def _serve(context: Context, options: Namespace) -> NoReturn:
    if options.output is not None:
        raise InputError("usage", "--serve writes no file. Give only one of --serve and --output.")
    if (options.port or 0) > _HIGHEST_PORT:
        raise InputError("usage", f"--port goes up to {_HIGHEST_PORT}, so {options.port} is none.")
    root = context.request.workspace.root

    from myc.cli.report.handlers import Choices, Handlers
    from myc.cli.report.server import serve

    def announce(url: str) -> None:
        output.print_json({"url": url, "warnings": []} if options.json else {"url": url})
        if sys.stderr.isatty():
            output.complain("Open that address in a browser. Whoever has it can change notes. Ctrl-C ends this.\n")

    choices = Choices(options.private, not options.no_candidates, options.graph_seconds)
    serve(Handlers(root, choices), options.port or 0, announce)
    sys.exit(0)
