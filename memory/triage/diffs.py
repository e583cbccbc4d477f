"""Unified diffs between spans of files."""

from __future__ import annotations

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from myc.anchors.records import Place
from myc.memory.triage.records import Diff
from myc.workspace.secrets.detection import find_secrets
from myc.workspace.secrets.masking import MARK

_CONTEXT = 3


class Code(NamedTuple):
    place: Place
    text: str

    def shown_lines(self) -> list[str]:
        """With secrets masked, since a diff reaches agents and the logs of CI. Each line keeps its number."""
        pieces, position = [], 0
        for start, end in sorted((secret.start, secret.end) for secret in find_secrets(self.text)):
            if end > position:
                start = max(start, position)
                pieces += [self.text[position:start], re.sub(r".+", MARK, self.text[start:end])]
                position = end
        return "".join([*pieces, self.text[position:]]).split("\n")


def between(old: Code | None, new: Code | None) -> Diff:
    """Code that is not there any more is shown as removed. Without the old code, the new is shown as it stands."""
    before, after = (code.shown_lines() if code else [] for code in (old, new))
    if old and new:
        rows = _hunks(old, new, before, after)
    else:
        rows = [*(f"-{line}" for line in before), *(f" {line}" for line in after)]
    return Diff(old.place if old else None, new.place if new else None, "\n".join(rows), "\n".join(before))


def changed_lines(diff: Diff) -> list[str]:
    return [line for line in diff.hunks.split("\n") if line.startswith(("+", "-"))]


def _hunks(old: Code, new: Code, before: list[str], after: list[str]) -> list[str]:
    """The texts are compared as they are, so that a line whose secret has changed is still shown as changed."""
    rows = []
    for group in SequenceMatcher(None, old.text.split("\n"), new.text.split("\n")).get_grouped_opcodes(_CONTEXT):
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
