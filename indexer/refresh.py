"""Bring the index's tables up to date with the files, in one transaction.

An interrupted run therefore leaves the previous index whole, and the next run starts again from it.
"""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Collection
from importlib.util import find_spec

from myc.grammars import FOLDER as GRAMMARS_FOLDER
from myc.indexer import listing
from myc.workspace.database import Database
from myc.workspace.root import Workspace
from myc.workspace.stamps import UNSETTLED, code_stamp

# Called with the number of files read so far, and the number to read.
Progress = Callable[[int, int], None]

# Raise this when the tables change. A change of code or grammar needs nothing: see `toolchain`.
VERSION = 2
SCHEMA = """
CREATE TABLE state (epoch TEXT NOT NULL, generation INTEGER NOT NULL, toolchain INTEGER NOT NULL);
INSERT INTO state VALUES (hex(randomblob(8)), 0, 0);

-- Paths are bytes, because a file's name need not be valid UTF-8.
CREATE TABLE files (
    id INTEGER PRIMARY KEY,
    path BLOB NOT NULL UNIQUE,
    stamp INTEGER NOT NULL,
    family TEXT,
    content TEXT,
    problem TEXT
);
CREATE INDEX files_with_problems ON files (id) WHERE problem IS NOT NULL;

-- The generation in which each path last appeared, changed or went.
CREATE TABLE changes (path BLOB PRIMARY KEY, generation INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX changes_by_generation ON changes (generation);

-- Whether each version of a file that was ever met could be parsed. Anchors need the old ones too.
CREATE TABLE trials (
    language TEXT,
    content TEXT,
    passed INTEGER NOT NULL,
    PRIMARY KEY (language, content)
) WITHOUT ROWID;
CREATE INDEX trials_failed ON trials (passed) WHERE NOT passed;

CREATE TABLE facts (file INTEGER PRIMARY KEY, data BLOB NOT NULL, mentions TEXT NOT NULL);
CREATE TABLE mentions (name TEXT, file INTEGER, PRIMARY KEY (name, file)) WITHOUT ROWID;
CREATE TABLE symbols (
    file INTEGER,
    position INTEGER,
    name TEXT NOT NULL,
    qualified_name TEXT NOT NULL,
    kind TEXT NOT NULL,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    PRIMARY KEY (file, position)
) WITHOUT ROWID;
CREATE INDEX symbols_by_name ON symbols (name)
"""


def refresh(
    database: Database, workspace: Workspace, *, full: bool, only: Collection[str] | None, progress: Progress | None
) -> int:
    """Return the number of files parsed. With `only`, no other file is looked at."""
    code = toolchain()
    generation, built_with = database.rows("SELECT generation, toolchain FROM state")[0]
    only = only if built_with == code else None

    def look() -> dict[str, int]:
        return listing.stamps(workspace, listing.list_files(workspace, afresh=full) if only is None else only)

    stamps = look()
    if not full and built_with == code and not _differences(database, stamps, only):
        return 0
    from myc.indexer.update import Update

    with database.transaction():
        latest, built_with = database.rows("SELECT generation, toolchain FROM state")[0]
        if full or built_with != code:
            database.run("DELETE FROM files; DELETE FROM facts; DELETE FROM mentions; DELETE FROM symbols")
            database.run("DELETE FROM changes; UPDATE state SET epoch = hex(randomblob(8)), toolchain = ?", code)
            database.run("DELETE FROM trials WHERE NOT passed OR ?", built_with != code)
            only = None
        if latest != generation:
            # Another process wrote while we waited for the lock, and may have seen newer files.
            stamps = look()
        database.run("UPDATE state SET generation = ?", latest + 1)
        return Update(database, latest + 1).apply(workspace.root, _differences(database, stamps, only), progress)


def known_stamps(database: Database, only: Collection[str] | None) -> dict[str, int]:
    sql = "SELECT path, stamp FROM files"
    if only is None:
        # Every query comes through here, and `os.fsdecode` would take twice as long.
        encoding = sys.getfilesystemencoding()
        return {path.decode(encoding, "surrogateescape"): stamp for path, stamp in database.rows(sql)}
    paths = list(only)
    # JSON cannot hold bytes.
    wanted = json.dumps([os.fsencode(path).hex() for path in paths])
    sql = "SELECT key, stamp FROM json_each(?) CROSS JOIN files ON files.path = unhex(value)"
    return {paths[position]: stamp for position, stamp in database.rows(sql, wanted)}


def _differences(database: Database, stamps: dict[str, int], only: Collection[str] | None) -> dict[str, int | None]:
    """The new stamp of each path that may have changed, or None for one that is gone."""
    known = known_stamps(database, only)
    if known == stamps and UNSETTLED not in stamps.values():
        return {}
    changed: dict[str, int | None] = dict.fromkeys(known.keys() - stamps.keys())
    changed.update((path, stamp) for path, stamp in stamps.items() if stamp == UNSETTLED or known.get(path) != stamp)
    return changed


def toolchain() -> int:
    """Changes with anything that could change a file's facts: our code, the queries, the grammars."""
    pack = find_spec("tree_sitter_language_pack")
    installed = [pack.origin] if pack and pack.origin else []
    return hash((sys.version_info[:2], code_stamp(GRAMMARS_FOLDER, os.path.dirname(__file__), *installed)))
