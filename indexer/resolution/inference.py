"""Work out what a generic function's type parameters stand for, from the arguments of a call."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.rules import Rules
from myc.indexer.resolution import generics
from myc.indexer.resolution.values import UNKNOWN, Given, Value, Values, as_returned, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Inference:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def add(
        self, rules: Rules, parameters: list[Value], declared: Values, actual: Values, found: dict[Value, Values]
    ) -> None:
        """Add to `found` what one argument says of the parameters. The first argument to speak of one decides."""
        if all(parameter in found for parameter in parameters):
            return
        for parameter, values in self._inferred(rules, declared, as_returned(actual), generics.DEEPEST_TYPE):
            if parameter in parameters and values and values != UNKNOWN:
                found.setdefault(parameter, values)

    def type_arguments(self, value: Value) -> Given:
        """What the type parameters of an object's class stand for, and those of its ancestors."""
        if value.entity is None:
            return value.given
        inherited = self._evaluator.hierarchy.lineage(value.entity).given
        return (*value.given, *((parameter, generics.substitute(held, value.given)) for parameter, held in inherited))

    def _inferred(self, rules: Rules, declared: Values, actual: Values, levels: int) -> Iterator[tuple[Value, Values]]:
        """What the type parameters in a declared type must be, for the actual value to fit it."""
        functions = self._evaluator.functions
        for wanted in declared if levels else ():
            if wanted.kind == "generic":
                yield wanted._replace(is_constant=False), generics.trimmed(actual)
                # In `S ~[]E` and in `I: Iterator<Item = E>`, the bound tells what `E` is.
                yield from self._inferred(rules, self._evaluator.usable((wanted,)), actual, levels - 1)
                continue
            is_given_a_function = any(value.kind in ("function", "definition") for value in actual)
            if (wanted.kind == "function" or is_given_a_function) and (
                callback := functions.signature_of(rules, wanted)
            ):
                # What a callback gives is matched against what its declared type gives.
                results = union(functions.result(rules, each) for each in actual)
                yield from self._inferred(rules, functions.result(rules, callback), results, levels - 1)
                continue
            usable = self._evaluator.usable(actual)
            for value in (*usable, *union(map(self._evaluator.members.forwarded, usable))):
                if value.kind == wanted.kind and value.kind in ("sequence", "mapping"):
                    yield from self._inferred(rules, wanted.inside, value.inside, levels - 1)
                elif value.kind == wanted.kind == "instance" and wanted.given:
                    arguments = dict(reversed(self.type_arguments(value)))
                    for parameter, inside in wanted.given:
                        if parameter in arguments:
                            yield from self._inferred(rules, inside, arguments[parameter], levels - 1)
