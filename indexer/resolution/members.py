"""Find a class's member: its own, an inherited one, one written outside it, or one that it forwards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution import generics
from myc.indexer.resolution.project import Entity
from myc.indexer.resolution.values import UNKNOWN, Value, Values, definition_of, is_found, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Members:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def of(self, owner: Value, name: str, prefer_field: bool = False) -> Values:
        """`prefer_field` is for languages in which a field and a method may share a name."""
        entity = owner.entity
        assert entity
        only_bases = owner.kind == "base_object"
        found: Values = self._evaluator.memo.once(
            (entity, name, only_bases, prefer_field), lambda: self._member(entity, name, only_bases, prefer_field), ()
        )
        forward = entity.file.rules.special_methods.forward
        if forward and name not in forward and not is_found(found):
            lent: Values = self._evaluator.memo.once(("lent", owner, name), lambda: self._lent(owner, name), ())
            if is_found(lent):
                return lent
        return generics.substitute(found, owner.given)

    def forwarded(self, value: Value) -> Values:
        """The values that do whatever this object or namespace itself cannot."""
        if value.entity is None or not (value.kind == "instance" or value.entity.kind == "namespace"):
            return ()
        evaluator, rules = self._evaluator, value.entity.file.rules
        found = union(
            evaluator.functions.result(rules, each) if each.entity and each.entity.kind == "method" else (each,)
            for name in rules.special_methods.forward
            for each in self.of(value, name)
        )
        return tuple(each for each in evaluator.usable(found) if each.entity != value.entity and is_found((each,)))

    def _lent(self, owner: Value, name: str) -> Values:
        return next(filter(is_found, (self._evaluator.member(each, name) for each in self.forwarded(owner))), ())

    def attached(self, owner: Entity, name: str) -> Values:
        """The methods of this name that are written outside their class or object."""
        file = owner.file
        if name == owner.name and file.rules.implicit_self:
            return ()  # That would be a constructor, whose name goes on meaning the class.
        in_same_file = file.last_named(f"{owner.definition.qualified_name}.{name}")
        if in_same_file and in_same_file.definition.owner and in_same_file.definition.role != "extension":
            return definition_of(in_same_file)
        if not file.rules.open_classes:
            return ()
        namesakes = self._evaluator.project.definitions_named(f"{owner.name}.{name}", file.family)
        return tuple(Value("definition", method) for method in namesakes if self._belongs_to(method, owner))

    def attached_overloads(self, owner: Entity, name: str) -> list[Entity]:
        """Every overload that is written outside its class, constructors too."""
        file = owner.file
        found = [each for each in file.all_named(f"{owner.definition.qualified_name}.{name}") if each.definition.owner]
        if file.rules.open_classes:
            for last in self._evaluator.project.definitions_named(f"{owner.name}.{name}", file.family):
                found += [each for each in last.overloads() if self._belongs_to(each, owner)]
        return [each for each in dict.fromkeys(found) if each.kind in FUNCTION_KINDS]

    def may_inherit_from_outside(self, entity: Entity, name: str) -> bool:
        """An outline has only the commonest members, so a class that it outlines may have any other."""
        lineage = self._evaluator.hierarchy.lineage(entity)
        is_outlined = any(ancestor.file.is_outline for ancestor in lineage.classes)
        return lineage.has_foreign_base or is_outlined or entity.file.rules.is_universal_member(name)

    def added_to(self, variable: Entity, name: str) -> Values:
        """What was put on the object in a variable after the object was made."""
        attached = self.attached(variable, name)
        return attached or self._evaluator.names.bound(variable.file, variable.member_bindings(name))

    def _member(self, entity: Entity, name: str, only_bases: bool, prefer_field: bool) -> Values:
        assigned: list[Values] = []
        may_be_a_method = entity.file.rules.overloading and not prefer_field and not only_bases
        if may_be_a_method and (method := self._method_behind_a_field(entity, name)):
            return method
        if not only_bases:
            found = self._settled_member(entity, name, prefer_field, assigned)
            if found is not None:
                return found
        lineage = self._evaluator.hierarchy.lineage(entity)
        for ancestor in lineage.classes[1:]:
            found = self._settled_member(ancestor, name, prefer_field, assigned)
            if found is not None:
                return generics.substitute(found, lineage.given)
        if assigned:
            return generics.substitute(union(assigned), lineage.given) or UNKNOWN
        # A member that cannot come from outside the project is unknown rather than absent, because a mixin may use
        # the members of a class that it never names.
        may_come_from_outside = self.may_inherit_from_outside(entity, name)
        return (Value("absent", entity),) if may_come_from_outside and not lineage.has_unknown_base else UNKNOWN

    def _method_behind_a_field(self, entity: Entity, name: str) -> Values:
        """A field does not hide an inherited method of its name from a call."""
        lineage = self._evaluator.hierarchy.lineage(entity)
        has_met_a_field = False
        for ancestor in lineage.classes:
            for binding in ancestor.member_bindings(name):
                value = binding.value
                if value[0] == "definition" and ancestor.file.entity(value[1]).kind == "method" and has_met_a_field:
                    return generics.substitute(self._evaluator.names.bound(ancestor.file, [binding]), lineage.given)
                if value[0] == "definition":
                    return ()
                has_met_a_field = True
        return ()

    def _settled_member(self, entity: Entity, name: str, prefer_field: bool, assigned: list[Values]) -> Values | None:
        """The member, if this one class defines or declares it, which ends the search.

        What the class only assigns to the member is added to `assigned`, since its bases may assign other values.
        """
        bound = self._evaluator.names.bound
        for part in self._evaluator.classes.parts(entity):
            bindings = part.member_bindings(name)
            declared = [binding for binding in bindings if binding.is_declared]
            defined = [binding for binding in bindings if binding.value[0] == "definition"]
            if defined and not (prefer_field and declared):
                return bound(part.file, defined[-1:])
            if not (declared and part.file.rules.linking):
                attached = self.attached(part, name)
            else:
                # What is written outside the class only gives the field its storage, unless it is a method. Then the
                # field is that of a struct without a name.
                attached = () if prefer_field else tuple(filter(_is_a_function, self.attached(part, name)))
            if attached:
                return union(map(self._held_by, attached))
            if declared:
                return bound(part.file, declared[:1])
            if bindings:
                assigned.append(bound(part.file, bindings))
                if any(binding.value[0] == "variable" for binding in bindings):
                    return union(assigned) or UNKNOWN
        return None

    def _held_by(self, attached: Value) -> Values:
        """A constant in an `impl` stands for its value. Only the block around it binds its name."""
        constant = attached.entity
        language = constant.file.rules.overloading if constant else None
        if constant and constant.kind == "variable" and language and language.by_traits:
            for scope in constant.file.summary.scopes:
                for binding in scope.names.get(constant.name, ()):
                    if binding.value[0] == "variable" and binding.value[1] == constant.number:
                        return self._evaluator.names.bound(constant.file, [binding])
        return (attached,)

    def _belongs_to(self, method: Entity, owner: Entity) -> bool:
        """Whether a method in another file belongs to this class."""
        file = method.file
        if method.definition.owner:
            return self._evaluator.classes.class_of(method) == self._evaluator.classes.whole(owner)
        if file.rules.reopened_classes:
            # Such a class's parts are each searched for members anyway, and that search also finds a field's type.
            return False
        has_same_class_name = method.definition.qualified_name.rpartition(".")[0] == owner.definition.qualified_name
        return has_same_class_name and file is not owner.file and file.summary.packages == owner.file.summary.packages


def _is_a_function(value: Value) -> bool:
    return value.entity is not None and value.entity.kind in FUNCTION_KINDS
