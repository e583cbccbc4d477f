"""The subclasses and implementers of a type, and the overrides of a member."""

from __future__ import annotations

from collections.abc import Iterator

from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution.calls import CallGraph
from myc.indexer.resolution.constructors import is_constructor
from myc.indexer.resolution.project import Entity
from myc.indexer.resolution.values import Value, Values


class Implementations:
    def __init__(self, graph: CallGraph) -> None:
        self._graph = graph
        self._evaluator = graph.evaluator
        self._classes = graph.evaluator.classes

    def of_type(self, base: Entity) -> list[Entity]:
        base = self._classes.whole(base)
        # This list grows while it is being walked.
        found = [base]
        for each in found:
            below = (*self._naming(each), *self._by_shape(each))
            found += [entity for entity in dict.fromkeys(below) if entity not in found]
        return found[1:]

    def of_member(self, owner: Entity, member: Entity | None, name: str) -> list[Entity]:
        """An implementer may have the member from a base that knows nothing of the interface."""
        if member and is_constructor(member) and member.file.rules.implicit_self:
            return []
        above = self._lineage(owner)
        found: dict[Entity, None] = {}
        for subtype in self.of_type(owner):
            for each in self._members(subtype, name):
                if self._class_of(each) not in above:
                    found.update(dict.fromkeys(_overriding(member, each.overloads())))
        return list(found)

    def _naming(self, base: Entity) -> Iterator[Entity]:
        """The types that name this one among their own bases."""
        for file in dict.fromkeys(file for file, _ in self._graph.places_naming(base)):
            for number in file.summary.bases:
                entity = file.entity(number) if number >= 0 else None
                if entity and entity.kind != "type" and base in self._bases(entity):
                    yield self._classes.whole(entity)

    def _bases(self, entity: Entity) -> list[Entity]:
        bases: list[Value] = self._evaluator.memo.ask(lambda: self._classes.bases(entity), [])
        return [self._classes.whole(base.entity) for base in bases if base.entity]

    def _by_shape(self, interface: Entity) -> Iterator[Entity]:
        """Where no type names the interfaces that it meets, those that have every one of the methods."""
        rules = interface.file.rules
        if not (rules.implicit_interfaces and rules.open_classes and interface.kind == "interface"):
            return
        wanted = [
            part.file.entity(number)
            for part in self._lineage(interface)
            for number, definition in enumerate(part.file.summary.definitions)
            if definition.parent == part.number and definition.kind == "method"
        ]
        project = self._graph.project
        candidates = (
            self._class_of(each) for one in wanted for each in project.definitions_named(one.name, one.file.family)
        )
        # This list grows while it is being walked, since a type also has the methods of those that it embeds.
        types = [each for each in dict.fromkeys(candidates) if each and each.kind != "interface"]
        for each in types:
            if all(self._members(each, method.name) for method in wanted):
                yield each
            else:
                types += [outer for outer in self._naming(each) if outer not in types]

    def _members(self, owner: Entity, name: str) -> list[Entity]:
        values: Values = self._evaluator.memo.ask(lambda: self._evaluator.member(Value("instance", owner), name), ())
        entities = (value.holders[0] if value.holders else value.entity for value in values)
        return [entity for entity in entities if entity and entity.name == name]

    def _lineage(self, entity: Entity) -> list[Entity]:
        return self._evaluator.memo.ask(lambda: self._evaluator.hierarchy.lineage(entity).classes, [entity])

    def _class_of(self, member: Entity) -> Entity | None:
        return self._evaluator.memo.ask(lambda: self._classes.class_of(member), None)


def _overriding(member: Entity | None, overloads: list[Entity]) -> list[Entity]:
    """Where methods of one name differ by their parameters, only one with as many as the member's overrides it."""
    if member is None or not member.file.rules.overloads or member.kind not in FUNCTION_KINDS:
        return overloads[-1:]
    counts = set(map(_parameter_count, member.overloads()))
    fitting = [each for each in overloads if each.kind in FUNCTION_KINDS and _parameter_count(each) in counts]
    signatures = {each.definition.signature for each in member.overloads()}
    return [each for each in fitting if each.definition.signature in signatures] or fitting


def _parameter_count(function: Entity) -> int:
    summary = function.file.summary
    return len(summary.parameter_types.get(summary.scope_of.get(function.number, -1), ()))
