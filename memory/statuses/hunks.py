"""Code and its diffs as they are shown. Secrets are masked, since these reach agents and the logs of CI."""

from __future__ import annotations

import re
from difflib import SequenceMatcher

from myc.workspace.secrets.detection import find_secrets
from myc.workspace.secrets.masking import MARK

_CONTEXT = 3


def shown_lines(text: str) -> list[str]:
    """Each line keeps its number."""
    pieces, position = [], 0
    for start, end in sorted((secret.start, secret.end) for secret in find_secrets(text)):
        if end > position:
            start = max(start, position)
            pieces += [text[position:start], re.sub(r".+", MARK, text[start:end])]
            position = end
    return "".join([*pieces, text[position:]]).split("\n")


def hunks(old: str, new: str, old_line: int = 1, new_line: int = 1) -> list[str]:
    """The rows of a unified diff between texts that start on these lines.

    The texts are compared as they are, so that a line whose secret has changed is still shown as changed.
    """
    before, after = shown_lines(old), shown_lines(new)
    rows = []
    for group in SequenceMatcher(None, old.split("\n"), new.split("\n")).get_grouped_opcodes(_CONTEXT):
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = group[0], group[-1]
        rows.append(
            f"@@ -{old_line + old_start},{old_end - old_start} +{new_line + new_start},{new_end - new_start} @@"
        )
        for kind, old_start, old_end, new_start, new_end in group:
            if kind == "equal":
                rows += (f" {line}" for line in after[new_start:new_end])
            else:
                rows += (f"-{line}" for line in before[old_start:old_end])
                rows += (f"+{line}" for line in after[new_start:new_end])
    return rows
