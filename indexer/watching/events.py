"""Sources of hints that files have changed: the kernel's queue on Linux, watchdog's observer elsewhere, or none."""

from __future__ import annotations

import errno
import os
import struct
import sys
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, Protocol, cast

from watchdog.events import FileSystemEvent, FileSystemEventHandler

from myc.workspace.root import STATE_FOLDER

# On these file systems, changes made by another machine or by Windows raise no event.
_REMOTE_FILE_SYSTEMS = ("nfs", "cifs", "smb", "9p", "drvfs", "virtiofs", "vboxsf", "fuse", "ceph", "lustre", "afs")
# A hint that stands for any change at all.
EVERYTHING = ""


class CannotWatch(Exception):
    """File events cannot be used. The message says why, and how to mend it."""


class Events(Protocol):
    name: str
    # Whether `read` is sure to report every write that finished before it was called.
    is_exact: bool

    def fileno(self) -> int:
        """Readable when there are hints."""

    def read(self) -> set[str]: ...

    def add(self, folder: str) -> None:
        """Watch a folder's own entries. It is empty for the root, and otherwise ends with a slash."""

    def keep_only(self, folders: set[str]) -> None: ...

    def close(self) -> None: ...


def open_events(root: str) -> Events:
    if sys.platform != "linux":
        return ObservedEvents(root)
    if (kind := _file_system(root)).startswith(_REMOTE_FILE_SYSTEMS):
        raise CannotWatch(f"{root} is on a {kind} file system, which does not report every change")
    return InotifyEvents(root)


class InotifyEvents:
    """Watchdog's own observer would watch every ignored folder, and its threads hide when the queue is empty."""

    name = "inotify"
    is_exact = True
    _HEADER = struct.Struct("iIII")

    def __init__(self, root: str) -> None:
        from watchdog.observers import inotify_c

        self._calls = inotify_c
        self._flags = flags = inotify_c.InotifyConstants
        self._mask = flags.IN_MODIFY | flags.IN_ATTRIB | flags.IN_CLOSE_WRITE | flags.IN_CREATE | flags.IN_DELETE
        self._mask |= flags.IN_MOVE | flags.IN_MOVE_SELF | flags.IN_ONLYDIR | flags.IN_DONT_FOLLOW
        self._root = root
        self._folders: dict[int, str] = {}
        self._descriptor: int = inotify_c.inotify_init()
        if self._descriptor < 0:
            raise CannotWatch("the system's limit of watchers is reached (raise fs.inotify.max_user_instances)")
        os.set_blocking(self._descriptor, False)
        os.set_inheritable(self._descriptor, False)

    def fileno(self) -> int:
        return self._descriptor

    def read(self) -> set[str]:
        hints = set()
        with suppress(BlockingIOError):
            while data := os.read(self._descriptor, 1 << 16):
                position = 0
                while position < len(data):
                    watch, mask, _, length = self._HEADER.unpack_from(data, position)
                    position += self._HEADER.size + length
                    name = os.fsdecode(data[position - length : position].rstrip(b"\0"))
                    if mask & (self._flags.IN_Q_OVERFLOW | self._flags.IN_MOVE_SELF):
                        hints.add(EVERYTHING)
                    elif mask & self._flags.IN_IGNORED:
                        self._folders.pop(watch, None)
                    elif watch in self._folders and name:
                        hints.add(EVERYTHING if mask & self._flags.IN_ISDIR else self._folders[watch] + name)
        return hints

    def add(self, folder: str) -> None:
        import ctypes

        watch = self._calls.inotify_add_watch(self._descriptor, os.fsencode(f"{self._root}/{folder}"), self._mask)
        if watch >= 0:
            self._folders[watch] = folder
        elif ctypes.get_errno() in (errno.ENOSPC, errno.ENOMEM):
            raise CannotWatch("the system's limit of watches is reached (raise fs.inotify.max_user_watches)")

    def keep_only(self, folders: set[str]) -> None:
        for watch in [watch for watch, folder in self._folders.items() if folder not in folders]:
            self._calls.inotify_rm_watch(self._descriptor, cast(Any, watch))
            del self._folders[watch]

    def close(self) -> None:
        os.close(self._descriptor)


class ObservedEvents(FileSystemEventHandler):
    """One watch covers the whole tree, so folders cost nothing. Events come with a delay."""

    name = "watchdog"
    is_exact = False

    def __init__(self, root: str) -> None:
        from watchdog.observers import Observer

        self._prefix = f"{root}/"
        self._folders: set[str] = set()
        self._hints: SimpleQueue[str] = SimpleQueue()
        self._bell, self._rope = os.pipe()
        for end in (self._bell, self._rope):
            os.set_blocking(end, False)
        self._observer = Observer()
        try:
            self._observer.schedule(self, root, recursive=True)
            self._observer.start()
        except OSError as error:
            raise CannotWatch(f"the system refused to watch {root} ({error.strerror})") from error

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.event_type in ("opened", "closed_no_write") or (event.is_directory and event.event_type == "modified"):
            return
        for absolute in filter(None, (event.src_path, event.dest_path)):
            path = os.fsdecode(absolute).removeprefix(self._prefix)
            if path[: path.rfind("/") + 1] in self._folders and path not in (STATE_FOLDER, ".git"):
                self._hints.put(EVERYTHING if event.is_directory else path)
                with suppress(BlockingIOError):
                    os.write(self._rope, b"!")

    def fileno(self) -> int:
        return self._bell

    def read(self) -> set[str]:
        with suppress(BlockingIOError):
            os.read(self._bell, 1 << 16)
        return {self._hints.get() for _ in range(self._hints.qsize())}

    def add(self, folder: str) -> None:
        self._folders.add(folder)

    def keep_only(self, folders: set[str]) -> None:
        self._folders = folders

    def close(self) -> None:
        self._observer.stop()
        self._observer.join()
        os.close(self._bell)
        os.close(self._rope)


def _file_system(root: str) -> str:
    try:
        with open("/proc/self/mounts", errors="surrogateescape") as file:
            mounts = [line.split()[1:3] for line in file]
    except OSError:
        return ""
    kinds = {point.replace("\\040", " ").rstrip("/") + "/": kind for point, kind in mounts}
    return kinds.get(max((point for point in kinds if f"{root}/".startswith(point)), key=len, default=""), "")
