"""Recover from a damaged database, by deleting it if it can be made again."""

from __future__ import annotations

import os

from myc.workspace import state
from myc.workspace.database import damage_in, discard, store_damaged
from myc.workspace.root import Workspace


def discard_damaged(workspace: Workspace) -> list[str]:
    """Call this after SQLite has met damage. It returns the names of the files that it deleted."""
    for path in state.written_files(workspace):
        if damage_in(path):
            raise store_damaged(path)
    # Damage inside a value passes SQLite's check. It could then be in any file, so all the derived ones go.
    damaged = list(damage_by_file(workspace)) or state.derived_files(workspace.root)
    for path in damaged:
        discard(path)
    return [os.path.basename(path) for path in damaged]


def damage_by_file(workspace: Workspace) -> dict[str, str]:
    """What is wrong with each damaged database of evidence or derived state."""
    paths = [*state.evidence_files(workspace.root), *state.derived_files(workspace.root)]
    return {path: damage for path in paths if (damage := damage_in(path))}
