"""Decide what a report holds, and above all what private material it leaves out."""

from __future__ import annotations

import os
import time
from typing import TYPE_CHECKING

from myc.anchors.records import Capture, capture_from
from myc.memory import notes
from myc.memory.code import warn_of_gaps
from myc.memory.records import Anchor, Note, marks
from myc.memory.report import neighbours
from myc.memory.report.pairing import Pairer
from myc.memory.report.records import File, Graph, PrivateCounts, Proposal, Report, ShownAnchor, ShownNote
from myc.memory.sessions import review
from myc.workspace import git
from myc.workspace.secrets.masking import mask
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout


def gather(checkout: Checkout, *, private: bool, candidates: bool, graph_seconds: float) -> Report:
    """`private` adds the notes and anchors that `myc sync` keeps from git. Secrets are masked either way."""
    checkout.current_index()
    numbers = [number for (number,) in checkout.log.database.rows("SELECT number FROM notes WHERE live ORDER BY 1")]
    live = notes.numbered(checkout, numbers, checkout.current_places())
    kept = [note for note in live if private or not _is_private(note)]
    kept.sort(key=lambda note: (note.status is None, note.weight))
    presenter = _Presenter(checkout, private)
    shown, graphs = _with_graphs(checkout, list(map(presenter.note, kept)), graph_seconds)
    waiting = review.pending(checkout)
    kept_from_git = PrivateCounts(sum(map(_is_private, live)), presenter.private_anchors)
    included, withheld = (kept_from_git, PrivateCounts()) if private else (PrivateCounts(), kept_from_git)
    workspace = checkout.workspace
    return Report(
        name=os.path.basename(workspace.root),
        commit=git.head(workspace.root) if workspace.git_dir else None,
        written=time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime()),
        files=_files(checkout, shown),
        notes=shown,
        graphs=graphs,
        proposals=[_proposal(checkout, candidate) for candidate in waiting if candidates],
        included=included._replace(candidates=len(waiting) if candidates else 0),
        withheld=withheld._replace(candidates=0 if candidates else len(waiting)),
    )


def _is_private(note: Note) -> bool:
    return note.private or note.session is not None


class _Presenter:
    """Makes notes fit to be shown, and counts the private anchors of shared ones."""

    def __init__(self, checkout: Checkout, private: bool) -> None:
        self._checkout = checkout
        self._private = private
        self._pairer = Pairer(checkout.index)
        self._listed = checkout.index.paths()
        self.private_anchors = 0

    def note(self, note: Note) -> ShownNote:
        labels = [*(mark.strip("[]") for mark in marks(note)), *(f"#{mask(tag)}" for tag in note.tags)]
        anchors = [self._anchor(anchor, note) for anchor in sorted(note.anchors, key=lambda anchor: anchor.weight)]
        return ShownNote(note.id, mask(note.text), note.status, labels, note.updated[:10], anchors)

    def _anchor(self, anchor: Anchor, note: Note) -> ShownAnchor:
        operations = [operation for operation in self._checkout.log.history(anchor.id) if "capture" in operation.fields]
        captures = [capture_from(operation.fields["capture"]) for operation in operations]
        if not _is_private(note) and (any(op.private for op in operations) or self._is_ignored(anchor, captures)):
            self.private_anchors += 1
            if not self._private:
                # Even its path and its reason speak of code that git does not have.
                return ShownAnchor(anchor.id, anchor.status)
        origin, pairings = self._pairer.pair(anchor, captures)
        reason = mask(anchor.reason)
        return ShownAnchor(
            anchor.id, anchor.status, reason, anchor.similarity, origin, anchor.place, anchor.candidates, pairings
        )

    def _is_ignored(self, anchor: Anchor, captures: list[Capture]) -> bool:
        """A file may have been ignored since it was captured."""
        paths = {spot.path for spot in (anchor.place, *anchor.candidates, *captures) if spot}
        return any(os.path.isfile(self._checkout.workspace.absolute(path)) for path in paths - self._listed)


def _with_graphs(checkout: Checkout, shown: list[ShownNote], seconds: float) -> tuple[list[ShownNote], list[Graph]]:
    places = (anchor.place for note in shown for anchor in note.anchors)
    noted = neighbours.definitions(checkout.index, (place.identity for place in places if place))
    graphs = list(neighbours.graphs(checkout.index, noted, seconds))
    if graphs:
        warn_of_gaps(checkout, None)
    if missing := sum(graph.callers is None for graph in graphs):
        checkout.warn(
            f"Calls were not traced for {missing:,} of {counted(len(graphs), 'definition')}, because the"
            f" {seconds:g} s allowed for it ran out. Notes in doubt came first. Raise --graph-seconds."
        )
    positions = {identity: position for position, identity in enumerate(noted)}

    def linked(anchor: ShownAnchor) -> ShownAnchor:
        return anchor._replace(graph=positions.get(anchor.place.identity)) if anchor.place else anchor

    return [note._replace(anchors=list(map(linked, note.anchors))) for note in shown], graphs


def _files(checkout: Checkout, shown: list[ShownNote]) -> list[File]:
    """Source files, and any other that holds an anchor. Data and images would crowd out the code."""
    anchored = {place.path for note in shown for a in note.anchors if (place := a.place or a.origin)}
    paths = sorted(checkout.index.source_paths() | anchored)
    return [File(path, _size(checkout.workspace.absolute(path))) for path in paths]


def _size(path: str) -> int | None:
    try:
        return os.lstat(path).st_size
    except OSError:
        return None


def _proposal(checkout: Checkout, candidate: review.Candidate) -> Proposal:
    targets = review.proposed_anchors(checkout, candidate)
    return Proposal(candidate.id, mask(candidate.text), candidate.speaker, candidate.agent, targets)
