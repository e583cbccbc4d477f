"""A tuple, or a list of results, is a record whose keys are positions."""

from __future__ import annotations

from myc.grammars.expressions import Expression


def tuple_of(elements: list[Expression]) -> Expression:
    if len(elements) == 1:
        return elements[0]
    return ("record", tuple((str(position), value) for position, value in enumerate(elements)))


def element(value: Expression, position: int) -> Expression:
    if value[0] == "record" and position < len(value[1]):
        written: Expression = value[1][position][1]
        return written
    return ("member", value, str(position))
