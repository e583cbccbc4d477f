"""Choose which of an anchor's captures its note's text was written for."""

from __future__ import annotations

from myc.memory.records import Operation


def vouched_for(text: str, note_history: list[Operation], anchor_history: list[Operation]) -> tuple[list[str], bool]:
    """Return the ids of the confirmations to compare with, oldest first, and whether they were made for this text.

    A text that was never confirmed takes the confirmations of the nearest earlier text that was.
    """
    confirmations = [each for each in anchor_history if "capture" in each.fields]
    edits = [each for each in note_history if "text" in each.fields]
    texts = {each.id: each.fields["text"] for each in edits}

    def text_of(confirmation: Operation) -> str | None:
        earlier = [each.fields["text"] for each in edits if each.clock < confirmation.clock]
        return texts.get(confirmation.fields.get("wording", "")) or (earlier[-1] if earlier else None)

    written = list(texts.values())
    shown = len(written) - written[::-1].index(text) if text in written else 0
    for candidate in reversed(written[:shown]):
        if found := [each.id for each in confirmations if text_of(each) == candidate]:
            return found, candidate == text
    return [each.id for each in confirmations], not edits
