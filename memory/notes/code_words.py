"""The words of the code that each note is anchored to, as that code was when it was last confirmed.

They come from the captures in the log, so keeping them right never needs a look at the files.
"""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from myc.anchors.records import place_of
from myc.workspace.database import Database
from myc.workspace.search.terms import index_terms

# The start of a long span stands for it. The rest would slow a write, and match nearly any question.
MOST_CHARACTERS = 6_000


def put(database: Database, anchor: str, capture: Mapping[str, Any] | None) -> None:
    """`capture` is as the log stores it, or None for an anchor that does not count. Then `reindex` its note."""
    if capture is None:
        database.run("DELETE FROM anchor_words WHERE anchor = ?", anchor)
        return
    place = place_of(dict(capture))
    address = f"{os.path.splitext(place.path)[0]} {place.symbol or ''}"
    body = "" if place.is_area else capture["text"][:MOST_CHARACTERS]
    database.run("INSERT OR REPLACE INTO anchor_words VALUES (?, ?, ?)", anchor, _distinct(address), _distinct(body))


def reindex(database: Database, note: str, number: int, *, live: bool, was_live: bool) -> None:
    if was_live:
        database.run("DELETE FROM code_terms WHERE rowid = ?", number)
    if live:
        database.run(
            "INSERT INTO code_terms (rowid, address, body) SELECT ?, group_concat(address, ' '),"
            " group_concat(body, ' ') FROM anchors JOIN anchor_words ON anchor = id WHERE note = ? GROUP BY note",
            number,
            note,
        )


def _distinct(text: str) -> str:
    """Code repeats its names, so each is split into words once."""
    return " ".join(dict.fromkeys(index_terms(" ".join(dict.fromkeys(text.split()))).split()))
