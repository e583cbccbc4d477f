"""Put types in the place of type parameters, and work out which from a call's arguments."""

from __future__ import annotations

from collections.abc import Iterator

from myc.indexer.file_summary import BOUND, VALUE
from myc.indexer.resolution.project import File
from myc.indexer.resolution.values import UNKNOWN, Given, Value, Values, union

# Types may grow with each step, as in `Pair<Pair<...>>`. Little is ever called on what lies deeper than this.
DEEPEST_TYPE = 4

_HOLD_VALUES = ("sequence", "mapping", "alias", "predicate")
_HOLD_PARTS = ("tuple", "both")
# These are read later, so they carry what is given along with them.
_READ_LATER = ("record", "function", "definition")


def declared_in(file: File, scope: int) -> list[Value]:
    """The type parameters of a class or function, in order."""
    written = (bindings[0][VALUE] for bindings in file.facts.scopes[scope][BOUND].values())
    return [Value("generic", detail=(file, scope, *each[1:])) for each in written if each[0] == "generic"]


def substitute(values: Values, given: Given) -> Values:
    return _substitute(values, given, DEEPEST_TYPE) if given else values


def trimmed(values: Values) -> Values:
    return _substitute(values, (), DEEPEST_TYPE)


def inferred(declared: Values, actual: Values) -> Iterator[tuple[Value, Values]]:
    """What the type parameters in a declared type must be, for the actual value to fit it."""
    for wanted in declared:
        if wanted.kind == "generic":
            yield wanted, trimmed(actual)
            continue
        for value in actual:
            if value.kind == wanted.kind and value.kind in ("sequence", "mapping"):
                yield from inferred(wanted.detail, value.detail)
            elif value.kind == wanted.kind == "instance":
                arguments = dict(value.given)
                for parameter, inside in wanted.given:
                    if parameter in arguments:
                        yield from inferred(inside, arguments[parameter])


def _substitute(values: Values, given: Given, room: int) -> Values:
    return union(_substitute_one(value, given, room) for value in values) if room else UNKNOWN


def _substitute_one(value: Value, given: Given, room: int) -> Values:
    if value.kind == "generic":
        found = next((values for parameter, values in given if parameter.detail == value.detail), None)
        return (value,) if found is None else _substitute(found, (), room)
    if value.kind in _HOLD_VALUES:
        value = value._replace(detail=_substitute(value.detail, given, room - 1))
    elif value.kind in _HOLD_PARTS:
        value = value._replace(detail=tuple(_substitute(part, given, room - 1) for part in value.detail))
    carried = (*value.given, *given) if value.kind in _READ_LATER else value.given
    if not carried:
        return (value,)
    own = {parameter: _substitute(values, given, room - 1) for parameter, values in value.given}
    for parameter, values in carried[len(value.given) :]:
        own.setdefault(parameter, _substitute(values, (), room - 1))
    return (value._replace(given=tuple(own.items())),)
