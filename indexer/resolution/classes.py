"""The members of classes, their bases, and the object that a method runs on."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_OBJECT_NAME, extending, last_name
from myc.grammars.rules import dotted
from myc.indexer.file_summary import FILE_END, MODULE
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution import generics
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.values import UNKNOWN, Value, Values, definition_of, flattened, is_found, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Classes:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._parts: dict[Entity, list[Entity]] = {}
        self._namesakes_of: dict[Entity, list[Entity]] = {}

    def member(self, owner: Value, name: str, prefer_field: bool = False) -> Values:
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
            for each in self.member(value, name)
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

    def with_type_parameters(self, entity: Entity, count: int) -> Entity:
        """Where classes of one name differ in their number of type parameters: the one that has so many, if any."""
        language = entity.file.rules.overloading
        if not (language and language.generic_namesakes) or entity.kind in (*FUNCTION_KINDS, "variable"):
            return entity
        if _count_of_type_parameters(entity) == count:
            return entity
        return next((each for each in self._namesakes(entity) if _count_of_type_parameters(each) == count), entity)

    def added_to(self, variable: Entity, name: str) -> Values:
        """What was put on the object in a variable after the object was made."""
        attached = self.attached(variable, name)
        return attached or self._evaluator.names.bound(variable.file, variable.member_bindings(name))

    def class_of(self, method: Entity) -> Entity | None:
        file, definition = method.file, method.definition
        # An extension may be named after the type that it extends, but is no member of it.
        if not definition.owner or definition.role == "extension":
            return self.whole(file.entity(definition.parent)) if definition.parent in file.summary.members else None
        if file.rules.linking:
            return self._evaluator.linked.lookup.class_of(method)
        in_same_file = file.last_named(definition.qualified_name.rpartition(".")[0])
        if in_same_file:
            return self.whole(in_same_file)
        # The owner is tried as it is written, and then without its namespaces.
        for written in dict.fromkeys((definition.owner, definition.owner.rpartition(".")[2])):
            for value in self._evaluator.known(file, MODULE, FILE_END, dotted(written)):
                if value.entity and value.kind != "absent":
                    return value.entity
        return None

    def ancestors_of_own_class(self, method: Entity) -> list[Entity]:
        own_class = self.class_of(method)
        return self._evaluator.hierarchy.lineage(own_class).classes[1:] if own_class else []

    def parts(self, entity: Entity) -> list[Entity]:
        """All the declarations that make up one class, in an order that does not depend on which is asked about."""
        rules = entity.file.rules
        if not (rules.merged_declarations or rules.reopened_classes):
            return [entity]
        if entity not in self._parts:
            self._parts[entity] = self._find_parts(entity) or [entity]
        return self._parts[entity]

    def whole(self, entity: Entity) -> Entity:
        """The part that stands for a class that is written in several files."""
        may_be_reopened = entity.file.rules.reopened_classes and entity.kind not in (*FUNCTION_KINDS, "variable")
        return self.parts(entity)[0] if may_be_reopened else entity

    def representative(self, entity: Entity) -> Entity:
        """The one callee that stands for all overloads, for all parts of a class, or for a getter and its setter."""
        whole = self.whole(entity)
        return whole.file.last_named(whole.definition.qualified_name) or whole

    def bases(self, entity: Entity) -> list[Value]:
        evaluator = self._evaluator
        choices: list[Value] = []
        for part in self.parts(entity):
            for base in part.written_bases():
                values = evaluator.known(part.file, *base) or UNKNOWN
                if last_name(base.expression) in part.file.rules.empty_bases:
                    # It brings no members, unless it is a class of the project that happens to have the name.
                    values = tuple(value for value in values if value.entity)
                choices += values
        if entity.file.rules.open_classes:
            choices += self._bases_added_elsewhere(entity)
        bases = [base for choice in flattened(choices) for base in evaluator.callable(choice)]
        return [Value("unknown") if base.kind == "absent" else base for base in bases]

    def _bases_added_elsewhere(self, entity: Entity) -> Iterator[Value]:
        evaluator = self._evaluator
        for file in filter(None, map(evaluator.project.file, evaluator.project.in_package(extending(entity.name)))):
            for base in file.summary.bases.get(-1, ()):
                if any(each.entity is entity for each in self.own_object(file, base.scope)):
                    yield from evaluator.known(file, *base)

    def type_parameters(self, entity: Entity) -> list[Value]:
        """A class that declares no type parameters has those that it passes to its bases."""
        file = entity.file
        if declared := generics.declared_in(file, file.summary.scope_of.get(entity.number, MODULE)):
            return declared
        passed: list[Value] = []
        for scope, position, base in entity.written_bases():
            if base[0] != "instance":
                continue
            base_type = base[1]
            if base_type[0] == "applied":
                _, _, arguments = base_type
                for argument in arguments:
                    passed += self._evaluator.evaluate(file, scope, position, argument)
        return list(dict.fromkeys(value for value in passed if value.kind == "generic"))

    def own_object(self, file: File, scope: int) -> Values:
        """The object that the code in a scope runs on."""
        scopes = file.summary.scopes
        runs_on_class = False
        while scope > MODULE:
            current = scopes[scope]
            if file.rules.implied_receivers and current.kind != "class":
                # Here only the class around the code is sought. `Receivers` knows the others.
                scope = current.parent
                continue
            if OWN_OBJECT_NAME in current.names and current.kind != "class" and not file.rules.explicit_self:
                return self._evaluator.names.bound(file, current.names[OWN_OBJECT_NAME])
            if current.kind == "class":
                own = self.whole(file.entity(current.definition))
                return (Value("definition", own, may_be_subclass=True) if runs_on_class else Value("instance", own),)
            if current.kind == "unbound":
                break
            if current.kind == "function" and not file.rules.explicit_self:
                function = file.entity(current.definition)
                if scopes[current.parent].kind != "class":
                    return self._own_object_outside_class(function)
                runs_on_class = function.definition.role == "class"
            scope = current.parent
        return UNKNOWN

    def _own_object_outside_class(self, function: Entity) -> Values:
        """The object of an attached method, of a method in an object literal, or of a function that constructs one."""
        file, parent = function.file, function.definition.parent
        if function.definition.owner:
            own = self.class_of(function)
        elif function.kind != "method":
            own = function
        elif parent >= 0 and file.entity(parent).kind == "variable":
            own = file.entity(parent)
        else:
            own = None
        if own is None:
            return UNKNOWN
        if own.kind == "variable":
            scope = function.home_scope() if own.file is file else MODULE
            return self._evaluator.names.look_up(own.file, scope, FILE_END, own.name)
        return (Value("instance", own),)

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
        for part in self.parts(entity):
            bindings = part.member_bindings(name)
            declared = [binding for binding in bindings if binding.is_declared]
            defined = [binding for binding in bindings if binding.value[0] == "definition"]
            if defined and not (prefer_field and declared):
                return bound(part.file, defined[-1:])
            # Where a class declares a field, what is written outside it only gives that field its storage.
            if not (declared and part.file.rules.linking) and (attached := self.attached(part, name)):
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

    def _find_parts(self, entity: Entity) -> list[Entity]:
        language = entity.file.rules.overloading
        if language and language.generic_namesakes:
            count = _count_of_type_parameters(entity)
            return [part for part in self._namesakes(entity) if _count_of_type_parameters(part) == count]
        return self._namesakes(entity)

    def _namesakes(self, entity: Entity) -> list[Entity]:
        """The classes that have the same qualified name, in the same place."""
        if entity in self._namesakes_of:
            return self._namesakes_of[entity]
        file, qualified_name = entity.file, entity.definition.qualified_name
        if file.rules.reopened_classes and not file.is_outline:
            namesakes = self._evaluator.project.definitions_named(qualified_name, file.family)
            files = dict.fromkeys(
                each.file for each in namesakes if each.file.summary.packages == file.summary.packages
            )
            parts = [part for other in files for part in other.all_named(qualified_name)]
        else:
            # Classes of one name in two blocks of a file are not one class.
            parts = [part for part in file.all_named(qualified_name) if part.home_scope() == entity.home_scope()]
        self._namesakes_of[entity] = [part for part in parts if part.number in part.file.summary.members]
        return self._namesakes_of[entity]

    def _belongs_to(self, method: Entity, owner: Entity) -> bool:
        """Whether a method in another file belongs to this class."""
        file = method.file
        if method.definition.owner:
            return self.class_of(method) == self.whole(owner)
        if file.rules.reopened_classes:
            # Such a class's parts are each searched for members anyway, and that search also finds a field's type.
            return False
        has_same_class_name = method.definition.qualified_name.rpartition(".")[0] == owner.definition.qualified_name
        return has_same_class_name and file is not owner.file and file.summary.packages == owner.file.summary.packages


def _count_of_type_parameters(entity: Entity) -> int:
    scope = entity.file.summary.scope_of.get(entity.number)
    return 0 if scope is None else len(generics.declared_in(entity.file, scope))
