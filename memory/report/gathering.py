"""Decide what a report holds, and above all what private material it leaves out."""

from __future__ import annotations

import os
import time
from collections import Counter
from collections.abc import Collection

from myc.anchors.records import WEIGHTS, Capture, Place, capture_from
from myc.indexer.index import Index
from myc.memory.doubt.mentions import rewritten
from myc.memory.notes import reading
from myc.memory.notes.view import NoteView
from myc.memory.records import Anchor, Note, Warn, folded, marks
from myc.memory.report import neighbours
from myc.memory.report.pairing import Pairer
from myc.memory.report.records import (
    Candidate,
    Exact,
    File,
    Graph,
    PrivateCounts,
    Proposal,
    Report,
    ShownAnchor,
    ShownNote,
    Totals,
)
from myc.memory.statuses.places import Places
from myc.workspace import git
from myc.workspace.secrets.masking import mask
from myc.workspace.text import counted


def gather(
    view: NoteView,
    index: Index,
    places: Places,
    warn: Warn,
    *,
    private: bool,
    graph_seconds: float | None,
    only: Collection[str] | None = None,
) -> Report:
    """`private` adds the notes and anchors that `myc sync` keeps from git. Secrets are masked either way.

    With no `graph_seconds`, graphs are named but not traced. `only` names the notes to show.
    """
    live = places.add_anchors(reading.live(view))
    kept = [note for note in live if (private or not _is_private(note)) and (only is None or note.id in only)]
    kept.sort(key=lambda note: min(map(_urgency, note.anchors), default=(True, 0.0, 2.0)))
    presenter = _Presenter(view, index, private)
    shown, graphs = _with_graphs(index, list(map(presenter.note, kept)), graph_seconds, warn)
    kept_from_git = PrivateCounts(sum(map(_is_private, live)), presenter.private_anchors)
    workspace = index.workspace
    return Report(
        name=os.path.basename(workspace.root),
        commit=git.head(workspace.root) if workspace.git_dir else None,
        written=time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime()),
        totals=_totals(live, places.all()),
        files=_files(index, shown, with_sources=only is None),
        notes=shown,
        graphs=graphs,
        proposals=[],
        included=kept_from_git if private else PrivateCounts(),
        withheld=PrivateCounts() if private else kept_from_git,
    )


def with_proposals(report: Report, proposals: list[Proposal]) -> Report:
    masked = [proposal._replace(text=mask(proposal.text)) for proposal in proposals]
    return report._replace(proposals=masked, included=report.included._replace(candidates=len(masked)))


def with_seen(report: Report, seen: dict[str, str]) -> Report:
    """A withheld anchor gets none, since its code is not shown."""

    def marked(anchor: ShownAnchor) -> ShownAnchor:
        return anchor._replace(seen=seen.get(anchor.id)) if anchor.origin else anchor

    return report._replace(notes=[note._replace(anchors=list(map(marked, note.anchors))) for note in report.notes])


def _is_private(note: Note) -> bool:
    """With a private edit, all that is said of the note is about a text that git does not have."""
    return note.private or note.private_edit or note.session is not None


def _urgency(anchor: Anchor) -> tuple[bool, float, float]:
    """Sorts the most doubtful first."""
    return not anchor.suspect, -anchor.doubt, anchor.weight


def _totals(live: list[Note], anchors: list[Anchor]) -> Totals:
    statuses = Counter(anchor.status for anchor in anchors)
    counts: dict[str, int] = {status: statuses[status] for status in WEIGHTS}
    counts["suspect"] = sum(note.suspect for note in live)
    counts["none"] = sum(not note.anchors for note in live)
    return Totals(len(live), counts)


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
        labels = [*(mark.strip("[]") for mark in marks(note)), *(f"#{mask(tag)}" for tag in self._tags(note))]
        anchors = [self._anchor(anchor, note) for anchor in sorted(note.anchors, key=_urgency)]
        status = min((anchor.status for anchor in anchors), key=WEIGHTS.__getitem__, default=None)
        text = mask(note.text)
        shown = ShownNote(note.id, text, status, note.doubt, note.suspect, labels, note.updated[:10], anchors)
        if text != note.text:
            return shown
        # A withheld anchor's new names are code that git does not have.
        visible = {anchor.id for anchor in anchors if anchor.origin}
        renamed = [renaming for anchor in note.anchors if anchor.id in visible for renaming in anchor.renamed]
        offered = rewritten(text, renamed) if renamed else text
        return shown._replace(editable=Exact(text), rewritten=Exact(offered) if offered != text else None)

    def _tags(self, note: Note) -> tuple[str, ...]:
        """Tags that might hold a secret are kept from git, even when the note's text is not."""
        if self._private or not note.tags:
            return note.tags
        shared = folded([operation for operation in self._view.history(note.id) if not operation.private])
        return tuple(tag for tag in note.tags if tag in shared.get("tags", ()))

    def _anchor(self, anchor: Anchor, note: Note) -> ShownAnchor:
        operations = [operation for operation in self._view.history(anchor.id) if "capture" in operation.fields]
        captures = [capture_from(operation.fields["capture"]) for operation in operations]
        shown = ShownAnchor(anchor.id, anchor.status, anchor.doubt, anchor.suspect)
        if not _is_private(note) and (any(op.private for op in operations) or self._is_ignored(anchor, captures)):
            self.private_anchors += 1
            if not self._private:
                # Even its path and its reason would reveal code that git does not have.
                return shown
        shown = shown._replace(
            reason=mask(anchor.reason),
            similarity=anchor.similarity,
            place=anchor.place,
            candidates=tuple(Candidate(place, self._target(place, captures[-1])) for place in anchor.candidates),
        )
        if anchor.origin.is_area:
            path = (anchor.place or anchor.origin).path
            # On the map, a folder's own anchors get an entry beside its files.
            home = f"{path.removeprefix('./')}**" if path.endswith("/") else path
            # The reason already says all that is known of one that has no place.
            changes = anchor.changes if anchor.place else ()
            return shown._replace(origin=anchor.origin, home=home, is_area=True, changes=changes)
        origin, pairings = self._pairer.pair(anchor, captures)
        home = (anchor.place or origin).path
        # The words for a change were masked when they were made.
        return shown._replace(origin=origin, home=home, changes=anchor.changes, pairings=pairings)

    def _target(self, place: Place, capture: Capture) -> Exact:
        """A leading `./` keeps a path from being read as a flag or as a name."""
        if capture.whole_file or place.is_area:
            return Exact(f"./{place.path}")
        return Exact(f"./{place}" if place.path.startswith("-") else str(place))

    def _is_ignored(self, anchor: Anchor, captures: list[Capture]) -> bool:
        """A file may have been ignored since it was captured. The words for a change quote what the code uses too."""
        used = [place for each in anchor.dependencies for place in (each.origin, each.place)]
        paths = {spot.path for spot in (anchor.place, *anchor.candidates, *captures, *used) if spot}
        return any(os.path.isfile(self._workspace.absolute(path)) for path in paths - self._listed)


def _with_graphs(
    index: Index, shown: list[ShownNote], seconds: float | None, warn: Warn
) -> tuple[list[ShownNote], list[Graph]]:
    places = (anchor.place for note in shown for anchor in note.anchors)
    noted = neighbours.definitions(index, (place.identity for place in places if place))
    graphs = neighbours.graphs(index, noted, seconds or 0)
    untraced = {
        "Calls": sum(graph.callers is None for graph in graphs),
        "Uses other than calls": sum(graph.callers is not None and not graph.has_all_uses for graph in graphs),
    }
    for what, missing in untraced.items():
        if missing and seconds is not None:
            warn(
                f"{what} were not traced for {missing:,} of {counted(len(graphs), 'definition')}, because the"
                f" {seconds:g} s allowed for it ran out. Notes in doubt came first. Raise --graph-seconds."
            )
    positions = {identity: position for position, identity in enumerate(noted)}

    def linked(anchor: ShownAnchor) -> ShownAnchor:
        return anchor._replace(graph=positions.get(anchor.place.identity)) if anchor.place else anchor

    return [note._replace(anchors=list(map(linked, note.anchors))) for note in shown], graphs


def _files(index: Index, shown: list[ShownNote], *, with_sources: bool) -> list[File]:
    """Source files, and any other that holds an anchor. Data and images would crowd out the code."""
    is_area = {anchor.home: anchor.is_area for note in shown for anchor in note.anchors if anchor.home}
    paths = sorted({*is_area, *(index.source_paths() if with_sources else ())})
    return [File(path, 0 if is_area.get(path) else _size(index.workspace.absolute(path))) for path in paths]


def _size(path: str) -> int | None:
    try:
        return os.lstat(path).st_size
    except OSError:
        return None
