"""What a change does to the shared notes, read from the log itself, and whether its accounts say the same."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from myc.memory.records import Author, Operation, Warn, author_of
from myc.memory.sharing import accounts, log_files
from myc.memory.sharing.account_text import Basis, basis_in
from myc.memory.sharing.background import AnchorsOf, background_of, without_secrets
from myc.memory.sharing.changes import NoteChange, changes_in
from myc.memory.sharing.reach import FOLDER
from myc.memory.sharing.versions import Versions
from myc.memory.storage.log import Log, content_of
from myc.workspace.root import Workspace
from myc.workspace.text import counted

_MOST_NAMED = 5


class _Difference(NamedTuple):
    # By the name of the file that holds them now.
    added: dict[str, list[Operation]]
    removed: list[Operation]
    # Those that the changed files held before and still do.
    kept: list[Operation]


def changes_since(log: Log, versions: Versions, anchors_of: AnchorsOf, warn: Warn) -> list[NoteChange]:
    names = [name for name in versions.changed_in(FOLDER) if log_files.is_log_file(name)]
    if not (names or versions.changed_in(accounts.FOLDER)):
        return []
    files = log_files.originals(log, versions.unchanged_in(FOLDER))
    added, removed, kept = _difference(log, versions, names, files, warn)
    if removed:
        warn(
            f"This change deletes or rewrites {counted(len(removed), 'line')} of {FOLDER}, on"
            f" {_some(each.fields.get('note', each.item) if log.can_read(each) else each.item for each in removed)}."
            " myc only ever adds lines, and no account tells of this."
        )
    bases = _check_accounts(log, versions, names, added, warn)
    authors: dict[str, Author | None] = {}
    for name, operations in added.items():
        author = bases[name].author_of if name in bases else author_of
        authors |= {each.id: author(each) for each in operations if log.can_read(each)}
    new = list({each.id: each for own in added.values() for each in own if log.can_read(each)}.values())
    if unread := sum(not log.can_read(each) for own in added.values() for each in own):
        warn(f"This change adds {counted(unread, 'operation')} from a newer myc, which cannot be listed.")
    earlier = [*background_of(log, new, files, anchors_of), *(each for each in kept if each.id not in authors)]
    return changes_in(new, without_secrets(list(filter(log.can_read, earlier))), lambda each: authors[each.id])


def faults_on_disk(log: Log, workspace: Workspace, names: Iterable[str], files: Collection[int]) -> Iterator[str]:
    """Check these accounts. `files` are those that count here, of which a sparse checkout may have none on its disk."""
    sql = "SELECT name FROM file_versions WHERE number IN (SELECT value FROM json_each(?))"
    logs = {accounts.key_of_log(name): name for (name,) in log.database.rows(sql, json.dumps(list(files)))}
    for name in names:
        path, log_name = f"{accounts.FOLDER}/{name}", logs.get(accounts.key_of_account(name))
        if log_name is None:
            yield f"{path} has no file in {FOLDER}, so what it says is not shared. Delete it, or restore that file."
            continue
        account, data = log_files.content(workspace, path), log_files.content(workspace, f"{FOLDER}/{log_name}")
        if data is not None and (fault := accounts.fault_in(log, account or b"", log_name, data)):
            yield (
                f"{path} {fault}. Notes come from the log alone, and `git log -p` on the two files shows who changed"
                " them. If they are not yet in git, delete the account, and `myc sync` writes it again."
            )


def _difference(log: Log, versions: Versions, names: list[str], files: set[int], warn: Warn) -> _Difference:
    old: dict[tuple[str, str], Operation] = {}
    now: dict[str, list[Operation]] = {}
    for name in names:
        path = f"{FOLDER}/{name}"
        old |= {_identity(each): each for each in _operations(log, name, versions.old(path))[0]}
        now[name], is_whole = _operations(log, name, versions.new(path))
        if not is_whole:
            warn(f"{path} cannot be read whole, so the list of changed notes may be incomplete.")
    present = {_identity(each) for own in now.values() for each in own}
    # Two worktrees may publish one operation, so a new file need not hold anything new.
    elsewhere = _held(log, [operation for operation, _ in (*present, *old)], files)
    added = {
        name: [each for each in own if (key := _identity(each)) not in old and key not in elsewhere]
        for name, own in now.items()
    }
    removed = [each for key, each in old.items() if key not in present and key not in elsewhere]
    return _Difference(added, removed, [each for key, each in old.items() if key in present])


def _operations(log: Log, name: str, data: bytes | None) -> tuple[list[Operation], bool]:
    """And whether that is all of them. None stands for a version that cannot be had."""
    operations, faults = log_files.parsed(data or b"")
    if operations or not (faults or data is None):
        return operations, not faults
    # Git's copy may be encrypted, or missing from a partial clone, while the store has read the file from the disk.
    sql = "SELECT operation FROM carried JOIN file_versions ON number = file WHERE name = ? AND is_original"
    return log.with_ids([operation for (operation,) in log.database.rows(sql, name)]), False


def _check_accounts(
    log: Log, versions: Versions, log_names: list[str], added: dict[str, list[Operation]], warn: Warn
) -> dict[str, Basis]:
    """Warn of each account that could mislead. Return what the sound ones were written from, by their log's name."""
    logs = {accounts.key_of_log(name): name for name in versions.now_in(FOLDER)}
    changed_keys = set(map(accounts.key_of_log, log_names))
    changed = set(versions.changed_in(accounts.FOLDER))
    bases, told = {}, set()
    for name in versions.now_in(accounts.FOLDER):
        path, key = f"{accounts.FOLDER}/{name}", accounts.key_of_account(name)
        if name not in changed and key not in changed_keys:
            continue
        if key not in logs:
            warn(f"{path} has no file in {FOLDER}, so what it says is not shared.")
            continue
        told.add(log_name := logs[key])
        account, data = versions.new(path), versions.new(f"{FOLDER}/{log_name}")
        if account is None or data is None:
            warn(f"{path} was not checked, because it or its file of the log cannot be read.")
        elif fault := accounts.fault_in(log, account, log_name, data):
            warn(f"{path} {fault}. Go by the notes that `myc impact` lists, which are read from the log.")
        elif basis := basis_in(accounts.text_of(account)):
            bases[log_name] = basis
    if untold := [f"{FOLDER}/{name}" for name, operations in added.items() if operations and name not in told]:
        warn(f"No account in {accounts.FOLDER} tells of {_some(untold)}, so the diff shows those changes only as JSON.")
    return bases


def _held(log: Log, ids: list[str], files: set[int]) -> set[tuple[str, str]]:
    sql = "SELECT operation, file FROM carried WHERE operation IN (SELECT value FROM json_each(?))"
    held = [operation for operation, file in log.database.rows(sql, json.dumps(ids)) if file in files]
    return set(map(_identity, log.with_ids(held)))


def _identity(operation: Operation) -> tuple[str, str]:
    """An edited line keeps its id, and is another operation all the same."""
    return operation.id, content_of(operation)


def _some(names: Iterable[str]) -> str:
    ordered = sorted(set(names))
    more = len(ordered) - _MOST_NAMED
    return ", ".join(ordered[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
