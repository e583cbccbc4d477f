"""The last check before an operation goes to git. What is ignored, or counts as a secret, may have changed."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from myc.memory.records import Operation
from myc.memory.storage.log import Log
from myc.workspace.root import Workspace
from myc.workspace.secrets.detection import find_secret

# Ids, digests and times, which a search for secrets would only be slowed by.
_WORDLESS = ("imported", "parent", "status", "claim")


class Withholder:
    def __init__(self, log: Log, workspace: Workspace) -> None:
        self._log = log
        self._workspace = workspace

    def reason(self, operation: Operation) -> str | None:
        if operation.entity in ("note", "task") and holds_secret(operation.fields):
            return "Text that seems to hold a secret"
        if operation.entity == "anchor" and "capture" in operation.fields and not self._was_published(operation):
            path = operation.fields["capture"]["path"]
            if path not in self._listed and os.path.isfile(self._workspace.absolute(path)):
                return "Code from a file that is now ignored"
        return None

    def _was_published(self, operation: Operation) -> bool:
        return bool(self._log.database.value("SELECT 1 FROM carried WHERE operation = ?", operation.id))

    @cached_property
    def _listed(self) -> set[str]:
        from myc.indexer.listing import list_files

        return set(list_files(self._workspace))


def holds_secret(fields: dict[str, Any]) -> bool:
    worded = [value for name, value in fields.items() if name.partition(":")[0] not in _WORDLESS]
    return find_secret("\n".join(_texts(worded))) is not None


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for part in value:
            yield from _texts(part)
    elif isinstance(value, dict):
        for name, part in value.items():
            yield from _texts(part)
            # Some secrets are known only by the name that they are given.
            if isinstance(part, str) and name != "text":
                yield f'"{name}": "{part}"'
