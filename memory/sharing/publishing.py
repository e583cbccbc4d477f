"""Choose the operations that a sync writes into this checkout's files."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from myc.memory.records import Operation, Warn
from myc.memory.sharing import log_files
from myc.memory.sharing.reach import FOLDER, Reach, files_in
from myc.memory.storage.log import COLUMNS, TWIN_MARK, Log, operation_from
from myc.workspace import git
from myc.workspace.root import STATE_FOLDER, Workspace
from myc.workspace.text import counted

OPERATIONS_PER_FILE = 5_000
_BYTES_PER_FILE = 5_000_000
_GENERATED = b"log/*.jsonl linguist-generated gitlab-generated"

_AMONG = "IN (SELECT value FROM json_each(?))"
_IS_CARRIED = f"EXISTS (SELECT 1 FROM carried WHERE operation = operations.id AND +file {_AMONG})"
_IS_PRIVATE = (
    "(private OR id IN (SELECT named.value FROM operations AS decision, json_each(decision.fields, '$.withheld')"
    " AS named WHERE decision.private))"
)
# Someone has changed a published line. Publishing it again as it was could undo the removal of a secret.
_HAS_TWIN = (
    f"EXISTS (SELECT 1 FROM operations AS twin WHERE twin.id > operations.id || '{TWIN_MARK}'"
    f" AND twin.id < operations.id || '{TWIN_MARK}z')"
)


def unpublished(log: Log, reach: Reach) -> list[Operation]:
    """Own work that no ref carries, and whatever that work adopts from another branch."""
    own = _select(log, f"origin != 'foreign' AND NOT {_IS_CARRIED}", files_in(reach.here | reach.elsewhere))
    adopted = [other for each in own if each.entity != "task" for other in each.fields.get("adopts", ())]
    if adopted:
        own += _select(log, f"id {_AMONG} AND NOT {_IS_CARRIED}", adopted, files_in(reach.here))
    return sorted({each.id: each for each in own}.values(), key=lambda each: (each.clock, each.replica, each.id))


def publish(log: Log, workspace: Workspace, operations: Iterable[Operation]) -> int:
    """The caller holds the log's transaction. Return how many operations were written."""
    return _write(log, workspace, operations, ())


def mend(log: Log, workspace: Workspace, working_files: int) -> int:
    """Publish again, whoever wrote it, what the damaged lines of this checkout's files once held."""
    present = files_in(working_files)
    rows = log.database.rows(
        "SELECT name, original.number FROM file_versions AS damaged JOIN file_versions AS original USING (name)"
        f" WHERE damaged.faults AND original.is_original AND damaged.number {_AMONG}",
        json.dumps(present),
    )
    if not rows:
        return 0
    condition = f"id IN (SELECT operation FROM carried WHERE file {_AMONG}) AND NOT {_IS_CARRIED}"
    lost = _select(log, condition, [number for _, number in rows], present)
    return _write(log, workspace, lost, [name for name, _ in rows])


def warn_of_git(workspace: Workspace, warn: Warn) -> None:
    """Say what would keep the next commit from sharing the log whole."""
    if workspace.git_dir is None:
        return
    if git.ignored(workspace.root, (f"{FOLDER}/{name}" for name in log_files.on_disk(workspace))):
        warn(f"Git ignores files in {FOLDER}/, so they will not be shared. `git check-ignore -v {FOLDER}/*` says why.")
    if deleted := git.run(workspace.root, "ls-files", "-z", "--deleted", "--", FOLDER).count(b"\0"):
        warn(
            f"Committing now would delete {counted(deleted, 'file')} of {FOLDER}, with colleagues' notes."
            f" `git restore {FOLDER}` brings them back."
        )


def collapse_in_reviews(workspace: Workspace) -> None:
    """Mark the log as generated, so that GitHub and GitLab fold it in a diff.

    A sync never does this unasked. Every clone would write the same file, and git refuses to merge while it is
    uncommitted here and committed there.
    """
    path = f"{STATE_FOLDER}/.gitattributes"
    rules = b""
    with suppress(FileNotFoundError), open(workspace.absolute(path), "rb") as file:
        rules = file.read()
    if _GENERATED not in rules:
        log_files.put(workspace, path, b"\n".join([*rules.splitlines(), _GENERATED, b""]))


def is_collapsed(workspace: Workspace) -> bool:
    """Whether `linguist-generated` is set to any value for the log. Outside git there is no diff to fold."""
    example = f"{FOLDER}/example.jsonl"
    return workspace.git_dir is None or git.attributes(workspace.root, ["linguist-generated"], [example]) != {}


def _select(log: Log, condition: str, *lists: list[int] | list[str]) -> list[Operation]:
    sql = f"SELECT {COLUMNS} FROM operations WHERE {condition} AND NOT {_IS_PRIVATE} AND NOT {_HAS_TWIN}"
    return list(map(operation_from, log.database.rows(f"{sql} ORDER BY clock, replica, id", *map(json.dumps, lists))))


def _write(log: Log, workspace: Workspace, operations: Iterable[Operation], damaged: Collection[str]) -> int:
    written = 0
    for lines in _in_files(operations):
        log_files.write(log, workspace, lines, damaged)
        written += len(lines)
    return written


def _in_files(operations: Iterable[Operation]) -> Iterator[dict[str, str]]:
    lines: dict[str, str] = {}
    size = 0
    for operation in operations:
        lines[operation.id] = log_files.line_of(operation)
        size += len(lines[operation.id])
        if len(lines) == OPERATIONS_PER_FILE or size > _BYTES_PER_FILE:
            yield lines
            lines, size = {}, 0
    if lines:
        yield lines
