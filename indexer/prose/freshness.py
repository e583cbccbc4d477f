"""Decide, by looking at few files, whether the index of passages has to be compared with the whole tree.

A look at every file of a large tree costs more than the rest of a question. So after each comparison the stamps of a
few hundred paths are kept: git's index, the ignore rules, the docs with their folders, and as much else as fits.
"""

from __future__ import annotations

import time
from typing import NamedTuple

from myc.indexer import git_listing, listing
from myc.workspace.root import STATE_FOLDER, Workspace
from myc.workspace.stamps import UNSETTLED
from myc.workspace.trust import SETTINGS_FILE

# A look at this many takes a few milliseconds.
MOST_WATCHED = 500
# In a larger tree, this is how long a new comment can go unfound while git's index stays as it is.
LONGEST_TRUST_SECONDS = 300


class Watch(NamedTuple):
    made: float
    files: dict[str, int]
    # By absolute path: what decides which files there are, and how they are read.
    grounds: git_listing.Stamps

    def holds(self, workspace: Workspace) -> bool:
        return (
            0 <= time.time() - self.made < LONGEST_TRUST_SECONDS
            and not git_listing.changed_among(self.grounds, "", time.time_ns())
            and listing.stamps(workspace, self.files) == self.files
        )


def settings_stamps(workspace: Workspace) -> git_listing.Stamps:
    """Take these before the files are listed."""
    own = (listing.EXCLUSIONS, f"{STATE_FOLDER}/{SETTINGS_FILE}")
    return git_listing.stamps_of([workspace.absolute(path) for path in own], "", time.time_ns())


def watch(workspace: Workspace, stamps: dict[str, int], settings: git_listing.Stamps) -> Watch | None:
    """None where nothing short of a comparison will do, as without git."""
    known = git_listing.grounds(workspace) if workspace.git_dir else None
    if known is None or UNSETTLED in stamps.values():
        return None
    from myc.indexer.prose.paths import format_of

    folders, rules = known
    pages = [path for path in stamps if format_of(path)]
    nearest_first = sorted([*git_listing.folders_of(pages), *pages], key=lambda path: path.rstrip("/").count("/"))
    watched = list(dict.fromkeys([*nearest_first, *stamps, *folders]))[:MOST_WATCHED]
    grounds = {workspace.absolute("") + path: folders[path] for path in watched if path in folders}
    return Watch(time.time(), {path: stamps[path] for path in watched if path in stamps}, grounds | rules | settings)
