"""Read and parse files: in this process when they are few, and on every core when they are many."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from myc.grammars import language_of
from myc.indexer import sources
from myc.indexer.facts import StoredDefinition, package_mention
from myc.workspace.processes import forked_map

# Starting workers costs about as much as parsing this many files.
_WORTH_WORKERS = 24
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
    parse = partial(_parse_file, root)
    if len(jobs) < _WORTH_WORKERS:
        return map(parse, jobs)
    return forked_map(parse, jobs, lambda job: Parsed(job.path, problem="it crashed the parser"))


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
    mentions = tuple(sorted({*facts.references, *facts.aliases, *map(package_mention, facts.packages)}))
    try:
        packed = facts.pack()
    except ValueError:
        return Parsed(path, content, _TOO_DEEP)
    return Parsed(path, content, problem, packed, tuple(facts.definitions), mentions)
