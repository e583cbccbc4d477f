"""Bring the index's tables up to date with the files, in one transaction.

An interrupted run therefore leaves the previous index whole, and the next run starts again from it.
"""

from __future__ import annotations

import json
import os
import sys
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache, partial

from myc.grammars import FOLDER as GRAMMARS_FOLDER
from myc.indexer import language_setting, listing
from myc.workspace import derived, git, text
from myc.workspace.database import Database
from myc.workspace.derived import Sources
from myc.workspace.root import Workspace
from myc.workspace.stamps import UNSETTLED, settled_stamp
from myc.workspace.toolchain import code_digest, code_stamp, library_version

# Called with the number of files read so far, and the number to read.
Progress = Callable[[int, int], None]

_PART = "index"
_SPARSE_PART = "sparse files"
_DIGEST_PART = "code digest"
_LANGUAGES = "languages"
_EXTRACTION_CODE = (
    "extraction",
    "file_summary.py",
    "libraries.py",
    "outline.py",
    "records.py",
    "sources.py",
    "sparse.py",
    "summary_storage.py",
    "update.py",
    "workers.py",
)


def refresh(
    database: Database, workspace: Workspace, *, full: bool, only: Collection[str] | None, progress: Progress | None
) -> int:
    """Return the number of files parsed. With `only`, no other file is looked at."""
    globs = language_setting.globs(database, workspace, remember=True)
    code = {**toolchain(database), _LANGUAGES: globs}
    _refresh_sparse_files(database, workspace, code, afresh=full)
    generation = database.value("SELECT generation FROM state")
    is_same_code = derived.is_current(database, _PART, code)
    only = only if is_same_code else None

    def look() -> dict[str, int]:
        return listing.stamps(workspace, listing.list_files(workspace, afresh=full) if only is None else only)

    stamps = look()
    if not full and is_same_code and not _differences(database, stamps, only):
        return 0
    from myc.indexer import libraries
    from myc.indexer.update import Update

    with database.transaction():
        latest = database.value("SELECT generation FROM state")
        is_same_code = derived.is_current(database, _PART, code)
        if full or not is_same_code:
            database.run("DELETE FROM files; DELETE FROM summaries; DELETE FROM mentions; DELETE FROM symbols")
            database.run("DELETE FROM libraries; DELETE FROM changes; UPDATE state SET epoch = hex(randomblob(8))")
            database.run("DELETE FROM trials WHERE NOT passed OR ?", not is_same_code)
            derived.record(database, _PART, code)
            only = None
        if latest != generation:
            # Another process wrote while we waited for the lock, and may have seen newer files.
            stamps = look()
        database.run("UPDATE state SET generation = ?", latest + 1)
        update = Update(database, latest + 1, language_setting.as_map(globs))
        parsed = update.apply(workspace.root, _differences(database, stamps, only), progress)
        libraries.add_missing(database)
        return parsed


def is_built(database: Database) -> bool:
    return toolchain(database).items() <= derived.made_from(database, _PART).items()


def follows_settings(database: Database, workspace: Workspace) -> bool:
    """Whether the index was made by today's choice of languages. A watcher gets no events for the settings."""
    return derived.made_from(database, _PART).get(_LANGUAGES) == language_setting.globs(database, workspace)


def _refresh_sparse_files(database: Database, workspace: Workspace, code: Sources, *, afresh: bool) -> None:
    """This has a transaction of its own, since git's index often changes without making the files' rows out of date."""
    now = _sparse_sources(workspace, code)
    if derived.is_current(database, _SPARSE_PART, now) and not (now and (afresh or UNSETTLED in now.values())):
        return
    from myc.indexer import sparse

    with database.transaction():
        sparse.update(database, workspace, language_setting.as_map(code[_LANGUAGES]))
        derived.record(database, _SPARSE_PART, now)


def _sparse_sources(workspace: Workspace, code: Sources) -> Sources:
    """What decides which files are outside a sparse checkout. Empty where there can be none."""
    if not (workspace.git_dir and git.may_skip_files(workspace.git_dir)):
        return {}
    found = dict(code)
    for path in (f"{workspace.git_dir}/index", workspace.absolute(listing.EXCLUSIONS)):
        with suppress(OSError):
            found[os.path.basename(path)] = settled_stamp(os.stat(path), time.time_ns())
    return found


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


def toolchain(database: Database | None = None) -> Sources:
    """Everything besides a file's own bytes that decides what the index says of it.

    There are hundreds of files of code to read, so the index's database keeps their digest until one is written.
    """
    own = os.path.dirname(__file__)
    paths = (GRAMMARS_FOLDER, *(f"{own}/{name}" for name in _EXTRACTION_CODE), text.__file__, *text.decoder_files())
    stamp = code_stamp(*paths)
    digest = partial(_digest_at, stamp, paths)
    return {
        "code": derived.remembered(database, _DIGEST_PART, {"stamp": stamp}, digest) if database else digest(),
        "parser": library_version("tree_sitter"),
        "grammars": library_version("tree_sitter_language_pack"),
    }


@cache
def _digest_at(stamp: int, paths: tuple[str, ...]) -> str:
    """A watcher asks before each update."""
    return code_digest(*paths)
