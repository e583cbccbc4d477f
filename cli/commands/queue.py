"""Commands for the machine's queue."""

from __future__ import annotations

import os
import shlex
import signal
import sys
import time
from argparse import ArgumentTypeError, Namespace

from myc.cli.command import Answer, Argument, Context, at_least, command
from myc.cli.queue.tickets import Queue, Ticket
from myc.workspace.errors import InputError, StorageError
from myc.workspace.secrets.masking import mask
from myc.workspace.text import counted, printable

_POLL_SECONDS = 0.05
# The shell's codes for a command that is missing, and for one that cannot be run.
_NOT_FOUND, _NOT_EXECUTABLE = 127, 126


def _seconds(written: str) -> float:
    if not written.replace(".", "", 1).isdecimal():
        raise ArgumentTypeError(f"expected seconds, not {written!r}")
    return float(written)


@command(
    Argument("words", nargs="+", metavar="COMMAND", help="after --, the command and its arguments"),
    Argument("--max-wait", type=_seconds, metavar="SECONDS", help="give up with exit code 3 after this long"),
    example="myc run --max-wait 600 -- pytest -x",
)
def run(context: Context, options: Namespace) -> Answer:
    """Run a heavy command when its turn comes in this machine's queue."""
    if not os.path.isdir(context.cwd):
        raise InputError("no_such_folder", f"{context.cwd} is not a folder. Check the path.")
    os.chdir(context.cwd)
    line = Queue()
    # A `myc run` that another one started uses its parent's slot.
    if not line.is_inside_a_run():
        _wait(line, line.join(mask(shlex.join(options.words))[:200]), options.max_wait)
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        os.execvp(options.words[0], options.words)
    except (OSError, ValueError) as error:
        print(printable(f"myc: Cannot run {options.words[0]!r}: {getattr(error, 'strerror', error)}."), file=sys.stderr)
        sys.exit(_NOT_EXECUTABLE if isinstance(error, PermissionError) else _NOT_FOUND)


@command(
    Argument("--slots", type=at_least(1), metavar="N", help="from now on, run this many at once"), example="myc queue"
)
def queue(context: Context, options: Namespace) -> Answer:
    """List the commands that are running or waiting."""
    line = Queue()
    if options.slots:
        line.set_slots(options.slots)
    tickets, slots = line.tickets(), line.slots
    states = ["running" if position < slots else "waiting" for position in range(len(tickets))]
    rows = (f"{state}  {_described(ticket)}" for state, ticket in zip(states, tickets, strict=True))
    data = [{**ticket._asdict(), "state": state} for state, ticket in zip(states, tickets, strict=True)]
    return Answer(
        {"slots": slots, "queue": data}, rows, f"{counted(len(tickets), 'command')}, {counted(slots, 'slot')}."
    )


def _wait(line: Queue, own: Ticket, longest: float | None) -> None:
    started = time.monotonic()
    said = None
    while len(ahead := [ticket for ticket in line.tickets() if ticket.number < own.number]) >= line.slots:
        if ahead[0] != said:
            said = ahead[0]
            others = f", and {len(ahead) - 1} more" if len(ahead) > 1 else ""
            print(printable(f"myc: waiting for {_described(said)}{others}"), file=sys.stderr, flush=True)
        if longest is not None and time.monotonic() - started >= longest:
            raise StorageError(
                "queue_timeout", f"No slot came free in {longest:g} s, so nothing was run. See `myc queue`."
            )
        time.sleep(_POLL_SECONDS)


def _described(ticket: Ticket) -> str:
    return f"{ticket.command} (process {ticket.pid}, {time.time() - ticket.since:.0f} s, in {ticket.folder})"
