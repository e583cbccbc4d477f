"""What an expression may turn out to be."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from myc.indexer.resolution.project import File

# A definition: its file, and its position in that file's outline.
Entity = tuple[File, int]


class Value(NamedTuple):
    kind: Literal[
        "definition",  # The function or class itself.
        "instance",
        "super",  # An instance, seen from the classes after its own.
        "module",  # `detail` is its family and its files.
        "record",  # An object literal. `detail` is its file, scope, position and entries.
        "sequence",  # `detail` is what the items may be.
        "mapping",
        "foreign",  # Certainly not the project's.
        "lost",  # Imported from somewhere that cannot be found, so only its name is known.
        "absent",  # Not a member of `entity`, though a subclass may add it.
        "unknown",
    ]
    entity: Entity | None = None
    detail: Any = None
    # The variable through which the value was reached, if that is a symbol too.
    holder: Entity | None = None


# Every choice that the evidence leaves open. No choice at all means `None`, or a cycle.
Values = tuple[Value, ...]

FOREIGN: Values = (Value("foreign"),)
LOST: Values = (Value("lost"),)
UNKNOWN: Values = (Value("unknown"),)

# Past this many choices a value is as good as unknown, and following each would cost too much.
MOST_CHOICES = 12


def union(choices: Iterable[Values]) -> Values:
    merged = tuple(dict.fromkeys(value for values in choices for value in values))
    return merged if len(merged) <= MOST_CHOICES else UNKNOWN
