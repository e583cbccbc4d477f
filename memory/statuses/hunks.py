"""Code and its diffs as they are shown. Secrets are masked, since these reach agents and the logs of CI."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from myc.anchors.core.document import Document, Span
from myc.anchors.records import Capture, Place
from myc.workspace.secrets.detection import find_secrets
from myc.workspace.secrets.masking import mask_each

_CONTEXT = 3
# What gives a secret away may lie outside the span. This reaches from one end of a long private key to the other.
_SURROUNDING_LINES = 110


class Code(NamedTuple):
    place: Place
    text: str
    # The lines around it.
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()


def code_in(document: Document, place: Place) -> Code:
    lines, first, last = document.lines, place.start - 1, place.end
    before, after = lines[max(first - _SURROUNDING_LINES, 0) : first], lines[last : last + _SURROUNDING_LINES]
    return Code(place, "\n".join(lines[first:last]), tuple(before), tuple(after))


def code_of_span(span: Span) -> Code:
    return code_in(span.document, Place(span.document.path, span.start, span.end))


def confirmed_code(capture: Capture) -> Code:
    return Code(capture.place, capture.text, tuple(capture.before.splitlines()), tuple(capture.after.splitlines()))


def shown_lines(code: Code, successor: Code | None = None) -> list[str]:
    """Each line keeps its number. A capture has few lines around it, so those of its successor count too."""
    lines = code.text.split("\n")
    for each in filter(None, (code, successor)):
        lines = mask_each([*each.before, *lines, *each.after])[len(each.before) :][: len(lines)]
    return lines


def secrets_in(old: Code, new: Code) -> Iterator[str]:
    """The parts of either text that `shown_lines` hides."""
    for text, around in ((old.text, old), (old.text, new), (new.text, new)):
        before = "\n".join([*around.before, ""])
        for secret in find_secrets("\n".join([before + text, *around.after])):
            yield text[max(secret.start - len(before), 0) : max(secret.end - len(before), 0)]


def hunks(old: Code, new: Code, old_line: int = 1, new_line: int = 1) -> list[str]:
    """The rows of a unified diff, which counts the lines from these numbers.

    The texts are compared as they are, so that a line whose secret has changed is still shown as changed.
    """
    before, after = shown_lines(old, new), shown_lines(new)
    rows = []
    for group in SequenceMatcher(None, old.text.split("\n"), new.text.split("\n")).get_grouped_opcodes(_CONTEXT):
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
