"""How triage's items and outcomes look."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from myc.anchors.records import Place
from myc.cli.answer import DEFAULT_BUDGET, Answer, count_within
from myc.workspace.text import counted, quoted, stacked

if TYPE_CHECKING:
    from myc.memory.records import Author
    from myc.memory.service.paging import Page, Paging
    from myc.memory.triage.records import Diff, Settled, TriageItem

# A list shows this much of each item, so that several fit in one answer.
_TEXT_CHARACTERS = 1_200
_LEAST_DIFF_CHARACTERS = 1_200
_LINE_CHARACTERS = 200
_MOST_COMMITS = 5

DONE = {"keep": "kept", "edit": "edited", "drop": "dropped", "reanchor": "re-anchored", "detach": "detached"}
BATCH_ADVICE = "Settle them with `myc triage` in a terminal, or with `myc triage --batch`."


def listing(page: Page[TriageItem], paging: Paging, *, everything: bool = False, advice: str = BATCH_ADVICE) -> Answer:
    if page.total:
        footer = f"{counted(page.total, 'anchor')} to look at. {advice}"
    else:
        footer = "No anchor's code has changed." if everything else "No note is suspect."
    data = {"items": list(map(item_data, page.rows)), "total": page.total}
    return Answer(data, _rows(page, paging), footer, style="diff", pages="items", following=page.following)


def most_shown(page: Page[TriageItem], paging: Paging) -> int:
    """How many items the text form has room for. The commits of the others need not be looked up."""
    return count_within(list(_rows(page, paging)), paging.budget or DEFAULT_BUDGET)


def settled(result: Settled) -> Answer:
    data = [{**each._asdict(), "place": _place_data(each.place)} for each in result.outcomes]
    rows = (
        f"{each.anchor}  {DONE[each.action]:11}  {f'{each.place}  ' if each.place else ''}(note {each.note})"
        for each in result.outcomes
    )
    footer = f"{tally([each.action for each in result.outcomes])}, by {result.by}." if data else "There was no answer."
    return Answer({"settled": data, **_author_data(result.by)}, rows, footer)


def tally(actions: Iterable[str]) -> str:
    return ", ".join(f"{count:,} {DONE[action]}" for action, count in Counter(actions).items())


def item_data(item: TriageItem) -> dict[str, Any]:
    return {
        "note": item.note,
        "text": item.text,
        "anchor": item.anchor,
        "status": item.status,
        "doubt": item.doubt,
        "suspect": item.suspect,
        "reason": item.reason,
        "changes": [change._asdict() for change in item.changes],
        "renamed": [renaming._asdict() for renaming in item.renamed],
        "offered": item.offered,
        "place": _place_data(item.place),
        "origin": _place_data(item.origin),
        "diff": item.diff,
        "candidates": [
            {**each.place.as_data(), "target": each.target, "diff": str(each.diff)} for each in item.candidates
        ],
        "commits": [commit._asdict() for commit in item.commits],
        "uncommitted": item.uncommitted,
        "remarks": list(item.remarks),
        "confirmed": {**_author_data(item.confirmed.by), "time": item.confirmed.time},
        "marks": [mark.strip("[]") for mark in item.marks],
        "group": item.group,
        "seen": item.seen,
    }


def _rows(page: Page[TriageItem], paging: Paging) -> Iterator[str]:
    """The fewer the items, the more of each diff is shown."""
    share = (paging.budget or DEFAULT_BUDGET) // max(len(page.rows), 1)
    return (_item_text(item, max(share // 2, _LEAST_DIFF_CHARACTERS)) for item in page.rows)


def _item_text(item: TriageItem, room_for_diffs: int) -> str:
    text = item.text
    if len(text) > _TEXT_CHARACTERS:
        text = f"{text[:_TEXT_CHARACTERS]}… ({len(text) - _TEXT_CHARACTERS:,} more characters: myc show {item.note})"
    rows = [f"{item.anchor}  {item.status}  {where(item)}  (note {item.note}, seen {item.seen})"]
    rows.append(quoted(f"    > {' '.join([*item.marks, text])}"))
    rows += (f"    * {line}" for line in in_words(item))
    if item.offered and len(item.offered) <= _TEXT_CHARACTERS:
        rows.append(quoted(f"    With today's names: {item.offered}"))
    rows += (f"    May be at {each.target} {each.place.symbol or ''}".rstrip() for each in item.candidates)
    rows += (f"    {line}" for line in history(item, _MOST_COMMITS))
    for diff in item.diffs:
        rows += _within(diff, room_for_diffs // len(item.diffs))
    return stacked(*rows, "")


def where(item: TriageItem) -> str:
    return at(item.place) if item.place else f"was {at(item.origin)}"


def at(place: Place) -> str:
    return f"{place} {place.symbol}" if place.symbol else str(place)


def in_words(item: TriageItem) -> list[str]:
    """What changed. The relocator's reason is added where it says something that the changes do not."""
    changes = [change.text for change in item.changes]
    has_left = item.place is None or item.place.path != item.origin.path or item.status == "moved"
    return [item.reason, *changes] if (has_left or not changes) and item.reason not in changes else changes


def history(item: TriageItem, most: int) -> list[str]:
    rows = ["Changed by edits that are not committed yet"] if item.uncommitted else []
    rows += (f"Changed in {commit.id[:8]} {commit.subject} ({commit.author})" for commit in item.commits[:most])
    if len(item.commits) > most:
        rows.append(f"… and in {counted(len(item.commits) - most, 'earlier commit')}")
    by, time, *_ = item.confirmed
    return [*rows, *item.remarks, f"Confirmed on {time[:10]}{f' by {by}' if by else ''}"]


def _within(diff: Diff, room: int) -> list[str]:
    """Cut a diff to its room. The unchanged lines go first, and a long line keeps the part that changed."""
    old, new, *lines = str(diff).split("\n")
    rows = [_shortened(line, lines) for line in lines[:room]]
    if sum(map(len, rows)) > room and lines[0].startswith("@@"):
        rows = [row for row in rows if not row.startswith(" ")]
    kept = rows[: count_within(rows, room)]
    if len(kept) == len(lines):
        return [old, new, *kept]
    changed = sum(line[0] in "+-" for line in lines) - sum(row[0] in "+-" for row in kept)
    cut = f"… {counted(len(lines) - len(kept), 'line')} left out, {changed:,} of them changed."
    return [old, new, *kept, f"{cut} --limit 1 and a larger --budget show more." if changed else cut]


def _shortened(line: str, lines: list[str]) -> str:
    if len(line) <= _LINE_CHARACTERS:
        return line
    from rapidfuzz.distance import Prefix

    opposite = {"+": "-", "-": "+"}.get(line[0])
    same = max((Prefix.similarity(line[1:], other[1:]) for other in lines if other[0] == opposite), default=0)
    start = max(1, same - _LINE_CHARACTERS // 2)
    end = start + _LINE_CHARACTERS
    return f"{line[0]}{'…' if start > 1 else ''}{line[start:end]}{'…' if end < len(line) else ''}"


def _place_data(place: Place | None) -> dict[str, Any] | None:
    return place.as_data() if place else None


def _author_data(author: Author | None) -> dict[str, Any]:
    return {"by": author and author.name, "agent": bool(author and author.is_agent)}
