"""Find real repositories, and read their commits without checking any out."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from myc.workspace import git
from myc.workspace.errors import InputError
from myc.workspace.text import stacked


def mirror_of(mirrors: Path, names: Iterable[str]) -> dict[str, str]:
    """The folder of each `owner/name`, which is `owner+name/repo` under `mirrors`. It may be a bare clone."""
    folders = {name: str(mirrors.absolute() / name.replace("/", "+") / "repo") for name in names}
    if missing := [name for name, folder in folders.items() if not _is_repository(folder)]:
        commands = (f"  git clone --bare https://github.com/{name} {folders[name]}" for name in missing)
        raise InputError(
            "no_repository",
            stacked(f"{mirrors} lacks a clone of {', '.join(missing)}. Name another folder, or run:", *commands),
        )
    return folders


def resolved(repository: str, revision: str) -> str:
    found = git.commit_named(repository, revision)
    if found is None or not git.is_object_id(found):
        raise InputError("no_such_revision", f"{repository} has no commit {revision}. `git log` lists them.")
    return found


def read_blobs(repository: str, blobs: Mapping[str, str]) -> dict[str, bytes]:
    """Given each path's blob, return each path's bytes."""
    contents = git.blobs(repository, list(blobs.values()))
    for path, blob in blobs.items():
        if blob not in contents:
            raise InputError("partial_clone", f"{repository} lacks a version of {path}. Use a full clone.")
    return {path: contents[blob] for path, blob in blobs.items()}


class CommitTree(Mapping[str, bytes]):
    """A commit's files. Each is read when it is asked for, so that many large trees can be held at once."""

    def __init__(self, repository: str, commit: str) -> None:
        self._repository = repository
        self._blobs = git.tree(repository, commit) or {}

    def read(self, paths: Iterable[str]) -> dict[str, bytes]:
        """Many files through one git process."""
        return read_blobs(self._repository, {path: self._blobs[path] for path in paths})

    def __getitem__(self, path: str) -> bytes:
        return self.read([path])[path]

    def __contains__(self, path: object) -> bool:
        return path in self._blobs

    def __iter__(self) -> Iterator[str]:
        return iter(self._blobs)

    def __len__(self) -> int:
        return len(self._blobs)


def files_of(tree: Mapping[str, bytes], paths: Iterable[str]) -> dict[str, bytes]:
    return tree.read(paths) if isinstance(tree, CommitTree) else {path: tree[path] for path in paths}


def _is_repository(folder: str) -> bool:
    """Git alone would also accept a plain folder that lies inside another repository."""
    has_git_files = any(os.path.exists(f"{folder}/{name}") for name in (".git", "HEAD"))
    return has_git_files and bool(git.run(folder, "rev-parse", "--git-dir", may_fail=True))
