"""What the evidence says about one reference, and which other definitions it might still reach."""

from __future__ import annotations

from typing import NamedTuple

from myc.grammars.expressions import OWN_CLASS, last_name
from myc.indexer.file_summary import IS_CALL, KIND, NAME, PARENT, QUALIFIED_NAME, VALUE, Reference
from myc.indexer.records import CLASS_KINDS
from myc.indexer.resolution.evaluator import Evaluator
from myc.indexer.resolution.project import File
from myc.indexer.resolution.values import UNKNOWN, Entity, Value, Values, kind_of, name_of, role_of

AS_A_VALUE = "passed as a value"
ONLY_THE_NAME = "only the name fits"


class Site(NamedTuple):
    # The definitions that it leads to, each with the reason for any doubt.
    callees: dict[Entity, str | None]
    # Classes whose subclasses may answer the call instead.
    receivers: list[Entity]
    # Whether any method of that name may be meant, or any definition at all.
    any_method: bool
    anything: bool


# Where the chain of evidence is too long to follow.
_UNREAD = Site({}, [], any_method=True, anything=True)


class Sites:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def read(self, file: File, reference: Reference) -> Site:
        return self._evaluator.memo.ask(lambda: self._read(file, reference), _UNREAD)

    def by_name(self, site: Site, namesake: Entity, reference: Reference) -> str | None:
        """Why a reference that does not lead to this definition might still reach it."""
        otherwise: str | None = ONLY_THE_NAME
        return self._evaluator.memo.ask(lambda: self._by_name(site, namesake, reference), otherwise)

    def callees_of(self, values: Values, name: str) -> list[list[Entity]]:
        """For each choice, the definitions that a call of it counts for: variables on the way, then the end."""
        choices = []
        for value in (called for each in values for called in self._evaluator.callable(each)):
            entities = list(value.holders)
            if value.kind == "super" and value.entity:
                entities += self._evaluator.hierarchy.lineage(value.entity).classes[1:2]
            elif value.kind == "definition" and value.entity and (not value.returned or name_of(value.entity) == name):
                entities.append(value.entity)
            # A value that is not the project's does not make a call of the project's own less sure.
            if entities or value.kind != "foreign":
                choices.append([self.first_among_equals(entity) for entity in entities])
        return choices

    def first_among_equals(self, entity: Entity) -> Entity:
        """Overloads, the parts of a class, and a getter with its setter are one callee."""
        file, position = self._evaluator.classes.whole(entity)
        return file, file.by_qualified_name[file.facts.definitions[position][QUALIFIED_NAME]]

    def _read(self, file: File, reference: Reference) -> Site:
        evaluator = self._evaluator
        _, scope, position, expression, is_call = reference
        name = expression[-1]
        receivers: Values = ()
        if expression[0] == "member":
            receivers = evaluator.known(file, scope, position, expression[1]) or UNKNOWN
            values = tuple(value for receiver in receivers for value in evaluator.member(receiver, name))
        else:
            values = evaluator.evaluate(file, scope, position, expression)
        values = evaluator.usable(values)
        if position in file.facts.argument_counts:
            values = tuple(self._overload(value, file.facts.argument_counts[position]) for value in values)
        choices = self.callees_of(values, name)
        if not is_call:
            callees: dict[Entity, str | None] = {
                entity: AS_A_VALUE for choice in choices for entity in choice if kind_of(entity) != "variable"
            }
        elif name == OWN_CLASS and file.rules.own_class_may_differ:
            callees = {entity: "or a subclass" for choice in choices for entity in choice}
        else:
            callees = self._with_doubts(choices)
        is_vague = bool(receivers) and any(
            value.kind in ("unknown", "function") and not value.holders for value in values
        )
        if not receivers and file.rules.implicit_self and any(kind_of(callee) == "method" for callee in callees):
            receivers = evaluator.classes.own_object(file, scope)
        return Site(
            callees,
            [each.entity for each in _flattened(receivers) if each.entity and (each.kind == "instance" or each.detail)],
            any_method=is_vague,
            anything=any(value.kind == "lost" for value in values),
        )

    def _with_doubts(self, choices: list[list[Entity]]) -> dict[Entity, str | None]:
        """A callee is sure if every choice leads to it, or to an override of it."""
        if len(choices) == 1:
            return dict.fromkeys(choices[0])
        return {
            entity: None if all(self._reaches(other, entity) for other in choices) else "one of several candidates"
            for choice in choices
            for entity in choice
        }

    def _reaches(self, choice: list[Entity], callee: Entity) -> bool:
        if callee in choice or not choice or kind_of(callee) != "method" or name_of(choice[-1]) != name_of(callee):
            return callee in choice
        return self._evaluator.classes.class_of(callee) in self._ancestors(choice[-1])

    def _ancestors(self, method: Entity) -> list[Entity]:
        own_class = self._evaluator.classes.class_of(method)
        return self._evaluator.hierarchy.lineage(own_class).classes[1:] if own_class else []

    def _overload(self, value: Value, count: int) -> Value:
        """The nearest method of a name that takes this many arguments, or else the nearest."""
        if value.kind != "definition" or value.entity is None or kind_of(value.entity) != "method":
            return value
        name = name_of(value.entity)
        inherited = (self._evaluator.member(Value("instance", base), name) for base in self._ancestors(value.entity))
        for method in (value, *(method for methods in inherited for method in methods)):
            if method.kind == "definition" and method.entity:
                file, position = method.entity
                twins = file.twins[file.facts.definitions[position][QUALIFIED_NAME]]
                if any(len(file.facts.signatures.get(file.scope_of.get(at, -1), ())) == count for at in twins):
                    return method
        return value

    def _by_name(self, site: Site, namesake: Entity, reference: Reference) -> str | None:
        file, position = namesake
        _, _, kind, _, _, parent, owner, role = file.facts.definitions[position]
        is_member = kind == "method" or (kind in CLASS_KINDS and parent in file.facts.members)
        name_fits = (site.any_method and is_member) or (site.anything and (is_member or parent < 0))
        if not reference[IS_CALL]:
            # Most attributes that are passed on are data, so the name must be one that only functions have.
            return AS_A_VALUE if name_fits and self._is_never_data(namesake) else None
        if site.receivers and (reason := self._through_receivers(site.receivers, namesake)):
            return reason
        if name_fits:
            return ONLY_THE_NAME
        if site.callees or not file.rules.open_classes:
            return None
        is_extension = role == "extension" or (owner and self._evaluator.classes.class_of(namesake) is None)
        return ONLY_THE_NAME if is_extension else None

    def _is_never_data(self, namesake: Entity) -> bool:
        return role_of(namesake) != "getter" and self._evaluator.project.only_functions_are_named(name_of(namesake))

    def _through_receivers(self, receivers: list[Entity], namesake: Entity) -> str | None:
        implicit = namesake[0].rules.implicit_interfaces
        ancestors = self._ancestors(namesake)
        # Where interfaces are met implicitly, embedding a struct overrides nothing.
        if any(each in ancestors and not (implicit and kind_of(each) == "struct") for each in receivers):
            return "through a base class"
        if not implicit and self._is_mixed_into(namesake, receivers):
            return "through a mixin"
        if kind_of(namesake) == "method" and any(self._may_implement(namesake, each) for each in receivers):
            return "through an interface"
        return None

    def _is_mixed_into(self, method: Entity, receivers: list[Entity]) -> bool:
        """Whether some class gets this method from one base, and descends from a receiver by another."""
        evaluator = self._evaluator
        if not (own_class := evaluator.classes.class_of(method)):
            return False
        for combined in evaluator.project.classes_mixing(name_of(own_class)):
            if any(receiver in evaluator.hierarchy.lineage(combined).classes[1:] for receiver in receivers):
                found = evaluator.member(Value("instance", combined), name_of(method))
                if any(each.entity and self.first_among_equals(each.entity) == method for each in found):
                    return True
        return False

    def _may_implement(self, method: Entity, interface: Entity) -> bool:
        """Whether the method's class may meet an interface by its shape, without naming it."""
        file, position = interface
        is_interface = file.rules.implicit_interfaces and kind_of(interface) in ("interface", "trait", "type")
        if not (
            is_interface or any(last_name(base[VALUE]) == "Protocol" for base in file.facts.bases.get(position, ()))
        ):
            return False
        own_class = self._evaluator.classes.class_of(method)
        if own_class is None or kind_of(own_class) == "variable":
            return True
        if kind_of(own_class) in ("interface", "trait") or own_class in self._evaluator.hierarchy.lineage(interface)[0]:
            return False
        wanted = {each[NAME] for each in file.facts.definitions if each[PARENT] == position and each[KIND] == "method"}
        members = (self._evaluator.member(Value("instance", own_class), name) for name in sorted(wanted))
        # Some may be optional, or have a default.
        met = sum(any(value.kind not in ("absent", "unknown") for value in values) for values in members)
        return kind_of(interface) == "trait" or 2 * met > len(wanted) or not wanted


def _flattened(receivers: Values) -> list[Value]:
    parts = (sum(value.detail, ()) if value.kind == "both" else (value,) for value in receivers)
    return [value for part in parts for value in part]
