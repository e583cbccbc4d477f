"""Derive a task's row from its operations, and keep the `blocked` column right for the whole graph."""

from __future__ import annotations

from myc.memory.records import DEFAULT_PRIORITY, Operation, folded, members
from myc.workspace.database import Database

SCHEMA = """
DROP TABLE IF EXISTS tasks;
DROP TABLE IF EXISTS needs;
CREATE TABLE tasks (
    id TEXT PRIMARY KEY, title TEXT NOT NULL, priority INTEGER NOT NULL, status TEXT NOT NULL, parent TEXT,
    holder TEXT, lease REAL NOT NULL, claimed_on TEXT, rivals INTEGER NOT NULL,
    not_before INTEGER NOT NULL, listed INTEGER NOT NULL, clock INTEGER NOT NULL, blocked INTEGER NOT NULL DEFAULT FALSE
) WITHOUT ROWID;
CREATE INDEX tasks_ready ON tasks (priority, clock, id) WHERE status = 'open' AND listed AND NOT blocked;
CREATE INDEX tasks_by_parent ON tasks (parent) WHERE parent IS NOT NULL;
CREATE INDEX tasks_claimed ON tasks (claimed_on) WHERE holder IS NOT NULL;
CREATE TABLE needs (task TEXT, blocker TEXT, PRIMARY KEY (task, blocker)) WITHOUT ROWID;
CREATE INDEX needs_by_blocker ON needs (blocker)
"""
# A pinned task, as beads has them, is a standing notice and blocks nothing.
DONE = "('closed', 'pinned')"
_HAS_BLOCKER = f"SELECT 1 FROM needs JOIN tasks ON id = blocker WHERE status NOT IN {DONE} AND task"
_SURROUNDINGS = """
SELECT (SELECT status FROM tasks WHERE id = ?1), EXISTS (SELECT 1 FROM tasks WHERE parent = ?1),
    EXISTS (SELECT 1 FROM needs WHERE blocker = ?1), EXISTS (SELECT 1 FROM anchors WHERE note = ?1)
"""


def derive(database: Database, history: list[Operation], sequence: int) -> None:
    fields, task = folded(history), history[0].item
    if "title" not in fields:
        return  # The operation that created it has not arrived yet.
    status = fields.get("status", "open")
    # Of rival claims the first in logical order holds, so that every replica names the same holder.
    claims = list(members(fields, "claim").values()) if status != "closed" else []
    claim = claims[0] if claims else {"holder": None, "until": 0, "replica": None}
    parent, needs = fields.get("parent"), members(fields, "needs")
    # A new clone derives every task, so one query finds out which of the steps below can be skipped.
    before, has_children, is_needed, has_anchors = database.rows(_SURROUNDINGS, task)[0]
    if before is not None:
        database.run("DELETE FROM needs WHERE task = ?", task)
    if needs:
        database.run_many("INSERT INTO needs VALUES (?, ?)", [(task, blocker) for blocker in needs])
    database.run(
        "INSERT OR REPLACE INTO tasks VALUES (?1, ?, ?, ?, ?5, ?, ?, ?, ?, coalesce(unixepoch(?), 0), ?, ?,"
        f" EXISTS (SELECT 1 FROM tasks WHERE id = ?5 AND blocked) OR EXISTS ({_HAS_BLOCKER} = ?1))",
        *(task, fields["title"], fields.get("priority", DEFAULT_PRIORITY), status, parent),
        *(claim["holder"], claim["until"], claim["replica"], len(claims) > 1),
        *(fields.get("not_before"), fields.get("listed") is not False, history[0].clock),
    )
    # The insert copied `blocked` from the parent. That is not enough for a task with children, or one in a loop.
    if has_children or task == parent or task in needs:
        _update_blocked(database, task)
    if status != before and has_anchors:
        database.run("UPDATE anchors SET revision = max(revision, ?) WHERE note = ?", sequence, task)
    if status != before and is_needed:
        for (waiting,) in database.rows("SELECT task FROM needs WHERE blocker = ?", task):
            _update_blocked(database, waiting)


def _update_blocked(database: Database, task: str) -> None:
    """Compute `blocked` from the whole parent chain, which a merge may have made a loop. Then update the children."""
    chain = "WITH RECURSIVE chain (link) AS (SELECT ? UNION SELECT parent FROM tasks JOIN chain ON id = link)"
    pending = [(task, bool(database.value(f"{chain} {_HAS_BLOCKER} IN chain LIMIT 1", task)))]
    while pending:
        current, blocked = pending.pop()
        database.run("UPDATE tasks SET blocked = ?1 WHERE id = ?2 AND blocked != ?1", blocked, current)
        for child, was_blocked in database.rows("SELECT id, blocked FROM tasks WHERE parent = ?", current):
            is_blocked = blocked or bool(database.value(f"{_HAS_BLOCKER} = ? LIMIT 1", child))
            if is_blocked != was_blocked:
                pending.append((child, is_blocked))
