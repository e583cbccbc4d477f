"""Questions about code, answered from a current index and with the notes that bear on it."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, NamedTuple

from myc.grammars import language_of
from myc.indexer.listing import SHUT_FOLDER
from myc.indexer.records import Call, Direction, Symbol
from myc.workspace.errors import InputError
from myc.workspace.search.terms import MOST_QUERY_WORDS
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.indexer.queries.centrality import CentralFile
    from myc.indexer.queries.grep import Occurrence
    from myc.indexer.queries.skeleton import Signature
    from myc.memory.checkout import Checkout

SEARCH_CANDIDATES = 60
SEARCH_VECTOR_WEIGHT = 1.5
# A definition that shares no word with the query must be at least this near it in meaning.
SEARCH_FLOOR = 0.35


class NotedSymbol(NamedTuple):
    symbol: Symbol
    notes: list[str]


class Calls(NamedTuple):
    target: NotedSymbol
    calls: list[Call]


class Hit(NamedTuple):
    symbol: Symbol
    summary: str
    score: float


class Searched(NamedTuple):
    mode: str
    hits: list[Hit]
    has_more: bool


def symbols(checkout: Checkout, name: str) -> list[NotedSymbol]:
    """`name` may be qualified, and may start with `path::`."""
    found = checkout.targets.named(name)
    if not found:
        warn_of_gaps(checkout, None)
    return [noted(checkout, symbol) for symbol in found]


def calls(checkout: Checkout, target: str, direction: Direction = "in", depth: int | None = 1) -> Calls:
    """A `depth` of None has no end."""
    from myc.grammars.rules import rules_of
    from myc.indexer.resolution.calls import CallGraph, is_constructor

    symbol = checkout.targets.definition(target)
    language = language_of(symbol.path)
    assert language
    if direction == "in":
        warn_of_gaps(checkout, language.family)
        owner = symbol.qualified_name.rpartition(".")[0]
        if is_constructor(symbol, rules_of(language.family)):
            checkout.warn(f"Constructing {owner} counts as a call of the class: `myc callers {symbol.path}::{owner}`.")
    return Calls(noted(checkout, symbol), CallGraph(checkout.current_index()).calls(symbol, direction, depth))


def skeleton(checkout: Checkout, file: str) -> list[Signature]:
    from myc.indexer.queries.skeleton import skeleton

    path = checkout.targets.file(file)
    signatures = skeleton(checkout.current_index(), path, prototypes=True)
    for problem in checkout.current_index().problems(skipped=False):
        if problem.path == path:
            checkout.warn(f"This may be incomplete: {path} has a {problem.reason}.")
    return signatures


def central_files(checkout: Checkout, under: str | None = None) -> list[CentralFile]:
    """The ranking is always the whole project's. `under` only chooses which files to list."""
    from myc.indexer.queries.centrality import central_files

    prefix = _subtree(checkout, under)
    warn_of_gaps(checkout, None)
    return [file for file in central_files(checkout.current_index()) if _is_under(file.path, prefix)]


def search(checkout: Checkout, query: str, limit: int = 10, *, lexical: bool = False) -> Searched:
    from myc.memory import semantics
    from myc.workspace.search.fusion import fuse

    if not query.strip():
        raise InputError("empty_query", "The query is empty. Give some words that the code or its docs might use.")
    if len(query.split()) > MOST_QUERY_WORDS:
        checkout.warn(f"Only the query's first {MOST_QUERY_WORDS} words were used.")
    warn_of_gaps(checkout, None)
    words = checkout.current_words()
    scores = words.match(" ".join(query.split()[:MOST_QUERY_WORDS]), max(SEARCH_CANDIDATES, 3 * limit))
    cosines = None if lexical else semantics.similarities(checkout, semantics.code_source(checkout), query, scores)
    entries = words.entries(scores.keys() | (cosines or {}).keys())
    if cosines is not None:
        near = {
            n: cosine * entries[n].weight
            for n, cosine in cosines.items()
            if n in entries and (n in scores or cosine >= SEARCH_FLOOR)
        }
        scores = fuse((scores, 1.0), (near, SEARCH_VECTOR_WEIGHT))
    # Of a function's overloads, the best speaks for all.
    hits: dict[tuple[str, str], Hit] = {}
    for number in sorted(scores, key=lambda number: (-scores[number], entries[number].symbol[3:])):
        symbol, summary, _ = entries[number]
        hits.setdefault((symbol.path, symbol.qualified_name), Hit(symbol, summary, scores[number]))
    return Searched("lexical" if cosines is None else "hybrid", list(hits.values())[:limit], len(hits) > limit)


def grep(checkout: Checkout, text: str, under: str | None = None, *, ignore_case: bool = False) -> list[Occurrence]:
    from myc.indexer.queries.grep import grep

    if not text or "\n" in text:
        raise InputError("bad_text", "Give some text to look for, within one line.")
    index, prefix = checkout.current_index(), _subtree(checkout, under)
    paths = sorted(path for path in index.paths() if _is_under(path, prefix))
    found, unread = grep(index, paths, text, ignore_case=ignore_case)
    if unread:
        others = f" and {counted(len(unread) - 1, 'other file')}" if len(unread) > 1 else ""
        checkout.warn(f"Not searched: {unread[0].path} ({unread[0].reason}){others}.")
    return found


def notes_at(checkout: Checkout, path: str, line: int) -> list[str]:
    anchors = checkout.anchors_in(path)
    return list(dict.fromkeys(a.note for a in anchors if a.place and a.place.start <= line <= a.place.end))


def noted(checkout: Checkout, symbol: Symbol) -> NotedSymbol:
    """With the notes on the definition or on lines inside it, but not those on what merely holds it."""
    own = [
        anchor.note
        for anchor in checkout.anchors_in(symbol.path)
        if (place := anchor.place)
        and place.start <= symbol.end
        and symbol.start <= place.end
        and (symbol.start <= place.start <= place.end <= symbol.end or place.symbol == symbol.qualified_name)
    ]
    return NotedSymbol(symbol, list(dict.fromkeys(own)))


def _subtree(checkout: Checkout, written: str | None) -> str:
    """A file or folder as a path from the root. Empty for the whole workspace."""
    path = checkout.workspace.relative(written, checkout.cwd) if written else "."
    if not os.path.exists(checkout.workspace.absolute(path)):
        raise InputError("no_such_file", f"There is no file or folder {written}. Paths start at the current folder.")
    if path == ".":
        return ""
    if not any(_is_under(listed, path) for listed in checkout.current_index().paths()):
        checkout.warn(f"myc reads no file in {written}: it is empty, ignored, or part of another repository.")
    return path


def _is_under(path: str, subtree: str) -> bool:
    return not subtree or f"{path}/".startswith(f"{subtree}/")


def warn_of_gaps(checkout: Checkout, family: str | None) -> None:
    index = checkout.current_index()
    gaps = [
        path
        for path, reason in index.problems(skipped=True) + index.problems(skipped=False)
        # A link's target is indexed under its own name.
        if (reason != "a symbolic link" and (language := language_of(path)) and family in (None, language.family))
        or reason == SHUT_FOLDER
    ]
    if gaps:
        which = f"{gaps[0]} was" if len(gaps) == 1 else f"{counted(len(gaps), 'file')} were"
        checkout.warn(f"This may be incomplete: {which} skipped or only partly parsed. `myc index` says why.")
