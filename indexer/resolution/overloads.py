"""Choose among overloads: by the number and labels of the arguments, and then by what is known of their types.

An overload is dropped only if it cannot take the arguments, or if another is sure to fit them better.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from myc.grammars.overloading import Overloading
from myc.indexer.file_summary import Invocation, Taken
from myc.indexer.resolution import generics
from myc.indexer.resolution.fitting import Fit, Setting, shape
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.values import UNKNOWN, Given, Value, Values, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Passed(NamedTuple):
    """One argument, evaluated."""

    # None for a literal null.
    values: Values | None
    label: str = ""
    is_trailing: bool = False
    mode: str = ""
    is_spread: bool = False


class EvaluatedCall(NamedTuple):
    file: File
    written: Invocation
    passed: list[Passed]
    # Its type arguments, and the type parameters of the code around it.
    types: list[Values]
    fixed: list[Value]


class Overload(NamedTuple):
    # A function, or a class that lists its constructor's parameters itself.
    entity: Entity
    # What the type parameters of its class stand for.
    given: Given = ()
    # How many classes lie between the receiver's and its own.
    distance: int = 0


class Preference(NamedTuple):
    """Decides between overloads that fit equally well. The lower is preferred."""

    is_spread: bool = False
    is_generic: bool = False
    defaults_used: int = 0
    distance: int = 0


class Match(NamedTuple):
    overload: Overload
    setting: Setting
    # For each argument, the type of the parameter that takes it, and how well it fits.
    wanted: list[Values]
    fits: list[int]
    preference: Preference = Preference()


class Overloads:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def matches(self, call: EvaluatedCall, overloads: list[Overload]) -> list[Match]:
        """A match for each overload that takes so many arguments, and so many type arguments."""
        language = call.file.rules.overloading
        assert language
        found = (self._match(language, call, overload) for overload in overloads)
        return [match for match in found if match]

    def best(self, matches: list[Match]) -> list[Match]:
        """Those that may be the one that is called. None of them, if no overload takes such arguments."""
        fitting = [match for match in matches if Fit.NONE not in match.fits]
        if len(fitting) < 2:
            return fitting
        is_sure_without = any(
            not each.preference.is_spread and max(each.fits, default=0) < Fit.UNSURE for each in fitting
        )
        if is_sure_without and fitting[0].setting.language.spreads_last:
            fitting = [match for match in fitting if not match.preference.is_spread]
        unbeaten = [one for one in fitting if not any(self._beats(other, one) for other in fitting if other is not one)]
        return unbeaten or fitting

    def _match(self, language: Overloading, call: EvaluatedCall, overload: Overload) -> Match | None:
        passed, types = call.passed, call.types
        entity, fitting = overload.entity, self._evaluator.fitting
        summary, scope = entity.file.summary, entity.own_scope()
        parameters = summary.parameters.get(scope, [])
        if entity.file.rules.linking:
            parameters = self._evaluator.linked.headings.parameters(entity, len(passed))
        places = _places(language, parameters, passed)
        own = generics.declared_in(entity.file, scope)
        if places is None or (types and own and len(types) > len(own)):
            return None
        if types and language.generic_namesakes and len(types) != len(own):
            return None
        setting = Setting(language, call.file, call.fixed, own[len(types) :])
        given = (*zip(own, types, strict=False), *overload.given)
        wanted, fits = [], []
        is_spread = any(parameter.is_variadic for parameter in parameters)
        for argument, place in zip(passed, places, strict=True):
            whole = generics.substitute(
                self._evaluator.placed(entity.file, summary.parameter_types[scope][place]), given
            )
            choices = [whole]
            if parameters[place].is_variadic:
                items = union(self._evaluator.containers.item(entity.file.rules, each) for each in whole) or UNKNOWN
                # A lone argument may be the whole collection.
                choices = [whole] if argument.is_spread else [items, whole] if places.count(place) == 1 else [items]
            if argument.values is None:
                rated = [(fitting.fit_of_null(setting, choice), choice) for choice in choices]
            else:
                rated = [(fitting.fit(setting, argument.values, choice), choice) for choice in choices]
            fit, choice = min(rated, key=lambda each: each[0])
            is_spread = is_spread and not (parameters[place].is_variadic and choice is whole)
            wanted.append(choice)
            fits.append(fit)
        if language.infers_from_arguments and not generics.may_mention_all(wanted, setting.free):
            fits = [Fit.NONE] * len(fits)
        defaults = sum(each.is_optional for at, each in enumerate(parameters) if at not in places)
        return Match(overload, setting, wanted, fits, Preference(is_spread, bool(own), defaults, overload.distance))

    def _beats(self, one: Match, other: Match) -> bool:
        """Whether `other` is sure not to be chosen, because `one` fits wherever it does and is preferred."""
        is_better = False
        for own, own_fit, rival, rival_fit in zip(one.wanted, one.fits, other.wanted, other.fits, strict=True):
            if shape(one.setting, own) == shape(other.setting, rival):
                continue
            if own_fit == Fit.UNSURE or own_fit > rival_fit or (rival_fit == Fit.UNSURE and own_fit != Fit.EXACT):
                return False
            if own_fit < rival_fit or self._is_narrower(one, own, other, rival):
                is_better = True
            elif own_fit != Fit.EXACT or self._is_narrower(other, rival, one, own):
                return False
        return is_better or one.preference < other.preference

    def _is_narrower(self, one: Match, own: Values, other: Match, rival: Values) -> bool:
        """Whether a parameter's type fits its rival's, and not the other way round."""
        fitting = self._evaluator.fitting
        forwards = fitting.fit(other.setting._replace(file=one.overload.entity.file), own, rival)
        backwards = fitting.fit(one.setting._replace(file=other.overload.entity.file), rival, own)
        return forwards < Fit.UNSURE <= backwards


def _places(language: Overloading, parameters: list[Taken], passed: list[Passed]) -> list[int] | None:
    """The position of the parameter that takes each argument. None if they cannot all be placed, or one is lacking."""
    places: list[int] = []
    following = 0
    for argument in passed:
        if argument.is_trailing:
            # Where arguments keep their order, a block is for the first parameter that still needs one.
            needy = (at for at in range(following, len(parameters)) if not parameters[at].is_optional)
            place = next(needy, len(parameters) - 1) if language.labels_required else len(parameters) - 1
        elif language.labels_required:
            place = _next_labelled(parameters, following, argument.label, places)
        elif argument.label:
            place = next((at for at, each in enumerate(parameters) if each.label == argument.label), -1)
        else:
            place = following
        if not 0 <= place < len(parameters) or (place in places and not parameters[place].is_variadic):
            return None
        if argument.mode != parameters[place].mode or (argument.is_spread and not parameters[place].is_variadic):
            return None
        places.append(place)
        following = place if parameters[place].is_variadic else place + 1
    lacking = (each for at, each in enumerate(parameters) if at not in places)
    return places if all(each.is_optional or each.is_variadic for each in lacking) else None


def _next_labelled(parameters: list[Taken], start: int, label: str, places: list[int]) -> int:
    """Arguments keep their order, but may pass over parameters. Only the first for a variadic one has its label."""
    if not label and start in places:
        return start
    return next((at for at in range(start, len(parameters)) if parameters[at].label == label), -1)
