"""The state of a checkout at a glance, and a search for what is wrong with it."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from myc.anchors.records import WEIGHTS, Status
from myc.indexer.records import IndexSummary
from myc.memory.storage.journal import journal_of
from myc.memory.storage.store import SPOOL, STORE
from myc.workspace.database import DAMAGE, damage_in, discard, store_damaged
from myc.workspace.errors import StorageError
from myc.workspace.root import LOCAL_FOLDER, Workspace
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout


class Overview(NamedTuple):
    code: IndexSummary
    notes: int
    private_notes: int
    anchors: dict[Status, int]


class Finding(NamedTuple):
    subject: str
    level: Literal["ok", "warning", "fault"]
    detail: str
    remedy: str | None = None


def overview(checkout: Checkout) -> Overview:
    summary = checkout.index.summary(checkout.index.refresh(progress=checkout.progress))
    checkout.begin(index_is_current=True)
    sql = "SELECT count(*), count(*) FILTER (WHERE private) FROM notes WHERE live"
    notes, private = checkout.log.database.rows(sql)[0]
    statuses = Counter(anchor.status for anchor in checkout.current_places().all())
    return Overview(summary, notes, private, {status: statuses[status] for status in WEIGHTS})


def examine(checkout: Checkout) -> Iterator[Finding]:
    """Damaged caches are rebuilt on the way. What people wrote is only read."""
    yield from _store(checkout)
    for path in _caches(checkout.workspace):
        if damage := damage_in(path):
            discard(path)
            yield Finding(os.path.basename(path), "warning", f"was damaged ({damage}), and starts afresh")
    yield from _grammars()
    try:
        summary = checkout.current_index().summary(0)
    except StorageError as error:
        yield Finding("index", "fault", error.message)
        return
    yield Finding("index", "ok", f"{counted(summary.files, 'file')}, {counted(summary.symbols, 'symbol')}")
    for path, reason in summary.skipped:
        yield Finding(path, "warning", f"skipped: {reason}", _SKIPPED_REMEDY)
    for path, reason in summary.partly_parsed:
        yield Finding(path, "warning", f"partly parsed: {reason}", _PARTIAL_REMEDY)


def discard_damaged(workspace: Workspace) -> list[str]:
    """After SQLite has met damage: delete the caches that have it, and return their names."""
    for path in _stores(workspace):
        if damage_in(path):
            raise store_damaged(path)
    caches = _caches(workspace)
    # Damage inside a value passes SQLite's check, and then no cache can be trusted.
    damaged = [path for path in caches if damage_in(path)] or caches
    for path in damaged:
        discard(path)
    return [os.path.basename(path) for path in damaged]


_SKIPPED_REMEDY = "If it should be skipped, list it in .mycignore. If not, mend it, or try `myc index --full`."
_PARTIAL_REMEDY = "Mend its syntax or encoding. If they are sound, only the part that myc cannot follow is missing."


def _stores(workspace: Workspace) -> list[str]:
    paths = (f"{workspace.home}/{LOCAL_FOLDER}/{STORE}", f"{workspace.root}/{LOCAL_FOLDER}/{SPOOL}")
    return [path for path in paths if os.path.exists(path)]


def _caches(workspace: Workspace) -> list[str]:
    folder = f"{workspace.root}/{LOCAL_FOLDER}"
    names = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    # Only by name: a store that someone moved aside is a database too.
    return [
        f"{folder}/{name}"
        for name in names
        if name in _CACHES or (name.startswith("vectors-") and name.endswith(".db"))
    ]


_CACHES = ("index.db", "places.db", "archive.db", "search.db", "map.db", "facts.db")


def _store(checkout: Checkout) -> Iterator[Finding]:
    journal = journal_of(checkout.workspace)
    copy = journal.path if journal and journal.size() else None
    for path in _stores(checkout.workspace):
        if damage := damage_in(path):
            way_back = (
                f"the notes come back from {copy}" if copy else "try `sqlite3 FILE .recover`, as there is no copy"
            )
            yield Finding("store", "fault", f"{path} is damaged: {damage}", f"Move it aside, and {way_back}.")
            return
    try:
        store = checkout.log
    except (StorageError, *DAMAGE) as error:
        yield Finding("store", "fault", str(error))
        return
    yield Finding("store", "ok", f"{counted(store.position()[1], 'operation')} in {store.database.path}")
    if store.is_spool:
        remedy = "Run any myc command outside the sandbox before removing this worktree."
        yield Finding("store", "warning", "the main checkout is read-only, so new notes wait here", remedy)
    elif journal is None:
        yield Finding("recovery copy", "warning", "none outside git", f"Include {LOCAL_FOLDER} in your backups.")
    elif not journal.is_writable():
        remedy = "Run any myc command where it can be written, and until then use `git clean -e .myc`."
        yield Finding("recovery copy", "warning", "git's folder is read-only", remedy)
    else:
        yield Finding("recovery copy", "ok", journal.path)


def _grammars() -> Iterator[Finding]:
    from myc.grammars import languages, parsing

    sound = 0
    for language in languages().values():
        try:
            parsing.compiled(language, ("definitions", "references", "shape"))
            sound += 1
        except (ImportError, LookupError, ValueError, OSError) as error:
            yield Finding(f"grammar {language.name}", "fault", str(error), "Install myc again, in a new environment.")
    yield Finding("grammars", "ok", f"{counted(sound, 'language')} load")
