"""Read code, with the notes on it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from myc.indexer import sources
from myc.indexer.queries.source_lines import readable_lines
from myc.indexer.records import Symbol
from myc.indexer.targets import Target
from myc.memory.notes import reading
from myc.memory.records import Note
from myc.memory.service.request import Request, use_case
from myc.workspace.errors import InputError
from myc.workspace.text import counted


class Span(NamedTuple):
    path: str
    # An empty file starts at 1 and ends at 0.
    start: int
    end: int
    # Its lines, with `\n` between them.
    text: str
    # Set where the target was given by name.
    symbol: str | None = None
    # Those anchored to any of these lines.
    notes: tuple[Note, ...] = ()


class Spans(NamedTuple):
    spans: list[Span]
    # How many lines come after those that the limit let through.
    following: int


@use_case
def read(request: Request, targets: Sequence[str]) -> Spans:
    """The rows that are paged are lines, counted through all the targets."""
    if not targets:
        raise InputError("bad_target", "Give a target to read: path:START-END, path::Name, a name or a path.")
    found = dict.fromkeys(each for written in targets for each in targets_of(request, written))
    lines = {path: _lines(request, path) for path in dict.fromkeys(target.path for target in found)}
    wanted = [target._replace(lines=target.lines or (1, len(lines[target.path]))) for target in found]
    offset, limit, _ = request.paging
    total = sum(map(_length, wanted))
    if offset >= total:
        request.warn(f"The offset is past the end: there {'is' if total == 1 else 'are'} {counted(total, 'line')}.")
    last = total if limit is None else offset + limit
    spans = []
    for (path, _, symbol), start, end in _within(wanted, offset, last):
        text = "\n".join(lines[path][start - 1 : end])
        spans.append(
            Span(path, start, end, text, symbol and symbol.qualified_name, notes_on(request, path, start, end))
        )
    return Spans(spans, max(total - last, 0))


def targets_of(request: Request, written: str) -> list[Target]:
    """A name may be a field's, and stands for all its overloads."""
    return request.current.targets.spans(written, partial(_fields_named, request))


def _fields_named(request: Request, name: str, path: str | None) -> list[Symbol]:
    # Most targets are symbols, which need no resolver.
    from myc.anchors.core.document import Document
    from myc.indexer.uses.graph import UseGraph
    from myc.indexer.uses.records import FIELD
    from myc.memory.service.uses import members_named

    index = request.current.index.current()

    def with_its_value(field: Symbol) -> Symbol:
        document = Document(field.path, index.text(field.path) or "", index.languages())
        return field._replace(end=document.end_of_statement(field.start))

    found = members_named(request, UseGraph(index), name, path)
    # Namesakes are refused as ambiguous, and there may be hundreds of them to parse.
    return [with_its_value(found[0])] if len(found) == 1 and found[0].kind == FIELD else found


def _lines(request: Request, path: str) -> list[str]:
    try:
        text = sources.read_text(request.workspace.root, path)
    except FileNotFoundError:
        raise InputError("no_such_file", f"There is no file {path} any more.") from None
    except sources.Unreadable as refusal:
        raise InputError("unreadable_file", f"myc does not read {path}, because it is {refusal}.") from None
    # What is ignored is often private, as git's and myc's own folders are.
    if not request.current.index.current().among([path]):
        fault = f"myc does not read {path}, because it is ignored, or is no file of this repository."
        raise InputError("unreadable_file", f"{fault} `.gitignore` and `.mycignore` say what is ignored.")
    return readable_lines(path, text)


def _length(target: Target) -> int:
    """An empty file counts as one row, so that it has a place on some page."""
    assert target.lines
    return max(target.lines[1] - target.lines[0] + 1, 1)


def _within(targets: list[Target], first: int, last: int) -> Iterator[tuple[Target, int, int]]:
    """The lines of each target that are among the rows from `first` up to `last`."""
    passed = 0
    for target in targets:
        assert target.lines
        start, end = target.lines
        if first < passed + _length(target) and passed < last:
            yield target, start + max(first - passed, 0), min(end, start + last - passed - 1)
        passed += _length(target)


def notes_on(request: Request, path: str, start: int, end: int) -> tuple[Note, ...]:
    current = request.current
    ids = current.noted_code.on_lines(path, start, max(start, end))
    if not ids:
        return ()
    numbers = [note.number for note in current.notes.with_ids(ids)]
    notes = current.statuses.current().add_anchors(reading.numbered(current.view, numbers))
    return tuple(sorted(notes, key=lambda note: ids.index(note.id)))
