"""Facts: a memory that may lose a line under a budget, but never bends one.

Invariants: the text files are the truth, and the database only indexes them. Nothing is matched by similarity.
"""

import os

from myc.workspace.root import LOCAL_FOLDER, STATE_FOLDER, Workspace

FOLDER = f"{STATE_FOLDER}/facts"


def has_facts(workspace: Workspace) -> bool:
    """Cheap to ask, so that a project without facts loads none of their code."""
    folders = (
        workspace.absolute(FOLDER),
        *(f"{root}/{LOCAL_FOLDER}/facts" for root in (workspace.home, workspace.root)),
    )
    return any(map(os.path.isdir, folders)) or os.path.isdir(recovery_folder(workspace) or "")


def recovery_folder(workspace: Workspace) -> str | None:
    """Inside git's folder, where `git clean` cannot reach."""
    return workspace.common_git_dir and f"{workspace.common_git_dir}/myc/facts"
