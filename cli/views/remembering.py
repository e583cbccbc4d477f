"""How the answer to `remember` looks."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from myc.cli.answer import Answer
from myc.cli.views.anchors import anchor_text
from myc.cli.views.notes import note_data
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.memory.service.remembering import Remembered


def one(row: Remembered) -> Answer:
    heading = f"{'Already remembered as' if row.merged else 'Remembered'} {row.note.id}"
    return Answer(_data(row), [heading, *map(anchor_text, row.note.anchors)])


def batch(rows: list[Remembered]) -> Answer:
    new = [row.note for row in rows if not row.merged]
    anchors = sum(len(note.anchors) for note in new)
    merged = f" Merged {counted(len(rows) - len(new), 'repeat')}." if len(new) < len(rows) else ""
    footer = f"Remembered {counted(len(new), 'note')} with {counted(anchors, 'anchor')}.{merged}"
    return Answer({"notes": list(map(_data, rows))}, footer=footer)


def _data(row: Remembered) -> dict[str, Any]:
    return {**note_data(row.note), "merged": row.merged, "similar": [each._asdict() for each in row.similar]}
