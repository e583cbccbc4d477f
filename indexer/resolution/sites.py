"""Which definitions one reference leads to, and how sure each of them is."""

from typing import NamedTuple

from myc.grammars.expressions import BASE_OBJECT_NAME, OWN_CLASS, referenced_name
from myc.indexer.file_summary import Reference
from myc.indexer.resolution.evaluator import Evaluator
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.values import UNKNOWN, Value, Values, flattened

AS_A_VALUE = "passed as a value"


class Site(NamedTuple):
    # The definitions that it leads to, each with the reason for any doubt.
    callees: dict[Entity, str | None]
    # Classes whose subclasses may answer the call instead.
    receivers: list[Entity]
    # Whether the receiver is unknown, so that any method of that name may be meant.
    may_be_any_method: bool
    # Whether the name comes from a module that cannot be found, so that a top-level definition may be meant too.
    may_be_anything: bool


# What is said of a reference whose chain of evidence is too long to follow.
_UNREAD = Site({}, [], may_be_any_method=True, may_be_anything=True)


class Sites:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def read(self, file: File, reference: Reference) -> Site:
        return self._evaluator.memo.ask(lambda: self._read(file, reference), _UNREAD)

    def callees_of(self, values: Values, name: str) -> list[list[Entity]]:
        """For each choice, the definitions that calling it counts for: the variables on the way, and then the end."""
        evaluator = self._evaluator
        choices = []
        for value in (called for each in values for called in evaluator.callable(each)):
            entities = list(value.holders)
            if value.kind == "base_object" and value.entity:
                entities += evaluator.hierarchy.lineage(value.entity).classes[1:2]
            elif value.kind == "definition" and value.entity and (not value.returned or value.entity.name == name):
                # A returned function counts only under its own name. A search for its callers would not find it under
                # another, and the two directions must agree.
                entities.append(value.entity)
            # A value that is not the project's does not make a call of the project's own less sure.
            if entities or value.kind != "foreign":
                choices.append([evaluator.classes.representative(entity) for entity in entities])
        return choices

    def _read(self, file: File, reference: Reference) -> Site:
        evaluator = self._evaluator
        scope, position, expression = reference.scope, reference.position, reference.expression
        name = BASE_OBJECT_NAME if expression[0] == "base_object" else referenced_name(expression) or ""
        receivers: Values = ()
        if expression[0] == "member":
            receivers = evaluator.known(file, scope, position, expression[1]) or UNKNOWN
            values = tuple(value for receiver in receivers for value in evaluator.member(receiver, name))
        else:
            values = evaluator.evaluate(file, scope, position, expression)
        values = evaluator.usable(values)
        argument_count = file.summary.argument_counts.get(position)
        if argument_count is not None:
            values = tuple(self._method_taking(value, argument_count) for value in values)
        choices = self.callees_of(values, name)
        callees: dict[Entity, str | None]
        if reference.kind == "value":
            callees = {entity: AS_A_VALUE for choice in choices for entity in choice if entity.kind != "variable"}
        elif name == OWN_CLASS and file.rules.own_class_may_differ:
            callees = {entity: "or a subclass" for choice in choices for entity in choice}
        else:
            callees = self._with_doubts(choices)
        may_be_any_method = bool(receivers) and any(
            value.kind in ("unknown", "function") and not value.holders for value in values
        )
        if not receivers and file.rules.implicit_self and any(callee.kind == "method" for callee in callees):
            receivers = evaluator.classes.own_object(file, scope)
        open_to_subclasses = [
            receiver.entity
            for receiver in flattened(receivers)
            if receiver.entity and (receiver.kind == "instance" or receiver.may_be_subclass)
        ]
        return Site(callees, open_to_subclasses, may_be_any_method, any(value.kind == "lost" for value in values))

    def _with_doubts(self, choices: list[list[Entity]]) -> dict[Entity, str | None]:
        """A callee is sure if every choice leads to it, or to an override of it."""
        if len(choices) == 1:
            return dict.fromkeys(choices[0])
        callees: dict[Entity, str | None] = {}
        for choice in choices:
            for entity in choice:
                is_sure = all(self._reaches(other, entity) for other in choices)
                callees[entity] = None if is_sure else "one of several candidates"
        return callees

    def _reaches(self, choice: list[Entity], callee: Entity) -> bool:
        if callee in choice:
            return True
        if not choice or callee.kind != "method" or choice[-1].name != callee.name:
            return False
        classes = self._evaluator.classes
        return classes.class_of(callee) in classes.ancestors_of_own_class(choice[-1])

    def _method_taking(self, value: Value, argument_count: int) -> Value:
        """The nearest class's method of this name that has an overload for so many arguments, or else `value`."""
        if value.kind != "definition" or value.entity is None or value.entity.kind != "method":
            return value
        methods = [value]
        for base in self._evaluator.classes.ancestors_of_own_class(value.entity):
            methods += self._evaluator.member(Value("instance", base), value.entity.name)
        for method in methods:
            if method.kind == "definition" and method.entity and argument_count in _parameter_counts(method.entity):
                return method
        return value


def _parameter_counts(method: Entity) -> list[int]:
    """How many parameters each overload of a method has."""
    summary = method.file.summary
    scopes = (summary.scope_of.get(overload.number, -1) for overload in method.overloads())
    return [len(summary.parameter_types.get(scope, ())) for scope in scopes]
