"""Choose what a call runs: one of the methods, extensions or constructors that have its name."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from myc.grammars.expressions import accessor_name
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution.fitting import Fit
from myc.indexer.resolution.overloads import EvaluatedCall, Match, Overload, Passed
from myc.indexer.resolution.reasons import ARGUMENTS_DO_NOT_FIT, MAY_NOT_EXTEND, NOT_IMPORTED, ONE_OF_SEVERAL_OVERLOADS
from myc.indexer.resolution.values import Value, Values, is_found

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Choice(NamedTuple):
    """What a call leads to, on one of the receivers that it may have."""

    # The function, class or other value that is named.
    named: Values
    receiver: Value | None = None
    # The overloads or constructors that it may run. None where it names neither a function nor a class.
    matches: list[Match] | None = None
    # Why even a lone match is not certain.
    doubt: str | None = None
    # Whether the receiver is passed as the first argument.
    is_extension: bool = False
    # Whether `named` is the field that a generated method gives.
    is_accessor: bool = False
    # The overloads that lost to `matches` on evidence which is not certain, each with the reason why it still may run.
    runners_up: tuple[tuple[Overload, str], ...] = ()

    @property
    def constructed(self) -> Value | None:
        """The class, if it is one that is called."""
        first = self.named[0] if self.named and self.matches is not None else None
        return first if first and first.entity and first.entity.kind not in FUNCTION_KINDS else None


class Dispatch:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def on_receiver(self, call: EvaluatedCall, receiver: Value, name: str, written: Values) -> Choice:
        """`written` is the receiver before its type parameters gave way to their bounds."""
        evaluator = self._evaluator
        choice = self.among(call, evaluator.usable(evaluator.member(receiver, name)), receiver)
        if choice.matches and not choice.doubt:
            return choice
        if receiver.entity and receiver.entity.file.rules.accessors and not call.passed:
            field = evaluator.member(receiver, accessor_name(name))
            if is_found(field):
                return Choice(field, receiver, is_accessor=True)
        # A property does not hide an extension of its name from a call, unless it holds a function.
        may_be_callable = is_found(choice.named) and any(each.kind != "instance" for each in choice.named)
        if choice.matches is None and may_be_callable and not call.file.rules.implied_receivers:
            return choice
        return self._as_extension(call, receiver, name, written) or choice

    def among(self, call: EvaluatedCall, named: Values, receiver: Value | None) -> Choice:
        """Choose among the overloads of what a call names."""
        evaluator = self._evaluator
        definitions = [each for each in named if each.entity and each.kind in ("definition", "base_object")]
        if not definitions or len(definitions) < len(named):
            return Choice(named, receiver)
        functions = [each for each in definitions if each.entity and each.entity.kind in FUNCTION_KINDS]
        if call.file.rules.linking:
            choosing = evaluator.linked.choosing
            return (
                choosing.function(call, functions, receiver) if functions else choosing.construction(call, definitions)
            )
        if not functions:
            return self._construction(call, definitions[0]) if len(definitions) == 1 else Choice(named, receiver)
        return self._function(call, named, functions, receiver)

    def _function(self, call: EvaluatedCall, named: Values, functions: list[Value], receiver: Value | None) -> Choice:
        evaluator = self._evaluator
        assert functions[0].entity
        name = functions[0].entity.name
        overloads = evaluator.candidates.methods(receiver, name) if receiver else []
        if not overloads:
            overloads = list(dict.fromkeys(each for one in functions for each in evaluator.candidates.functions(one)))
        if call.file.rules.implied_receivers:
            overloads = [each for each in overloads if each.entity.definition.role != "extension"]
        language = call.file.rules.overloading
        if language and language.by_traits:
            return self._by_traits(call, named, receiver, overloads, is_open_ended=name in language.open_ended)
        matches = evaluator.overloads.matches(call, overloads)
        if best := evaluator.overloads.best(matches):
            if call.file.rules.implied_receivers:
                best = [_as_overridden(match, overloads) for match in best]
            return Choice(_named_by(best, named), receiver, best)
        owner = receiver.entity if receiver else None
        may_be_inherited = owner is not None and evaluator.members.may_inherit_from_outside(owner, name)
        if may_be_inherited and not matches:
            return Choice((Value("absent", owner),), receiver)
        is_named_by_labels = language and language.labels_required and any(each.label for each in call.passed)
        has_rivals = may_be_inherited or evaluator.candidates.extensions(call.file.family, name)
        if len(matches) == 1 and (is_named_by_labels or not has_rivals):
            # The code compiles and nothing else can be meant, so it is our idea of a type that is wrong.
            return Choice(_named_by(matches, named), receiver, matches)
        return Choice(_named_by(matches, named) or named, receiver, matches, ARGUMENTS_DO_NOT_FIT)

    def _by_traits(
        self, call: EvaluatedCall, named: Values, receiver: Value | None, overloads: list[Overload], is_open_ended: bool
    ) -> Choice:
        """The type's own method goes first, then those that implement traits, and then the traits' own."""
        is_outlined = bool(receiver and receiver.entity and receiver.entity.file.is_outline)

        def rank(match: Match) -> tuple[int, bool]:
            method, _, distance = match.overload
            is_fallback = method.definition.role == "fallback"
            # An outline may keep a type's own methods in a base that it shares with other types.
            return -1 if is_outlined and method.file.is_outline and not is_fallback else distance, is_fallback

        matches = self._evaluator.overloads.matches(call, overloads)
        if not matches:
            # `Type::method(object)` has one argument more than the method lists.
            is_an_object = receiver and receiver.kind == "instance"
            return Choice(named, receiver, [], ARGUMENTS_DO_NOT_FIT) if is_an_object else Choice(named, receiver)
        first = min(map(rank, matches))
        matches = [match for match in matches if rank(match) == first]
        best = self._evaluator.overloads.best(matches)
        may_be_another = not best or (is_outlined and any(Fit.UNSURE in match.fits for match in best))
        doubt = ONE_OF_SEVERAL_OVERLOADS if is_open_ended and may_be_another else None
        return Choice(_named_by(best or matches, named), receiver, best or matches, doubt)

    def _construction(self, call: EvaluatedCall, of_class: Value) -> Choice:
        evaluator = self._evaluator
        assert of_class.entity
        if of_class.kind == "base_object":
            bases = evaluator.hierarchy.lineage(of_class.entity).classes[1:2]
            if not bases:
                return Choice((of_class,))
            of_class = Value("definition", bases[0], evaluator.inference.type_arguments(of_class))
        elif call.types:
            of_class = evaluator.applied(of_class, tuple(call.types))
        assert of_class.entity
        language = of_class.entity.file.rules.overloading
        inherits = language and language.inherits_constructors
        makers = evaluator.hierarchy.lineage(of_class.entity).classes if inherits else [of_class.entity]
        overloads = [
            Overload(each, of_class.given, distance)
            for distance, maker in enumerate(makers)
            for each in evaluator.candidates.constructors(maker)
        ]
        matches = evaluator.overloads.matches(call._replace(types=[]), overloads)
        if best := evaluator.overloads.best(matches):
            return Choice((of_class,), None, best)
        return Choice((of_class,), None, matches, ARGUMENTS_DO_NOT_FIT if len(matches) > 1 else None)

    def _as_extension(self, call: EvaluatedCall, receiver: Value, name: str, written: Values) -> Choice | None:
        evaluator, file = self._evaluator, call.file
        if receiver.kind == "definition" and file.rules.implied_receivers:
            # A class's name stands for its only object, or for its companion.
            receiver, written = receiver._replace(kind="instance"), ()
        is_an_object = receiver.kind not in ("definition", "module", "lost") and not receiver.is_library
        extensions = evaluator.candidates.extensions(file.family, name) if is_an_object else []
        if not extensions:
            return None
        scope, position, _ = call.written.callee
        # A receiver is otherwise known by its bound, but an extension may ask for the type parameter itself.
        first = written if len(written) == 1 else (receiver,)
        if receiver.kind == "unknown" and not first[0].generic:
            return None
        with_receiver = call._replace(passed=[Passed(first), *call.passed])
        visible = [each for each in extensions if evaluator.candidates.is_visible(file, scope, position, each)]
        for pool, doubt in ((visible, None), (extensions, NOT_IMPORTED)):
            # Two files may each have a private extension of one name, so the nearer one is preferred.
            overloads = [Overload(each, distance=each.file is not file) for each in pool]
            if best := evaluator.overloads.best(evaluator.overloads.matches(with_receiver, overloads)):
                # One of the project's that surely applies goes before the library's.
                own = [match for match in best if not match.overload.entity.file.is_outline]
                best = own if any(match.fits[0] < Fit.UNSURE for match in own) else best
                if not doubt and all(match.fits[0] == Fit.UNSURE for match in best):
                    doubt = MAY_NOT_EXTEND
                return Choice(_named_by(best, ()), first[0], best, doubt, is_extension=True)
        return None


def _as_overridden(match: Match, overloads: list[Overload]) -> Match:
    """An override inherits the default values of parameters, so it takes whatever the method that it overrides does."""
    own = match.overload
    alike = (each for each in overloads if each.entity.definition.signature == own.entity.definition.signature)
    return match._replace(overload=next((each for each in alike if each.distance < own.distance), own))


def _named_by(matches: list[Match], named: Values) -> Values:
    """The functions that were matched, reached through the same variables as what the call named."""
    holders = named[0].holders if named else ()
    return tuple(Value("definition", match.overload.entity, holders=holders) for match in matches)
