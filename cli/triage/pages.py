"""What the screen says about an item, and about the keys."""

from __future__ import annotations

from myc.cli.triage.diff_rows import diff_rows
from myc.cli.triage.rows import BLANK, Fragment, Row, prose
from myc.cli.views import triage as views
from myc.memory.triage.records import Diff, TriageItem
from myc.workspace.text import counted, one_item

# One digit chooses a candidate.
MOST_CANDIDATES = 9
_MOST_COMMITS = 8
_STATUS_STYLES = {"fresh": "ansigreen", "moved": "ansicyan", "unverified": "ansiyellow", "gone": "ansired"}

_HELP = {
    "k": "Keep: the note is true of today's code.",
    "e": "Edit the note, and confirm it. E opens $EDITOR first.",
    "a": "Accept the text with today's names, and confirm it.",
    "d": "Drop the note. `myc restore` brings it back. A task is only detached.",
    "r": "Re-anchor it to a target that you type. A digit chooses one of the places that are listed.",
    "x": "Detach the note from this code, and keep the note.",
    "s": "Skip it for now.",
    "u": "Undo the last answer, as often as you like.",
    "K A D S": "The same as k, a, d and s, for all the notes that this change hit.",
    "↓ ↑": "Scroll. Space and b turn a page, Home and End go to the ends, and n goes to the next change.",
    "q": "Leave. Each answer was stored when you gave it.",
}


def heading(item: TriageItem, number: int, total: int, width: int) -> list[Fragment]:
    """A place that is too long loses its start."""
    count, status = f" {number:,} of {total:,} ", f" {item.status}{', suspect' if item.suspect else ''} "
    place, room = one_item(views.where(item)), max(width - len(count) - len(status) - 1, 2)
    place = place if len(place) <= room else f"…{place[1 - room :]}"
    return [("reverse bold", count), (_STATUS_STYLES[item.status], status), ("bold", f" {place}")]


def item_page(item: TriageItem, fellows: list[TriageItem], width: int) -> list[Row]:
    """`fellows` are the others that the same change hit."""
    rows = [*prose(" ".join([*item.marks, item.text]), width, "bold", "> "), BLANK]
    for line in views.in_words(item):
        rows += prose(one_item(line), width, "ansiyellow", "* ")
    if item.offered:
        rows += prose(item.offered, width, "ansigreen", "With today's names: " if width >= 60 else "a: ")
    for number, candidate in enumerate(item.candidates[:MOST_CANDIDATES], 1):
        rows += prose(f"may be at {_place_of(candidate.diff)}", width, lead=f"{number} ")
    for diff in item.diffs:
        rows += _titled(diff, width, "" if diff.new == item.place else _place_of(diff))
    if item.code and all(diff.new != item.place for diff in item.diffs):
        rows += [BLANK, *prose("The note's own code is the same:", width, "bold")]
        rows += [*diff_rows("\n".join(f" {line}" for line in item.code.split("\n")), width)]
    for number, candidate in enumerate(item.candidates[:MOST_CANDIDATES], 1):
        if not candidate.place.is_area:
            rows += _titled(candidate.diff, width, f"{number}: {_place_of(candidate.diff)}")
    if fellows:
        rows += [BLANK, *prose(f"The same change hit {len(fellows):,} more:", width, "ansicyan")]
    for fellow in fellows:
        text = "(the note above)" if fellow.note == item.note else " ".join([*fellow.marks, fellow.text])
        rows += prose(text, width, lead="> ")
        rows += prose(fellow.offered, width, "ansigreen", "  → ") if fellow.offered else []
        rows += prose(one_item(views.where(fellow)), width, "dim", "  ")
    others = f", with {counted(item.other_anchors, 'other anchor')}" if item.other_anchors else ""
    rows.append(BLANK)
    for line in (*views.history(item, _MOST_COMMITS), f"{item.note}{others}"):
        rows += prose(one_item(line), width, "dim")
    return rows


def help_page(width: int) -> list[Row]:
    return [row for key, what in _HELP.items() for row in prose(what, width, lead=f"{key:9}")]


def keys_for(item: TriageItem, group: list[TriageItem]) -> dict[str, str]:
    """Those that matter most for this item come first, since a narrow terminal shows only some."""
    keys = {"k": "keep"} if item.place else {}
    keys |= {"a": "accept"} if item.offered and item.place else {}
    if count := min(len(item.candidates), MOST_CANDIDATES):
        keys |= {f"1-{count}" if count > 1 else "1": "choose"}
    keys |= {"e": "edit", "d": "drop", "r": "re-anchor", "s": "skip", "u": "undo"}
    keys |= {"x": "detach"} if item.other_anchors else {}
    if len(group) > 1:
        letters = ("K" if item.place else "") + ("A" if item.place and item.offered else "") + "DS"
        keys |= {"/".join(letters): f"all {len(group):,}"}
    return keys | {"q": "quit"}


def key_rows(keys: dict[str, str], width: int, most_rows: int) -> list[Row]:
    """The last key is always shown."""
    entries = list(keys.items())
    while True:
        rows, used = [Row([])], 0
        for key, what in entries:
            if used and used + len(key) + 1 + len(what) > width:
                rows.append(Row([]))
                used = 0
            rows[-1].fragments.extend([("bold ansicyan", key), ("", f" {what}  ")])
            used += len(key) + len(what) + 3
        if len(rows) <= most_rows or len(entries) == 1:
            return rows
        del entries[-2]


def _titled(diff: Diff, width: int, title: str) -> list[Row]:
    if diff.old is None:
        title += " (as it is today: its confirmed text is not in this clone)"
    return [BLANK, *(prose(title, width, "bold") if title else []), *diff_rows(diff.hunks or " (the same text)", width)]


def _place_of(diff: Diff) -> str:
    place = diff.new or diff.old
    return one_item(views.at(place)) if place else ""
