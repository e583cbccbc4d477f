"""Find the folders in which a change could matter, without entering ignored ones."""

from __future__ import annotations

import os
from collections.abc import Callable

from myc.indexer import listing
from myc.workspace.root import Workspace


def visit_folders(workspace: Workspace, listed: set[str], visit: Callable[[str], None]) -> set[str]:
    """Visit each folder before reading it, so that nothing created in between goes unseen.

    `listed` are the folders known to hold listed files. They count even where a rule ignores them.
    """
    found: set[str] = set()
    level = [""]
    while level:
        below = []
        for folder in level:
            visit(folder)
            found.add(folder)
            below += _subfolders(workspace, folder)
        ignored = listing.ignored(workspace, [folder for folder in below if folder not in listed])
        level = [folder for folder in below if folder not in ignored]
    return found


def _subfolders(workspace: Workspace, folder: str) -> list[str]:
    try:
        entries = list(os.scandir(workspace.absolute(folder)))
    except OSError:
        return []
    if folder and workspace.git_dir and any(entry.name == ".git" for entry in entries):
        return []  # Another repository.
    names = (entry.name for entry in entries if entry.is_dir(follow_symlinks=False))
    return [f"{folder}{name}/" for name in names if name not in listing.NEVER_LISTED]
