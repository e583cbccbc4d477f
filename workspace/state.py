"""The databases under `.myc/local/`, sorted by what their loss would cost.

Repair, `myc doctor` and `myc purge` all work from these lists, so a database that is named here is reached by each.
"""

from __future__ import annotations

import os

from myc.workspace.root import LOCAL_FOLDER, Workspace

# Written: what people wrote. It is never discarded, and a lost store comes back from the recovery copy.
STORE = "store.db"
# A worktree writes here when a sandbox keeps it out of the main checkout.
SPOOL = "spool.db"

# Evidence: what myc saw once and cannot see again. Losing it makes relocation weaker.
EVIDENCE = "evidence.db"
# myc 0.1.0 kept evidence here. `anchors/evidence_upgrade.py` takes it over.
OLD_EVIDENCE = "archive.db"

# Derived: made again from the files and the log. Each of these can be locked for minutes by one write.
INDEX = "index.db"
PLACES = "places.db"
WORDS = "search.db"
PASSAGES = "passages.db"
# What each commit took out of the code, and what the docs mention.
DOCS = "docs.db"
# The notes, anchors and links as they stand on this worktree's branch. Every write waits for it, so it is alone.
NOTES = "notes.db"
# All the other parts that are quick to write share this one.
QUICK_PARTS = "derived.db"
# What each commit did to the code that `myc why` was asked about.
LINEAGE = "lineage.db"
# Each embedding model has its own files, since its vectors have their own size.
VECTORS_PREFIX = "vectors-"
# myc 0.1.0 kept the quick parts in these files.
OLD_QUICK_PARTS = ("map.db", "facts.db", "uncommitted.json")


def written_files(workspace: Workspace) -> list[str]:
    paths = (f"{workspace.home}/{LOCAL_FOLDER}/{STORE}", f"{workspace.root}/{LOCAL_FOLDER}/{SPOOL}")
    return [path for path in paths if os.path.exists(path)]


def evidence_files(root: str) -> list[str]:
    path = f"{root}/{LOCAL_FOLDER}/{EVIDENCE}"
    return [path] if os.path.exists(path) else []


def has_old_evidence(root: str) -> bool:
    return os.path.exists(f"{root}/{LOCAL_FOLDER}/{OLD_EVIDENCE}")


def derived_files(root: str) -> list[str]:
    """They are known by name alone, because a store that someone has moved aside is a database too."""
    folder = f"{root}/{LOCAL_FOLDER}"
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    fixed_names = (INDEX, PLACES, WORDS, PASSAGES, NOTES, LINEAGE, QUICK_PARTS, DOCS)
    return [f"{folder}/{name}" for name in names if name in fixed_names or _is_vectors(name)]


def files_made_from_notes(root: str) -> list[str]:
    """The derived files that hold something of a note or its code, and so have to go when one is purged."""
    # A note can be made from a passage, and the page may have lost that passage since it was last read.
    starts = (NOTES, PLACES, PASSAGES, DOCS, f"{VECTORS_PREFIX}notes-")
    return [path for path in derived_files(root) if os.path.basename(path).startswith(starts)]


def _is_vectors(name: str) -> bool:
    return name.startswith(VECTORS_PREFIX) and name.endswith(".db")
