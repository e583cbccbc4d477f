"""Read the files that have changed into the index of passages."""

from __future__ import annotations

import os
import time
from collections.abc import Generator, Mapping
from contextlib import closing
from functools import partial

from myc.grammars.detection import LanguageMap
from myc.indexer.prose import paths, reading
from myc.indexer.prose.reading import Read
from myc.indexer.refresh import Progress
from myc.workspace.database import Database
from myc.workspace.processes import forked_map
from myc.workspace.text import load_decoder


def update(
    database: Database,
    root: str,
    changed: Mapping[str, int | None],
    languages: LanguageMap,
    progress: Progress | None,
    seconds: float | None,
) -> int:
    """`changed` has each new stamp, or None for a file that is gone. Return how many were left for lack of time."""
    for path in changed:
        _remove(database, path)
    waiting = sorted((path for path, stamp in changed.items() if stamp is not None), key=_urgency)
    if not waiting:
        return 0
    deadline = None if seconds is None else time.monotonic() + seconds
    done = 0
    with closing(_read_all(root, waiting, languages)) as results:
        for done, (path, read) in enumerate(zip(waiting, results, strict=True), 1):
            _add(database, path, changed[path], read)
            if deadline is not None and time.monotonic() > deadline:
                break
            if progress and done < len(waiting):
                progress(done, len(waiting))
    if progress:
        progress(len(waiting), len(waiting))
    return len(waiting) - done


def _urgency(path: str) -> tuple[bool, int, str]:
    """If time runs out, the docs nearest the root are the ones to have."""
    return paths.format_of(path) is None, path.count("/"), path


def _read_all(root: str, waiting: list[str], languages: LanguageMap) -> Generator[Read, None, None]:
    load_decoder()
    read = partial(reading.read_file, root, languages)
    yield from forked_map(read, waiting, lambda path: Read([], reading.TOO_SLOW))


def _remove(database: Database, path: str) -> None:
    file = database.value("DELETE FROM files WHERE path = ? RETURNING id", os.fsencode(path))
    if file is not None:
        # FTS5 reads the row's terms to take it out of its statistics, so it goes first.
        numbers = "SELECT number FROM passages WHERE file = ?"
        database.run(f"DELETE FROM words WHERE rowid IN ({numbers})", file)
        database.run(f"DELETE FROM terms WHERE number IN ({numbers})", file)
        database.run("DELETE FROM passages WHERE file = ?", file)


def _add(database: Database, path: str, stamp: int | None, read: Read) -> None:
    file = database.insert("INSERT INTO files VALUES (NULL, ?, ?, ?, NULL)", os.fsencode(path), stamp, read.problem)
    for row in read.rows:
        passage = (row.start, row.end, row.role, row.trail, row.is_opening, row.text)
        terms = (row.title_terms, row.above_terms, row.prose_terms, row.code_terms)
        number = database.insert("INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", file, *passage)
        database.run("INSERT INTO terms VALUES (?, ?, ?, ?, ?)", number, *terms)
        database.run("INSERT INTO words (rowid, title, above, prose, code) VALUES (?, ?, ?, ?, ?)", number, *terms)
