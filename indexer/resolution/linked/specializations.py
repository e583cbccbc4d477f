"""Choose between a template and the definitions that replace it for certain types."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from myc.indexer.resolution.fitting import Fit
from myc.indexer.resolution.linked.predicates import end_of, is_type, unit_of
from myc.indexer.resolution.project import Entity
from myc.indexer.resolution.values import Value, Values, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Specializations:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._of_template: dict[Entity, list[Entity]] = {}

    def is_one(self, entity: Entity) -> bool:
        return end_of(entity) in unit_of(entity.file).specializations

    def fit(self, specialization: Entity, types: Sequence[Values]) -> int:
        """EXACT if it is for these types, NONE if it is not, and otherwise UNSURE."""
        file, end = specialization.file, end_of(specialization)
        sameness = self._evaluator.linked.conversions.sameness

        def same(actual: Values, wanted: Values) -> int:
            is_constant = [any(each.is_constant for each in values) for values in (actual, wanted)]
            is_told = not any(each.generic or each.kind == "unknown" for each in actual)
            if is_constant == [False, True]:
                return Fit.NONE if is_told else Fit.UNSURE
            return sameness(actual, wanted)

        written = unit_of(file).specializations[end]
        wanted = (self._evaluator.evaluate(file, specialization.own_scope(), end - 1, each) for each in written)
        fit = max(map(same, types, wanted), default=Fit.UNSURE)
        # The types that it leaves out are defaults, which are not known.
        return max(fit, Fit.UNSURE) if len(types) > len(written) else fit

    def applied(self, templates: Values, types: Sequence[Values]) -> Values:
        """The classes that a template may stand for, given these types."""
        return union(self._applied(each, types) for each in templates)

    def _applied(self, template: Value, types: Sequence[Values]) -> Values:
        evaluator = self._evaluator
        general = evaluator.applied(template, tuple(types))
        others = self._beside(template.entity) if template.kind == "definition" and template.entity else []
        fits = {each: self.fit(each, types) for each in others}
        exact = [each for each in others if fits[each] == Fit.EXACT]
        possible = exact or [each for each in others if fits[each] == Fit.UNSURE]
        chosen = tuple(Value("definition", each) for each in possible if each is not template.entity)
        return chosen if exact and template.entity not in exact else (general, *chosen)

    def _beside(self, template: Entity) -> list[Entity]:
        if template.file.is_outline or not is_type(template):
            return []
        if template not in self._of_template:
            named = self._evaluator.project.definitions_named(template.definition.qualified_name, template.file.family)
            found = (each for last in named for each in last.overloads())
            self._of_template[template] = [each for each in found if is_type(each) and self.is_one(each)]
        return self._of_template[template]
