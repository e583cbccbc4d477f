"""Decide what a report holds, and above all what private material it leaves out."""

from __future__ import annotations

import os
import time

from myc.anchors.records import Capture, capture_from
from myc.indexer.index import Index
from myc.memory.notes import reading
from myc.memory.notes.view import NoteView
from myc.memory.records import Anchor, Note, Warn, marks
from myc.memory.report import neighbours
from myc.memory.report.pairing import Pairer
from myc.memory.report.records import File, Graph, PrivateCounts, Proposal, Report, ShownAnchor, ShownNote
from myc.memory.statuses.places import Places
from myc.workspace import git
from myc.workspace.secrets.masking import mask
from myc.workspace.text import counted


def gather(view: NoteView, index: Index, places: Places, warn: Warn, *, private: bool, graph_seconds: float) -> Report:
    """`private` adds the notes and anchors that `myc sync` keeps from git. Secrets are masked either way."""
    live = places.add_anchors(reading.live(view))
    kept = [note for note in live if private or not _is_private(note)]
    kept.sort(key=lambda note: (note.status is None, note.weight))
    presenter = _Presenter(view, index, private)
    shown, graphs = _with_graphs(index, list(map(presenter.note, kept)), graph_seconds, warn)
    kept_from_git = PrivateCounts(sum(map(_is_private, live)), presenter.private_anchors)
    workspace = index.workspace
    return Report(
        name=os.path.basename(workspace.root),
        commit=git.head(workspace.root) if workspace.git_dir else None,
        written=time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime()),
        files=_files(index, shown),
        notes=shown,
        graphs=graphs,
        proposals=[],
        included=kept_from_git if private else PrivateCounts(),
        withheld=PrivateCounts() if private else kept_from_git,
    )


def with_proposals(report: Report, proposals: list[Proposal]) -> Report:
    masked = [proposal._replace(text=mask(proposal.text)) for proposal in proposals]
    return report._replace(proposals=masked, included=report.included._replace(candidates=len(masked)))


def _is_private(note: Note) -> bool:
    return note.private or note.session is not None


class _Presenter:
    """Makes notes fit to be shown, and counts the private anchors of shared ones."""

    def __init__(self, view: NoteView, index: Index, private: bool) -> None:
        self._view = view
        self._workspace = index.workspace
        self._private = private
        self._pairer = Pairer(index)
        self._listed = index.paths()
        self.private_anchors = 0

    def note(self, note: Note) -> ShownNote:
        labels = [*(mark.strip("[]") for mark in marks(note)), *(f"#{mask(tag)}" for tag in note.tags)]
        anchors = [self._anchor(anchor, note) for anchor in sorted(note.anchors, key=lambda anchor: anchor.weight)]
        return ShownNote(note.id, mask(note.text), note.status, labels, note.updated[:10], anchors)

    def _anchor(self, anchor: Anchor, note: Note) -> ShownAnchor:
        operations = [operation for operation in self._view.history(anchor.id) if "capture" in operation.fields]
        captures = [capture_from(operation.fields["capture"]) for operation in operations]
        if not _is_private(note) and (any(op.private for op in operations) or self._is_ignored(anchor, captures)):
            self.private_anchors += 1
            if not self._private:
                # Even its path and its reason would reveal code that git does not have.
                return ShownAnchor(anchor.id, anchor.status)
        origin, pairings = self._pairer.pair(anchor, captures)
        reason = mask(anchor.reason)
        return ShownAnchor(
            anchor.id, anchor.status, reason, anchor.similarity, origin, anchor.place, anchor.candidates, pairings
        )

    def _is_ignored(self, anchor: Anchor, captures: list[Capture]) -> bool:
        """A file may have been ignored since it was captured."""
        paths = {spot.path for spot in (anchor.place, *anchor.candidates, *captures) if spot}
        return any(os.path.isfile(self._workspace.absolute(path)) for path in paths - self._listed)


def _with_graphs(
    index: Index, shown: list[ShownNote], seconds: float, warn: Warn
) -> tuple[list[ShownNote], list[Graph]]:
    places = (anchor.place for note in shown for anchor in note.anchors)
    noted = neighbours.definitions(index, (place.identity for place in places if place))
    graphs = neighbours.graphs(index, noted, seconds)
    untraced = {
        "Calls": sum(graph.callers is None for graph in graphs),
        "Uses other than calls": sum(graph.callers is not None and not graph.has_all_uses for graph in graphs),
    }
    for what, missing in untraced.items():
        if missing:
            warn(
                f"{what} were not traced for {missing:,} of {counted(len(graphs), 'definition')}, because the"
                f" {seconds:g} s allowed for it ran out. Notes in doubt came first. Raise --graph-seconds."
            )
    positions = {identity: position for position, identity in enumerate(noted)}

    def linked(anchor: ShownAnchor) -> ShownAnchor:
        return anchor._replace(graph=positions.get(anchor.place.identity)) if anchor.place else anchor

    return [note._replace(anchors=list(map(linked, note.anchors))) for note in shown], graphs


def _files(index: Index, shown: list[ShownNote]) -> list[File]:
    """Source files, and any other that holds an anchor. Data and images would crowd out the code."""
    anchored = {place.path for note in shown for a in note.anchors if (place := a.place or a.origin)}
    paths = sorted(index.source_paths() | anchored)
    return [File(path, _size(index.workspace.absolute(path))) for path in paths]


def _size(path: str) -> int | None:
    try:
        return os.lstat(path).st_size
    except OSError:
        return None
