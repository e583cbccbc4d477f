"""Compare what qualifies a name in the docs with where something is declared."""

import re
from collections.abc import Collection
from enum import IntEnum
from functools import cache

from myc.memory.docs.spelling import plain

# In these languages a name in full says which file to look in.
_NAMED_BY_FILE = (".py", ".pyi", ".pyx", ".rs", ".java")


class Fit(IntEnum):
    NONE = 0
    # The qualifiers name its package, or nothing at all.
    PACKAGE = 1
    # The last qualifier is its class.
    OWNER = 2
    # The qualifiers are the path of its module.
    MODULE = 3


@cache
def module_of(path: str) -> tuple[str, ...]:
    """The parts of a file's path as a qualified name has them. Empty in a language that does not name files so."""
    if not path.endswith(_NAMED_BY_FILE):
        return ()
    parts = path.rpartition(".")[0].replace("-", "_").split("/")
    if path.endswith(".rs"):
        return tuple(part for part in parts if part not in ("src", "mod", "lib"))
    return tuple(parts[:-1] if parts[-1] == "__init__" or path.endswith(".java") else parts)


def fit(qualifiers: tuple[str, ...], path: str, owners: tuple[str, ...], packages: Collection[str]) -> Fit:
    """`owners` are the definitions around the declaration, and `packages` more names for where it is."""
    if not qualifiers:
        return Fit.PACKAGE
    rest, outer = list(qualifiers), list(owners)
    while rest and outer and plain(rest[-1]) == plain(outer[-1]):
        del rest[-1], outer[-1]
    is_owned = len(outer) < len(owners)
    if outer and not is_owned and not outer[-1].islower():
        return Fit.NONE
    if unplaced := set(map(plain, rest)) - _places_in(path):
        unplaced.difference_update(map(plain, (*outer, *packages)))
    if unplaced:
        return Fit.NONE
    if is_owned:
        return Fit.OWNER
    return Fit.MODULE if module_of(path)[-len(rest) :] == tuple(rest) else Fit.PACKAGE


def placed_by(qualifiers: tuple[str, ...], paths: Collection[str]) -> list[str]:
    """Those of many paths that the qualifiers fit, as `fit` would say of a definition at the top of each."""
    wanted = set(map(plain, qualifiers))
    return [path for path in paths if wanted <= _places_in(path)]


@cache
def _places_in(path: str) -> frozenset[str]:
    return frozenset(map(plain, (*re.split(r"[/.]", path)[:-1], "crate")))
