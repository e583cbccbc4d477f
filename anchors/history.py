"""Follow a span through the commits in between, when its two ends are too far apart to match.

The walk leaps as far as it can be sure of, and bisects when it cannot, so code that was simply deleted
costs a few parses rather than one per commit.
"""

from __future__ import annotations

from myc.anchors.core.change import Change
from myc.anchors.core.search import Found, Sought, search, search_own_files
from myc.anchors.snapshots import OldTree, OldVersions

# Older commits than these are taken as a single step.
MOST_COMMITS = 5_000

# The old and new content of each file that one commit changed.
Step = dict[str, tuple[str | None, str | None]]


def follow(sought: Sought, steps: list[Step], versions: OldVersions) -> Sought | None:
    """Where the span is after the last step, or None if it was lost on the way."""
    position = 0
    while touching := [index for index in range(position, len(steps)) if sought.span.document.path in steps[index]]:
        reach = len(touching)
        while True:
            position = touching[reach - 1] + 1
            found = _leap(sought, steps[position - 1], versions, thorough=reach == 1)
            if found.certain or reach == 1:
                break
            reach //= 2
        if found.span is None:
            return None
        sought = sought._replace(span=found.span)
    return sought


def _leap(sought: Sought, step: Step, versions: OldVersions, thorough: bool) -> Found:
    after = OldTree(versions, {path: new for path, (_, new) in step.items()})
    if not thorough:
        return search_own_files([sought], after)[0]
    before = OldTree(versions, {path: old for path, (old, _) in step.items()})
    return search([sought], Change(before, after, lambda _: step))[0]
