"""Judge captures that their own files did not settle: by the whole change, and then by the states in between."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator

from myc.anchors.baselines import Baselines
from myc.anchors.bearings import Bearings
from myc.anchors.blind_spots import BlindSpots
from myc.anchors.core import verdicts
from myc.anchors.core.document import Document, Span
from myc.anchors.core.rules import Rules
from myc.anchors.core.search import Batch, plan
from myc.anchors.findings import Findings
from myc.anchors.history import Budget
from myc.anchors.later_states import LaterStates
from myc.anchors.records import Verdict, own_name
from myc.anchors.search_cases import Case, Outcome, Wanted, with_difference
from myc.anchors.snapshots import WorkingTree
from myc.anchors.stand_ins import StandIns
from myc.indexer.index import Index
from myc.workspace.grouping import grouped
from myc.workspace.processes import forked_map

_STOOD_IN = "this clone lacks the tree in which it was confirmed, so a commit that has the code stands in for it"


class WideSearch:
    """Serves one state of the working tree."""

    def __init__(
        self, index: Index, tree: WorkingTree, baselines: Baselines, rules: Rules, findings: Findings, budget: Budget
    ) -> None:
        self._tree = tree
        self._baselines = baselines
        self._versions = baselines.versions
        self._rules = rules
        self._later_states = LaterStates(baselines, rules, findings, budget)
        self._stand_ins = StandIns(index.workspace, self._versions, findings, rules)
        self._bearings = Bearings(index, tree)
        self._laid: dict[tuple[str, str, bool, bool], Document] = {}
        self._blind_spots = BlindSpots(baselines, tree)

    def judge(self, wanted: list[Wanted]) -> list[Verdict]:
        cases = [Case(number, each, each.capture, each.confirmed) for number, each in enumerate(wanted)]
        cases = self._with_stand_ins(cases, lambda case: not self._has_its_file(case))
        cases = [self._with_bearings(case) for case in cases]
        outcomes = [outcome for group in grouped(cases, self._shared_baseline) for outcome in self._by_the_ends(group)]
        judged = {case.number: verdict for case, verdict, _ in outcomes}
        judged.update(self._by_later_states([outcome for outcome in outcomes if outcome.is_in_doubt]))
        judged.update(self._by_earlier_commits([case for case in cases if judged[case.number].status == "gone"]))
        return [self._with_caveats(case, judged[case.number]) for case in cases]

    def _with_stand_ins(self, cases: list[Case], needs_one: Callable[[Case], bool]) -> list[Case]:
        needy = {case.number: case.basis for case in cases if needs_one(case)}
        found = self._stand_ins.find(list(needy.values()))
        return [
            case.from_stand_in(found[case.basis]) if case.number in needy and case.basis in found else case
            for case in cases
        ]

    def _with_bearings(self, case: Case) -> Case:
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

    def _has_its_file(self, case: Case) -> bool:
        """Whether the old tree is to be had, with the very version of the file in which the search starts."""
        if case.stand_in:
            return True
        capture = case.basis
        baseline = self._baselines.since(capture.commit, capture.baseline)
        is_held = baseline.is_complete or baseline.content(capture.path) == capture.content
        return is_held and not case.start.span.document.is_excerpt

    def _shared_baseline(self, case: Case) -> Hashable:
        """Without its old file, a capture is judged only with those that know the same of the past."""
        baseline = (case.basis.commit, case.basis.baseline)
        return baseline if self._has_its_file(case) else (*baseline, case.start.span.document, case.basis.lookalikes)

    def _by_the_ends(self, group: list[Case]) -> Iterator[Outcome]:
        for outcome in self._search(group, with_lookalikes=not self._has_its_file(group[0])):
            case, verdict, _ = outcome
            if doubt := self._blind_spots.may_be_old_code(verdict, case.basis):
                yield from self._search([case], with_lookalikes=True, doubt=doubt)
            elif self._has_its_file(case) and not self._is_exact(case) and self._took_old_code_for_new(outcome):
                yield from self._search([case], with_lookalikes=True)
            else:
                yield outcome

    def _took_old_code_for_new(self, outcome: Outcome) -> bool:
        """Whether the verdict names code that the capture knows to be old, and that its inexact baseline lacks."""
        case, verdict, _ = outcome
        baseline = self._baselines.since(case.basis.commit, case.basis.baseline)
        places = [verdict.place] if verdict.place else verdict.candidates if verdict.stage == "tie" else ()
        return any(place.identity in case.basis.lookalikes and not baseline.had(place) for place in places)

    def _is_exact(self, case: Case) -> bool:
        return not case.stand_in and self._baselines.since(case.basis.commit, case.basis.baseline).is_complete

    def _search(self, group: list[Case], *, with_lookalikes: bool, doubt: str | None = None) -> Iterator[Outcome]:
        """`doubt` says why old code cannot be told from new, although the old tree is there."""
        first = group[0].basis
        change, _, is_missing = self._baselines.since(first.commit, first.baseline)
        preexisting = frozenset(first.lookalikes if with_lookalikes else ())
        batches = list(plan([case.start for case in group], change))

        def judge_batch(batch: Batch) -> list[tuple[Verdict, bool]]:
            judged = []
            for position, found in zip(batch.positions, batch.search(preexisting, self._rules), strict=True):
                capture, confirmed, _ = group[position].wanted
                verdict = verdicts.judge(confirmed, capture.place, found, self._rules)
                judged.append((with_difference(verdict, confirmed.span, self._tree), found.certain))
            return judged

        results = forked_map(judge_batch, batches, judge_batch) if len(batches) > 1 else map(judge_batch, batches)
        for batch, judged in zip(batches, list(results), strict=True):
            for position, (verdict, is_certain) in zip(batch.positions, judged, strict=True):
                if is_missing or doubt:
                    verdict = self._claiming_less(group[position], verdict, doubt)
                yield Outcome(group[position], verdict, _is_in_doubt(verdict, is_certain))

    def _claiming_less(self, case: Case, verdict: Verdict, doubt: str | None) -> Verdict:
        capture, confirmed, _ = case.wanted
        rules = self._rules
        if verdict.place and self._bearings.is_new(verdict.place, capture, case.start.span.document.path):
            rules = Rules(rules.without | {"maybe-old-code"})
        return verdicts.without_baseline(confirmed, capture.place, verdict, rules, doubt)

    def _by_later_states(self, outcomes: list[Outcome]) -> dict[int, Verdict]:
        judged = {}
        to_walk = []
        for case, verdict, _ in outcomes:
            seen = self._later_states.by_last_sighting(case, verdict)
            judged[case.number] = seen or verdict
            if seen is None:
                to_walk.append(case)
        return judged | self._later_states.by_history(self._with_stand_ins(to_walk, self._is_off_the_route), judged)

    def _is_off_the_route(self, case: Case) -> bool:
        """The clone in which a branch was written still has its commits after a squash, but they lead nowhere."""
        return self._has_its_file(case) and not self._baselines.routes.leads_here(case.basis.commit)

    def _by_earlier_commits(self, gone: list[Case]) -> dict[int, Verdict]:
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

    def _with_caveats(self, case: Case, verdict: Verdict) -> Verdict:
        if self._tree.is_sparse:
            verdict = self._blind_spots.with_unseen_files(verdict, case.basis, case.wanted.last_seen or case.start)
        verdict = self._blind_spots.with_unread_history(verdict, case.basis)
        is_in_place = verdict.place and verdict.place.identity == case.basis.place.identity
        if case.stand_in and not is_in_place and not verdict.suspects:
            return verdicts.less_sure(verdict, _STOOD_IN)
        return verdict


def _would_be_listed_if_old(case: Case, verdict: Verdict) -> bool:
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
