"""Unified diffs between spans of files."""

from __future__ import annotations

from difflib import SequenceMatcher
from typing import NamedTuple

from myc.anchors.records import Place
from myc.memory.triage.records import Diff

_CONTEXT = 3


class Code(NamedTuple):
    place: Place
    text: str


def between(old: Code | None, new: Code | None) -> Diff:
    """Code that is not there any more is shown as removed. Without the old code, the new is shown as it stands."""
    if old and new:
        return Diff(old.place, new.place, "\n".join(_hunks(old, new)))
    only = old or new
    assert only, "one side is known"
    lines = "\n".join(f"{'-' if old else ' '}{line}" for line in only.text.split("\n"))
    return Diff(old and old.place, new and new.place, lines)


def changed_lines(diff: Diff) -> list[str]:
    return [line for line in diff.hunks.split("\n") if line.startswith(("+", "-"))]


def _hunks(old: Code, new: Code) -> list[str]:
    before, after = old.text.split("\n"), new.text.split("\n")
    rows = []
    for group in SequenceMatcher(None, before, after).get_grouped_opcodes(_CONTEXT):
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = group[0], group[-1]
        rows.append(
            f"@@ -{old.place.start + old_start},{old_end - old_start}"
            f" +{new.place.start + new_start},{new_end - new_start} @@"
        )
        for kind, old_start, old_end, new_start, new_end in group:
            if kind == "equal":
                rows += (f" {line}" for line in after[new_start:new_end])
            else:
                rows += (f"-{line}" for line in before[old_start:old_end])
                rows += (f"+{line}" for line in after[new_start:new_end])
    return rows
