"""Run the watcher, keeping anchors' statuses current as the index changes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing
from typing import NamedTuple

from myc.indexer.watching.watcher import Watcher
from myc.memory.checkout import Checkout
from myc.memory.records import Anchor
from myc.memory.tracking import catch_up


class Ready(NamedTuple):
    mode: str


class Indexed(NamedTuple):
    paths: list[str]
    # The anchors whose status, file or symbol is no longer what it was.
    anchors: list[Anchor]


def watch(checkout: Checkout, warn: Callable[[str], None], *, poll: bool = False) -> Iterator[Ready | Indexed]:
    with closing(Watcher(checkout.index, warn, poll=poll)) as watcher:

        def relocate() -> None:
            checkout.begin(index_is_current=True)
            catch_up(checkout)
            for warning in checkout.warnings:
                warn(warning)

        relocate()
        standings = checkout.places.standings()
        yield Ready(watcher.mode)
        for paths in watcher.changes():
            relocate()
            # Comparing with our own copy also catches what a query relocated before we could.
            earlier, standings = standings, checkout.places.standings()
            differing = earlier.keys() ^ standings.keys() | {
                key for key in standings if earlier.get(key) != standings[key]
            }
            yield Indexed(sorted(paths), checkout.places.named(differing))
