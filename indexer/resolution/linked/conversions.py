"""How well a value fits a parameter's type, where numbers, pointers and classes convert without being told to.

A pointer or an array is a `sequence`. A type from outside that the library's outline lacks may be a name for any other.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.linking import ANY_ARGUMENTS, CLOSURE, FUNCTION_POINTER, NULL, ZERO
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution import generics
from myc.indexer.resolution.fitting import Fit, Setting, type_name
from myc.indexer.resolution.linked.predicates import linking_of, unit_of
from myc.indexer.resolution.project import Entity
from myc.indexer.resolution.values import UNKNOWN, Value, Values

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator

PROMOTED = Fit.SUBTYPE
# A class converts to a near base more readily than to a far one. A pointer converts to either before these two.
TO_ANY_POINTER = Fit.CONVERTED + 40
TO_TRUTH = TO_ANY_POINTER + 1


class Conversions:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def fit(self, setting: Setting, actual: Values, wanted: Values) -> int:
        """Where either is one of several, all must agree."""
        if _are_the_same_choices(actual, wanted):
            return Fit.EXACT
        fits = {self._fit(setting, one, other) for one in actual or UNKNOWN for other in wanted or UNKNOWN}
        return Fit.UNSURE if len(fits) > 1 and (max(fits) >= Fit.UNSURE or Fit.EXACT in fits) else max(fits)

    def sameness(self, actual: Values, wanted: Values, free: list[Value] | None = None) -> int:
        """EXACT, NONE or UNSURE. The `free` type parameters stand for any type. By default, all do."""
        if _are_the_same_choices(actual, wanted):
            return Fit.EXACT
        fits = {self._sameness(one, other, free) for one in actual for other in wanted}
        return fits.pop() if len(fits) == 1 else Fit.UNSURE

    def _sameness(self, one: Value, other: Value, free: list[Value] | None) -> int:
        if other.generic:
            is_free = free is None or other in free or other._replace(is_constant=False) in free
            return Fit.EXACT if is_free or one.generic == other.generic else Fit.UNSURE
        if not (_is_told(one) and _is_told(other)):
            return Fit.UNSURE
        if one.kind == other.kind == "sequence":
            return self.sameness(one.inside, other.inside, free)
        if (type_name(one) or one.entity) != (type_name(other) or other.entity):
            return Fit.NONE
        return self._same_arguments(one, other, free)

    def _fit(self, setting: Setting, actual: Value, wanted: Value) -> int:
        fit = self._standard(setting, actual, wanted)
        if fit < Fit.UNSURE or not _is_told(actual) or not _is_told(wanted):
            return fit
        return min(fit, self._by_a_constructor(setting, actual, wanted), self._by_an_operator(setting, actual, wanted))

    def _standard(self, setting: Setting, actual: Value, wanted: Value) -> int:
        """The fit without the help of any method."""
        own, other = _name_of(actual), type_name(wanted)
        if other == ANY_ARGUMENTS:
            return Fit.AS_ANYTHING
        if not _is_told(actual):
            return Fit.EXACT if actual.generic and actual.generic == wanted.generic else Fit.UNSURE
        if wanted.generic:
            # A name that is not known may be another for the very type that some rival takes.
            is_vague = _is_opaque(setting, actual) or not all(map(_is_told, actual.inside))
            return Fit.UNSURE if is_vague else self._sameness(actual, wanted, setting.free)
        if not _is_told(wanted):
            return Fit.UNSURE
        if own and (own == other or (own, other) == (ZERO, "int")):
            return self._same_arguments(actual, wanted, setting.free, if_unsure=Fit.EXACT)
        if _is_class(actual) and (fit := self._as_class(setting, actual, wanted)) != Fit.NONE:
            return fit
        if actual.entity and actual.kind == "instance" and actual.entity is wanted.entity:
            return self._same_arguments(actual, wanted, setting.free, if_unsure=Fit.EXACT)
        if _is_opaque(setting, actual) or _is_opaque(setting, wanted):
            # Whatever it is another name for, that is no type of the project's. An enumerator may convert to it.
            is_projects = (_is_class(actual) and not own) or (wanted.kind == "instance" and not other)
            return Fit.NONE if is_projects else Fit.UNSURE
        if actual.kind == wanted.kind == "sequence":
            return self._as_pointer(setting, actual.inside, wanted.inside)
        return _as_scalar(setting, actual, wanted)

    def _as_class(self, setting: Setting, actual: Value, wanted: Value) -> int:
        assert actual.entity
        lineage = self._evaluator.hierarchy.lineage(actual.entity)
        if wanted.entity in lineage.classes:
            if self._same_arguments(actual, wanted, setting.free) == Fit.NONE:
                return Fit.NONE
            # A name for a class is kept as a class that derives from it.
            distance = sum(each.kind != "type" for each in lineage.classes[: lineage.classes.index(wanted.entity)])
            return Fit.CONVERTED + min(distance, 30) if distance else Fit.EXACT
        if type_name(wanted) and type_name(wanted) in lineage.foreign_bases:
            return Fit.CONVERTED + len(lineage.classes)
        may_derive = lineage.has_unknown_base or (lineage.has_foreign_base and _is_opaque(setting, wanted))
        return Fit.UNSURE if may_derive and (_is_class(wanted) or _is_opaque(setting, wanted)) else Fit.NONE

    def _as_pointer(self, setting: Setting, actual: Values, wanted: Values) -> int:
        if len(actual) != 1 or len(wanted) != 1:
            return Fit.EXACT if _are_the_same_choices(actual, wanted) else Fit.UNSURE
        one, other = actual[0], wanted[0]
        if one.is_constant and not other.is_constant and not other.generic:
            return Fit.NONE
        if type_name(other) == setting.language.no_result != type_name(one):
            return TO_ANY_POINTER if _is_told(one) else Fit.UNSURE
        if _is_class(one) and not other.generic and _is_told(other):
            return self._as_class(setting, one, other)
        same = self.sameness(actual, wanted, setting.free)
        if same == Fit.NONE and not _is_class(other) and (_is_opaque(setting, one) or _is_opaque(setting, other)):
            return Fit.UNSURE
        return same

    def _same_arguments(
        self, actual: Value, wanted: Value, free: list[Value] | None, if_unsure: int = Fit.UNSURE
    ) -> int:
        known = dict(reversed(self._evaluator.inference.type_arguments(actual))) if wanted.given else {}
        fits = (self.sameness(known[each], inside, free) for each, inside in wanted.given if each in known)
        fit = max(fits, default=Fit.EXACT)
        return if_unsure if fit == Fit.UNSURE else fit

    def _by_a_constructor(self, setting: Setting, actual: Value, wanted: Value) -> int:
        if not (wanted.entity and _is_class(wanted)):
            return Fit.NONE
        evaluator = self._evaluator
        best: int = Fit.NONE
        for method in self._converting_constructors(wanted.entity):
            own = setting._replace(free=generics.declared_in(method.file, method.own_scope()))
            takes = evaluator.functions.declared_parameter(Value("definition", method, wanted.given), 0) or UNKNOWN
            best = min(best, *(self._standard(own, actual, each) for each in takes))
        return max(best, Fit.CONVERTED_BY_A_METHOD)

    def _by_an_operator(self, setting: Setting, actual: Value, wanted: Value) -> int:
        if not (actual.entity and _is_class(actual)):
            return Fit.NONE
        evaluator = self._evaluator
        given = evaluator.inference.type_arguments(actual)
        best: int = Fit.NONE
        for method in self._conversions(actual.entity):
            gives = evaluator.functions.declared_result(Value("definition", method, given)) or UNKNOWN
            best = min(best, *(self._standard(setting, each, wanted) for each in gives))
        # What the operator gives may have to be converted further.
        return best if best >= Fit.UNSURE else Fit.CONVERTED_BY_A_METHOD + min(best, Fit.CONVERTED)

    def _converting_constructors(self, of_class: Entity) -> list[Entity]:
        headings = self._evaluator.linked.headings

        def converts(method: Entity) -> bool:
            taken = headings.parameters(method, 1)
            takes_one = bool(taken) and all(each.is_optional or each.is_variadic for each in taken[1:])
            return takes_one and not headings.is_explicit(method)

        def search() -> list[Entity]:
            return list(filter(converts, self._evaluator.candidates.constructors(of_class)))

        return self._evaluator.memo.once(("converting constructors", of_class), search, [])

    def _conversions(self, of_class: Entity) -> list[Entity]:
        evaluator = self._evaluator

        def search() -> list[Entity]:
            methods: list[Entity] = []
            for each in evaluator.hierarchy.lineage(of_class).classes:
                methods += each.children()
                # A conversion's name holds that of a type, and so has a space.
                for name in (name for name in unit_of(each.file).headings if " " in name):
                    methods += evaluator.members.attached_overloads(each, name)
            found = (method for method in methods if method.definition.role == "conversion")
            return [method for method in found if not evaluator.linked.headings.is_explicit(method)]

        return evaluator.memo.once(("conversions", of_class), search, [])


def _as_scalar(setting: Setting, actual: Value, wanted: Value) -> int:
    linking, numbers = linking_of(setting.file), setting.language.never_null
    own, other = _name_of(actual), type_name(wanted)
    if own in (ZERO, NULL) and (wanted.kind == "sequence" or other in (FUNCTION_POINTER, NULL)):
        return Fit.CONVERTED
    if own == CLOSURE and other == FUNCTION_POINTER:
        return Fit.CONVERTED_BY_A_METHOD
    if other == linking.truth and (actual.kind == "sequence" or own == FUNCTION_POINTER):
        return TO_TRUTH
    is_enumerator = actual.entity is not None and actual.entity.kind == "enum"
    if other in numbers and (own in numbers or own == ZERO or is_enumerator):
        return PROMOTED if other == ("int" if is_enumerator else linking.promotions.get(own)) else Fit.CONVERTED
    return Fit.NONE


def _are_the_same_choices(actual: Values, wanted: Values) -> bool:
    """A name may stand for another type in each branch of a conditional compilation, and is still one type."""
    names = [[type_name(each) or each.entity for each in values] for values in (actual, wanted) if len(values) > 1]
    return len(names) == 2 and names[0] == names[1] and all(names[0])


def _name_of(value: Value) -> str:
    is_function = value.kind == "definition" and value.entity and value.entity.kind in FUNCTION_KINDS
    return FUNCTION_POINTER if is_function else type_name(value)


def _is_told(value: Value) -> bool:
    return value.kind in ("instance", "sequence") or bool(_name_of(value))


def _is_class(value: Value) -> bool:
    return value.kind == "instance" and value.entity is not None and value.entity.kind != "enum"


def _is_opaque(setting: Setting, value: Value) -> bool:
    language = setting.language
    own = (*language.never_null, language.no_result, NULL, ZERO, FUNCTION_POINTER, CLOSURE)
    return value.kind == "foreign" and value.name not in own
