"""Follow spans through the commits in between, when their two ends are too far apart to match.

The walk leaps as far as it can be sure of, and bisects when it cannot, so code that was simply deleted
costs a few parses rather than one per commit.
"""

from __future__ import annotations

from collections import defaultdict

from myc.anchors.core.change import Change
from myc.anchors.core.search import Sought, search, search_own_files
from myc.anchors.snapshots import OldTree, OldVersions

# Older commits than these are taken as a single step.
MOST_COMMITS = 5_000

# The old and new content of each file that one commit changed.
Step = dict[str, tuple[str | None, str | None]]


def follow(sought: list[Sought], steps: list[Step], versions: OldVersions) -> list[Sought | None]:
    """Where each span is after the last step, or None if it was lost on the way."""
    latest: dict[int, Sought] = {}
    # Spans that leave their place in one commit share one match of it, however many they are.
    held_up: dict[int, list[int]] = defaultdict(list)

    def go_on(number: int, item: Sought, position: int) -> None:
        latest[number], obstacle = _leap(item, position, steps, versions)
        if obstacle is not None:
            held_up[obstacle].append(number)

    for number, item in enumerate(sought):
        go_on(number, item, 0)
    while held_up:
        numbers = held_up.pop(position := min(held_up))
        items = [latest.pop(number) for number in numbers]
        for number, item, found in zip(numbers, items, search(items, _change(steps[position], versions)), strict=True):
            if found.span:
                go_on(number, item._replace(span=found.span), position + 1)
    return [latest.get(number) for number in range(len(sought))]


def _leap(sought: Sought, position: int, steps: list[Step], versions: OldVersions) -> tuple[Sought, int | None]:
    """Go as far as the span's own file makes sure. Return where it is then, and the step that is in the way."""
    touching = [index for index in range(position, len(steps)) if sought.span.document.path in steps[index]]
    reach = len(touching)
    while reach:
        found = search_own_files([sought], _change(steps[touching[reach - 1]], versions).after)[0]
        if found.certain and found.span:
            sought, touching = sought._replace(span=found.span), touching[reach:]
            reach = len(touching)
        else:
            reach //= 2
    return sought, touching[0] if touching else None


def _change(step: Step, versions: OldVersions) -> Change:
    before = OldTree(versions, {path: old for path, (old, _) in step.items()})
    after = OldTree(versions, {path: new for path, (_, new) in step.items()})
    return Change(before, after, lambda _: step)
