"""List the files that belong to a workspace, each with a stamp that changes whenever the file does."""

from __future__ import annotations

import errno
import os
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from stat import S_ISDIR, S_ISLNK

from myc.indexer import git_listing
from myc.workspace import git
from myc.workspace.errors import InputError
from myc.workspace.root import STATE_FOLDER, Workspace
from myc.workspace.stamps import UNSETTLED, settled_stamp
from myc.workspace.text import NOT_TEXT, decode, split_lines

# A folder is listed only to explain why its files are missing. It has one of these codes in place of a stamp.
_REPOSITORY, _SHUT = 1, 2
SHUT_FOLDER = "a folder that cannot be read"
FOLDER_PROBLEMS = {_REPOSITORY: "another repository, with an index of its own", _SHUT: SHUT_FOLDER}

EXCLUSIONS = ".mycignore"
NEVER_LISTED = (".git", ".hg", ".svn", STATE_FOLDER)


def list_files(workspace: Workspace, *, afresh: bool = False) -> list[str]:
    paths = git_listing.listed_files(workspace, afresh=afresh) if workspace.git_dir else list(_walk(workspace.root))
    paths = [path for path in paths if not path.startswith(f"{STATE_FOLDER}/")]
    if verdict := exclusion_rules(workspace):
        return [path for path in paths if not verdict(path)]
    return paths


def exclusion_rules(workspace: Workspace) -> Verdict | None:
    return _ignore_rules(workspace.absolute(EXCLUSIONS))


def ignored(workspace: Workspace, paths: Collection[str]) -> set[str]:
    """Those that a rule ignores, given that none ignores their parents. A folder ends with a slash."""
    if not paths:
        return set()
    if workspace.git_dir:
        matched = git.ignored(workspace.root, (path.removesuffix("/") for path in paths))
        found = {path for path in paths if path.removesuffix("/") in matched}
    else:
        rules = cache(lambda base: _ignore_rules(workspace.absolute(f"{base}.gitignore")))

        def rules_above(path: str) -> list[tuple[str, Verdict]]:
            bases = [path[: end + 1] for end in range(len(path) - 2, -2, -1) if end < 0 or path[end] == "/"]
            return [(base, own) for base in bases if (own := rules(base))]

        found = {path for path in paths if _is_ignored(path, rules_above(path))}
    excluded = exclusion_rules(workspace)
    return found | {path for path in paths if excluded and excluded(path)}


def is_folder_ignored(workspace: Workspace, folder: str) -> bool:
    """Whether a rule ignores the folder, which ends with a slash, or one above it. It need not exist."""
    above = [folder[: end + 1] for end, character in enumerate(folder) if character == "/"]
    # Git applies a rule for folders only to what it knows to be one, as it does of a file's parent.
    inside = [f"{folder}file"] if not os.path.isdir(workspace.absolute(folder)) else []
    return bool(ignored(workspace, [*above, *inside]))


def stamp_of(absolute: str) -> int | None:
    try:
        about = os.stat(absolute)
    except OSError:
        return None
    return hash((about.st_size, about.st_mtime_ns, about.st_ctime_ns, about.st_ino))


def stamps(workspace: Workspace, paths: Iterable[str]) -> dict[str, int]:
    """Missing paths are left out. So are folders, unless they have a problem: those end with a slash."""
    now = time.time_ns()
    prefix = workspace.absolute("")
    found = {}
    links = []
    for path in paths:
        try:
            about = os.lstat(prefix + path)
        except OSError as error:
            if error.errno not in (errno.ENOENT, errno.ENOTDIR, errno.ELOOP):
                found[path] = _SHUT if path.endswith("/") else UNSETTLED
            continue
        if S_ISDIR(about.st_mode):
            is_repository = os.path.lexists(f"{prefix}{path}/.git")
            if is_repository or not _can_list(prefix + path):
                found[f"{path.rstrip('/')}/"] = _REPOSITORY if is_repository else _SHUT
            continue
        if S_ISLNK(about.st_mode):
            links.append(f"{path}/")
        found[path] = settled_stamp(about, now)
    # Git still lists the files of a tracked folder that has become a link, which may lead anywhere.
    linked = tuple(link for link in links if os.path.isdir(prefix + link))
    return {path: stamp for path, stamp in found.items() if not path.startswith(linked)} if linked else found


def _can_list(folder: str) -> bool:
    try:
        os.scandir(folder).close()
    except OSError:
        return False
    return True


# True to ignore a path, False to take it back, None if no rule matches it.
Verdict = Callable[[str], bool | None]


def _walk(root: str) -> Iterator[str]:
    pending: list[tuple[str, list[tuple[str, Verdict]]]] = [("", [])]
    while pending:
        folder, rules = pending.pop()
        if own := _ignore_rules(os.path.join(root, folder, ".gitignore")):
            rules = [(folder, own), *rules]
        try:
            entries = list(os.scandir(os.path.join(root, folder)))
        except OSError:
            yield folder
            continue
        for entry in entries:
            is_folder = entry.is_dir(follow_symlinks=False)
            path = f"{folder}{entry.name}/" if is_folder else folder + entry.name
            if entry.name in NEVER_LISTED or _is_ignored(path, rules):
                continue
            if is_folder:
                pending.append((path, rules))
            else:
                yield path


def _is_ignored(path: str, rules: list[tuple[str, Verdict]]) -> bool:
    """The rules of the nearest folder come first, and the first that matches decides."""
    verdicts = (verdict(path.removeprefix(base)) for base, verdict in rules)
    return next((verdict for verdict in verdicts if verdict is not None), False)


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
        text = decode(file.read())
    if text is None:
        # Going on without the rules would index files that the user meant to keep out.
        raise InputError("bad_text", f"{path} is {NOT_TEXT}. Save it as UTF-8.")
    # Python decodes file names by the locale, so the patterns must be decoded the same way to match them.
    lines = split_lines(os.fsdecode(text.encode()))
    spec = GitIgnoreSpec.from_lines(filter(is_valid, lines))
    return lambda candidate: spec.check_file(candidate).include
