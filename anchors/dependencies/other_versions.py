"""Find a dependency as it was confirmed, where the clone lacks that version of its file.

A squash, a shallow clone or an uncommitted edit loses the version. Another will do if the fingerprint matches there.
"""

from __future__ import annotations

from functools import cache, cached_property
from itertools import pairwise

from myc.anchors.core.document import Span
from myc.anchors.dependencies import fingerprints
from myc.anchors.dependencies.extents import bare, spans_named
from myc.anchors.records import Dependency
from myc.anchors.snapshots import OldVersions
from myc.workspace import git, git_history
from myc.workspace.root import Workspace

# Each version costs a parse, so only the latest few are tried.
_MOST_COMMITS = 200
_MOST_VERSIONS = 8


class OtherVersions:
    def __init__(self, workspace: Workspace, versions: OldVersions, base: str | None = None) -> None:
        """The commit `base` is tried first, then HEAD and its first parents."""
        self._workspace = workspace
        self._versions = versions
        self._base = base
        self._tree = cache(lambda commit: git.tree(workspace.root, commit) or {})

    def matching(self, path: str, dependency: Dependency, salt: str, today: str | None) -> Span | None:
        """`today` is the id of the file's present content, which need not be tried."""
        name, kind = dependency.name, dependency.kind
        wanted = [(path, content) for content in self._contents(path) if content != today][:_MOST_VERSIONS]
        for document in self._versions.load(wanted).values():
            for span in spans_named(document, name) if bare(name) in document.text else ():
                if fingerprints.has_tokens(salt, dependency, fingerprints.tokens_of(span, name, kind)):
                    return span
        return None

    def _contents(self, path: str) -> list[str]:
        if not self._workspace.git_dir:
            return []
        at_commits = [self._tree(commit).get(path) for commit in (self._base, *self._commits[-1:]) if commit]
        replaced = [step[path][0] for step in reversed(self._steps) if path in step]
        return list(dict.fromkeys(filter(None, [*at_commits, *replaced])))

    @cached_property
    def _commits(self) -> list[str]:
        return git_history.main_line(self._workspace.root, _MOST_COMMITS)

    @cached_property
    def _steps(self) -> list[git_history.Changes]:
        return git_history.changes(self._workspace.root, list(pairwise(self._commits))) or []
