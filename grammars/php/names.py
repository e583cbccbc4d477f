"""Spell out the full name of a class or a function, which follows from the file that uses it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from myc.grammars.expressions import CLASS_OF_OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.readers import ancestors, child, children
from myc.grammars.rules import field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

CLASSES = ("class_declaration", "interface_declaration", "trait_declaration", "enum_declaration", "anonymous_class")
NAMES = ("name", "qualified_name")


class Namespace(NamedTuple):
    start: int
    name: str
    # Full names, by whether they are functions' and by their alias in lower case.
    uses: dict[tuple[bool, str], str]


@lru_cache(maxsize=1)
def namespaces(program: Node) -> list[Namespace]:
    found = [Namespace(0, "", {})]
    for statement in parts(program):
        if statement.type == "namespace_definition":
            found.append(Namespace(statement.start_byte, text(field(statement, "name")), {}))
            for use in children(field(statement, "body"), "namespace_use_declaration"):
                found[-1].uses.update(_uses(use))
        elif statement.type == "namespace_use_declaration":
            found[-1].uses.update(_uses(statement))
    return found


def named(written: str, place: Node, is_function: bool = False) -> Expression:
    """What a name means where this node stands."""
    if written in ("self", "static"):
        return CLASS_OF_OWN_OBJECT
    if written == "parent":
        base = child(child(next(ancestors(place, CLASSES), None), "base_clause"), *NAMES)
        return named(text(base), place) if base and text(base) != written else UNKNOWN
    if (program := next(ancestors(place, ("program",)), None)) is None:
        return UNKNOWN
    namespace = next(found for found in reversed(namespaces(program)) if found.start <= place.start_byte)
    first, separator, rest = written.partition("\\")
    used = namespace.uses.get((is_function and not separator, first.lower()))
    if is_function and not (used or separator):
        return ("name", written)  # The namespace's own, or else the global one.
    return fully_named(rest if not first else used + separator + rest if used else f"{namespace.name}\\{written}")


def fully_named(whole: str) -> Expression:
    package, _, name = whole.lstrip("\\").rpartition("\\")
    return ("member", ("module", package), name)


def _uses(statement: Node) -> Iterator[tuple[tuple[bool, str], str]]:
    prefix = text(child(statement, "namespace_name"))
    for clause in children(field(statement, "body") or statement, "namespace_use_clause"):
        whole = f"{prefix}\\{text(child(clause, *NAMES))}".lstrip("\\")
        alias = text(field(clause, "alias")) or whole.rpartition("\\")[2]
        yield (bool(child(clause, "function") or child(statement, "function")), alias.lower()), whole
