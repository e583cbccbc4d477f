"""Find the edits and retractions of one note that were made without knowing of each other, as on two branches.

The clock orders them, so every clone shows the same text. But nobody chose that text, so a person has to be told.
Each such operation records in `saw` the latest clock of each replica among those that its writer had, and in `wording`
the text that was shown. One without `saw`, as from myc 0.1.0, is taken to know of all that come before it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from myc.memory.records import Operation


def knowledge_of(history: Sequence[Operation], shown_text: str) -> dict[str, Any]:
    """The fields that say what a new edit or retraction was made in sight of."""
    known = _shared_wordings(history)
    shown = [each.id for each in known if each.fields.get("text") == shown_text]
    return {"saw": {each.replica: each.clock for each in known}} | ({"wording": shown[-1]} if shown else {})


def rivals_in(history: Sequence[Operation]) -> list[Operation]:
    """Those that no later one knew of, oldest first. Empty unless they leave the note in different states."""
    unanswered: list[Operation] = []
    for operation in _shared_wordings(history):
        unanswered = [*(each for each in unanswered if not _knew_of(operation, each)), operation]
    # A restoration takes no side on the text.
    by_text = {each.fields.get("text"): each for each in unanswered if each.fields.get("retracted") is not False}
    return list(by_text.values()) if len(by_text) > 1 else []


def _shared_wordings(history: Sequence[Operation]) -> list[Operation]:
    return [each for each in history if not each.private and each.fields.keys() & {"text", "retracted"}]


def _knew_of(later: Operation, earlier: Operation) -> bool:
    saw: dict[str, int] | None = later.fields.get("saw")
    # Two with one clock and replica are versions of one line, which has a warning of its own.
    is_twin = (later.replica, later.clock) == (earlier.replica, earlier.clock)
    return saw is None or is_twin or saw.get(earlier.replica, -1) >= earlier.clock
