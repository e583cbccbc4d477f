"""What a change to a member means for its type.

An edit inside a class's method means nothing for the class, or every edit would put all its users at risk.
"""

from __future__ import annotations

from collections.abc import Iterator

from myc.anchors.symbol_diff import ChangedSymbol, How
from myc.grammars.rules import rules_of
from myc.indexer.records import CLASS_KINDS, FUNCTION_KINDS, Symbol, Use, UseKind
from myc.indexer.uses.graph import UseGraph
from myc.memory.impact.suites import SuiteFile, Suites


def uses_of_owners(graph: UseGraph, suites: Suites, symbols: list[ChangedSymbol]) -> Iterator[Use]:
    """The uses of a type that depend on a changed member though they do not name it."""
    kinds_by_owner: dict[Symbol, set[UseKind]] = {}
    changed = {each.symbol for each in symbols}
    for member, change, _ in symbols:
        file = suites[member.path]
        for owner in file.named(member.qualified_name.rpartition(".")[0]):
            if owner.kind in CLASS_KINDS and owner not in changed:
                kinds_by_owner.setdefault(owner, set()).update(_kinds_affected(file, owner, member, change))
    for owner, kinds in kinds_by_owner.items():
        if kinds:
            yield from (use for use in graph.reaching([owner]) if use.kind in kinds)


def _kinds_affected(file: SuiteFile, owner: Symbol, member: Symbol, change: How) -> tuple[UseKind, ...]:
    is_a_field = member.kind == "variable" and not member.name.isupper()
    if owner.kind in ("interface", "trait"):
        return ("extends", "type") if is_a_field else ("extends",) if member.kind in FUNCTION_KINDS else ()
    # Code that takes an enum may handle each of its constants.
    if owner.kind == "enum" and member.kind == "variable" and member.name.isupper() and change in ("added", "removed"):
        return ("type",)
    if not is_a_field or _has_a_constructor(file, owner):
        return ()
    # In a record or a data class, the fields are what a construction sets. With no methods they are all that it is,
    # and may be read by key or by position.
    return ("call",) if file.has_methods(owner) else ("call", "type")


def _has_a_constructor(file: SuiteFile, owner: Symbol) -> bool:
    names = (owner.name, *(rules_of(file.language.family).constructors if file.language else ()))
    return any(each.kind in FUNCTION_KINDS for name in names for each in file.named(f"{owner.qualified_name}.{name}"))
