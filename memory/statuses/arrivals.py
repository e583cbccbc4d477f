"""Tell which lines of a changed file are new since anchors were last judged.

Only those can hold code that was being missed. Without this, each save of a large file that happens to
share a lost anchor's words would start a search of the whole change.
"""

from __future__ import annotations

import json
import os
import zlib
from collections import Counter

from myc.workspace import git
from myc.workspace.database import Database
from myc.workspace.root import Workspace
from myc.workspace.text import decode


class Arrivals:
    def __init__(self, database: Database, workspace: Workspace) -> None:
        self._database = database
        self._workspace = workspace

    def new_lines(self, path: str, text: str) -> list[int]:
        """Those with words, counted from 0. Every change must pass through here, or be followed by `forget`."""
        lines = _checksums(text)
        extra = Counter(lines) - Counter(self._earlier(path))
        self._save(path, lines)
        written = text.split("\n")
        return [number for number, line in enumerate(lines) if line in extra and any(map(str.isalnum, written[number]))]

    def forget(self) -> None:
        """Every line counts as new, until `start_from_head`."""
        self._database.run("DELETE FROM scanned_commit; DELETE FROM scanned_files")

    def start_from_head(self) -> None:
        root = self._workspace.root
        if self._workspace.git_dir and (head := git.head(root)):
            self._database.run("INSERT INTO scanned_commit VALUES (?)", head)
            for path in git.uncommitted_files(root):
                self._save(path, [])

    def _earlier(self, path: str) -> list[int]:
        if saved := self._database.value("SELECT lines FROM scanned_files WHERE path = ?", os.fsencode(path)):
            return list(json.loads(saved))
        commit = self._database.value("SELECT id FROM scanned_commit")
        data = git.run(self._workspace.root, "cat-file", "blob", f"{commit}:{path}", may_fail=True) if commit else b""
        return _checksums(decode(data) or "")

    def _save(self, path: str, lines: list[int]) -> None:
        self._database.run("INSERT OR REPLACE INTO scanned_files VALUES (?, ?)", os.fsencode(path), json.dumps(lines))


def _checksums(text: str) -> list[int]:
    return list(map(zlib.crc32, text.encode(errors="replace").split(b"\n")))
