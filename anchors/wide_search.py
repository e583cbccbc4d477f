"""Judge captures that their own files did not settle: by the whole change, and then by the states in between."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from myc.anchors import history
from myc.anchors.baselines import Baselines
from myc.anchors.bearings import Bearings
from myc.anchors.blind_spots import BlindSpots
from myc.anchors.blobs import MISSING
from myc.anchors.core import verdicts
from myc.anchors.core.change import Change
from myc.anchors.core.document import Document, Span
from myc.anchors.core.rules import Rules
from myc.anchors.core.search import Batch, Sought, plan, search
from myc.anchors.findings import Findings, key_of
from myc.anchors.history import Bookmark, Budget, Walk
from myc.anchors.records import Capture, Stage, Verdict, own_name
from myc.anchors.snapshots import WorkingTree
from myc.anchors.stand_ins import StandIn, StandIns
from myc.indexer.index import Index
from myc.workspace.processes import forked_map

_OUT_OF_TIME = "there was no time to follow it through all the commits in between; `myc anchor check` goes on with that"
_STOOD_IN = "this clone lacks the tree in which it was confirmed, so a commit that has the code stands in for it"

Item = TypeVar("Item")


class Wanted(NamedTuple):
    capture: Capture
    confirmed: Sought
    last_seen: Sought | None


class _Case(NamedTuple):
    """A capture, with the state of the tree from which its search starts."""

    number: int
    wanted: Wanted
    # The capture, with the commit and the uncommitted files that make up that state, and all that is known to be old.
    basis: Capture
    # The code in that state.
    start: Sought
    stand_in: StandIn | None = None

    def from_stand_in(self, stand_in: StandIn) -> _Case:
        basis = self.basis._replace(commit=stand_in.commit, baseline=None)
        return self._replace(basis=basis, start=self.start._replace(span=stand_in.span), stand_in=stand_in)


class _Outcome(NamedTuple):
    case: _Case
    verdict: Verdict
    # Whether the states in between may give a better verdict.
    is_in_doubt: bool


class WideSearch:
    """Serves one state of the working tree."""

    def __init__(
        self, index: Index, tree: WorkingTree, baselines: Baselines, rules: Rules, findings: Findings, budget: Budget
    ) -> None:
        self._tree = tree
        self._baselines = baselines
        self._versions = baselines.versions
        self._rules = rules
        self._findings = findings
        self._budget = budget
        self._stand_ins = StandIns(index.workspace, self._versions, findings, rules)
        self._bearings = Bearings(index, tree)
        self._laid: dict[tuple[str, str, bool, bool], Document] = {}
        self._blind_spots = BlindSpots(baselines, tree)

    def judge(self, wanted: list[Wanted]) -> list[Verdict]:
        cases = [_Case(number, each, each.capture, each.confirmed) for number, each in enumerate(wanted)]
        cases = self._with_stand_ins(cases, lambda case: not self._has_its_file(case))
        cases = [self._with_bearings(case) for case in cases]
        outcomes = [outcome for group in grouped(cases, self._shared_baseline) for outcome in self._by_the_ends(group)]
        judged = {case.number: verdict for case, verdict, _ in outcomes}
        judged.update(self._by_later_states([outcome for outcome in outcomes if outcome.is_in_doubt]))
        judged.update(self._by_earlier_commits([case for case in cases if judged[case.number].status == "gone"]))
        return [self._with_caveats(case, judged[case.number]) for case in cases]

    def _with_stand_ins(self, cases: list[_Case], needs_one: Callable[[_Case], bool]) -> list[_Case]:
        needy = {case.number: case.basis for case in cases if needs_one(case)}
        found = self._stand_ins.find(list(needy.values()))
        return [
            case.from_stand_in(found[case.basis]) if case.number in needy and case.basis in found else case
            for case in cases
        ]

    def _with_bearings(self, case: _Case) -> _Case:
        """Add what the capture tells. With no old tree, its excerpt is laid in the file that its own has become."""
        if self._is_exact(case) and self._has_its_file(case):
            return case
        capture, span = case.basis, case.start.span
        is_missing = self._baselines.since(capture.commit, capture.baseline).is_missing
        home = self._bearings.home(capture, span) if is_missing and not capture.whole_file else capture.path
        if home != capture.path or span.document.is_excerpt:
            case = case._replace(start=case.start._replace(span=self._laid_in(home, span)))
        return case._replace(basis=capture._replace(lookalikes=self._bearings.old_code(capture, home)))

    def _laid_in(self, path: str, span: Span) -> Span:
        """Equal excerpts become one document, so that the blocks of one function share a search."""
        old = span.document
        as_prose = old.language is None
        key = (path, old.text, as_prose, old.is_excerpt)
        if key not in self._laid:
            self._laid[key] = Document(path, old.text, old.languages, as_prose=as_prose, is_excerpt=old.is_excerpt)
        return span._replace(document=self._laid[key])

    def _has_its_file(self, case: _Case) -> bool:
        """Whether the old tree is to be had, with the very version of the file in which the search starts."""
        if case.stand_in:
            return True
        capture = case.basis
        baseline = self._baselines.since(capture.commit, capture.baseline)
        is_held = baseline.is_complete or baseline.content(capture.path) == capture.content
        return is_held and not case.start.span.document.is_excerpt

    def _shared_baseline(self, case: _Case) -> Hashable:
        """Without its old file, a capture is judged only with those that know the same of the past."""
        baseline = (case.basis.commit, case.basis.baseline)
        return baseline if self._has_its_file(case) else (*baseline, case.start.span.document, case.basis.lookalikes)

    def _by_the_ends(self, group: list[_Case]) -> Iterator[_Outcome]:
        for outcome in self._search(group, with_lookalikes=not self._has_its_file(group[0])):
            case, verdict, _ = outcome
            if doubt := self._blind_spots.may_be_old_code(verdict, case.basis):
                yield from self._search([case], with_lookalikes=True, doubt=doubt)
            elif self._has_its_file(case) and not self._is_exact(case) and self._took_old_code_for_new(outcome):
                yield from self._search([case], with_lookalikes=True)
            else:
                yield outcome

    def _took_old_code_for_new(self, outcome: _Outcome) -> bool:
        """Whether the verdict names code that the capture knows to be old, and that its inexact baseline lacks."""
        case, verdict, _ = outcome
        baseline = self._baselines.since(case.basis.commit, case.basis.baseline)
        places = [verdict.place] if verdict.place else verdict.candidates if verdict.stage == "tie" else ()
        return any(place.identity in case.basis.lookalikes and not baseline.had(place) for place in places)

    def _is_exact(self, case: _Case) -> bool:
        return not case.stand_in and self._baselines.since(case.basis.commit, case.basis.baseline).is_complete

    def _search(self, group: list[_Case], *, with_lookalikes: bool, doubt: str | None = None) -> Iterator[_Outcome]:
        """`doubt` says why old code cannot be told from new, although the old tree is there."""
        first = group[0].basis
        change, _, is_missing = self._baselines.since(first.commit, first.baseline)
        preexisting = frozenset(first.lookalikes if with_lookalikes else ())
        batches = list(plan([case.start for case in group], change))

        def judge_batch(batch: Batch) -> list[tuple[Verdict, bool]]:
            judged = []
            for position, found in zip(batch.positions, batch.search(preexisting, self._rules), strict=True):
                capture, confirmed, _ = group[position].wanted
                judged.append((verdicts.judge(confirmed, capture.place, found, self._rules), found.certain))
            return judged

        results = forked_map(judge_batch, batches, judge_batch) if len(batches) > 1 else map(judge_batch, batches)
        for batch, judged in zip(batches, list(results), strict=True):
            for position, (verdict, is_certain) in zip(batch.positions, judged, strict=True):
                if is_missing or doubt:
                    verdict = self._claiming_less(group[position], verdict, doubt)
                yield _Outcome(group[position], verdict, _is_in_doubt(verdict, is_certain))

    def _claiming_less(self, case: _Case, verdict: Verdict, doubt: str | None) -> Verdict:
        capture, confirmed, _ = case.wanted
        rules = self._rules
        if verdict.place and self._bearings.is_new(verdict.place, capture, case.start.span.document.path):
            rules = Rules(rules.without | {"maybe-old-code"})
        return verdicts.without_baseline(confirmed, capture.place, verdict, rules, doubt)

    def _by_later_states(self, outcomes: list[_Outcome]) -> dict[int, Verdict]:
        """Search again from the last sighting, and along history. These may find a place, but rule out none."""
        judged = {}
        to_walk = []
        for case, verdict, _ in outcomes:
            judged[case.number] = verdict
            # A tie or a weak match is not settled by a sighting, which may be no more than the same guess made earlier.
            start = case.wanted.last_seen if verdict.place is None and verdict.stage != "tie" else None
            change = self._baselines.since(case.basis.commit, case.basis.baseline).change
            if seen := self._search_from(start, case, change, "last sighting", "from where it was last seen"):
                judged[case.number] = seen
            else:
                to_walk.append(case)
        judged.update(self._by_history(self._with_stand_ins(to_walk, self._is_off_the_route), judged))
        return judged

    def _by_history(self, cases: list[_Case], by_the_ends: dict[int, Verdict]) -> dict[int, Verdict]:
        """Each walk goes on from its bookmark, so git is not even asked about the commits before that."""
        routes = self._baselines.routes
        judged = {}
        by_commit: dict[str | None, list[tuple[_Case, Walk]]] = defaultdict(list)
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
                    verdict = verdicts.less_sure(verdict, _OUT_OF_TIME)._replace(is_unfinished=True)
                elif walk.unfetched and verdicts.LESS_SURE not in verdict.reason:
                    verdict = verdicts.less_sure(verdict, f"the old version of {walk.unfetched} {MISSING}")
                judged[case.number] = verdict._replace(trail=walk.trail)
        return judged

    def _is_off_the_route(self, case: _Case) -> bool:
        """The clone in which a branch was written still has its commits after a squash, but they lead nowhere."""
        return self._has_its_file(case) and not self._baselines.routes.leads_here(case.basis.commit)

    def _after_walk(self, case: _Case, walk: Walk, by_the_ends: Verdict) -> Verdict:
        """Small steps are surer than one long one, so the walk's place wins."""
        walked = self._search_from(walk.sought, case, self._baselines.uncommitted, "history", "commit by commit")
        if walked is None or (by_the_ends.place and walked.place in (None, by_the_ends.place)):
            return by_the_ends
        return walked

    def _search_from(self, start: Sought | None, case: _Case, change: Change, stage: Stage, how: str) -> Verdict | None:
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

    def _by_earlier_commits(self, gone: list[_Case]) -> dict[int, Verdict]:
        """A stand-in may be later than the capture, and so hold a copy that was the first step of a move.

        Only the very same code is taken for that, and only if the capture does not list it as a lookalike.
        """
        cases = [
            case._replace(basis=case.basis._replace(commit=case.stand_in.earlier))
            for case in gone
            if case.stand_in and case.stand_in.earlier != case.stand_in.commit
        ]
        return {
            case.number: verdict
            for group in grouped(cases, self._shared_baseline)
            for case, verdict, _ in self._by_the_ends(group)
            if verdict.status == "moved" and _would_be_listed_if_old(case, verdict)
        }

    def _with_caveats(self, case: _Case, verdict: Verdict) -> Verdict:
        if self._tree.is_sparse:
            verdict = self._blind_spots.with_unseen_files(verdict, case.basis, case.wanted.last_seen or case.start)
        verdict = self._blind_spots.with_unread_history(verdict, case.basis)
        is_in_place = verdict.place and verdict.place.identity == case.basis.place.identity
        if case.stand_in and not is_in_place and not verdict.suspects:
            return verdicts.less_sure(verdict, _STOOD_IN)
        return verdict


def grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def _would_be_listed_if_old(case: _Case, verdict: Verdict) -> bool:
    """A capture lists no copies of a block, but it does list the namesakes of the definition that holds the block."""
    capture = case.wanted.capture
    if capture.whole_file or case.start.span.definition:
        return True
    symbol = verdict.place and verdict.place.symbol
    return bool(symbol and capture.symbol and own_name(symbol) == own_name(capture.symbol))


def _is_in_doubt(verdict: Verdict, is_certain: bool) -> bool:
    """The confirmed code itself is as good a find as there can be, and a broken file has to be mended first."""
    if verdict.suspects or verdict.status in ("fresh", "moved"):
        return False
    return verdict.place is None or not is_certain
