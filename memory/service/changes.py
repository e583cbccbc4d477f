"""Say what a change puts at risk."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from myc.memory.service.code import warn_of_unfollowed
from myc.memory.service.paging import check_at_least
from myc.memory.service.request import Request, use_case

if TYPE_CHECKING:
    from myc.anchors.symbol_diff import SymbolDiff
    from myc.memory.impact import Impact
    from myc.memory.records import Anchor
    from myc.memory.sharing.changes import NoteChange
    from myc.memory.statuses.places import Places

# Further out than this, nearly every test reaches nearly everything.
DEFAULT_DEPTH = 6


@use_case
def impact(
    request: Request, revision: str | None = None, depth: int | None = DEFAULT_DEPTH, *, staged: bool = False
) -> Impact:
    """Of everything since `revision`, or by default of what is uncommitted. `depth` limits the search for tests.

    With `staged`, what is not staged counts as not having happened.
    """
    from myc.anchors.staging import staging_area
    from myc.anchors.symbol_diff import SymbolDiff
    from myc.memory.impact import base_commit, impact
    from myc.memory.impact.risks import applying, risks
    from myc.memory.service.docs import outdated_by

    check_at_least("A depth", depth, 1)
    base = base_commit(request.workspace, request.cwd, revision, request.warn)
    current = request.current
    index = current.index.current()
    staged_in = staging_area(request.workspace, request.environment) if staged else None
    differences = SymbolDiff(index, request.stores.evidence, base, staged_in=staged_in)
    places = current.statuses.current()
    areas = places.of_areas()
    touched = differences.touched() if areas else set()
    made_suspect = _made_suspect(request, places, differences, base) + _displaced(request, areas, touched, base)
    notes_at_risk = partial(risks, current.notes, places, current.noted_code, differences, made_suspect)
    found = impact(index, differences, base, depth, notes_at_risk, request.warn)
    warn_of_unfollowed(request, (each.symbol for each in found.symbols))
    in_force = applying(current.notes, places, touched, found.notes) if areas else []
    docs = outdated_by(request, index, differences, base)
    return found._replace(note_changes=_note_changes(request, base, staged_in), applying=in_force, docs=docs)


def _displaced(request: Request, areas: list[Anchor], touched: set[str], base: str | None) -> list[Anchor]:
    """The anchors whose folders this change has moved or removed."""
    from myc.memory.service.anchors import caused_since

    # Statuses are judged from the files on disk, which have more than a staged change does.
    def is_reached(anchor: Anchor) -> bool:
        return any(place and any(map(place.holds, touched)) for place in (anchor.origin, anchor.place))

    in_doubt = [anchor for anchor in areas if anchor.status != "fresh" and is_reached(anchor)]
    return caused_since(request, base, in_doubt) if base and in_doubt else []


def _made_suspect(request: Request, places: Places, differences: SymbolDiff, base: str | None) -> list[Anchor]:
    """The anchors that this change has made suspect through a constant or a callee."""
    from myc.memory.service.anchors import caused_since

    if base is None or not differences.files:
        return []

    def is_reached(anchor: Anchor) -> bool:
        # Doubt is judged from the files on disk, which have more than a staged change does.
        paths = {place.path for each in anchor.dependencies for place in (each.origin, each.place) if place}
        return not paths.isdisjoint(differences.files)

    suspects = [anchor for anchor in places.all() if anchor.suspect and is_reached(anchor)]
    return caused_since(request, base, suspects) if suspects else []


def _note_changes(request: Request, base: str | None, staged_in: str | None) -> list[NoteChange]:
    from myc.memory.notes.captures import anchors_of
    from myc.memory.service.rivalries import rivalries, rivalry_warnings
    from myc.memory.sharing.reviewing import changes_since
    from myc.memory.sharing.versions import Versions

    view = request.current.view
    versions = Versions(request.workspace, base, staged_in)
    changes = changes_since(view.log, versions, partial(anchors_of, view), request.warn)
    contested = rivalries(request, {change.note for change in changes})
    request.warnings += rivalry_warnings(contested)
    now = {each.note.id: each.text_now for each in contested}
    return [
        change if now.get(change.note) in (None, change.text) else change._replace(text_now=now[change.note])
        for change in changes
    ]


def within_budget(request: Request, found: Impact) -> Impact:
    """For a front end that returns records. Each is as large as its JSON."""
    import json

    from myc.memory.impact.budget import rows_within

    lists = (found.notes, found.symbols, found.callers, found.tests, found.note_changes, found.applying, found.docs)
    sizes = [[len(json.dumps(row)) for row in rows] for rows in lists]
    notes, symbols, callers, tests, changes, applying, docs = kept = rows_within(sizes, request.paging.budget)
    names = ("notes", "symbols", "callers", "tests", "note changes", "notes that apply", "outdated docs")
    for name, rows, count in zip(names, sizes, kept, strict=True):
        if count < len(rows):
            request.warn(f"{len(rows) - count:,} more {name} left out by the budget.")
    return found._replace(
        notes=found.notes[:notes],
        symbols=found.symbols[:symbols],
        callers=found.callers[:callers],
        tests=found.tests[:tests],
        note_changes=found.note_changes[:changes],
        applying=found.applying[:applying],
        docs=found.docs[:docs],
    )
