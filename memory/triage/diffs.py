"""Unified diffs between spans of files."""

from __future__ import annotations

from typing import NamedTuple

from myc.anchors.records import Place
from myc.memory.statuses.hunks import hunks, shown_lines
from myc.memory.triage.records import Diff


class Code(NamedTuple):
    place: Place
    text: str


def between(old: Code | None, new: Code | None) -> Diff:
    """Code that is not there any more is shown as removed. Without the old code, the new is shown as it stands."""
    before, after = (shown_lines(code.text) if code else [] for code in (old, new))
    if old and new:
        rows = hunks(old.text, new.text, old.place.start, new.place.start)
    else:
        rows = [*(f"-{line}" for line in before), *(f" {line}" for line in after)]
    return Diff(old.place if old else None, new.place if new else None, "\n".join(rows), "\n".join(before))


def changed_lines(diff: Diff) -> list[str]:
    return [line for line in diff.hunks.split("\n") if line.startswith(("+", "-"))]
