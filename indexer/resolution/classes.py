"""The parts and bases of classes, and the object that a method runs on."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_OBJECT_NAME, extending, last_name
from myc.grammars.rules import dotted
from myc.indexer.file_summary import FILE_END, MODULE
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution import generics
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.values import UNKNOWN, Value, Values, flattened

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Classes:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._parts: dict[Entity, list[Entity]] = {}
        self._namesakes_of: dict[Entity, list[Entity]] = {}

    def with_type_parameters(self, entity: Entity, count: int) -> Entity:
        """Where classes of one name differ in their number of type parameters: the one that has so many, if any."""
        language = entity.file.rules.overloading
        if not (language and language.generic_namesakes) or entity.kind in (*FUNCTION_KINDS, "variable"):
            return entity
        if _count_of_type_parameters(entity) == count:
            return entity
        return next((each for each in self._namesakes(entity) if _count_of_type_parameters(each) == count), entity)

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


def _count_of_type_parameters(entity: Entity) -> int:
    scope = entity.file.summary.scope_of.get(entity.number)
    return 0 if scope is None else len(generics.declared_in(entity.file, scope))
