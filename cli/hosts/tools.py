"""Tell from a host's tool call which files it reads or edits."""

from __future__ import annotations

import json
import re
from typing import Any, Literal

from myc.memory.records import Event

_PATCHED = re.compile(r"^\*\*\* (?:(?:Update|Add|Delete) File|Move to): (.+)$", re.MULTILINE)


def touched_files(tool: str, given: Any) -> list[Event]:
    if isinstance(given, str) and given.startswith("{"):
        try:
            given = json.loads(given)
        except ValueError:
            return []
    values = given if isinstance(given, dict) else {"command": given}
    patch = next((value for key in ("command", "input", "patchText") if isinstance(value := values.get(key), str)), "")
    events = [Event("edit", path.strip()) for path in _PATCHED.findall(patch)]
    kind: Literal["read", "edit"] = "edit" if re.search("edit|write|replace", tool.lower()) else "read"
    keys = ("file_path", "filePath", "notebook_path", "path") if kind == "edit" or "read" in tool.lower() else ()
    return events + [Event(kind, values[key]) for key in keys if isinstance(values.get(key), str)]
