"""What a call gives back, and what a callback is given."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from myc.grammars.expressions import SELF, THIS, Expression
from myc.indexer.file_summary import BOUND, QUALIFIED_NAME, VALUE, Placed
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution import generics
from myc.indexer.resolution.project import File
from myc.indexer.resolution.values import FOREIGN, UNKNOWN, Given, Value, Values, is_found, kind_of, one, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator

_COLLECTIONS = ("sequence", "mapping")
_OBJECTS = ("instance", "both", "record")
# The methods of JavaScript's collections that pass an item to a callback.
_VISIT_ITEMS = frozenset(
    {"forEach", "map", "flatMap", "filter", "find", "findIndex", "findLast", "findLastIndex", "some", "every"}
)


class Arguments(NamedTuple):
    """What a call is given, to be evaluated only if the callee is generic."""

    evaluate: Callable[[Expression], Values]
    values: tuple[Expression, ...] = ()
    types: tuple[Expression, ...] = ()


class Functions:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def call(self, file: File, scope: int, position: int, call: Expression) -> Values:
        evaluator, callee = self._evaluator, call[1]
        arguments = Arguments(lambda part: evaluator.evaluate(file, scope, position, part), *call[2:])
        if callee[0] != "member":
            return union(
                self.result(value, None, arguments) for value in evaluator.known(file, scope, position, callee)
            )
        results = []
        for receiver in evaluator.known(file, scope, position, callee[1]):
            if receiver.kind in _COLLECTIONS:
                results.append(self._collection_result(file, receiver, callee[2], arguments))
            else:
                methods = evaluator.usable(evaluator.read(receiver, callee[2], is_called=True))
                results += [self.result(method, receiver, arguments) for method in methods]
        return union(results)

    def result(self, callee: Value, receiver: Value | None = None, arguments: Arguments | None = None) -> Values:
        results = []
        for function in self._functions(callee):
            if function.kind == "definition" and function.entity and kind_of(function.entity) not in FUNCTION_KINDS:
                results.append(self._evaluator.instance(function))
                continue
            declarations = _declarations(function)
            if not (declarations and declarations[0][0].rules.overloads):
                declarations = declarations[-1:]
            results += [self._result(*where, function.given, receiver, arguments) for where in declarations] or [
                UNKNOWN
            ]
        return union(results)

    def special_result(self, owner: Value, *names: str) -> Values:
        """What a method such as `__iter__` gives, if the object has one."""
        if owner.kind not in _OBJECTS:
            return ()
        methods = (method for name in names for method in self._evaluator.member(owner, name))
        return union(self.result(method, owner) for method in methods if method.kind in ("definition", "function"))

    def getter_result(self, getter: Value, receiver: Value) -> Values:
        with_results = [(file, scope) for file, scope in _declarations(getter) if scope in file.facts.results]
        return union(self._result(*where, getter.given, receiver, None) for where in with_results[:1]) or UNKNOWN

    def parameter(self, file: File, scope: int, index: int) -> Values:
        """A parameter without a type has the one that its function is expected to take. Index -1 is `this`."""
        expected = self._evaluator.usable(self._evaluator.placed(file, file.facts.contexts[scope]))
        choices = []
        for value in expected:
            if value.kind == "tuple":
                choices += value.detail[index : index + 1]
            else:
                choices += [self._parameter(each, index, None) for each in self._functions(value)]
        return _informative(union(choices))

    def argument(self, file: File, scope: int, position: int, call: Expression, index: int) -> Values:
        """The type that a callee declares for an argument. A tuple stands for a callback that takes such values."""
        evaluator, callee = self._evaluator, call[1]
        arguments = Arguments(lambda part: evaluator.evaluate(file, scope, position, part), *call[2:])
        choices = []
        callees: Values = ()
        if callee[0] == "member":
            for receiver in evaluator.known(file, scope, position, callee[1]):
                found = evaluator.read(receiver, callee[2], is_called=True)
                callees += found
                if index == 0 and not is_found(found):
                    choices.append(_built_in_callback(receiver, callee[2]))
        else:
            callees = evaluator.known(file, scope, position, callee)
        for function in (each for value in evaluator.usable(callees) for each in self._functions(value)):
            choices += [self._parameter(each, index, arguments) for each in self._constructors(function)]
        return _informative(union(choices))

    def _functions(self, value: Value) -> Values:
        """What runs when a value is called."""
        if value.kind == "module":
            return self._evaluator.usable(self._evaluator.callable(value))
        return self._evaluator.member(value, "__call__") if value.kind in _OBJECTS else (value,)

    def _constructors(self, function: Value) -> Values:
        entity = function.entity
        if function.kind != "definition" or entity is None or kind_of(entity) in FUNCTION_KINDS:
            return (function,)
        return union(self._evaluator.member(function, name) for name in entity[0].rules.constructors)

    def _parameter(self, function: Value, index: int, arguments: Arguments | None) -> Values:
        choices = []
        for file, scope in _declarations(function):
            if index < 0:
                declared = self._evaluator.names.bound(file, file.facts.scopes[scope][BOUND].get(THIS, []))
            else:
                types = file.facts.signatures.get(scope, ())[index : index + 1]
                declared = union(self._evaluator.placed(file, each) for each in types)
            given = self._given(file, scope, function.given, arguments, use_callbacks=False)
            choices.append(generics.substitute(declared, given))
        return union(choices)

    def _result(
        self, file: File, scope: int, given: Given, receiver: Value | None, arguments: Arguments | None
    ) -> Values:
        results = file.facts.results.get(scope)
        if not results:
            return UNKNOWN
        if receiver and receiver.kind in ("instance", "definition") and all(_is_self(file, each) for each in results):
            return (Value("instance", receiver.entity, given=receiver.given),)
        evaluator = self._evaluator
        values: Values = evaluator.memo.once(
            id(results), lambda: union(_returned(evaluator.evaluate(file, *each)) for each in results), ()
        )
        return generics.substitute(values, self._given(file, scope, given, arguments, use_callbacks=True))

    def _given(self, file: File, scope: int, given: Given, arguments: Arguments | None, use_callbacks: bool) -> Given:
        """Add what a call says about a generic function's own type parameters."""
        if not arguments or not (arguments.values or arguments.types):
            return given
        if not (parameters := generics.declared_in(file, scope)):
            return given
        found = dict(zip(parameters, map(arguments.evaluate, arguments.types), strict=False))
        for declaration, written in zip(file.facts.signatures.get(scope, ()), arguments.values, strict=False):
            if written[0] == "scope" and not use_callbacks:
                continue
            declared, actual = self._evaluator.placed(file, declaration), _returned(arguments.evaluate(written))
            if callbacks := [value for value in declared if value.kind == "function"]:
                declared, actual = self.result(callbacks[0]), union(map(self.result, actual))
            for parameter, values in generics.inferred(declared, actual):
                if parameter in parameters and values and values != UNKNOWN:
                    found.setdefault(parameter, values)
        return (*found.items(), *given)

    def _collection_result(self, file: File, collection: Value, method: str, arguments: Arguments) -> Values:
        items: Values = collection.detail
        if method in file.rules.give_an_item:
            return items
        if method in file.rules.give_items:
            return one("sequence", items) if method == "values" else one(collection.kind, items)
        if method in ("items", "entries"):
            return one("sequence", one("tuple", (UNKNOWN, items)))
        if method == "map" and arguments.values:
            return one("sequence", union(map(self.result, arguments.evaluate(arguments.values[0]))))
        return UNKNOWN


def _declarations(function: Value) -> list[tuple[File, int]]:
    """The file and scope of a function, and of each of its overloads."""
    if function.kind == "function":
        return [function.detail]
    if function.kind != "definition" or function.entity is None:
        return []
    file, position = function.entity
    twins = [
        at
        for at in file.twins[file.facts.definitions[position][QUALIFIED_NAME]]
        if kind_of((file, at)) in FUNCTION_KINDS
    ]
    return [(file, file.scope_of[at]) for at in twins if file.home_of(at) == file.home_of(position)]


def _built_in_callback(receiver: Value, method: str) -> Values:
    if method == "then":
        # A promise is not told apart from what it holds.
        return one("tuple", ((receiver,),))
    if receiver.kind not in _COLLECTIONS:
        return ()
    items = receiver.detail
    if method in _VISIT_ITEMS:
        return one("tuple", (items, FOREIGN))
    if method in ("sort", "toSorted"):
        return one("tuple", (items, items))
    return one("tuple", (UNKNOWN, items)) if method in ("reduce", "reduceRight") else ()


def _informative(values: Values) -> Values:
    """Of a parameter's types in several overloads, those that say something."""
    return tuple(value for value in values if value.kind != "unknown") or UNKNOWN


def _returned(values: Values) -> Values:
    return tuple(value._replace(holders=(), returned=value.kind in ("definition", "module")) for value in values)


def _is_self(file: File, result: Placed) -> bool:
    return result[VALUE] == SELF or (
        file.rules.explicit_self and result[VALUE] in (("name", "self"), ("call", ("name", "cls")))
    )
