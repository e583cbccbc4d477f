"""What one file says about names, in the form that the index stores.

The parts are plain tuples and dictionaries, which `marshal` loads far faster than records.
"""

from __future__ import annotations

import marshal
import zlib
from typing import Literal, NamedTuple

from myc.grammars.expressions import Expression
from myc.workspace.database import Garbled

# The outermost scope, and a position past the last byte of any file.
MODULE = 0
FILE_END = 1 << 30

# name, qualified name, kind, first line, last line, enclosing definition or -1, owner, role
StoredDefinition = tuple[str, str, str, int, int, int, str, str]

# An expression with the place to read it from: scope, byte position, expression.
Placed = tuple[int, int, Expression]

# The scope that the value is read in, the position from which it holds, the value, the end of the
# block in which it is sure to have happened, and whether it is a declared type.
Binding = tuple[int, int, Expression, int, bool]
Bindings = dict[str, list[Binding]]

# A `closure` shares the `this` around it, and an `unbound` function has one that cannot be known.
ScopeKind = Literal["module", "class", "function", "closure", "unbound", "block"]
# enclosing scope or -1, kind, the definition that opens it or -1, end byte, names
Scope = tuple[int, ScopeKind, int, int, Bindings]

# line, scope, byte position, what is named, whether it is called or only handed on
Reference = tuple[int, int, int, Expression, bool]

# What is tested, the test's place with the value that it proves, and the bytes between which that holds.
StoredGuard = tuple[Expression, Placed, int, int]


class Facts(NamedTuple):
    definitions: list[StoredDefinition]
    scopes: list[Scope]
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
        # Version 2 has no back-references, whose use depends on memory layout: equal facts give equal bytes.
        return zlib.compress(marshal.dumps(tuple(self), 2), 1)


def empty(scopes: list[Scope], aliases: dict[str, list[tuple[str, bool]]]) -> Facts:
    return Facts([], scopes, {}, aliases, {}, [], [], [], [], {}, {}, {}, {}, {}, {}, {}, {}, {})


def package_mention(name: str) -> str:
    """Packages share the index of mentioned names, in which no real name has a space."""
    return f"package {name}"


def unpack(data: bytes) -> Facts:
    try:
        return Facts(*marshal.loads(zlib.decompress(data)))
    except zlib.error as error:
        raise Garbled(f"a file's facts cannot be read: {error}") from error
