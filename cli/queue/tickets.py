"""A ticket is a numbered file that its process keeps locked.

The lock survives `exec` and ends with the process, however it dies, and children do not inherit it. So
the command simply replaces myc, and its terminal, signals and exit code are its own.
"""

from __future__ import annotations

import fcntl
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from myc.cli.queue.ancestry import ancestors
from myc.workspace.environment import Environment
from myc.workspace.errors import InputError

# Hands the ticket to the command and its children.
_TICKET = "MYC_RUN_TICKET"
# Scripts redirect the low descriptors, as in `exec 3>&1`, which would close the ticket's.
_FIRST_SAFE_DESCRIPTOR = 100


class Ticket(NamedTuple):
    number: int
    pid: int
    command: str
    folder: str
    since: float


class Queue:
    def __init__(self) -> None:
        # A home folder may be shared by several machines.
        state = Environment.of_this_process().user_path("XDG_STATE_HOME", ".local/state")
        self._folder = f"{state}/queue-{os.uname().nodename}"
        os.makedirs(self._folder, mode=0o700, exist_ok=True)
        self._inherited: Ticket | None = None
        with suppress(ValueError, TypeError):
            self._inherited = Ticket(*json.loads(os.environ.get(_TICKET, "")))
        # When the command is myc itself, this process holds the ticket already.
        self._own = self._inherited if self._inherited and self._inherited.pid == os.getpid() else None

    @property
    def slots(self) -> int:
        written = os.environ.get("MYC_SLOTS") or self._read("slots") or "1"
        if not (written.isascii() and written.isdigit() and int(written) > 0):
            raise InputError("bad_setting", f"The number of slots must be 1 or more, not {written!r}. Check MYC_SLOTS.")
        return int(written)

    def set_slots(self, slots: int) -> None:
        self._write("slots", str(slots))

    def join(self, command: str) -> Ticket:
        with self._turn():
            number = max((ticket.number for ticket in self._live()), default=0) + 1
            self._own = Ticket(number, os.getpid(), command, os.getcwd(), time.time())
            self._write(f"{number}.ticket", json.dumps(self._own))
            with open(f"{self._folder}/{number}.ticket", "r+") as file:
                held = fcntl.fcntl(file, fcntl.F_DUPFD, _FIRST_SAFE_DESCRIPTOR)
            fcntl.lockf(held, fcntl.LOCK_EX)
            os.set_inheritable(held, True)
        os.environ[_TICKET] = json.dumps(self._own)
        return self._own

    def is_inside_a_run(self) -> bool:
        tickets = self.tickets()
        return bool(tickets) and (
            self._inherited in tickets or not ancestors().isdisjoint(ticket.pid for ticket in tickets)
        )

    def tickets(self) -> list[Ticket]:
        """In order of arrival. The first `slots` of them are running."""
        with self._turn():
            return sorted(self._live())

    def _live(self) -> Iterator[Ticket]:
        for name in os.listdir(self._folder):
            # Closing any descriptor of our own ticket would give up its lock.
            if self._own and name == f"{self._own.number}.ticket":
                yield self._own
            elif name.endswith(".ticket"):
                with open(f"{self._folder}/{name}", "r+") as file:
                    try:
                        fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    except OSError:
                        yield Ticket(*json.load(file))
                    else:
                        os.remove(file.name)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with open(f"{self._folder}/lock", "a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def _read(self, name: str) -> str:
        try:
            with open(f"{self._folder}/{name}") as file:
                return file.read().strip()
        except FileNotFoundError:
            return ""

    def _write(self, name: str, text: str) -> None:
        with open(f"{self._folder}/{name}", "w") as file:
            file.write(text)
