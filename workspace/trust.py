"""Refuse what a clone, a pull or a checkout has put among myc's own files.

Invariant: once `check` has passed, git tracks nothing under `.myc/local/`, and there is no link in `.myc/`, in
`.myc/local/` or directly in a folder of either, but for the settings. Deeper folders are searched only when the stamp
of that folder changes, so a link that is added to one later passes. Code that goes deeper must not follow links.

Git is asked only when its index has changed. The proof that it has not is the index's stamp, which holds an inode and
a change time. A repository can bring a file of proofs, but cannot know those.
"""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from myc.workspace import git
from myc.workspace.errors import StorageError
from myc.workspace.stamps import UNSETTLED, settled_stamp

SETTINGS_FILE = "config.toml"
_FOLDERS = ("log", "changes", "facts", "local")
_PROOFS_FILE = "checked"
_MOST_PROOF_BYTES = 2**16
_IGNORE_ALL = b"*\n"


class Repository(NamedTuple):
    root: str
    git_dir: str


class Proofs:
    """The stamps that files and folders had when they last passed a check."""

    def __init__(self, local: str) -> None:
        """They are kept in the folder `local`."""
        self._local = local
        _refuse_links(os.path.dirname(local), local)
        fields = os.fsdecode(_start_of(f"{local}/{_PROOFS_FILE}", _MOST_PROOF_BYTES)).split("\0")
        self._stamps = dict(zip(fields[::2], fields[1::2], strict=False))
        self._has_news = False

    def require(self, path: str, check: Callable[[], None], about: str = "") -> None:
        """Run the check unless `path` is absent, or is as it was when the check `about` it last passed."""
        now = time.time_ns()
        try:
            stamp = settled_stamp(os.stat(path), now)
        except OSError:
            return
        proof = f"{stamp} {about}"
        if stamp == UNSETTLED:
            check()
        elif self._stamps.get(path) != proof:
            check()
            self._stamps[path] = proof
            self._has_news = True

    def save(self) -> None:
        """Call this only once their own folder has passed. Of two rival writes either will do, and so will neither."""
        if self._has_news and os.path.isdir(self._local):
            text = "".join(f"{path}\0{proof}\0" for path, proof in self._stamps.items() if os.path.exists(path))
            with suppress(OSError):
                keep_out_of_git(self._local)
                _put(f"{self._local}/{_PROOFS_FILE}", os.fsencode(text), 0o600)


def check(local: str, repositories: Sequence[Repository], proofs: Proofs) -> None:
    """`local` is a checkout's `.myc/local`, and `repositories` are those that could track it."""
    state = os.path.dirname(local)
    _refuse_links(state, local)
    try:
        for repository in repositories:
            _require_untracked(local, repository, proofs)
        for entry in (*_entries(state), *_entries(local)):
            if entry.is_symlink() and not _is_harmless_link(entry.path, state):
                raise _linked(entry.path)
            if entry.name in _FOLDERS and entry.path == f"{state}/{entry.name}" and not entry.is_dir():
                raise StorageError(
                    "bad_state", f"{entry.path} is a file, where myc keeps a folder. Remove or rename it."
                )
            if entry.path == f"{local}/.git":
                # Git leaves a submodule's files behind when it stops tracking the submodule.
                raise StorageError("tracked_state", f"{local} is a git repository, not myc's own. Move it aside.")
            if entry.is_dir(follow_symlinks=False) and entry.path not in (local, f"{state}/.git"):
                _require_no_links(entry.path, proofs)
    except StorageError:
        # Refusing is not enough if a pull has replaced the ignore file: the next `git add` would take private notes.
        if os.path.isdir(local):
            with suppress(OSError):
                keep_out_of_git(local)
        raise


def keep_out_of_git(local: str) -> None:
    """Make the folder, which ignores itself, so that setting it up changes no tracked file."""
    _refuse_links(os.path.dirname(local), local)
    if _start_of(f"{local}/.gitignore", len(_IGNORE_ALL) + 1) == _IGNORE_ALL:
        return
    # Not `makedirs`, which would bring back a checkout that was just moved or deleted.
    for path, mode in ((os.path.dirname(local), 0o777), (local, 0o700)):
        with suppress(FileExistsError):
            os.mkdir(path, mode)
    _put(f"{local}/.gitignore", _IGNORE_ALL, 0o666)
    # Git may have made the folder. Some drives have no modes.
    with suppress(OSError):
        os.chmod(local, 0o700)


def _require_untracked(local: str, repository: Repository, proofs: Proofs) -> None:
    proofs.require(f"{repository.git_dir}/index", lambda: _refuse_tracked(local, repository), about=local)


def _require_no_links(folder: str, proofs: Proofs) -> None:
    def look() -> None:
        for parent, folders, files in os.walk(folder):
            _refuse_links(*(f"{parent}/{name}" for name in (*folders, *files)))

    proofs.require(folder, look)


def _refuse_tracked(local: str, repository: Repository) -> None:
    path = os.path.relpath(local, repository.root)
    # To some file systems `.MYC` is the same folder. The first option undoes a variable that some git clients set.
    question = ("--no-literal-pathspecs", "ls-files", "-z", "-t", "--", f":(icase,literal){path}")
    try:
        entries = os.fsdecode(git.run(repository.root, *question)).split("\0")[:-1]
    except StorageError:
        # Git is missing, or distrusts the folder's owner. Notes and tasks need not stop for that.
        if _index_may_name(repository.git_dir, path):
            raise
        return
    if not entries:
        return
    import shlex

    # Each entry is a letter, a space and a path. `S` marks one outside a sparse checkout.
    spellings = sorted({entry[2 : 2 + len(path)] for entry in entries})
    sparse = ["--sparse"] if any(entry.startswith("S") for entry in entries) else []
    remove = ["git", "-C", repository.root, "--literal-pathspecs", "rm", "-rf", *sparse]
    raise StorageError(
        "tracked_state",
        f"Git tracks files in {local}, where myc keeps private data, so myc will not use that folder."
        f" If someone else committed them, delete them: `{shlex.join([*remove, '--', *spellings])}`."
        f" If they are your own, keep them: `{shlex.join([*remove, '--cached', '--', *spellings])}`,"
        " and note that earlier commits still hold your private notes. Then commit.",
    )


def _index_may_name(git_dir: str, path: str) -> bool:
    """An index spells out every path, unless it is of version 4 or is split."""
    try:
        with open(f"{git_dir}/index", "rb") as file:
            index = file.read()
        is_split = any(name.startswith("sharedindex.") for name in os.listdir(git_dir))
    except OSError:
        return True
    return is_split or index[4:8] == (4).to_bytes(4) or os.fsencode(path).lower() in index.lower()


def _is_harmless_link(path: str, state: str) -> bool:
    """The settings are only ever read, so they may lie anywhere in the checkout."""
    return path == f"{state}/{SETTINGS_FILE}" and os.path.realpath(path).startswith(f"{os.path.dirname(state)}/")


def _refuse_links(*paths: str) -> None:
    for path in paths:
        if os.path.islink(path):
            raise _linked(path)


def _linked(path: str) -> StorageError:
    return StorageError("linked_state", f"{path} is a symbolic link, which myc will not follow. Remove it.")


def _entries(folder: str) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except OSError:
        return []


def _start_of(path: str, most: int) -> bytes:
    """Empty for a link, and for a file that cannot be read."""
    try:
        descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
        try:
            return os.read(descriptor, most)
        finally:
            os.close(descriptor)
    except OSError:
        return b""


def _put(path: str, data: bytes, mode: int) -> None:
    """A link at the path is replaced, and not written through."""
    partial = f"{path}.{os.urandom(4).hex()}"
    try:
        with open(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
            file.write(data)
        os.replace(partial, path)
    finally:
        with suppress(FileNotFoundError):
            os.remove(partial)
