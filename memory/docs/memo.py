"""The tables of `docs.db`, and answers about history that are worked out once."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from myc.workspace.database import Database

SCHEMA = """
-- The commits that have been read, each against one parent.
CREATE TABLE steps (id INTEGER PRIMARY KEY, parent TEXT, commit_id TEXT, UNIQUE (commit_id, parent));
-- The source files that lost words in a step, and all the files that it deleted, for which `new` is null.
CREATE TABLE edits (id INTEGER PRIMARY KEY, step INTEGER, path BLOB, old TEXT, new TEXT);
CREATE INDEX deletions ON edits (step) WHERE new IS NULL;
-- For each word, the ids of the edits that lost it.
CREATE TABLE losses (word TEXT PRIMARY KEY, edits TEXT NOT NULL) WITHOUT ROWID;
-- Answers that rest on commits and blobs alone, and so never go stale.
CREATE TABLE memo (question TEXT PRIMARY KEY, answer TEXT NOT NULL);
-- What each page mentions, and which of those were outdated in one state of the checkout.
CREATE TABLE pages (path BLOB PRIMARY KEY, content TEXT NOT NULL, mentions TEXT NOT NULL);
CREATE TABLE verdicts (question TEXT PRIMARY KEY, answer TEXT NOT NULL)
"""
# The tables that are emptied together. Reading the commits takes longest, and depends on little code.
PARTS = {"commits": ("steps", "edits", "losses"), "answers": ("memo", "pages", "verdicts")}

Question = tuple[Any, ...]


class Memo:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[Question, Any] = {}

    def answers(
        self, topic: str, questions: Iterable[Question], work: Callable[[list[Any]], Sequence[Any]]
    ) -> dict[Question, Any]:
        """`work` answers those that are new, as JSON values. It gives None where it cannot tell, which is not kept."""
        keys = {question: (topic, *question) for question in questions}
        for key in set(keys.values()) - self._known.keys():
            if stored := self._database.value("SELECT answer FROM memo WHERE question = ?", json.dumps(key)):
                self._known[key] = json.loads(stored)
        if new := [question for question, key in keys.items() if key not in self._known]:
            found = json.loads(json.dumps(work(new)))
            self._known.update(zip(map(keys.__getitem__, new), found, strict=True))
            rows = [(json.dumps(keys[q]), json.dumps(a)) for q, a in zip(new, found, strict=True) if a is not None]
            with self._database.transaction(durable=False):
                self._database.run_many("INSERT OR REPLACE INTO memo VALUES (?, ?)", rows)
        return {question: self._known[key] for question, key in keys.items()}

    def answer(self, topic: str, question: Question, work: Callable[[], Any]) -> Any:
        return self.answers(topic, [question], lambda _: [work()])[question]
