"""Questions about code, answered from a current index and with the notes that bear on it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from myc.grammars import language_of
from myc.indexer.records import Call, Direction, Symbol
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout


class NotedSymbol(NamedTuple):
    symbol: Symbol
    notes: list[str]


class Calls(NamedTuple):
    target: NotedSymbol
    calls: list[Call]


def symbols(checkout: Checkout, name: str) -> list[NotedSymbol]:
    """`name` may be qualified, and may start with `path::`."""
    found = checkout.targets.named(name)
    if not found:
        _warn_of_gaps(checkout, None)
    return [noted(checkout, symbol) for symbol in found]


def calls(checkout: Checkout, target: str, direction: Direction = "in", depth: int | None = 1) -> Calls:
    """A `depth` of None has no end."""
    from myc.grammars.rules import rules_of
    from myc.indexer.resolution.calls import CallGraph, is_constructor

    symbol = checkout.targets.definition(target)
    language = language_of(symbol.path)
    assert language
    if direction == "in":
        _warn_of_gaps(checkout, language.family)
        owner = symbol.qualified_name.rpartition(".")[0]
        if is_constructor(symbol, rules_of(language.family)):
            checkout.warn(f"Constructing {owner} counts as a call of the class: `myc callers {symbol.path}::{owner}`.")
    return Calls(noted(checkout, symbol), CallGraph(checkout.current_index()).calls(symbol, direction, depth))


def noted(checkout: Checkout, symbol: Symbol) -> NotedSymbol:
    """With the notes on the definition or on lines inside it, but not those on what merely holds it."""
    own = [
        anchor.note
        for anchor in checkout.current_places().in_file(symbol.path)
        if (place := anchor.place)
        and place.start <= symbol.end
        and symbol.start <= place.end
        and (symbol.start <= place.start <= place.end <= symbol.end or place.symbol == symbol.qualified_name)
    ]
    return NotedSymbol(symbol, list(dict.fromkeys(own)))


def _warn_of_gaps(checkout: Checkout, family: str | None) -> None:
    index = checkout.current_index()
    for skipped, fate in ((True, "skipped"), (False, "only partly parsed")):
        problems = index.problems(skipped=skipped)
        # A link's target is indexed under its own name.
        problems = [problem for problem in problems if problem.reason != "a symbolic link"]
        paths = [path for path, _ in problems if (language := language_of(path)) and family in (None, language.family)]
        if paths:
            which = paths[0] if len(paths) == 1 else counted(len(paths), "file")
            checkout.warn(
                f"This may be incomplete: {which} {'was' if len(paths) == 1 else 'were'} {fate}. `myc index` says why."
            )
