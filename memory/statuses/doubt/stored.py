"""Read doubts from the stored verdicts, without the cost of making anchors of them."""

import json
from collections.abc import Collection

from myc.memory.records import Anchor
from myc.memory.statuses.places import Places

_DOUBT, _SUSPECT = (f"record ->> {Anchor._fields.index(name)}" for name in ("doubt", "suspect"))


def note_doubts(places: Places, notes: Collection[str]) -> dict[str, float]:
    """`Note.doubt`, for those of these notes that have anchors."""
    sql = f"SELECT note, max({_DOUBT}) FROM places WHERE note IN (SELECT value FROM json_each(?)) GROUP BY note"
    return dict(places.database.rows(sql, json.dumps(list(notes))))


def suspect_notes(places: Places) -> set[str]:
    """Tasks, and notes that no search returns, are among them."""
    return {note for (note,) in places.database.rows(f"SELECT note FROM places WHERE {_SUSPECT}")}
