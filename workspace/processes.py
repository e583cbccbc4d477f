"""Spread independent work over the machine's cores.

The standard pools do not fit: they copy the work to each worker, need shared memory that sandboxes
deny, and lose every task when one worker dies. These workers are forked, so they already have the work,
and a death costs one item.
"""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_WORKERS = 8
# Each worker is sent this many batches ahead, so that it never waits for the next.
_IN_HAND = 2
# A message costs as much as a small item, so items travel together. Batches stay small enough to share the work evenly.
_LARGEST_BATCH = 16
_BATCHES_PER_WORKER = 16


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def allow_forking_among_threads() -> None:
    """For a process whose other threads only wait for input, and so hold no lock that a worker needs."""
    _Pool.may_fork_among_threads = True


def forked_map(
    work: Callable[[Item], Result], items: Sequence[Item], on_crash: Callable[[Item], Result]
) -> Iterator[Result]:
    """Results come in the items' order. `work` must not use a database that this process has open."""
    threading = sys.modules.get("threading")
    if threading and threading.active_count() > 1 and not _Pool.may_fork_among_threads:
        # A fork copies the locks that other threads hold, and not the threads that would release them.
        yield from map(work, items)
        return
    pool = _Pool(lambda index: work(items[index]), lambda index: on_crash(items[index]), len(items))
    try:
        yield from map(pool.result, range(len(items)))
    finally:
        pool.close()


@contextmanager
def cpu_limit(seconds: float) -> Iterator[None]:
    """In a worker, the system ends the process past the limit, even inside a C library. Elsewhere there is none."""
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds * _Pool.is_worker)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


class _Pool:
    is_worker = False
    may_fork_among_threads = False

    def __init__(self, work: Callable[[int], Any], on_crash: Callable[[int], Any], count: int) -> None:
        self._work = work
        self._on_crash = on_crash
        self._size = min(cores(), MOST_WORKERS, count)
        length = min(1 + count // (MOST_WORKERS * _BATCHES_PER_WORKER), _LARGEST_BATCH)
        self._waiting = deque(range(count)[start : start + length] for start in range(0, count, length))
        self._workers: dict[Connection, tuple[int, deque[range]]] = {}
        self._results: dict[int, Any] = {}

    def result(self, index: int) -> Any:
        from multiprocessing.connection import wait

        while index not in self._results:
            self._hand_out()
            ready = wait(list(self._workers))
            for connection in [connection for connection in self._workers if connection in ready]:
                self._receive(connection)
        return self._results.pop(index)

    def close(self) -> None:
        for connection in list(self._workers):
            self._dismiss(connection)

    def _hand_out(self) -> None:
        while self._waiting and len(self._workers) < self._size:
            self._start_worker()
        for held in range(_IN_HAND):
            for connection, (_, in_hand) in self._workers.items():
                if self._waiting and len(in_hand) <= held:
                    in_hand.append(self._waiting.popleft())
                    with suppress(ConnectionError):  # If the worker has died, the next read finds out.
                        connection.send(in_hand[-1])

    def _receive(self, connection: Connection) -> None:
        _, in_hand = self._workers[connection]
        try:
            results, error = connection.recv()
        except (EOFError, OSError):
            fatal = in_hand.popleft() if in_hand else range(0)
            if len(fatal) == 1:
                self._results[fatal[0]] = self._on_crash(fatal[0])
            else:
                # Which item it was shows when each is tried alone.
                in_hand.extendleft(range(index, index + 1) for index in reversed(fatal))
            self._waiting.extendleft(reversed(in_hand))
            self._dismiss(connection)
            return
        if error:
            raise error
        self._results.update(zip(in_hand.popleft(), results, strict=True))

    def _start_worker(self) -> None:
        from multiprocessing.connection import Pipe

        ours, theirs = Pipe()
        if (process := os.fork()) == 0:
            # With these closed, the worker's input ends when the parent does, however that happens.
            for connection in (ours, *self._workers):
                connection.close()
            self._serve(theirs)
        theirs.close()
        self._workers[ours] = (process, deque())

    def _serve(self, connection: Connection) -> NoReturn:
        try:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            _Pool.is_worker = True
            gc.freeze()
            while True:
                batch = connection.recv()
                try:
                    connection.send((list(map(self._work, batch)), None))
                except Exception as error:
                    connection.send((None, error))
        finally:
            os._exit(0)

    def _dismiss(self, connection: Connection) -> None:
        process, _ = self._workers.pop(connection)
        connection.close()
        os.kill(process, signal.SIGKILL)
        os.waitpid(process, 0)
