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
from contextlib import contextmanager
from typing import NamedTuple

from myc.workspace.errors import InputError
from myc.workspace.settings import user_path


class Ticket(NamedTuple):
    number: int
    pid: int
    command: str
    folder: str
    since: float


class Queue:
    def __init__(self) -> None:
        # A home folder may be shared by several machines.
        self._folder = f"{user_path('XDG_STATE_HOME', '.local/state')}/queue-{os.uname().nodename}"
        os.makedirs(self._folder, mode=0o700, exist_ok=True)
        self._own: Ticket | None = None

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
            held = os.open(f"{self._folder}/{number}.ticket", os.O_RDWR)
            fcntl.lockf(held, fcntl.LOCK_EX)
            os.set_inheritable(held, True)
        return self._own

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
