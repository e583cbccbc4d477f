"""Tell definitions that different builds use from those of which only one can be meant.

A call runs each variant in some build, so it is sure of them all.
"""

from __future__ import annotations

from posixpath import commonprefix
from typing import TYPE_CHECKING

from myc.indexer.resolution.dispatch import Choice
from myc.indexer.resolution.linked.predicates import (
    built_with,
    comparable_signature,
    has_overloads,
    is_macro,
    is_type,
    linking_of,
)
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.reasons import ONE_OF_SEVERAL, ONE_OF_SEVERAL_OVERLOADS
from myc.indexer.resolution.values import Values

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


Doubts = dict[Entity, str | None]


class Variants:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def settle(
        self, file: File, values: Values, chosen: list[Choice], callees: Doubts, overloads: Doubts | None
    ) -> Doubts | None:
        """Give the doubt about each overload that a call may run, and put those in `callees` right."""
        overloads = self._of_the_chosen(file, values, chosen, callees, overloads)
        if overloads is None:
            return None
        for choice in chosen:
            for (rival, _, _), reason in choice.runners_up:
                if not rival.file.is_outline:
                    overloads.setdefault(rival, reason)
                    if not choice.constructed:
                        callees.setdefault(self._evaluator.classes.representative(rival), reason)
        return overloads

    def _of_the_chosen(
        self, file: File, values: Values, chosen: list[Choice], callees: Doubts, overloads: Doubts | None
    ) -> Doubts | None:
        # Where a library's class takes the place of the project's in some build, the call is still sure in the others.
        values = tuple(value for value in values if not (value.entity and value.entity.file.is_outline))
        if any(choice.doubt for choice in chosen) or any(value.kind != "definition" for value in values):
            return overloads
        named = [value.entity for value in values if value.entity] if overloads is None else list(overloads)
        entities = [each for each in dict.fromkeys(named) if not is_type(each) and not each.file.is_outline]
        if not entities or (overloads is None and any(each.kind == "method" for each in entities)):
            return overloads
        doubts = self._doubts(file, built_with(file, entities))
        representative = self._evaluator.classes.representative
        if not any(choice.constructed for choice in chosen):
            names = set(map(representative, doubts))
            for entity in entities:
                callees.pop(representative(entity), None)
            for entity, doubt in doubts.items():
                is_one_name = len(names) == 1 and doubt == ONE_OF_SEVERAL_OVERLOADS
                callees[representative(entity)] = None if is_one_name else doubt
        return {each: doubt for each, doubt in (overloads or {}).items() if each not in entities} | doubts

    def _doubts(self, file: File, entities: list[Entity]) -> Doubts:
        evaluator, linked = self._evaluator, self._evaluator.linked
        doubts: Doubts = dict.fromkeys(entities)
        functions = [each for each in entities if not is_macro(each)]
        if len(functions) < 2:
            return doubts
        overloaded = [each for each in functions if has_overloads(evaluator.project, each.file)]
        if has_overloads(evaluator.project, file) and len(set(map(self._identity, overloaded))) > 1:
            return doubts | dict.fromkeys(functions, ONE_OF_SEVERAL_OVERLOADS)
        taken_in, is_for_a_platform = linked.includes.taken_in(file), linking_of(file).is_for_a_platform
        far = [each for each in functions if each.file not in taken_in]
        if len({each.file for each in far}) < 2:
            return doubts
        # Of those in no platform's files, the nearest is taken for the real one, and the others for stand-ins.
        nearness = {each: len(commonprefix([_folders(file), _folders(each.file)])) for each in far}
        nearest = [each for each in far if nearness[each] == max(nearness.values())]
        for each in far:
            is_declared = each.kind == "method" or linked.headings.announcing(file, each)
            is_real = each in nearest and (is_declared or len({other.file for other in nearest}) == 1)
            if not (is_real or is_for_a_platform(each.file.path)):
                doubts[each] = ONE_OF_SEVERAL
        return doubts

    def _identity(self, function: Entity) -> object:
        """Equal for the variants of one function."""
        evaluator = self._evaluator
        own_class = evaluator.classes.class_of(function) if function.kind == "method" else None
        special = [each for each in (function, own_class) if each and evaluator.linked.specializations.is_one(each)]
        signature = comparable_signature(function)
        return own_class and own_class.name, evaluator.linked.namespaces.of(function), signature, *special


def _folders(file: File) -> list[str]:
    return file.path.split("/")[:-1]
