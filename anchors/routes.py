"""The commits that lead from an old one to HEAD, with what each changed."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise

from myc.workspace import git, git_history
from myc.workspace.git_history import Changes
from myc.workspace.root import Workspace

# Only this many of the latest commits are looked at one by one. Any before them are taken as a single step.
MOST_COMMITS = 10_000


class Route:
    """Step number `n` leads from `commits[n]` to `commits[n + 1]`. The last commit is HEAD."""

    def __init__(self, commits: list[str], steps: list[Changes]) -> None:
        self.commits = commits
        self.steps = steps
        self.positions = {commit: position for position, commit in enumerate(commits)}
        self._touching: dict[str, list[int]] = defaultdict(list)
        for position, step in enumerate(steps):
            for path in step:
                self._touching[path].append(position)

    def touching(self, path: str, first: int = 0) -> list[int]:
        """The steps from `first` on that change a file."""
        positions = self._touching.get(path, [])
        return positions[bisect_left(positions, first) :]


class Routes:
    """Git is asked about each commit once, however many routes pass it."""

    def __init__(self, workspace: Workspace) -> None:
        self._root = workspace.root
        self._in_git = workspace.git_dir is not None
        self._lines: dict[str, list[str]] = {}
        self._routes: dict[str | None, Route] = {}
        self._steps: dict[tuple[str, str], Changes] = {}

    def leads_here(self, commit: str | None) -> bool:
        return bool(self._line_from(commit))

    def since(self, commit: str | None) -> Route:
        """For a commit of another branch, the route starts where that forked. It has no steps if git cannot tell."""
        if commit not in self._routes:
            line = self._line_from(commit)
            if not line and commit and self._in_git and git.is_object_id(commit):
                line = self._line_from(git.fork_point(self._root, commit))
            self._routes[commit] = self._along(line[:1] + line[1:][-MOST_COMMITS:])
        return self._routes[commit]

    def _line_from(self, commit: str | None) -> list[str]:
        if commit is None or not self._in_git:
            return []
        if commit not in self._lines:
            self._lines[commit] = git_history.line_from(self._root, commit)
        return self._lines[commit]

    def _along(self, line: list[str]) -> Route:
        unread = [pair for pair in pairwise(line) if pair not in self._steps]
        steps = git_history.changes(self._root, unread)
        if steps is None:
            return Route([], [])
        self._steps.update(zip(unread, steps, strict=True))
        return Route(line, [self._steps[pair] for pair in pairwise(line)])
