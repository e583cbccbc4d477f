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

# Starting workers costs about as much as parsing this many files.
_WORTH_WORKERS = 24
_MOST_WORKERS = 8
_BATCH = 12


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
    from functools import partial

    # Forking is much the faster, but is only safe while this process has one thread.
    context = multiprocessing.get_context("fork" if threading.active_count() == 1 else "spawn")
    pool = ProcessPoolExecutor(workers, context, initializer=_start_worker)
    try:
        yield from pool.map(partial(_parse_file, root), jobs, chunksize=_BATCH)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Extraction makes many tuples and hardly any cycles, so frequent collections only cost time.
    gc.freeze()
    gc.set_threshold(100_000)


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
    return _parse_text(job.path, content, text)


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
    return Parsed(path, content, problem, facts.pack(), tuple(facts.definitions), mentions)
