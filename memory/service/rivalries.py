"""Tell of the notes that two people changed at the same time, and of how each stands now."""

from __future__ import annotations

from collections.abc import Collection
from itertools import zip_longest
from typing import NamedTuple

from myc.memory.notes import reading
from myc.memory.notes.rivals import rivals_in
from myc.memory.records import Note, Operation, author_of
from myc.memory.service.request import Request
from myc.memory.storage.texts import is_unfit_to_share
from myc.workspace.text import shortened

_QUOTED_CHARACTERS = 240
# Before the first difference between two long texts.
_LEAD_IN = 60
_MOST_WARNINGS = 20
# It takes a first text and two changes to it.
_CHANGED_TWICE = (
    "SELECT item FROM operations WHERE item >= 'n-' AND item < 'n.' AND NOT private"
    """ AND (instr(fields, '"text"') OR instr(fields, '"retracted"')) GROUP BY item HAVING count(*) > 2"""
)


class Rivalry(NamedTuple):
    note: Note
    rivals: list[Operation]

    @property
    def text_now(self) -> str | None:
        """None if the note is retracted, or its text is not for others to read."""
        note = self.note
        return None if note.retracted or note.private_edit or _holds_a_secret(note.text) else note.text


def rivalries(request: Request, among: Collection[str] | None = None) -> list[Rivalry]:
    """By default, among all the notes that count here."""
    view = request.current.view
    notes = [item for (item,) in view.log.database.rows(_CHANGED_TWICE)] if among is None else among
    found = {note: rivals for note in notes if note.startswith("n-") and (rivals := rivals_in(view.history(note)))}
    if not found:
        return []
    request.current.statuses.choose_texts()
    return [Rivalry(note, found[note.id]) for note in reading.with_ids(view, sorted(found))]


def rivalry_warnings(found: list[Rivalry]) -> list[str]:
    warnings = list(map(_warning, found[:_MOST_WARNINGS]))
    if more := len(found) - len(warnings):
        warnings.append(f"Concurrent changes were made to {more:,} more. `myc sync` names them once these are settled.")
    return warnings


def _warning(rivalry: Rivalry) -> str:
    note, rivals = rivalry
    texts = [" ".join(each.fields["text"].split()) for each in rivals if "text" in each.fields]
    # Cutting the ends of two long texts could hide their only difference.
    same = next((at for at, column in enumerate(zip_longest(*texts)) if len(set(column)) > 1), 0)
    start = same - _LEAD_IN if same > _QUOTED_CHARACTERS - _LEAD_IN else 0

    def quote(text: str) -> str:
        if _holds_a_secret(text):
            return "a text that is not shown"
        return f'"{"…" if start else ""}{shortened(" ".join(text.split())[start:], _QUOTED_CHARACTERS)}"'

    deeds = (
        f"{author_of(each) or 'someone'} "
        + (f"wrote {quote(each.fields['text'])}" if "text" in each.fields else "retracted it")
        for each in rivals
    )
    if note.retracted:
        now, ways = "is retracted", f"`myc restore {note.id}`"
    else:
        now = "has a private text" if note.private_edit else f"reads {quote(note.text)}"
        ways = f"`myc update {note.id} --text TEXT`"
    return (
        f"{note.id} was changed concurrently: {', and '.join(deeds)}. Here it now {now}."
        f" To settle it, run {ways} or `myc retract {note.id}`."
    )


def _holds_a_secret(text: str) -> bool:
    return is_unfit_to_share({"text": text})
