"""Read and parse files on every core.

Even a single file is parsed in a worker process, so that a crash of the parser costs that file and not the command.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from myc.grammars import language_named
from myc.grammars.detection import BY_DEFAULT, LanguageMap
from myc.indexer import sources
from myc.indexer.file_summary import FileSummary
from myc.indexer.summary_storage import pack
from myc.workspace.processes import cpu_limit, forked_map
from myc.workspace.text import decoded, load_decoder

if TYPE_CHECKING:
    from myc.grammars.code import Code

# Real files take under a second. Error recovery in a generated one can take minutes.
MAX_PARSE_SECONDS = 5
# The grammars of the languages with no folder are the least tried, and a project can best do without them.
MAX_GENERAL_PARSE_SECONDS = 1
_TOO_DEEP = "nested too deeply"


# A definition as the `symbols` table holds it: name, qualified name, kind, first line, last line, signature and
# occurrence. It is a plain tuple, because records take several times as long to send from a worker.
SymbolRow = tuple[str, str, str, int, int, str, int]


class Job(NamedTuple):
    path: str
    # The content that the index already holds for this path.
    known_content: str | None
    # As far as the file's name and first line tell.
    language: str


class Parsed(NamedTuple):
    path: str
    content: str | None = None
    # Why the file was skipped or, if it has a summary, where its syntax is broken.
    problem: str | None = None
    packed_summary: bytes | None = None
    symbols: tuple[SymbolRow, ...] = ()
    mentions: tuple[str, ...] = ()
    # Whether its encoding had to be assumed.
    is_assumed: bool = False
    # Given once the whole text has been read, which may show another language than the job's.
    language: str | None = None


def parse_files(root: str, jobs: list[Job], languages: LanguageMap) -> Iterator[Parsed]:
    """A file whose content is already known comes back with only its path and content."""
    if jobs:
        load_decoder()
    # A query that is compiled here is ready in every worker, and in the watcher for the next save too.
    for name in {job.language for job in jobs}:
        from myc.grammars.code import Code

        _summarize("", "", Code(language_named(name), ""))
    return forked_map(partial(_parse_file, root, languages), jobs, partial(_fatal, root))


def parse_seconds(language_name: str) -> int:
    """How long one file may take."""
    return MAX_PARSE_SECONDS if language_named(language_name).has_uses else MAX_GENERAL_PARSE_SECONDS


def _fatal(root: str, job: Job) -> Parsed:
    """The content is recorded, so that the same bytes are not parsed again, here or by an anchor."""
    seconds = parse_seconds(job.language)
    problem = f"it crashed the parser, or took it over {seconds} second{'s' * (seconds > 1)}"
    try:
        return Parsed(job.path, sources.content_id(sources.read_bytes(root, job.path)), problem)
    except (FileNotFoundError, sources.Unreadable):
        return Parsed(job.path, problem=problem)


def _parse_file(root: str, languages: LanguageMap, job: Job) -> Parsed:
    try:
        data = sources.read_bytes(root, job.path)
        content = sources.content_id(data)
        if content == job.known_content:
            return Parsed(job.path, content)
        text, is_assumed = decoded(data)
    except FileNotFoundError:
        return Parsed(job.path, problem="deleted while it was being indexed")
    except sources.Unreadable as refusal:
        return Parsed(job.path, problem=str(refusal))
    if text is None:
        return Parsed(job.path, problem=sources.BINARY)
    try:
        with cpu_limit(parse_seconds(job.language)):
            return parse_text(job.path, content, text, languages)._replace(is_assumed=is_assumed)
    except RecursionError:
        return Parsed(job.path, content, _TOO_DEEP)
    except Exception as bug:
        # One odd file must not stop every command in the repository.
        if os.environ.get("MYC_TRACEBACK"):
            raise
        return Parsed(job.path, content, f"it met a bug in myc: {bug!r}")


def parse_text(path: str, content: str, text: str, languages: LanguageMap = BY_DEFAULT) -> Parsed:
    code = languages.code(path, text)
    if code is None:
        return Parsed(path, content, "its code is in no language that myc parses")
    if sources.is_minified(code.source_text):
        return Parsed(path, content, "minified")
    return _summarize(path, content, code)._replace(language=code.language.name)


def _summarize(path: str, content: str, code: Code) -> Parsed:
    from myc.grammars import parsing
    from myc.indexer.extraction.extractor import extract

    # A syntax error costs nothing in a language of which the index holds nothing.
    broken = parsing.broken_lines(code.root) if parsing.has_symbols(code.language) else []
    summary = extract(code.language, code.source, code.root)
    if mended := code.mended():
        mended_summary = extract(code.language, mended.source, mended.root)
        # The parser's own recovery is kept unless it lost or misplaced a definition.
        if not _places_of_definitions(mended_summary) <= _places_of_definitions(summary):
            summary = mended_summary
    problem = f"syntax error at line {broken[0][0]}" if broken else _past_nesting_limit(summary)
    if code.joined:
        problem = problem or code.joined.problem
        summary.definitions = [
            each._replace(start=1, end=code.line_count) if code.is_own_symbol(each.qualified_name) else each
            for each in summary.definitions
        ]
    try:
        packed = pack(summary)
    except ValueError:
        return Parsed(path, content, _TOO_DEEP)
    symbols = tuple(
        (each.name, each.qualified_name, each.kind, each.start, each.end, each.signature, each.occurrence)
        for each in summary.definitions
    )
    return Parsed(path, content, problem, packed, symbols, summary.mentions())


def _past_nesting_limit(summary: FileSummary) -> str | None:
    """The outline takes one level more than the limit, which shows that there may be others below it."""
    from myc.indexer.outline import DEEPEST_NESTING

    depths: list[int] = []
    for definition in summary.definitions:
        depths.append(depths[definition.parent] + 1 if definition.parent >= 0 else 1)
        if depths[-1] > DEEPEST_NESTING:
            return f"definition nested over {DEEPEST_NESTING} deep at line {definition.start}"
    return None


def _places_of_definitions(summary: FileSummary) -> set[tuple[str, str, int, int]]:
    return {(each.qualified_name, each.kind, each.start, each.end) for each in summary.definitions}
