"""Git processes that stay open, for a reader that asks many small questions and does not know when it will stop."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen
from typing import NamedTuple

from myc.workspace import git

_EVERY_COMMIT = ("--sparse", "--parents", "--no-renames", "-c", "--raw", "--no-abbrev", "--format=%x01%ct %H %P")
# Git quotes a path that has this character.
_MARK = "\x01"
_UNCHANGED = re.compile(r"\x01\d* ([0-9a-f]+) ([0-9a-f]+)[0-9a-f ]*\n+(?=\x01)")
# A commit with a line for the file, or with no parent.
_CHANGED = re.compile(r"\x01(\d*) ([0-9a-f]++) (?:(?=\n+\x01)|([0-9a-f ]*+)\n+(:[^\t]*))")
# So many ids fit in any pipe, so git is never left waiting to write while we still wait to write too.
_ASKED_AT_ONCE = 50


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
        while (commit := self._passed_over(commit)) not in self._changes:
            self._read_until(commit)
        return self._changes[commit]

    def blobs_before(self, change: FileChange | None) -> Iterator[str]:
        """The file's earlier versions along first parents, as far as git has been read."""
        while change and change.parents and (blob := change.parents[0][1]):
            yield blob
            change = self._changes.get(self._passed_over(change.parents[0][0]))

    def _passed_over(self, commit: str) -> str:
        """The first commit from this one on that is not known to have left the file alone."""
        last = commit
        while last in self._unchanged:
            last = self._unchanged[last]
        if last != commit:
            self._unchanged[commit] = last
        return last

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
        while wanted not in self._unchanged and wanted not in self._changes:
            unchanged, changes = log.read()
            self._unchanged.update(unchanged)
            self._changes.update((change.commit, change) for change in changes)


class _Log:
    """Every commit that git passes on its way down. At a merge it keeps to a parent that has the same file."""

    def __init__(self, root: str, start: str, path: str) -> None:
        self.process = _start(root, "log", *git.PLAIN_LOG, *_EVERY_COMMIT, start, "--", f":(literal){path}")
        self._rest = ""
        # The commits that it will come to, and some that it has passed.
        self.coming = {start}

    def read(self) -> tuple[dict[str, str], list[FileChange]]:
        """The next few hundred commits: those that left the file alone, each with its parent, and the others."""
        assert self.process.stdout
        more = os.read(self.process.stdout.fileno(), 1 << 16).decode("latin-1")
        # The last commit is whole only once git has ended well. It may have died before it could say what that changed.
        if more:
            text, mark, rest = f"{self._rest}{more}".rpartition(_MARK)
            self._rest = mark + rest
        elif self._rest and not self.process.wait():
            text, self._rest = self._rest, ""
        else:
            raise UnreadableHistory
        unchanged = dict(_UNCHANGED.findall(text + _MARK))
        changes = []
        for time, commit, parents, raw in _CHANGED.findall(text + _MARK):
            blobs = _parents_blobs(raw) if raw else ()
            changes.append(FileChange(commit, int(time or 0), tuple(zip(parents.split(), blobs, strict=False))))
        self.coming.update(unchanged.values(), (parent for change in changes for parent, _ in change.parents))
        return unchanged, changes


def _parents_blobs(about: str) -> list[str | None]:
    """A raw line has a colon for each parent, then the modes, then the ids."""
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
        wanted = list(dict.fromkeys(filter(git.is_object_id, ids)))
        found: dict[str, bytes] = {}
        for first in range(0, len(wanted), _ASKED_AT_ONCE):
            try:
                found.update(self._read(wanted[first : first + _ASKED_AT_ONCE]))
            except (EOFError, BrokenPipeError):
                # In a partial clone, git dies at the first object that it may not fetch.
                self.close()
                return found | git.blobs(self._root, wanted[first:])
        return found

    def close(self) -> None:
        if self._process:
            _end(self._process)
            self._process = None

    def _read(self, ids: list[str]) -> Iterator[tuple[str, bytes]]:
        process = self._process = self._process or _start(self._root, "cat-file", "--batch")
        assert process.stdin and process.stdout
        process.stdin.write("".join(f"{blob}\n" for blob in ids).encode())
        process.stdin.flush()
        for blob in ids:
            header = process.stdout.readline().split()
            if len(header) == 3 and len(data := process.stdout.read(int(header[2]) + 1)) > int(header[2]):
                yield blob, data[:-1]
            elif len(header) != 2:
                raise EOFError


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
