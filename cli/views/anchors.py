"""How anchors look."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from myc.anchors.records import Place
from myc.cli.answer import Answer
from myc.memory.doubt.summary import SUSPECT
from myc.memory.records import Anchor, Note, whereabouts
from myc.workspace.text import counted, quoted, stacked

if TYPE_CHECKING:
    from myc.memory.service.anchors import Checked, Owner
    from myc.memory.service.paging import Page
    from myc.memory.statuses.comparison import Comparison

# Lists show this much of each note. `myc show` gives the rest.
PREVIEW_CHARACTERS = 600
_MOST_CHANGES = 3


def listing(anchors: Sequence[Anchor], footer: str = "") -> Answer:
    return Answer({"anchors": list(map(anchor_data, anchors))}, map(anchor_text, anchors), footer)


def checked(found: Checked, since: str | None = None) -> Answer:
    counts = ", ".join(f"{count:,} {status}" for status, count in found.counts.items())
    footer = f"{counted(found.anchors.total, 'anchor')}: {counts}."
    triage = "myc triage"
    if since is not None:
        affected = f"affects {found.anchors.total:,} of {counted(found.checked, 'anchor')}"
        footer = f"The change since {since} {affected}" + (f": {counts}." if found.anchors.total else ".")
        triage += f" --since {since}"
    if found.suspects:
        footer += f" {found.suspects:,} suspect: `{triage}` settles {'it' if found.suspects == 1 else 'them'}."
    elif found.counts["unverified"]:
        footer += " None is suspect."
    if found.earlier_suspects:
        footer += f" Left out: {counted(found.earlier_suspects, 'earlier suspect')}."
    answer = listing(found.anchors.rows, footer)
    data = {**answer.data, "suspects": found.suspects}
    return answer._replace(data=data, pages="anchors", following=found.anchors.following)


def at_target(page: Page[tuple[Anchor, Owner]], target: str) -> Answer:
    data = {"anchors": [anchor_data(anchor) for anchor, _ in page.rows]}
    rows = (stacked(anchor_text(anchor), quoted(f"    > {_marked(owner)}")) for anchor, owner in page.rows)
    footer = "" if page.rows else f"Nothing is anchored to {target}."
    return Answer(data, rows, footer, pages="anchors", following=page.following)


def compared(comparison: Comparison) -> Answer:
    anchor, origin, confirmed, diffs = comparison
    rows = [anchor_text(anchor)]
    if anchor.confirmed_by:
        rows.append(f"    confirmed by {anchor.confirmed_by}")
    if len(anchor.changes) > len(change_lines(anchor)):
        rows += ["", "All changes:", *(f"  {change.text}" for change in anchor.changes)]
    for place, diff in diffs:
        rows += ["", f"--- confirmed {origin}", f"+++ {'today' if place == anchor.place else 'candidate'} {place}"]
        rows += (diff or "(the same text)").split("\n")
    if origin.is_area:
        rows += ["", f"It was confirmed on {origin} as a whole, so there is no code to compare."]
    elif not diffs:
        rows += ["", f"--- confirmed {origin}", *(f" {line}" for line in confirmed.split("\n"))]
    comparisons = [{**place._asdict(), "diff": diff} for place, diff in diffs]
    return Answer({"anchors": [anchor_data(anchor)], "confirmed": confirmed, "diffs": comparisons}, rows, style="diff")


def anchor_data(anchor: Anchor) -> dict[str, Any]:
    return {
        "id": anchor.id,
        "note": anchor.note,
        "status": anchor.status,
        "weight": anchor.weight,
        **(anchor.place.as_data() if anchor.place else dict.fromkeys(Place._fields)),
        "similarity": anchor.similarity,
        "reason": anchor.reason,
        "origin": {key: value for key, value in anchor.origin.as_data().items() if key != "symbol"},
        "stage": anchor.stage,
        "candidates": [candidate.as_data() for candidate in anchor.candidates],
        "doubt": anchor.doubt,
        "suspect": anchor.suspect,
        "changes": [change._asdict() for change in anchor.changes],
        "renamed": [renaming._asdict() for renaming in anchor.renamed],
        **({"by": anchor.confirmed_by.name, "agent": anchor.confirmed_by.is_agent} if anchor.confirmed_by else {}),
    }


def anchor_text(anchor: Anchor) -> str:
    line = f"{anchor.id}  {anchor.status:10}  {whereabouts(anchor)}  (note {anchor.note})"
    details = [] if anchor.status == "fresh" else [anchor.reason]
    # The reason already says all that is known of code that has no place.
    details += [f"- {change}" for change in change_lines(anchor)] if anchor.place else []
    return stacked(f"{line}  {SUSPECT}" if anchor.suspect else line, *(f"    {detail}" for detail in details))


def change_lines(anchor: Anchor) -> list[str]:
    shown = _MOST_CHANGES if anchor.suspect else 1
    lines = [change.text for change in anchor.changes[:shown]]
    if len(anchor.changes) > shown:
        # One of them may itself stand for several.
        is_counted = all(change.kind != "more" for change in anchor.changes)
        lines[-1] += f" (and {len(anchor.changes) - shown:,} more)" if is_counted else " (and more)"
    return lines


def preview(note: Note | Owner) -> str:
    text = note.text
    if len(text) > PREVIEW_CHARACTERS:
        text = f"{text[:PREVIEW_CHARACTERS]}… ({len(text) - PREVIEW_CHARACTERS:,} more characters: myc show {note.id})"
    return text


def _marked(owner: Owner) -> str:
    return f"[{owner.other_code}] {preview(owner)}" if owner.other_code else preview(owner)
