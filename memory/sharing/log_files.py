"""The log's files under `.myc/log/`.

Each is written once and named for its content. Two branches therefore never change one file, and a merge
or a rebase has nothing to conflict on.
"""

from __future__ import annotations

import json
import os
import re
import time

from myc.memory.records import Operation, Warn, folded, members
from myc.memory.storage.local_log import LocalLog
from myc.memory.storage.log import Log, operation_from
from myc.workspace import git
from myc.workspace.errors import StorageError
from myc.workspace.root import STATE_FOLDER, Workspace
from myc.workspace.text import counted, decode_records

FOLDER = f"{STATE_FOLDER}/log"
OPERATIONS_PER_FILE = 5_000
MAX_FILE_BYTES = 100_000_000
_BYTES_PER_FILE = 5_000_000
# A folder changed this recently may change again within the same tick of the clock.
_SETTLED_NS = 2_000_000_000
_MOST_FAULTS_SHOWN = 5
_CACHE_KILOBYTES = 80_000


def take_in(log: LocalLog, workspace: Workspace, warn: Warn, *, thorough: bool = False) -> int:
    """Read the new files, and return how many new operations they held. With no new file this costs one `stat`."""
    folder = workspace.absolute(FOLDER)
    if not os.path.isdir(folder) or os.path.islink(folder):
        return 0
    changed = os.stat(folder).st_ctime_ns
    key = os.fsencode(folder)
    if not thorough and log.database.value("SELECT changed FROM log_folders WHERE path = ?", key) == changed:
        return 0
    known = {
        (name, size): faults for name, size, faults in log.database.rows("SELECT name, size, faults FROM log_files")
    }
    added, is_whole = 0, True
    due = [
        (name, size)
        for name, size in _files(folder).items()
        if (name, size) not in known or (thorough and (known[name, size] or _was_altered(folder, name)))
    ]
    if due:
        # Ids are random, so each file touches most pages of every index. A large cache writes each page once.
        log.database.run(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
        with log.database.transaction():
            for name, size in sorted(due, key=lambda file: _first_clock(folder, file[0])):
                try:
                    added += _read(log, folder, name, size, warn)
                except OSError as error:
                    warn(f"{FOLDER}/{name} was not read: {error.strerror}. Check its permissions.")
                    is_whole = False
    if is_whole and time.time_ns() - changed > _SETTLED_NS:
        log.database.run("INSERT OR REPLACE INTO log_folders VALUES (?, ?)", key, changed)
    if added:
        log.synchronize_journal()
    # A hook may have taken in a rival claim where nobody saw the warning, so a sync repeats the warning.
    if added or thorough:
        _warn_of_lost_claims(log, warn)
    return added


def publish(log: LocalLog, workspace: Workspace, warn: Warn) -> int:
    """Write every shared operation that this checkout's files lack, and return how many that was."""
    from myc.memory.sharing.withholding import Withholder

    folder = workspace.absolute(FOLDER)
    if os.path.islink(folder):
        raise StorageError("linked_state", f"{folder} is a symbolic link, which myc will not write through. Remove it.")
    exported = 0
    withholder = Withholder(log, workspace)
    with log.transaction():
        lines: dict[str, str] = {}
        size = 0
        held: dict[str, set[str]] = {}
        for operation in map(operation_from, log.database.rows(_UNPUBLISHED, json.dumps(list(_files(folder).items())))):
            if log.can_read(operation) and (reason := withholder.reason(operation)):
                held.setdefault(reason, set()).add(
                    operation.fields["note"] if operation.entity == "anchor" else operation.item
                )
                continue
            lines[operation.id] = _line_of(operation)
            size += len(lines[operation.id])
            if len(lines) == OPERATIONS_PER_FILE or size > _BYTES_PER_FILE:
                exported += _write(log, workspace, lines)
                lines, size = {}, 0
        exported += _write(log, workspace, lines)
    for reason, items in held.items():
        warn(f"{reason} was not published: {', '.join(sorted(items))}. `myc purge ID` erases it.")
    if workspace.git_dir and git.ignored(workspace.root, (f"{FOLDER}/{name}" for name in _files(folder))):
        warn(f"Git ignores files in {FOLDER}/, so they will not be shared. `git check-ignore -v {FOLDER}/*` says why.")
    return exported


def is_published(log: Log, item: str) -> bool:
    return bool(
        log.database.value("SELECT 1 FROM operations JOIN carried ON operation = id WHERE item = ? LIMIT 1", item)
    )


# A note that reaches one session stays here, and so do its anchors and links.
_UNPUBLISHED = """
WITH present AS (
    SELECT number FROM log_files JOIN json_each(?) ON name = value ->> 0 AND size = value ->> 1
), own (item) AS (SELECT id FROM notes WHERE session IS NOT NULL)
SELECT id, replica, clock, version, time, entity, item, fields, private FROM operations
WHERE NOT private
AND NOT EXISTS (SELECT 1 FROM carried WHERE operation = operations.id AND file IN present)
AND item NOT IN own
AND item NOT IN (SELECT id FROM anchors WHERE note IN own)
AND NOT (entity = 'link' AND EXISTS (
    SELECT 1 FROM operations AS made
    WHERE made.item = operations.item AND (made.fields ->> 'source' IN own OR made.fields ->> 'target' IN own)
))
ORDER BY clock, replica, id
"""


def _files(folder: str) -> dict[str, int]:
    entries = sorted(os.scandir(folder), key=lambda entry: entry.name) if os.path.isdir(folder) else []
    ours = (entry for entry in entries if entry.name.endswith(".jsonl") and entry.is_file(follow_symlinks=False))
    return {entry.name: entry.stat().st_size for entry in ours if entry.name.isprintable()}


def _was_altered(folder: str, name: str) -> bool:
    """Damage may leave a file's size as it was. The operations that it destroyed must be published again."""
    return _name_for(_start_of(folder, name, MAX_FILE_BYTES).replace(b"\r\n", b"\n")) != name


def _first_clock(folder: str, name: str) -> int:
    """Any order gives the same result, but it is cheapest when things arrive before whatever refers to them."""
    found = re.search(rb'"clock": (\d+)', _start_of(folder, name, 100))
    return int(found[1]) if found else 0


def _start_of(folder: str, name: str, most: int) -> bytes:
    """Trouble is left for `_read` to report."""
    try:
        with open(f"{folder}/{name}", "rb") as file:
            return file.read(most)
    except OSError:
        return b""


def _name_for(data: bytes) -> str:
    import hashlib

    return f"{hashlib.sha256(data).hexdigest()[:20]}.jsonl"


def _read(log: Log, folder: str, name: str, size: int, warn: Warn) -> int:
    from myc.memory.sharing.validation import read_operation

    if size > MAX_FILE_BYTES:
        warn(f"{FOLDER}/{name} is over {MAX_FILE_BYTES // 10**6} MB, and was not read. Split it by lines.")
        return 0
    with open(f"{folder}/{name}", "rb") as file:
        data = file.read()
    operations, faults = [], []
    for number, line in enumerate(decode_records(data), 1):
        try:
            if line.strip():
                operations.append(read_operation(line))
        except ValueError as fault:
            faults.append(f"{FOLDER}/{name}:{number} was not read: {fault}. Restore the file from git.")
    for fault_text in faults[:_MOST_FAULTS_SHOWN]:
        warn(fault_text)
    if len(faults) > _MOST_FAULTS_SHOWN:
        warn(f"Nor were {counted(len(faults) - _MOST_FAULTS_SHOWN, 'more line')} of {FOLDER}/{name}.")
    if any(not log.can_read(operation) for operation in operations):
        warn("Some operations come from a newer myc. They are kept, and will be read after an upgrade.")
    _record(log, name, size, [operation.id for operation in operations], len(faults))
    return log.take_in(operations)


def _line_of(operation: Operation) -> str:
    return json.dumps({name: value for name, value in operation._asdict().items() if name != "private"}, sort_keys=True)


def _write(log: Log, workspace: Workspace, lines: dict[str, str]) -> int:
    if lines:
        data = "".join(f"{line}\n" for line in lines.values()).encode()
        name = _name_for(data)
        os.makedirs(workspace.absolute(FOLDER), exist_ok=True)
        with open(partial := workspace.local_file("log.partial"), "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(partial, workspace.absolute(f"{FOLDER}/{name}"))
        _record(log, name, len(data), list(lines), 0)
    return len(lines)


def _record(log: Log, name: str, size: int, operations: list[str], faults: int) -> None:
    known = log.database.value("SELECT number FROM log_files WHERE name = ? AND size = ?", name, size)
    if known and faults:
        log.database.run("DELETE FROM carried WHERE file = ?", known)
    sql = "INSERT INTO log_files VALUES (NULL, ?, ?, ?) ON CONFLICT DO UPDATE SET faults = ?3 RETURNING number"
    number = log.database.value(sql, name, size, faults)
    log.database.run("INSERT OR IGNORE INTO carried SELECT value, ? FROM json_each(?)", number, json.dumps(operations))


def _warn_of_lost_claims(log: LocalLog, warn: Warn) -> None:
    for task, holder in log.database.rows("SELECT id, holder FROM tasks WHERE holder IS NOT NULL AND rivals"):
        for claim in list(members(folded(log.history(task)), "claim").values())[1:]:
            if claim["until"] > time.time() and claim["replica"] == log.machine():
                warn(f"The claim of {claim['holder']} on {task} lost to that of {holder}. Take another task.")
