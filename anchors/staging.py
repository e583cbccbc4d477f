"""The files as git has staged them, where that differs from what is on disk."""

from __future__ import annotations

import os
from collections.abc import Collection

from myc.anchors.snapshots import WorkingTree
from myc.indexer import sources
from myc.indexer.index import Index
from myc.workspace import git
from myc.workspace.errors import InputError
from myc.workspace.secrets.detection import is_credential_file


class StagedTree(WorkingTree):
    def __init__(self, index: Index) -> None:
        super().__init__(index)
        # The blob of each regular file.
        self.blobs = _staged_blobs(self._root)
        touched = _listed(self._root, "diff-files", "--name-only", "--ignore-submodules")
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


def _staged_blobs(root: str) -> dict[str, str]:
    blobs = {}
    for entry in _listed(root, "ls-files", "--stage"):
        about, path = entry.split("\t", 1)
        mode, blob, stage = about.split()
        if stage != "0":
            advice = "Resolve it and `git add` the file, or leave out --staged."
            raise InputError("unmerged", f"{path} has a merge conflict, so no one version of it is staged. {advice}")
        if mode.startswith("100"):
            blobs[path] = blob
    return blobs


def _listed(root: str, *arguments: str) -> list[str]:
    return os.fsdecode(git.run(root, *arguments, "-z")).split("\0")[:-1]
