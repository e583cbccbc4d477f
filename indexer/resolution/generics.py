"""Put types in the place of type parameters."""

from __future__ import annotations

from myc.indexer.resolution.project import File
from myc.indexer.resolution.values import UNKNOWN, Given, TypeParameter, Value, Values, union

# Types may grow with each step, as in `Pair<Pair<...>>`. Little is ever called on what lies deeper than this.
DEEPEST_TYPE = 4

# The types within a value of these kinds are evaluated later, so the value must carry what is given along with it.
_EVALUATED_LATER = ("record", "function", "definition")
_HAVE_AN_INSIDE = ("sequence", "mapping", "alias", "predicate")


def declared_in(file: File, scope: int) -> list[Value]:
    """The type parameters of a class or function, in order."""
    parameters = []
    for bindings in file.summary.scopes[scope].names.values():
        written = bindings[0].value
        if written[0] == "generic":
            _, position, bound = written
            parameters.append(Value("generic", generic=TypeParameter(file, scope, position, bound)))
    return parameters


def declared_around(file: File, scope: int) -> list[Value]:
    parameters = []
    while scope >= 0:
        parameters += declared_in(file, scope)
        scope = file.summary.scopes[scope].parent
    return parameters


def may_mention_all(types: list[Values], parameters: list[Value]) -> bool:
    """False if one of the type parameters surely occurs in none of these types."""
    unseen = set(parameters)
    pending = [value for values in types for value in values]
    while pending and unseen:
        value = pending.pop()
        if value.kind in ("unknown", "record") or (value.kind == "foreign" and value.name):
            return True  # Its type arguments are not kept.
        unseen.discard(value)
        for inside in (value.inside, *value.parts, *(held for _, held in value.given)):
            pending += inside
    return not unseen


def substitute(values: Values, given: Given) -> Values:
    return _substitute(values, given, DEEPEST_TYPE) if given else values


def trimmed(values: Values) -> Values:
    """The values, with whatever lies deeper than `DEEPEST_TYPE` made unknown."""
    return _substitute(values, (), DEEPEST_TYPE)


def _substitute(values: Values, given: Given, levels_left: int) -> Values:
    if not levels_left:
        return UNKNOWN
    if len(values) == 1:
        return _substitute_one(values[0], given, levels_left)
    return union(_substitute_one(value, given, levels_left) for value in values)


def _substitute_one(value: Value, given: Given, levels_left: int) -> Values:
    if value.generic:
        for parameter, values in given:
            if parameter.generic == value.generic or parameter in value.inside:
                found = _substitute(values, (), levels_left)
                return tuple(each._replace(is_constant=True) for each in found) if value.is_constant else found
        return (value,)
    below = levels_left - 1
    if value.kind in _HAVE_AN_INSIDE:
        value = value._replace(inside=_substitute(value.inside, given, below))
    elif value.parts:
        value = value._replace(parts=tuple(_substitute(part, given, below) for part in value.parts))
    carried_along = given if value.kind in _EVALUATED_LATER else ()
    if not value.given and not carried_along:
        return (value,)
    arguments = {parameter: _substitute(values, given, below) for parameter, values in value.given}
    for parameter, values in carried_along:
        if parameter not in arguments:
            arguments[parameter] = _substitute(values, (), below)
    substituted = tuple(arguments.items())
    return (value if substituted == value.given else value._replace(given=substituted),)
