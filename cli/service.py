"""The watcher as a service: one per worktree, known by a lock that dies with its process."""

from __future__ import annotations

import fcntl
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from myc.workspace.errors import InputError, StorageError
from myc.workspace.root import Workspace

_LOCK = "watch.lock"
LOG = "watch.log"
STARTING = "starting"
_STOP_SECONDS = 10
# Whoever asks for the status holds the lock for an instant.
_LOCK_SECONDS = 0.3


class Service(NamedTuple):
    pid: int
    mode: str


def running(workspace: Workspace) -> Service | None:
    try:
        with open(workspace.local_file(_LOCK)) as file:
            if _try_lock(file.fileno(), fcntl.LOCK_SH):
                return None
            _wait_until(lambda: os.fstat(file.fileno()).st_size > 0, _LOCK_SECONDS)
            return Service(*json.load(file))
    except (FileNotFoundError, ValueError):
        return None


@contextmanager
def sole_watcher(workspace: Workspace) -> Iterator[Callable[[str], None]]:
    """Hold the lock. The function that this gives publishes the watcher's mode."""
    lock = os.open(workspace.local_file(_LOCK), os.O_RDWR | os.O_CREAT, 0o600)

    def publish(mode: str) -> None:
        os.pwrite(lock, json.dumps(Service(os.getpid(), mode)).ljust(64).encode(), 0)

    try:
        if not _wait_until(lambda: _try_lock(lock, fcntl.LOCK_EX), _LOCK_SECONDS):
            raise InputError("already_watching", "A watcher is already running here. `myc watch --stop` ends it.")
        publish(STARTING)
        yield publish
    finally:
        os.close(lock)


def command_line(workspace: Workspace, *options: str) -> list[str]:
    # -P keeps the project's own modules from shadowing ours.
    return [sys.executable, "-P", "-m", "myc.cli", "-C", workspace.root, "watch", *options]


def start(workspace: Workspace, *options: str) -> Service:
    """Return once a watcher has caught up with the files."""
    if service := running(workspace):
        return service
    with open(workspace.local_file(LOG), "w") as log:
        silent = subprocess.DEVNULL
        process = subprocess.Popen(
            command_line(workspace, *options), stdin=silent, stdout=silent, stderr=log, cwd="/", start_new_session=True
        )
    while (service := running(workspace)) is None or service.mode == STARTING:
        if process.poll() is not None and running(workspace) is None:
            raise StorageError(
                "watcher_failed", f"The watcher stopped at once: {last_words(workspace) or 'no message'}"
            )
        time.sleep(0.03)
    return service


def stop(workspace: Workspace) -> Service | None:
    service = running(workspace)
    for number in (signal.SIGTERM, signal.SIGKILL) if service else ():
        assert service
        with suppress(ProcessLookupError):
            os.kill(service.pid, number)
        if _wait_until(lambda: running(workspace) is None, _STOP_SECONDS):
            break
    return service


def last_words(workspace: Workspace) -> str:
    """The last warning or error of a watcher in the background."""
    try:
        with open(workspace.local_file(LOG), errors="replace") as log:
            return log.read().strip().rpartition("\n")[2]
    except FileNotFoundError:
        return ""


def _try_lock(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _wait_until(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True
