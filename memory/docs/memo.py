"""The tables of `docs.db`, and answers about history that are worked out once."""

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from myc.workspace import derived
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
CREATE TABLE verdicts (question TEXT PRIMARY KEY, answer TEXT NOT NULL);
-- For each word, the ids of the files that had it, as an array.
CREATE TABLE holders (word BLOB PRIMARY KEY, files BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE holder_paths (id INTEGER PRIMARY KEY, path BLOB NOT NULL UNIQUE)
"""
# The tables that are emptied together, and the derived parts that go with them. Reading the commits takes longest,
# and depends on little code.
_TABLES = {"commits": ("steps", "edits", "losses"), "answers": ("memo", "pages", "verdicts")}
_PARTS = {"commits": ("ids of commits",), "answers": ("holders",)}

Question = tuple[Any, ...]


class Memo:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[Question, Any] = {}

    def answers(
        self, topic: str, questions: Iterable[Question], work: Callable[[list[Any]], Sequence[Any]]
    ) -> dict[Question, Any]:
        """`work` answers those that are new, as JSON values. It gives None where it cannot tell, which is not kept."""
        return self.answers_in_parts(topic, questions, lambda new: [dict(zip(new, work(new), strict=True))])

    def answers_in_parts(
        self, topic: str, questions: Iterable[Question], work: Callable[[list[Any]], Iterable[Mapping[Any, Any]]]
    ) -> dict[Question, Any]:
        """Each part of the work is stored when it is done, so that an interrupted run keeps it."""
        keys = {question: (topic, *question) for question in questions}
        for key in set(keys.values()) - self._known.keys():
            if stored := self._database.value("SELECT answer FROM memo WHERE question = ?", json.dumps(key)):
                self._known[key] = json.loads(stored)
        new = [question for question, key in keys.items() if key not in self._known]
        for part in work(new) if new else ():
            texts = {keys[question]: json.dumps(answer) for question, answer in part.items()}
            self._known.update((key, json.loads(text)) for key, text in texts.items())
            rows = [(json.dumps(key), text) for key, text in texts.items() if text != "null"]
            with self._database.transaction(durable=False):
                self._database.run_many("INSERT OR REPLACE INTO memo VALUES (?, ?)", rows)
        return {question: self._known[key] for question, key in keys.items()}

    def answer(self, topic: str, question: Question, work: Callable[[], Any]) -> Any:
        return self.answers(topic, [question], lambda _: [work()])[question]


def database_for(database: Database, epoch: str) -> Database:
    """Emptied of whatever other code, or an index with other settings for languages, has made."""
    for part, tables in _TABLES.items():
        made_from = {"code": code_digests()[part], "index": epoch}
        if not derived.is_current(database, part, made_from):
            with database.transaction(durable=False):
                if not derived.is_current(database, part, made_from):
                    for table in tables:
                        database.run(f"DELETE FROM {table}")
                    for dependent in _PARTS[part]:
                        derived.forget(database, dependent)
                    derived.record(database, part, made_from)
    return database


def commits_read(database: Database) -> int:
    return int(database.value("SELECT count(*) FROM steps"))


@cache
def code_digests() -> dict[str, str]:
    from myc.workspace.toolchain import code_digest

    own = os.path.dirname(__file__)
    top = os.path.dirname(os.path.dirname(own))
    reading = (f"{own}/{name}.py" for name in ("commit_store", "history", "lost_words", "pages", "words"))
    others = (
        f"{top}/memory/service/docs.py",
        f"{top}/memory/service/docs_history.py",
        f"{top}/workspace/git_messages.py",
    )
    return {
        "commits": code_digest(*reading, f"{top}/indexer/prose/paths.py"),
        "answers": code_digest(own, f"{top}/anchors/core", f"{top}/indexer/prose", *others),
    }
