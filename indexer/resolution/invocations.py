"""What a call runs, gives back and expects of its arguments, in a language with overloads."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from myc.grammars.expressions import NOTHING, accessor_name, referenced_name
from myc.grammars.overloading import Argument
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution import generics
from myc.indexer.resolution.dispatch import Choice
from myc.indexer.resolution.overloads import EvaluatedCall, Match, Overload, Passed
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.values import UNKNOWN, Given, Value, Values, is_found, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Invocations:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def choices(self, file: File, key: int) -> list[Choice]:
        """`key` is where the call's arguments start."""
        if key not in file.summary.invocations:
            return [Choice(UNKNOWN)]
        return self._evaluator.memo.once(("choices", file, key), lambda: self._choices(file, key), [])

    def result(self, file: File, key: int) -> Values:
        def compute() -> Values:
            return union(self._result(file, key, choice) for choice in self.choices(file, key))

        return self._evaluator.memo.once(("result", file, key), compute, ())

    def argument(self, file: File, key: int, index: int) -> Values:
        """The type that is expected of an argument."""
        expected = []
        for choice in self.choices(file, key):
            at = index + choice.is_extension
            if (made := choice.constructed) and made.entity and made.entity.kind == "interface":
                # An interface is made from a function, which becomes its one method.
                expected.append(self._evaluator.instance(made))
            for match in choice.matches or ():
                expected.append(generics.substitute(match.wanted[at], self._given(file, key, choice, match, at)))
        return union(expected) or UNKNOWN

    def may_take(self, file: File, key: int, function: Entity) -> bool:
        """Whether a function could take a call's arguments, whatever the receiver is."""
        if function.kind not in FUNCTION_KINDS or not function.file.rules.overloading:
            return True
        call = self._call(file, key)._replace(fixed=[])
        if file.rules.linking:
            return self._evaluator.linked.choosing.may_take(call, function)
        readings = [call]
        if function.definition.role == "extension":
            readings.append(call._replace(passed=[Passed(UNKNOWN), *call.passed]))
        overloads = self._evaluator.overloads
        if function.file.rules.overloading.by_traits:
            return bool(overloads.matches(call, [Overload(function)]))
        return any(overloads.best(overloads.matches(each, [Overload(function)])) for each in readings)

    def name_and_values(self, file: File, key: int) -> tuple[str, list[Value]]:
        """The name that is called, and all that is known of the call's arguments and type arguments."""
        if key not in file.summary.invocations:
            return "", []
        call = self._call(file, key)
        given = (*(each.values or () for each in call.passed), *call.types)
        return referenced_name(call.written.callee.expression) or "", [each for values in given for each in values]

    def _call(self, file: File, key: int) -> EvaluatedCall:
        written = file.summary.invocations[key]
        evaluate = partial(self._evaluator.evaluate, file, written.callee.scope, written.callee.position)

        def read() -> EvaluatedCall:
            passed = [
                _passed(each, None if each.value == NOTHING else evaluate(each.value)) for each in written.arguments
            ]
            types = [generics.trimmed(evaluate(each)) for each in written.type_arguments]
            return EvaluatedCall(file, written, passed, types, generics.declared_around(file, written.callee.scope))

        in_cycle = EvaluatedCall(file, written, [_passed(each, UNKNOWN) for each in written.arguments], [], [])
        return self._evaluator.memo.once(("call", file, key), read, in_cycle)

    def _choices(self, file: File, key: int) -> list[Choice]:
        evaluator, call = self._evaluator, self._call(file, key)
        scope, position, callee = call.written.callee
        if callee[0] == "member":
            _, owner, name = callee
            written = evaluator.evaluate(file, scope, position, owner)
            return [
                evaluator.dispatch.on_receiver(call, each, name, written)
                for each in evaluator.usable(written) or UNKNOWN
            ]
        if callee[0] == "function" and file.rules.implied_receivers:
            return evaluator.bare_calls.choices(call, key, callee[1])
        named = evaluator.known(file, scope, position, callee)
        if callee[0] == "function" and file.rules.accessors and not is_found(named):
            field = evaluator.names.look_up(file, scope, position, accessor_name(callee[1]))
            if is_found(field):
                return [Choice(field, is_accessor=True)]
        first = named[0].entity if named and named[0].kind == "definition" else None
        receiver = (
            evaluator.candidates.implied_receiver(file, scope, first) if first and first.kind == "method" else None
        )
        return [evaluator.dispatch.among(call, named, receiver)]

    def _result(self, file: File, key: int, choice: Choice) -> Values:
        evaluator = self._evaluator
        if choice.is_accessor:
            return tuple(value._replace(holders=()) for value in choice.named)
        if of_class := choice.constructed:
            if choice.matches and not of_class.given:
                of_class = of_class._replace(given=self._given(file, key, choice, choice.matches[0], None))
            return evaluator.instance(of_class)
        if not choice.matches:
            return union(evaluator.functions.result(file.rules, each, choice.receiver) for each in choice.named)
        results = []
        for match in choice.matches:
            function = Value("definition", match.overload.entity, self._given(file, key, choice, match, None))
            results.append(evaluator.functions.declared_result(function, choice.receiver))
        return union(results)

    def _given(self, file: File, key: int, choice: Choice, match: Match, before: int | None) -> Given:
        """What the type parameters stand for. Only the callbacks before some argument may tell what that one is."""
        evaluator, entity = self._evaluator, match.overload.entity
        own = self._to_be_inferred(file, choice, entity)
        if not own:
            return match.overload.given
        call = self._call(file, key)
        found = dict(zip(own, call.types if not choice.constructed else (), strict=False))
        passed = [(choice.receiver,) if choice.receiver else UNKNOWN] * choice.is_extension
        passed += [argument.values or () for argument in call.passed]
        for index, (wanted, actual) in enumerate(zip(match.wanted, passed, strict=True)):
            is_callback = any(value.kind == "function" for value in actual)
            if not is_callback or before is None or index < before:
                evaluator.inference.add(file.rules, own, wanted, actual, found)
        for parameter in own:
            found.setdefault(parameter, generics.substitute(evaluator.usable((parameter,)), ((parameter, UNKNOWN),)))
        return (*found.items(), *match.overload.given)

    def _to_be_inferred(self, file: File, choice: Choice, function: Entity) -> list[Value]:
        """A function's own type parameters. One that makes an object may also tell those of the object's class."""
        parameters = generics.declared_in(function.file, function.own_scope())
        made = choice.constructed
        if file.rules.overloading and file.rules.overloading.by_traits:
            # There, any function that is called on the type itself may make one.
            made = made or choice.receiver
        if made and made.kind == "definition" and made.entity and not made.given:
            parameters += self._evaluator.classes.type_parameters(made.entity)
        return list(dict.fromkeys(parameters))


def _passed(argument: Argument, values: Values | None) -> Passed:
    return Passed(values, argument.label, argument.is_trailing, argument.mode, argument.is_spread)
