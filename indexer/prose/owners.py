"""Tie a comment to the definition that holds it, or that it stands above."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from myc.indexer.index import Index


class Extent(NamedTuple):
    # The qualified name.
    name: str
    # The first line of the comments that stand directly above it, or else its own.
    top: int
    start: int
    end: int


def owner(extents: Iterable[Extent], start: int, end: int) -> Extent | None:
    """The innermost."""
    holding = (extent for extent in extents if extent.top <= start and end <= extent.end)
    return min(holding, key=lambda extent: (extent.end - extent.top, -extent.start), default=None)


def extents_in(open_index: Callable[[], "Index"], path: str) -> list[Extent]:
    """From the index if that has the file as it is. Otherwise this file alone is parsed, and not the whole tree."""
    from myc.indexer import listing, refresh
    from myc.indexer.prose.comments import indent, lines_of_comments
    from myc.indexer.prose.reading import syntax_of
    from myc.workspace.stamps import UNSETTLED

    index = open_index()
    languages, text = index.languages(), index.text(path) or ""
    language, stamps = languages.language_of(path, text), listing.stamps(index.workspace, [path])
    if language is None:
        return []
    if stamps == refresh.known_stamps(index.database, [path]) and UNSETTLED not in stamps.values():
        found = [(symbol.qualified_name, symbol.start, symbol.end) for symbol in index.symbols_in(path)]
    else:
        from myc.indexer.workers import Job, parse_files

        (parsed,) = parse_files(index.workspace.root, [Job(path, None, language.name)], languages)
        found = [(name, start, end) for _, name, _, start, end, _, _ in parsed.symbols]
    text, syntax = syntax_of(path, text, languages)
    commented = lines_of_comments(text, syntax) if syntax else set()

    lines = text.split("\n")

    def top(start: int) -> int:
        """Comments that are indented further than a definition end the one before it."""
        line = start
        while line - 1 in commented and not is_inside_another(line - 1, start):
            line -= 1
        return line

    def is_inside_another(line: int, start: int) -> bool:
        is_deeper = start <= len(lines) and indent(lines[line - 1]) > indent(lines[start - 1])
        return is_deeper and any(first < line <= last < start for _, first, last in found)

    return [Extent(name, top(start), start, end) for name, start, end in found]
