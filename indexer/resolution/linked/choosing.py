"""Choose among overloads: by how each argument converts, then by constness, and then by how special a template is."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_OBJECT, Expression
from myc.grammars.expressions import UNKNOWN as UNKNOWN_EXPRESSION
from myc.grammars.linking import LASTING, REFERENCE, TEMPORARY
from myc.indexer.resolution import generics
from myc.indexer.resolution.dispatch import Choice
from myc.indexer.resolution.fitting import Fit, Setting, shape
from myc.indexer.resolution.linked.predicates import comparable_signature, is_type, linking_of, takes_anything
from myc.indexer.resolution.linked.visibility import in_force
from myc.indexer.resolution.overloads import EvaluatedCall, Match, Overload, Passed
from myc.indexer.resolution.project import Entity
from myc.indexer.resolution.reasons import ARGUMENTS_DO_NOT_FIT
from myc.indexer.resolution.values import UNKNOWN, Value, Values, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


# How one overload compares with another in one respect. None where that cannot be told.
_Better = bool | None


class Choosing:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def function(self, call: EvaluatedCall, named: list[Value], receiver: Value | None) -> Choice:
        """`named` are the functions and macros that the call's name leads to."""
        evaluator, rivals, first = self._evaluator, self._evaluator.linked.rivals, named[0].entity
        assert first
        methods = evaluator.candidates.methods(receiver, first.name) if receiver else []
        overloads = _without_ended_macros(call, methods or self._free_functions(call, named, first))
        macros = [self._taking_anything(call, each) for each in overloads if takes_anything(each.entity)]
        functions = [each for each in overloads if not takes_anything(each.entity)]
        call = self._in_detail(call) if len(functions) > 1 else call
        matches, doubt = self._among(call, functions, receiver)
        runners_up = list(rivals.runners_up(call, matches, functions, receiver))
        is_misfit = doubt or any(Fit.NONE in match.fits for match in matches)
        if methods and receiver:
            runners_up += rivals.in_sibling_classes(call, matches, receiver)
        elif functions and (is_misfit or call.written.callee.expression[0] != "member"):
            elsewhere = list(rivals.in_other_namespaces(call, matches, functions))
            runners_up += elsewhere
            doubt = ARGUMENTS_DO_NOT_FIT if is_misfit and elsewhere else doubt
        if macros:
            matches, doubt = macros + ([] if doubt else matches), None
        chosen = tuple(Value("definition", match.overload.entity, holders=named[0].holders) for match in matches)
        return Choice(chosen, receiver, matches, doubt, runners_up=tuple(runners_up))

    def construction(self, call: EvaluatedCall, named: list[Value]) -> Choice:
        """`named` are the types that the call's name leads to, of which each build has one."""
        evaluator = self._evaluator
        types = tuple(each for each in named if each.entity and is_type(each.entity))
        applied = evaluator.linked.specializations.applied(types, call.types) if call.types else types
        made = union(map(evaluator.instance, applied))
        classes = {each.entity: each.given for each in made if each.kind == "instance" and each.entity}
        if not classes:
            return Choice(tuple(named))

        def is_of_the_class(values: Values | None) -> bool:
            return any(each.kind == "instance" and each.entity in classes for each in values or ())

        overloads = [Overload(each, classes[one]) for one in classes for each in evaluator.candidates.constructors(one)]
        call = (self._in_detail(call) if len(overloads) > 1 else call)._replace(types=[])
        matches, doubt = self._among(call, overloads, None)
        # A class can be copied, and built from nothing, without any constructor being written for that.
        if len(call.passed) == 1 and is_of_the_class(call.passed[0].values):
            matches, doubt = [match for match in matches if is_of_the_class(match.wanted[0])], None
        elif doubt and not call.passed:
            matches, doubt = [], None
        rivals = tuple(evaluator.linked.rivals.runners_up(call, matches, overloads, None))
        named_classes = tuple(Value("definition", *each) for each in classes.items())
        return Choice(named_classes, None, matches, doubt, runners_up=rivals)

    def may_take(self, call: EvaluatedCall, function: Entity) -> bool:
        if any(each.is_spread for each in call.passed) or takes_anything(function):
            return True
        rivals = self._evaluator.linked.rivals
        return any(rivals.may_convert(call, match) for match in self.matches(call, [Overload(function)]))

    def best(self, call: EvaluatedCall, overloads: list[Overload], receiver: Value | None) -> list[Match]:
        """Those that fit, and that no other is sure to beat."""
        return self._unbeaten(call, self.matches(call, overloads), receiver)

    def _among(
        self, call: EvaluatedCall, overloads: list[Overload], receiver: Value | None
    ) -> tuple[list[Match], str | None]:
        is_spread = any(each.is_spread for each in call.passed)
        matches = [] if is_spread else self.matches(call, overloads)
        if best := self._unbeaten(call, matches, receiver):
            return best, None
        # The code compiles, so a macro has changed the number of arguments, or our idea of a type is wrong.
        left = matches or [self._taking_anything(call, each) for each in overloads]
        is_only_choice = len({comparable_signature(match.overload.entity) for match in left}) <= 1
        return left, None if is_only_choice and (matches or is_spread or not left) else ARGUMENTS_DO_NOT_FIT

    def _in_detail(self, call: EvaluatedCall) -> EvaluatedCall:
        """Add to each argument what only a choice between overloads needs: whether it is constant or temporary."""
        evaluator, (scope, position, _) = self._evaluator, call.written.callee
        passed = []
        for written, argument in zip(call.written.arguments, call.passed, strict=True):
            values, mode = argument.values, argument.mode
            if values:
                values = evaluator.linked.constness.applied(call.file, scope, position, written.value, values)
            if written.value[0] == "invocation" and not mode:
                modes = set(map(_mode_of_result, evaluator.invocations.choices(call.file, written.value[1])))
                mode = modes.pop() if len(modes) == 1 else ""
            passed.append(argument._replace(values=values, mode=mode))
        return call._replace(passed=passed)

    def _free_functions(self, call: EvaluatedCall, named: list[Value], first: Entity) -> list[Overload]:
        found = [Overload(each.entity, each.given) for each in named if each.entity]
        return list(dict.fromkeys(found + self._by_arguments(call, first)))

    def _by_arguments(self, call: EvaluatedCall, found: Entity) -> list[Overload]:
        """A bare name is also sought in the namespaces of the arguments' classes, and of their bases."""
        if call.written.callee.expression[0] == "member" or found.kind != "function" or found.file.is_outline:
            return []
        linked = self._evaluator.linked
        values = (
            each for argument in call.passed for value in argument.values or () for each in (value, *value.inside)
        )
        classes = (each.entity for each in values if each.kind == "instance" and each.entity)
        lineage = self._evaluator.hierarchy.lineage
        homes = {linked.namespaces.of(each) for of_class in classes for each in lineage(of_class).classes}
        homes.discard(linked.namespaces.of(found))
        others = linked.lookup.visible_functions(call.file, call.written.callee.position, found.name) if homes else []
        return [Overload(each) for each in others if linked.namespaces.of(each) in homes]

    def matches(self, call: EvaluatedCall, overloads: list[Overload]) -> list[Match]:
        """How well the arguments fit each overload that takes so many."""
        specializations = self._evaluator.linked.specializations
        if call.types:
            overloads = [
                each
                for each in overloads
                if (
                    specializations.fit(each.entity, call.types) != Fit.NONE
                    if specializations.is_one(each.entity)
                    else _type_parameters(each.entity)
                )
            ] or overloads
        passed = [Passed(each.values) for each in call.passed]
        matches = self._evaluator.overloads.matches(call._replace(passed=passed), overloads)
        return [self._with_deductions(call, self._with_modes(call, match)) for match in matches]

    def _with_deductions(self, call: EvaluatedCall, match: Match) -> Match:
        """A template does not apply if two arguments make different types of one of its parameters."""
        fits, sameness = list(match.fits), self._evaluator.linked.conversions.sameness
        deduced: dict[Value, Values] = {}
        for at, (argument, wanted) in enumerate(zip(call.passed, match.wanted, strict=True)):
            if argument.values and len(wanted) == 1 and wanted[0] in match.setting.free:
                earlier = deduced.setdefault(wanted[0], argument.values)
                if sameness(argument.values, earlier) == Fit.NONE:
                    fits[at] = max(fits[at], Fit.UNSURE)
        return match._replace(fits=fits)

    def _with_modes(self, call: EvaluatedCall, match: Match) -> Match:
        fits = list(match.fits)
        for at, (argument, wanted, mode) in enumerate(zip(call.passed, match.wanted, _modes(match), strict=False)):
            is_changed = mode and not any(each.is_constant or each.generic for each in wanted)
            is_constant = any(each.is_constant for each in argument.values or ())
            if (is_changed and mode == LASTING and (is_constant or argument.mode == TEMPORARY)) or (
                is_changed and mode == TEMPORARY and fits[at] == Fit.EXACT and (is_constant or argument.mode == LASTING)
            ):
                fits[at] = Fit.NONE
        return match._replace(fits=fits)

    def _taking_anything(self, call: EvaluatedCall, overload: Overload) -> Match:
        assert call.file.rules.overloading
        setting, count = Setting(call.file.rules.overloading, call.file, [], []), len(call.passed)
        return Match(overload, setting, [UNKNOWN] * count, [Fit.UNSURE] * count)

    def _unbeaten(self, call: EvaluatedCall, matches: list[Match], receiver: Value | None) -> list[Match]:
        fitting = [match for match in matches if Fit.NONE not in match.fits]
        if len(fitting) < 2:
            return fitting
        callee = call.written.callee.expression
        if callee[0] != "member" or callee[1][0] != "invocation":
            fitting = [match for match in fitting if not _takes_a_temporary_object(match)] or fitting
        if receiver and len({_keeps_its_object(match) for match in fitting}) > 1 and self._is_constant(call, receiver):
            fitting = [match for match in fitting if _keeps_its_object(match) or _is_static(match)]
        beaten = [one for one in fitting if any(self._beats(call, other, one) for other in fitting if other is not one)]
        return [one for one in fitting if not any(one is each for each in beaten)] or fitting

    def _beats(self, call: EvaluatedCall, one: Match, other: Match) -> bool:
        """Whether `other` is sure not to be chosen."""
        if _takes_a_temporary_object(one) != _takes_a_temporary_object(other):
            return False  # The object is a call's result, which may or may not be temporary.
        is_better = _keeps_its_object(other) and not _keeps_its_object(one) and not _is_static(one)
        if _keeps_its_object(one) and not _keeps_its_object(other) and not _is_static(other):
            return False
        for at in range(len(call.passed)):
            forwards, backwards = _converts_better(call, one, other, at), _converts_better(call, other, one, at)
            if forwards is None or (backwards and not forwards):
                return False
            is_better = is_better or forwards
        entity = one.overload.entity
        if linking_of(call.file).is_constrained(entity.definition.signature):
            return False  # It may not exist for these types.
        return is_better or self._is_more_special(call, one, other)

    def _is_more_special(self, call: EvaluatedCall, one: Match, other: Match) -> bool:
        linked, own, rival = self._evaluator.linked, one.overload.entity, other.overload.entity
        if one.overload.distance != other.overload.distance and comparable_signature(own) == comparable_signature(
            rival
        ):
            return one.overload.distance < other.overload.distance
        if call.types and linked.specializations.is_one(own):
            return not linked.specializations.is_one(rival) and linked.specializations.fit(own, call.types) == Fit.EXACT
        if not _type_parameters(rival) or linked.specializations.is_one(rival):
            return False
        if not _type_parameters(own):
            return True
        if one.preference.is_spread != other.preference.is_spread:
            return other.preference.is_spread

        def covers(general: Match, special: Match) -> bool:
            sameness, free = linked.conversions.sameness, general.setting.free
            return all(sameness(*pair, free) == Fit.EXACT for pair in zip(special.wanted, general.wanted, strict=True))

        return covers(other, one) and not covers(one, other)

    def _is_constant(self, call: EvaluatedCall, receiver: Value) -> bool:
        """Whether the object of a call may not be changed. That holds for the fields of such an object too."""
        scope, position, callee = call.written.callee
        subject: Expression = callee[1] if callee[0] == "member" and receiver.kind == "instance" else OWN_OBJECT
        return receiver.is_constant or self._evaluator.linked.constness.is_constant(call.file, scope, position, subject)


def _without_ended_macros(call: EvaluatedCall, overloads: list[Overload]) -> list[Overload]:
    """A macro that is written inside a class is found as a member, whether or not it holds at the call."""
    members = [each.entity for each in overloads if each.entity.definition.parent >= 0]
    ended = set(members).difference(in_force(call.file, call.written.callee.position, members))
    return [each for each in overloads if each.entity not in ended] or overloads


def _converts_better(call: EvaluatedCall, one: Match, other: Match, at: int) -> _Better:
    own, rival = one.wanted[at], other.wanted[at]
    own_fit, rival_fit = one.fits[at], other.fits[at]
    if _shape(one, own) != _shape(other, rival):
        if own_fit == Fit.UNSURE or (rival_fit == Fit.UNSURE and own_fit != Fit.EXACT):
            return None
        if own_fit != rival_fit or own_fit != Fit.EXACT:
            return own_fit < rival_fit
    argument = call.passed[at]
    own_mode, rival_mode = (_modes(each)[at : at + 1] for each in (one, other))
    if own_mode != rival_mode and [TEMPORARY] in (own_mode, rival_mode) and [LASTING] in (own_mode, rival_mode):
        is_temporary = Fit.CONVERTED_BY_A_METHOD <= own_fit < Fit.AS_ANYTHING or argument.mode == TEMPORARY
        if is_temporary or not any(each.generic for each in (*own, *rival)):
            return (own_mode == [TEMPORARY]) == is_temporary if is_temporary or argument.mode else None
        return None
    own_constness, rival_constness = _constness(own, own_mode), _constness(rival, rival_mode)
    if own_constness == rival_constness or None in (own_constness, rival_constness):
        return False
    values = argument.values or UNKNOWN
    if own_fit == Fit.UNSURE:
        return None
    return own_constness == _constness(values, [LASTING])


def _mode_of_result(choice: Choice) -> str:
    """What a call gives is temporary, unless its function gives a reference."""
    if choice.constructed:
        return TEMPORARY
    modes = set()
    for match in choice.matches or ():
        function = match.overload.entity
        results = function.file.summary.results.get(function.own_scope())
        written = results[0].expression if results else UNKNOWN_EXPRESSION
        is_reference = written[0] == "operator" and written[1] == REFERENCE
        modes.add("" if written == UNKNOWN_EXPRESSION else LASTING if is_reference else TEMPORARY)
    return modes.pop() if len(modes) == 1 else ""


def _shape(match: Match, values: Values) -> Hashable:
    return shape(match.setting, tuple(each._replace(is_constant=False) for each in values))


def _constness(values: Values, mode: list[str]) -> bool | None:
    """Whether what a pointer or a reference leads to is constant. None for a copy."""
    if values and values[0].kind == "sequence":
        return any(each.is_constant for each in values[0].inside)
    return any(each.is_constant for each in values) if any(mode) else None


def _modes(match: Match) -> list[str]:
    entity = match.overload.entity
    return [each.mode for each in entity.file.summary.parameters.get(entity.own_scope(), ())]


def _type_parameters(function: Entity) -> list[Value]:
    return generics.declared_in(function.file, function.own_scope())


def _keeps_its_object(match: Match) -> bool:
    entity = match.overload.entity
    return linking_of(entity.file).keeps_its_object(entity.definition.signature)


def _takes_a_temporary_object(match: Match) -> bool:
    entity = match.overload.entity
    return linking_of(entity.file).takes_a_temporary_object(entity.definition.signature)


def _is_static(match: Match) -> bool:
    return match.overload.entity.definition.role == "static"
