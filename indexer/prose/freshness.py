"""Decide whether the index of passages has to be compared with the tree, which takes a write and a listing.

After each comparison, the stamps of git's index, the ignore rules, the files and the folders are kept. In a very large
tree a look at them all would cost far more than the rest of a question, so the docs and as much else as fits must do.
"""

from __future__ import annotations

import time
from binascii import crc32
from typing import NamedTuple

from myc.indexer import git_listing, listing
from myc.workspace.root import STATE_FOLDER, Workspace
from myc.workspace.stamps import UNSETTLED
from myc.workspace.trust import SETTINGS_FILE

# A look at this many takes about 30 ms.
MOST_WATCHED = 10_000
# In a larger tree, this is how long a new comment can go unfound while git's index stays as it is.
LONGEST_TRUST_SECONDS = 300


class Watch(NamedTuple):
    made: float
    # Whether every file and folder is watched.
    is_whole: bool
    # A digest of all the stamps, watched or not. Two comparisons that give the same one saw the same tree.
    tree: str
    files: dict[str, int]
    folders: git_listing.Stamps
    # By absolute path: what else decides which files there are, and how they are read.
    rules: git_listing.Stamps

    def holds(self, workspace: Workspace) -> bool:
        return (
            (self.is_whole or 0 <= time.time() - self.made < LONGEST_TRUST_SECONDS)
            and not git_listing.changed_among(self.rules, "", time.time_ns())
            and not git_listing.changed_among(self.folders, workspace.absolute(""), time.time_ns())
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
    folders, rules = known[0], known[1] | settings
    tree = f"{crc32(ascii([stamps, sorted(folders.items()), sorted(rules.items())]).encode()):08x}"
    if len(stamps) + len(folders) <= MOST_WATCHED:
        return Watch(time.time(), True, tree, stamps, folders, rules)
    from myc.indexer.prose.paths import format_of

    pages = [path for path in stamps if format_of(path)]
    nearest_first = sorted([*git_listing.folders_of(pages), *pages], key=lambda path: path.rstrip("/").count("/"))
    watched = list(dict.fromkeys([*nearest_first, *stamps, *folders]))[:MOST_WATCHED]
    files = {path: stamps[path] for path in watched if path in stamps}
    return Watch(time.time(), False, tree, files, {path: folders[path] for path in watched if path in folders}, rules)
