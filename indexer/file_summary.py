"""What one file says about names, in the form that the index stores.

The parts are plain tuples and dictionaries, which `marshal` loads far faster than records. The constants below
each type name the positions that are read singly. A question touches a few functions in each of many files, so
the bulky parts are loaded entry by entry.
"""

from __future__ import annotations

import marshal
from collections.abc import Iterator, Mapping
from typing import Any, Final, Literal, NamedTuple

from myc.grammars.expressions import Expression, is_import, last_name

# The outermost scope, and a position past the last byte of any file.
MODULE = 0
FILE_END = 1 << 30

# name, qualified name, kind, first line, last line, enclosing definition or -1, owner, role
StoredDefinition = tuple[str, str, str, int, int, int, str, str]
NAME: Final = 0
QUALIFIED_NAME: Final = 1
KIND: Final = 2
PARENT: Final = 5
OWNER: Final = 6
ROLE: Final = 7

# An expression with the place to read it from: scope, byte position, expression.
Placed = tuple[int, int, Expression]

# The scope that the value is read in, the position from which it holds, the value, the end of the
# block in which it is sure to have happened, and whether it is a declared type.
Binding = tuple[int, int, Expression, int, bool]
Bindings = dict[str, list[Binding]]
# The first three are also the parts of a `Placed`.
READ_IN: Final = 0
HOLDS_FROM: Final = 1
VALUE: Final = 2
SURE_UNTIL: Final = 3
IS_DECLARED: Final = 4

# A `closure` shares the `this` around it, and an `unbound` function has one that cannot be known.
ScopeKind = Literal["module", "class", "function", "closure", "unbound", "block"]
# enclosing scope or -1, kind, the definition that opens it or -1, end byte, names
Scope = tuple[int, ScopeKind, int, int, Bindings]
AROUND: Final = 0
SCOPE_KIND: Final = 1
OPENER: Final = 2
SCOPE_END: Final = 3
BOUND: Final = 4

# line, scope, byte position, what is named, whether it is called or only handed on
Reference = tuple[int, int, int, Expression, bool]
LINE: Final = 0
IN_SCOPE: Final = 1
IS_CALL: Final = 4

# What is tested, the test's place with the value that it proves, and the bytes between which that holds.
StoredGuard = tuple[Expression, Placed, int, int]


class Facts(NamedTuple):
    definitions: list[StoredDefinition]
    scopes: list[Scope]
    # The scope that each definition opens. A variable opens none.
    scope_of: dict[int, int]
    # By the last name in the expression.
    references: dict[str, list[Reference]]
    # The other names that something goes by here, each with whether other files may use it.
    aliases: dict[str, list[tuple[str, bool]]]
    exports: dict[str, Expression]
    star_imports: list[Expression]
    star_exports: list[Expression]
    # What a star import takes from this file, where it says so. `*` stands for names that it adds as it runs.
    listed_exports: list[str]
    packages: list[str]
    # By definition. Members are a class's own names and its instances' fields.
    members: dict[int, Bindings]
    bases: dict[int, list[Placed]]
    # By a function's scope: its result, its parameters' types, and the type that is expected of it.
    results: dict[int, list[Placed]]
    signatures: dict[int, list[Placed]]
    contexts: dict[int, Placed]
    # For what is written inside an expression: definitions by their last byte, and scopes by their first.
    written: dict[int, int]
    opened: dict[int, int]
    # By the last name of what is tested.
    guards: dict[str, list[StoredGuard]]
    # By the position of the called name.
    argument_counts: dict[int, int]

    def pack(self) -> bytes:
        parts: dict[str, Any] = {**self._asdict(), "scopes": dict(enumerate(self.scopes))}
        for field in _BULKY:
            parts[field] = {key: marshal.dumps(entry, _VERSION) for key, entry in parts[field].items()}
        # Compressing would save two thirds of the index's size, for 6% more time to build it and 25% to ask it.
        return marshal.dumps(tuple(parts.values()), _VERSION)

    def is_imported(self, name: str) -> bool:
        """Whether a top-level name is bound by imports alone."""
        bindings = self.scopes[MODULE][BOUND].get(name, [])
        return bool(bindings) and all(is_import(binding[VALUE]) for binding in bindings)

    def is_local(self, definition: int) -> bool:
        """Whether it is written inside a function, and so cannot be named from outside."""
        while definition >= 0 and definition not in self.scope_of:
            definition = self.definitions[definition][PARENT]
            if definition in self.scope_of and self.scopes[self.scope_of[definition]][SCOPE_KIND] != "class":
                return True
        scope = self.scopes[self.scope_of[definition]][AROUND] if definition >= 0 else MODULE
        while scope > MODULE and self.scopes[scope][SCOPE_KIND] in ("class", "block"):
            scope = self.scopes[scope][AROUND]
        return scope > MODULE

    def mentions(self) -> tuple[str, ...]:
        """The names under which the index lists this file."""
        combined = (last_name(base[VALUE]) for bases in self.bases.values() if len(bases) > 1 for base in bases)
        others = (*map(package_mention, self.packages), *map(mixin_mention, combined))
        return tuple(sorted({*self.references, *self.aliases, *others}))


# Version 2 has no back-references, whose use depends on memory layout: equal facts give equal bytes.
_VERSION = 2
_BULKY = ("scopes", "references", "members", "results", "signatures", "contexts", "guards")


class _Packed(Mapping[Any, Any]):
    """Loads each entry when it is first asked for, and then keeps giving the same object."""

    def __init__(self, packed: dict[Any, bytes]) -> None:
        self._packed = packed
        self._loaded: dict[Any, Any] = {}

    def __getitem__(self, key: Any) -> Any:
        if (entry := self._loaded.get(key)) is None:
            entry = self._loaded[key] = marshal.loads(self._packed[key])
        return entry

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self._packed else default

    def __contains__(self, key: object) -> bool:
        return key in self._packed

    def __iter__(self) -> Iterator[Any]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)


def empty(scopes: list[Scope], scope_of: dict[int, int]) -> Facts:
    return Facts([], scopes, scope_of, {}, {}, {}, [], [], [], [], {}, {}, {}, {}, {}, {}, {}, {}, {})


def package_mention(name: str) -> str:
    """Packages share the index of mentioned names, in which no real name has a space."""
    return f"package {name}"


def mixin_mention(name: str) -> str:
    """So do the classes that are one of several bases."""
    return f"mixin {name}"


def unpack(data: bytes) -> Facts:
    """The result is for reading only, and its scopes only by number."""
    parts = zip(Facts._fields, marshal.loads(data), strict=True)
    return Facts._make(_Packed(part) if field in _BULKY else part for field, part in parts)
