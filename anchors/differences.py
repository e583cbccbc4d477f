"""What differs between a commit and the working tree, in definitions and lines rather than bytes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from myc.anchors.archive import Archive
from myc.anchors.core.document import Document, Span, Unit
from myc.anchors.core.sameness import is_same_code
from myc.anchors.snapshots import OldTree, OldVersions, WorkingTree
from myc.indexer.index import Index
from myc.indexer.records import Symbol
from myc.workspace import git


class ChangedSymbol(NamedTuple):
    # For one that was removed, the lines are those it had.
    symbol: Symbol
    change: Literal["added", "edited", "removed"]


class Difference(NamedTuple):
    path: str
    symbols: list[ChangedSymbol]
    # Today's lines that are new or edited, and those that follow a deletion.
    lines: set[int]


def differences(index: Index, archive: Archive, commit: str | None) -> Iterator[Difference]:
    """Without a commit, everything is new."""
    root = index.workspace.root
    committed = (git.tree(root, commit) if commit else None) or {}
    listed = index.paths()
    tree = WorkingTree(index)
    paths = {*(git.files_changed_since(root, commit) if commit else ()), *(listed - committed.keys())}
    paths = {path for path in paths if path in listed or not tree.exists(path)}
    olds, news = OldTree(OldVersions(index, archive), committed).documents(paths), tree.documents(paths)
    for path in sorted(olds.keys() | news.keys()):
        old, new = (side.get(path) or Document(path, "") for side in (olds, news))
        if old.text != new.text:
            symbols = [ChangedSymbol(_symbol(unit), "added") for unit in _only_in(new, old)]
            symbols += [ChangedSymbol(_symbol(unit), "edited") for unit in _edited(old, new)]
            symbols += [ChangedSymbol(_symbol(unit), "removed") for unit in _only_in(old, new)]
            yield Difference(path, sorted(symbols, key=lambda changed: changed.symbol.start), _changed_lines(old, new))


def _only_in(document: Document, other: Document) -> list[Unit]:
    names = {unit.qualified_name for unit in other.units}
    return [unit for unit in document.units if unit.qualified_name not in names]


def _edited(old: Document, new: Document) -> Iterator[Unit]:
    """A class counts only for what is its own: its members speak for themselves."""
    earlier = defaultdict(list)
    for unit in old.units:
        earlier[unit.qualified_name].append(unit)
    for unit in new.units:
        if (namesakes := earlier[unit.qualified_name]) and not any(_is_same(before, unit) for before in namesakes):
            yield unit


def _is_same(old: Unit, new: Unit) -> bool:
    if not new.is_function and (old.children or new.children):
        return _own_tokens(old) == _own_tokens(new)
    return is_same_code(Span(old.document, old.start, old.end), Span(new.document, new.start, new.end))


def _own_tokens(unit: Unit) -> list[str]:
    members = {line for child in unit.children for line in range(child.start, child.end + 1)}
    own = (line for line in range(unit.start, unit.end + 1) if line not in members)
    return [token for line in own for token in unit.document.tokens(line, line)]


def _changed_lines(old: Document, new: Document) -> set[int]:
    edits = (edit for edit in SequenceMatcher(None, old.lines, new.lines).get_opcodes() if edit[0] != "equal")
    return {line for _, _, _, first, last in edits for line in range(first + 1, max(last, first + 1) + 1)}


def _symbol(unit: Unit) -> Symbol:
    return Symbol(unit.name, unit.qualified_name, unit.kind, unit.document.path, unit.start, unit.end)
