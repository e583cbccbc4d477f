"""Find a commit to stand in for a baseline that this clone lacks, as after a squash or a rebase.

The tree may be in no commit at all, so the search goes by the captured file: by its blob, or else by the version
that has most of the capture's excerpt. Of the commits that have that version, a late one is chosen. Whatever
stood beside the confirmed code then counts as old, which may lose a move but binds to no sibling.
"""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from myc.anchors.core.document import Span
from myc.anchors.core.excerpts import excerpt_of
from myc.anchors.core.rules import Rules
from myc.anchors.core.search import Sought, search_own_files
from myc.anchors.findings import Findings, key_of
from myc.anchors.records import Capture
from myc.anchors.routes import MOST_COMMITS
from myc.anchors.snapshots import OldTree, OldVersions
from myc.workspace import git, git_history
from myc.workspace.root import Workspace
from myc.workspace.text import decode

# Where no commit has the captured blob, this many of the file's latest versions are read.
MOST_VERSIONS_READ = 100
# A version with less than this share of the excerpt's lines is not worth parsing.
LEAST_SHARE_OF_LINES = 0.5


class StandIn(NamedTuple):
    commit: str
    # The code as that commit has it.
    span: Span
    # The commit before the code took that form. What came between the two may be older or newer than the capture.
    earlier: str


class _Tenure(NamedTuple):
    """A run of commits, by their positions in the main line, in which a file stayed the same."""

    content: str
    first: int
    last: int


class _Match(NamedTuple):
    tenure: _Tenure
    # The code's lines in that version.
    start: int
    end: int
    # The position from which the file has been as good a match as this version is.
    since: int


class StandIns:
    """Serves one HEAD."""

    def __init__(self, workspace: Workspace, versions: OldVersions, findings: Findings, rules: Rules) -> None:
        self._workspace = workspace
        self._versions = versions
        self._findings = findings
        self._rules = rules

    def find(self, captures: list[Capture]) -> dict[Capture, StandIn]:
        """Those for which there is none are left out."""
        if not captures or not self._line:
            return {}
        unknown = [capture for capture in captures if not self._is_known(capture)]
        self._search(unknown)
        sharing: dict[tuple[str | None, str | None], dict[Capture, _Match]] = defaultdict(dict)
        for capture in captures:
            if match := self._recalled(capture):
                sharing[capture.commit, capture.baseline][capture] = match
        self._versions.load(
            {(capture.path, match.tenure.content) for matches in sharing.values() for capture, match in matches.items()}
        )
        return {capture: found for matches in sharing.values() for capture, found in self._agreed(matches).items()}

    @cached_property
    def _line(self) -> list[str]:
        return git_history.main_line(self._workspace.root, MOST_COMMITS) if self._workspace.git_dir else []

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {commit: position for position, commit in enumerate(self._line)}

    def _is_known(self, capture: Capture) -> bool:
        """A find holds while its commits lead here. New commits can prolong only a version that was still there."""
        head, found = self._findings.get(key_of("stand-in", capture)) or (None, None)
        if not found:
            return bool(head == self._line[-1])
        # `git replace` can take commits out of the line while HEAD stays the same.
        if not all(commit in self._positions for commit in (head, *found["commits"])):
            return False
        if head == self._line[-1]:
            return True
        return bool(found["content"] == capture.content and head not in found["commits"])

    def _recalled(self, capture: Capture) -> _Match | None:
        _, found = self._findings.get(key_of("stand-in", capture))
        if not found:
            return None
        since, first, last = (self._positions[commit] for commit in found["commits"])
        return _Match(_Tenure(found["content"], first, last), found["start"], found["end"], since)

    def _record(self, capture: Capture, match: _Match | None) -> None:
        found = None
        if match:
            (content, first, last), start, end, since = match
            commits = [self._line[position] for position in (since, first, last)]
            found = {"content": content, "start": start, "end": end, "commits": commits}
        self._findings[key_of("stand-in", capture)] = [self._line[-1], found]

    def _search(self, captures: list[Capture]) -> None:
        by_path: dict[str, list[Capture]] = defaultdict(list)
        for capture in captures:
            by_path[capture.path].append(capture)
        for path, tenures in self._tenures(set(by_path)).items():
            exact = {tenure.content: tenure for tenure in tenures}
            is_enough = all(capture.content in exact for capture in by_path[path])
            lines = {} if is_enough else self._lines_of(path, tenures[-MOST_VERSIONS_READ:])
            for capture in by_path[path]:
                if tenure := exact.get(capture.content):
                    self._record(capture, _Match(tenure, capture.start, capture.end, tenure.first))
                else:
                    self._record(capture, self._nearest(capture, lines))

    def _tenures(self, paths: set[str]) -> dict[str, list[_Tenure]]:
        """Every version of each file, oldest first. One pass over the history serves all the files."""
        if not paths:
            return {}
        root = self._workspace.root
        steps = git_history.changes(root, list(pairwise(self._line)), paths)
        if steps is None:
            return {path: [] for path in paths}
        oldest = git.tree(root, self._line[0]) or {}
        arrivals: dict[str, list[tuple[int, str | None]]] = {path: [(0, oldest.get(path))] for path in paths}
        for position, step in enumerate(steps, 1):
            for path in paths.intersection(step):
                arrivals[path].append((position, step[path][1]))
        return {
            path: [
                _Tenure(content, first, after - 1)
                for (first, content), (after, _) in pairwise([*own, (len(self._line), None)])
                if content
            ]
            for path, own in arrivals.items()
        }

    def _lines_of(self, path: str, tenures: list[_Tenure]) -> dict[_Tenure, set[str]]:
        blobs = self._versions.blobs.read({(path, tenure.content) for tenure in tenures})
        return {tenure: _distinct_lines(decode(blobs.get((path, tenure.content), b"")) or "") for tenure in tenures}

    def _nearest(self, capture: Capture, lines: dict[_Tenure, set[str]]) -> _Match | None:
        """The latest of the versions that have most of the excerpt, if the code is certainly in it."""
        own, excerpt = _distinct_lines(capture.text), _distinct_lines(excerpt_of(capture))
        held = {tenure: (len(own & present), len(excerpt & present)) for tenure, present in lines.items()}
        most = max(held.values(), default=(0, 0))
        if not held or most[1] < LEAST_SHARE_OF_LINES * len(excerpt):
            return None
        best = [tenure for tenure in held if held[tenure] == most]
        confirmed = self._versions.confirmed_span(capture) or self._versions.excerpt_span(capture)
        # A version may have all the lines, but spread over other definitions. Earlier ones are tried then.
        for tenure in dict.fromkeys((best[-1], best[len(best) // 2], best[0])):
            version = OldTree(self._versions, {capture.path: tenure.content})
            (found,) = search_own_files([Sought(confirmed, capture.whole_file)], version, rules=self._rules)
            if found.certain and found.span:
                return _Match(tenure, found.span.start, found.span.end, best[0].first)
        return None

    def _agreed(self, matches: dict[Capture, _Match]) -> dict[Capture, StandIn]:
        """Captures of one tree narrow each other's choice, and share as few commits as will serve them all."""
        groups: dict[int, dict[Capture, _Match]] = {}
        chosen = -1
        for capture, match in sorted(matches.items(), key=lambda pair: pair[1].tenure.last):
            if match.tenure.first > chosen:
                chosen = match.tenure.last
            groups.setdefault(chosen, {})[capture] = match
        stand_ins = {}
        for position, group in groups.items():
            earlier = self._line[max(max(match.since for match in group.values()) - 1, 0)]
            for capture, match in group.items():
                document = self._versions.get(capture.path, match.tenure.content)
                if document and match.end <= max(len(document.lines), 1):
                    stand_ins[capture] = StandIn(self._line[position], Span(document, match.start, match.end), earlier)
        return stand_ins


def _distinct_lines(text: str) -> set[str]:
    return {line.strip() for line in text.split("\n")} - {""}
