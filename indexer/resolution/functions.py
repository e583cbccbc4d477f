"""What a call gives back, and what a callback is given."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from myc.grammars.expressions import OWN_OBJECT, OWN_OBJECT_NAME, Expression, Expressions
from myc.grammars.rules import Rules
from myc.indexer.file_summary import Placed
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution import generics
from myc.indexer.resolution.containers import COLLECTIONS, built_in_callback
from myc.indexer.resolution.project import File
from myc.indexer.resolution.values import UNKNOWN, FunctionScope, Given, Value, Values, as_returned, is_found, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator

# The kinds of value that may have special methods.
_OBJECTS = ("instance", "both", "record")


class Arguments(NamedTuple):
    """What a call is given. It is evaluated only if the callee turns out to be generic."""

    evaluate: Callable[[Expression], Values]
    values: Expressions = ()
    types: Expressions = ()


class Functions:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def call(self, file: File, scope: int, position: int, call: Expression) -> Values:
        evaluator, rules = self._evaluator, file.rules
        callee, arguments = self._take_apart(file, scope, position, call)
        if callee[0] != "member":
            functions = evaluator.known(file, scope, position, callee)
            return union(self.result(rules, function, None, arguments) for function in functions)
        _, owner, name = callee
        results = []
        for receiver in evaluator.known(file, scope, position, owner):
            if receiver.kind in COLLECTIONS:
                results.append(evaluator.containers.method_result(rules, receiver, name, arguments))
            else:
                methods = evaluator.usable(evaluator.read(receiver, name, is_called=True))
                results += [self.result(rules, method, receiver, arguments) for method in methods]
        return union(results)

    def result(
        self, rules: Rules, callee: Value, receiver: Value | None = None, arguments: Arguments | None = None
    ) -> Values:
        results = []
        for function in self._what_runs(rules, callee):
            if _is_class(function):
                results.append(self._evaluator.instance(function))
                continue
            declarations = _declarations(function)
            if not declarations:
                results.append(UNKNOWN)
            elif not rules.overloads:
                # The earlier declarations are either replaced by the last, or only describe it.
                declarations = declarations[-1:]
            results += [self._result(each, function.given, receiver, arguments) for each in declarations]
        return union(results)

    def declared_result(self, overload: Value, receiver: Value | None = None) -> Values:
        """What this very overload gives."""
        assert overload.entity
        declaration = FunctionScope(overload.entity.file, overload.entity.own_scope())
        return self._result(declaration, overload.given, receiver, None)

    def declared_parameter(self, overload: Value, index: int) -> Values:
        assert overload.entity
        file = overload.entity.file
        types = file.summary.parameter_types.get(overload.entity.own_scope(), [])[index : index + 1]
        return generics.substitute(union(self._evaluator.placed(file, each) for each in types), overload.given)

    def signature_of(self, rules: Rules, wanted: Value) -> Value | None:
        """The type of the function that may be passed where this type is wanted, if one may."""
        if wanted.kind == "function":
            return wanted
        language = rules.overloading
        if not (language and language.single_method_interfaces and wanted.kind == "instance" and wanted.entity):
            return None
        if wanted.entity.kind != "interface":
            return None
        for interface in self._evaluator.hierarchy.lineage(wanted.entity).classes:
            for method in interface.children():
                is_abstract = method.kind == "method" and method.definition.role == "plain"
                if is_abstract and not interface.file.rules.is_universal_member(method.name):
                    given = self._evaluator.inference.type_arguments(wanted)
                    return Value("function", given=given, function=FunctionScope(method.file, method.own_scope()))
        return None

    def special_result(self, rules: Rules, owner: Value, names: tuple[str, ...]) -> Values:
        """What the object's special methods of these names give, if it has any."""
        if owner.kind not in _OBJECTS:
            return ()
        methods = (method for name in names for method in self._evaluator.member(owner, name))
        return union(self.result(rules, each, owner) for each in methods if each.kind in ("definition", "function"))

    def getter_result(self, getter: Value, receiver: Value) -> Values:
        # A setter has the same name as its getter, but no result.
        for declaration in _declarations(getter):
            if declaration.scope in declaration.file.summary.results:
                return union([self._result(declaration, getter.given, receiver, None)]) or UNKNOWN
        return UNKNOWN

    def parameter(self, file: File, scope: int, index: int) -> Values:
        """A parameter without a type has the one that its function is expected to take.

        The index -1 stands for the object that the function runs on.
        """
        expected = self._evaluator.usable(self._evaluator.placed(file, file.summary.expected_types[scope]))
        choices: list[Values] = []
        for value in expected:
            if value.kind == "tuple":
                choices += value.parts[index : index + 1]
            else:
                choices += [self._parameter_type(each, index, None) for each in self._what_runs(file.rules, value)]
        return _informative(union(choices))

    def argument(self, file: File, scope: int, position: int, call: Expression, index: int) -> Values:
        """The type that a callee declares for an argument. A tuple stands for a callback that takes such values."""
        evaluator = self._evaluator
        callee, arguments = self._take_apart(file, scope, position, call)
        choices = []
        callees: Values = ()
        if callee[0] == "member":
            _, owner, name = callee
            for receiver in evaluator.known(file, scope, position, owner):
                found = evaluator.read(receiver, name, is_called=True)
                callees += found
                if index == 0 and not is_found(found):
                    choices.append(built_in_callback(file.rules, receiver, name))
        else:
            callees = evaluator.known(file, scope, position, callee)
        for value in evaluator.usable(callees):
            for function in self._what_runs(file.rules, value):
                takers = self._constructors(file.rules, function) if _is_class(function) else (function,)
                choices += [self._parameter_type(each, index, arguments) for each in takers]
        return _informative(union(choices))

    def _take_apart(self, file: File, scope: int, position: int, call: Expression) -> tuple[Expression, Arguments]:
        """The callee of a call, and its arguments."""
        assert call[0] == "call"

        def evaluate(part: Expression) -> Values:
            return self._evaluator.evaluate(file, scope, position, part)

        if len(call) == 2:
            return call[1], Arguments(evaluate)
        _, callee, values, types = call
        return callee, Arguments(evaluate, values, types)

    def _what_runs(self, rules: Rules, callee: Value) -> Values:
        """The functions or classes that run when a value is called."""
        if callee.kind == "module":
            return self._evaluator.usable(self._evaluator.callable(callee))
        if callee.kind == "instance" and (signature := self.signature_of(rules, callee)):
            return (signature,)
        if functions := tuple(each for each in self._evaluator.members.forwarded(callee) if each.function):
            return functions
        if callee.kind in _OBJECTS and rules.special_methods.call:
            return union(self._evaluator.member(callee, name) for name in rules.special_methods.call)
        return (callee,)

    def _constructors(self, rules: Rules, of_class: Value) -> Values:
        return union(self._evaluator.member(of_class, name) for name in rules.constructors)

    def _parameter_type(self, function: Value, index: int, arguments: Arguments | None) -> Values:
        choices = []
        for declaration in _declarations(function):
            file, scope = declaration
            if index < 0:
                bindings = file.summary.scopes[scope].names.get(OWN_OBJECT_NAME, [])
                declared = self._evaluator.names.bound(file, bindings)
            else:
                types = file.summary.parameter_types.get(scope, [])[index : index + 1]
                declared = union(self._evaluator.placed(file, each) for each in types)
            # The callback whose parameters are being worked out cannot itself tell what they are.
            given = self._with_inferred(declaration, function.given, arguments, use_callbacks=False)
            choices.append(generics.substitute(declared, given))
        return union(choices)

    def _result(
        self, declaration: FunctionScope, given: Given, receiver: Value | None, arguments: Arguments | None
    ) -> Values:
        file, scope = declaration
        results = file.summary.results.get(scope)
        if not results:
            return UNKNOWN
        if receiver and receiver.kind in ("instance", "definition") and _gives_own_object(file.rules, results):
            # The receiver may be of a subclass, and so says more than the method's own class does.
            return (Value("instance", receiver.entity, receiver.given),)
        evaluator = self._evaluator
        values: Values = evaluator.memo.once(
            id(results), lambda: union(as_returned(evaluator.evaluate(file, *each)) for each in results), ()
        )
        return generics.substitute(values, self._with_inferred(declaration, given, arguments, use_callbacks=True))

    def _with_inferred(
        self, declaration: FunctionScope, given: Given, arguments: Arguments | None, use_callbacks: bool
    ) -> Given:
        """Add to `given` what a call says about a generic function's own type parameters."""
        if not arguments or not (arguments.values or arguments.types):
            return given
        file, scope = declaration
        parameters = generics.declared_in(file, scope)
        if not parameters:
            return given
        found = dict(zip(parameters, map(arguments.evaluate, arguments.types), strict=False))
        for written_type, argument in zip(file.summary.parameter_types.get(scope, ()), arguments.values, strict=False):
            if argument[0] == "scope" and not use_callbacks:
                continue
            declared = self._evaluator.placed(file, written_type)
            self._evaluator.inference.add(file.rules, parameters, declared, arguments.evaluate(argument), found)
        return (*found.items(), *given)


def _is_class(value: Value) -> bool:
    return value.kind == "definition" and value.entity is not None and value.entity.kind not in FUNCTION_KINDS


def _declarations(function: Value) -> list[FunctionScope]:
    """A function, and each overload that is written in the same scope. Nothing for a value that is no function."""
    if function.function:
        return [function.function]
    entity = function.entity
    if function.kind != "definition" or entity is None:
        return []
    home = entity.home_scope()
    return [
        FunctionScope(entity.file, overload.own_scope())
        for overload in entity.overloads()
        if overload.kind in FUNCTION_KINDS and overload.home_scope() == home
    ]


def _informative(values: Values) -> Values:
    """Of a parameter's types in several overloads, those that say something."""
    return tuple(value for value in values if value.kind != "unknown") or UNKNOWN


def _gives_own_object(rules: Rules, results: list[Placed]) -> bool:
    return all(each.expression == OWN_OBJECT or each.expression in rules.own_object_results for each in results)
