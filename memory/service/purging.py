"""Erase a note or a task that has not left this machine, with everything that was kept for it."""

from __future__ import annotations

import os

from myc.memory.notes import captures, links
from myc.memory.service.request import Request, use_case
from myc.memory.service.stores import Stores
from myc.memory.sharing import log_files
from myc.memory.statuses.collecting import erase_code_of
from myc.memory.storage.local_log import LocalLog
from myc.memory.tasks import graph
from myc.workspace import state
from myc.workspace.database import DAMAGE, DatabaseError, discard
from myc.workspace.errors import InputError, StorageError
from myc.workspace.root import LOCAL_FOLDER, Workspace


@use_case
def purge(request: Request, item_id: str) -> list[str]:
    """Return the ids of the item, its anchors and its links."""
    log, workspace = request.current.log, request.workspace
    item = graph.full_id(log, item_id) if graph.is_task(log, item_id) else log.full_id("note", item_id)
    if log_files.is_published(log, item):
        advice = "Retract or close it. If it holds a secret, change the secret."
        raise InputError("already_synced", f"{item} has been synced, so other copies would bring it back. {advice}")
    if log.is_spool:
        raise InputError(
            "cannot_purge", "This worktree cannot write to the shared store. Purge from the main checkout."
        )
    anchors = captures.anchors_of(log, [item])
    roots = dict.fromkeys([workspace.root, workspace.home, *workspace.worktrees()])
    checkouts = [workspace._replace(root=root) for root in roots if os.path.isdir(f"{root}/{LOCAL_FOLDER}")]
    # The log comes last. If anything before it fails, the item is still there to be purged again.
    for checkout in checkouts:
        _erase_traces(checkout, log, anchors)
    items = [item, *sorted([*anchors, *(link.id for link in links.links_of(log, [item]))])]
    log.erase(items)
    return items


def _erase_traces(checkout: Workspace, log: LocalLog, anchors: list[str]) -> None:
    try:
        if anchors:
            _erase_evidence(checkout, log, anchors)
        for path in state.files_made_from_notes(checkout.root):
            discard(path)
    except (StorageError, DatabaseError, OSError) as error:
        raise StorageError(
            "cannot_purge",
            f"Nothing was purged, because {checkout.root}/{LOCAL_FOLDER} may hold a copy and cannot be changed:"
            f" {error}. Make it writable, and purge again.",
        ) from error


def _erase_evidence(checkout: Workspace, log: LocalLog, anchors: list[str]) -> None:
    try:
        with Stores(checkout) as stores:
            erase_code_of(anchors, log, stores.evidence)
    except DAMAGE:
        for path in state.evidence_files(checkout.root):
            discard(path)
