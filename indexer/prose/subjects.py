"""Go from some code to the passages that speak of it, and from a passage to the code that it is about."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from myc.indexer import sources
from myc.indexer.prose import namings, owners
from myc.indexer.prose.index import Entry, PassageIndex
from myc.indexer.prose.namings import Naming
from myc.indexer.prose.paths import format_of, is_prose
from myc.indexer.records import Symbol
from myc.indexer.targets import Target
from myc.workspace.text import split_lines

if TYPE_CHECKING:
    from myc.indexer.index import Index

# A file or a long span is looked up by the names of so many of its outermost definitions, the longest first.
MOST_NAMES = 12
_LONG_DEFINITION = 60
_MOST_NAMESAKES = 50
_SECOND_HAND = ("changelog", "upgrade guide", "old docs", "translation", "old decision")


def about(passages: PassageIndex, index: Index, target: Target) -> list[Entry]:
    """Comments in the order of the file, and then sections, those that are most plainly about the code first."""
    return [*_comments(passages, index, target), *_sections(passages, index, target)]


def may_speak_of(index: Index, target: Target) -> Callable[[str], bool]:
    """A test of a file's bytes, which every file passes that `about` could quote."""
    needles = [
        [target.path.rpartition("/")[2]],
        *(namings.Name(index, each).needles for each in _symbols(index, target)),
    ]
    encoded = [[word.lower().encode(errors="replace") for word in words] for words in needles]

    def matters(path: str) -> bool:
        if path == target.path or format_of(path) is None:
            return path == target.path
        try:
            data = sources.read_bytes(index.workspace.root, path).lower()
        except (FileNotFoundError, sources.Unreadable):
            return False
        # Only ASCII is spelled alike in every encoding but UTF-16, which has zeros.
        return b"\0" in data[:100] or any(
            all(word in data or not word.isascii() for word in words) for words in encoded
        )

    return matters


def of_comment(index: Index, comment: Entry) -> Target:
    """Its definition if that is short or the comment heads it, and otherwise the statements that follow it."""
    from myc.indexer.prose.comments import lines_of_comments
    from myc.indexer.prose.reading import syntax_of

    owner = owners.owner(owners.extents_in(lambda: index, comment.path), comment.start, comment.end)
    text, syntax = syntax_of(comment.path, index.text(comment.path) or "", index.languages())
    # Of all comments, only docstrings are missing from these lines, and those that follow code.
    is_remark = syntax is not None and comment.start in lines_of_comments(text, syntax)
    if owner and (owner.end - owner.start < _LONG_DEFINITION or comment.start < owner.start or not is_remark):
        return Target(comment.path, (owner.start, owner.end))
    lines = split_lines(text)
    last, end = min(owner.end if owner else len(lines), comment.end + _LONG_DEFINITION), comment.end
    while end < last and lines[end].strip():
        end += 1
    return Target(comment.path, (comment.start, end))


def named_in(index: Index, section: Entry) -> list[Target]:
    """The definitions that a section names for certain, the most plainly named first. Failing those, its files."""
    words = dict.fromkeys(re.findall(r"[^\W\d][\w$]*", f"{section.trail}\n{section.text}"))
    found: dict[tuple[str, str], tuple[Naming, Symbol]] = {}
    for word in words:
        symbols = index.symbols_named(word)
        for symbol in symbols if len(symbols) <= _MOST_NAMESAKES else ():
            if naming := namings.Name(index, symbol).naming_in(section):
                # Of overloads, the last is the one with the code in Python and TypeScript.
                found[symbol.path, symbol.qualified_name] = (naming, symbol)
    ranked = sorted(found.values(), key=lambda each: (-each[0].strength, -each[0].times))
    plainly = [symbol for naming, symbol in ranked if naming.strength > namings.IN_AN_EXAMPLE]
    symbols = plainly or [symbol for _, symbol in ranked]
    if symbols:
        return [Target(symbol.path, (symbol.start, symbol.end), symbol) for symbol in symbols]
    paths = index.paths()
    names = {name.rstrip(".") for name in re.findall(r"[\w.-]+", section.text)}
    candidates = sorted(path for path in paths if path.rpartition("/")[2] in names and not is_prose(path))
    return [Target(path, None) for path in candidates if namings.FileName(paths, path).naming_in(section)]


def _comments(passages: PassageIndex, index: Index, target: Target) -> list[Entry]:
    comments = [entry for entry in passages.entries_in(target.path) if entry.is_comment]
    if target.lines is None or not comments:
        return comments
    start, end = target.lines
    extents = owners.extents_in(lambda: index, target.path)
    top = min((extent.top for extent in extents if extent.start == start), default=start)
    lines = (index.text(target.path) or "").split("\n")
    # A comment speaks of the statements that follow it, as far as the next blank line.
    if target.symbol is None:
        holder = owners.owner(extents, start, end)
        while top > (holder.top if holder else 1) and top <= len(lines) and lines[top - 2].strip():
            top -= 1
    return [entry for entry in comments if entry.end >= top and entry.start <= end]


def _sections(passages: PassageIndex, index: Index, target: Target) -> list[Entry]:
    of_file = namings.sections_with(passages, namings.FileName(index.paths(), target.path))
    if target.lines is None:
        of_file = [naming._replace(strength=namings.IN_THE_TITLE + 1) for naming in of_file]
    names = [namings.Name(index, symbol) for symbol in _symbols(index, target)]
    of_symbols = [naming for name in names for naming in namings.sections_with(passages, name)]

    def standing(naming: Naming) -> tuple[object, ...]:
        entry = naming.entry
        return entry.role in _SECOND_HAND, -naming.strength, entry.role != "decision", -naming.times, entry[1:3]

    # Copies of one text, as in the docs of several versions, count once.
    distinct: dict[str, Entry] = {}
    for naming in sorted([*of_file, *of_symbols], key=standing):
        distinct.setdefault(naming.entry.text, naming.entry)
    return list(distinct.values())


def _symbols(index: Index, target: Target) -> list[Symbol]:
    """The definitions that the target covers, or else the innermost that holds it."""
    if target.symbol:
        return [target.symbol]
    symbols = index.symbols_in(target.path)
    start, end = target.lines or (1, max((symbol.end for symbol in symbols), default=1))
    outermost: list[Symbol] = []
    for symbol in symbols:
        if start <= symbol.start and symbol.end <= end and not (outermost and symbol.end <= outermost[-1].end):
            outermost.append(symbol)
    holders = [symbol for symbol in symbols if symbol.start <= start and end <= symbol.end]
    return sorted(outermost, key=lambda symbol: symbol.start - symbol.end)[:MOST_NAMES] or holders[-1:]
