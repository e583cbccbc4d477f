"""The files of the log and their accounts, as a commit has them and as they are now."""

from __future__ import annotations

import os

from myc.memory.sharing import accounts, log_files
from myc.memory.sharing.log_files import MAX_FILE_BYTES
from myc.memory.sharing.reach import FOLDER
from myc.workspace import git, refs
from myc.workspace.root import Workspace

_FOLDERS = (FOLDER, accounts.FOLDER)
# Stands in place of a blob, for a file that has to be read from the disk.
_ON_DISK = ""


class Versions:
    def __init__(self, workspace: Workspace, base: str | None, staged_in: str | None) -> None:
        """With `staged_in`, which names git's index, the files are now as they are staged there."""
        self._workspace, self._staged_in = workspace, staged_in
        self._old = self._blobs_listed_by("ls-tree", "-r", base) if base else {}
        self._new = self._blobs_listed_by("ls-files", "--stage")
        if staged_in is None:
            # Neither list has the files that a sparse checkout leaves out, so those are read from git.
            for path in self._listed("ls-files", "--modified", "--others", "--exclude-standard"):
                self._new.pop(path, None)
                if os.path.isfile(workspace.absolute(path)):
                    self._new[path] = _ON_DISK
        self._changed = {path for path in {*self._old, *self._new} if self._old.get(path) != self._new.get(path)}
        wanted = {blobs.get(path, _ON_DISK) for blobs in (self._old, self._new) for path in self._changed}
        self._contents = self._read(wanted - {_ON_DISK})

    def changed_in(self, folder: str) -> list[str]:
        """The names of the files that were added, edited or deleted."""
        return _names_in(folder, self._changed)

    def unchanged_in(self, folder: str) -> list[str]:
        return _names_in(folder, self._old.keys() - self._changed)

    def now_in(self, folder: str) -> list[str]:
        return _names_in(folder, set(self._new))

    def old(self, path: str) -> bytes | None:
        """Empty if there was no such file, and None if it cannot be had."""
        return self._content(path, self._old[path]) if path in self._old else b""

    def new(self, path: str) -> bytes | None:
        return self._content(path, self._new[path]) if path in self._new else b""

    def _content(self, path: str, blob: str) -> bytes | None:
        if blob == _ON_DISK:
            return log_files.content(self._workspace, path)
        # What a filter has encrypted in git is readable on the disk.
        is_on_disk = self._staged_in is None and self._new.get(path) == blob
        if is_on_disk and (data := log_files.content(self._workspace, path)) is not None:
            return data
        return (self._contents if blob in self._contents else self._read({blob})).get(blob)

    def _read(self, blobs: set[str]) -> dict[str, bytes]:
        root = self._workspace.root
        sizes = refs.sizes(root, blobs) if blobs else {}
        return git.blobs(root, [blob for blob, size in sizes.items() if size <= MAX_FILE_BYTES]) if sizes else {}

    def _blobs_listed_by(self, *arguments: str) -> dict[str, str]:
        """Of the regular files."""
        entries = (entry.split("\t", 1) for entry in self._listed(*arguments) if entry.startswith("100"))
        return {path: next(filter(git.is_object_id, about.split())) for about, path in entries}

    def _listed(self, command: str, *arguments: str) -> list[str]:
        output = git.run(self._workspace.root, command, "-z", *arguments, "--", *_FOLDERS, index_file=self._staged_in)
        return os.fsdecode(output).split("\0")[:-1]


def _names_in(folder: str, paths: set[str]) -> list[str]:
    return sorted(os.path.basename(path) for path in paths if os.path.dirname(path) == folder)
