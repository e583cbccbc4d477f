"""The files among which an area is looked for: today's, or a commit's."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from posixpath import dirname

from myc.anchors.areas.patterns import covers, fixed_start
from myc.indexer import listing, sources
from myc.indexer.index import Index
from myc.workspace import git
from myc.workspace.secrets.detection import is_credential_file


class Files(ABC):
    def __init__(self, paths: Collection[str]) -> None:
        # Some may have been deleted. `exists` tells.
        self._paths = sorted(paths)

    @abstractmethod
    def exists(self, path: str) -> bool: ...

    @abstractmethod
    def read(self, paths: Collection[str]) -> dict[str, bytes]:
        """Those that cannot be read are left out."""

    @abstractmethod
    def with_content(self, starts: Collection[str]) -> list[tuple[str, str]]:
        """The path and the id of files whose ids start in one of these ways, as far as that is known unread."""

    def inside(self, area: str) -> Iterator[str]:
        """In order."""
        start = fixed_start(area)
        for position in range(bisect_left(self._paths, start), len(self._paths)):
            path = self._paths[position]
            if not path.startswith(start):
                return
            if (covers(area, path) and self.exists(path)) or (f"{path}/" == area and self._is_a_folder(path)):
                yield path

    def _is_a_folder(self, path: str) -> bool:
        return False

    def first_in(self, area: str) -> str | None:
        return next(self.inside(area), None)

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._paths:
            found.setdefault(path.rpartition("/")[2], []).append(path)
        return found


class WorkingFiles(Files):
    """The files that are not ignored, with those outside a sparse checkout."""

    def __init__(self, index: Index) -> None:
        super().__init__(set(listing.list_files(index.workspace)))
        self._index = index
        self._root = index.workspace.root
        self._sparse = index.sparse_files()
        self._is_real: dict[str, bool] = {}

    def exists(self, path: str) -> bool:
        if not os.path.lexists(f"{self._root}/{path}"):
            return self._outside_blob(path) is not None
        # Git still lists the files of a folder that has become a link, as to its own new name.
        folder = dirname(f"{self._root}/{path}")
        if folder not in self._is_real:
            self._is_real[folder] = os.path.realpath(folder) == folder
        return self._is_real[folder]

    def read(self, paths: Collection[str]) -> dict[str, bytes]:
        found, outside = {}, {}
        for path in paths:
            with suppress(sources.Unreadable):
                try:
                    if not is_credential_file(path):
                        found[path] = sources.read_bytes(self._root, path)
                except FileNotFoundError:
                    if blob := self._outside_blob(path):
                        outside[path] = blob
        return found | _read_blobs(self._root, outside)

    def with_content(self, starts: Collection[str]) -> list[tuple[str, str]]:
        return self._index.with_content(starts)

    def _is_a_folder(self, path: str) -> bool:
        return os.path.isdir(f"{self._root}/{path}") and not os.path.islink(f"{self._root}/{path}")

    def _outside_blob(self, path: str) -> str | None:
        return self._sparse.blob(path) if self._sparse else None


class CommittedFiles(Files):
    def __init__(self, root: str, blobs: dict[str, str]) -> None:
        super().__init__(blobs)
        self._root = root
        self.blobs = blobs

    def exists(self, path: str) -> bool:
        return path in self.blobs

    def read(self, paths: Collection[str]) -> dict[str, bytes]:
        return _read_blobs(self._root, {path: self.blobs[path] for path in paths if not is_credential_file(path)})

    def with_content(self, starts: Collection[str]) -> list[tuple[str, str]]:
        wanted = tuple(starts)
        return [(path, blob) for path, blob in self.blobs.items() if blob.startswith(wanted)]


def _read_blobs(root: str, blobs: dict[str, str]) -> dict[str, bytes]:
    data = git.blobs(root, list(blobs.values()))
    return {path: data[blob] for path, blob in blobs.items() if blob in data}
