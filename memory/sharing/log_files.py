"""The log's files under `.myc/log/`, and the store's record of what each holds.

A file is written once, under a name that no other file has. Two branches therefore never change one file, and git has
nothing to conflict on or to overwrite. The name starts with a digest of the content, so that damage shows.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Collection, Iterable

from myc.indexer.sources import content_id
from myc.memory.records import SHARED_PARTS, Operation, Warn
from myc.memory.sharing.reach import FOLDER
from myc.memory.storage.log import TWIN_MARK, Log, content_of
from myc.workspace import drives
from myc.workspace.errors import StorageError
from myc.workspace.root import Workspace
from myc.workspace.text import counted, decode_records

MAX_FILE_BYTES = 100_000_000
_DIGEST_LENGTH = 20
_MOST_FAULTS_SHOWN = 5


def is_log_file(name: str) -> bool:
    return name.endswith(".jsonl") and name.isprintable()


def on_disk(workspace: Workspace) -> list[str]:
    folder = workspace.absolute(FOLDER)
    return list(filter(is_log_file, os.listdir(folder))) if os.path.isdir(folder) else []


def content(workspace: Workspace, path: str) -> bytes | None:
    """None if it is missing, unreadable, too large or a link."""
    try:
        with open(os.open(workspace.absolute(path), os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb") as file:
            return file.read() if os.fstat(file.fileno()).st_size <= MAX_FILE_BYTES else None
    except OSError:
        return None


def parsed(data: bytes) -> tuple[list[Operation], list[tuple[int, str]]]:
    """A file's operations, and the number and fault of each line that holds none."""
    from myc.memory.sharing.validation import read_operation

    operations, faults = [], []
    for number, line in enumerate(decode_records(data), 1):
        try:
            if line.strip():
                operations.append(read_operation(line))
        except ValueError as fault:
            faults.append((number, str(fault)))
    return operations, faults


def read(log: Log, name: str, data: bytes, blob: str, warn: Warn, *, whole: bool, is_on_disk: bool) -> tuple[int, int]:
    """Take in one version of a file. Return its number, and how many new operations it held.

    Without `whole`, its tasks are left out. They count on every branch, so a mere fetch must not bring them.
    """
    operations, faults = parsed(data)
    # Git's copy of a sound file is unreadable if a filter has encrypted it, so its lines are not reported one by one.
    for line, fault in faults[:_MOST_FAULTS_SHOWN] if is_on_disk else ():
        warn(f"{FOLDER}/{name}:{line} was not read: {fault}. Restore the file from git.")
    if is_on_disk and len(faults) > _MOST_FAULTS_SHOWN:
        warn(f"Nor were {counted(len(faults) - _MOST_FAULTS_SHOWN, 'more line')} of {FOLDER}/{name}.")
    if any(not log.can_read(operation) for operation in operations):
        warn("Some operations come from a newer myc. They are kept, and will be read after an upgrade.")
    operations = _with_twins_renamed(log, operations, name, warn)
    ids = [operation.id for operation in operations]
    number = _record(log, name, data, blob, ids, len(faults), whole=whole)
    log.settle_origin(ids, "foreign")
    return number, log.take_in([operation for operation in operations if whole or operation.entity != "task"])


def write(log: Log, workspace: Workspace, lines: dict[str, str], damaged: Collection[str]) -> None:
    """`lines` are by operation id. If they are just what one of the `damaged` files held, they replace it."""
    data = "".join(f"{line}\n" for line in lines.values()).encode()
    digest = _digest(data)
    # Two worktrees may publish the same lines. Under one name, the uncommitted copy would stop git from merging.
    name = next((name for name in damaged if name.startswith(digest)), f"{digest}-{os.urandom(3).hex()}.jsonl")
    put(workspace, f"{FOLDER}/{name}", data)
    _record(log, name, data, content_id(data), lines, 0, whole=True)
    log.settle_origin(lines, "own")


def put(workspace: Workspace, path: str, data: bytes) -> None:
    """The file appears whole or not at all. The caller holds the log's transaction."""
    if os.path.islink(folder := os.path.dirname(workspace.absolute(path))):
        raise StorageError("linked_state", f"{folder} is a symbolic link, which myc will not write through. Remove it.")
    os.makedirs(folder, exist_ok=True)
    with open(partial := workspace.local_file("log.partial"), "wb") as file:
        file.write(data)
        file.flush()
        drives.flush(file.fileno())
    os.replace(partial, workspace.absolute(path))


def line_of(operation: Operation) -> str:
    return json.dumps(dict(zip(SHARED_PARTS, operation, strict=False)), sort_keys=True)


def first_clock(data: bytes) -> int:
    """Any order gives the same result, but it is cheapest when things arrive before whatever refers to them."""
    found = re.search(rb'"clock": (\d+)', data[:100])
    return int(found[1]) if found else 0


def originals(log: Log, names: Collection[str]) -> set[int]:
    """The numbers of these files as they were written. For one that was never seen so, those of all its versions."""
    rows = log.database.rows(
        "SELECT number FROM file_versions AS own WHERE name IN (SELECT value FROM json_each(?)) AND"
        " (is_original OR NOT EXISTS (SELECT 1 FROM file_versions WHERE name = own.name AND is_original))",
        json.dumps(list(filter(is_log_file, names))),
    )
    return {number for (number,) in rows}


def is_published(log: Log, item: str) -> bool:
    return bool(
        log.database.value("SELECT 1 FROM operations JOIN carried ON operation = id WHERE item = ? LIMIT 1", item)
    )


def items_with_twins(log: Log, files: Collection[int]) -> list[str]:
    """The items on which these files have different operations with one id."""
    in_files = "EXISTS (SELECT 1 FROM carried WHERE operation = id AND +file IN (SELECT value FROM json_each(?2)))"
    rows = log.database.rows(
        "WITH plain (id) AS (SELECT substr(id, 1, instr(id, ?1) - 1) FROM operations WHERE instr(id, ?1)),"
        " twins (id) AS (SELECT id FROM plain UNION SELECT id FROM operations WHERE instr(id, ?1))"
        f" SELECT DISTINCT min(item) FROM operations WHERE id IN twins AND {in_files}"
        " GROUP BY substr(id, 1, instr(id || ?1, ?1) - 1) HAVING count(*) > 1",
        TWIN_MARK,
        json.dumps(list(files)),
    )
    return sorted(item for (item,) in rows)


def _with_twins_renamed(log: Log, operations: list[Operation], name: str, warn: Warn) -> list[Operation]:
    """An edited or forged line may reuse an id. It gets an id of its own, so that neither version is lost."""
    first = {known.id: known for known in log.with_ids([operation.id for operation in operations])}
    renamed = []
    for operation in operations:
        other = first.setdefault(operation.id, operation)
        if other is not operation and (content := content_of(operation)) != content_of(other):
            warn(
                f"{FOLDER}/{name} has a line on {operation.item} with the id of a different line. Both are kept."
                f" `git log -p {FOLDER}` shows who changed it."
            )
            operation = operation._replace(id=f"{operation.id}{TWIN_MARK}{_digest(content.encode())}")
        renamed.append(operation)
    return renamed


def _record(log: Log, name: str, data: bytes, blob: str, operations: Iterable[str], faults: int, *, whole: bool) -> int:
    is_original = name.startswith(_digest(data.replace(b"\r\n", b"\n")))
    number: int = log.database.value(
        "INSERT INTO file_versions VALUES (NULL, ?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET faults = ?3, is_whole = is_whole OR ?5 RETURNING number",
        *(name, blob, faults, is_original, whole),
    )
    sql = "INSERT OR IGNORE INTO carried SELECT value, ? FROM json_each(?)"
    log.database.run(sql, number, json.dumps(list(operations)))
    return number


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_DIGEST_LENGTH]
