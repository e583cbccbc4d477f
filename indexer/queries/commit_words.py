"""Find files by the words of the commits that changed them. A commit says in a user's words what its code is for."""

from __future__ import annotations

import json
import os
from collections import defaultdict
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from myc.indexer.queries import descriptions
from myc.indexer.queries.descriptions import search_terms
from myc.workspace import derived, git, git_messages
from myc.workspace.database import Database
from myc.workspace.errors import StorageError
from myc.workspace.root import Workspace
from myc.workspace.search import terms
from myc.workspace.toolchain import code_digest

MOST_COMMITS = 5_000
# A commit that changes more files than this is about none of them in particular.
MOST_FILES = 30
# A commit counts half as much after this many later ones, for its words and as a sign of where the work is going on.
HALF_LIFE = 1_500
RECENT_HALF_LIFE = 150
# The rest of a long message is mostly lists and logs.
_BODY_CHARACTERS = 600
_SUBJECT_WEIGHT = 2.0
# In a commit that adds and deletes more files than this, only those that were renamed unchanged are followed.
_MOST_RENAMES = 200

_PART = "commits"
SCHEMA = f"""
-- `paths` lists the files by their names in the commit, and `renames` maps earlier names to those. Both are JSON.
CREATE TABLE commits (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, subject TEXT, paths TEXT, renames TEXT);
CREATE VIRTUAL TABLE messages USING fts5 (
    subject, body, content = '', contentless_delete = 1, tokenize = '{terms.TOKENIZER}'
);
-- The files of each commit by the paths that they have today. They share the commit equally. Age counts later commits.
CREATE TABLE touches (
    number INTEGER, path BLOB, share REAL NOT NULL, age INTEGER NOT NULL, PRIMARY KEY (number, path)
) WITHOUT ROWID;
CREATE TABLE activity (path BLOB PRIMARY KEY, overall REAL NOT NULL, recent REAL NOT NULL) WITHOUT ROWID
"""


class Activity(NamedTuple):
    """A file's shares of commits, which fade with age at the two rates above."""

    overall: float = 0.0
    recent: float = 0.0


class Touch(NamedTuple):
    path: str
    share: float
    age: int

    @property
    def freshness(self) -> float:
        return float(0.5 ** (self.age / HALF_LIFE))


class SimilarCommit(NamedTuple):
    id: str
    subject: str
    score: float
    touches: list[Touch]


class _Commit(NamedTuple):
    id: str
    subject: str
    body: str
    paths: list[str]
    renames: dict[str, str]


class CommitWords:
    def __init__(self, database: Database, workspace: Workspace) -> None:
        self._database = database
        self._workspace = workspace

    def activity(self) -> dict[str, Activity]:
        rows = self._database.stream("SELECT path, overall, recent FROM activity")
        return {os.fsdecode(path): Activity(overall, recent) for path, overall, recent in rows}

    def size(self) -> int:
        return int(self._database.value("SELECT count(*) FROM commits"))

    def count(self, expression: str) -> int:
        return int(self._database.value("SELECT count(*) FROM messages(?)", f"subject: ({expression})"))

    def touched_with(self, expression: str) -> list[Touch]:
        """The files of the commits whose subjects match."""
        sql = "SELECT path, share, age FROM messages(?) JOIN touches ON number = messages.rowid"
        rows = self._database.rows(sql, f"subject: ({expression})")
        return [Touch(os.fsdecode(path), share, age) for path, share, age in rows]

    def similar(self, expression: str, most: int) -> list[SimilarCommit]:
        """The commits whose messages match best, the best first."""
        rows = self._database.rows(
            "WITH best AS MATERIALIZED (SELECT number, id, commits.subject, -bm25(messages, ?, 1) AS score"
            " FROM messages(?) JOIN commits ON number = messages.rowid ORDER BY score DESC, id LIMIT ?)"
            " SELECT id, subject, score, path, share, age FROM best JOIN touches USING (number)"
            " ORDER BY score DESC, age, path",
            _SUBJECT_WEIGHT,
            expression,
            most,
        )
        found: dict[str, SimilarCommit] = {}
        for commit, subject, score, path, share, age in rows:
            similar = found.setdefault(commit, SimilarCommit(commit, subject, score, []))
            similar.touches.append(Touch(os.fsdecode(path), share, age))
        return list(found.values())

    def catch_up(self) -> None:
        """Only commits that are not here yet are read. Raises `StorageError` if git cannot list the history."""
        database, workspace = self._database, self._workspace
        head = workspace.head()
        now = {"head": head, "cut": workspace.history_cut(), "code": _code()}
        if derived.is_current(database, _PART, now):
            return
        with database.transaction():
            then = derived.made_from(database, _PART)
            # The oldest commit of a shallow clone seems to add every file, until its parent arrives.
            if (then.get("code"), then.get("cut")) != (now["code"], now["cut"]):
                database.run("DELETE FROM commits; INSERT INTO messages (messages) VALUES ('delete-all')")
            newest_first = _newest_commits(workspace.root) if head else []
            self._keep_only(newest_first)
            self._follow_renames(newest_first)
            derived.record(database, _PART, now)

    def _keep_only(self, wanted: list[str]) -> None:
        database = self._database
        known = dict(database.rows("SELECT id, number FROM commits"))
        for commit in known.keys() - wanted:
            database.run("DELETE FROM commits WHERE number = ?", known[commit])
            database.run("DELETE FROM messages WHERE rowid = ?", known[commit])
        new = [commit for commit in wanted if commit not in known]
        for commit, subject, body, paths, renames in _read(self._workspace.root, new):
            subject, body, _ = git_messages.masked_parts(subject, body)
            row = (commit, subject, json.dumps(paths if len(paths) <= MOST_FILES else []), json.dumps(renames))
            number = database.insert("INSERT INTO commits VALUES (NULL, ?, ?, ?, ?)", *row)
            columns = (search_terms(subject), search_terms(body[:_BODY_CHARACTERS]))
            database.run("INSERT INTO messages (rowid, subject, body) VALUES (?, ?, ?)", number, *columns)

    def _follow_renames(self, newest_first: list[str]) -> None:
        database = self._database
        stored = {row[0]: row[1:] for row in database.stream("SELECT id, number, paths, renames FROM commits")}
        today: dict[str, str] = {}
        touches = []
        activity: dict[bytes, list[float]] = defaultdict(lambda: [0.0, 0.0])
        for age, commit in enumerate(newest_first):
            number, paths_then, renames = stored[commit]
            paths = {os.fsencode(today.get(path, path)) for path in json.loads(paths_then)}
            today.update({before: today.get(after, after) for before, after in json.loads(renames).items()})
            for path in paths:
                share = 1 / len(paths)
                touches.append((number, path, share, age))
                activity[path][0] += share * 0.5 ** (age / HALF_LIFE)
                activity[path][1] += share * 0.5 ** (age / RECENT_HALF_LIFE)
        database.run("DELETE FROM touches; DELETE FROM activity")
        database.run_many("INSERT INTO touches VALUES (?, ?, ?, ?)", touches)
        database.run_many("INSERT INTO activity VALUES (?, ?, ?)", [(path, *sums) for path, sums in activity.items()])


def _newest_commits(root: str) -> list[str]:
    return git.run(root, "rev-list", "--no-merges", f"-{MOST_COMMITS}", "HEAD", "--").decode().split()


def _read(root: str, commits: Collection[str]) -> list[_Commit]:
    if not commits:
        return []
    command = ["diff-tree", "--stdin", "--always", *git.PLAIN_LOG, "-r", "--name-status", "-z"]
    command.append("--format=%x00%H%x00%s%x00%b")
    request = "".join(f"{commit}\n" for commit in commits).encode()
    try:
        output = git.run(root, *command, "-M", f"-l{_MOST_RENAMES}", stdin=request)
    except StorageError:
        # A partial clone lacks the old contents. Those are not needed to see that a file was renamed as it was.
        output = git.run(root, *command, "-M100%", stdin=request)
    fields = iter(output.split(b"\0")[:-1])
    found: list[_Commit] = []
    for field in fields:
        status = field.strip()
        if not status:
            commit, subject, body = (next(fields).decode(errors="replace") for _ in range(3))
            found.append(_Commit(commit, subject, body, [], {}))
            continue
        path = os.fsdecode(next(fields))
        if status.startswith(b"R"):
            before, path = path, os.fsdecode(next(fields))
            found[-1].renames[before] = path
        found[-1].paths.append(path)
    return found


@cache
def _code() -> str:
    return code_digest(__file__, descriptions.__file__, git_messages.__file__, terms.__file__)
