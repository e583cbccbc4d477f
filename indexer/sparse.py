"""The files that git tracks but does not look for on disk, as in a sparse checkout.

Git marks each with its skip-worktree bit. One that is also absent is *outside* the checkout, and is not indexed.
"""

from __future__ import annotations

import os
from collections.abc import Collection
from functools import cached_property
from posixpath import dirname
from typing import TYPE_CHECKING

from myc.indexer import listing
from myc.workspace import git
from myc.workspace.database import Database
from myc.workspace.root import STATE_FOLDER, Workspace
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.grammars.detection import LanguageMap

OUTSIDE = "outside the sparse checkout"

_ABSENT = "NOT is_excluded AND path NOT IN (SELECT path FROM files)"
_UNDER = "(path = ? OR (path > ? AND path < ?))"


class SparseFiles:
    """Serves one state of the index."""

    def __init__(self, database: Database, workspace: Workspace) -> None:
        self._database = database
        self._workspace = workspace

    def blob(self, path: str) -> str | None:
        """What git has staged for a file that it does not look for on disk. None for any other."""
        blob: str | None = self._database.value("SELECT blob FROM sparse_files WHERE path = ?", os.fsencode(path))
        return blob

    @cached_property
    def outside(self) -> set[str]:
        """Those that would be indexed if they were here."""
        return self._paths(f"SELECT path FROM sparse_files WHERE {_ABSENT}")

    def present(self) -> set[str]:
        """Those that are on disk all the same. Git never says that one of these has changed."""
        return self._paths("SELECT path FROM files CROSS JOIN sparse_files USING (path)")

    def first_under(self, path: str) -> str | None:
        """A file outside the checkout that has this path, or lies in this folder."""
        rows = self._database.rows(
            f"SELECT path FROM sparse_files WHERE {_UNDER} AND path NOT IN (SELECT path FROM files) LIMIT 1",
            *_bounds(path),
        )
        return os.fsdecode(rows[0][0]) if rows else None

    def gap(self, families: Collection[str] | None = None, under: str = "", *, only_code: bool = True) -> str | None:
        """Say which files an answer lacks, and how to get them. None if it lacks none."""
        sql = f"SELECT family, count(*), min(path) FROM sparse_files WHERE {_ABSENT}"
        rows = self._database.rows(f"{sql} AND {_UNDER if under else 'TRUE'} GROUP BY family", *_bounds(under))
        rows = [row for row in rows if (row[0] or not only_code) and (families is None or row[0] in families)]
        if not rows:
            return None
        count, first = sum(row[1] for row in rows), os.fsdecode(min(row[2] for row in rows))
        which = f"{first} is" if count == 1 else f"{first} and {counted(count - 1, 'other file')} are"
        return f"{which} {OUTSIDE}. {self.way_out(first)}"

    def way_out(self, path: str) -> str:
        from shlex import quote

        if os.path.exists(f"{self._workspace.git_dir}/info/sparse-checkout"):
            command = f"sparse-checkout add {quote(dirname(path) or f'/{path}')}"
        else:
            command = f"restore --ignore-skip-worktree-bits {quote(path)}"
        return f"`git {command}` at the root brings it in"

    def _paths(self, sql: str) -> set[str]:
        return {os.fsdecode(path) for (path,) in self._database.stream(sql)}


def update(database: Database, workspace: Workspace, languages: LanguageMap) -> None:
    """Ask git again. A file that came, went or has another blob counts as changed. The caller holds the transaction."""
    staged = git.skip_worktree_files(workspace.root) if workspace.git_dir else {}
    is_excluded = listing.exclusion_rules(workspace)
    now = {
        (os.fsencode(path), blob, bool(is_excluded and is_excluded(path)), _family(languages, path))
        for path, blob in staged.items()
        if not path.startswith(f"{STATE_FOLDER}/")
    }
    then = set(database.rows("SELECT path, blob, is_excluded, family FROM sparse_files"))
    if now == then:
        return
    database.run("UPDATE state SET generation = generation + 1")
    generation = database.value("SELECT generation FROM state")
    database.run_many("DELETE FROM sparse_files WHERE path = ?", [row[:1] for row in then - now])
    database.run_many("INSERT INTO sparse_files VALUES (?, ?, ?, ?)", list(now - then))
    database.run_many("INSERT OR REPLACE INTO changes VALUES (?, ?)", [(row[0], generation) for row in now ^ then])


def _family(languages: LanguageMap, path: str) -> str | None:
    language = languages.language_of(path)
    return language.family if language else None


def _bounds(path: str) -> tuple[bytes, ...]:
    encoded = os.fsencode(path)
    # The digit zero comes right after the slash.
    return (encoded, encoded + b"/", encoded + b"0") if path else ()
