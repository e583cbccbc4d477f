"""What an operator gives, on numbers, on pointers, and on the classes that define it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.expressions import Expressions, built_in, referenced_name
from myc.grammars.linking import CONSTANT, COPY, MADE_BY, ONLY_FUNCTIONS, ONLY_MACROS, OR_ANYWHERE, REFERENCE, ZERO
from myc.indexer.file_summary import MODULE, Invocation, Placed
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution import generics
from myc.indexer.resolution.fitting import type_name
from myc.indexer.resolution.linked.predicates import linking_of
from myc.indexer.resolution.overloads import EvaluatedCall, Overload, Passed
from myc.indexer.resolution.project import File
from myc.indexer.resolution.values import LOST, UNKNOWN, Value, Values, as_returned, is_found, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator

# `->` goes on through each object that it gives, until it has a pointer.
_LONGEST_CHAIN_OF_ARROWS = 4


class Operators:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def result(self, file: File, scope: int, position: int, symbol: str, operands: Expressions) -> Values:
        if symbol == ONLY_MACROS:
            return self._evaluator.linked.lookup.macros(file, position, referenced_name(operands[0]) or "")
        first, *rest = (self._evaluator.evaluate(file, scope, position, each) for each in operands)
        if symbol == ONLY_FUNCTIONS:
            return tuple(filter(_is_function, first))
        if symbol == MADE_BY:
            return self._made_by(first, *rest)
        if symbol == OR_ANYWHERE:
            return first if is_found(first) else LOST
        if symbol == REFERENCE:
            return first
        if symbol in (CONSTANT, COPY):
            return tuple(value._replace(is_constant=symbol == CONSTANT) for value in first)
        callee = Placed(scope, position, ("member", operands[0], f"operator{symbol}"))
        call = EvaluatedCall(file, Invocation(callee, [], []), [Passed(each) for each in rest], [], [])
        return union(self._on(call, symbol, value) for value in first) or UNKNOWN

    def _made_by(self, factories: Values, made: Values, by_the_library: Values) -> Values:
        """A project may have its own factory under the library's name, and its own pointer too."""
        results = []
        for factory in filter(_is_function, factories):
            assert factory.entity
            parameters = generics.declared_in(factory.entity.file, factory.entity.own_scope())
            given = tuple((each, made) for each in parameters[:1])
            results.append(self._evaluator.functions.declared_result(factory._replace(given=given)))
        return tuple(each for each in union(results) if each.kind == "instance") or by_the_library

    def _on(self, call: EvaluatedCall, symbol: str, value: Value) -> Values:
        is_dereference = symbol in ("->", "[]") or (symbol == "*" and not call.passed)
        if value.kind == "sequence" and is_dereference:
            return value.inside
        if value.kind == "instance" and value.entity and value.entity.kind != "enum":
            return self._pointee(call, value) if symbol == "->" else self._by_a_function(call, symbol, value)
        return UNKNOWN if is_dereference else self._arithmetic(call, symbol, value)

    def _pointee(self, call: EvaluatedCall, value: Value) -> Values:
        for _ in range(_LONGEST_CHAIN_OF_ARROWS):
            given = self._by_a_function(call, "->", value)
            if len(given) != 1 or given[0].kind != "instance":
                return union(each.inside if each.kind == "sequence" else UNKNOWN for each in given)
            value = given[0]
        return UNKNOWN

    def _by_a_function(self, call: EvaluatedCall, symbol: str, value: Value) -> Values:
        evaluator, name = self._evaluator, f"operator{symbol}"
        choosing = evaluator.linked.choosing
        best = choosing.best(call, evaluator.candidates.methods(value, name), value)
        if not best and symbol not in ("->", "[]"):
            scope, position, _ = call.written.callee
            named = evaluator.linked.lookup.bare(call.file, scope, position, name, "name")
            free = [Overload(each.entity) for each in named if each.entity and each.entity.kind in FUNCTION_KINDS]
            best = choosing.best(call._replace(passed=[Passed((value,)), *call.passed]), free, None)
        functions = (Value("definition", match.overload.entity, match.overload.given) for match in best)
        return union(evaluator.functions.declared_result(each) for each in functions) or UNKNOWN

    def _arithmetic(self, call: EvaluatedCall, symbol: str, value: Value) -> Values:
        language = call.file.rules.overloading
        assert language
        others = [each for operand in call.passed for each in operand.values or UNKNOWN]
        if any(each.kind == "instance" and each.entity and each.entity.kind != "enum" for each in others):
            is_text = symbol == "+" and type_name(others[0]) and value.kind == "sequence"
            return as_returned(tuple(others)) if is_text else UNKNOWN
        if value.kind == "sequence":
            if symbol != "-" or all(self._number(call, each) for each in others):
                return as_returned((value,))
            name = "long" if all(each.kind == "sequence" for each in others) else ""
        else:
            names = [self._number(call, each) for each in (value, *(() if symbol in ("<<", ">>") else others))]
            name = max(names, key=language.arithmetic.index) if all(names) else ""
        return self._evaluator.evaluate(call.file, MODULE, 0, built_in(name)) if name else UNKNOWN

    def _number(self, call: EvaluatedCall, value: Value) -> str:
        """The type that a value has in arithmetic, if it is a number."""
        assert call.file.rules.overloading
        name = type_name(value)
        if name == ZERO or (value.kind == "instance" and value.entity and value.entity.kind == "enum"):
            return "int"
        name = linking_of(call.file).promotions.get(name, name)
        return name if name in call.file.rules.overloading.arithmetic else ""


def _is_function(value: Value) -> bool:
    return value.kind == "definition" and value.entity is not None and value.entity.kind in FUNCTION_KINDS
