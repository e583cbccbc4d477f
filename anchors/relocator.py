"""Judge confirmed captures against the working tree, by the cheapest means that gives a sure answer.

This is where the pure core meets files and git. Each stage takes what the ones before it left.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from myc.anchors.areas.files import WorkingFiles
from myc.anchors.areas.following import AreaFollower
from myc.anchors.baselines import Baselines
from myc.anchors.core import verdicts
from myc.anchors.core.document import Span
from myc.anchors.core.excerpts import place_in
from myc.anchors.core.rules import Rules
from myc.anchors.core.search import Found, Sought, search_own_files
from myc.anchors.evidence import Evidence
from myc.anchors.findings import Findings
from myc.anchors.history import Budget
from myc.anchors.records import WEIGHTS, Capture, Sighting, Verdict
from myc.anchors.search_cases import Wanted, with_difference
from myc.anchors.snapshots import WorkingTree
from myc.anchors.wide_search import WideSearch
from myc.indexer.index import Index
from myc.workspace.grouping import grouped
from myc.workspace.processes import forked_map

# Starting workers costs about as much as comparing this many files with their old selves.
_WORTH_WORKERS = 12


class TrackedAnchor(NamedTuple):
    # Oldest first.
    captures: list[Capture]
    sighting: Sighting | None = None
    # The last verdict. It is given only if nothing like the code has turned up anywhere else since.
    standing: Verdict | None = None


class _Job(NamedTuple):
    """One capture that is to be judged."""

    # The anchor's position in the list that was given to `relocate`.
    number: int
    # Zero for an anchor's latest capture.
    age: int
    capture: Capture
    anchor: TrackedAnchor


Judged = Iterable[tuple[_Job, Verdict]]


class Relocator:
    """Serves one state of the working tree."""

    def __init__(
        self,
        index: Index,
        evidence: Evidence,
        without_rules: frozenset[str] = frozenset(),
        findings: Findings | None = None,
        seconds_for_history: float = math.inf,
    ) -> None:
        """`without_rules` names the vetoes and rescues to switch off. Only an evaluation gives any."""
        self._rules = Rules(without_rules)
        self.tree = WorkingTree(index)
        self._index = index
        self.baselines = Baselines(index, evidence, self.tree)
        self._versions = self.baselines.versions
        findings = {} if findings is None else findings
        budget = Budget(seconds_for_history)
        self._wide_search = WideSearch(index, self.tree, self.baselines, self._rules, findings, budget)

    def relocate(self, requests: list[TrackedAnchor]) -> list[Verdict]:
        """Each anchor gets the best verdict of any of its captures. Among equals, that of the latest capture."""
        jobs, judged = self._in_own_files(requests)
        # Code is fresh only in its own file, so an anchor that is fresh by now needs no wider search.
        jobs = [job for job in jobs if all(verdict.status != "fresh" for verdict in judged[job.number].values())]
        _run_stages((self._as_last_seen, self._whole_change), jobs, judged)
        searched = {job.number for job in jobs}
        return [
            _best_verdict(by_age)._replace(took_a_search=number in searched) for number, by_age in enumerate(judged)
        ]

    def relocate_in_own_files(self, requests: list[TrackedAnchor]) -> list[Verdict | None]:
        """The cheap stages alone. None for an anchor that only a search of other files could judge."""
        _, judged = self._in_own_files(requests)
        return [_best_verdict(by_age) if by_age else None for by_age in judged]

    @cached_property
    def areas(self) -> AreaFollower:
        workspace = self._index.workspace
        return AreaFollower(workspace.root, WorkingFiles(self._index), workspace.head() or None)

    def confirmed_span(self, capture: Capture) -> Span:
        return self._sought(capture).span

    def _in_own_files(self, requests: list[TrackedAnchor]) -> tuple[list[_Job], list[dict[int, Verdict]]]:
        jobs = [
            _Job(number, age, self._versions.as_read_now(capture, self.tree), request)
            for number, request in enumerate(requests)
            for age, capture in enumerate(reversed(request.captures))
            if capture.area is None
        ]
        judged: list[dict[int, Verdict]] = [{} for _ in requests]
        for request, by_age in zip(requests, judged, strict=True):
            # An anchor's captures are all of areas, or none is.
            if request.captures[-1].area:
                verdict = self.areas.judge(request.captures)
                by_age[verdict.age] = verdict
        return _run_stages((self._same_file, self._same_definition, self._own_file), jobs, judged), judged

    def _same_file(self, jobs: list[_Job]) -> Judged:
        staged = {job.capture.path: self.tree.outside_blob(job.capture.path) for job in jobs}
        self.tree.documents({job.capture.path for job in jobs if staged[job.capture.path] != job.capture.content})
        for job in jobs:
            path = job.capture.path
            if staged[path] == job.capture.content:
                yield job, Verdict("fresh", job.capture.place, 1.0, verdicts.UNCHANGED_OUTSIDE, "same file")
            elif self.tree.content(path) == job.capture.content:
                yield job, Verdict("fresh", job.capture.place, 1.0, "the file is unchanged", "same file")
            elif refusal := self.tree.refusals.get(path):
                yield job, Verdict("unverified", None, None, f"cannot tell: {path} is {refusal}", "unreadable")

    def _same_definition(self, jobs: list[_Job]) -> Judged:
        """The index knows where each definition stands, so one whose text is untouched needs no parse."""
        for own in grouped(jobs, lambda job: job.capture.path):
            document = self.tree.document(own[0].capture.path)
            if document is None or document.conflicts:
                continue
            symbols = self._index.symbols_in(document.path)
            for job in own:
                named = [symbol for symbol in symbols if symbol.qualified_name == job.capture.symbol]
                if len(named) != 1:
                    continue
                if place := place_in(job.capture, Span(document, named[0].start, named[0].end)):
                    yield job, Verdict("fresh", place, 1.0, verdicts.IN_PLACE, "same definition")

    def _own_file(self, jobs: list[_Job]) -> Judged:
        self._versions.load({(job.capture.path, job.capture.content) for job in jobs})
        files = grouped([job for job in jobs if self.tree.document(job.capture.path)], lambda job: job.capture.path)
        for own, judged in self._judge_files(files):
            yield from ((job, verdict) for job, verdict in zip(own, judged, strict=True) if verdict)

    def _judge_files(self, files: list[list[_Job]]) -> Iterator[tuple[list[_Job], list[Verdict | None]]]:
        """A file that will need the wide search too is judged in this process, which then has its syntax trees."""
        here, in_workers = files, []
        if len(files) >= _WORTH_WORKERS:
            here = [own for own in files if self._has_lost_a_symbol(own)]
            in_workers = [own for own in files if not self._has_lost_a_symbol(own)]
        results = (
            forked_map(self._judge_file_and_forget, in_workers, lambda own: [None] * len(own)) if in_workers else ()
        )
        # Taking turns keeps the workers supplied.
        for turn in zip_longest(zip(in_workers, results, strict=True), ((own, self._judge_file(own)) for own in here)):
            yield from filter(None, turn)

    def _has_lost_a_symbol(self, own: list[_Job]) -> bool:
        captures = (job.capture for job in own)
        return any(each.symbol and not self._index.symbols_named(each.symbol, each.path) for each in captures)

    def _judge_file(self, jobs: list[_Job]) -> list[Verdict | None]:
        sought = [self._sought(job.capture) for job in jobs]
        results = search_own_files(sought, self.tree, rules=self._rules)
        results = list(map(self._with_line_numbers, jobs, sought, results))
        return [
            self._verdict(job, item, found) if found.certain else None
            for job, item, found in zip(jobs, sought, results, strict=True)
        ]

    def _verdict(self, job: _Job, sought: Sought, found: Found) -> Verdict:
        return with_difference(verdicts.judge(sought, job.capture.place, found, self._rules), sought.span, self.tree)

    def _with_line_numbers(self, job: _Job, sought: Sought, found: Found) -> Found:
        """An excerpt may have too little around some lines to tell them from their copies, but their numbers can."""
        capture = job.capture
        today = self.tree.document(capture.path)
        if today is None or not sought.span.document.is_excerpt or capture.whole_file:
            return found
        span = Span(today, capture.start, capture.end)
        if span.text != capture.text or span.place != capture.place:
            return found
        # If the search began at these lines too, it also knows whether the code has grown.
        is_confirmed = found.span is not None and found.span.start == (span.code or span).start
        return found._replace(certain=True) if is_confirmed else Found("block in place", span, certain=True)

    def _judge_file_and_forget(self, jobs: list[_Job]) -> list[Verdict | None]:
        """A worker passes through many files, and must not keep all their trees."""
        judged = self._judge_file(jobs)
        path = jobs[0].capture.path
        old = self._versions.load({(path, job.capture.content) for job in jobs})
        for document in (*old.values(), *self.tree.documents([path]).values()):
            document.forget()
        return judged

    def _as_last_seen(self, jobs: list[_Job]) -> Judged:
        """A verdict that took a wide search still holds while the code that it found is untouched."""
        for job in jobs:
            standing = job.anchor.standing
            if standing is None:
                continue
            if standing.place is None:
                # A half-typed edit of the anchor's own file may be the code coming back.
                if not self._is_newly_broken(job.capture):
                    yield job, standing
            elif verdict := self._still_there(job, standing):
                yield job, verdict

    def _is_newly_broken(self, capture: Capture) -> bool:
        today = self.tree.document(capture.path)
        return today is not None and len(today.broken) > len(self._sought(capture).span.document.broken)

    def _still_there(self, job: _Job, standing: Verdict) -> Verdict | None:
        last = self._last_seen(job)
        if last is None:
            return None
        found = search_own_files([last], self.tree, rules=self._rules)[0]
        if not (found.certain and found.span and _code(found.span) == _code(last.span)):
            return None
        found = found._replace(stage=standing.stage)
        verdict = verdicts.judge(self._sought(job.capture), job.capture.place, found, self._rules)
        # Only the wide search knew why this is the place, so its reason is kept if nothing else has changed.
        is_unchanged = (verdict.status, verdict.similarity) == (standing.status, standing.similarity)
        return verdict._replace(reason=standing.reason) if is_unchanged and verdict.place else verdict

    def _whole_change(self, jobs: list[_Job]) -> Judged:
        wanted = [Wanted(job.capture, self._sought(job.capture), self._last_seen(job)) for job in jobs]
        return zip(jobs, self._wide_search.judge(wanted), strict=True)

    def _sought(self, capture: Capture) -> Sought:
        """The confirmed span: in its whole file if that version is still to be had, and else in the excerpt."""
        return Sought(
            self._versions.confirmed_span(capture) or self._versions.excerpt_span(capture), capture.whole_file
        )

    def _last_seen(self, job: _Job) -> Sought | None:
        if job.anchor.sighting is None:
            return None
        place, content = job.anchor.sighting
        if place.path != job.capture.path and self.baselines.is_excluded(place.path):
            return None
        document = self._versions.get(place.path, content)
        return Sought(Span(document, place.start, place.end), job.capture.whole_file) if document else None


def _run_stages(
    stages: Iterable[Callable[[list[_Job]], Judged]], jobs: list[_Job], judged: list[dict[int, Verdict]]
) -> list[_Job]:
    """Record each anchor's verdicts by the age of their captures, and return the jobs that are left."""
    for stage in stages:
        for job, verdict in stage(jobs) if jobs else ():
            judged[job.number][job.age] = verdict
        jobs = [job for job in jobs if _is_open(job, judged[job.number])]
    return jobs


def _is_open(job: _Job, judged: dict[int, Verdict]) -> bool:
    """Whether a capture still needs a verdict. It needs none if a later capture of its anchor is fresh."""
    if job.age in judged:
        return False
    return not any(age < job.age and verdict.status == "fresh" for age, verdict in judged.items())


def _code(span: Span) -> str:
    return (span.code or span).text


def _best_verdict(by_age: dict[int, Verdict]) -> Verdict:
    latest_first = [by_age[age]._replace(age=age) for age in sorted(by_age)]
    trail = tuple(dict.fromkeys(place for verdict in latest_first for place in verdict.trail))
    is_unfinished = any(verdict.is_unfinished for verdict in latest_first)
    return max(latest_first, key=_rank)._replace(trail=trail, is_unfinished=is_unfinished)


def _rank(verdict: Verdict) -> tuple[float, bool, float]:
    return WEIGHTS[verdict.status], verdict.place is not None, verdict.similarity or 0.0
