"""Git processes that stay open, for a reader that asks many small questions and does not know when it will stop."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen
from typing import NamedTuple

from myc.workspace import git

# Settings could otherwise add to the log, or change which commits it has.
_PLAIN_LOG = ("log", "--no-color", "--no-show-signature", "--no-notes", "--no-follow", "--no-renames", "--no-relative")
_EVERY_COMMIT = ("--sparse", "--parents", "--root", "-c", "--raw", "--no-abbrev", "--format=%ct %H %P")


class FileChange(NamedTuple):
    """A commit in which a file differs from what each of the parents has."""

    commit: str
    time: int
    # Each parent, with the blob that it has at the path. None stands for no regular file.
    parents: tuple[tuple[str, str | None], ...]


class UnreadableHistory(Exception):
    """This clone lacks a commit or a folder on the way."""


class FileHistory:
    """The commits that changed one path. Git is read only as far back as the questions go."""

    def __init__(self, root: str, path: str) -> None:
        self._root = root
        self._path = path
        # For a commit that left the file alone, the parent from which it has it.
        self._unchanged: dict[str, str] = {}
        self._changes: dict[str, FileChange] = {}
        self._logs: list[_Log] = []

    def last_change(self, commit: str) -> FileChange:
        """The commit that gave the file the content which it has in this one."""
        while commit not in self._changes:
            if commit in self._unchanged:
                commit = self._unchanged[commit]
            else:
                self._read_until(commit)
        return self._changes[commit]

    def close(self) -> None:
        while self._logs:
            _end(self._logs.pop().process)

    def _read_until(self, wanted: str) -> None:
        log = next((log for log in self._logs if wanted in log.coming), None)
        if log is None:
            # Each merge of a branch that knew the file by this name may ask for another. They must not pile up.
            if len(self._logs) > 1:
                _end(self._logs.pop().process)
            self._logs.append(log := _Log(self._root, wanted, self._path))
        while True:
            time, commit, parents, blobs = log.read()
            if blobs is None and parents:
                self._unchanged[commit] = parents[0]
            else:
                self._changes[commit] = FileChange(commit, int(time), tuple(zip(parents, blobs or (), strict=False)))
            if commit == wanted:
                return


class _Log:
    """Every commit that git passes on its way down. At a merge it keeps to a parent that has the same file."""

    def __init__(self, root: str, start: str, path: str) -> None:
        self.process = _start(root, *_PLAIN_LOG, *_EVERY_COMMIT, start, "--", f":(literal){path}")
        assert self.process.stdout
        self._lines = self.process.stdout
        self._heading = b""
        self.coming = {start}

    def read(self) -> tuple[str, str, list[str], list[str | None] | None]:
        """The next commit's time, id and parents, and their blobs if it changed the file."""
        heading = self._heading or self._lines.readline()
        blobs = None
        self._heading = b""
        for line in self._lines:
            if line[:1] == b":":
                blobs = blobs or _parents_blobs(line)
            elif line != b"\n":
                self._heading = line
                break
        # Git may have died before it could say what its last commit changed.
        if not heading or (not self._heading and blobs is None and self.process.wait()):
            raise UnreadableHistory
        time, _, ids = heading.decode().partition(" ")
        commit, *parents = ids.split()
        self.coming.discard(commit)
        self.coming.update(parents)
        return time or "0", commit, parents, blobs


def _parents_blobs(line: bytes) -> list[str | None]:
    """A raw line has a colon for each parent, then the modes, then the ids."""
    about = line.partition(b"\t")[0].decode()
    count = about.count(":")
    fields = about[count:].split()
    modes, ids = fields[:count], fields[count + 1 : 2 * count + 1]
    return [blob if mode.startswith("100") else None for mode, blob in zip(modes, ids, strict=True)]


class ObjectReader:
    def __init__(self, root: str) -> None:
        self._root = root
        self._process: Popen[bytes] | None = None

    def blobs(self, ids: Sequence[str]) -> dict[str, bytes]:
        """Those that git lacks are left out."""
        found = {}
        for position, blob in enumerate(ids):
            try:
                if git.is_object_id(blob) and (data := self._read(blob)) is not None:
                    found[blob] = data
            except (EOFError, BrokenPipeError):
                # In a partial clone, git dies at the first object that it may not fetch.
                self.close()
                return found | git.blobs(self._root, ids[position + 1 :])
        return found

    def close(self) -> None:
        if self._process:
            _end(self._process)
            self._process = None

    def _read(self, blob: str) -> bytes | None:
        process = self._process = self._process or _start(self._root, "cat-file", "--batch")
        assert process.stdin and process.stdout
        process.stdin.write(f"{blob}\n".encode())
        process.stdin.flush()
        header = process.stdout.readline().split()
        if not header:
            raise EOFError
        return process.stdout.read(int(header[2]) + 1)[:-1] if len(header) == 3 else None


def _start(root: str, *arguments: str) -> Popen[bytes]:
    # Git would otherwise write each commit of a log by itself.
    environment = git.safe_environment() | {"GIT_FLUSH": "0"}
    command = ["git", "-C", root, *arguments]
    try:
        return Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment)
    except OSError as error:
        raise git.cannot_run(error) from error


def _end(process: Popen[bytes]) -> None:
    with suppress(BrokenPipeError), process:
        process.kill()
