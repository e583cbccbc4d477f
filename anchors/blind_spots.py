"""Claim less where a search could not see everything: a file outside a sparse checkout, or an old version of one."""

from __future__ import annotations

from myc.anchors.baselines import Baseline, Baselines, type_of
from myc.anchors.core import verdicts
from myc.anchors.core.search import Sought, search_own_files
from myc.anchors.records import Capture, Verdict
from myc.anchors.snapshots import WorkingTree
from myc.workspace.text import counted


class BlindSpots:
    """Serves one state of the working tree."""

    def __init__(self, baselines: Baselines, tree: WorkingTree) -> None:
        self._baselines = baselines
        self._tree = tree
        self._unseen: dict[tuple[Baseline, str], list[str]] = {}

    def may_be_old_code(self, verdict: Verdict, capture: Capture) -> str | None:
        """Say why, if a verdict points into a file whose old version cannot be read."""
        baseline = self._baselines.since(capture.commit, capture.baseline)
        places = [verdict.place] if verdict.place else verdict.candidates if verdict.stage == "tie" else ()
        for place in places:
            is_known = place.path == capture.path and self._baselines.versions.confirmed_span(capture)
            if place.identity != capture.place.identity and not is_known and (refusal := baseline.refusal(place.path)):
                return f"the old version of {place.path} {refusal}"
        return None

    def with_unread_history(self, verdict: Verdict, capture: Capture) -> Verdict:
        """Lost code is followed through the commits in between, but only if their versions of it can be read."""
        if verdict.status != "gone" or verdicts.LESS_SURE in verdict.reason:
            return verdict
        refusal = self._baselines.since(capture.commit, capture.baseline).refusal(capture.path)
        if refusal and self._baselines.has_state_between(capture.commit, capture.path):
            return verdicts.less_sure(verdict, f"the old version of {capture.path} {refusal}")
        return verdict

    def with_unseen_files(self, verdict: Verdict, capture: Capture, latest: Sought) -> Verdict:
        """`latest` is the code where it was last seen, or else where it was confirmed."""
        baseline = self._baselines.since(capture.commit, capture.baseline)
        if not _rests_on_absence(verdict, {capture.path, latest.span.document.path}, baseline):
            return verdict
        unseen = self._unseen_since(baseline, capture.path)
        if unseen and self._stood_at_head(latest):
            # An uncommitted edit took it away, so it can have gone only where that edit reached.
            unseen = self._unseen_since(self._baselines.at_head, capture.path)
        if not unseen:
            return verdict
        others = f" or {counted(len(unseen) - 1, 'other file')}" if len(unseen) > 1 else ""
        reason = f"cannot tell: it may have moved to {unseen[0]}{others}, {self._tree.outside_and_way_out(unseen[0])}"
        candidates = (verdict.place,) if verdict.place else verdict.candidates
        return Verdict("unverified", None, None, reason, "unreadable", candidates, trail=verdict.trail)

    def _unseen_since(self, baseline: Baseline, path: str) -> list[str]:
        """The files of this one's type that may have changed, and whose text the search did not have."""
        key = (baseline, type_of(path, self._tree.languages))
        if key not in self._unseen:
            # Without the old tree, files to search are chosen from the index, which has none of these.
            paths = self._tree.outside if baseline.is_missing else baseline.change.paths([])
            alike = [other for other in paths if type_of(other, self._tree.languages) == key[1]]
            self._unseen[key] = sorted(alike if baseline.is_missing else self._tree.unseen(alike))
        return self._unseen[key]

    def _stood_at_head(self, latest: Sought) -> bool:
        found = search_own_files([latest], self._baselines.at_head.change.before)[0]
        return found.span is not None and found.certain


def _rests_on_absence(verdict: Verdict, homes: set[str], baseline: Baseline) -> bool:
    """Whether the verdict would be another if the code stood in a file that was not searched."""
    if verdict.place is None:
        return verdict.status == "gone"
    is_new_copy = verdict.status == "moved" and baseline.has_read(verdict.place.path)
    return verdict.place.path not in homes and not is_new_copy
