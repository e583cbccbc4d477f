"""What a lambda is given without listing it: a receiver, or one parameter."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_OBJECT_NAME
from myc.indexer.file_summary import Binding
from myc.indexer.resolution.project import File
from myc.indexer.resolution.values import FOREIGN, UNKNOWN, Value, Values, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Lambdas:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def receiver(self, file: File, scope: int) -> Values:
        """Nothing, if the lambda keeps the receiver around it."""
        evaluator = self._evaluator
        choices = []
        for expected in self._expected(file, scope):
            if expected is None:
                choices.append(self._guessed(file, scope))
            elif _has_a_receiver(expected):
                choices.append(evaluator.functions.parameter(file, scope, -1))
        return union(choices)

    def is_unused_parameter(self, file: File, scope: int, binding: Binding) -> bool:
        """A lambda that lists no parameters has an implied one, but only if it is passed something."""
        taken = file.summary.parameters.get(scope, [])
        if binding.value[0] != "parameter" or not any(each.is_optional for each in taken):
            return False
        functions = (each.function if each else None for each in self._expected(file, scope))
        return all(each and not each.file.summary.parameters.get(each.scope) for each in functions)

    def _expected(self, file: File, scope: int) -> list[Value | None]:
        """The types that a lambda may have. None stands for one that is not known to be a function's."""
        evaluator = self._evaluator
        expected = evaluator.usable(evaluator.placed(file, file.summary.expected_types[scope]))
        return [evaluator.functions.signature_of(file.rules, each) for each in expected] or [None]

    def _guessed(self, file: File, scope: int) -> Values:
        """The receiver of a lambda that is passed to a function which could not be told."""
        evaluator = self._evaluator
        expected = file.summary.expected_types[scope].expression
        if expected[0] != "argument" or expected[1][0] != "invocation":
            return UNKNOWN
        name, values = evaluator.invocations.name_and_values(file, expected[1][1])
        named = [each for last in evaluator.project.definitions_named(name, file.family) for each in last.overloads()]
        functions = [
            each for each in (*named, *evaluator.library.extensions(file.family, name)) if each.kind != "variable"
        ]
        if not functions:
            # A library can make a receiver of the project's only out of what it is given.
            return UNKNOWN if any(each.entity and not each.entity.file.is_outline for each in values) else FOREIGN
        for function in functions:
            for written in function.file.summary.parameter_types.get(function.own_scope(), ()):
                if any(map(_has_a_receiver, evaluator.placed(function.file, written))):
                    return UNKNOWN
        return ()


def _has_a_receiver(value: Value) -> bool:
    function = value.function
    return function is not None and OWN_OBJECT_NAME in function.file.summary.scopes[function.scope].names
