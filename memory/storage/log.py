"""The append-only log of operations: the one path by which anything is written.

An operation sets some fields of one item. An item is the fold of its operations in logical order,
so replicas that hold the same operations agree, in whatever order those arrived.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from myc.memory.records import Edit, Operation
from myc.memory.storage import tables
from myc.memory.storage.schema import MIGRATIONS
from myc.workspace import derived
from myc.workspace.database import Database, open_store
from myc.workspace.errors import InputError
from myc.workspace.text import timestamp

OPERATION_VERSION = 1
_COLUMNS = "id, replica, clock, version, time, entity, item, fields, private"
_ENTITIES = {"n-": "note", "a-": "anchor", "t-": "task"}
_TABLES = "tables"


def open_log(path: str) -> Database:
    return open_store(path, MIGRATIONS)


class Log:
    def __init__(self, database: Database) -> None:
        self.database = database
        if not derived.is_current(database, _TABLES, _table_sources()):
            self._derive_afresh()

    def write(self, edits: list[Edit]) -> None:
        """All or nothing, and on disk when this returns."""
        now = timestamp()
        with self.database.transaction():
            replica, clock = self.database.rows("SELECT id, clock FROM replica")[0]
            self.take_in(
                [
                    Operation(os.urandom(12).hex(), replica, clock + step, OPERATION_VERSION, now, *edit)
                    for step, edit in enumerate(edits, 1)
                ]
            )

    def take_in(self, operations: list[Operation]) -> int:
        """Append those that the log lacks, and return how many that was."""
        database = self.database
        touched: dict[tuple[str, str], int] = {}
        added = 0
        with database.transaction():
            for operation in operations:
                row = operation._replace(fields=json.dumps(operation.fields))  # type: ignore[arg-type]
                sql = "INSERT OR IGNORE INTO operations VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING sequence"
                if sequence := database.value(sql, *row):
                    touched[operation.entity, operation.item] = sequence
                    added += 1
            database.run("UPDATE replica SET clock = max(clock, ?)", max((op.clock for op in operations), default=0))
            for (entity, item), sequence in touched.items():
                self._derive(entity, item, sequence)
        return added

    def delete(self, items: list[str]) -> None:
        """Only a purge deletes operations. Their bytes stay in the file's free pages until a scrub."""
        database = self.database
        with database.transaction():
            database.run("DELETE FROM operations WHERE item IN (SELECT value FROM json_each(?))", json.dumps(items))
            # The replica gets a new id, so that everything derived from the old operations is made again.
            database.run("UPDATE replica SET id = lower(hex(randomblob(8))), copied = 0, copy_size = 0")
            derived.forget(database, _TABLES)
            self._derive_afresh()

    def history(self, item: str) -> list[Operation]:
        """In logical order. Operations of a later version are kept in the log, but not read."""
        rows = self.database.rows(
            f"SELECT {_COLUMNS} FROM operations WHERE item = ? AND version <= ? ORDER BY clock, replica, id",
            item,
            OPERATION_VERSION,
        )
        return list(_without_repeats(map(operation_from, rows)))

    @staticmethod
    def can_read(operation: Operation) -> bool:
        """Whether this version understands a shared operation."""
        return operation.version <= OPERATION_VERSION and operation.entity in tables.SHARED_ENTITIES

    def position(self) -> tuple[str, int]:
        """The replica and its last sequence number. Together they change with every write."""
        replica, sequence = self.database.rows("SELECT id, (SELECT max(sequence) FROM operations) FROM replica")[0]
        return replica, sequence or 0

    def full_id(self, entity: str, written: str) -> str:
        """An id may be cut short, and may lose its prefix, as long as it stays unique."""
        prefix = f"{entity[0]}-"
        written = written.strip().lower()
        start = written if written.startswith(prefix) else prefix + written
        found = self.ids(entity, start, 6) if start != prefix else []
        if not found:
            if (other := _ENTITIES.get(written[:2], entity)) != entity:
                raise InputError(
                    "not_found", f"{written} is no {entity}: ids like that belong to {other}s. Try `myc show`."
                )
            listing = {"anchor": "myc anchor check", "task": "myc task list"}.get(entity, "myc notes")
            raise InputError("not_found", f"There is no {entity} {written}. `{listing}` lists them.")
        if len(found) > 1:
            raise InputError(
                "ambiguous", f"Several {entity}s start with {written}, such as {', '.join(found)}. Give more of the id."
            )
        return str(found[0])

    def kind_of(self, written: str) -> str | None:
        """The entity that an id's prefix names, or for one without a prefix, the first that has such an id."""
        written = written.strip().lower()
        holders = (entity for prefix, entity in _ENTITIES.items() if written and self.ids(entity, prefix + written, 1))
        return _ENTITIES.get(written[:2]) or next(holders, None)

    def ids(self, entity: str, start: str, most: int) -> list[str]:
        sql = f"SELECT id FROM {entity}s WHERE id >= ? AND id < ? LIMIT ?"
        return [item for (item,) in self.database.rows(sql, start, start + "~", most)] if start.isascii() else []

    def has_anchors(self) -> bool:
        return bool(self.database.value("SELECT 1 FROM anchors LIMIT 1"))

    def _derive(self, entity: str, item: str, sequence: int) -> None:
        if (derive := tables.DERIVERS.get(entity)) and (history := self.history(item)):
            derive(self.database, history, sequence)

    def _derive_afresh(self) -> None:
        with self.database.transaction():
            if derived.is_current(self.database, _TABLES, _table_sources()):
                return  # Another process did it while we waited for the lock.
            self.database.run(tables.SCHEMA)
            derived.record(self.database, _TABLES, _table_sources())
            sql = "SELECT entity, item, max(sequence) FROM operations GROUP BY entity, item ORDER BY min(sequence)"
            for entity, item, sequence in self.database.rows(sql):
                self._derive(entity, item, sequence)


def _table_sources() -> derived.Sources:
    """The operations are not listed, since the tables change in the same transaction as they do."""
    return {"version": tables.VERSION}


def _without_repeats(history: Iterable[Operation]) -> Iterator[Operation]:
    """When two machines import one export, the later import must not undo what was edited after the earlier.

    An import's `imported` field has a digest of each value in the export.
    """
    before: dict[str, Any] = {}
    for operation in history:
        digests = operation.fields.get("imported")
        if digests is None or not before:
            yield operation
        else:
            news = {
                name: value
                for name, value in operation.fields.items()
                if name == "imported" or digests.get(name) != before.get(name)
            }
            yield operation._replace(fields=news)
        before = digests or before


def operation_from(row: Sequence[Any]) -> Operation:
    return Operation._make((*row[:7], json.loads(row[7]), bool(row[8])))


def operations_after(database: Database, sequence: int, batch: int) -> Iterator[list[list[Any]]]:
    """Rows as they are stored, in batches, in their order of arrival."""
    sql = f"SELECT sequence, {_COLUMNS} FROM operations WHERE sequence > ? ORDER BY sequence LIMIT ?"
    while rows := database.rows(sql, sequence, batch):
        yield [list(row[1:]) for row in rows]
        sequence = rows[-1][0]


def new_id(entity: str) -> str:
    return f"{entity[0]}-{os.urandom(6).hex()}"
