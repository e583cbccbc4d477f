"""Most anchors are fresh, with nothing changed around them. This shows that without loading what weighs a change."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from myc.anchors.records import Capture
from myc.memory.records import Anchor
from myc.memory.statuses.grounds import Grounds

_OF_THE_SAME_TEXT = ("same file", "same definition", "same text")


def grounds_if_undisturbed(
    anchor: Anchor, captures: Sequence[Capture], content_of: Callable[[str], str | None]
) -> Grounds | None:
    """None unless the anchor surely has no doubt."""
    uses = captures[-1].uses
    if anchor.status != "fresh" or anchor.confirmation is None or len(captures) > 1 or uses is None:
        return None
    if anchor.stage not in _OF_THE_SAME_TEXT:
        # A variable that the note names may have been renamed.
        return None
    if any(content_of(file.path) != file.content for file in uses.files):
        return None
    places = frozenset(each.place_in(file.path) for file in uses.files for each in file.dependencies)
    return Grounds(confirmations=(anchor.confirmation,), places=places)
