"""Read git's blobs as the files that a checkout would make of them, or say why that cannot be done.

Nothing is fetched, and no smudge filter is run: it is any program at all, and many use the network.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial

from myc.indexer import sources
from myc.workspace import git
from myc.workspace.root import Workspace

# A path, and the id of its content.
Version = tuple[str, str]

MISSING = "is not in this clone"
FILTERED = "is stored through a git filter"

_ATTRIBUTES = ("filter", "working-tree-encoding", "ident")
_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})\nsize (\d+)\n")
_GIT_CRYPT = b"\0GITCRYPT\0"
_EXPANDED_IDENT = re.compile(rb"\$Id: [0-9a-f]+ \$")


class Blobs:
    def __init__(self, workspace: Workspace, stored: Callable[[Sequence[str]], dict[str, bytes]] | None = None) -> None:
        """`stored` gives git's blobs by their ids. By default each read starts a process for that."""
        self._workspace = workspace
        self._stored = stored or partial(git.blobs, workspace.root)
        # None for a path whose attributes git could not read.
        self._attributes: dict[str, dict[str, str] | None] = {}
        # Why each version that `read` left out is not to be had.
        self.refusals: dict[Version, str] = {}

    def read(self, versions: Collection[Version]) -> dict[Version, bytes]:
        """Line ends stay as git stores them, since decoding makes them all alike."""
        stored = self._stored([blob for _, blob in versions]) if self._workspace.git_dir else {}
        self._look_up([path for path, blob in versions if blob in stored])
        found = {}
        for path, blob in versions:
            data = self._checked_out(path, blob, stored[blob]) if blob in stored else None
            if data is None:
                self.refusals[path, blob] = FILTERED if blob in stored else MISSING
            else:
                found[path, blob] = data
        return found

    def converted(self, paths: Collection[str]) -> set[str]:
        """Those whose blobs may differ from their files by more than line ends."""
        self._look_up(paths)
        return {path for path in paths if self._attributes[path] != {}}

    def filtered_under(self, attribute_files: Mapping[str, str], paths: Collection[str]) -> set[str]:
        """Those that pass through a filter by other `.gitattributes` than today's, each given with its blob."""
        root = self._workspace.root
        missing = git.missing_objects(root, attribute_files.values())
        present = {path: blob for path, blob in attribute_files.items() if blob not in missing}
        found = git.attributes(root, _ATTRIBUTES[:1], paths, present) or {}
        return {path for path, attributes in found.items() if attributes["filter"] in self._drivers}

    def _look_up(self, paths: Collection[str]) -> None:
        if not (unknown := set(paths) - self._attributes.keys()):
            return
        found = git.attributes(self._workspace.root, _ATTRIBUTES, unknown)
        for path in unknown:
            self._attributes[path] = None if found is None else self._in_effect(found.get(path, {}))

    def _in_effect(self, attributes: dict[str, str]) -> dict[str, str]:
        """Git passes over a filter that no setting defines."""
        return {name: value for name, value in attributes.items() if name != "filter" or value in self._drivers}

    @cached_property
    def _drivers(self) -> set[str]:
        return git.filter_drivers(self._workspace.root)

    def _checked_out(self, path: str, blob: str, data: bytes) -> bytes | None:
        if pointer := _LFS_POINTER.fullmatch(data):
            return self._lfs_object(pointer[1].decode(), int(pointer[2]))
        attributes = self._attributes[path]
        if attributes is None or "filter" in attributes or data.startswith(_GIT_CRYPT):
            return None
        if "ident" in attributes:
            data = data.replace(b"$Id$", self._ident(path) or f"$Id: {blob} $".encode())
        return _encoded(data, attributes.get("working-tree-encoding", "utf-8"))

    def _ident(self, path: str) -> bytes | None:
        """Every version gets the id that today's file shows, because git does not count that as a change."""
        with suppress(FileNotFoundError, sources.Unreadable):
            if found := _EXPANDED_IDENT.search(sources.read_bytes(self._workspace.root, path)):
                return found[0]
        return None

    def _lfs_object(self, name: str, size: int) -> bytes | None:
        """Git LFS keeps each version that was ever checked out here."""
        with suppress(FileNotFoundError, sources.Unreadable):
            folder = f"{self._workspace.common_git_dir}/lfs/objects"
            data = sources.read_bytes(folder, f"{name[:2]}/{name[2:4]}/{name}")
            return data if len(data) == size else None
        return None


def _encoded(data: bytes, encoding: str) -> bytes | None:
    """Git stores UTF-8. A file in a legacy encoding may be misread, and its old version must be misread alike."""
    if encoding.lower().startswith("utf"):
        return data
    try:
        return data.decode().encode(encoding)
    except UnicodeDecodeError:
        # It was committed before the attribute was.
        return data
    except (LookupError, UnicodeError):
        return None
