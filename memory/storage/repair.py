"""Recover from a damaged database, by deleting it unless it holds what people wrote."""

from __future__ import annotations

import os

from myc.workspace import state
from myc.workspace.database import DamagedValue, damage_in, discard, store_damaged
from myc.workspace.root import Workspace


def discard_damaged(workspace: Workspace, error: Exception) -> list[str]:
    """Call this after SQLite has met damage. It returns a warning for each file that it deleted."""
    for path in state.written_files(workspace):
        if damage_in(path):
            raise store_damaged(path)
    if isinstance(error, DamagedValue):
        damaged = [error.path]
    else:
        # Some damage passes SQLite's check. It could then be in any file, so all the derived ones go.
        damaged = list(damage_by_file(workspace)) or state.derived_files(workspace.root)
    for path in damaged:
        discard(path)
    return [f"{os.path.basename(path)} was damaged, and {consequence(path)}." for path in damaged]


def consequence(path: str) -> str:
    """What it means to the user that this file was discarded."""
    if os.path.basename(path) == state.EVIDENCE:
        return "starts afresh. Notes are safe, but a copy that was uncommitted may now be taken for their moved code"
    return "has been built again"


def damage_by_file(workspace: Workspace) -> dict[str, str]:
    """What is wrong with each damaged database of evidence or derived state."""
    paths = [*state.evidence_files(workspace.root), *state.derived_files(workspace.root)]
    return {path: damage for path in paths if (damage := damage_in(path))}
