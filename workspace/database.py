"""Open SQLite files the one way myc uses them: private, in WAL mode, and patient with other processes."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import apsw

from myc.workspace.errors import StorageError

# A query may have to wait for another process's first index of a very large tree.
LOCK_WAIT_SECONDS = 600

DatabaseError = apsw.Error
DAMAGE = (apsw.CorruptError, apsw.NotADBError)


class Database:
    def __init__(self, path: str, *, durable: bool) -> None:
        self.path = path
        try:
            # SQLite gives its side files the mode of this one.
            if not os.path.exists(path):
                os.close(os.open(path, os.O_CREAT | os.O_RDONLY, 0o600))
        except OSError as error:
            raise StorageError("cannot_write", f"Cannot create {path}: {error.strerror}.") from error
        self._connection = apsw.Connection(path)
        self._connection.set_busy_timeout(LOCK_WAIT_SECONDS * 1000)
        try:
            self._enter_wal_mode()
            self.run(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        except DatabaseError:
            self.close()
            raise

    def run(self, sql: str, *parameters: Any) -> None:
        self._connection.execute(sql, parameters).fetchall()

    def run_many(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        self._connection.executemany(sql, rows)

    def insert(self, sql: str, *parameters: Any) -> int:
        self.run(sql, *parameters)
        return self._connection.last_insert_rowid()

    def rows(self, sql: str, *parameters: Any) -> list[Any]:
        return self._connection.execute(sql, parameters).fetchall()

    def stream(self, sql: str, *parameters: Any) -> Iterator[Any]:
        return self._connection.execute(sql, parameters)

    def value(self, sql: str, *parameters: Any) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *parameters)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Take the write lock at once, since a reader that upgrades later cannot wait for it."""
        if self._connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("COMMIT")
        finally:
            if self._connection.in_transaction:
                self.run("ROLLBACK")

    def is_locked(self) -> bool:
        """Whether another process is writing right now."""
        self._connection.set_busy_timeout(0)
        try:
            self.run("BEGIN IMMEDIATE; ROLLBACK")
        except apsw.BusyError:
            return True
        finally:
            self._connection.set_busy_timeout(LOCK_WAIT_SECONDS * 1000)
        return False

    def close(self) -> None:
        self._connection.close(force=True)

    def _enter_wal_mode(self) -> None:
        """SQLite does not wait for the lock that this switch needs, so first users race for it."""
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while True:
            try:
                self.run("PRAGMA journal_mode = WAL")
                return
            except apsw.BusyError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.005)


def open_store(path: str, migrations: Sequence[str]) -> Database:
    """Open data that must never be lost. Its version is the number of migrations applied."""
    try:
        database = Database(path, durable=True)
        version = database.value("PRAGMA user_version")
    except DAMAGE as error:
        raise StorageError(
            "store_damaged", f"{path} is damaged, and was left as it is. Move it aside or restore a copy."
        ) from error
    if version > len(migrations):
        database.close()
        raise StorageError(
            "store_too_new", f"{path} has format {version}, and this myc reads up to {len(migrations)}. Upgrade myc."
        )
    if version < len(migrations):
        with database.transaction():
            for migration in migrations[database.value("PRAGMA user_version") :]:
                database.run(migration)
            database.run(f"PRAGMA user_version = {len(migrations)}")
    return database


def open_cache(path: str, schema: str, version: int) -> Database:
    """Open data that can be derived again. One that is damaged or of another version starts afresh."""
    try:
        database = Database(path, durable=False)
        found = database.value("PRAGMA user_version")
        if found == version:
            return database
        if found == 0:
            with database.transaction():
                if database.value("PRAGMA user_version") == 0:
                    database.run(f"{schema}; PRAGMA user_version = {version}")
            return database
        database.close()
    except DAMAGE:
        pass
    discard(path)
    return open_cache(path, schema, version)


def discard(path: str) -> None:
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            os.remove(path + suffix)
