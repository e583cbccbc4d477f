"""Which files have each word. It is kept between runs, so that only the files that have changed since are read."""

from __future__ import annotations

import os
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING

from myc.workspace import derived
from myc.workspace.database import Database

if TYPE_CHECKING:
    from myc.indexer.index import Index

# With more files changed than this, reading them in every run costs more than storing the words afresh.
MOST_CHANGED = 150
_PART = "holders"


class WordIndex:
    def __init__(
        self, database: Database, index: Index, words_of: Callable[[str], Iterable[bytes]], unindexed: Collection[str]
    ) -> None:
        """`unindexed` are the paths whose text is not what the index stands for. They are never stored."""
        self._database = database
        self._words_of = words_of
        changed = self._changed_since_stored(index)
        if changed is None or len(changed) > MOST_CHANGED:
            changed = self._store(index, unindexed)
        self._fresh: dict[bytes, list[str]] = defaultdict(list)
        # A file that is ignored now is still on disk.
        present = index.among(changed).union(unindexed)
        changed.update(unindexed)
        for path in present:
            for word in words_of(path):
                self._fresh[word].append(path)
        stored = ((number, os.fsdecode(path)) for number, path in database.rows("SELECT * FROM holder_paths"))
        self._paths = {number: path for number, path in stored if path not in changed}

    def holders(self, word: bytes) -> list[str]:
        numbers = array("I", self._database.value("SELECT files FROM holders WHERE word = ?", word) or b"")
        return sorted([*filter(None, map(self._paths.get, numbers)), *self._fresh.get(word, ())])

    def _changed_since_stored(self, index: Index) -> set[str] | None:
        from myc.indexer.index import Moment

        stored = derived.made_from(self._database, _PART)
        changed = index.changed_since(Moment(*stored["index"])) if stored else None
        return None if changed is None else changed.union(stored["left out"])

    def _store(self, index: Index, left_out: Collection[str]) -> set[str]:
        database = self._database
        made_from = {"index": index.moment(), "left out": sorted(index.among(left_out))}
        words: dict[bytes, list[int]] = defaultdict(list)
        # A path keeps its number, so another process can go on reading while the words are replaced.
        paths = sorted(index.paths().difference(left_out))
        with database.transaction(durable=False):
            rows = [(os.fsencode(path),) for path in paths]
            database.run_many("INSERT OR IGNORE INTO holder_paths VALUES (NULL, ?)", rows)
            numbers = dict(database.rows("SELECT path, id FROM holder_paths"))
        for path in paths:
            number = numbers[os.fsencode(path)]
            for word in self._words_of(path):
                words[word].append(number)
        packed = [(word, array("I", words[word]).tobytes()) for word in sorted(words)]
        with database.transaction(durable=False):
            database.run("DELETE FROM holders")
            database.run_many("INSERT INTO holders VALUES (?, ?)", packed)
            derived.record(database, _PART, made_from)
        return set()
