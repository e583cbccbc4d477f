"""What a call without a receiver runs, in a language with `Rules.implied_receivers`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.indexer.file_summary import FILE_END, MODULE
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution.dispatch import Choice
from myc.indexer.resolution.fitting import Fit
from myc.indexer.resolution.overloads import EvaluatedCall, Match, Overload
from myc.indexer.resolution.reasons import ARGUMENTS_DO_NOT_FIT
from myc.indexer.resolution.values import LIBRARY, UNKNOWN, Value, flattened, is_found

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class BareCalls:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def choices(self, call: EvaluatedCall, key: int, name: str) -> list[Choice]:
        """The first reading that is sure, or else the first that leads anywhere."""
        passed_over: list[list[Choice]] = []
        for chosen in self._readings(call, name):
            if all(map(_is_sure, chosen)):
                break
            passed_over.append(chosen)
        else:
            chosen = next((each for each in passed_over if any(is_found(one.named) for one in each)), passed_over[-1])
        is_behind_unknown = any(one.receiver == UNKNOWN[0] for each in passed_over for one in each)
        if is_behind_unknown and self._has_rivals(call, key, name, chosen):
            return [*chosen, Choice((Value("unknown", picked=name),))]
        return chosen

    def _readings(self, call: EvaluatedCall, name: str) -> Iterator[list[Choice]]:
        evaluator, file = self._evaluator, call.file
        scope, position, _ = call.written.callee
        if (local := evaluator.receivers.local(file, scope, position, name)) is not None:
            yield [evaluator.dispatch.among(call, evaluator.usable(local), None)]
        for written in evaluator.receivers.around(file, scope, position):
            usable = flattened(evaluator.usable(written))
            on_each = [evaluator.dispatch.on_receiver(call, each, name, written) for each in usable]
            # One object that is of several types needs only one of them to have the method.
            sure = [each for each in on_each if _is_sure(each)]
            yield sure[:1] if sure and len(written) == 1 else on_each
        yield self._at_top_level(call, name)

    def _at_top_level(self, call: EvaluatedCall, name: str) -> list[Choice]:
        """Functions of one name may lie in many files, and may share that name with a class."""
        evaluator, file = self._evaluator, call.file
        found = evaluator.receivers.top_level.definitions(file, name)
        plain = [(each, distance) for each, distance in found.items() if each.definition.role != "extension"]
        overloads = [Overload(each, (), distance) for each, distance in plain if each.kind in FUNCTION_KINDS]
        classes = [Value("definition", each) for each, _ in plain if each.kind not in FUNCTION_KINDS]
        matches = evaluator.overloads.matches(call, overloads)
        best = evaluator.overloads.best(matches)
        choices = [_among(best, None)] if best else []
        if classes and not any(max(match.fits, default=Fit.EXACT) < Fit.UNSURE for match in best):
            made = evaluator.dispatch.among(call, (classes[0],), None)
            if not best or evaluator.overloads.best(made.matches or []):
                choices.append(made)
        if choices:
            return choices
        if matches:
            return [_among(matches, ARGUMENTS_DO_NOT_FIT if len(found) > 1 else None)]
        return [Choice(LIBRARY if found else evaluator.usable(evaluator.names.look_up(file, MODULE, FILE_END, name)))]

    def _has_rivals(self, call: EvaluatedCall, key: int, name: str, chosen: list[Choice]) -> bool:
        """Whether a receiver that is not known could have another method for the call."""
        evaluator, file = self._evaluator, call.file
        taken = {each.entity.definition.qualified_name for one in chosen for each in one.named if each.entity}
        methods = (each for each in evaluator.project.definitions_named(name, file.family) if each.kind == "method")
        rivals = (each for last in methods if last.definition.qualified_name not in taken for each in last.overloads())
        return any(evaluator.invocations.may_take(file, key, each) for each in rivals)


def _among(matches: list[Match], doubt: str | None) -> Choice:
    return Choice(tuple(Value("definition", match.overload.entity) for match in matches), None, matches, doubt)


def _is_sure(choice: Choice) -> bool:
    """Whether it is something that can be called, and can take the arguments."""
    is_callable = choice.matches or choice.constructed or any(each.kind == "function" for each in choice.named)
    return bool(is_callable) and not choice.doubt
