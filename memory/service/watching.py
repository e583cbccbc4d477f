"""Run the watcher, keeping anchors' statuses current as the index changes, through whatever goes wrong."""

from __future__ import annotations

import ctypes
import gc
import time
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from typing import NamedTuple

from myc.indexer import refresh
from myc.indexer.index import Index
from myc.indexer.watching.watcher import Outdated, Watcher
from myc.memory.records import Anchor, Warn
from myc.memory.service.request import Request
from myc.memory.service.stores import Stores
from myc.memory.storage.repair import discard_damaged
from myc.workspace.database import DAMAGE, DatabaseError
from myc.workspace.errors import StorageError

# Most trouble passes at once, as when git is caught in the middle of a write. The rest waits for a person.
FIRST_PAUSE_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 10.0
_C_LIBRARY = ctypes.CDLL(None)
_TROUBLE = (StorageError, DatabaseError, OSError)


class Ready(NamedTuple):
    mode: str


class Paused(NamedTuple):
    """Until the next `Ready`, queries look at the files themselves."""

    reason: str


class Indexed(NamedTuple):
    paths: list[str]
    # The anchors whose status, file or symbol is no longer what it was.
    anchors: list[Anchor]


def watch(request: Request, warn: Warn, *, poll: bool = False) -> Iterator[Ready | Paused | Indexed]:
    """Trouble before the first `Ready` is raised. After it, only `Outdated` is."""
    stores = request.stores
    toolchain = refresh.toolchain()
    # The watcher has its own connection, because the stores close all of theirs when any one file is replaced.
    index = Index(stores.workspace)
    news = None
    warned: list[str] = []

    def relocate() -> None:
        """A warning is passed on unless the round before gave it too."""
        each = Request(stores, request.cwd, environment=request.environment)
        each.current.index.is_current = True
        each.current.statuses.catch_up()
        for warning in each.warnings:
            if warning not in warned:
                warn(warning)
        warned[:] = each.warnings

    pause = FIRST_PAUSE_SECONDS
    while True:
        try:
            with closing(Watcher(index, toolchain, warn, poll=poll)) as watcher:
                relocate()
                news = news or _News(stores)
                yield Ready(watcher.mode)
                _free_syntax_trees()
                while True:
                    if paths := news.paths():
                        relocate()
                        yield Indexed(sorted(paths), news.anchors())
                        _free_syntax_trees()
                        _stop_collecting_loaded_code()
                    watcher.advance()
                    pause = FIRST_PAUSE_SECONDS
        except _TROUBLE as trouble:
            if news is None:
                raise
            lasting = _repair(stores, trouble, warn)
        if lasting:
            yield Paused(str(lasting).rstrip("."))
        time.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
        if not index.database.is_still_there():
            raise Outdated


class _News:
    """What has changed since it was last told, whether this process or a query did the work."""

    def __init__(self, stores: Stores) -> None:
        self._stores = stores
        self._told = self._telling = stores.index.moment()
        self._doubtful = stores.places.doubtful()

    def paths(self) -> set[str]:
        index = self._stores.index
        self._telling = index.moment()
        changed = index.changed_since(self._told)
        return index.paths() if changed is None else changed

    def anchors(self) -> list[Anchor]:
        """Only this marks the paths as told, so a failure before it loses no news."""
        places = self._stores.places
        before, now = self._doubtful, places.doubtful()
        anchors = places.named({key for key in before.keys() | now.keys() if before.get(key) != now.get(key)})
        self._told, self._doubtful = self._telling, now
        return anchors


def _free_syntax_trees() -> None:
    """They are in reference cycles, and the collector cannot see their size, so it would let hundreds pile up."""
    gc.collect()
    # glibc would keep for good what the largest file once needed.
    if trim := getattr(_C_LIBRARY, "malloc_trim", None):
        trim(0)


@cache
def _stop_collecting_loaded_code() -> None:
    """Modules stay for good, and walking them is most of a collection. Only the first call has an effect."""
    gc.freeze()


def _repair(stores: Stores, trouble: Exception, warn: Warn) -> Exception | None:
    """Return the trouble that remains."""
    if not isinstance(trouble, DAMAGE):
        return trouble
    try:
        for warning in discard_damaged(stores.workspace, trouble):
            warn(warning)
    except _TROUBLE as worse:
        return worse
    return None
