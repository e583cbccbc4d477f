"""The fields and variables that a change assigns differently, where no changed symbol stands for them.

Code can read a field without ever naming its type, and a module may assign a variable under an `if`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from myc.anchors.core.document import Document
from myc.anchors.symbol_diff import ChangedSymbol, Revision, Side, SymbolDiff
from myc.grammars.rules import rules_of
from myc.indexer.records import CLASS_KINDS, FUNCTION_KINDS, Symbol
from myc.indexer.uses.graph import UseGraph


class ChangedFields(NamedTuple):
    edited: list[Symbol]
    # With the lines that they had.
    removed: list[Symbol]


def changed_fields(
    graph: UseGraph, before: Callable[[], UseGraph], differences: SymbolDiff, symbols: list[ChangedSymbol]
) -> ChangedFields:
    """`before` gives the graph of the tree as it was, and is called only if that is needed."""
    edited, removed = list(_on_changed_lines(lambda: graph, differences, symbols, "new")), []
    for old in _on_changed_lines(before, differences, symbols, "old"):
        today = graph.declared_as(old.qualified_name, old.path)
        edited += today
        if not today:
            removed.append(old)
    return ChangedFields(edited, removed)


def _on_changed_lines(
    graph: Callable[[], UseGraph], differences: SymbolDiff, symbols: list[ChangedSymbol], side: Side
) -> Iterator[Symbol]:
    for symbol in (symbol for symbol, change, was in symbols if change == "edited" and not was):
        revision = differences.files[symbol.path]
        if symbol.kind in CLASS_KINDS:
            for line in revision.own_changed_lines(symbol.qualified_name, side):
                yield from graph().fields_at(symbol.path, line)
        elif _is_a_constructor(revision, symbol):
            for line in _assigning_lines(revision.side(side), revision.own_changed_lines(symbol.qualified_name, side)):
                yield from graph().fields_at(symbol.path, line)
    for path, revision in differences.files.items():
        for line in _assigning_lines(revision.side(side), revision.changed_loose_lines.get(side, [])):
            yield from graph().assigned_at(path, line)


def _is_a_constructor(revision: Revision, symbol: Symbol) -> bool:
    language = revision.new.language
    if not (language and language.has_uses and symbol.kind in FUNCTION_KINDS):
        return False
    return symbol.name in rules_of(language.family).constructors


def _assigning_lines(document: Document, changed: list[int]) -> list[int]:
    """A value may take many lines, so the first line of whatever holds a changed line counts too."""
    starts = {start for line in changed for start in document.openers_of(line)}
    return sorted(line for line in starts if "=" in document.code_of(line, line))
