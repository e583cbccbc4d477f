"""Keep what the relocator learnt from git's history beside the statuses, and written in their transaction."""

from __future__ import annotations

import json
from typing import Any

from myc.workspace.database import Database


class StoredFindings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, key: str, /) -> Any:
        return json.loads(self._database.value("SELECT value FROM findings WHERE key = ?", key) or "null")

    def __setitem__(self, key: str, value: Any, /) -> None:
        self._database.run("INSERT OR REPLACE INTO findings VALUES (?, ?)", key, json.dumps(value))
