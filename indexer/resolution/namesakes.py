"""Why a reference might reach a definition of its name, though the evidence does not lead there."""

from __future__ import annotations

from myc.grammars.expressions import last_name
from myc.indexer.file_summary import Reference
from myc.indexer.records import CLASS_KINDS
from myc.indexer.resolution.evaluator import Evaluator
from myc.indexer.resolution.project import Entity
from myc.indexer.resolution.reasons import (
    AS_A_VALUE,
    ONLY_THE_NAME,
    THROUGH_A_BASE,
    THROUGH_A_MIXIN,
    THROUGH_AN_INTERFACE,
)
from myc.indexer.resolution.sites import Site
from myc.indexer.resolution.values import Value


class Namesakes:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._methods_of: dict[Entity, list[str]] = {}

    def reason(self, site: Site, namesake: Entity, reference: Reference) -> str | None:
        """None if the reference cannot reach the namesake."""
        if_too_long: str | None = ONLY_THE_NAME
        return self._evaluator.memo.ask(lambda: self._reason(site, namesake, reference), if_too_long)

    def _reason(self, site: Site, namesake: Entity, reference: Reference) -> str | None:
        file, definition = namesake.file, namesake.definition
        is_nested_class = definition.kind in CLASS_KINDS and definition.parent in file.summary.members
        if definition.kind == "method" or is_nested_class:
            name_fits = site.may_be_any_method or site.may_be_anything
        else:
            name_fits = site.may_be_anything and definition.parent < 0
        if reference.kind == "value":
            # Most attributes that are passed on are data, so the name must be one that only functions have.
            return AS_A_VALUE if name_fits and self._is_never_data(namesake) else None
        if site.receivers and (reason := self._through_receivers(site.receivers, namesake)):
            return reason
        if name_fits:
            return ONLY_THE_NAME
        if site.callees or site.overloads or not file.rules.open_classes:
            return None
        # A method that is added to a type from outside the project may answer any call that leads nowhere else.
        if definition.role == "extension" or (definition.owner and self._evaluator.classes.class_of(namesake) is None):
            return ONLY_THE_NAME
        return None

    def _is_never_data(self, namesake: Entity) -> bool:
        return namesake.definition.role != "getter" and self._evaluator.project.no_variable_is_named(namesake.name)

    def _through_receivers(self, receivers: list[Entity], namesake: Entity) -> str | None:
        if all(each.definition.role == "private" for each in namesake.overloads()):
            return None
        has_implicit_interfaces = namesake.file.rules.implicit_interfaces
        ancestors = self._evaluator.classes.ancestors_of_own_class(namesake)
        for receiver in receivers:
            # Where interfaces are met implicitly, embedding a struct overrides none of its methods.
            if receiver in ancestors and not (has_implicit_interfaces and receiver.kind == "struct"):
                return THROUGH_A_BASE
        if namesake.definition.owner and namesake.file.rules.overloading:
            own_class = self._evaluator.classes.class_of(namesake)
            if own_class and own_class.kind == "interface" and own_class in receivers:
                return THROUGH_AN_INTERFACE
        if not has_implicit_interfaces and self._is_mixed_into(namesake, receivers):
            return THROUGH_A_MIXIN
        if namesake.kind == "method" and any(self._may_implement(namesake, receiver) for receiver in receivers):
            return THROUGH_AN_INTERFACE
        return None

    def _is_mixed_into(self, method: Entity, receivers: list[Entity]) -> bool:
        """Whether some class gets this method from one base, and descends from a receiver by another."""
        evaluator = self._evaluator
        own_class = evaluator.classes.class_of(method)
        if own_class is None:
            return False
        for combined in evaluator.project.classes_mixing(own_class.name):
            ancestors = evaluator.hierarchy.lineage(combined).classes[1:]
            if any(receiver in ancestors for receiver in receivers):
                found = evaluator.member(Value("instance", combined), method.name)
                if any(each.entity and evaluator.classes.representative(each.entity) == method for each in found):
                    return True
        return False

    def _may_implement(self, method: Entity, interface: Entity) -> bool:
        """Whether the method's class may meet an interface by its shape, without naming it."""
        evaluator = self._evaluator
        if not _is_met_by_shape(interface):
            return False
        own_class = evaluator.classes.class_of(method)
        if own_class is None or own_class.kind == "variable":
            return True
        if own_class.kind in ("interface", "trait") or own_class in evaluator.hierarchy.lineage(interface).classes:
            return False
        wanted = self._method_names(interface)
        if not wanted and interface.kind == "type" and interface.file.rules.open_classes:
            return False  # It is a named type such as `type Size int`, and no interface.
        met = 0
        for name in wanted:
            values = evaluator.member(Value("instance", own_class), name)
            met += any(value.kind not in ("absent", "unknown") for value in values)
        # Some of the methods may be optional or have a default, so having most of them is enough.
        return interface.kind == "trait" or 2 * met > len(wanted) or not wanted

    def _method_names(self, interface: Entity) -> list[str]:
        if interface not in self._methods_of:
            members = (each for each in interface.file.summary.definitions if each.parent == interface.number)
            self._methods_of[interface] = sorted({member.name for member in members if member.kind == "method"})
        return self._methods_of[interface]


def _is_met_by_shape(entity: Entity) -> bool:
    rules = entity.file.rules
    if rules.implicit_interfaces and entity.kind in ("interface", "trait", "type"):
        return True
    return any(last_name(base.expression) in rules.interface_bases for base in entity.written_bases())
