"""Read and parse files: on every core, and in workers even when they are few, so that a crash costs one file."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from myc.grammars import language_of
from myc.indexer import sources
from myc.indexer.file_summary import Facts, StoredDefinition
from myc.workspace.processes import cpu_limit, forked_map
from myc.workspace.text import load_decoder

# Real files take under a second. Error recovery in a generated one can take minutes.
MAX_PARSE_SECONDS = 5
_FATAL = f"it crashed the parser, or took it over {MAX_PARSE_SECONDS} seconds"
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
    if jobs:
        load_decoder()
    # A query that is compiled here is ready in every worker, and in the watcher for the next save too.
    for path in {language_of(job.path): job.path for job in jobs}.values():
        parse_text(path, "", "")
    return forked_map(partial(_parse_file, root), jobs, partial(_fatal, root))


def _fatal(root: str, job: Job) -> Parsed:
    """The content is recorded, so that the same bytes are not parsed again, here or by an anchor."""
    try:
        return Parsed(job.path, sources.content_id(sources.read_bytes(root, job.path)), _FATAL)
    except (FileNotFoundError, sources.Unreadable):
        return Parsed(job.path, problem=_FATAL)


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
        with cpu_limit(MAX_PARSE_SECONDS):
            return parse_text(job.path, content, text)
    except RecursionError:
        return Parsed(job.path, content, _TOO_DEEP)
    except Exception as bug:
        # One odd file must not stop every command in the repository.
        if os.environ.get("MYC_TRACEBACK"):
            raise
        return Parsed(job.path, content, f"it met a bug in myc: {bug!r}")


def parse_text(path: str, content: str, text: str) -> Parsed:
    from myc.grammars import parsing
    from myc.grammars.recovery import mend
    from myc.indexer.extraction.extractor import extract

    language = language_of(path)
    assert language, "only source files are queued"
    source = text.encode(errors="replace")
    root = parsing.parse(language, source).root_node
    broken = parsing.broken_lines(root)
    facts = extract(language, source, root)
    # Where directives at the margin cut through statements, indentation is no guide.
    can_mend = broken and not language.unparsed
    if can_mend and (mended := mend(source, lambda part: not parsing.parse(language, part).root_node.has_error)):
        around = extract(language, mended, parsing.parse(language, mended).root_node)
        if _is_better(around, facts):
            facts = around
    problem = f"syntax error at line {broken[0][0]}" if broken else _past_nesting_limit(facts)
    mentions = facts.mentions()
    try:
        packed = facts.pack()
    except ValueError:
        return Parsed(path, content, _TOO_DEEP)
    return Parsed(path, content, problem, packed, tuple(facts.definitions), mentions)


def _past_nesting_limit(facts: Facts) -> str | None:
    """The outline takes one level more than the limit, which shows that there may be others below it."""
    from myc.indexer.outline import DEEPEST_NESTING

    depths: list[int] = []
    for _, _, _, start, _, parent, *_ in facts.definitions:
        depths.append(depths[parent] + 1 if parent >= 0 else 1)
        if depths[-1] > DEEPEST_NESTING:
            return f"definition nested over {DEEPEST_NESTING} deep at line {start}"
    return None


def _is_better(mended: Facts, recovered: Facts) -> bool:
    """The parser's own recovery is kept unless it lost or misplaced a definition."""
    return not {definition[1:5] for definition in mended.definitions} <= {d[1:5] for d in recovered.definitions}
