"""Git's list of files, kept for as long as nothing that decides it has changed.

Git reads every folder to find untracked files, which would be half the cost of a query. But a file cannot come or go
without changing its folder's times. A look at those, at git's index and at the ignore rules shows that the list holds.
"""

import marshal
import os
import time
from binascii import crc32
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import NamedTuple

from myc.workspace import git
from myc.workspace.root import LOCAL_FOLDER, STATE_FOLDER, Workspace
from myc.workspace.stamps import COARSE_TICK_NS, UNSETTLED, settled_stamp

_FILE = f"{LOCAL_FOLDER}/listing"
_VERSION = 1

# None for what does not exist.
Stamps = dict[str, int | None]


class _Listing(NamedTuple):
    circumstances: tuple[object, ...]
    paths: list[str]
    # Every folder in which a new file could be listed. The root is empty, and the others end with a slash.
    folders: Stamps
    ignored_folders: set[str]
    # By absolute path: the files that hold ignore rules or name such files, and git's index.
    rules: Stamps
    staged: Stamps


def listed_files(workspace: Workspace, *, afresh: bool = False) -> list[str]:
    started = time.time_ns()
    prefix = workspace.absolute("")
    known = None if afresh else _load(workspace)
    if known and changed_among(known.rules, "", started):
        known = None
    touched = changed_among(known.folders, prefix, started) if known else set()
    if known and not touched and not changed_among(known.staged, "", started):
        return known.paths
    paths = git.listed_files(workspace.root)
    if os.path.isdir(workspace.absolute(LOCAL_FOLDER)):
        with suppress(OSError):
            _save(workspace, _survey(workspace, paths, known, touched, started))
    return paths


def grounds(workspace: Workspace) -> tuple[Stamps, Stamps] | None:
    """The stamps for which the last list holds: of the folders, and by absolute path of the rules and git's index."""
    known = _load(workspace)
    return (known.folders, known.rules | known.staged) if known else None


def folders_of(paths: Iterable[str]) -> set[str]:
    """Every folder above these files. The root is empty, and the others end with a slash."""
    folders = {""}
    for path in paths:
        while (path := path[: path.rfind("/", 0, -1) + 1]) not in folders:
            folders.add(path)
    return folders


def _survey(
    workspace: Workspace, paths: list[str], known: _Listing | None, changed: set[str], started: int
) -> _Listing:
    """Whatever has changed since git was `started` gets no stamp, and so is looked at again next time."""
    prefix = workspace.absolute("")
    folders = {folder: stamp for folder, stamp in known.folders.items() if folder not in changed} if known else {}
    ignored = known.ignored_folders if known else set()
    rules = dict(known.rules) if known else {}
    # Git lists another repository as one entry, and nothing inside it.
    repositories = {f"{path.rstrip('/')}/" for path in paths}
    level = (folders_of(paths) | {folder for folder in changed if os.path.isdir(prefix + folder)}) - folders.keys()
    while level:
        folders.update(stamps_of(level, prefix, started))
        entries = [(folder, entry) for folder in level - repositories for entry in _entries(prefix + folder)]
        ignore_files = {entry.path for _, entry in entries if entry.name == ".gitignore"}
        if known and not ignore_files <= rules.keys():
            return _survey(workspace, paths, None, set(), started)
        rules.update(stamps_of(ignore_files - rules.keys(), "", started))
        below = {f"{folder}{entry.name}/" for folder, entry in entries if entry.is_dir(follow_symlinks=False)}
        below = {folder for folder in below - folders.keys() - ignored if not _is_never_listed(folder)}
        if below:
            ignored |= {f"{path}/" for path in git.ignored(workspace.root, (folder[:-1] for folder in below))}
        level = below - ignored
    if known is None:
        rules.update(stamps_of(git.rule_files(workspace.root), "", started))
    staged = stamps_of([f"{workspace.git_dir}/index"], "", started)
    return _Listing(_circumstances(workspace), paths, folders, ignored, rules, staged)


def _is_never_listed(folder: str) -> bool:
    return folder == f"{STATE_FOLDER}/" or f"/{folder}".endswith("/.git/")


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []


def stamps_of(paths: Collection[str], prefix: str, now: int) -> Stamps:
    stamps: Stamps = {}
    for path in paths:
        try:
            stamps[path] = settled_stamp(os.stat(prefix + path), now)
        except OSError:
            stamps[path] = None
    return stamps


def changed_among(known: Stamps, prefix: str, now: int) -> set[str]:
    return {path for path, stamp in stamps_of(known, prefix, now).items() if stamp != known[path] or stamp == UNSETTLED}


def _circumstances(workspace: Workspace) -> tuple[object, ...]:
    """The variables choose which settings git reads."""
    variables = (item for item in os.environ.items() if item[0].startswith(("GIT_CONFIG", "XDG_CONFIG_HOME", "HOME")))
    return (_VERSION, workspace.root, workspace.git_dir, *sorted(variables))


def _load(workspace: Workspace) -> _Listing | None:
    with suppress(OSError, ValueError, EOFError, TypeError), open(workspace.absolute(_FILE), "rb") as file:
        checksum, data = file.read(4), file.read()
        if checksum == crc32(data).to_bytes(4):
            listing = _Listing(*marshal.loads(data))
            return listing if listing.circumstances == _circumstances(workspace) else None
    return None


def _save(workspace: Workspace, listing: _Listing) -> None:
    path = workspace.absolute(_FILE)
    data = marshal.dumps([*listing])
    partial = f"{path}.{os.urandom(4).hex()}"
    try:
        with open(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            file.write(crc32(data).to_bytes(4) + data)
        # On a drive that does not date its folders, or does so by another clock, the stamps would prove nothing.
        if abs(time.time_ns() - os.stat(os.path.dirname(path)).st_mtime_ns) < COARSE_TICK_NS:
            os.replace(partial, path)
    finally:
        with suppress(FileNotFoundError):
            os.remove(partial)
