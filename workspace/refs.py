"""Read a repository's branches and tags, and what each has in one folder. Nothing is fetched."""

import os
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from myc.workspace import git
from myc.workspace.errors import StorageError
from myc.workspace.stamps import REF_FOLDERS

_ORIGIN = "refs/remotes/origin"


class Ref(NamedTuple):
    name: str
    target: str
    # The ref that a local branch tracks, or an empty text.
    upstream: str
    # For a symbolic ref such as `origin/HEAD`, the ref that it stands for.
    alias_of: str

    @property
    def short_name(self) -> str:
        return self.name.split("/", 2)[2]


class TreeFile(NamedTuple):
    name: str
    blob: str


def listed(root: str) -> list[Ref]:
    output = git.run(root, "for-each-ref", "--format=%(refname) %(objectname) %(upstream) %(symref)", *REF_FOLDERS)
    return [Ref(*os.fsdecode(line).split(" ")) for line in output.splitlines()]


def of_branch(refs: list[Ref], branch: str) -> list[Ref]:
    """The branch's local ref, its upstream of the same name, and origin's. A colleague's fork does not count."""
    by_name = {ref.name: ref for ref in refs}
    local = by_name.get(f"refs/heads/{branch}")
    upstream = local.upstream if local and local.upstream.endswith(f"/{branch}") else ""
    names = dict.fromkeys((f"refs/heads/{branch}", upstream, f"{_ORIGIN}/{branch}"))
    return [by_name[name] for name in names if name in by_name]


def of_default_branch(refs: list[Ref]) -> list[Ref]:
    """Those of the branch that `origin/HEAD` names, else of `main`, else of `master`. Empty if there is none."""
    origin_head = [ref.alias_of.removeprefix(f"{_ORIGIN}/") for ref in refs if ref.name == f"{_ORIGIN}/HEAD"]
    return next(filter(None, (of_branch(refs, branch) for branch in (*origin_head, "main", "master"))), [])


def folder_trees(root: str, commits: Collection[str], folder: str) -> dict[str, str | None]:
    """The folder's tree in each commit, or None if it has none. Commits whose trees this clone lacks are left out."""
    try:
        return _folder_trees(root, commits, folder)
    except StorageError:
        # In a partial clone, git stops at the first tree that it may not fetch.
        request = "".join(f"{commit}\n" for commit in commits).encode()
        lines = git.log(root, "--no-walk", "--format=%H %T", "--stdin", stdin=request)
    root_trees = dict(line.split() for line in lines.decode().splitlines())
    missing = git.missing_objects(root, root_trees.values())
    found = {}
    for commit in (commit for commit, tree in root_trees.items() if tree not in missing):
        with suppress(StorageError):
            found.update(_folder_trees(root, [commit], folder))
    return found


def files_in(root: str, tree: str) -> list[TreeFile]:
    """The regular files at the top of a tree."""
    entries = os.fsdecode(git.run(root, "ls-tree", "-z", tree)).split("\0")
    pairs = (entry.split("\t", 1) for entry in entries if entry.startswith("100"))
    return [TreeFile(name, about.rpartition(" ")[2]) for about, name in pairs]


def files_beyond(root: str, base: str | None, trees: Collection[str]) -> dict[str, list[TreeFile]]:
    """For each tree, the regular files at its top that `base` lacks or has in another version."""
    if base is None:
        return {tree: files_in(root, tree) for tree in trees}
    found: dict[str, list[TreeFile]] = {tree: [] for tree in trees}
    request = "".join(f"{base} {tree}\n" for tree in trees if tree != base).encode()
    options = ("--stdin", "-z", "--no-abbrev", "--no-renames")
    fields = iter(os.fsdecode(git.run(root, "diff-tree", *options, stdin=request) if request else b"").split("\0"))
    tree = base
    for field, name in zip(fields, fields, strict=False):
        # Git repeats each pair of trees on a line of its own, before their differences.
        *pairs, change = field.split("\n")
        tree = pairs[-1].split()[1] if pairs else tree
        _, mode, _, blob, _ = change.split()
        if mode.startswith("100"):
            found[tree].append(TreeFile(name, blob))
    return found


def sizes(root: str, blobs: Collection[str]) -> dict[str, int]:
    """Of those that this clone has."""
    request = "".join(f"{blob}\n" for blob in set(blobs) - git.missing_objects(root, blobs)).encode()
    lines = git.run(root, "cat-file", "--batch-check", stdin=request).decode().splitlines()
    return {blob: int(size) for blob, _, size in map(str.split, lines)}


def _folder_trees(root: str, commits: Collection[str], folder: str) -> dict[str, str | None]:
    request = "".join(f"{commit}:{folder}\n" for commit in commits).encode()
    lines = git.run(root, "cat-file", "--batch-check", stdin=request).decode().splitlines() if request else []
    answers = (line.split() for line in lines)
    return {commit: words[0] if words[1] == "tree" else None for commit, words in zip(commits, answers, strict=True)}
