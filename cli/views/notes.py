"""How notes look."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from myc.cli.answer import Answer
from myc.cli.views.anchors import anchor_data, anchor_text, preview
from myc.memory.doubt.summary import doubt_line, labels
from myc.memory.records import Note, whereabouts
from myc.workspace.text import Lines, counted, one_item, quoted, stacked

if TYPE_CHECKING:
    from myc.memory.notes.links import Link
    from myc.memory.ranking.prime import Primed
    from myc.memory.service.notes import WholeNote
    from myc.memory.service.paging import Page


def listing(page: Page[Note]) -> Answer:
    data = {"notes": list(map(note_data, page.rows))}
    footer = f"{counted(page.total, 'note')}."
    return Answer(data, map(note_text, page.rows), footer, pages="notes", following=page.following)


def whole(found: WholeNote) -> Answer:
    note, links, earlier, other = found
    heading = (note.id, *labels(note), *(f"#{name}" for name in note.tags), f"written {note.created}")
    offered = _with_new_names(note)
    rows = [
        " ".join(filter(None, heading)),
        quoted(f"> {note.text}", indent=""),
        *map(anchor_text, note.anchors),
        *([quoted(f"with today's names: {offered}")] if offered else []),
        *(["`myc triage` shows the change, and settles the note."] if note.suspect and note.live else []),
        *map(link_text, links),
        *(quoted(f"earlier: {text}") for text in reversed(earlier)),
        *(quoted(f"for other code or branches: {text}") for text in other),
    ]
    texts = {"earlier_texts": earlier, "other_texts": other, "rewritten": offered}
    return Answer({**note_data(note), "links": [link._asdict() for link in links], **texts}, rows)


def primed(found: Primed) -> Answer:
    data = {
        "notes": list(map(note_data, found.notes)),
        "hidden": found.hidden._asdict(),
        "pins": found.pins.splitlines(),
        "claimed": found.claimed.splitlines(),
        "on_other_branches": found.on_other_branches,
        "orientation": found.orientation.splitlines(),
    }
    footer = Lines(found.text.removesuffix("\n")) or "No notes yet. `myc remember` stores one."
    elsewhere = f"{counted(found.on_other_branches, 'note')} on other branches. `myc notes --all-branches` says where."
    return Answer(data, footer=footer, json_warnings=[elsewhere] if found.on_other_branches else [])


def note_data(note: Note) -> dict[str, Any]:
    return {
        **note._asdict(),
        "status": note.status,
        "weight": note.weight,
        "doubt": note.doubt,
        "suspect": note.suspect,
        "anchors": list(map(anchor_data, note.anchors)),
    }


def note_text(note: Note, *, weak: bool = False) -> str:
    tags = (f"#{one_item(name)}" for name in note.tags)
    heading = " ".join(filter(None, (note.id, "[weak match]" if weak else "", *labels(note), preview(note), *tags)))
    places = [
        whereabouts(anchor) + (f" [{anchor.status}]" if anchor.status != note.status else "") for anchor in note.anchors
    ]
    return stacked(quoted(heading), *(f"    → {place}" for place in places), *doubt_rows(note))


def doubt_rows(note: Note) -> list[str]:
    """The line that goes under a note whose code has changed, or none."""
    line = doubt_line(note.anchors)
    return [f"    {line}"] if line else []


def link_text(link: Link) -> str:
    return f"{link.source} {'relates to' if link.kind == 'relates' else link.kind} {link.target}"


def _with_new_names(note: Note) -> str | None:
    renamed = [each for anchor in note.anchors for each in anchor.renamed]
    if not renamed:
        return None
    from myc.memory.doubt.mentions import rewritten

    return rewritten(note.text, renamed)
