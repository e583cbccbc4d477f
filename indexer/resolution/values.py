"""What an expression may turn out to be."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from myc.grammars.expressions import Expression
from myc.indexer.resolution.project import Entity, File

ValueKind = Literal[
    "definition",  # The function or class `entity` itself.
    "instance",  # An object of the class `entity`.
    "base_object",  # The same, but its members are sought only in the classes after its own.
    "absent",  # No member of `entity` or of a module, though a subclass may add it.
    "module",
    "record",  # An object literal, or the type of one.
    "function",  # A function without a name, or the type of one.
    "generic",  # A value whose type is a type parameter.
    "sequence",
    "mapping",
    "alias",  # A name for a type.
    "predicate",  # The result of a function that tests for a type.
    "tuple",
    "both",  # A value of several types at once.
    "foreign",  # Certainly not the project's.
    "lost",  # Imported from somewhere that cannot be found, so only its name is known.
    "unknown",
]


class Module(NamedTuple):
    # The family of languages that it is written in.
    family: str
    paths: tuple[str, ...]
    # For a namespace of a linked language: its names as they were written, and those of the one they were written in.
    # Its one path is then that of the file which names it.
    namespace: tuple[str, ...] | None = None
    around: tuple[str, ...] = ()


class Record(NamedTuple):
    """The entries of an object literal, with the place from which they are read."""

    file: File
    scope: int
    position: int
    entries: tuple[tuple[str, Expression], ...]


class FunctionScope(NamedTuple):
    """A function, known by the scope that it opens, so that it needs no name."""

    file: File
    scope: int


class TypeParameter(NamedTuple):
    file: File
    scope: int
    position: int
    bound: Expression


# Every choice that the evidence leaves open. No choice at all means a null value, or a cycle.
Values = tuple["Value", ...]
# Type parameters, each with what it stands for.
Given = tuple[tuple["Value", Values], ...]


class Value(NamedTuple):
    kind: ValueKind
    entity: Entity | None = None
    # What the type parameters around it stand for.
    given: Given = ()
    # The variables through which it was reached, where they are symbols too.
    holders: tuple[Entity, ...] = ()
    # Whether a definition came out of a function, after which no search by name could follow it.
    returned: bool = False
    # For a `definition`: whether it is the class of some object, so that a subclass may stand in for it.
    may_be_subclass: bool = False
    # For a `foreign` value: whether it is a library or one of its names, as opposed to an object.
    is_library: bool = False
    # For a `foreign` value, in languages that keep it: its own name, or that of an object's type.
    name: str = ""
    # For a module of a standard library: the family of languages that it belongs to.
    standard_for: str = ""
    # The definitions that a call of it may run besides, each with the reason for the doubt.
    may_run: tuple[tuple[Entity, str], ...] = ()
    # Whether it was made by wrapping a function that has no name.
    wraps_a_function: bool = False
    # For an `unknown` value: the name of the member that it was taken from.
    picked: str = ""
    # What a `sequence` or a `mapping` holds, or the type that an `alias` or a `predicate` stands for.
    # For a `generic` value: the type parameter that it is another name for.
    inside: Values = ()
    # The values of each part of a `tuple` or of `both`.
    parts: tuple[Values, ...] = ()
    # Each of these is set for the kind of its name, and for no other.
    module: Module | None = None
    record: Record | None = None
    function: FunctionScope | None = None
    generic: TypeParameter | None = None
    # Whether it may not be changed, in a language whose overloads depend on that.
    is_constant: bool = False


FOREIGN: Values = (Value("foreign"),)
LIBRARY: Values = (Value("foreign", is_library=True),)
LOST: Values = (Value("lost"),)
UNKNOWN: Values = (Value("unknown"),)

# The kinds of definition that are no values. Where declarations merge, a value of the same name goes before them.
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


def definition_of(entity: Entity) -> Values:
    return (Value("definition", entity),)


def module_of(family: str, paths: tuple[str, ...]) -> Values:
    return (Value("module", module=Module(family, paths)),)


def sequence_of(items: Values) -> Values:
    return (Value("sequence", inside=items),)


def tuple_of(*parts: Values) -> Values:
    return (Value("tuple", parts=parts),)


def flattened(values: Iterable[Value]) -> list[Value]:
    """The values, with each that is of several types at once replaced by its parts."""
    found: list[Value] = []
    for value in values:
        if value.kind == "both":
            found.extend(each for part in value.parts for each in part)
        else:
            found.append(value)
    return found


def is_found(values: Values) -> bool:
    """Whether a search for a member came upon something, as against only failing in some way."""
    return any(value.holders or value.kind not in ("absent", "foreign", "lost", "unknown") for value in values)


def as_returned(values: Values) -> Values:
    """The values as a caller receives them, which is without the names that they had inside the function."""
    received = []
    for value in values:
        has_a_name = value.kind in ("definition", "module")
        if value.holders or value.may_run or value.returned != has_a_name:
            value = value._replace(holders=(), may_run=(), returned=has_a_name)
        received.append(value)
    return tuple(received)
