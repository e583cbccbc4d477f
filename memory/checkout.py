"""A workspace's databases, each opened only when a request needs it."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Self

from myc.workspace.root import find_workspace

if TYPE_CHECKING:
    from myc.anchors.evidence import Evidence
    from myc.indexer.index import Index
    from myc.indexer.queries.search import WordIndex
    from myc.indexer.targets import Target, Targets
    from myc.memory.facts.store import Shelf
    from myc.memory.records import Anchor
    from myc.memory.statuses.places import Places
    from myc.memory.storage.store import Store
    from myc.workspace.search.vectors import VectorIndex


_DATABASES = ("index", "places", "log", "archive", "words", "shelf")
_SESSION_VARIABLES = ("MYC_SESSION", "CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID")


class Checkout:
    """The first argument of every library function.

    The files are looked at once per request, so that an answer describes one state of them. A
    long-lived caller starts each new request with `begin`.
    """

    def __init__(
        self, cwd: str = ".", *, or_here: bool = False, progress: Callable[[int, int], None] | None = None
    ) -> None:
        self.workspace = find_workspace(cwd, or_here=or_here)
        self.cwd = cwd
        self.without_rules: frozenset[str] = frozenset()
        self.progress = progress
        # The agent session that is asking. It sees its own notes as well as the project's.
        self.session = next(filter(None, map(os.environ.get, _SESSION_VARIABLES)), None)
        # The open vector indexes, each with what it was opened for.
        self.vectors: dict[str, tuple[object, VectorIndex]] = {}
        self.begin()

    def begin(self, *, index_is_current: bool = False) -> None:
        # Whatever was skipped, stale, cut or degraded during this request.
        self.warnings: list[str] = []
        # What a search found too much of still waiting to be embedded.
        self.unembedded: set[str] = set()
        self.has_scanned = index_is_current
        self._anchors_by_path: dict[str, list[Anchor]] = {}
        self._places_position: tuple[str, int] | None = None
        # It remembers the lengths of files.
        self.__dict__.pop("targets", None)
        if not all(self.__dict__[name].database.is_still_there() for name in _DATABASES if name in self.__dict__):
            self.close()
        if "log" in self.__dict__:
            self.log.synchronize()

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def current_index(self) -> Index:
        if not self.has_scanned:
            self.index.refresh(progress=self.progress)
            self.has_scanned = True
        return self.index

    def current_places(self) -> Places:
        if (position := self.log.position()) != self._places_position:
            from myc.memory.statuses.tracking import catch_up

            catch_up(self)
            self._places_position = position
            self._anchors_by_path.clear()
        return self.places

    def current_words(self) -> WordIndex:
        self.words.catch_up(self.current_index())
        return self.words

    def anchors_in(self, path: str) -> list[Anchor]:
        """For marking many rows of one answer, which would otherwise each ask the database."""
        if path not in self._anchors_by_path:
            if anchors := self.current_places().in_file(path):
                from myc.memory.ranking.boosts import standings

                retrievable = {note.id for note in standings(self, "id", [anchor.note for anchor in anchors])}
                anchors = [anchor for anchor in anchors if anchor.note in retrievable]
            self._anchors_by_path[path] = anchors
        return self._anchors_by_path[path]

    @cached_property
    def index(self) -> Index:
        """As it was left, which may be stale."""
        from myc.indexer.index import Index

        return Index(self.workspace)

    @cached_property
    def places(self) -> Places:
        """As they were left, which may be stale."""
        from myc.memory.statuses.places import Places

        return Places(self.workspace)

    @cached_property
    def log(self) -> Store:
        from myc.memory.storage.store import Store

        store = Store(self.workspace, self.warn)
        store.synchronize()
        return store

    @cached_property
    def words(self) -> WordIndex:
        from myc.indexer.queries.search import WordIndex

        return WordIndex(self.workspace)

    @cached_property
    def shelf(self) -> Shelf:
        from myc.memory.facts.store import Shelf

        return Shelf(self.workspace)

    @cached_property
    def archive(self) -> Evidence:
        from myc.anchors.evidence import Evidence

        return Evidence(self.workspace)

    @cached_property
    def targets(self) -> Targets:
        from myc.indexer.targets import Targets

        return Targets(self.workspace, self.cwd, self.current_index)

    def span(self, written: str) -> Target:
        """The code that a note is to be anchored to."""
        if not self.has_scanned and self.index.database.is_locked():
            from myc.indexer.targets import TargetsWithoutWaiting

            return TargetsWithoutWaiting(self.cwd, self.index, self.current_index, self.warn).span(written)
        return self.targets.span(written)

    def close(self) -> None:
        while self.vectors:
            self.vectors.popitem()[1][1].close()
        for name in _DATABASES:
            if opened := self.__dict__.pop(name, None):
                opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
