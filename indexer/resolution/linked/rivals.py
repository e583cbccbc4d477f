"""What a call may run besides what was chosen for it, because the choice rests on something that we cannot see.

A rival is only a possible callee. It makes the chosen one no less sure, and no type is followed through it.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution import generics
from myc.indexer.resolution.fitting import Fit
from myc.indexer.resolution.linked.conversions import PROMOTED
from myc.indexer.resolution.linked.predicates import end_of, has_macro_members, is_macro, is_type, linking_of, unit_of
from myc.indexer.resolution.overloads import EvaluatedCall, Match, Overload
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.reasons import ONE_OF_SEVERAL_OVERLOADS
from myc.indexer.resolution.values import UNKNOWN, Value, Values

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator

IN_ANOTHER_BUILD = "in a build without the better overload"
IN_ANOTHER_NAMESPACE = "its namespace may be open here"
IN_ANOTHER_SPECIALIZATION = "in another specialization of its class"
NOT_SEEN_TO_BE_INCLUDED = "its header is not seen to be included here"
BY_AN_UNSEEN_CONVERSION = "a macro may add a conversion"

# Each overload comes with the reason why it may run.
Rivalry = Iterator[tuple[Overload, str]]


class Rivals:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def runners_up(
        self, call: EvaluatedCall, chosen: list[Match], overloads: list[Overload], receiver: Value | None
    ) -> Rivalry:
        """The overloads that lost, but that would win if one of our assumptions failed."""
        choosing = self._evaluator.linked.choosing
        winners = {match.overload.entity for match in chosen}
        losers = [each for each in overloads if each.entity not in winners]
        if not (losers and chosen):
            return
        if any(self._may_not_apply(call, match) for match in chosen):
            yield from ((match.overload, ONE_OF_SEVERAL_OVERLOADS) for match in choosing.best(call, losers, receiver))
        if all(_branches(call, match.overload) for match in chosen):
            # One that is compiled only together with a winner loses in every build.
            apart = [
                loser
                for loser in losers
                if not any(_branches(call, match.overload) <= _branches(call, loser) for match in chosen)
            ]
            best = choosing.best(call, apart, receiver)
            # Where several are sure to fit equally well, the call would not compile in such a build.
            if len(best) == 1 or any(Fit.UNSURE in match.fits for match in best):
                yield from ((match.overload, IN_ANOTHER_BUILD) for match in best)
        if all(max(match.fits, default=Fit.EXACT) >= Fit.CONVERTED_BY_A_METHOD for match in chosen):
            unfit = (match for match in choosing.matches(call, losers) if Fit.NONE in match.fits)
            yield from ((match.overload, BY_AN_UNSEEN_CONVERSION) for match in unfit if self.may_convert(call, match))

    def in_other_namespaces(self, call: EvaluatedCall, chosen: list[Match], overloads: list[Overload]) -> Rivalry:
        """The functions that fit better than any which was found. A macro or a header may have brought them in."""
        linked = self._evaluator.linked
        visible = linked.lookup.visible_functions(call.file, call.written.callee.position, overloads[0].entity.name)
        found = {each.entity for each in overloads}
        others = [Overload(each) for each in visible if each not in found]
        if not others:
            return
        best = [match.overload for match in linked.choosing.best(call, overloads + others, None)]
        if not any(match.overload in best for match in chosen):
            yield from ((each, IN_ANOTHER_NAMESPACE) for each in best if each in others)

    def in_sibling_classes(self, call: EvaluatedCall, chosen: list[Match], receiver: Value) -> Rivalry:
        """A base or a typedef may stand for any of a template's specializations, but a search stops at the first."""
        evaluator = self._evaluator
        if not (chosen and receiver.entity and chosen[0].overload.distance):
            return
        method = chosen[0].overload.entity
        home = evaluator.classes.class_of(method)
        if home is None:
            return
        lineage = evaluator.hierarchy.lineage
        for sibling in lineage(receiver.entity).classes:
            if sibling.name == home.name and sibling not in lineage(home).classes:
                methods = evaluator.candidates.methods(Value("instance", sibling), method.name)
                best = evaluator.linked.choosing.best(call, methods, receiver)
                yield from ((match.overload, IN_ANOTHER_SPECIALIZATION) for match in best)

    def or_out_of_sight(self, values: Values, file: File, namesakes: list[Entity]) -> Values:
        """Add the functions in headers that a build may take in unseen, by a flag or through a macro."""
        includes, is_header = self._evaluator.linked.includes, linking_of(file).is_header
        functions = (each for each in namesakes if each.kind in FUNCTION_KINDS and each.file is not file)
        guesses = tuple(
            (each, NOT_SEEN_TO_BE_INCLUDED)
            for each in functions
            if is_header(each.file.path) and (not includes.is_included(each.file) or includes.are_incomplete(file))
        )
        return tuple(value._replace(may_run=guesses) for value in values or UNKNOWN) if guesses else values

    def has_unknown_class(self, file: File, scope: int) -> bool:
        """Whether code lies in a class that we do not wholly know, so that a bare name may be any member."""
        evaluator, number = self._evaluator, file.enclosing_definition(scope)
        if number < 0 or is_macro(function := file.entity(number)):
            return False
        if own_class := evaluator.classes.class_of(function):
            return evaluator.hierarchy.lineage(own_class).has_unknown_base
        definition = function.definition
        if linking_of(file).keeps_its_object(definition.signature):
            return True  # Only a method can be constant, so its class was lost.
        # A test whose head a macro writes is often named after the class of its fixture.
        namesakes = evaluator.project.definitions_named(function.name, file.family) if definition.owner else []
        return any(map(is_type, namesakes))

    def may_convert(self, call: EvaluatedCall, match: Match) -> bool:
        """Whether each argument that does not fit could do so through a member which we cannot see."""
        arguments = zip(call.passed, match.wanted, match.fits, strict=True)
        misfits = ((*(each.values or ()), *wanted) for each, wanted, fit in arguments if fit == Fit.NONE)
        return all(any(map(self._has_unseen_members, values)) for values in misfits)

    def _has_unseen_members(self, value: Value) -> bool:
        if value.kind != "instance" or value.entity is None or value.entity.kind == "enum":
            return False
        lineage = self._evaluator.hierarchy.lineage(value.entity)
        return lineage.has_unknown_base or any(map(has_macro_members, lineage.classes))

    def _may_not_apply(self, call: EvaluatedCall, match: Match) -> bool:
        """A template whose result is computed may not exist for these types, and an enumerator may be of any width."""
        function = match.overload.entity
        is_template = function.kind != "method" and generics.declared_in(function.file, function.own_scope())
        if is_template and self._evaluator.functions.declared_result(Value("definition", function)) == UNKNOWN:
            return True
        arguments = zip(call.passed, match.fits, strict=True)
        return any(fit == PROMOTED and _is_enumerator(each.values or ()) for each, fit in arguments)


def _is_enumerator(values: Values) -> bool:
    return any(value.entity and value.entity.kind == "enum" for value in values)


def _branches(call: EvaluatedCall, overload: Overload) -> set[tuple[str, int]]:
    """The branches of conditional compilation that hold a function, but not the call."""
    file, position = overload.entity.file, end_of(overload.entity) - 1
    called_at = call.written.callee.position if file is call.file else -1
    around = ((start, end) for start, end in unit_of(file).branches if start <= position < end)
    return {(file.path, start) for start, end in around if not start <= called_at < end}
