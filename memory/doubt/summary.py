"""The few words in which every list says how doubtful a note is, and why."""

from __future__ import annotations

from collections.abc import Sequence

from myc.memory.records import Anchor, Note, marks, tag, whereabouts
from myc.workspace.text import one_item, shortened

SUSPECT = "[suspect]"
# In characters. Agents pay for each of them, and `myc triage` has the rest.
_LONGEST_CHANGE = 200
_LONGEST_NAME = 60
_MOST_RENAMINGS = 3


def labels(note: Note) -> list[str]:
    """All that goes between a note's id and its text."""
    return [label for label in (tag(note.status), SUSPECT if note.suspect else "", *marks(note)) if label]


def doubt_line(anchors: Sequence[Anchor]) -> str:
    """One line for a note with these anchors, about the most doubtful of them. Empty if nothing has changed."""
    shaken = [anchor for anchor in anchors if anchor.suspect or anchor.status == "unverified"]
    if not shaken:
        return ""
    worst = max(shaken, key=lambda anchor: (anchor.suspect, anchor.doubt))
    where = f" ({one_item(whereabouts(worst))})" if len(anchors) > 1 else ""
    return f"{_verdict(worst)}{where}: {change_line(worst)}{_new_names(anchors)}"


def change_line(anchor: Anchor) -> str:
    """The change that bears most on the note. It quotes code, so it is made fit to print on one line."""
    first, *others = [change.text for change in anchor.changes] or [anchor.reason]
    return _fitted(first, _LONGEST_CHANGE) + (" (and more)" if others else "")


def _verdict(anchor: Anchor) -> str:
    if anchor.place is None:
        return "gone" if anchor.status == "gone" else "not located"
    return "changed" if anchor.suspect else "changed, not suspect"


def _new_names(anchors: Sequence[Anchor]) -> str:
    renamed = list(dict.fromkeys(each for anchor in anchors for each in anchor.renamed))
    offers = [f"`{_fitted(new, _LONGEST_NAME)}` for `{_fitted(old, _LONGEST_NAME)}`" for old, new in renamed]
    if len(offers) > _MOST_RENAMINGS:
        offers[_MOST_RENAMINGS:] = ["…"]
    return f"; write {', '.join(offers)}" if offers else ""


def _fitted(text: str, longest: int) -> str:
    return shortened(one_item(" ".join(text.split())), longest)
