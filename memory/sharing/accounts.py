"""The accounts under `.myc/changes/`: one Markdown file for each file of the log, for a reviewer to read.

An account is written once, under a name of its own, so git never conflicts on it. No note is ever read from one.
"""

from __future__ import annotations

import hashlib
import os
import re
import unicodedata
from collections.abc import Collection
from contextlib import suppress

from myc.memory.records import Operation, Warn, author_of
from myc.memory.sharing import log_files
from myc.memory.sharing.account_text import FORMAT, ID_LENGTH, Basis, account_text, basis_in
from myc.memory.sharing.background import AnchorsOf, background_of, without_secrets
from myc.memory.sharing.reach import FOLDER as LOG_FOLDER
from myc.memory.storage.log import COLUMNS, TWIN_MARK, Log, operation_from
from myc.workspace import git
from myc.workspace.root import STATE_FOLDER, Workspace
from myc.workspace.text import decode, timestamp

FOLDER = f"{STATE_FOLDER}/changes"
_LONGEST_SLUG = 30
_QUOTABLE_ID = re.compile(f"[0-9a-f]{{{ID_LENGTH}}}").match


def key_of_log(name: str) -> str:
    """The name of an account ends with this, which pairs it with its file of the log."""
    return hashlib.sha256(os.fsencode(name)).hexdigest()[:10]


def key_of_account(name: str) -> str:
    return name.removesuffix(".md").rpartition("-")[2]


def on_disk(workspace: Workspace) -> list[str]:
    with suppress(FileNotFoundError, NotADirectoryError):
        return sorted(name for name in os.listdir(workspace.absolute(FOLDER)) if name.endswith(".md"))
    return []


def uncommitted(workspace: Workspace) -> list[str]:
    names = on_disk(workspace)
    if workspace.git_dir is None or not names:
        return []
    listed = git.run(workspace.root, "ls-files", "-z", "--others", "--modified", "--", FOLDER)
    paths = set(os.fsdecode(listed).split("\0"))
    return [name for name in names if f"{FOLDER}/{name}" in paths]


def lacking(workspace: Workspace, log_names: Collection[str]) -> list[str]:
    """Keep the files of the log that have no account."""
    keys = set(map(key_of_account, on_disk(workspace)))
    return sorted(name for name in log_names if key_of_log(name) not in keys)


def due(workspace: Workspace, log_names: Collection[str], warn: Warn) -> list[str]:
    """The files of the log that need an account.

    One that git tracks gets none afterwards, since every colleague's sync would add its own. A file that git ignores or
    encrypts gets none either, since the account would give its notes away.
    """
    names = lacking(workspace, log_names)
    if workspace.git_dir is None or not names:
        return names
    untracked = git.run(workspace.root, "ls-files", "-z", "--others", "--exclude-standard", "--", LOG_FOLDER)
    paths = set(os.fsdecode(untracked).split("\0")).intersection(f"{LOG_FOLDER}/{name}" for name in names)
    example = f"{FOLDER}/account.md"
    filters = git.attributes(workspace.root, ["filter"], [*paths, example]) if paths else {}
    if filters is None:
        warn(f"No account was written in {FOLDER}/, because git cannot say whether it encrypts the log.")
        return []
    exposed = {path for path in paths if filters.get(path) not in (None, filters.get(example))}
    if exposed and not git.ignored(workspace.root, [example]):
        warn(
            f"No account was written in {FOLDER}/, because git filters the log, perhaps to encrypt it."
            f" Give {FOLDER}/* the same filter, or ignore that folder."
        )
    return sorted(os.path.basename(path) for path in paths - exposed)


def write(
    log: Log, workspace: Workspace, log_name: str, publisher: str, files: Collection[int], anchors_of: AnchorsOf
) -> str | None:
    """Return its path, or None if the log's file is damaged. Old texts are quoted only from these `files`."""
    operations, faults = log_files.parsed(log_files.content(workspace, f"{LOG_FOLDER}/{log_name}") or b"")
    if faults or not operations:
        return None
    earlier = without_secrets(background_of(log, operations, files, anchors_of))
    earlier = [each for each in earlier if _QUOTABLE_ID(each.id)]
    unsigned = [each.id for each in operations if log.can_read(each) and each.entity != "task" and not author_of(each)]
    replicas = sorted({each.replica for each in log.with_ids(unsigned) if each.own})
    basis = Basis(publisher, replicas, sorted(each.id[:ID_LENGTH] for each in earlier))
    name = "-".join(filter(None, (timestamp()[:10], _slug(publisher), key_of_log(log_name))))
    log_files.put(workspace, f"{FOLDER}/{name}.md", account_text(log_name, operations, earlier, basis).encode())
    return f"{FOLDER}/{name}.md"


def text_of(account: bytes) -> str:
    return _tidied(decode(account) or "")


def _tidied(text: str) -> str:
    """Without what git, editors and formatters change by themselves: line ends, final spaces and extra blank lines."""
    lines = "\n".join(line.rstrip(" \t\r") for line in text.split("\n"))
    return re.sub(r"(?m)^(## .*)\n+|\n{3,}", lambda found: f"{found[1] or ''}\n\n", lines).strip("\n")


def fault_in(log: Log, account: bytes, log_name: str, log_data: bytes) -> str | None:
    """Why the account cannot be trusted, as the rest of a sentence that starts with its name. None if it can."""
    text, log_path = text_of(account), f"{LOG_FOLDER}/{log_name}"
    basis = basis_in(text)
    if basis and basis.format > FORMAT:
        return "was not checked, because it says that a newer myc wrote it"
    operations, faults = log_files.parsed(log_data)
    if faults:
        return f"was not checked, because {log_path} has lines that cannot be read"
    quoted = [_starting_with(log, start) for start in basis.earlier] if basis else []
    if not all(quoted):
        return "was not checked, because it quotes a part of the log that this clone lacks"
    if basis is None or text != _tidied(account_text(log_name, operations, [found[0] for found in quoted], basis)):
        return f"does not say what {log_path} holds, so one of the two was edited"
    return None


def _starting_with(log: Log, start: str) -> list[Operation]:
    if not (_QUOTABLE_ID(start) and start.isascii()):
        return []
    sql = f"SELECT {COLUMNS} FROM operations WHERE id >= ? AND id < ? AND NOT private AND NOT instr(id, ?) ORDER BY id"
    return list(filter(log.can_read, map(operation_from, log.database.rows(sql, start, f"{start}~", TWIN_MARK))))


def _slug(name: str) -> str:
    """Only ASCII, because git shows other names as escapes, and file systems spell them in different ways."""
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters))[:_LONGEST_SLUG].strip("-")
