"""A copy of the log inside git's folder, where `git clean` cannot reach. Git never reads or sends it.

Each line is a JSON list of operations. A line that a crash left unfinished is passed over, and written again.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator
from typing import Any

from myc.memory.records import Operation
from myc.memory.storage.log import operation_from
from myc.workspace.root import Workspace

Batch = list[list[Any]]


class Journal:
    def __init__(self, path: str) -> None:
        self.path = path

    def size(self) -> int:
        try:
            return os.path.getsize(self.path)
        except OSError:
            return 0

    def is_writable(self) -> bool:
        nearest = self.path
        while not os.path.exists(nearest):
            nearest = os.path.dirname(nearest)
        return os.access(nearest, os.W_OK)

    def read(self, offset: int) -> Iterator[list[Operation]]:
        with open(self.path, "rb") as file:
            file.seek(offset)
            for line in file:
                try:
                    batch = json.loads(line)
                    operations = list(map(operation_from, batch))
                except (ValueError, TypeError, LookupError):
                    continue
                yield operations

    def append(self, batches: Iterable[Batch]) -> None:
        os.makedirs(os.path.dirname(self.path), mode=0o700, exist_ok=True)
        with open(os.open(self.path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600), "wb") as file:
            for batch in batches:
                # The line end comes first, to separate this line from one that a crash left unfinished.
                file.write(b"\n" + json.dumps(batch).encode())


def journal_of(workspace: Workspace) -> Journal | None:
    return Journal(f"{workspace.common_git_dir}/myc/recovery.jsonl") if workspace.common_git_dir else None
