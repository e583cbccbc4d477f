"""Search again from where code was last seen, and along history. These may find a place, but rule out none."""

from __future__ import annotations

from collections import defaultdict

from myc.anchors import history
from myc.anchors.baselines import Baselines
from myc.anchors.blobs import MISSING
from myc.anchors.core import verdicts
from myc.anchors.core.change import Change
from myc.anchors.core.rules import Rules
from myc.anchors.core.search import Sought, search
from myc.anchors.findings import Findings, key_of
from myc.anchors.history import Bookmark, Budget, Walk
from myc.anchors.records import Stage, Verdict
from myc.anchors.search_cases import Case

_OUT_OF_TIME = "there was no time to follow it through all the commits in between; `myc anchor check` goes on with that"


class LaterStates:
    def __init__(self, baselines: Baselines, rules: Rules, findings: Findings, budget: Budget) -> None:
        self._baselines = baselines
        self._versions = baselines.versions
        self._rules = rules
        self._findings = findings
        self._budget = budget

    def by_last_sighting(self, case: Case, by_the_ends: Verdict) -> Verdict | None:
        """A tie or a weak match is not settled by a sighting, which may be no more than the same guess made earlier."""
        if by_the_ends.place or by_the_ends.stage == "tie":
            return None
        change = self._baselines.since(case.basis.commit, case.basis.baseline).change
        return self._search_from(case.wanted.last_seen, case, change, "last sighting", "from where it was last seen")

    def by_history(self, cases: list[Case], by_the_ends: dict[int, Verdict]) -> dict[int, Verdict]:
        """Each walk goes on from its bookmark, so git is not even asked about the commits before that."""
        routes = self._baselines.routes
        judged = {}
        by_commit: dict[str | None, list[tuple[Case, Walk]]] = defaultdict(list)
        for case in cases:
            stored = self._findings.get(key_of("walk", case.wanted.capture))
            mark = Bookmark.from_json(stored) if stored else None
            if mark and mark.is_still_lost(routes):
                judged[case.number] = by_the_ends[case.number]._replace(trail=mark.trail)
            elif mark and routes.leads_here(mark.commit) and (walk := mark.resumed(case.start, self._versions)):
                by_commit[mark.commit].append((case, walk))
            elif self._baselines.has_state_between(case.basis.commit, case.basis.path):
                by_commit[case.basis.commit].append((case, Walk(case.start)))
        for commit, group in by_commit.items():
            route = routes.since(commit)
            if not route.commits:
                continue
            walks = history.follow([walk for _, walk in group], route, self._versions, self._rules, self._budget)
            for (case, _), walk in zip(group, walks, strict=True):
                self._findings[key_of("walk", case.wanted.capture)] = walk.bookmark(route)
                verdict = by_the_ends[case.number]
                if walk.has_arrived(route):
                    verdict = self._after_walk(case, walk, verdict)
                elif not walk.is_lost:
                    verdict = _unfinished(verdict)
                elif walk.unfetched and verdicts.LESS_SURE not in verdict.reason:
                    verdict = verdicts.less_sure(verdict, f"the old version of {walk.unfetched} {MISSING}")
                judged[case.number] = verdict._replace(trail=walk.trail)
        return judged

    def _after_walk(self, case: Case, walk: Walk, by_the_ends: Verdict) -> Verdict:
        """Small steps are surer than one long one, so the walk's place wins."""
        walked = self._search_from(walk.sought, case, self._baselines.uncommitted, "history", "commit by commit")
        if walked is None or (by_the_ends.place and walked.place in (None, by_the_ends.place)):
            return by_the_ends
        return walked

    def _search_from(self, start: Sought | None, case: Case, change: Change, stage: Stage, how: str) -> Verdict | None:
        """Search from a later state of the code, and judge what that finds against the confirmed one."""
        if start is None:
            return None
        capture, confirmed, _ = case.wanted
        lookalikes = frozenset(capture.lookalikes)
        found = search([start], change, lookalikes, self._rules)[0]
        if found.span is None or found.span.place.identity in lookalikes:
            return None
        found = found._replace(stage=stage, clues=(f"followed {how}",))
        return verdicts.judge(confirmed, capture.place, found, self._rules)


def _unfinished(by_the_ends: Verdict) -> Verdict:
    """Code is not called gone while the commits that are left may still show where it went."""
    status = "unverified" if by_the_ends.status == "gone" else by_the_ends.status
    return verdicts.less_sure(by_the_ends, _OUT_OF_TIME)._replace(status=status, is_unfinished=True)
