"""Gather everything that the HTML report shows."""

from __future__ import annotations

from collections.abc import Collection

from myc.memory.records import is_task_id
from myc.memory.report import gathering, neighbours
from myc.memory.report.records import Graph, Proposal, Report
from myc.memory.service import review, triage
from myc.memory.service.code import warn_of_gaps
from myc.memory.service.request import Request, use_case
from myc.memory.sessions.review import pending
from myc.workspace.errors import InputError


@use_case
def report(request: Request, *, private: bool, candidates: bool, graph_seconds: float) -> Report:
    """`private` adds what `myc sync` keeps from git, and `candidates` the decisions that await review."""
    return _completed(request, _gathered(request, private, graph_seconds), candidates)


@use_case
def report_to_settle(request: Request, *, private: bool, candidates: bool) -> Report:
    """Each anchor has its `seen`. Graphs are only named, and `graph` traces one."""
    return _completed(request, _with_seen(request, private, None), candidates)


@use_case
def note_to_settle(request: Request, note_id: str, *, private: bool) -> Report:
    """As `report_to_settle`, with just one note, or with none if it is no longer live."""
    return _with_seen(request, private, [note_id])


@use_case
def graph(request: Request, path: str, symbol: str, *, seconds: float) -> Graph:
    index = request.current.index.current()
    if not (noted := neighbours.definitions(index, [(path, symbol)])):
        raise InputError("no_such_symbol", f"{path} no longer defines {symbol}. Load the page again.")
    return neighbours.graphs(index, noted, seconds)[0]


def _gathered(
    request: Request, private: bool, graph_seconds: float | None, only: Collection[str] | None = None
) -> Report:
    current = request.current
    index, places = current.index.current(), current.statuses.current()
    return gathering.gather(
        current.view, index, places, request.warn, private=private, graph_seconds=graph_seconds, only=only
    )


def _with_seen(request: Request, private: bool, only: Collection[str] | None) -> Report:
    places = request.current.statuses.current()
    anchors = places.all() if only is None else places.of_notes(only)
    # This comes first. If a file is saved between the two readings, answers are refused rather than misapplied.
    seen = triage.seen(request, [anchor.id for anchor in anchors if not is_task_id(anchor.note)])
    return gathering.with_seen(_gathered(request, private, None, only), seen)


def _completed(request: Request, found: Report, candidates: bool) -> Report:
    if found.graphs:
        warn_of_gaps(request)
    if not candidates:
        waiting = len(pending(request.current.view, request.session))
        return found._replace(withheld=found.withheld._replace(candidates=waiting))
    proposals = [
        Proposal(candidate.id, candidate.text, candidate.speaker, candidate.agent, targets)
        for candidate, targets in review.pending(request).rows
    ]
    return gathering.with_proposals(found, proposals)
