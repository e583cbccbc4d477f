"""Old versions of files: from git where it has them, and otherwise from what this checkout saved.

What was uncommitted when an anchor was confirmed is in no commit, yet it is needed to tell the code
that already stood elsewhere from a destination. It is saved here, privately. Losing it costs some
accuracy and nothing more.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Collection

from myc.indexer import listing, sources
from myc.workspace import git
from myc.workspace.database import open_rebuildable
from myc.workspace.root import Workspace

# With more uncommitted text than this, the rest goes unsaved and reads as new code later.
MOST_BYTES_PER_BASELINE = 64_000_000

_VERSION = 1
_SCHEMA = """
CREATE TABLE contents (id TEXT PRIMARY KEY, data BLOB NOT NULL, for_now INTEGER NOT NULL);
CREATE INDEX contents_for_now ON contents (id) WHERE for_now;
CREATE TABLE baselines (id TEXT PRIMARY KEY, files TEXT NOT NULL)
"""

# The content of each uncommitted file, or None for one that was deleted.
Overlay = dict[str, str | None]


class Evidence:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.database = open_rebuildable(workspace.local_file("archive.db"), _SCHEMA, _VERSION)

    def save_baseline(self, commit: str | None) -> tuple[str | None, list[str]]:
        """Save whatever differs from the commit. Return the record's name and the files in it."""
        root = self._workspace.root
        paths = git.uncommitted_files(root) if commit else listing.list_files(self._workspace)
        overlay: Overlay = {}
        room = MOST_BYTES_PER_BASELINE
        with self.database.transaction():
            for path in sorted(paths):
                try:
                    data = sources.read_bytes(root, path) if room > 0 else b""
                    sources.as_text(data)
                except FileNotFoundError:
                    overlay[path] = None
                except sources.Unreadable:
                    continue
                else:
                    room -= len(data)
                    overlay[path] = self.save(data)
            if not overlay:
                return None, []
            files = json.dumps(overlay)
            name = sources.content_id(files.encode())
            self.database.run("INSERT OR IGNORE INTO baselines VALUES (?, ?)", name, files)
        return name, [path for path, content in overlay.items() if content]

    def baseline(self, name: str) -> Overlay | None:
        files = self.database.value("SELECT files FROM baselines WHERE id = ?", name)
        return json.loads(files) if files else None

    def save(self, data: bytes, *, for_now: bool = False) -> str:
        """What is saved only `for_now` lasts until `keep_only` leaves it out."""
        content = sources.content_id(data)
        known = self.database.value("SELECT for_now FROM contents WHERE id = ?", content)
        if known is None or known > for_now:
            self.database.run(
                "INSERT OR REPLACE INTO contents VALUES (?, ?, ?)", content, zlib.compress(data, 1), for_now
            )
        return content

    def keep_only(self, ids: Collection[str]) -> None:
        sql = "DELETE FROM contents WHERE for_now AND id NOT IN (SELECT value FROM json_each(?))"
        self.database.run(sql, json.dumps(list(ids)))

    def contents(self, ids: Collection[str]) -> dict[str, bytes]:
        """Those that can be had."""
        rows = self.database.rows(
            "SELECT id, data FROM contents WHERE id IN (SELECT value FROM json_each(?))", json.dumps(list(ids))
        )
        found = {content: zlib.decompress(data) for content, data in rows}
        if self._workspace.git_dir:
            found.update(git.blobs(self._workspace.root, [content for content in ids if content not in found]))
        return found

    def close(self) -> None:
        self.database.close()
