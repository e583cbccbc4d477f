"""An index of every line in the five tiers. It is derived from the tracked files and the log."""

import os
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from myc.indexer.listing import stamp_of
from myc.memory.facts import files, unpublished
from myc.memory.facts.files import EVICTED, Entry
from myc.memory.facts.syntax import Fact
from myc.memory.storage import tables
from myc.memory.storage.local_log import LocalLog
from myc.workspace import derived
from myc.workspace.database import Database
from myc.workspace.text import decode_records

PINS, HOT, COLD, LOCAL_HOT, LOCAL_COLD = range(5)
LOCAL_TIERS: dict[int, unpublished.Tier] = {LOCAL_HOT: "hot", LOCAL_COLD: "cold"}

_PART = "facts"
# Raise this when the tables or the syntax change.
_VERSION = 1
_SCHEMA = """
DROP TABLE IF EXISTS fact_files;
DROP TABLE IF EXISTS fact_lines;
DROP TABLE IF EXISTS fact_problems;
-- How much of each file has been read, so that lines which are appended can be indexed alone.
CREATE TABLE fact_files (tier INTEGER PRIMARY KEY, size INTEGER, checksum INTEGER, lines INTEGER, is_plain INTEGER);
-- `written` is the text in the file, where that is not just `line`.
CREATE TABLE fact_lines (
    tier INTEGER, number INTEGER, line TEXT, written TEXT, by_agent INTEGER, turn INTEGER,
    subject TEXT, predicate TEXT, object TEXT, negated INTEGER, mentioned INTEGER, owner TEXT, since TEXT, until TEXT,
    PRIMARY KEY (tier, number)
);
CREATE INDEX facts_by_line ON fact_lines (line);
CREATE INDEX facts_by_subject ON fact_lines (subject, predicate);
CREATE INDEX facts_by_predicate ON fact_lines (predicate, object);
CREATE INDEX facts_by_object ON fact_lines (object);
CREATE TABLE fact_problems (tier INTEGER, number INTEGER, fault TEXT)
"""
_FACT_COLUMNS = "subject, predicate, object, negated, mentioned, owner, since, until"
_TURN = "(SELECT max(turn) FROM fact_lines AS marks WHERE marks.line = fact_lines.line)"
_REMEMBERED = f"turn = 0 AND {_TURN} % 2 = 0"


class _Read(NamedTuple):
    """The start of a file that has been indexed."""

    size: int = 0
    checksum: int = 0
    lines: int = 0
    # A plain file is UTF-8 and ends with a line end, so it can be appended to.
    is_plain: bool = True


class FactIndex:
    def __init__(self, quick_parts: Database) -> None:
        self._database = quick_parts

    def catch_up(self, paths: Sequence[str], log: LocalLog) -> None:
        """`paths` has the file of each tracked tier."""
        now: dict[str, Any] = {
            "version": _VERSION,
            "stamps": list(map(stamp_of, paths)),
            # While these two stay the same, so do the numbers of the unpublished lines.
            "log": [log.position()[0], tables.VERSION],
            "revision": unpublished.revision(log),
        }
        if derived.is_current(self._database, _PART, now):
            return
        with self._database.transaction():
            then = derived.made_from(self._database, _PART)
            if then.get("version") != _VERSION:
                self._database.run(_SCHEMA)
                then = {"stamps": [None] * len(paths), "log": None, "revision": 0}
            for tier, path in enumerate(paths):
                if then["stamps"][tier] != now["stamps"][tier]:
                    self._read_file(tier, path)
            is_same_log = then["log"] == now["log"] and then["revision"] <= now["revision"]
            self._read_log(log, then["revision"] if is_same_log else 0)
            derived.record(self._database, _PART, now)

    def note_appended(self, tier: int, path: str, added: bytes | None) -> None:
        """Index the bytes that we have just added, without reading the file. None means that it was rewritten."""
        with self._database.transaction():
            sources = derived.made_from(self._database, _PART)
            sources["stamps"][tier] = stamp_of(path)
            known = self._known(tier)
            if added is not None and os.path.getsize(path) == known.size + len(added):
                self._add_to_file(tier, added, known)
            else:
                self._read_file(tier, path)
            derived.record(self._database, _PART, sources)

    def is_plain(self, tier: int) -> bool:
        return self._known(tier).is_plain

    def problems(self) -> list[tuple[int, int, str]]:
        """The tier, number and fault of each line that cannot be read."""
        return self._database.rows("SELECT tier, number, fault FROM fact_problems ORDER BY tier, number")

    def tiers_with(self, fact: Fact) -> set[int]:
        return {
            tier
            for (tier,) in self._database.rows("SELECT tier FROM fact_lines WHERE line = ? AND turn = 0", fact.line)
        }

    def turn(self, fact: Fact) -> int:
        return int(self._database.value("SELECT max(turn) FROM fact_lines WHERE line = ? AND turn > 0", fact.line) or 0)

    def is_marked_as_agents(self, fact: Fact) -> bool:
        """Whether only an agent had stated the fact when it was last forgotten."""
        query = "SELECT by_agent FROM fact_lines WHERE line = ? ORDER BY turn DESC, by_agent"
        return bool(self._database.value(query, fact.line))

    def as_written(self, fact: Fact) -> list[str]:
        """Its lines as people left them, so that a move keeps their comments."""
        rows = self._database.rows(
            "SELECT coalesce(written, line) FROM fact_lines WHERE line = ? AND turn = 0 ORDER BY +tier, number",
            fact.line,
        )
        return list(dict.fromkeys(text for (text,) in rows))

    def entries(self, condition: str, *parameters: Any) -> list[Entry]:
        """The facts that are not forgotten, each at its last position. One is the agent's if no person stated it."""
        rows = self._database.rows(
            f"SELECT {_FACT_COLUMNS},"
            " (SELECT min(by_agent) FROM fact_lines AS same WHERE same.line = fact_lines.line AND turn = 0)"
            f" FROM fact_lines WHERE {condition} AND {_REMEMBERED} ORDER BY +tier, number",
            *parameters,
        )
        unique = reversed(dict.fromkeys(reversed(rows)))
        return [Entry(Fact._make((*row[:3], *map(bool, row[3:5]), *row[5:8])), bool(row[8])) for row in unique]

    def in_tier(self, tier: int) -> list[Entry]:
        return self.entries("tier = ?", tier)

    def hot(self) -> list[Entry]:
        """Oldest first."""
        return self.entries(f"tier IN ({HOT}, {LOCAL_HOT}) AND NOT {_also(f'tier = {PINS} OR turn = {EVICTED}')}")

    def evicted(self) -> list[Entry]:
        """The tracked hot facts that a compaction has marked for the cold tier."""
        return self.entries(f"tier = {HOT} AND {_also(f'turn = {EVICTED}')}")

    def _known(self, tier: int) -> _Read:
        rows = self._database.rows("SELECT size, checksum, lines, is_plain FROM fact_files WHERE tier = ?", tier)
        return _Read(*rows[0]) if rows else _Read()

    def _read_file(self, tier: int, path: str) -> None:
        known, data = self._known(tier), files.read_bytes(path)
        old, new = data[: known.size], data[known.size :]
        if known.is_plain and zlib.crc32(old) == known.checksum and _is_plain(new):
            self._add_to_file(tier, new, known)
        else:
            self._add_to_file(tier, data, _Read())

    def _add_to_file(self, tier: int, data: bytes, before: _Read) -> None:
        """Index `data` as the rest of the file after `before`."""
        lines = decode_records(data) if data else []
        for table in ("fact_lines", "fact_problems"):
            self._database.run(f"DELETE FROM {table} WHERE tier = ? AND number > ?", tier, before.lines)
        self._add_lines((tier, number, line) for number, line in enumerate(lines, before.lines + 1))
        read = _Read(
            before.size + len(data), zlib.crc32(data, before.checksum), before.lines + len(lines), _is_plain(data)
        )
        self._database.run("INSERT OR REPLACE INTO fact_files VALUES (?, ?, ?, ?, ?)", tier, *read)

    def _read_log(self, log: LocalLog, known_revision: int) -> None:
        if not known_revision:
            self._database.run(f"DELETE FROM fact_lines WHERE tier IN ({LOCAL_HOT}, {LOCAL_COLD})")
        tier_named = {name: tier for tier, name in LOCAL_TIERS.items()}
        changed = unpublished.changed_after(log, known_revision)
        keys = [(tier_named[line.tier], line.number) for line in changed]
        self._database.run_many("DELETE FROM fact_lines WHERE tier = ? AND number = ?", keys)
        self._add_lines((tier_named[line.tier], line.number, line.text) for line in changed if not line.removed)

    def _add_lines(self, lines: Iterable[tuple[int, int, str]]) -> None:
        rows, problems = [], []
        for tier, number, line in lines:
            try:
                if entry := files.entry_of(line):
                    key = entry.fact.line
                    written = None if line == key else line.strip().removeprefix("\ufeff")
                    rows.append((tier, number, key, written, entry.by_agent, entry.turn, *entry.fact))
            except ValueError as fault:
                problems.append((tier, number, str(fault)))
        self._database.run_many(f"INSERT INTO fact_lines VALUES ({', '.join('?' * 14)})", rows)
        self._database.run_many("INSERT INTO fact_problems VALUES (?, ?, ?)", problems)


def _also(condition: str) -> str:
    """SQL for whether any line about the same fact meets the condition."""
    return f"EXISTS (SELECT 1 FROM fact_lines AS other WHERE other.line = fact_lines.line AND ({condition}))"


def _is_plain(data: bytes) -> bool:
    return data[-1:] in (b"", b"\n") and b"\0" not in data and data.decode(errors="replace").encode() == data
