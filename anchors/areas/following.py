"""Judge anchors on areas. A verdict follows from the captures, the files and the history, and from nothing kept."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from myc.anchors.areas.destinations import History, Outcome, Search
from myc.anchors.areas.files import CommittedFiles, Files
from myc.anchors.areas.sketching import Sketcher
from myc.anchors.records import NO_LINES, WEIGHTS, Capture, Place, Verdict
from myc.workspace import git

_MOST_CANDIDATES = 9
# How many commits that touched a glob's folder are searched for the last one that had a match.
_MOST_COMMITS = 8


class AreaFollower:
    """Serves one set of files. `head` is the commit that they stand on, if there is one."""

    def __init__(self, root: str, files: Files, head: str | None) -> None:
        self.files = files
        self._root = root
        self._head = head
        self._today = Sketcher(files)
        self._committed = cache(self._read_commit)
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
        last = self._last_with(area, sketch.folder)
        outcome = Search(area, sketch, self._today, History(self._committed(capture.commit), last)).outcome()
        if last and not outcome.place and len(outcome.candidates) < 2:
            # Its files may all have been replaced since they were sketched.
            later = Search(area, Sketcher(last).sketch(area, sketch.folder), self._today, History(last, None)).outcome()
            outcome = later if later.place or not outcome.candidates else outcome
        return _verdict(area, outcome)

    def _last_with(self, area: str, folder: str) -> CommittedFiles | None:
        head = self._committed(self._head)
        if not (self._head and head) or head.first_in(area):
            return head
        pattern = f":(literal){folder}" if area.endswith("/") or "{" in area else f":(glob){area}"
        options = ("--first-parent", "--no-show-signature", "--no-follow", "--format=%P", f"-{_MOST_COMMITS}")
        log = git.run(self._root, "log", *options, self._head, "--", pattern, may_fail=True).decode()
        earlier = (self._committed(parents.split()[0]) for parents in log.splitlines() if parents)
        return next((files for files in earlier if files and files.first_in(area)), None)

    def _read_commit(self, commit: str | None) -> CommittedFiles | None:
        blobs = git.tree(self._root, commit) if commit and self._head else None
        return None if blobs is None else CommittedFiles(self._root, blobs)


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
