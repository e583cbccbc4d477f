"""Which tasks are ready, and who holds them. A claim is a lease: it is renewed, released, or runs out."""

from __future__ import annotations

import os
import time
from typing import Any

from myc.memory.records import members
from myc.memory.storage.local_log import LocalLog
from myc.memory.tasks import graph
from myc.memory.tasks.graph import Task
from myc.workspace.errors import InputError

DEFAULT_LEASE_SECONDS = 3_600
_LONGEST_LEASE_SECONDS = 366 * 86_400
_READY = (
    "status = 'open' AND listed AND NOT blocked AND lease <= ?1 AND not_before <= ?1 AND"
    " (parent IS NULL OR NOT EXISTS"
    " (SELECT 1 FROM tasks AS above WHERE above.id = tasks.parent AND above.not_before > ?1))"
)


def ready(log: LocalLog, most: int = -1) -> list[Task]:
    return graph.select(log, _READY, time.time(), most=most)


def claim(log: LocalLog, task: str | None, holder: str, seconds: int) -> Task | None:
    """Take this task, or else the first that is ready. Looking and taking are one transaction."""
    with log.transaction():
        found = ready(log, 1) if task is None else [_if_ready(log, task)]
        if not found:
            return None
        # Claims that ran out are ended in the log, so that the holder never depends on a machine's clock.
        fields = graph.ending(_claims(log, found[0].id))
        own = {"holder": holder, "replica": log.machine(), "until": _end_of(seconds)}
        graph.write(log, found[0].id, {**fields, f"claim:{os.urandom(6).hex()}": own})
    return graph.get(log, found[0].id)


def renew(log: LocalLog, written: str, holder: str, seconds: int) -> Task:
    with log.transaction():
        task, token, own = _held(log, written, holder)
        graph.write(log, task, {f"claim:{token}": {**own, "until": _end_of(seconds)}})
    return graph.get(log, task)


def release(log: LocalLog, written: str, holder: str) -> Task:
    with log.transaction():
        task = graph.full_id(log, written)
        claims, own = _claims(log, task), (log.machine(), holder)
        # Someone whose claim lost withdraws only that claim. The holder ends every claim, so no loser inherits it.
        lost = {token: claim for token, claim in list(claims.items())[1:] if (claim["replica"], claim["holder"]) == own}
        if not lost:
            _held(log, task, holder)
        graph.write(log, task, graph.ending(lost or claims))
    return graph.get(log, task)


def held_here(log: LocalLog, session: str | None) -> list[tuple[str, str, str]]:
    """The id, holder and title of each task claimed on this machine. The session's own come first, then the latest."""
    return log.database.rows(
        "SELECT id, holder, title FROM tasks WHERE holder IS NOT NULL AND claimed_on = ? AND lease > ?"
        " ORDER BY holder IS NOT ?, lease DESC",
        log.machine(),
        time.time(),
        session,
    )


def _if_ready(log: LocalLog, written: str) -> Task:
    task = graph.get(log, written)
    if not graph.select(log, f"{_READY} AND id = ?2", time.time(), task.id):
        raise InputError("not_ready", f"{task.id} is not ready: it is {task.state}. `myc ready` lists those that are.")
    return task


def _end_of(seconds: int) -> float:
    if not 0 < seconds <= _LONGEST_LEASE_SECONDS:
        raise InputError("bad_lease", f"A lease lasts from 1 to {_LONGEST_LEASE_SECONDS:,} seconds, which is a year.")
    return time.time() + seconds


def _claims(log: LocalLog, task: str) -> dict[str, Any]:
    return members(graph.fields_of(log, task), "claim")


def _held(log: LocalLog, written: str, holder: str) -> tuple[str, str, dict[str, Any]]:
    task = graph.full_id(log, written)
    for token, first in _claims(log, task).items():
        if first["replica"] != log.machine():
            raise InputError(
                "not_holder", f"{task} is held by {first['holder']} on another machine. Take another task."
            )
        if first["holder"] != holder:
            raise InputError("not_holder", f"{task} is held by {first['holder']}. If that is you, say so with --as.")
        return task, token, first
    raise InputError("not_holder", f"{task} is not claimed. `myc task claim {task}` takes it.")
