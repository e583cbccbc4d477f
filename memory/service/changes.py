"""Say what a change puts at risk."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from myc.memory.service.code import warn_of_unfollowed
from myc.memory.service.paging import check_at_least
from myc.memory.service.request import Request, use_case

if TYPE_CHECKING:
    from myc.memory.impact import Impact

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
    from myc.memory.impact.risks import risks

    check_at_least("A depth", depth, 1)
    base = base_commit(request.workspace, request.cwd, revision, request.warn)
    current = request.current
    index = current.index.current()
    staged_in = staging_area(request.workspace, request.environment) if staged else None
    differences = SymbolDiff(index, request.stores.evidence, base, staged_in=staged_in)
    notes_at_risk = partial(risks, current.notes, current.statuses.current(), current.noted_code, differences)
    found = impact(index, differences, base, depth, notes_at_risk, request.warn)
    warn_of_unfollowed(request, (each.symbol for each in found.symbols))
    return found


def within_budget(request: Request, found: Impact) -> Impact:
    """For a front end that returns records. Each is as large as its JSON."""
    import json

    from myc.memory.impact.budget import rows_within

    lists = (found.notes, found.symbols, found.callers, found.tests)
    sizes = [[len(json.dumps(row)) for row in rows] for rows in lists]
    notes, symbols, callers, tests = kept = rows_within(sizes, request.paging.budget)
    for name, rows, count in zip(("notes", "symbols", "callers", "tests"), sizes, kept, strict=True):
        if count < len(rows):
            request.warn(f"{len(rows) - count:,} more {name} left out by the budget.")
    return found._replace(
        notes=found.notes[:notes],
        symbols=found.symbols[:symbols],
        callers=found.callers[:callers],
        tests=found.tests[:tests],
    )
