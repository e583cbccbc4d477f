"""This machine's log, synchronized with its recovery copy and with any spools.

Every copy is a set of operations with unique ids, so synchronizing two of them only means taking in what the other
has. That can be repeated, interrupted, and done in any order.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager, suppress

from myc.memory.records import Author, Edit, Operation, Warn
from myc.memory.storage import recovery
from myc.memory.storage.journal import journal_of
from myc.memory.storage.log import Log, open_log, operation_from, operations_after
from myc.memory.storage.purge_failure import purge_failure
from myc.workspace.database import DISK_TROUBLE, Database, DatabaseError, open_read_only
from myc.workspace.errors import StorageError
from myc.workspace.root import LOCAL_FOLDER, Workspace
from myc.workspace.state import SPOOL, STORE

_OPERATIONS_AT_ONCE = 5_000


def open_local_log(workspace: Workspace) -> Database:
    """The main checkout's store, or this worktree's spool if a sandbox keeps it from writing there."""
    is_shut_out = workspace.home != workspace.root and not _can_write(f"{workspace.home}/{LOCAL_FOLDER}/{STORE}")
    return open_log(workspace.local_file(SPOOL) if is_shut_out else workspace.shared_file(STORE))


class LocalLog(Log):
    """The log, with the copies that keep it safe."""

    def __init__(self, database: Database, workspace: Workspace, warn: Warn, author: Callable[[], Author]) -> None:
        super().__init__(database)
        self._author = author
        self._workspace = workspace
        self._warn = warn
        self.is_spool = database.path.endswith(SPOOL)
        self.journal = None if self.is_spool else journal_of(workspace)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """For a write that depends on what it reads first."""
        with self.database.transaction():
            yield
        self.synchronize_journal()

    def file_beside(self, name: str) -> str:
        """A path in the log's own folder, for state that is shared by the same worktrees as the log is."""
        return os.path.join(os.path.dirname(self.database.path), name)

    def machine(self) -> str:
        """Names this clone in claims. Unlike the replica's id, it outlasts a purge and `git clean`."""
        git_dir = self._workspace.common_git_dir
        path = f"{git_dir}/myc/machine" if git_dir else self._workspace.shared_file("machine")
        with suppress(OSError, ValueError), open(path) as file:
            if known := file.read().strip():
                return known
        replica, _ = self.position()
        with suppress(OSError):
            os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
            with open(path, "w") as file:
                file.write(replica)
        return replica

    def erase(self, items: list[str], operation_ids: Collection[str] = ()) -> None:
        """Leave no trace of them in the store, its recovery copy or any spool."""
        if self.journal and self.journal.stamp().size and not self.journal.is_writable():
            raise StorageError("cannot_write", f"{self.journal.path} holds a copy, and cannot be written to.")
        # The store comes last, so that if a spool refuses, the items are still there to be erased again.
        for path in self._other_logs():
            _erase_in_spool(path, items, operation_ids)
        with self.database.transaction():
            deleted = self.delete(items, operation_ids)
            if self.journal and self.journal.stamp().size:
                self.journal.note_purged(deleted)
                os.remove(self.journal.path)
        self.synchronize_journal()
        self.database.scrub()

    def synchronize(self) -> None:
        self.synchronize_journal()
        for path in self._other_logs():
            self._pull(path)

    def write(self, edits: list[Edit]) -> list[Operation]:
        from myc.memory.storage.authorship import is_signed, signed

        operations = super().write([signed(edit, self._author()) if is_signed(edit) else edit for edit in edits])
        self.synchronize_journal()
        if self.is_spool:
            self._warn(f"{self._workspace.home} cannot be written to, so this waits in the worktree until it can be.")
        elif self.journal and not self.journal.is_writable():
            self._warn(
                "Git's folder is read-only, so this has no recovery copy yet, and `git clean -x` would erase it."
            )
        return operations

    def _other_logs(self) -> list[str]:
        """A spool reads from the store, and the store reads from every spool."""
        workspace = self._workspace
        roots, name = ([workspace.home], STORE) if self.is_spool else (workspace.worktrees(), SPOOL)
        return [path for root in roots if os.path.exists(path := f"{root}/{LOCAL_FOLDER}/{name}")]

    def synchronize_journal(self, *, thorough: bool = False) -> None:
        """`thorough` reads all of the recovery copy, even if it seems to be as it was left."""
        if self.journal is None or self.database.in_transaction:
            return
        if not (thorough or recovery.is_out_of_step(self, self.journal)):
            return
        try:
            # The marks need not be durable: without them, the copy is only read once more.
            with self.database.transaction(durable=False):
                recovery.synchronize(Log(self.database), self.journal, self._warn, thorough=thorough)
        except (OSError, *DISK_TROUBLE) as error:
            self._warn(f"The store and its recovery copy {self.journal.path} could not be synchronized: {error}.")

    def _pull(self, path: str) -> None:
        try:
            with closing(open_read_only(path)) as other:
                replica, latest = other.rows("SELECT id, (SELECT max(sequence) FROM operations) FROM replica")[0]
                known = self.database.value("SELECT sequence FROM sources WHERE replica = ?", replica) or 0
                if (latest or 0) > known:
                    with self.database.transaction():
                        for batch in operations_after(other, known, _OPERATIONS_AT_ONCE):
                            self.take_in(list(map(operation_from, batch)))
                        self.database.run("INSERT OR REPLACE INTO sources VALUES (?, ?)", replica, latest)
                    self.synchronize_journal()
        except (DatabaseError, PermissionError) as error:
            self._warn(f"Notes in {path} may be missing here, since it cannot be read: {error}.")


def _erase_in_spool(path: str, items: list[str], operation_ids: Collection[str]) -> None:
    try:
        with closing(open_log(path)) as spool:
            Log(spool).delete(items, operation_ids)
            spool.scrub()
    except (StorageError, DatabaseError, OSError) as error:
        raise purge_failure(path, error) from error


def _can_write(path: str) -> bool:
    """SQLite needs the folder as well as the file."""
    folder = os.path.dirname(path)
    while not os.path.exists(folder):
        folder = os.path.dirname(folder)
    if os.path.exists(path) and not os.access(path, os.W_OK):
        return False
    # Some sandboxes let `access` say yes and then refuse, so only a real attempt tells.
    try:
        os.mkdir(probe := f"{folder}/.myc-probe-{os.urandom(4).hex()}")
        os.rmdir(probe)
    except OSError:
        return False
    return True
