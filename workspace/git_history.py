"""Read from git which commits lead to HEAD, and what each of them changed."""

from __future__ import annotations

import os
from collections.abc import Collection, Sequence

from myc.workspace import git
from myc.workspace.errors import StorageError

# The old and new blob of each file that differs between two commits. None stands for no regular file.
Changes = dict[str, tuple[str | None, str | None]]

_RAW = ("-r", "--raw", "--no-abbrev", "--no-renames", "-z")


def main_line(root: str, most: int) -> list[str]:
    """HEAD and its first parents, oldest first."""
    return git.run(root, "rev-list", "--first-parent", f"-{most}", "HEAD", "--", may_fail=True).decode().split()[::-1]


def line_from(root: str, commit: str) -> list[str]:
    """The commits from this one to HEAD, each a parent of the next. Empty if it is no ancestor of HEAD.

    The line keeps to first parents, but takes a merged branch if the commit is on that.
    """
    if not git.is_object_id(commit):
        return []
    options = ("--ancestry-path", "--topo-order", "--parents")
    rows = git.run(root, "rev-list", *options, f"{commit}..HEAD", "--", may_fail=True).decode().splitlines()
    parents = {child: others for child, *others in map(str.split, rows)}
    if not parents:
        return [commit] if git.head(root) == commit else []
    line = [next(iter(parents))]
    while line[-1] != commit:
        line.append(next(parent for parent in parents[line[-1]] if parent in parents or parent == commit))
    return line[::-1]


def changes(root: str, pairs: Sequence[tuple[str, str]], paths: Collection[str] = ()) -> list[Changes] | None:
    """For each older and newer commit, what differs. None if this clone lacks one of them, or a folder in one.

    With `paths`, other files may be left out.
    """
    if not pairs:
        return []
    request = "".join(f"{newer} {older}\n" for older, newer in pairs).encode()
    named = [f":(literal){path}" for path in paths] if len(paths) <= git.MOST_PATHS_NAMED else []
    found = _read(root, "diff-tree", "--stdin", "--always", *_RAW, "--", *named, stdin=request)
    return found if found is not None and len(found) == len(pairs) else None


def versions_between(root: str, older: str, newer: str) -> dict[str, set[str | None]] | None:
    """The blobs that each file has in the commits that `newer` has and `older` lacks. None if git cannot tell."""
    if not (git.is_object_id(older) and git.is_object_id(newer)) or git.missing_objects(root, [older, newer]):
        return None
    options = (*git.PLAIN_LOG, "--first-parent", "-m", "--format=%H")
    steps = _read(root, "log", *options, *_RAW, f"{older}..{newer}", "--")
    if steps is None:
        return None
    versions: dict[str, set[str | None]] = {}
    for step in steps:
        for path, (_, blob) in step.items():
            versions.setdefault(path, set()).add(blob)
    return versions


def _read(root: str, *command: str, stdin: bytes = b"") -> list[Changes] | None:
    try:
        fields = iter(os.fsdecode(git.run(root, *command, stdin=stdin)).split("\0")[:-1])
    except StorageError:
        return None
    steps: list[Changes] = []
    for field in fields:
        if field.lstrip().startswith(":"):
            old_mode, new_mode, old, new, _ = field.lstrip()[1:].split()
            steps[-1][next(fields)] = (old if old_mode[:3] == "100" else None, new if new_mode[:3] == "100" else None)
        else:
            steps.append({})
    return steps
