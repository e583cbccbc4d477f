"""Go from some code to the passages that speak of it, and from a passage to the code that it is about."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.indexer.prose import mentions, owners
from myc.indexer.prose.index import Entry, PassageIndex
from myc.indexer.prose.mentions import Mention
from myc.indexer.records import Symbol

if TYPE_CHECKING:
    from myc.indexer.index import Index
    from myc.indexer.targets import Target

# A file or a long span is looked up by the names of so many of its outermost definitions, the longest first.
MOST_NAMES = 12
_SECOND_HAND = ("changelog", "translation", "old decision")


def about(passages: PassageIndex, index: Index, target: Target) -> list[Entry]:
    """Comments in the order of the file, and then sections, those that are most plainly about the code first."""
    return [*_comments(passages, index, target), *_sections(passages, index, target)]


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
    of_file = list(mentions.of_file(passages, index.paths(), target.path))
    if target.lines is None:
        of_file = [mention._replace(strength=mentions.IN_THE_TITLE + 1) for mention in of_file]
    of_symbols = [each for symbol in _symbols(index, target) for each in mentions.of_symbol(passages, index, symbol)]

    def standing(mention: Mention) -> tuple[object, ...]:
        entry = mention.entry
        return entry.role in _SECOND_HAND, -mention.strength, entry.role != "decision", -mention.times, entry[1:3]

    # Copies of one text, as in the docs of several versions, count once.
    distinct: dict[str, Entry] = {}
    for mention in sorted([*of_file, *of_symbols], key=standing):
        distinct.setdefault(mention.entry.text, mention.entry)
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
