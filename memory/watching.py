"""Run the watcher, keeping anchors' statuses current as the index changes, through whatever goes wrong."""

from __future__ import annotations

import ctypes
import gc
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import NamedTuple

from myc.indexer import refresh
from myc.indexer.index import Index
from myc.indexer.watching.watcher import Outdated, Watcher
from myc.memory.checkout import Checkout
from myc.memory.health import discard_damaged
from myc.memory.records import Anchor
from myc.memory.statuses.tracking import catch_up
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


def watch(checkout: Checkout, warn: Callable[[str], None], *, poll: bool = False) -> Iterator[Ready | Paused | Indexed]:
    """Trouble before the first `Ready` is raised. After it, only `Outdated` is."""
    toolchain = refresh.toolchain()
    # Our own, since the checkout closes all of its databases when any one is replaced.
    index = Index(checkout.workspace)
    news = None
    pause = FIRST_PAUSE_SECONDS
    while True:
        try:
            with closing(Watcher(index, toolchain, warn, poll=poll)) as watcher:
                _relocate(checkout, warn)
                news = news or _News(checkout)
                yield Ready(watcher.mode)
                _free_syntax_trees()
                while True:
                    if paths := news.paths():
                        _relocate(checkout, warn)
                        yield Indexed(sorted(paths), news.anchors())
                        _free_syntax_trees()
                    watcher.advance()
                    pause = FIRST_PAUSE_SECONDS
        except _TROUBLE as trouble:
            if news is None:
                raise
            lasting = _mend(checkout, trouble, warn)
        if lasting:
            yield Paused(str(lasting).rstrip("."))
        time.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
        if not index.database.is_still_there():
            raise Outdated


class _News:
    """What has changed since it was last told, whether this process or a query did the work."""

    def __init__(self, checkout: Checkout) -> None:
        self._checkout = checkout
        self._told = self._telling = checkout.index.moment()
        self._standings = checkout.places.standings()

    def paths(self) -> set[str]:
        index = self._checkout.index
        self._telling = index.moment()
        changed = index.changed_since(self._told)
        return index.paths() if changed is None else changed

    def anchors(self) -> list[Anchor]:
        """This marks the paths as told, so that trouble before it loses no news."""
        places = self._checkout.places
        before, now = self._standings, places.standings()
        anchors = places.named({key for key in before.keys() | now.keys() if before.get(key) != now.get(key)})
        self._told, self._standings = self._telling, now
        return anchors


def _relocate(checkout: Checkout, warn: Callable[[str], None]) -> None:
    told = checkout.warnings
    checkout.begin(index_is_current=True)
    catch_up(checkout)
    for warning in checkout.warnings:
        if warning not in told:
            warn(warning)


def _free_syntax_trees() -> None:
    """They hang in cycles, and their size is hidden from the collector, which would let hundreds pile up."""
    gc.collect()
    # glibc would keep for good what the largest file once needed.
    if trim := getattr(_C_LIBRARY, "malloc_trim", None):
        trim(0)


def _mend(checkout: Checkout, trouble: Exception, warn: Callable[[str], None]) -> Exception | None:
    """Return the trouble that remains."""
    if not isinstance(trouble, DAMAGE):
        return trouble
    try:
        warn(f"{' and '.join(discard_damaged(checkout.workspace))} was damaged, so it was discarded to be built again.")
    except _TROUBLE as worse:
        return worse
    return None
