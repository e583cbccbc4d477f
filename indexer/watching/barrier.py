"""How a query makes sure that a running watcher has seen every save before it, instead of looking itself.

The query names the index and the code that it expects. The watcher empties its queue of events, updates
the index, and agrees. Any other outcome only means that the query scans the files as usual.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from myc.workspace.derived import Sources
from myc.workspace.root import Workspace

SOCKET = "watch.sock"
AGREED = b"current\n"
# If the watcher is busy for longer than this, scanning the files ourselves is quicker.
PATIENCE_SECONDS = 0.5


def question(epoch: str, toolchain: Sources) -> bytes:
    return f"{epoch} {' '.join(toolchain.values())}\n".encode()


@contextmanager
def address(workspace: Workspace) -> Iterator[str]:
    """A socket's path may be only about 100 bytes long, so it is reached through its open folder."""
    folder = os.open(os.path.dirname(workspace.local_file(SOCKET)), os.O_RDONLY)
    try:
        yield f"/proc/self/fd/{folder}/{SOCKET}"
    finally:
        os.close(folder)


def watcher_vouches(workspace: Workspace, epoch: str, toolchain: Callable[[], Sources]) -> bool:
    if not os.path.exists(workspace.local_file(SOCKET)):
        return False
    import socket

    try:
        with address(workspace) as path, socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(PATIENCE_SECONDS)
            connection.connect(path)
            connection.sendall(question(epoch, toolchain()))
            return connection.recv(len(AGREED)) == AGREED
    except OSError:
        return False
