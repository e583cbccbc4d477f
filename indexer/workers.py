"""Read and parse files: in this process when they are few, and on every core when they are many."""

from __future__ import annotations

import gc
import os
import signal
from collections.abc import Iterator
from typing import NamedTuple

from myc.grammars import language_of
from myc.indexer import sources
from myc.indexer.facts import StoredDefinition
from myc.workspace.errors import StorageError

# Starting workers costs about as much as parsing this many files.
_WORTH_WORKERS = 24
_MOST_WORKERS = 8
_BATCH = 12
_TOO_DEEP = "nested too deeply"


class Job(NamedTuple):
    path: str
    # The content that the index already holds for this path.
    known_content: str | None


class Parsed(NamedTuple):
    path: str
    content: str | None = None
    # Why the file was skipped or, if it has facts, where its syntax is broken.
    problem: str | None = None
    facts: bytes | None = None
    definitions: tuple[StoredDefinition, ...] = ()
    mentions: tuple[str, ...] = ()


def parse_files(root: str, jobs: list[Job]) -> Iterator[Parsed]:
    """A file whose content is already known comes back with only its path and content."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if len(jobs) < _WORTH_WORKERS or cores == 1:
        return (_parse_file(root, job) for job in jobs)
    return _parse_in_workers(root, jobs, min(cores, _MOST_WORKERS))


def _parse_in_workers(root: str, jobs: list[Job], workers: int) -> Iterator[Parsed]:
    import multiprocessing
    import threading
    from concurrent.futures import ProcessPoolExecutor
    from concurrent.futures.process import BrokenProcessPool
    from functools import partial

    # Forking is much the faster, but is only safe while this process has one thread.
    context = multiprocessing.get_context("fork" if threading.active_count() == 1 else "spawn")
    parse = partial(_parse_file, root)
    try:
        pool = ProcessPoolExecutor(workers, context, initializer=_start_worker)
    except (OSError, NotImplementedError):
        # Some sandboxes deny the shared memory that a pool's locks need.
        yield from map(parse, jobs)
        return
    try:
        yield from pool.map(parse, jobs, chunksize=_BATCH)
    except BrokenProcessPool:
        raise StorageError(
            "worker_died",
            "A parsing process died, perhaps for lack of memory. Try again, or list huge sources in .mycignore.",
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    import threading

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # Extraction makes many tuples and hardly any cycles, so frequent collections only cost time.
    gc.freeze()
    gc.set_threshold(100_000)


def _end_with_parent() -> None:
    """An orphan would wait for work for ever, and hold open the output that the caller is reading."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _parse_file(root: str, job: Job) -> Parsed:
    try:
        data = sources.read_bytes(root, job.path)
        content = sources.content_id(data)
        if content == job.known_content:
            return Parsed(job.path, content)
        text = sources.as_text(data)
    except FileNotFoundError:
        return Parsed(job.path, problem="deleted while it was being indexed")
    except sources.Unreadable as refusal:
        return Parsed(job.path, problem=str(refusal))
    if sources.is_minified(text):
        return Parsed(job.path, content, "minified")
    try:
        return _parse_text(job.path, content, text)
    except RecursionError:
        return Parsed(job.path, content, _TOO_DEEP)


def _parse_text(path: str, content: str, text: str) -> Parsed:
    from myc.grammars import parsing
    from myc.indexer.extraction import extract

    language = language_of(path)
    assert language, "only source files are queued"
    source = text.encode(errors="replace")
    root = parsing.parse(language, source).root_node
    facts = extract(language, source, root)
    broken = parsing.broken_lines(root)
    problem = f"syntax error at line {broken[0][0]}" if broken else None
    mentions = tuple(sorted({*facts.references, *facts.aliases}))
    try:
        packed = facts.pack()
    except ValueError:
        return Parsed(path, content, _TOO_DEEP)
    return Parsed(path, content, problem, packed, tuple(facts.definitions), mentions)
