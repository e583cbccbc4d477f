"""What a call runs, gives back and expects of its arguments, in a language with overloads."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from myc.grammars.expressions import NOTHING, accessor_name, referenced_name
from myc.grammars.overloading import Argument
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution import generics
from myc.indexer.resolution.fitting import Fit
from myc.indexer.resolution.overloads import Call, Match, Overload, Passed
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.values import UNKNOWN, Given, Value, Values, is_found, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator

ONE_OF_SEVERAL_OVERLOADS = "one of several overloads"
ARGUMENTS_DO_NOT_FIT = "the arguments do not seem to fit"
NOT_IMPORTED = "an extension that is not imported here"
MAY_NOT_EXTEND = "the receiver may not be of the extended type"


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

    @property
    def constructed(self) -> Value | None:
        """The class, if it is one that is called."""
        first = self.named[0] if self.named and self.matches is not None else None
        return first if first and first.entity and first.entity.kind not in FUNCTION_KINDS else None


class Invocations:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def choices(self, file: File, key: int) -> list[Choice]:
        """`key` is where the call's arguments start."""
        if key not in file.summary.invocations:
            return [Choice(UNKNOWN)]
        return self._evaluator.memo.once(("choices", file, key), lambda: self._choices(file, key), [])

    def result(self, file: File, key: int) -> Values:
        def compute() -> Values:
            return union(self._result(file, key, choice) for choice in self.choices(file, key))

        return self._evaluator.memo.once(("result", file, key), compute, ())

    def argument(self, file: File, key: int, index: int) -> Values:
        """The type that is expected of an argument."""
        expected = []
        for choice in self.choices(file, key):
            at = index + choice.is_extension
            if (made := choice.constructed) and made.entity and made.entity.kind == "interface":
                # An interface is made from a function, which becomes its one method.
                expected.append(self._evaluator.instance(made))
            for match in choice.matches or ():
                expected.append(generics.substitute(match.wanted[at], self._given(file, key, choice, match, at)))
        return union(expected) or UNKNOWN

    def may_take(self, file: File, key: int, function: Entity) -> bool:
        """Whether a function could take a call's arguments, whatever the receiver is."""
        if function.kind not in FUNCTION_KINDS or not function.file.rules.overloading:
            return True
        call = self._call(file, key)._replace(fixed=[])
        if file.rules.linking:
            return self._evaluator.linked.choosing.may_take(call, function)
        readings = [call]
        if function.definition.role == "extension":
            readings.append(call._replace(passed=[Passed(UNKNOWN), *call.passed]))
        overloads = self._evaluator.overloads
        if function.file.rules.overloading.by_traits:
            return bool(overloads.matches(call, [Overload(function)]))
        return any(overloads.best(overloads.matches(each, [Overload(function)])) for each in readings)

    def name_and_values(self, file: File, key: int) -> tuple[str, list[Value]]:
        """The name that is called, and all that is known of the call's arguments and type arguments."""
        if key not in file.summary.invocations:
            return "", []
        call = self._call(file, key)
        given = (*(each.values or () for each in call.passed), *call.types)
        return referenced_name(call.written.callee.expression) or "", [each for values in given for each in values]

    def _call(self, file: File, key: int) -> Call:
        written = file.summary.invocations[key]
        evaluate = partial(self._evaluator.evaluate, file, written.callee.scope, written.callee.position)

        def read() -> Call:
            passed = [
                _passed(each, None if each.value == NOTHING else evaluate(each.value)) for each in written.arguments
            ]
            types = [generics.trimmed(evaluate(each)) for each in written.type_arguments]
            return Call(file, written, passed, types, generics.declared_around(file, written.callee.scope))

        in_cycle = Call(file, written, [_passed(each, UNKNOWN) for each in written.arguments], [], [])
        return self._evaluator.memo.once(("call", file, key), read, in_cycle)

    def _choices(self, file: File, key: int) -> list[Choice]:
        evaluator, call = self._evaluator, self._call(file, key)
        scope, position, callee = call.written.callee
        if callee[0] == "member":
            _, owner, name = callee
            written = evaluator.evaluate(file, scope, position, owner)
            return [self.on_receiver(call, each, name, written) for each in evaluator.usable(written) or UNKNOWN]
        if callee[0] == "function" and file.rules.implied_receivers:
            return evaluator.bare_calls.choices(call, key, callee[1])
        named = evaluator.known(file, scope, position, callee)
        if callee[0] == "function" and file.rules.accessors and not is_found(named):
            field = evaluator.names.look_up(file, scope, position, accessor_name(callee[1]))
            if is_found(field):
                return [Choice(field, is_accessor=True)]
        first = named[0].entity if named and named[0].kind == "definition" else None
        receiver = (
            evaluator.candidates.implied_receiver(file, scope, first) if first and first.kind == "method" else None
        )
        return [self.among(call, named, receiver)]

    def on_receiver(self, call: Call, receiver: Value, name: str, written: Values) -> Choice:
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

    def among(self, call: Call, named: Values, receiver: Value | None) -> Choice:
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
        may_be_inherited = owner is not None and evaluator.classes.may_inherit_from_outside(owner, name)
        if may_be_inherited and not matches:
            return Choice((Value("absent", owner),), receiver)
        language = call.file.rules.overloading
        is_named_by_labels = language and language.labels_required and any(each.label for each in call.passed)
        has_rivals = may_be_inherited or evaluator.candidates.extensions(call.file.family, name)
        if len(matches) == 1 and (is_named_by_labels or not has_rivals):
            # The code compiles and nothing else can be meant, so it is our idea of a type that is wrong.
            return Choice(_named_by(matches, named), receiver, matches)
        return Choice(_named_by(matches, named) or named, receiver, matches, ARGUMENTS_DO_NOT_FIT)

    def _by_traits(
        self, call: Call, named: Values, receiver: Value | None, overloads: list[Overload], is_open_ended: bool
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

    def _construction(self, call: Call, of_class: Value) -> Choice:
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

    def _as_extension(self, call: Call, receiver: Value, name: str, written: Values) -> Choice | None:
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

    def _result(self, file: File, key: int, choice: Choice) -> Values:
        evaluator = self._evaluator
        if choice.is_accessor:
            return tuple(value._replace(holders=()) for value in choice.named)
        if of_class := choice.constructed:
            if choice.matches and not of_class.given:
                of_class = of_class._replace(given=self._given(file, key, choice, choice.matches[0], None))
            return evaluator.instance(of_class)
        if not choice.matches:
            return union(evaluator.functions.result(file.rules, each, choice.receiver) for each in choice.named)
        results = []
        for match in choice.matches:
            function = Value("definition", match.overload.entity, self._given(file, key, choice, match, None))
            results.append(evaluator.functions.declared_result(function, choice.receiver))
        return union(results)

    def _given(self, file: File, key: int, choice: Choice, match: Match, before: int | None) -> Given:
        """What the type parameters stand for. Only the callbacks before some argument may tell what that one is."""
        evaluator, entity = self._evaluator, match.overload.entity
        own = generics.declared_in(entity.file, entity.own_scope())
        if (of_class := choice.constructed) and of_class.entity and not of_class.given:
            own = list(dict.fromkeys(own + evaluator.classes.type_parameters(of_class.entity)))
        language, owner = file.rules.overloading, choice.receiver
        if (
            language
            and language.by_traits
            and owner
            and owner.kind == "definition"
            and owner.entity
            and not owner.given
        ):
            # In `Stack::new(item)`, the arguments also tell what the type's own parameters are.
            own += evaluator.classes.type_parameters(owner.entity)
        if not own:
            return match.overload.given
        call = self._call(file, key)
        found = dict(zip(own, call.types if not choice.constructed else (), strict=False))
        passed = [(choice.receiver,) if choice.receiver else UNKNOWN] * choice.is_extension
        passed += [argument.values or () for argument in call.passed]
        for index, (wanted, actual) in enumerate(zip(match.wanted, passed, strict=True)):
            is_callback = any(value.kind == "function" for value in actual)
            if not is_callback or before is None or index < before:
                evaluator.inference.add(file.rules, own, wanted, actual, found)
        for parameter in own:
            found.setdefault(parameter, generics.substitute(evaluator.usable((parameter,)), ((parameter, UNKNOWN),)))
        return (*found.items(), *match.overload.given)


def _as_overridden(match: Match, overloads: list[Overload]) -> Match:
    """An override inherits the default values of parameters, so it takes whatever the method that it overrides does."""
    own = match.overload
    alike = (each for each in overloads if each.entity.definition.signature == own.entity.definition.signature)
    return match._replace(overload=next((each for each in alike if each.distance < own.distance), own))


def _named_by(matches: list[Match], named: Values) -> Values:
    """The functions that were matched, reached through the same variables as what the call named."""
    holders = named[0].holders if named else ()
    return tuple(Value("definition", match.overload.entity, holders=holders) for match in matches)


def _passed(argument: Argument, values: Values | None) -> Passed:
    return Passed(values, argument.label, argument.is_trailing, argument.mode, argument.is_spread)
