"""Anchors in doubt, as annotations for CI."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from myc.cli.views.anchors import change_lines, preview
from myc.cli.views.annotations import Annotation, Rule
from myc.memory.records import Anchor
from myc.memory.service.anchors import Owner
from myc.workspace.text import quoted, stacked


def _rule(name: str, title: str, remedy: str) -> Rule:
    return Rule(f"anchor-{name}", title, f"{title}, so the note may no longer hold.", remedy)


RULES = {
    "moved": _rule("moved", "A note's code has moved", "`myc anchor confirm --moved` records the new place."),
    "unverified": _rule(
        "unverified",
        "A note's code has changed",
        "`myc triage --all` shows the change, and keeps, edits or drops the note.",
    ),
    "gone": _rule("gone", "A note's code is gone", "`myc triage` re-attaches or drops the note."),
}
# For suspect code that has not changed itself.
_SUSPECT = _rule(
    "suspect", "Something that a note relies on has changed", "`myc triage` keeps, edits or drops the note."
)


def annotate(in_doubt: Iterable[tuple[Anchor, Owner]], failing: Collection[str]) -> list[Annotation]:
    """`failing` has the statuses that fail the check, and "suspect" if that does."""
    found = []
    for anchor, owner in in_doubt:
        cause = f"Anchor {anchor.id} of {anchor.note}: {anchor.reason}."
        changes = [f"- {change}" for change in change_lines(anchor)] if anchor.place else []
        remedy = (_SUSPECT if anchor.suspect and anchor.place else RULES[anchor.status]).remedy
        message = stacked(quoted(preview(owner)), cause, *changes, remedy)
        rule = _SUSPECT if anchor.suspect and anchor.status in ("fresh", "moved") else RULES[anchor.status]
        properties = {"doubt": anchor.doubt, "suspect": anchor.suspect}
        place, level = anchor.place or anchor.origin, _level(anchor, failing)
        found.append(Annotation(rule, place, level, message, {"anchor/v1": anchor.id}, properties))
    return found


def _level(anchor: Anchor, failing: Collection[str]) -> str:
    if anchor.status in failing or (anchor.suspect and "suspect" in failing):
        return "error"
    return "warning" if anchor.suspect or (anchor.status == "unverified" and "suspect" not in failing) else "note"
