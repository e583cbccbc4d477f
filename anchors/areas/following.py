"""Judge anchors on areas. A verdict follows from the captures, the files and the history, and from nothing kept."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from myc.anchors.areas.destinations import History, Outcome, Search
from myc.anchors.areas.files import CommittedFiles, Files
from myc.anchors.areas.patterns import new_folder
from myc.anchors.areas.sketching import Sketcher, digest
from myc.anchors.records import NO_LINES, WEIGHTS, Capture, Place, Sketch, Verdict
from myc.workspace import git

_MOST_CANDIDATES = 9
# How many commits that touched a glob's folder are searched for the last one that had a match.
_MOST_COMMITS = 8
# How many renames in a row are followed through the commits that made them.
_MOST_STEPS = 5
_NEARLY_ALL = 0.75
# The list of a commit's files is large, and each lost area may have left in another commit.
_COMMITS_KEPT = 8


class _Step(NamedTuple):
    """The files just before an area left its place, and just after."""

    before: CommittedFiles
    after: Sketcher


class AreaFollower:
    """Serves one set of files. `head` is the commit that they stand on, if there is one."""

    def __init__(self, root: str, files: Files, head: str | None) -> None:
        self.files = files
        self._root = root
        self._head = head
        self._today = Sketcher(files)
        self._committed = lru_cache(_COMMITS_KEPT)(self._read_commit)
        self._lost = cache(self._follow)

    def judge(self, captures: Sequence[Capture]) -> Verdict:
        """The best verdict of any of the captures, which come oldest first. Among equals, that of the latest."""
        latest_first = list(enumerate(reversed(captures)))
        for age, capture in latest_first:
            if self.files.first_in(capture.path):
                reason = "the folder is there" if capture.path.endswith("/") else "the glob matches"
                return Verdict("fresh", capture.place, 1.0, reason, "area", age=age)
        verdicts = (self._lost(capture)._replace(age=age) for age, capture in latest_first)
        return max(verdicts, key=lambda verdict: WEIGHTS[verdict.status])

    def _follow(self, capture: Capture) -> Verdict:
        assert capture.area
        area, sketch = capture.path, capture.area
        step = self._departure(area, sketch.folder)
        history = History(self._committed(capture.commit), step and step.before)
        outcome = Search(area, sketch, self._today, history).outcome()
        # A folder may be split over several commits, and the last of them then shows only a part.
        if step and not outcome.place and (len(outcome.candidates) < 2 or _was_whole(sketch, area, step.before)):
            later = self._step_by_step(area, sketch.folder, step)
            outcome = later if later.place or not outcome.candidates else outcome
        return _verdict(area, outcome)

    def _step_by_step(self, area: str, folder: str, step: _Step | None) -> Outcome:
        """The files may have changed past recognition since the capture, but not in the commit that moved them."""
        for _ in range(_MOST_STEPS):
            if step is None:
                break
            sketch = Sketcher(step.before).sketch(area, folder)
            place, candidates = Search(area, sketch, step.after, History(step.before, None)).outcome()
            if place is None or self.files.first_in(place):
                return Outcome(place, tuple(filter(self.files.first_in, candidates)))
            area, folder = place, new_folder(area, folder, place)
            step = self._departure(area, folder)
        return Outcome()

    def _departure(self, area: str, folder: str) -> _Step | None:
        head = self._committed(self._head)
        if not (self._head and head):
            return None
        if head.first_in(area):
            return _Step(head, self._today)
        pattern = f":(literal){folder}" if area.endswith("/") or "{" in area else f":(glob){area}"
        # For a folder, the latest commit that touched it is the one.
        most = 1 if area.endswith("/") else _MOST_COMMITS
        options = ("--first-parent", "--format=%H %P", f"-{most}")
        log = git.log(self._root, *options, self._head, "--", pattern, may_fail=True).decode()
        for commit, *parents in map(str.split, log.splitlines()):
            before = self._committed(parents[0]) if parents else None
            if before and before.first_in(area) and (after := self._committed(commit)):
                return _Step(before, Sketcher(after))
        return None

    def _read_commit(self, commit: str | None) -> CommittedFiles | None:
        blobs = git.tree(self._root, commit) if commit and self._head else None
        return None if blobs is None else CommittedFiles(self._root, blobs)


def _was_whole(sketch: Sketch, area: str, files: Files) -> bool:
    paths = {digest(path.removeprefix(sketch.folder)) for path in files.inside(area)}
    return sum(sample.path in paths for sample in sketch.samples) > _NEARLY_ALL * len(sketch.samples)


def _verdict(area: str, outcome: Outcome) -> Verdict:
    if outcome.place:
        reason = f"{area} is now {outcome.place}"
        return Verdict("moved", Place(outcome.place, *NO_LINES), 1.0, reason, "area")
    lost = f"{area} is not there any more" if area.endswith("/") else f"no file matches {area} any more"
    if not outcome.candidates:
        return Verdict("gone", None, None, f"{lost}, or is now ignored" if area.endswith("/") else lost, "not found")
    shown = outcome.candidates[:_MOST_CANDIDATES]
    more = len(outcome.candidates) - len(shown)
    where = ", ".join(shown) + (f" and {more:,} more" if more else "")
    reason = f"{lost}, and {'its files may be' if len(shown) > 1 else 'some of its files may be'} in {where}"
    return Verdict("unverified", None, None, reason, "tie", tuple(Place(each, *NO_LINES) for each in shown))
