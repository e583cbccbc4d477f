"""List the files that belong to a workspace, each with a stamp that changes whenever the file does."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from stat import S_ISDIR

from myc.workspace import git
from myc.workspace.root import STATE_FOLDER, Workspace
from myc.workspace.text import decode, split_lines

# Two writes within one tick of the file system's clock get one timestamp, so a file that young
# gets no stamp and is read again next time. Some file systems tick every two seconds.
_FINE_TICK_NS = 20_000_000
_COARSE_TICK_NS = 2_000_000_000
UNSETTLED = 0

_VERSION_CONTROL_FOLDERS = (".git", ".hg", ".svn")


def list_files(workspace: Workspace) -> list[str]:
    paths = git.listed_files(workspace.root) if workspace.git_dir else list(_walk(workspace.root, "", []))
    paths = [path for path in paths if not path.startswith(f"{STATE_FOLDER}/")]
    if verdict := _ignore_rules(workspace.absolute(".mycignore")):
        return [path for path in paths if not verdict(path)]
    return paths


def stamps(workspace: Workspace, paths: list[str]) -> dict[str, int]:
    """Paths that are missing, or are folders such as submodules, are left out."""
    now = time.time_ns()
    prefix = workspace.absolute("")
    found = {}
    for path in paths:
        try:
            about = os.lstat(prefix + path)
        except PermissionError:
            found[path] = UNSETTLED
            continue
        except OSError:
            continue
        if S_ISDIR(about.st_mode):
            continue
        # A tool can put the modification time back, but not the change time.
        changed = about.st_ctime_ns
        if 0 <= now - changed < _COARSE_TICK_NS and (now - changed < _FINE_TICK_NS or changed % 10**9 == 0):
            found[path] = UNSETTLED
        else:
            found[path] = hash((about.st_size, about.st_mtime_ns, changed, about.st_ino)) or 1
    return found


# True to ignore a path, False to take it back, None where no rule speaks of it.
Verdict = Callable[[str], bool | None]


def _walk(root: str, folder: str, rules: list[tuple[str, Verdict]]) -> Iterator[str]:
    if own := _ignore_rules(os.path.join(root, folder, ".gitignore")):
        rules = [(folder, own), *rules]
    try:
        entries = list(os.scandir(os.path.join(root, folder)))
    except OSError:
        return
    for entry in entries:
        is_folder = entry.is_dir(follow_symlinks=False)
        path = f"{folder}{entry.name}/" if is_folder else folder + entry.name
        verdicts = (verdict(path.removeprefix(base)) for base, verdict in rules)
        if entry.name in _VERSION_CONTROL_FOLDERS or next((v for v in verdicts if v is not None), False):
            continue
        if is_folder:
            yield from _walk(root, path, rules)
        else:
            yield path


def _ignore_rules(path: str) -> Verdict | None:
    if not os.path.isfile(path):
        return None
    from pathspec import GitIgnoreSpec

    def is_valid(line: str) -> bool:
        try:
            GitIgnoreSpec.from_lines([line])
        except ValueError:
            return False  # Git passes over such a line too.
        return True

    with open(path, "rb") as file:
        text = decode(file.read()) or ""
    # Patterns must be spelled as file names are, and those are not decoded as UTF-8 in every locale.
    lines = split_lines(os.fsdecode(text.encode(errors="replace")))
    spec = GitIgnoreSpec.from_lines(filter(is_valid, lines))
    return lambda candidate: spec.check_file(candidate).include
