"""Tuples, and lists of results, in languages where one value needs no tuple."""

from __future__ import annotations

from myc.grammars.expressions import Expression


def tuple_of(elements: list[Expression]) -> Expression:
    return elements[0] if len(elements) == 1 else ("tuple", tuple(elements))


def element(value: Expression, position: int) -> Expression:
    """An element of a tuple that is written out is taken at once, so that `f, g := a, b` makes plain aliases."""
    if value[0] == "tuple" and position < len(value[1]):
        return value[1][position]
    return ("element", value, position)
