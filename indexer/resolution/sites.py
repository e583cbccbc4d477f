"""Which definitions one reference leads to, and how sure each of them is."""

from functools import partial
from typing import NamedTuple

from myc.grammars.expressions import BASE_OBJECT_NAME, OWN_CLASS, referenced_name
from myc.indexer.file_summary import Reference
from myc.indexer.resolution.dispatch import Choice
from myc.indexer.resolution.evaluator import Evaluator
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.reasons import AS_A_VALUE, ONE_OF_SEVERAL, ONE_OF_SEVERAL_OVERLOADS, OR_A_SUBCLASS
from myc.indexer.resolution.values import UNKNOWN, Values, flattened


class Site(NamedTuple):
    # The definitions that it leads to, each with the reason for any doubt.
    callees: dict[Entity, str | None]
    # Classes whose subclasses may answer the call instead.
    receivers: list[Entity]
    # Whether the receiver is unknown, so that any method of that name may be meant.
    may_be_any_method: bool
    # Whether the name comes from a module that cannot be found, so that a top-level definition may be meant too.
    may_be_anything: bool
    # The very overloads and constructors that it may run, in the same form. None where they are not told apart.
    overloads: dict[Entity, str | None] | None = None
    # The name of the member that is called, where that was taken from an unknown object.
    picked: str = ""

    def doubts_about(self, overloads: list[Entity], callee: Entity) -> list[str | None]:
        """The doubt, or None, for each of these overloads of a callee that the reference may run."""
        if self.overloads is None:
            return [self.callees[callee]]
        return [self.overloads[each] for each in overloads if each in self.overloads]


# What is said of a reference whose chain of evidence is too long to follow.
_UNREAD = Site({}, [], may_be_any_method=True, may_be_anything=True)


class Sites:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def read(self, file: File, reference: Reference) -> Site:
        return self._evaluator.memo.ask(lambda: self._read(file, reference), _UNREAD)

    def may_take(self, file: File, reference: Reference, overloads: list[Entity]) -> bool:
        """False if none of these functions could take the arguments that the reference passes."""
        if reference.invocation < 0:
            return True
        may_take = partial(self._evaluator.invocations.may_take, file, reference.invocation)
        return self._evaluator.memo.ask(lambda: any(map(may_take, overloads)), True)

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
            is_foreign = value.kind == "foreign" or any(entity.file.is_outline for entity in entities)
            entities = [entity for entity in entities if not entity.file.is_outline]
            # A value that is not the project's does not make a call of the project's own less sure.
            if entities or not is_foreign:
                choices.append([evaluator.classes.representative(entity) for entity in entities])
        return choices

    def _read(self, file: File, reference: Reference) -> Site:
        evaluator = self._evaluator
        scope, position, expression = reference.scope, reference.position, reference.expression
        name = BASE_OBJECT_NAME if expression[0] == "base_object" else referenced_name(expression) or ""
        receivers: Values = ()
        chosen = evaluator.invocations.choices(file, reference.invocation) if reference.invocation >= 0 else None
        if chosen is not None:
            values = tuple(value for choice in chosen for value in choice.named)
            if expression[0] == "member" or file.rules.implied_receivers:
                receivers = tuple(choice.receiver for choice in chosen if choice.receiver and not choice.is_extension)
        elif expression[0] == "member":
            receivers = evaluator.known(file, scope, position, expression[1]) or UNKNOWN
            values = tuple(value for receiver in receivers for value in evaluator.member(receiver, name))
        else:
            values = evaluator.evaluate(file, scope, position, expression)
        values = evaluator.usable(values)
        choices = self.callees_of(values, name)
        callees: dict[Entity, str | None]
        if reference.kind == "value":
            callees = {entity: AS_A_VALUE for choice in choices for entity in choice if entity.kind != "variable"}
            functions = (value for value in values if value.kind == "function" or value.wraps_a_function)
            callees.update((holder, AS_A_VALUE) for function in functions for holder in function.holders)
        elif name == OWN_CLASS and file.rules.own_class_may_differ:
            callees = {entity: OR_A_SUBCLASS for choice in choices for entity in choice}
        else:
            callees = self._for_each_build(file, choices) or self._with_doubts(choices)
        overloads = self._overloads(chosen, callees) if chosen else None
        if reference.kind == "call" and file.rules.linking:
            overloads = evaluator.linked.variants.settle(file, values, chosen or [], callees, overloads)
        if reference.kind == "call":
            for entity, reason in (guess for value in values for guess in value.may_run):
                callees.setdefault(evaluator.classes.representative(entity), reason)
        picked = next((value.picked for value in values if value.picked), "")
        is_vague = any(value.kind in ("unknown", "function") and not value.holders for value in values)
        may_be_any_method = bool(picked) or (bool(receivers) and is_vague)
        if not receivers and file.rules.implicit_self and any(callee.kind == "method" for callee in callees):
            receivers = evaluator.classes.own_object(file, scope)
        open_to_subclasses = [
            receiver.entity
            for receiver in flattened(receivers)
            if receiver.entity and (receiver.kind == "instance" or receiver.may_be_subclass)
            if not receiver.entity.file.is_outline or receiver.entity.kind == "interface"
        ]
        may_be_anything = any(value.kind == "lost" for value in values)
        return Site(callees, open_to_subclasses, may_be_any_method, may_be_anything, overloads, picked)

    def _overloads(self, chosen: list[Choice], callees: dict[Entity, str | None]) -> dict[Entity, str | None] | None:
        """Also adds to `callees` the doubts that hold for all overloads of a name."""
        if all(choice.matches is None for choice in chosen):
            return None
        representative = self._evaluator.classes.representative
        overloads: dict[Entity, str | None] = {}
        for choice in chosen:
            entities = [match.overload.entity for match in choice.matches or ()]
            # Those of one signature in one file are the branches of a conditional compilation, and all are called.
            distinct = {(each.file, each.definition.qualified_name, each.definition.signature) for each in entities}
            if entities and entities[0].file.rules.built_together:
                distinct = {(entities[0].file, "", each.definition.signature) for each in entities}
            doubt = choice.doubt or (ONE_OF_SEVERAL_OVERLOADS if len(distinct) > 1 else None)
            if (of_class := choice.constructed) and of_class.entity:
                of_the_class = callees.get(representative(of_class.entity))
                overloads.update(dict.fromkeys(entities, of_the_class or doubt))
                # A class stands for all of its constructors, unless it is one of them itself.
                if not of_class.entity.lists_parameters():
                    overloads[of_class.entity] = of_the_class
                continue
            names = set(map(representative, entities))
            for name in names.intersection(callees):
                callees[name] = choice.doubt or (doubt if len(names) > 1 else callees[name])
            overloads.update((each, doubt or callees.get(representative(each))) for each in entities)
        return overloads

    def _for_each_build(self, file: File, choices: list[list[Entity]]) -> dict[Entity, str | None]:
        """The callees, if they are one name's definitions for different builds."""
        built_together = file.rules.built_together
        if not built_together or len(choices) < 2 or not all(choices):
            return {}
        if len({choice[-1].name for choice in choices}) > 1:
            return {}
        project = self._evaluator.project
        return {
            each: None for choice in choices for each in choice if built_together(project, file.path, each.file.path)
        }

    def _with_doubts(self, choices: list[list[Entity]]) -> dict[Entity, str | None]:
        """A callee is sure if every choice leads to it, or to an override of it."""
        if len(choices) == 1:
            return dict.fromkeys(choices[0])
        callees: dict[Entity, str | None] = {}
        for choice in choices:
            for entity in choice:
                is_sure = all(self._reaches(other, entity) for other in choices)
                callees[entity] = None if is_sure else ONE_OF_SEVERAL
        return callees

    def _reaches(self, choice: list[Entity], callee: Entity) -> bool:
        if callee in choice:
            return True
        if not choice or callee.kind != "method" or choice[-1].name != callee.name:
            return False
        classes = self._evaluator.classes
        return classes.class_of(callee) in classes.ancestors_of_own_class(choice[-1])
