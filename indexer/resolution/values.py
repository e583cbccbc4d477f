"""What an expression may turn out to be."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from myc.indexer.file_summary import KIND, NAME, ROLE
from myc.indexer.resolution.project import File

# A definition: its file, and its position in that file's outline.
Entity = tuple[File, int]


class Value(NamedTuple):
    kind: Literal[
        "definition",  # The function or class itself. `detail` is true where a subclass may stand in for it.
        "instance",
        "super",  # An instance, seen from the classes after its own.
        "module",  # `detail` is its family and its files.
        "record",  # An object literal or its type. `detail` is its file, scope, position and entries.
        "function",  # One without a name, or its type. `detail` is its file and its scope.
        "sequence",  # For this and the next three, `detail` is the values inside.
        "mapping",
        "alias",  # A name for a type.
        "predicate",  # The result of a function that tests for a type.
        "tuple",  # For this and the next, `detail` is the values of each part.
        "both",
        "generic",  # Of a type parameter's type. `detail` is its file, scope, position and bound.
        "foreign",  # Certainly not the project's. `detail` is true of a library's names, and not of objects.
        "lost",  # Imported from somewhere that cannot be found, so only its name is known.
        "absent",  # Not a member of `entity`, though a subclass may add it.
        "unknown",
    ]
    entity: Entity | None = None
    detail: Any = None
    # What the type parameters around it stand for.
    given: Given = ()
    # The variables through which it was reached, where they are symbols too.
    holders: tuple[Entity, ...] = ()
    # Whether a definition came out of a function, after which no search by name could follow it.
    returned: bool = False

    @property
    def inside(self) -> Values:
        inside: Values = self.detail
        return inside


# Every choice that the evidence leaves open. No choice at all means `None`, or a cycle.
Values = tuple[Value, ...]
Given = tuple[tuple[Value, Values], ...]

FOREIGN: Values = (Value("foreign"),)
LIBRARY: Values = (Value("foreign", detail=True),)
LOST: Values = (Value("lost"),)
UNKNOWN: Values = (Value("unknown"),)

# Where declarations merge, a class or any other value of the same name goes before these.
ONLY_TYPES = ("interface", "type", "namespace")

# Past this many choices a value is as good as unknown, and following each would cost too much.
MOST_CHOICES = 12


def union(choices: Iterable[Values]) -> Values:
    merged: Values = ()
    for values in choices:
        merged = tuple(dict.fromkeys(merged + values)) if merged else values
        if len(merged) > MOST_CHOICES:
            return UNKNOWN
    return merged


def one(kind: Any, detail: Any) -> Values:
    return (Value(kind, None, detail),)


def is_found(values: Values) -> bool:
    """Whether a search for a member came upon something, as against only failing in some way."""
    return any(value.holders or value.kind not in ("absent", "foreign", "lost", "unknown") for value in values)


def kind_of(entity: Entity) -> str:
    return entity[0].facts.definitions[entity[1]][KIND]


def name_of(entity: Entity) -> str:
    return entity[0].facts.definitions[entity[1]][NAME]


def role_of(entity: Entity) -> str:
    return entity[0].facts.definitions[entity[1]][ROLE]
