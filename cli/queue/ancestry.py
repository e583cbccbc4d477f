"""Which processes started this one. Tools such as tox clear the environment, so it cannot be relied on to say."""

from __future__ import annotations

import os
import subprocess
from contextlib import suppress


def ancestors() -> set[int]:
    found: set[int] = set()
    pid = os.getppid()
    with suppress(OSError, ValueError):
        while pid > 1 and pid not in found:
            found.add(pid)
            pid = _parent(pid)
    return found


def _parent(pid: int) -> int:
    if os.path.exists("/proc/self/stat"):
        with open(f"/proc/{pid}/stat", "rb") as file:
            # The name comes before, in brackets, and may hold anything.
            return int(file.read().rpartition(b")")[2].split()[1])
    return int(subprocess.run(["ps", "-o", "ppid=", "-p", str(pid)], capture_output=True, check=False).stdout)
