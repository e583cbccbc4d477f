"""The notes, anchors and links as one checkout sees them.

The log is shared by all worktrees, and holds the operations of every branch. Each worktree derives its own tables from
those that count on its branch. After a switch of branches, only the items in the files that differ are derived again.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from myc.memory.notes import tables
from myc.memory.records import Edit, History, Operation
from myc.memory.sharing.reach import Reach
from myc.memory.storage import ids
from myc.memory.storage import tables as log_tables
from myc.memory.storage.local_log import LocalLog
from myc.memory.storage.log import TWIN_MARK, id_in_files, without_repeats, without_undone
from myc.workspace import derived
from myc.workspace.database import Database

if TYPE_CHECKING:
    from myc.memory.notes.wording import Wording

_PART = "view"
# If one of these sources has changed, no earlier row is of any use.
_FOUNDATIONS = ("version", "replica", "has_default_branch")


class NoteView:
    def __init__(self, database: Database, log: LocalLog, reach: Callable[[], Reach]) -> None:
        self.database = database
        self.log = log
        self._reach = reach

    def catch_up(self) -> None:
        if derived.is_current(self.database, _PART, self._sources()):
            return
        with self.database.transaction():
            # The sources are read again, since they may have changed while we waited for the lock.
            then, now = derived.made_from(self.database, _PART), self._sources()
            if any(then.get(name) != now[name] for name in _FOUNDATIONS) or then["sequence"] > now["sequence"]:
                self.database.run(tables.CLEAR)
                self._derive(0, [])
            elif then != now:
                earlier = Reach(int(then["here"], 16), int(then["elsewhere"], 16))
                self._derive(then["sequence"], earlier.differences(self._reach()))
            derived.record(self.database, _PART, now)

    def write(self, edits: list[Edit]) -> None:
        self.log.write(edits)
        self.catch_up()

    def history(self, item: str) -> list[Operation]:
        """The operations on a note, an anchor or a link that count here, in logical order."""
        return self.whole_history(item).counted

    def whole_history(self, item: str) -> History:
        whole, reach, carriers = without_undone(self.log.operations_on(item)), self._reach(), self.carriers(item)
        counted = _as_folded(reach.counting(whole, carriers))
        return History(whole, counted, any(map(reach.is_elsewhere, carriers.values())))

    def carriers(self, item: str) -> dict[str, list[int]]:
        """The files that hold each of the item's operations."""
        found: dict[str, list[int]] = {}
        sql = "SELECT id, file FROM operations JOIN carried ON operation = id WHERE item = ?"
        for operation, file in self.log.database.rows(sql, item):
            found.setdefault(operation, []).append(file)
        return found

    def record_present(self, present: Mapping[str, str | None]) -> None:
        """Say which confirmation each of these anchors stands on. Their notes then show the texts that go with it."""
        from myc.memory.notes.deriving import derive_texts

        sql = "SELECT id, note, present FROM anchors WHERE id IN (SELECT value FROM json_each(?))"
        rows = self.database.rows(sql, json.dumps(list(present)))
        if changed := {anchor: note for anchor, note, before in rows if before != present[anchor]}:
            with self.database.transaction():
                self.database.run_many(
                    "UPDATE anchors SET present = ? WHERE id = ?", [(present[a], a) for a in changed]
                )
                derive_texts(self.database, self.whole_history, set(changed.values()))

    def wording_of(self, note: str, present: Mapping[str, str | None]) -> Wording:
        """`present` has the confirmation that each anchor stands on."""
        from myc.memory.notes.deriving import confirmations_of
        from myc.memory.notes.wording import wording_for

        confirmations, _ = confirmations_of(self.database, note)
        return wording_for(self.history(note), confirmations, present)

    def position(self) -> tuple[str, int]:
        """The view's id and its revision. Together they change whenever an anchor or its owner does."""
        self.catch_up()
        view, revision = self.database.rows("SELECT id, revision FROM view")[0]
        return view, revision

    def has_anchors(self) -> bool:
        return bool(self.database.value("SELECT 1 FROM anchors LIMIT 1"))

    def full_id(self, entity: str, written: str) -> str:
        return ids.full_id(self._database_of(entity), entity, written)

    def ids_starting(self, entity: str, start: str, most: int) -> list[str]:
        return ids.starting_with(self._database_of(entity), entity, start, most)

    def kind_of(self, written: str) -> str | None:
        """The entity that an id's prefix names, or for one without a prefix, the first that has such an id."""
        written = written.strip().lower()
        holders = (entity for prefix, entity in ids.ENTITIES.items() if self.ids_starting(entity, prefix + written, 1))
        return ids.ENTITIES.get(written[:2]) or (next(holders, None) if written else None)

    def _database_of(self, entity: str) -> Database:
        return self.log.database if entity == "task" else self.database

    def _sources(self) -> dict[str, Any]:
        replica, sequence = self.log.position()
        here, elsewhere, has_default_branch = self._reach()
        return {
            "version": [tables.VERSION, log_tables.VERSION],
            "replica": replica,
            "sequence": sequence,
            "here": hex(here),
            "elsewhere": hex(elsewhere),
            "has_default_branch": has_default_branch,
        }

    def _derive(self, sequence: int, files: list[int]) -> None:
        from myc.memory.notes.deriving import derive_changes

        derive_changes(self.database, self.log, self.whole_history, sequence, files)


def _as_folded(history: list[Operation]) -> list[Operation]:
    """Leave out repeated imports, and the captures of code that the anchor was taken off. Twins get their plain id."""
    history = [each._replace(id=id_in_files(each)) if TWIN_MARK in each.id else each for each in history]
    replaced = {other for each in history if "capture" in each.fields for other in each.fields.get("replaces", ())}
    history = [each for each in without_repeats(history) if each.id not in replaced]
    # Code is no earlier version of a folder, nor a folder of code. So only captures of the latest one's kind count.
    is_area = {each.id: bool(each.fields["capture"].get("area")) for each in history if _has_a_capture(each)}
    latest = next(reversed(is_area.values()), None)
    return [each for each in history if is_area.get(each.id, latest) == latest]


def _has_a_capture(operation: Operation) -> bool:
    return operation.entity == "anchor" and "capture" in operation.fields
