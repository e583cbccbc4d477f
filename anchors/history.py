"""Follow spans through the commits in between, when their two ends leave doubt.

The walk skips as many commits as it can be sure of, and bisects when it cannot, so code that was simply
deleted costs a few parses rather than one per commit. It can stop after any commit, and go on from there later.
"""

from __future__ import annotations

import time
from collections import defaultdict
from typing import Any, NamedTuple

from myc.anchors.blobs import MISSING
from myc.anchors.core.change import Change, may_be_of_kind
from myc.anchors.core.document import Document, Span
from myc.anchors.core.rules import Rules
from myc.anchors.core.search import Sought, search, search_own_files
from myc.anchors.records import Place
from myc.anchors.routes import Route, Routes
from myc.anchors.snapshots import OldTree, OldVersions
from myc.workspace.git_history import Changes


class Budget:
    """The time that all the walks of one command may take together. Only the time spent in them counts."""

    def __init__(self, seconds: float) -> None:
        self._seconds_left = seconds
        self._has_begun = False

    def allows_more(self) -> bool:
        """The first move is always allowed, so that every command gets further."""
        return self._seconds_left > 0 or not self._has_begun

    def spend(self, seconds: float) -> None:
        self._seconds_left -= seconds
        self._has_begun = True


class Walk(NamedTuple):
    """How far a span has been followed along a route."""

    # The span as it stands in the commit at `position`, and the id of that version of its file if the walk read it.
    sought: Sought
    position: int = 0
    content: str | None = None
    # Its last place in each file that it has left.
    passed: tuple[Place, ...] = ()
    # Whether the next step loses it.
    is_lost: bool = False
    # If so, a file of that step of which this clone lacks a version. The span may be in it, and it may be fetched yet.
    unfetched: str | None = None

    @property
    def path(self) -> str:
        return self.sought.span.document.path

    @property
    def trail(self) -> tuple[Place, ...]:
        return (*self.passed, self.sought.span.place)

    def has_arrived(self, route: Route) -> bool:
        return self.position == len(route.steps)

    def bookmark(self, route: Route) -> Bookmark:
        lost_until = route.commits[-1] if self.is_lost and not self.unfetched else None
        return Bookmark(route.commits[self.position], self.content, self.trail, lost_until)


class Bookmark(NamedTuple):
    """Where a walk stopped, in a form that can be stored."""

    commit: str
    content: str | None
    # The last of these is the span's place in that commit.
    trail: tuple[Place, ...]
    # If the next step lost the span: HEAD at the time.
    lost_until: str | None

    @classmethod
    def from_json(cls, stored: list[Any]) -> Bookmark:
        commit, content, trail, lost_until = stored
        return cls(commit, content, tuple(map(Place._make, trail)), lost_until)

    def is_still_lost(self, routes: Routes) -> bool:
        """A later commit may have brought the code back to its file."""
        return routes.leads_here(self.lost_until) and not routes.since(self.lost_until).touching(self.trail[-1].path)

    def resumed(self, start: Sought, versions: OldVersions) -> Walk | None:
        """The walk, on a route that starts at the bookmark's commit. None if its version of the file is lost."""
        if self.content is None:
            return Walk(start)
        *passed, place = self.trail
        document = versions.get(place.path, self.content)
        if document is None:
            return None
        return Walk(start._replace(span=Span(document, place.start, place.end)), 0, self.content, tuple(passed))


def follow(walks: list[Walk], route: Route, versions: OldVersions, rules: Rules, budget: Budget) -> list[Walk]:
    """Take each walk on until it arrives at HEAD, its span is lost, or the time is up."""
    walks = list(walks)
    # The walks by the next step that changes their file. Those that wait for one step share the searches of it.
    waiting: dict[int, list[int]] = defaultdict(list)

    def queue(number: int, walk: Walk) -> None:
        if not walk.is_lost:
            position = next(iter(route.touching(walk.path, walk.position)), len(route.steps))
            walk = walk._replace(position=position)
            if not walk.has_arrived(route):
                waiting[position].append(number)
        walks[number] = walk

    for number, walk in enumerate(walks):
        queue(number, walk)
    stepper = _Stepper(route, versions, rules)
    while waiting and budget.allows_more():
        started = time.monotonic()
        position = min(waiting)
        numbers = waiting.pop(position)
        for number, walk in stepper.advance({number: walks[number] for number in numbers}, position).items():
            queue(number, walk)
        stepper.forget_all_but({walk.sought.span.document for walk in walks if not walk.is_lost})
        budget.spend(time.monotonic() - started)
    return walks


class _Stepper:
    # Syntax trees are large, so a long walk frees them when it has opened this much text.
    _MOST_TEXT_KEPT = 4_000_000

    def __init__(self, route: Route, versions: OldVersions, rules: Rules) -> None:
        self._route = route
        self._versions = versions
        self._rules = rules
        self._opened: set[Document] = set()

    def advance(self, walks: dict[int, Walk], position: int) -> dict[int, Walk]:
        """Take these walks, whose files the step at `position` changes, past that step at least."""
        by_path: dict[str, dict[int, Walk]] = defaultdict(dict)
        for number, walk in walks.items():
            by_path[walk.path][number] = walk
        advanced: dict[int, Walk] = {}
        for path, own in by_path.items():
            advanced.update(self._with_renamed_file(own, path, position) or self._skip_ahead(own, path, position))
        if rest := {number: walk for number, walk in walks.items() if number not in advanced}:
            advanced.update(self._through_whole_step(rest, position))
        return advanced

    def forget_all_but(self, needed: set[Document]) -> None:
        spent = self._opened - needed
        if sum(len(document.text) for document in spent) > self._MOST_TEXT_KEPT:
            for document in spent:
                document.forget()
            self._opened -= spent

    def _with_renamed_file(self, walks: dict[int, Walk], path: str, position: int) -> dict[int, Walk]:
        """A file that only changed its name needs no search."""
        step = self._route.steps[position]
        old, new = step[path]
        if new or not old:
            return {}
        sources = [other for other, blobs in step.items() if blobs == (old, None)]
        targets = [other for other, blobs in step.items() if blobs == (None, old)]
        renamed = self._versions.get(targets[0], old) if len(sources) == len(targets) == 1 else None
        spans = {number: walk.sought.span for number, walk in walks.items()}
        if not renamed or any(
            (s.document.text, s.document.kind) != (renamed.text, renamed.kind) for s in spans.values()
        ):
            return {}
        return {
            number: self._moved(walks[number], span._replace(document=renamed), position)
            for number, span in spans.items()
        }

    def _skip_ahead(self, walks: dict[int, Walk], path: str, position: int) -> dict[int, Walk]:
        """Take each walk to a late version of its file that gives a certain answer. The others are left out."""
        touching = self._route.touching(path, position)
        advanced: dict[int, Walk] = {}
        skipped = len(touching)
        while skipped and (rest := [number for number in walks if number not in advanced]):
            target = touching[skipped - 1]
            later = OldTree(self._versions, {path: self._route.steps[target][path][1]})
            self._opened.update(later.documents([path]).values())
            results = search_own_files([walks[number].sought for number in rest], later, rules=self._rules)
            for number, found in zip(rest, results, strict=True):
                if found.certain and found.span:
                    advanced[number] = self._moved(walks[number], found.span, target)
            # Rounding up has the second version tried too, which may be the revert of the first.
            skipped = (skipped + 1) // 2 if skipped > 1 else 0
        return advanced

    def _through_whole_step(self, walks: dict[int, Walk], position: int) -> dict[int, Walk]:
        step = self._route.steps[position]
        before, after = _trees(step, self._versions)
        change = Change(before, after, lambda _: step)
        results = search([walk.sought for walk in walks.values()], change, rules=self._rules)
        advanced = {}
        for (number, walk), found in zip(walks.items(), results, strict=True):
            # A version that cannot be read is not an empty one: the code may still be in it, or the match be old.
            span = None if after.refusal(walk.path) else found.span
            if span and (span.document.path == walk.path or not before.refusal(span.document.path)):
                advanced[number] = self._moved(walk, span, position)
            else:
                advanced[number] = walk._replace(is_lost=True, unfetched=self._unfetched(step, walk))
        return advanced

    def _unfetched(self, step: Changes, walk: Walk) -> str | None:
        """A file of the span's kind whose version the search of this step asked for, and git did not have."""
        document, refusals = walk.sought.span.document, self._versions.blobs.refusals
        for path, blobs in step.items():
            is_missing = any(refusals.get((path, blob)) == MISSING for blob in blobs if blob)
            if is_missing and may_be_of_kind(path, document.kind, document.languages):
                return path
        return None

    def _moved(self, walk: Walk, span: Span, step: int) -> Walk:
        path = span.document.path
        passed = walk.passed if path == walk.path else tuple(place for place in walk.trail if place.path != path)
        return Walk(walk.sought._replace(span=span), step + 1, self._route.steps[step][path][1], passed)


def _trees(step: Changes, versions: OldVersions) -> tuple[OldTree, OldTree]:
    before = OldTree(versions, {path: old for path, (old, _) in step.items()})
    after = OldTree(versions, {path: new for path, (_, new) in step.items()})
    return before, after
