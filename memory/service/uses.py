"""Answer who calls, uses and implements a definition, with the source lines and the notes on them."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple, get_args

from myc.indexer.queries.source_lines import SourceLines
from myc.indexer.records import FUNCTION_KINDS, Call, Confidence, Direction, Symbol, Use, UseKind
from myc.memory.service.code import NoteIds, outside_checkout, warn_of_gaps, warn_of_unfollowed
from myc.memory.service.paging import Page
from myc.memory.service.request import Request, use_case
from myc.workspace.errors import InputError
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.indexer.queries.call_tree import Branch
    from myc.indexer.targets import Chosen
    from myc.indexer.uses.graph import UseGraph
    from myc.memory.statuses.noted_code import NotedSymbol

USE_KINDS: tuple[UseKind, ...] = get_args(UseKind)

_MOST_NEIGHBOURS_NAMED = 5


class CallRow(NamedTuple):
    branch: Branch
    # The line that holds the call.
    text: str
    # The notes on the far end: the calling line, or with direction "out" the callee.
    notes: NoteIds


class Calls(NamedTuple):
    target: NotedSymbol
    # Nearest first.
    calls: list[Call]
    # The same calls in the order of a tree.
    tree: Page[CallRow]
    # How many overloads the target stands for.
    overloads: int


class Ref(NamedTuple):
    """One use, with its line of source and the ids of the notes on that line."""

    path: str
    line: int
    column: int
    kind: UseKind
    holder: str
    confidence: Confidence
    reason: str | None
    text: str
    notes: NoteIds


class Refs(NamedTuple):
    target: NotedSymbol
    # All of them, and not only those on the page.
    uses: list[Use]
    page: Page[Ref]
    overloads: int


class Implementations(NamedTuple):
    target: NotedSymbol
    page: Page[NotedSymbol]


@use_case
def calls(request: Request, target: str, direction: Direction = "in", depth: int | None = 1) -> Calls:
    """The calls of a definition, or with direction "out" those that it makes. A `depth` of None has no end."""
    from myc.indexer.queries.call_tree import as_tree

    if direction not in ("in", "out"):
        raise InputError("usage", f'A direction is "in" or "out", not {direction!r}.')
    if depth is not None and depth < 1:
        raise InputError("usage", f"A depth is 1 or more, not {depth}.")
    graph, (symbol, is_by_line, _) = _subject(request, target, fields_by_line=False)
    if direction == "in":
        warn_of_gaps(request, _family(request, symbol))
    elif gap := outside_checkout(request, _family(request, symbol)):
        request.warn(f"This may be incomplete: {gap}.")
    found = graph.calls(symbol, direction, depth, one_overload=is_by_line)
    if direction == "in" and not any(call.confidence == "resolved" for call in found):
        _warn_of_other_uses(request, graph, symbol)
    _warn_of_unread_files(request, graph)
    index, noted = request.current.index.current(), request.current.noted_code
    lines = SourceLines(index)

    def row(branch: Branch) -> CallRow:
        call = branch.call
        if direction == "in":
            notes = noted.on_line(call.path, call.line)
        else:
            notes = noted.on_symbols(index.symbols_named(call.callee, call.callee_path) if call.callee_path else [])
        return CallRow(branch, lines.around(call.path, call.line, call.callee), notes)

    tree = request.paging.page(as_tree(symbol, found, direction)).map(row)
    return Calls(noted.on_symbol(symbol), found, tree, 1 if is_by_line else _overloads(request, symbol))


@use_case
def refs(request: Request, target: str, kind: UseKind | None = None) -> Refs:
    """Every use of a definition or a field, or those of one kind. The possible ones come last."""
    if kind is not None and kind not in USE_KINDS:
        raise InputError("usage", f"A kind of use is one of {', '.join(USE_KINDS)}, not {kind!r}.")
    graph, (symbol, is_by_line, _) = _subject(request, target)
    warn_of_gaps(request, _family(request, symbol))
    found = graph.uses(symbol, one_overload=is_by_line, kind=kind)
    _warn_of_unread_files(request, graph)
    noted, lines = request.current.noted_code, SourceLines(request.current.index.current())

    def row(use: Use) -> Ref:
        text, notes = lines.around(use.path, use.line, use.used, use.column), noted.on_line(use.path, use.line)
        return Ref(use.path, use.line, use.column, use.kind, use.holder, use.confidence, use.reason, text, notes)

    page = request.paging.page(found).map(row)
    return Refs(noted.on_symbol(symbol), found, page, 1 if is_by_line else _overloads(request, symbol))


@use_case
def implementations(request: Request, target: str) -> Implementations:
    """A type's subclasses and implementers, or a member's overrides, to any depth."""
    graph, (symbol, is_by_line, _) = _subject(request, target, fields_by_line=False)
    warn_of_gaps(request, _family(request, symbol))
    found = graph.implementations(symbol, one_overload=is_by_line)
    _warn_of_unread_files(request, graph)
    noted = request.current.noted_code
    return Implementations(noted.on_symbol(symbol), request.paging.page(found).map(noted.on_symbol))


def members_named(request: Request, graph: UseGraph, name: str, path: str | None) -> list[Symbol]:
    """What a name means that no symbol has: a field, or a member that its class inherits."""
    own, inherited = graph.field_named(name, path), graph.inherited(name, path)
    # To assign an inherited property looks like declaring a field.
    if not inherited or (own and inherited[0].kind not in FUNCTION_KINDS):
        return own
    request.warn(f"{name} is inherited, so this is about {inherited[0].qualified_name}.")
    return inherited


def _subject(request: Request, target: str, *, fields_by_line: bool = True) -> tuple[UseGraph, Chosen]:
    from myc.indexer.uses.graph import UseGraph

    graph = UseGraph(request.current.index.current())

    def declared_at(path: str, line: int) -> list[Symbol]:
        return graph.call_graph.declared_at(path, line) + (graph.fields_at(path, line) if fields_by_line else [])

    chosen = request.current.targets.chosen(target, partial(members_named, request, graph), declared_at)
    if names := list(dict.fromkeys(symbol.qualified_name for symbol in chosen.neighbours)):
        others = ", ".join(names[:_MOST_NEIGHBOURS_NAMED]) + ", …" * (len(names) > _MOST_NEIGHBOURS_NAMED)
        request.warn(
            f"{target} is taken to mean {chosen.symbol.qualified_name}, but that line also defines {others}."
            " A name or path:LINE:COLUMN chooses among them."
        )
    warn_of_unfollowed(request, [chosen.symbol])
    return graph, chosen


def _family(request: Request, symbol: Symbol) -> str | None:
    language = request.current.index.current().language_of(symbol.path)
    return language and language.family


def _overloads(request: Request, symbol: Symbol) -> int:
    """Namesakes count only in a language where a call chooses among them."""
    from myc.grammars.rules import rules_of

    family = _family(request, symbol)
    if not (family and symbol.kind in FUNCTION_KINDS and rules_of(family).overloading):
        return 1
    namesakes = request.current.index.current().symbols_named(symbol.qualified_name, symbol.path)
    return sum(each.kind in FUNCTION_KINDS for each in namesakes)


def _warn_of_other_uses(request: Request, graph: UseGraph, symbol: Symbol) -> None:
    """An empty list of callers must not be taken to mean that nothing depends on the code."""
    if others := [use for use in graph.uses(symbol) if use.kind != "call"]:
        certainty = "is" if any(use.confidence == "resolved" for use in others) else "may be"
        request.warn(
            f"{symbol.qualified_name} {certainty} used without being called, in {counted(len(others), 'place')}."
            f" See `myc refs {symbol.path}::{symbol.qualified_name}`."
        )


def _warn_of_unread_files(request: Request, graph: UseGraph) -> None:
    if problems := graph.problems():
        others = f" and {counted(len(problems) - 1, 'other file')}" if len(problems) > 1 else ""
        request.warn(f"Only calls were sought in {problems[0].path} ({problems[0].reason}){others}.")
