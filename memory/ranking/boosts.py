"""What makes one note count for more than another that fits as well. Each factor is a multiplier."""

from __future__ import annotations

import json
import time
from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from myc.memory import notes

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout

# They are small, because they should settle near ties and never outvote the question.
PRIORITY = (1.2, 1.1, 1.0, 0.93, 0.87)
DECISION = 1.06
NEWEST = 1.08
HALF_LIFE_DAYS = 90


class Standing(NamedTuple):
    """What ranking needs to know of a note, which is cheaper to read than the note."""

    number: int
    id: str
    priority: int
    kind: str
    # Seconds since the epoch.
    written: int

    @property
    def boosts(self) -> dict[str, float]:
        # Whole days, so that two runs of one query agree.
        days = max(time.time() - self.written, 0) // 86_400
        return {
            "priority": PRIORITY[self.priority],
            "freshness": 1 + (NEWEST - 1) * 0.5 ** (days / HALF_LIFE_DAYS),
            "kind": DECISION if self.kind == "decision" else 1.0,
        }


COLUMNS = "number, id, priority, kind, written"


def standings(checkout: Checkout, column: str, keys: Collection[int] | Collection[str]) -> list[Standing]:
    """Those of the notes, given by `number` or `id`, that may be retrieved."""
    sql = f"SELECT {COLUMNS} FROM notes WHERE {column} IN (SELECT value FROM json_each(?)) AND {notes.RETRIEVABLE}"
    return list(map(Standing._make, checkout.log.database.rows(sql, json.dumps(list(keys)), checkout.session)))
