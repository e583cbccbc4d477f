"""List the decisions that were lifted from transcripts, and confirm or reject them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from myc.memory.records import Note
from myc.memory.service import notes
from myc.memory.service.paging import Page
from myc.memory.service.request import Request, use_case
from myc.memory.sessions import review
from myc.memory.sessions.review import Candidate
from myc.memory.storage.ids import new_id

if TYPE_CHECKING:
    from myc.indexer.targets import Targets


@use_case
def pending(request: Request) -> Page[tuple[Candidate, list[str]]]:
    """Each candidate comes with the targets that confirming it would anchor it to."""
    candidates = request.paging.page(review.pending(request.current.view, request.session))
    return candidates.map(lambda candidate: (candidate, _proposed_anchors(request, candidate)))


@use_case
def find(request: Request, candidate_id: str) -> Candidate:
    return review.find(request.current.view, candidate_id)


@use_case
def confirm(request: Request, candidate_id: str, anchors: Sequence[str] | None = None) -> Note:
    """Make it an ordinary, shared note. `anchors` replace the proposed ones."""
    current = request.current
    candidate = review.find(current.view, candidate_id)
    if anchors is None:
        targets = map(_from_root(request).span, _proposed_anchors(request, candidate))
    else:
        targets = map(current.anchor_target, anchors)
    attacher = current.new_attacher()
    for target in targets:
        attacher.attach(new_id("anchor"), candidate.id, target, private=False)
    attacher.write(review.confirmation(candidate))
    return notes.after_writing(request, candidate.id).note


@use_case
def reject(request: Request, candidate_id: str) -> Note:
    return notes.retract(request, review.find(request.current.view, candidate_id).id).note


def _proposed_anchors(request: Request, candidate: Candidate) -> list[str]:
    return review.proposed_anchors(candidate, _from_root(request), request.current.index.current)


def _from_root(request: Request) -> Targets:
    """Paths in a transcript start at the root, wherever the review is run."""
    from myc.indexer.targets import Targets

    return Targets(request.workspace, request.workspace.root, request.current.index.current)
