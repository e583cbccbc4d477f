"""The steps that have been worked out, kept so that no later command has to read those commits again."""

from __future__ import annotations

import json
from collections.abc import Mapping

from myc.anchors.lineage.records import Position, Step
from myc.workspace import derived
from myc.workspace.database import Database
from myc.workspace.derived import Sources

SCHEMA = "CREATE TABLE steps (number INTEGER PRIMARY KEY, position TEXT UNIQUE NOT NULL, step TEXT NOT NULL)"
# About 40 MB, or the histories of a thousand functions. The steps that were learnt first go first.
MOST_STEPS = 100_000
_PART = "steps"


class KnownSteps:
    def __init__(self, database: Database, sources: Sources) -> None:
        self._database = database
        self._sources = sources
        self._is_current = derived.is_current(database, _PART, sources)
        # Also those that hold only for now, and are not stored.
        self._learnt: dict[Position, Step] = {}

    def get(self, position: Position) -> Step | None:
        if position in self._learnt or not self._is_current:
            return self._learnt.get(position)
        stored = self._database.value("SELECT step FROM steps WHERE position = ?", key_of(position))
        return Step.from_json(json.loads(stored)) if stored else None

    def keys(self) -> set[str]:
        """For a worker, which must not use the database."""
        stored = self._database.rows("SELECT position FROM steps") if self._is_current else ()
        return {key for (key,) in stored}.union(map(key_of, self._learnt))

    def add(self, steps: Mapping[Position, Step]) -> None:
        self._learnt.update(steps)
        rows = [(key_of(position), json.dumps(step)) for position, step in steps.items() if step.is_final]
        if not rows:
            return
        database = self._database
        with database.transaction(durable=False):
            if not derived.is_current(database, _PART, self._sources):
                database.run("DELETE FROM steps")
                derived.record(database, _PART, self._sources)
            database.run_many("INSERT OR REPLACE INTO steps (position, step) VALUES (?, ?)", rows)
            database.run("DELETE FROM steps WHERE number <= (SELECT max(number) FROM steps) - ?", MOST_STEPS)
        self._is_current = True


def key_of(position: Position) -> str:
    return json.dumps(position, separators=(",", ":"))
