"""The members of classes, their bases, and the object that a method runs on."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import THIS, last_name
from myc.grammars.rules import dotted
from myc.indexer.file_summary import (
    AROUND,
    FILE_END,
    HOLDS_FROM,
    IS_DECLARED,
    KIND,
    MODULE,
    OWNER,
    QUALIFIED_NAME,
    READ_IN,
    ROLE,
    SCOPE_KIND,
    VALUE,
)
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution import generics
from myc.indexer.resolution.project import File
from myc.indexer.resolution.values import UNKNOWN, Entity, Value, Values, kind_of, name_of, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Classes:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._parts: dict[Entity, list[Entity]] = {}

    def member(self, owner: Value, name: str, prefer_field: bool = False) -> Values:
        """`prefer_field` is for languages in which a field and a method may share a name."""
        entity = owner.entity
        assert entity
        past_own = owner.kind == "super"
        found: Values = self._evaluator.memo.once(
            (entity, name, past_own, prefer_field), lambda: self._member(entity, name, past_own, prefer_field), ()
        )
        return generics.substitute(found, owner.given)

    def attached(self, owner: Entity, name: str) -> Values:
        """A method that is written outside its class or object."""
        file, position = owner
        own_name, qualified_name, *_ = file.facts.definitions[position]
        if name == own_name and file.rules.implicit_self:
            return ()  # A constructor.
        found = file.by_qualified_name.get(f"{qualified_name}.{name}")
        if found is not None and file.facts.definitions[found][OWNER]:
            return (Value("definition", (file, found)),)
        if not file.rules.open_classes:
            return ()
        namesakes = self._evaluator.project.definitions_named(f"{own_name}.{name}", file.family)
        return tuple(Value("definition", method) for method in namesakes if self._extends(method, owner))

    def added_to(self, variable: Entity, name: str) -> Values:
        """What was put on the object in a variable after it was made."""
        file, position = variable
        bindings = file.facts.members.get(position, {}).get(name, [])
        return self.attached(variable, name) or self._evaluator.names.bound(file, bindings)

    def class_of(self, method: Entity) -> Entity | None:
        file, position = method
        _, qualified_name, _, _, _, parent, owner, _ = file.facts.definitions[position]
        if not owner:
            return self.whole((file, parent)) if parent in file.facts.members else None
        local = file.by_qualified_name.get(qualified_name.rpartition(".")[0])
        if local is not None:
            return self.whole((file, local))
        for written in dict.fromkeys((owner, owner.rpartition(".")[2])):
            for value in self._evaluator.known(file, MODULE, FILE_END, dotted(written)):
                if value.entity and value.kind != "absent":
                    return value.entity
        return None

    def parts(self, entity: Entity) -> list[Entity]:
        """All the declarations that make up one class, in an order that does not depend on which is asked about."""
        rules = entity[0].rules
        if not (rules.merged_declarations or rules.reopened_classes):
            return [entity]
        if entity not in self._parts:
            self._parts[entity] = list(self._declarations(entity)) or [entity]
        return self._parts[entity]

    def whole(self, entity: Entity) -> Entity:
        """The part that stands for a class that is written in several files."""
        is_reopened = entity[0].rules.reopened_classes and kind_of(entity) not in (*FUNCTION_KINDS, "variable")
        return self.parts(entity)[0] if is_reopened else entity

    def bases(self, entity: Entity) -> list[Value]:
        evaluator = self._evaluator
        written = [(file, base) for file, at in self.parts(entity) for base in file.facts.bases.get(at, ())]
        choices = [
            value
            for file, base in written
            for value in evaluator.known(file, *base) or UNKNOWN
            if value.entity or last_name(base[VALUE]) not in file.rules.empty_bases
        ]
        parts = [part for value in choices for part in (sum(value.detail, ()) if value.kind == "both" else (value,))]
        return [base if base.kind != "absent" else UNKNOWN[0] for part in parts for base in evaluator.callable(part)]

    def type_parameters(self, entity: Entity) -> list[Value]:
        """Python's classes may name theirs only among their bases, as in `Generic[T]`."""
        file, position = entity
        if declared := generics.declared_in(file, file.scope_of.get(position, MODULE)):
            return declared
        arguments = (
            self._evaluator.evaluate(file, scope, at, argument)
            for scope, at, base in file.facts.bases.get(position, ())
            if base[READ_IN] == "instance" and base[HOLDS_FROM][0] == "applied"
            for argument in base[HOLDS_FROM][2:]
        )
        return list(dict.fromkeys(value for values in arguments for value in values if value.kind == "generic"))

    def own_object(self, file: File, scope: int) -> Values:
        """What `self` or `this` means in a scope."""
        scopes = file.facts.scopes
        is_static = False
        while scope > MODULE:
            around, kind, definition, _, names = scopes[scope]
            if THIS in names:
                return self._evaluator.names.bound(file, names[THIS])
            if kind == "class":
                own = self.whole((file, definition))
                return (Value("definition", own, True) if is_static else Value("instance", own),)
            if kind == "unbound":
                break
            if kind == "function" and not file.rules.explicit_self:
                if scopes[around][SCOPE_KIND] != "class":
                    return self._own_object_outside_class(file, definition)
                is_static = file.facts.definitions[definition][ROLE] == "class"
            scope = around
        return UNKNOWN

    def _own_object_outside_class(self, file: File, function: int) -> Values:
        """`this` in a method that is attached to its owner, or in an old-style constructor function."""
        _, _, kind, _, _, parent, owner, _ = file.facts.definitions[function]
        if owner:
            own = self.class_of((file, function))
        elif kind == "method":
            own = (file, parent) if parent >= 0 and file.facts.definitions[parent][KIND] == "variable" else None
        else:
            own = (file, function)
        if own and kind_of(own) == "variable":
            scope = file.scope_of[function] if own[0] is file else MODULE
            around = own[0].facts.scopes[scope][AROUND] if scope != MODULE else MODULE
            return self._evaluator.names.look_up(own[0], around, FILE_END, name_of(own))
        return (Value("instance", own),) if own else UNKNOWN

    def _member(self, entity: Entity, name: str, past_own: bool, prefer_field: bool) -> Values:
        fields: list[Values] = []
        if not past_own and (found := self._declared(entity, name, prefer_field, fields)) is not None:
            return found
        lineage = self._evaluator.hierarchy.lineage(entity)
        for ancestor in lineage.classes[1:]:
            if (found := self._declared(ancestor, name, prefer_field, fields)) is not None:
                return generics.substitute(found, lineage.given)
        if fields:
            return generics.substitute(union(fields), lineage.given) or UNKNOWN
        # A mixin may count on a class that it never names.
        is_inherited = lineage.has_foreign_base or (name.startswith("__") and name.endswith("__"))
        return (Value("absent", entity),) if is_inherited and not lineage.has_unknown_base else UNKNOWN

    def _declared(self, entity: Entity, name: str, prefer_field: bool, fields: list[Values]) -> Values | None:
        """What one class settles about a member. What it only assigns is added to `fields`."""
        bound = self._evaluator.names.bound
        for file, position in self.parts(entity):
            bindings = file.facts.members.get(position, {}).get(name, [])
            declared = [binding for binding in bindings if binding[IS_DECLARED]]
            defined = [binding for binding in bindings if binding[VALUE][0] == "definition"]
            if defined and not (prefer_field and declared):
                return bound(file, defined[-1:])
            if attached := self.attached((file, position), name):
                return attached
            if declared:
                return bound(file, declared[:1])
            if bindings:
                fields.append(bound(file, bindings))
                if any(binding[VALUE][0] == "variable" for binding in bindings):
                    return union(fields) or UNKNOWN
        return None

    def _declarations(self, entity: Entity) -> Iterator[Entity]:
        own_file, position = entity
        qualified_name = own_file.facts.definitions[position][QUALIFIED_NAME]
        files = [own_file]
        if own_file.rules.reopened_classes:
            namesakes = self._evaluator.project.definitions_named(qualified_name, own_file.family)
            files = list(dict.fromkeys(file for file, _ in namesakes if file.facts.packages == own_file.facts.packages))
        for file in files:
            # Classes of one name in two blocks of a file are not one class.
            home = file.home_of(position) if file is own_file and not file.rules.reopened_classes else None
            twins = (at for at in file.twins.get(qualified_name, ()) if at in file.facts.members)
            yield from ((file, at) for at in twins if home is None or file.home_of(at) == home)

    def _extends(self, method: Entity, owner: Entity) -> bool:
        """Whether a method in another file belongs to this class."""
        file, position = method
        if file.facts.definitions[position][OWNER]:
            return self.class_of(method) == self.whole(owner)
        if file.rules.reopened_classes:
            return False  # Each part is searched in its own right, where a field keeps its type.
        is_reopened = (
            file.facts.definitions[position][QUALIFIED_NAME].rpartition(".")[0]
            == owner[0].facts.definitions[owner[1]][QUALIFIED_NAME]
        )
        return is_reopened and file is not owner[0] and file.facts.packages == owner[0].facts.packages
