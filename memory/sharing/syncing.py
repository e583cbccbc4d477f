"""Exchange operations with the files that git carries, and erase those that have not left yet."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from myc.memory.facts import tiers
from myc.memory.sharing import log_files
from myc.memory.tasks import graph
from myc.workspace.errors import InputError

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout


class Synced(NamedTuple):
    imported: int
    exported: int
    facts: int


def sync(checkout: Checkout) -> Synced:
    """It changes nothing in git. Committing, pulling and pushing are the user's."""
    log, workspace = checkout.log, checkout.workspace
    # Opening the log has already taken in what was pulled.
    imported = log.taken_in + log_files.take_in(log, workspace, checkout.warn, thorough=True)
    log.taken_in = 0
    return Synced(imported, log_files.publish(log, workspace, checkout.warn), tiers.publish(checkout))


def purge(checkout: Checkout, written: str) -> list[str]:
    """Erase a note or a task from this machine, with its anchors and links. Return their ids."""
    log = checkout.log
    item = graph.full_id(checkout, written) if graph.is_task(checkout, written) else log.full_id("note", written)
    if log_files.is_published(log, item):
        advice = "Retract or close it. If it holds a secret, change the secret."
        raise InputError("already_synced", f"{item} has been synced, so other copies would bring it back. {advice}")
    if log.is_spool:
        raise InputError(
            "cannot_purge", "This worktree cannot write to the shared store. Purge from the main checkout."
        )
    sql = "SELECT id FROM anchors WHERE note = ?1 UNION SELECT id FROM links WHERE ?1 IN (source, target)"
    items = [item, *(attached for (attached,) in log.database.rows(sql, item))]
    log.erase(items)
    return items
