"""The files as git has staged them, where that differs from what is on disk."""

from __future__ import annotations

import os
from collections.abc import Collection

from myc.anchors.snapshots import WorkingTree
from myc.indexer import sources
from myc.indexer.index import Index
from myc.workspace import git
from myc.workspace.environment import Environment
from myc.workspace.errors import InputError
from myc.workspace.root import Workspace
from myc.workspace.secrets.detection import is_credential_file


def staging_area(workspace: Workspace, environment: Environment) -> str:
    """The file in which git lists what is staged.

    `git commit -a` and `git commit PATH` stage into a temporary one, which they name to their hooks.
    """
    git_dir = os.path.realpath(workspace.git_dir or "")
    named = os.path.realpath(os.path.join(environment.folder, environment.variables.get("GIT_INDEX_FILE", "")))
    # A hook may ask about another repository.
    return named if os.path.dirname(named) == git_dir and os.path.isfile(named) else f"{git_dir}/index"


class StagedTree(WorkingTree):
    def __init__(self, index: Index, staged_in: str) -> None:
        super().__init__(index)
        # The blob of each regular file.
        self.blobs = _staged_blobs(self._root, staged_in)
        touched = _listed(self._root, staged_in, "diff-files", "--name-only", "--ignore-submodules")
        # The files that may be otherwise on disk, which includes those that are only there.
        self.unstaged = self.blobs.keys() & touched | (index.paths() - self.blobs.keys())
        versions = [(path, self.blobs[path]) for path in self.unstaged & self.blobs.keys()]
        self._staged = self._blobs.read([version for version in versions if not is_credential_file(version[0])])

    def exists(self, path: str) -> bool:
        return path in self.blobs

    def unseen(self, paths: Collection[str]) -> set[str]:
        refused = {path: why for (path, _), why in self._blobs.refusals.items() if path in self.unstaged}
        self.refusals.update({path: f"staged in a version that {why}" for path, why in refused.items()})
        return super().unseen(paths) | (refused.keys() & paths)

    def _read(self, path: str) -> bytes:
        if path not in self.blobs:
            raise FileNotFoundError(path)
        if path not in self.unstaged or is_credential_file(path):
            return super()._read(path)
        data = self._staged.get((path, self.blobs[path]))
        if data is None or len(data) > sources.size_limit(path):
            raise sources.Unreadable(sources.too_large(path) if data else "not to be had from git")
        return data


def _staged_blobs(root: str, staged_in: str) -> dict[str, str]:
    blobs = {}
    for entry in _listed(root, staged_in, "ls-files", "--stage"):
        about, path = entry.split("\t", 1)
        mode, blob, stage = about.split()
        if stage != "0":
            advice = "Resolve it and `git add` the file, or leave out --staged."
            raise InputError("unmerged", f"{path} has a merge conflict, so no one version of it is staged. {advice}")
        if mode.startswith("100"):
            blobs[path] = blob
    return blobs


def _listed(root: str, staged_in: str, *arguments: str) -> list[str]:
    return os.fsdecode(git.run(root, *arguments, "-z", index_file=staged_in)).split("\0")[:-1]
