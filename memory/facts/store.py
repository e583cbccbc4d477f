"""The five files that hold facts, with an index that is kept level with them.

Three are tracked by git. Two are the local copy, which hooks write to so that they never dirty a checkout.
"""

from __future__ import annotations

import fcntl
import os
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from myc.indexer.listing import stamp_of
from myc.memory.facts import FOLDER, files, recovery_folder
from myc.memory.facts.files import EVICTED, Entry
from myc.memory.facts.syntax import Fact
from myc.workspace.database import open_rebuildable
from myc.workspace.errors import StorageError
from myc.workspace.root import LOCAL_FOLDER, Workspace

PINS, HOT, COLD, LOCAL_HOT, LOCAL_COLD = range(5)
_NAMES = ("pins.xs3", "hot.xs3", "cold.xs3", "hot.xs3", "cold.xs3")
# Git's own union driver keeps both sides' lines, and needs no setting up.
_ATTRIBUTES = "*.xs3 merge=union\n"
_MOST_PROBLEMS_SHOWN = 10

_VERSION = 2
_SCHEMA = """
-- A plain file is UTF-8 and ends with a line end, so that it can be appended to.
CREATE TABLE files (
    file INTEGER PRIMARY KEY, stamp INTEGER, size INTEGER, checksum INTEGER, lines INTEGER, plain INTEGER
);
-- `written` is the text in the file, where that is not just `line`.
CREATE TABLE entries (
    file INTEGER, number INTEGER, line TEXT, written TEXT, by_agent INTEGER, turn INTEGER,
    subject TEXT, predicate TEXT, object TEXT, negated INTEGER, mentioned INTEGER, owner TEXT, since TEXT, until TEXT,
    PRIMARY KEY (file, number)
);
CREATE INDEX by_line ON entries (line);
CREATE INDEX by_subject ON entries (subject, predicate);
CREATE INDEX by_predicate ON entries (predicate, object);
CREATE INDEX by_object ON entries (object);
CREATE TABLE problems (file INTEGER, number INTEGER, fault TEXT)
"""
_FACT_COLUMNS = "subject, predicate, object, negated, mentioned, owner, since, until"
_TURN = "(SELECT max(turn) FROM entries AS marks WHERE marks.line = entries.line)"
_REMEMBERED = f"turn = 0 AND {_TURN} % 2 = 0"


class Shelf:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.database = open_rebuildable(workspace.local_file("facts.db"), _SCHEMA, _VERSION)
        # All worktrees share the local copy, so that it outlives them, unless a sandbox forbids that.
        is_shared = os.access(workspace.home, os.W_OK)
        self._local = (workspace.shared_file if is_shared else workspace.local_file)("facts")
        recovery = recovery_folder(workspace) if is_shared else None
        self._copies = {file: f"{recovery}/{_NAMES[file]}" for file in (LOCAL_HOT, LOCAL_COLD) if recovery}
        self.paths = [
            f"{workspace.absolute(FOLDER) if file < LOCAL_HOT else self._local}/{name}"
            for file, name in enumerate(_NAMES)
        ]

    @contextmanager
    def current(self) -> Iterator[None]:
        """Hold the files still, with the index level. Readers lock too, or they could miss a fact on the move."""
        for path in (self._workspace.absolute(FOLDER), *self.paths):
            if os.path.islink(path):
                raise StorageError("linked_state", f"{path} is a symbolic link, which myc will not follow. Remove it.")
        with _locked(self._local):
            for file, copy in self._copies.items():
                if not os.path.exists(self.paths[file]) and os.path.exists(copy):
                    files.mirror(copy, self.paths[file])
            for file in range(len(self.paths)):
                self._level(file)
            self._adopt_sandboxed()
            yield

    def problems(self) -> list[str]:
        rows = self.database.rows("SELECT file, number, fault FROM problems ORDER BY file, number")
        shown = [
            f"{os.path.relpath(self.paths[file], self._workspace.root)}:{number} was kept but not read: {fault}."
            for file, number, fault in rows[:_MOST_PROBLEMS_SHOWN]
        ]
        if len(rows) > len(shown):
            shown.append(f"So were {len(rows) - len(shown):,} more lines.")
        return shown

    def files_with(self, fact: Fact) -> set[int]:
        return {
            file for (file,) in self.database.rows("SELECT file FROM entries WHERE line = ? AND turn = 0", fact.line)
        }

    def turn(self, fact: Fact) -> int:
        return int(self.database.value("SELECT max(turn) FROM entries WHERE line = ? AND turn > 0", fact.line) or 0)

    def is_marked_as_agents(self, fact: Fact) -> bool:
        """Whose word it was when it was last forgotten."""
        query = "SELECT by_agent FROM entries WHERE line = ? ORDER BY turn DESC, by_agent"
        return bool(self.database.value(query, fact.line))

    def as_written(self, fact: Fact) -> list[str]:
        """Its lines as people left them, so that a move keeps their comments."""
        rows = self.database.rows(
            "SELECT coalesce(written, line) FROM entries WHERE line = ? AND turn = 0 ORDER BY +file, number", fact.line
        )
        return list(dict.fromkeys(text for (text,) in rows))

    def entries(self, condition: str, *parameters: Any) -> list[Entry]:
        """Each remembered fact once, where it is last. It is the agent's only if no person stated it too."""
        rows = self.database.rows(
            f"SELECT {_FACT_COLUMNS},"
            " (SELECT min(by_agent) FROM entries AS same WHERE same.line = entries.line AND turn = 0)"
            f" FROM entries WHERE {condition} AND {_REMEMBERED} ORDER BY +file, number",
            *parameters,
        )
        unique = reversed(dict.fromkeys(reversed(rows)))
        return [Entry(Fact._make((*row[:3], *map(bool, row[3:5]), *row[5:8])), bool(row[8])) for row in unique]

    def hot(self) -> list[Entry]:
        """Oldest first."""
        return self.entries(f"file IN ({HOT}, {LOCAL_HOT}) AND NOT {_also(f'file = {PINS} OR turn = {EVICTED}')}")

    def evicted(self) -> list[Entry]:
        """The tracked hot facts that a compaction has marked for the cold tier."""
        return self.entries(f"file = {HOT} AND {_also(f'turn = {EVICTED}')}")

    def copy(self, entries: Iterable[Entry], file: int) -> None:
        """Put stored facts in one more file, unless it has them."""
        lacking = dict.fromkeys(entry.fact for entry in entries if file not in self.files_with(entry.fact))
        self._write(file, [text for fact in lacking for text in self.as_written(fact)])

    def put_last(self, entry: Entry, file: int) -> None:
        """Make a stored fact the newest in a file."""
        self.copy([entry], file)
        files.drop(
            self.paths[file], lambda other: other.fact == entry.fact and not other.turn, self.as_written(entry.fact)
        )
        self._level(file)

    def append(self, file: int, entries: Iterable[Entry]) -> None:
        self._write(file, [entry.text for entry in entries])

    def drop(self, file: int, is_unwanted: Callable[[Entry], bool]) -> None:
        files.drop(self.paths[file], is_unwanted)
        self._level(file)

    def close(self) -> None:
        self.database.close()

    def _write(self, file: int, texts: Sequence[str]) -> None:
        if not texts:
            return
        path = self.paths[file]
        os.makedirs(os.path.dirname(path), mode=0o777 if file < LOCAL_HOT else 0o700, exist_ok=True)
        if file < LOCAL_HOT and not os.path.lexists(attributes := self._workspace.absolute(f"{FOLDER}/.gitattributes")):
            with open(attributes, "w") as written:
                written.write(_ATTRIBUTES)
        _, size, checksum, lines, is_plain = self._known(file)
        added = files.append(path, texts, is_plain=is_plain)
        if added is None or os.path.getsize(path) != size + len(added):
            self._level(file)
        else:
            self._index(file, self._stamp(file), added, (size, checksum, lines))

    def _adopt_sandboxed(self) -> None:
        """Take over what was stated in this worktree while the shared copy could not be written."""
        own = self._workspace.absolute(f"{LOCAL_FOLDER}/facts")
        if own == self._local or not os.path.isdir(own) or os.path.islink(own):
            return
        with _locked(own):
            for file in (LOCAL_HOT, LOCAL_COLD):
                if os.path.isfile(path := f"{own}/{_NAMES[file]}") and not os.path.islink(path):
                    self._write(file, files.lines_of(files.read_bytes(path)))
                    os.remove(path)

    def _stamp(self, file: int) -> int | None:
        """For a file that has changed. Its recovery copy comes first, since linking it changes the stamp."""
        if file in self._copies and os.path.exists(self.paths[file]):
            files.mirror(self.paths[file], self._copies[file])
        return stamp_of(self.paths[file])

    def _known(self, file: int) -> tuple[int | None, int, int, int, bool]:
        rows = self.database.rows("SELECT stamp, size, checksum, lines, plain FROM files WHERE file = ?", file)
        return rows[0] if rows else (None, 0, 0, 0, True)

    def _level(self, file: int) -> None:
        known, size, checksum, lines, is_plain = self._known(file)
        if stamp_of(self.paths[file]) == known:
            return
        stamp = self._stamp(file)
        data = files.read_bytes(self.paths[file])
        if is_plain and size and zlib.crc32(data[:size]) == checksum and _is_plain(data[size:]):
            self._index(file, stamp, data[size:], (size, checksum, lines))
        else:
            self._index(file, stamp, data, (0, 0, 0))

    def _index(self, file: int, stamp: int | None, data: bytes, after: tuple[int, int, int]) -> None:
        """Index `data` as what follows so many bytes, with such a checksum, and so many lines."""
        size, checksum, first = after
        lines = files.lines_of(data)
        rows, problems = [], []
        for number, line in enumerate(lines, first + 1):
            try:
                if entry := files.entry_of(line):
                    key = entry.fact.line
                    written = None if line == key else line.strip().removeprefix("\ufeff")
                    rows.append((file, number, key, written, entry.by_agent, entry.turn, *entry.fact))
            except ValueError as fault:
                problems.append((file, number, str(fault)))
        database = self.database
        with database.transaction():
            for table in ("entries", "problems"):
                database.run(f"DELETE FROM {table} WHERE file = ? AND number > ?", file, first)
            database.run_many(f"INSERT INTO entries VALUES ({', '.join('?' * 14)})", rows)
            database.run_many("INSERT INTO problems VALUES (?, ?, ?)", problems)
            state = (file, stamp, size + len(data), zlib.crc32(data, checksum), first + len(lines), _is_plain(data))
            database.run("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?)", *state)


@contextmanager
def _locked(folder: str) -> Iterator[None]:
    with open(f"{folder}.lock", "a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _also(condition: str) -> str:
    """SQL for whether any line about the same fact meets the condition."""
    return f"EXISTS (SELECT 1 FROM entries AS other WHERE other.line = entries.line AND ({condition}))"


def _is_plain(data: bytes) -> bool:
    return data[-1:] in (b"", b"\n") and b"\0" not in data and data.decode(errors="replace").encode() == data
