"""Judge confirmed captures against the working tree.

This is where the pure core meets files and git: it gathers the old tree of each capture, searches from
there, and falls back on the last sighting and on history when that is not enough.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from posixpath import splitext
from typing import NamedTuple

from myc.anchors import history
from myc.anchors.archive import Archive
from myc.anchors.core import verdicts
from myc.anchors.core.change import Change
from myc.anchors.core.document import Span, words_of
from myc.anchors.core.excerpts import span_from
from myc.anchors.core.search import Found, Sought, search
from myc.anchors.records import WEIGHTS, Capture, Place, Verdict
from myc.anchors.snapshots import OldTree, OldVersions, WorkingTree
from myc.indexer.index import Index
from myc.workspace import git

# Without the old tree, candidates are the files that mention a name this rare.
_RARE_NAME_FILES = 20


class Sighting(NamedTuple):
    """Where an anchor's code was last seen, and in which version of that file."""

    place: Place
    content: str


class Request(NamedTuple):
    # Oldest first.
    captures: list[Capture]
    sighting: Sighting | None = None


class _Job(NamedTuple):
    capture: Capture
    sighting: Sighting | None


class Relocator:
    """Serves one state of the working tree."""

    def __init__(self, index: Index, archive: Archive) -> None:
        self.tree = WorkingTree(index.workspace.root)
        self._index = index
        self._archive = archive
        self._versions = OldVersions(archive)
        self._in_git = index.workspace.git_dir is not None
        self._root = index.workspace.root
        self._pasts: dict[tuple[str | None, str | None], Change] = {}
        self._steps: dict[str, list[history.Step]] = {}

    def relocate(self, requests: list[Request]) -> list[Verdict]:
        """An anchor stands as well as the best of its captures. Among equals, the latest speaks."""
        verdicts: dict[int, Verdict] = {}
        for number, request in enumerate(requests):
            for capture in request.captures:
                if self.tree.content(capture.path) == capture.content:
                    verdicts[number] = Verdict("fresh", capture.place, 1.0, "the file is unchanged", "same file")
        jobs = {
            number: [_Job(capture, request.sighting) for capture in reversed(request.captures)]
            for number, request in enumerate(requests)
            if number not in verdicts
        }
        judged = self._judge(list(dict.fromkeys(job for own in jobs.values() for job in own)))
        verdicts.update((number, max((judged[job] for job in own), key=_merit)) for number, own in jobs.items())
        return [verdicts[number] for number in range(len(requests))]

    def _judge(self, jobs: list[_Job]) -> dict[_Job, Verdict]:
        judged = {}
        # One match covers all captures of one state of the tree. An excerpt stands for its file alone.
        groups: dict[tuple[object, ...], dict[_Job, Sought]] = defaultdict(dict)
        files = self._versions.load({(job.capture.path, job.capture.content) for job in jobs})
        for job in jobs:
            capture = job.capture
            if refusal := self.tree.refusals.get(capture.path):
                judged[job] = Verdict(
                    "unverified", None, None, f"cannot tell: {capture.path} is {refusal}", "unreadable"
                )
                continue
            document = files.get((capture.path, capture.content))
            span = Span(document, capture.start, capture.end) if document else None
            if span is None or span.text != capture.text:
                span = span_from(capture)
            is_complete = span.document is document and self._knows_past(capture)
            groups[capture.commit, capture.baseline, None if is_complete else job][job] = Sought(
                span, capture.whole_file
            )
        for group in groups.values():
            judged.update(self._judge_together(group))
        return judged

    def _judge_together(self, group: dict[_Job, Sought]) -> Iterable[tuple[_Job, Verdict]]:
        first = next(iter(group)).capture
        change = self._past(first)
        existed = frozenset(first.lookalikes if len(group) == 1 else ())
        for (job, sought), found in zip(group.items(), search(list(group.values()), change, existed), strict=True):
            if not found.certain:
                found = self._by_detour(job, sought, found, change) or found
            yield job, verdicts.judge(sought, job.capture.place, found)

    def _by_detour(self, job: _Job, sought: Sought, direct: Found, change: Change) -> Found | None:
        """States seen in between may propose a place, but never rule one out."""
        starts = []
        if job.sighting and job.sighting.content != job.capture.content and direct.span is None:
            place, content = job.sighting
            for document in self._versions.load([(place.path, content)]).values():
                starts.append(
                    ("last sighting", Sought(Span(document, place.start, place.end), sought.whole_file), change)
                )
        steps = self._history(job.capture.commit) if direct.span is None else []
        if steps and (latest := history.follow(sought, steps, self._versions)):
            starts.append(("history", latest, self._uncommitted))
        for stage, start, since in starts:
            found = search([start], since, frozenset(job.capture.lookalikes))[0]
            if found.span and found.span.place.identity not in job.capture.lookalikes:
                way = "commit by commit" if stage == "history" else "from where it was last seen"
                return found._replace(stage=stage, clues=(f"followed {way}",))
        return None

    def _history(self, commit: str | None) -> list[history.Step]:
        """Empty unless there is some state between the commit and the working tree."""
        if commit is None or not self._in_git:
            return []
        if commit not in self._steps:
            steps = git.steps_since(self._root, commit, history.MOST_COMMITS)
            self._steps[commit] = steps if len(steps) > 1 or (steps and git.uncommitted_files(self._root)) else []
        return self._steps[commit]

    @cached_property
    def _uncommitted(self) -> Change:
        return self._change_since(git.head(self._root), None)

    def _knows_past(self, capture: Capture) -> bool:
        has_overlay = capture.baseline is None or self._archive.baseline(capture.baseline) is not None
        return has_overlay and self._past(capture).paths != self._paths_by_words

    def _past(self, capture: Capture) -> Change:
        key = (capture.commit, capture.baseline)
        if key not in self._pasts:
            self._pasts[key] = self._change_since(*key)
        return self._pasts[key]

    def _change_since(self, commit: str | None, baseline: str | None) -> Change:
        committed = git.tree(self._root, commit) if commit and self._in_git else None
        overlay = self._archive.baseline(baseline) if baseline else None
        if committed is None and (commit or overlay is None):
            return Change(OldTree(self._versions, {}), self.tree, self._paths_by_words)
        contents = {**(committed or {}), **(overlay or {})}

        def changed_paths(spans: list[Span]) -> set[str]:
            tracked = git.files_changed_since(self._root, commit) if commit else ()
            listed = self._listed
            paths = {*tracked, *(overlay or ()), *(listed - contents.keys())}
            return {path for path in paths if path in listed or self.tree.document(path) is None}

        return Change(OldTree(self._versions, contents), self.tree, changed_paths)

    @cached_property
    def _listed(self) -> set[str]:
        return self._index.paths()

    def _paths_by_words(self, spans: list[Span]) -> set[str]:
        """With no old tree to compare, ask the index where a span's name and its rare words occur."""
        paths: set[str] = set()
        for span in spans:
            own = span.definition or span.host
            if own.kind == "file":
                extension = splitext(span.document.path)[1]
                paths.update(path for path in self._listed if path.endswith(extension))
                continue
            paths.update(symbol.path for unit in own.around()[:-1] for symbol in self._index.symbols_named(unit.name))
            users = [self._index.paths_mentioning(word) for word in words_of(own.source.decode())]
            users = sorted(filter(None, users), key=len)
            paths.update(
                path for rank, files in enumerate(users) if rank < 2 or len(files) <= _RARE_NAME_FILES for path in files
            )
        return paths


def _merit(verdict: Verdict) -> tuple[float, bool, float]:
    return WEIGHTS[verdict.status], verdict.place is not None, verdict.similarity or 0.0
