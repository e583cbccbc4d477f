"""The last check before an operation goes to git. What is ignored, or counts as a secret, may have changed."""

from __future__ import annotations

import os
from typing import Any

from myc.anchors.records import Capture, capture_from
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
    read = {each.id: capture_from(each.fields["capture"]) for each in captures}
    ignored = _ignored(workspace, {path for capture in read.values() for path in _files_in(capture)})
    by_reason = {
        "Text that seems to hold a secret": [
            each for each in new if each.entity in ("note", "task") and is_unfit_to_share(each.fields)
        ],
        "Code that seems to hold a secret": [each for each in captures if secret_in_capture(each.fields["capture"])],
        "Code from a file that is now ignored": [
            each for each in captures if not ignored.isdisjoint(_files_in(read[each.id]))
        ],
        "An anchor on files that are now ignored": [
            each for each in captures if _is_ignored_area(workspace, read[each.id])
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


def _files_in(capture: Capture) -> list[str]:
    """Its own, and those of which it has fingerprints."""
    return [] if capture.area else [capture.path, *(file.path for file in (capture.uses.files if capture.uses else ()))]


def _is_ignored_area(workspace: Workspace, capture: Capture) -> bool:
    from myc.indexer import listing

    if not (capture.area and capture.area.folder) or any(map(capture.place.holds, listing.list_files(workspace))):
        return False
    return any(listing.is_folder_ignored(each, capture.area.folder) for each in _checkouts(workspace))


def _checkouts(workspace: Workspace) -> list[Workspace]:
    roots = filter(os.path.isdir, {workspace.root, workspace.home, *workspace.worktrees()})
    return [workspace._replace(root=root) for root in roots]


def _was_published(log: Log, operation: Operation) -> bool:
    return bool(log.database.value("SELECT 1 FROM carried WHERE operation = ?", operation.id))


def _ignored(workspace: Workspace, paths: set[str]) -> set[str]:
    """The file may be in another worktree, or may have been deleted, so the rules of every worktree are asked."""
    from myc.indexer import listing

    unlisted = paths - set(listing.list_files(workspace)) if paths else set()
    found = {path for path in unlisted if os.path.isfile(workspace.absolute(path))}
    for checkout in _checkouts(workspace):
        found |= listing.ignored(checkout, unlisted - found)
    return found
