"""How well a value fits a parameter's type."""

from __future__ import annotations

from collections.abc import Hashable
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from myc.grammars.expressions import UNKNOWN as UNKNOWN_EXPRESSION
from myc.grammars.overloading import Overloading
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.values import UNKNOWN, Value, Values, flattened

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Fit(IntEnum):
    """A lower number is a better fit. Those after `CONVERTED` are the later entries in a list of conversions."""

    EXACT = 0
    SUBTYPE = 1
    CONVERTED = 2
    CONVERTED_BY_A_METHOD = 50
    AS_ANYTHING = 60
    # It may or may not fit, and if it does, there is no telling how well.
    UNSURE = 70
    NONE = 80


class Setting(NamedTuple):
    """What stays the same while one call is matched to one overload."""

    language: Overloading
    # The file that makes the call.
    file: File
    # The type parameters of the code around the call, each of which stands for one type that is not known there.
    fixed: list[Value]
    # The overload's own type parameters, which the call is free to choose.
    free: list[Value]


class Fitting:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._conversions: dict[Entity, list[Entity]] = {}

    def fit(self, setting: Setting, actual: Values, wanted: Values) -> int:
        """Where the value is one of several, all must agree."""
        if setting.file.rules.linking:
            return self._evaluator.linked.conversions.fit(setting, actual, wanted)
        if len(wanted) != 1:
            return Fit.UNSURE
        fits = {self._fit(setting, value, wanted[0]) for value in actual or UNKNOWN}
        if len(fits) > 1 and max(fits) >= Fit.UNSURE:
            return Fit.UNSURE
        return max(fits)

    def fit_of_null(self, setting: Setting, wanted: Values) -> int:
        never_null = setting.language.never_null
        if any(type_name(each) in never_null for each in wanted):
            return Fit.NONE
        # A value type takes null only where it is marked as optional, and the mark is not kept.
        is_a_value_type = any(each.entity and each.entity.kind == "struct" for each in wanted)
        is_known = all(each.kind in ("instance", "foreign", "function", "sequence") for each in wanted)
        return Fit.SUBTYPE if is_known and not is_a_value_type else Fit.UNSURE

    def widest(self, language: Overloading, operands: list[Values]) -> str | None:
        """The type that arithmetic gives. The widest of all, which is text, takes in even an unknown operand."""
        order, widths = language.arithmetic, []
        for operand in operands:
            names = {type_name(value) for value in operand}
            name = names.pop() if len(names) == 1 else ""
            promoted = (order.index(each) for each in (name, *language.conversions.get(name, ())) if each in order)
            widths.append(next(promoted, -1))
        if min(widths) < 0 and max(widths) < len(order) - 1:
            return None
        return order[max(widths)]

    def _fit(self, setting: Setting, actual: Value, wanted: Value) -> int:
        fit = self._direct_fit(setting, actual, wanted)
        if fit == Fit.NONE:
            return self._fit_by_a_method(setting, actual, wanted)
        return fit

    def _direct_fit(self, setting: Setting, actual: Value, wanted: Value) -> int:
        if wanted.generic:
            return self._fit_to_type_parameter(setting, actual, wanted)
        if _is_function(actual):
            return self._fit_of_function(setting, actual, wanted)
        takes_anything = type_name(wanted) in setting.language.any_type
        if actual.generic:
            # A type parameter from another file is one that could not be filled in, and so may be anything.
            if actual.generic.file is not setting.file:
                return Fit.UNSURE
            if actual.generic.bound == UNKNOWN_EXPRESSION:
                return Fit.AS_ANYTHING if takes_anything else Fit.NONE if _is_told(wanted) else Fit.UNSURE
            bounds = flattened(self._evaluator.usable((actual,)))
            return max(Fit.SUBTYPE, min(self._direct_fit(setting, bound, wanted) for bound in bounds))
        if not _is_told(actual) or not _is_told(wanted):
            return Fit.UNSURE
        if takes_anything:
            name = type_name(wanted)
            if name == type_name(actual):
                return Fit.EXACT
            converts_to = setting.language.conversions.get(type_name(actual), ())
            return Fit.CONVERTED + converts_to.index(name) if name in converts_to else Fit.AS_ANYTHING
        if actual.kind == wanted.kind and actual.kind in ("sequence", "mapping"):
            return self._fit_of_contents(setting, actual.inside, wanted.inside)
        return self._fit_of_types(setting, actual, wanted)

    def _fit_of_types(self, setting: Setting, actual: Value, wanted: Value) -> int:
        conversions = setting.language.conversions
        own_name, wanted_name = type_name(actual), type_name(wanted)
        if _identity(actual) == _identity(wanted):
            return self._fit_of_type_arguments(setting, actual, wanted, Fit.EXACT)
        may_have_other_bases = actual.kind == "foreign" and own_name not in conversions
        if actual.entity:
            lineage = self._evaluator.hierarchy.lineage(actual.entity)
            ancestors = {*lineage.foreign_bases, *(_identity(Value("instance", each)) for each in lineage.classes)}
            if _identity(wanted) in ancestors:
                return self._fit_of_type_arguments(setting, actual, wanted, Fit.SUBTYPE)
            if lineage.has_unknown_base:
                return Fit.UNSURE
            # An enumeration derives from a type of the library without saying so.
            may_have_other_bases = lineage.has_foreign_base or actual.entity.kind == "enum"
        if wanted_name in conversions.get(own_name, ()):
            return Fit.CONVERTED + conversions[own_name].index(wanted_name)
        if may_have_other_bases and wanted_name and wanted_name not in conversions:
            return Fit.UNSURE
        # A foreign type that is not outlined may be another name for any other.
        is_opaque = wanted.kind == "foreign" and wanted_name not in conversions
        return Fit.UNSURE if is_opaque and actual.kind in ("sequence", "mapping") else Fit.NONE

    def _fit_of_type_arguments(self, setting: Setting, actual: Value, wanted: Value, fit: int) -> int:
        known = dict(self._evaluator.inference.type_arguments(actual))
        for parameter, inside in wanted.given:
            if parameter in known:
                of_contents = self._fit_of_contents(setting, known[parameter], inside)
                # An argument that is not known is most likely right, since the code compiles.
                fit = max(fit, Fit.SUBTYPE if of_contents == Fit.UNSURE else of_contents)
        return fit

    def _fit_of_contents(self, setting: Setting, actual: Values, wanted: Values) -> int:
        """Variance is not kept, so contents may be of a subtype or of a supertype. They are never converted."""
        if len(actual) != 1 or len(wanted) != 1:
            return Fit.UNSURE
        fit = self._direct_fit(setting, actual[0], wanted[0])
        if fit in (Fit.EXACT, Fit.SUBTYPE, Fit.UNSURE):
            return fit
        if fit == Fit.AS_ANYTHING or wanted[0].generic:
            is_primitive = type_name(actual[0]) in setting.language.never_null
            return Fit.NONE if is_primitive or fit == Fit.NONE else Fit.SUBTYPE
        opposite = self._direct_fit(setting, wanted[0], actual[0])
        return Fit.UNSURE if opposite in (Fit.SUBTYPE, Fit.AS_ANYTHING, Fit.UNSURE) else Fit.NONE

    def _fit_to_type_parameter(self, setting: Setting, actual: Value, wanted: Value) -> int:
        assert wanted.generic
        if actual.generic == wanted.generic:
            return Fit.EXACT
        if wanted in setting.fixed and wanted not in setting.free and _is_told(actual):
            return Fit.NONE
        if wanted not in setting.free or not (actual.generic or _is_told(actual)):
            return Fit.UNSURE
        fit: int = Fit.AS_ANYTHING
        if wanted.generic.bound != UNKNOWN_EXPRESSION:
            # A bound may name its own parameter, so its type arguments are left aside.
            bounds = flattened(self._evaluator.usable((wanted,)))
            fit = max(self._direct_fit(setting, actual, bound._replace(given=())) for bound in bounds)
        return Fit.EXACT if setting.language.exact_type_parameters and fit < Fit.UNSURE else fit

    def _fit_of_function(self, setting: Setting, actual: Value, wanted: Value) -> int:
        """A function's body is not read, since its parameters take their types from the overload that is chosen."""
        expected = self._evaluator.functions.signature_of(setting.file.rules, wanted)
        if expected is None:
            is_opaque = wanted.kind == "foreign" and type_name(wanted) not in setting.language.conversions
            is_opaque = is_opaque and type_name(wanted) not in setting.language.any_type
            return Fit.UNSURE if is_opaque or not _is_told(wanted) else Fit.NONE
        if actual.function is None or expected.function is None:
            return Fit.UNSURE
        own, other = actual.function, expected.function
        if own == other:
            return self._fit_of_type_arguments(setting, actual, expected, Fit.EXACT)
        own_parameters = own.file.summary.parameter_types.get(own.scope)
        if own_parameters is not None:
            # A lambda that lists no parameters may have implied ones.
            implied = sum(each.is_optional for each in own.file.summary.parameters.get(own.scope, ()))
            if setting.file.rules.implied_receivers and own.file.summary.scopes[own.scope].kind != "unbound":
                return Fit.UNSURE  # A function's receiver may be passed as its first argument, and the other way round.
            if not 0 <= len(own_parameters) - len(other.file.summary.parameter_types.get(other.scope, ())) <= implied:
                return Fit.NONE
            if own.scope not in own.file.summary.expected_types:
                return Fit.EXACT if shape(setting, (actual,)) == shape(setting, (wanted,)) else Fit.UNSURE
        declared = self._evaluator.functions.result(setting.file.rules, expected)
        wants_nothing = any(type_name(each) == setting.language.no_result for each in declared)
        results = [each.expression[0] for each in own.file.summary.results.get(own.scope, ())]
        if wants_nothing and any(form in ("name", "member", "widest") for form in results):
            return Fit.NONE
        if not results and not wants_nothing and declared != UNKNOWN:
            # It has no `return` with a value. It fits only if it never ends, or is asynchronous.
            return Fit.CONVERTED_BY_A_METHOD
        return Fit.UNSURE if results else Fit.EXACT

    def _fit_by_a_method(self, setting: Setting, actual: Value, wanted: Value) -> int:
        """Either class may have a method that converts. It takes the one type, and gives the other."""
        functions = self._evaluator.functions
        best: int = Fit.NONE
        for side in (actual, wanted):
            for method in self._conversions_of(side.entity) if side.kind == "instance" and side.entity else ():
                function = Value("definition", method, side.given)
                takes = functions.declared_parameter(function, 0) or (side,)
                has_result = method.own_scope() in method.file.summary.results
                gives = functions.declared_result(function) if has_result else (side,)
                steps = (
                    min(self._direct_fit(setting, actual, each) for each in takes),
                    min(self._direct_fit(setting, each, wanted) for each in gives or UNKNOWN),
                )
                best = min(best, max(Fit.CONVERTED_BY_A_METHOD, *steps))
        return best

    def _conversions_of(self, entity: Entity) -> list[Entity]:
        if entity not in self._conversions:
            self._conversions[entity] = [
                method
                for part in self._evaluator.classes.parts(entity)
                for method in part.children()
                if method.definition.role == "conversion"
            ]
        return self._conversions[entity]


def type_name(value: Value) -> str:
    """The name of a value's type, if that is not the project's."""
    if value.kind == "instance" and value.entity and value.entity.file.is_outline:
        return value.entity.name
    return value.name if value.kind == "foreign" and not value.is_library else ""


def shape(setting: Setting, values: Values) -> Hashable:
    """Equal for two types that are the same, apart from the names of the free type parameters in them."""
    shapes: list[Hashable] = []
    for value in values:
        if value.generic:
            is_unbounded_and_free = value in setting.free and value.generic.bound == UNKNOWN_EXPRESSION
            shapes.append("free" if is_unbounded_and_free else value.generic)
            continue
        inside = tuple(shape(setting, each) for each in (value.inside, *(held for _, held in value.given)))
        shapes.append((value.kind == "unknown", _identity(value), inside))
    return tuple(shapes)


def _identity(value: Value) -> Hashable:
    """Types from outside go by name, so that two languages which share a library agree on them."""
    return type_name(value) or value.entity or value.function or value.kind


def _is_function(value: Value) -> bool:
    if value.kind == "definition" and value.entity:
        return value.entity.kind in FUNCTION_KINDS
    return value.kind == "function"


def _is_told(value: Value) -> bool:
    """Whether enough is known of a type to compare it with another."""
    return value.kind in ("instance", "sequence", "mapping", "function") or bool(type_name(value))
