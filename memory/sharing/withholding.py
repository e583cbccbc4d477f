"""The last check before an operation goes to git. What is ignored, or counts as a secret, may have changed."""

from __future__ import annotations

import os
from typing import Any

from myc.memory.records import Operation, Warn
from myc.memory.storage.log import Log
from myc.memory.storage.texts import is_unfit_to_share
from myc.workspace.root import Workspace
from myc.workspace.secrets.detection import Secret, find_secret


def hold_back(log: Log, workspace: Workspace, operations: list[Operation], warn: Warn) -> list[Operation]:
    """Return the operations that may be published. The others become private for good."""
    # What some branch has published already is no secret any more.
    new = [each for each in operations if log.can_read(each) and not _was_published(log, each)]
    captures = [each for each in new if each.entity == "anchor" and "capture" in each.fields]
    ignored = _ignored(workspace, {each.fields["capture"]["path"] for each in captures})
    by_reason = {
        "Text that seems to hold a secret": [
            each for each in new if each.entity in ("note", "task") and is_unfit_to_share(each.fields)
        ],
        "Code that seems to hold a secret": [each for each in captures if secret_in_capture(each.fields["capture"])],
        "Code from a file that is now ignored": [
            each for each in captures if each.fields["capture"]["path"] in ignored
        ],
    }
    held = {each.id: each for group in by_reason.values() for each in group}
    if held:
        log.withhold(held.values())
    for reason, group in by_reason.items():
        if items := sorted({each.fields["note"] if each.entity == "anchor" else each.item for each in group}):
            warn(f"{reason} stays on this machine for good: {', '.join(items)}. `myc purge ID` erases it.")
    return [each for each in operations if each.id not in held]


def secret_in_capture(capture: dict[str, Any]) -> Secret | None:
    excerpt = f"{capture['before']}{capture['text']}\n{capture['after']}"
    return find_secret("\n".join([excerpt, *(capture.get("siblings") or ())]))


def _was_published(log: Log, operation: Operation) -> bool:
    return bool(log.database.value("SELECT 1 FROM carried WHERE operation = ?", operation.id))


def _ignored(workspace: Workspace, paths: set[str]) -> set[str]:
    """The file may be in another worktree, or may have been deleted, so the rules of every worktree are asked."""
    from myc.indexer import listing

    unlisted = paths - set(listing.list_files(workspace)) if paths else set()
    found = {path for path in unlisted if os.path.isfile(workspace.absolute(path))}
    for root in filter(os.path.isdir, {workspace.root, workspace.home, *workspace.worktrees()}):
        found |= listing.ignored(workspace._replace(root=root), unlisted - found)
    return found
