"""Keep the summaries of the languages' standard libraries in the index, so that no query has to parse one.

A language may outline the common types of its library in a file of its folder, `library` with its own extension.
"""

from __future__ import annotations

import os
from glob import escape, glob

from myc.grammars import FOLDER
from myc.indexer.workers import parse_text
from myc.workspace.database import Database

# The families whose outlines build on another's. Asking their rules would load every language's.
_BUILT_ON_BY = {"java": ("kotlin",)}


def outlines() -> dict[str, str]:
    """The path of each outline, by its family."""
    return {os.path.basename(os.path.dirname(path)): path for path in glob(f"{escape(FOLDER)}/*/library.*")}


def add_missing(database: Database) -> None:
    for family, path in outlines().items():
        is_stored = database.value("SELECT 1 FROM libraries WHERE family = ?", family)
        if not is_stored and any(_has_files(database, each) for each in (family, *_BUILT_ON_BY.get(family, ()))):
            with open(path, encoding="utf-8") as file:
                parsed = parse_text(path, "", file.read())
            database.run("INSERT INTO libraries VALUES (?, ?)", family, parsed.packed_summary)


def _has_files(database: Database, family: str) -> bool:
    return bool(database.value("SELECT 1 FROM files WHERE family = ? LIMIT 1", family))
