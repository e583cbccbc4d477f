"""The watcher, in the foreground or as a service."""

from __future__ import annotations

import os
import signal
import sys
from argparse import Namespace
from typing import TYPE_CHECKING, NoReturn

from myc.cli import output, service, views
from myc.cli.command import Answer, Argument, Context, command
from myc.workspace.errors import InputError, StorageError
from myc.workspace.text import counted, printable

if TYPE_CHECKING:
    from myc.memory.watching import Indexed

_MOST_PATHS_SHOWN = 5


@command(
    Argument("--detach", action="store_true", help="start it in the background"),
    Argument("--status", action="store_true", help="say whether one is running"),
    Argument("--stop", action="store_true", help="end the one that is running"),
    Argument("--poll", action="store_true", help="look at every file once a second, instead of using events"),
    example="myc watch --detach",
)
def watch(context: Context, options: Namespace) -> Answer:
    """Index files as they are saved, and relocate the anchors on them.

    Answers are the same without it. It only makes queries cheaper. With --json it prints one object a line.
    """
    if options.detach + options.status + options.stop > 1:
        raise InputError("usage", "Give only one of --detach, --status and --stop.")
    workspace = context.open(or_here=not (options.status or options.stop)).workspace
    if options.stop:
        stopped = service.stop(workspace)
        text = f"Stopped the watcher, process {stopped.pid}." if stopped else "No watcher was running."
        return Answer({"running": False, "stopped": stopped is not None}, [text])
    if not (options.detach or options.status):
        _in_foreground(context, options)
    found = service.start(workspace, *["--poll"] * options.poll) if options.detach else service.running(workspace)
    if words := service.last_words(workspace):
        context.warn(f"The watcher's last message: {words.removeprefix('warning: ')}")
    text = f"Watching {workspace.root} ({found.mode}), process {found.pid}." if found else "No watcher is running."
    return Answer({"running": found is not None, **(found._asdict() if found else {})}, [text])


def _in_foreground(context: Context, options: Namespace) -> NoReturn:
    from myc.indexer.watching.watcher import Outdated
    from myc.memory.watching import Ready, watch

    def warn(warning: str) -> None:
        print(f"warning: {printable(warning)}", file=sys.stderr, flush=True)

    workspace = context.checkout.workspace
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(0))
    try:
        with service.sole_watcher(workspace) as publish:
            for event in watch(context.checkout, warn, poll=options.poll):
                if not isinstance(event, Ready):
                    _print_indexed(event, options.json)
                    continue
                publish(event.mode)
                if options.json:
                    output.print_json({"event": "ready", "mode": event.mode, "warnings": []})
                else:
                    output.write(printable(f"Watching {workspace.root} ({event.mode}). Ctrl-C ends it.\n"))
    except Outdated:
        context.close()
    if not os.path.isdir(workspace.git_dir or workspace.root):
        raise StorageError("workspace_gone", f"{workspace.root} was moved or deleted, so the watcher has ended.")
    # A new process, since the code on disk may be newer than this.
    os.execv(sys.executable, service.command_line(workspace, *["--poll"] * options.poll, *["--json"] * options.json))


def _print_indexed(event: Indexed, as_json: bool) -> None:
    paths, anchors = event
    if as_json:
        data = list(map(views.anchor_data, anchors))
        output.print_json({"event": "indexed", "paths": paths, "anchors": data, "warnings": []})
        return
    others = f" and {counted(len(paths) - _MOST_PATHS_SHOWN, 'other')}" if len(paths) > _MOST_PATHS_SHOWN else ""
    rows = [f"indexed {', '.join(paths[:_MOST_PATHS_SHOWN])}{others}", *map(views.anchor_text, anchors)]
    output.write(printable("\n  ".join(rows)) + "\n")
