"""Read the code, settings and prose of a range of commits, without checking any out."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from myc.corpora.cases import Tree
from myc.corpora.repositories import read_blobs, resolved
from myc.corpora.text_formats import format_of
from myc.grammars import language_of
from myc.workspace import git
from myc.workspace.errors import InputError
from myc.workspace.root import STATE_FOLDER

# Long enough for code to move, and short enough to mine in seconds.
DEFAULT_COMMITS = 300


class Step(NamedTuple):
    commit: str
    # The files that differ from the commit before, with None for those removed.
    changes: Mapping[str, bytes | None]


class Commits:
    """First parents only, so a merged branch is one step."""

    def __init__(self, repository: str, start: str | None, end: str, folders: Sequence[str] = ()) -> None:
        if not os.path.isdir(repository) or not git.run(repository, "rev-parse", "--git-dir", may_fail=True):
            raise InputError("no_repository", f"{repository} is not a git repository. Give the path of a clone.")
        # A bare repository has no top level.
        top = git.run(repository, "rev-parse", "--show-toplevel", may_fail=True)
        self.root = os.fsdecode(top).removesuffix("\n") or os.path.realpath(repository)
        self._prefixes = tuple(f"{os.path.normpath(folder)}/".removeprefix("./") for folder in folders) or ("",)
        last = resolved(self.root, end)
        if start is None:
            self.ids = self._listed(f"--max-count={DEFAULT_COMMITS + 1}", last)
        else:
            first = resolved(self.root, start)
            if git.run(self.root, "rev-list", "--max-count=1", f"{last}..{first}", "--"):
                raise InputError("bad_range", f"{start} is no ancestor of {end}. Give the older revision as --from.")
            self.ids = [first, *self._listed(f"{first}..{last}")]
        if len(self.ids) < 2:
            raise InputError("bad_range", "The range holds only one commit. Widen it, or deepen a shallow clone.")

    def tree(self, commit: str) -> Tree:
        return read_blobs(self.root, self._blobs(commit))

    def steps(self) -> Iterator[Step]:
        old = self._blobs(self.ids[0])
        for commit in self.ids[1:]:
            new = self._blobs(commit)
            changed = read_blobs(self.root, {path: blob for path, blob in new.items() if old.get(path) != blob})
            yield Step(commit, {**dict.fromkeys(sorted(old.keys() - new.keys())), **changed})
            old = new

    def _listed(self, *selection: str) -> list[str]:
        return git.run(self.root, "rev-list", "--first-parent", "--reverse", *selection, "--").decode().split()

    def _blobs(self, commit: str) -> dict[str, str]:
        files = git.tree(self.root, commit) or {}
        return {path: blob for path, blob in files.items() if f"{path}/".startswith(self._prefixes) and _is_mined(path)}


@cache
def _is_mined(path: str) -> bool:
    """The repository's own notes are left out, since the replay makes its own."""
    return bool(language_of(path) or format_of(path)) and STATE_FOLDER not in path.split("/")
