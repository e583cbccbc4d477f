"""Unified diffs between spans of files."""

from __future__ import annotations

from myc.memory.statuses.hunks import Code, hunks, shown_lines
from myc.memory.triage.records import Diff


def between(old: Code | None, new: Code | None) -> Diff:
    """Code that is not there any more is shown as removed. Without the old code, the new is shown as it stands."""
    before, after = shown_lines(old, new) if old else [], shown_lines(new) if new else []
    if old and new:
        rows = hunks(old, new, old.place.start, new.place.start)
    else:
        rows = [*(f"-{line}" for line in before), *(f" {line}" for line in after)]
    return Diff(old.place if old else None, new.place if new else None, "\n".join(rows), "\n".join(before))


def changed_lines(diff: Diff) -> list[str]:
    return [line for line in diff.hunks.split("\n") if line.startswith(("+", "-"))]
