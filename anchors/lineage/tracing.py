"""The history of some code in the working tree: from memory as far as that goes, and then from git."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from myc.anchors.lineage import graph
from myc.anchors.lineage.known_steps import KnownSteps
from myc.anchors.lineage.records import MINOR_ACTIONS, Action, Position, Scope, Step, Stop
from myc.anchors.records import Place
from myc.indexer import language_setting, refresh, sources
from myc.indexer.index import Index
from myc.indexer.targets import Target
from myc.workspace import git
from myc.workspace.database import Database
from myc.workspace.derived import Sources
from myc.workspace.toolchain import code_digest

# What was learnt is stored this often, so an interrupted walk loses little.
_SECONDS_PER_STRETCH = 10.0


class Event(NamedTuple):
    """What one commit, or the working tree, did to the code."""

    # None for the working tree.
    commit: str | None
    place: Place
    actions: tuple[Action, ...]
    # Where the code was before, if it was moved or renamed, or the code from which it was extracted.
    came_from: Place | None

    @property
    def is_minor(self) -> bool:
        return all(action in MINOR_ACTIONS for action in self.actions)


class Lineage(NamedTuple):
    # Newest first.
    events: list[Event]
    stops: list[Stop]
    # The commits at which the time ran out.
    unfinished: list[str]


def trace(
    index: Index, database: Database, targets: Sequence[Target], seconds: float, *, into_sources: bool = False
) -> Lineage:
    """HEAD must be a commit. With `into_sources`, extracted code is followed on in the code that it was taken from."""
    workspace = index.workspace
    deadline = time.monotonic() + seconds
    known = KnownSteps(database, _sources(index))
    starts = [_asked(workspace.root, workspace.head(), target) for target in targets]
    steps, unknown = graph.reach(starts, known.get, into_sources=into_sources)
    while unknown:
        # An answer from memory needs no parser.
        from myc.anchors.lineage.walking import Stretch, walk

        allowed = min(deadline - time.monotonic(), _SECONDS_PER_STRETCH)
        known.add(walk(index, Stretch(unknown, known.keys(), allowed, into_sources)))
        steps, unknown = graph.reach(starts, known.get, into_sources=into_sources)
        if time.monotonic() > deadline:
            break
    events = [event for of_commit in graph.newest_first(steps) if (event := _event(of_commit))]
    stops = list(dict.fromkeys(step.stop for step in steps.values() if step.stop))
    return Lineage(events, stops, list(dict.fromkeys(each.commit for each in unknown)))


def _asked(root: str, head: str, target: Target) -> Position:
    content = ""
    with suppress(FileNotFoundError, sources.Unreadable):
        content = sources.content_id(sources.read_bytes(root, target.path))
    symbol = target.symbol.qualified_name if target.symbol else None
    start, end = target.lines or (0, 0)
    scope: Scope = "lines" if target.lines else "file"
    return Position(head, target.path, content, scope, start, end, symbol, is_committed=False)


def _event(of_commit: list[tuple[Position, Step]]) -> Event | None:
    """A commit has several steps if overloads, or the parts of a file, are followed at once."""
    active = [(position, step) for position, step in of_commit if step.actions]
    if not active:
        return None
    major = [(position, step) for position, step in active if step.actions[0] not in MINOR_ACTIONS] or active
    actions = dict.fromkeys(action for _, step in major for action in step.actions)
    if len(actions) > 1 and any(step.earlier for _, step in of_commit):
        # A part that is new only changes a whole that has a past.
        actions = dict.fromkeys("changed" if each in ("introduced", "extracted") else each for each in actions)
    position, step = major[0]
    commit = position.commit if position.is_committed else None
    return Event(commit, position.place, tuple(actions), _came_from(position, step))


def _came_from(position: Position, step: Step) -> Place | None:
    if step.actions[0] not in ("moved", "renamed", "extracted"):
        return None
    elsewhere = [each for each in step.earlier if each.place.identity != position.place.identity]
    return next((each.place for each in (*step.sources, *elsewhere)), None)


def _sources(index: Index) -> Sources:
    """A commit never changes, but a fetch can give it parents, and so can `git replace`."""
    workspace, own = index.workspace, os.path.dirname(__file__)
    return {
        **refresh.toolchain(index.database),
        "relocator": code_digest(own, os.path.join(os.path.dirname(own), "core")),
        "languages": language_setting.globs(index.database, workspace),
        "shallow": workspace.history_cut(),
        "replaced": git.run(workspace.root, "for-each-ref", "refs/replace", may_fail=True).decode(errors="replace"),
    }
