"""The append-only log of operations: the one path by which anything is written.

An operation sets some fields of one item. An item is the fold of its operations in logical order,
so replicas that hold the same operations agree, in whatever order those arrived.
"""

from __future__ import annotations

import json
import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, Literal

from myc.memory.records import SHARED_PARTS, Edit, Operation
from myc.memory.storage import tables
from myc.memory.storage.schema import MIGRATIONS
from myc.workspace import derived
from myc.workspace.database import Database, open_store
from myc.workspace.text import timestamp

OPERATION_VERSION = 1
# The entities whose operations may travel in git.
SHARED_ENTITIES = ("note", "anchor", "link", "task")
# An operation that arrives under the id of a different one is stored with this and a digest after that id.
TWIN_MARK = "~"
COLUMNS = ", ".join(Operation._fields)
_INSERT = f"INSERT OR IGNORE INTO operations VALUES (NULL{', ?' * len(Operation._fields)}) RETURNING sequence"
_TABLES = "tables"
_UNDONE = "undone"
# These fields describe an import itself, and not the item.
_ALWAYS_NEWS = ("imported", "by", "agent")


def open_log(path: str) -> Database:
    return open_store(path, MIGRATIONS)


class Log:
    def __init__(self, database: Database) -> None:
        self.database = database
        if not derived.is_current(database, _TABLES, _table_sources()):
            self._derive_afresh()

    def write(self, edits: list[Edit]) -> list[Operation]:
        """All or nothing, and on disk when this returns."""
        now = timestamp()
        with self.database.transaction():
            replica, clock = self.database.rows("SELECT id, clock FROM replica")[0]
            operations = [
                Operation(os.urandom(12).hex(), replica, clock + step, OPERATION_VERSION, now, *edit, origin="own")
                for step, edit in enumerate(edits, 1)
            ]
            self.take_in(operations)
        return operations

    def take_in(self, operations: list[Operation]) -> int:
        """Append those that the log lacks, and return how many that was."""
        database = self.database
        touched: dict[tuple[str, str], int] = {}
        added = 0
        with database.transaction():
            for operation in operations:
                row = operation._replace(fields=json.dumps(operation.fields))  # type: ignore[arg-type]
                if sequence := database.value(_INSERT, *row):
                    touched[operation.entity, operation.item] = sequence
                    added += 1
            database.run("UPDATE replica SET clock = max(clock, ?)", max((op.clock for op in operations), default=0))
            for (entity, item), sequence in touched.items():
                self._derive(entity, item, sequence)
        return added

    def delete(self, items: list[str], operation_ids: Collection[str] = ()) -> list[str]:
        """Delete these items, and these operations of others. Return the ids of all that went.

        Only a purge does this. Their bytes stay in the free pages until a scrub.
        """
        database = self.database
        with database.transaction():
            rows = database.rows(
                "WITH named (id) AS (SELECT value FROM json_each(?2))"
                " DELETE FROM operations WHERE item IN (SELECT value FROM json_each(?1)) OR id IN named"
                " OR (private AND fields ->> '$.withheld[0]' IN named) RETURNING id",
                *(json.dumps(items), json.dumps(list(operation_ids))),
            )
            deleted = [operation for (operation,) in rows]
            self.renew_replica()
            database.run("UPDATE replica SET copied = 0")
            derived.forget(database, _TABLES)
            self._derive_afresh()
        return deleted

    def renew_replica(self) -> None:
        """Everything that was derived from the log is then made again, in every worktree."""
        self.database.run("UPDATE replica SET id = lower(hex(randomblob(8)))")

    def settle_origin(self, operation_ids: Collection[str], origin: Literal["own", "foreign"]) -> None:
        """For those that were only presumed to be ours. The recovery copy is then written anew, to record that."""
        sql = "UPDATE operations SET origin = ? WHERE id IN (SELECT value FROM json_each(?)) AND origin = 'presumed'"
        if self.database.rows(f"{sql} RETURNING 1", origin, json.dumps(list(operation_ids))):
            self.database.run("UPDATE replica SET copied = 0")

    def withhold(self, operations: Iterable[Operation]) -> None:
        """Make them private for good. The decision is an operation too, so every copy of the log learns of it."""
        self.write([Edit(each.entity, each.item, {"withheld": [each.id]}, private=True) for each in operations])

    def undo(self, operations: Iterable[Operation]) -> None:
        """Withhold them, and stop counting them. This is only for operations that have not been published."""
        self.write([Edit(each.entity, each.item, {"withheld": [each.id], _UNDONE: True}, True) for each in operations])

    def is_any_published(self, operation_ids: Collection[str]) -> bool:
        sql = "SELECT 1 FROM carried WHERE operation IN (SELECT value FROM json_each(?))"
        return bool(self.database.value(sql, json.dumps(list(operation_ids))))

    def written_after(self, sequence: int) -> set[str]:
        """The items that have an operation after this place in the log."""
        return {item for (item,) in self.database.rows("SELECT item FROM operations WHERE sequence > ?", sequence)}

    def history(self, item: str) -> list[Operation]:
        """The item's operations from all branches, as they are folded."""
        return list(without_repeats(without_undone(self.operations_on(item))))

    def operations_on(self, item: str) -> list[Operation]:
        """In logical order. Operations of a later version are kept in the log, but not read."""
        rows = self.database.rows(
            f"SELECT {COLUMNS} FROM operations WHERE item = ? AND version <= ? ORDER BY clock, replica, id",
            item,
            OPERATION_VERSION,
        )
        history = list(map(operation_from, rows))
        if len(history) < 2:
            return history
        if any(TWIN_MARK in operation.id for operation in history):
            # Which twin has the plain id depends on which arrived first, so their content has to decide.
            history.sort(key=lambda operation: (operation.clock, operation.replica, content_of(operation)))
        return _with_withholding(history)

    def with_ids(self, operation_ids: Collection[str]) -> list[Operation]:
        sql = f"SELECT {COLUMNS} FROM operations WHERE id IN (SELECT value FROM json_each(?))"
        return list(map(operation_from, self.database.rows(sql, json.dumps(list(operation_ids)))))

    @staticmethod
    def can_read(operation: Operation) -> bool:
        """Whether this version understands a shared operation."""
        return operation.version <= OPERATION_VERSION and operation.entity in SHARED_ENTITIES

    def position(self) -> tuple[str, int]:
        """The replica and its last sequence number. Together they change with every write."""
        replica, sequence = self.database.rows("SELECT id, (SELECT max(sequence) FROM operations) FROM replica")[0]
        return replica, sequence or 0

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


def _with_withholding(history: list[Operation]) -> list[Operation]:
    """Take out the decisions to withhold, and mark as private, or as undone too, the operations that they name."""
    decisions = [operation for operation in history if operation.private and "withheld" in operation.fields]
    if not decisions:
        return history
    withheld = {named for decision in decisions for named in decision.fields["withheld"]}
    undone = {named for decision in decisions if decision.fields.get(_UNDONE) for named in decision.fields["withheld"]}
    others = (operation for operation in history if operation not in decisions)
    marked = (each._replace(fields={**each.fields, _UNDONE: True}) if each.id in undone else each for each in others)
    return [operation._replace(private=True) if operation.id in withheld else operation for operation in marked]


def without_undone(history: list[Operation]) -> list[Operation]:
    """Only a purge has any use for an operation that was undone."""
    return [operation for operation in history if not (operation.private and _UNDONE in operation.fields)]


def without_repeats(history: Iterable[Operation]) -> Iterator[Operation]:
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
                if name in _ALWAYS_NEWS or digests.get(name) != before.get(name)
            }
            yield operation._replace(fields=news)
        before = digests or before


def operation_from(row: Sequence[Any]) -> Operation:
    """A row of the store, a spool or the recovery copy. One that an earlier format wrote lacks the last two columns."""
    origin, inherited = row[9:] or ("presumed", True)
    return Operation._make((*row[:7], json.loads(row[7]), bool(row[8]), origin, bool(inherited)))


def id_in_files(operation: Operation) -> str:
    """A twin's id differs between stores, so other operations name it by this one."""
    return operation.id.partition(TWIN_MARK)[0]


def content_of(operation: Operation) -> str:
    """What every copy of an operation has in common, besides its id."""
    return json.dumps(operation[1 : len(SHARED_PARTS)], sort_keys=True)


def operations_after(database: Database, sequence: int, batch: int) -> Iterator[list[list[Any]]]:
    """Rows as they are stored, in batches, in their order of arrival."""
    # A spool is read as it stands, and may be of an earlier format.
    sql = "SELECT * FROM operations WHERE sequence > ? ORDER BY sequence LIMIT ?"
    while rows := database.rows(sql, sequence, batch):
        yield [list(row[1:]) for row in rows]
        sequence = rows[-1][0]
