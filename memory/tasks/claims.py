"""Which tasks are ready, and who holds them. A claim is a lease: it is renewed, released, or runs out."""

from __future__ import annotations

import os
import time
from typing import TYPE_CHECKING, Any

from myc.memory import notes
from myc.memory.tasks import graph
from myc.memory.tasks.graph import Task
from myc.memory.tasks.tables import members
from myc.workspace.errors import InputError

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout

DEFAULT_LEASE_SECONDS = 3_600
_LONGEST_LEASE_SECONDS = 366 * 86_400
_READY = (
    "status = 'open' AND listed AND NOT blocked AND lease <= ?1 AND not_before <= ?1 AND"
    " (parent IS NULL OR NOT EXISTS"
    " (SELECT 1 FROM tasks AS above WHERE above.id = tasks.parent AND above.not_before > ?1))"
)


def ready(checkout: Checkout, most: int = -1) -> list[Task]:
    return graph.select(checkout, _READY, time.time(), most=most)


def claim(
    checkout: Checkout, task: str | None = None, holder: str | None = None, seconds: int = DEFAULT_LEASE_SECONDS
) -> Task | None:
    """Take this task, or else the first that is ready. Looking and taking are one transaction."""
    if checkout.log.is_spool:
        checkout.warn("This worktree cannot write to the shared store, so another agent may claim the same task.")
    with checkout.log.transaction():
        found = ready(checkout, 1) if task is None else [_if_ready(checkout, task)]
        if not found:
            return None
        # Claims that ran out are ended in the log, so that the holder never depends on a machine's clock.
        fields = graph.ending(_claims(checkout, found[0].id))
        own = {"holder": _name(checkout, holder), "replica": checkout.log.machine(), "until": _end_of(seconds)}
        graph.write(checkout, found[0].id, {**fields, f"claim:{os.urandom(6).hex()}": own})
    return graph.get(checkout, found[0].id)


def renew(checkout: Checkout, written: str, holder: str | None = None, seconds: int = DEFAULT_LEASE_SECONDS) -> Task:
    with checkout.log.transaction():
        task, token, own = _held(checkout, written, holder)
        graph.write(checkout, task, {f"claim:{token}": {**own, "until": _end_of(seconds)}})
    return graph.get(checkout, task)


def release(checkout: Checkout, written: str, holder: str | None = None) -> Task:
    with checkout.log.transaction():
        task = graph.full_id(checkout, written)
        claims, own = _claims(checkout, task), (checkout.log.machine(), _name(checkout, holder))
        # One who lost withdraws only that claim. The holder ends them all, or a loser would inherit the task.
        lost = {token: claim for token, claim in list(claims.items())[1:] if (claim["replica"], claim["holder"]) == own}
        if not lost:
            _held(checkout, task, holder)
        graph.write(checkout, task, graph.ending(lost or claims))
    return graph.get(checkout, task)


def _if_ready(checkout: Checkout, written: str) -> Task:
    task = graph.get(checkout, written)
    if not graph.select(checkout, f"{_READY} AND id = ?2", time.time(), task.id):
        raise InputError("not_ready", f"{task.id} is not ready: it is {task.state}. `myc ready` lists those that are.")
    return task


def _name(checkout: Checkout, holder: str | None) -> str:
    """It travels in git, like any other text."""
    return notes.checked_text(holder, False) if holder else graph.whoami(checkout)


def _end_of(seconds: int) -> float:
    if not 0 < seconds <= _LONGEST_LEASE_SECONDS:
        raise InputError("bad_lease", f"A lease lasts from 1 to {_LONGEST_LEASE_SECONDS:,} seconds, which is a year.")
    return time.time() + seconds


def _claims(checkout: Checkout, task: str) -> dict[str, Any]:
    return members(graph.fields_of(checkout, task), "claim")


def _held(checkout: Checkout, written: str, holder: str | None) -> tuple[str, str, dict[str, Any]]:
    task = graph.full_id(checkout, written)
    for token, first in _claims(checkout, task).items():
        if first["replica"] != checkout.log.machine():
            raise InputError(
                "not_holder", f"{task} is held by {first['holder']} on another machine. Take another task."
            )
        if first["holder"] != _name(checkout, holder):
            raise InputError("not_holder", f"{task} is held by {first['holder']}. If that is you, say so with --as.")
        return task, token, first
    raise InputError("not_holder", f"{task} is not claimed. `myc task claim {task}` takes it.")
