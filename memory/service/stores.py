"""One checkout's databases, each opened when it is first needed. They may stay open for many requests."""

from __future__ import annotations

import os
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Self

from myc.workspace import state
from myc.workspace.root import Workspace

if TYPE_CHECKING:
    from myc.anchors.evidence import Evidence
    from myc.indexer.index import Index
    from myc.indexer.prose.index import PassageIndex
    from myc.indexer.queries.search import WordIndex
    from myc.memory.statuses.places import Places
    from myc.workspace.database import Database
    from myc.workspace.search.embedding import Embedder
    from myc.workspace.search.vectors import VectorIndex


class Stores:
    """Each is as it was left, and may be stale. `Current` brings them up to date."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._opened: list[Database] = []
        self._vectors: dict[str, VectorIndex] = {}

    @cached_property
    def log(self) -> Database:
        from myc.memory.storage.local_log import open_local_log

        return self._keep(open_local_log(self.workspace))

    @cached_property
    def notes(self) -> Database:
        from myc.memory.notes.tables import SCHEMA
        from myc.workspace.derived import open_derived

        path = self.workspace.local_file(state.NOTES)
        if self.workspace.home != self.workspace.root and not os.path.exists(path):
            from myc.memory.notes.seeding import seed

            seed(self.workspace)
        return self._keep(open_derived(path, SCHEMA))

    @cached_property
    def evidence(self) -> Evidence:
        from myc.anchors.evidence import Evidence

        evidence = Evidence(self.workspace)
        self._keep(evidence.database)
        if state.has_old_evidence(self.workspace.root):
            from myc.anchors.evidence_upgrade import take_over

            take_over(evidence, self.workspace.root)
        return evidence

    @cached_property
    def index(self) -> Index:
        from myc.indexer.index import Index

        index = Index(self.workspace)
        self._keep(index.database)
        return index

    @cached_property
    def places(self) -> Places:
        from myc.memory.statuses.places import Places

        if state.has_old_evidence(self.workspace.root):
            # Opening the evidence rescues the sightings from an old `places.db`, which is about to be replaced.
            _ = self.evidence
        places = Places(self.workspace)
        self._keep(places.database)
        return places

    @cached_property
    def words(self) -> WordIndex:
        from myc.indexer.queries.search import WordIndex

        words = WordIndex(self.workspace)
        self._keep(words.database)
        return words

    @cached_property
    def passages(self) -> PassageIndex:
        from myc.indexer.prose.index import PassageIndex

        passages = PassageIndex(self.workspace)
        self._keep(passages.database)
        return passages

    @cached_property
    def quick_parts(self) -> Database:
        from myc.workspace.derived import open_derived

        path = self.workspace.local_file(state.QUICK_PARTS)
        if not os.path.exists(path):
            for name in state.OLD_QUICK_PARTS:
                with suppress(FileNotFoundError):
                    os.remove(self.workspace.local_file(name))
        return self._keep(open_derived(path))

    @cached_property
    def lineage(self) -> Database:
        from myc.anchors.lineage.known_steps import SCHEMA
        from myc.workspace.derived import open_derived

        return self._keep(open_derived(self.workspace.local_file(state.LINEAGE), SCHEMA))

    @cached_property
    def docs(self) -> Database:
        from myc.memory.docs.memo import SCHEMA
        from myc.workspace.derived import open_derived

        return self._keep(open_derived(self.workspace.local_file(state.DOCS), SCHEMA))

    def vectors(self, path: str, embedder: Embedder) -> VectorIndex:
        from myc.workspace.search.vectors import VectorIndex

        if path not in self._vectors:
            self._vectors[path] = VectorIndex(path, embedder)
            self._keep(self._vectors[path].database)
        return self._vectors[path]

    def close_if_replaced(self) -> None:
        """A file may have been deleted while it was open, as by `git clean`. The next use opens the new one."""
        if not all(database.is_still_there() for database in self._opened):
            self.close()

    def close(self) -> None:
        """They may be used again afterwards, which opens them again."""
        while self._opened:
            self._opened.pop().close()
        self._vectors.clear()
        for name in [name for name in vars(self) if isinstance(getattr(Stores, name, None), cached_property)]:
            delattr(self, name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _keep(self, database: Database) -> Database:
        self._opened.append(database)
        return database
