"""The subclasses and implementers of a type, and the overrides of a member."""

from __future__ import annotations

from collections.abc import Iterator

from myc.grammars.expressions import Expression
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution.calls import CallGraph
from myc.indexer.resolution.constructors import is_constructor
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.values import Value, Values
from myc.indexer.uses.parses import Parses
from myc.indexer.uses.texts import Texts, word_of


class Implementations:
    def __init__(self, graph: CallGraph, texts: Texts, parses: Parses) -> None:
        self._texts = texts
        self._parses = parses
        self._graph = graph
        self._evaluator = graph.evaluator
        self._classes = graph.evaluator.classes

    def of_type(self, base: Entity) -> list[Entity]:
        base = self._classes.whole(base)
        found = {base: None}
        ring = [base]
        while ring:
            for family in (base.file.family, *base.file.rules.kin):
                self._texts.search(family, {word_of(each.name) for each in ring})
            below = (entity for each in ring for entity in (*self._naming(each), *self._by_shape(each)))
            ring = [entity for entity in dict.fromkeys(below) if entity not in found]
            found.update(dict.fromkeys(ring))
        return list(found)[1:]

    def of_member(self, owner: Entity, overloads: list[Entity], name: str) -> list[Entity]:
        """An implementer may have the member from a base that knows nothing of the interface."""
        if any(is_constructor(each) and each.file.rules.implicit_self for each in overloads):
            return []
        above = self._lineage(owner)
        found: dict[Entity, None] = {}
        for subtype in self.of_type(owner):
            for each in self._members(subtype, name):
                if self._class_of(each) not in above:
                    found.update(dict.fromkeys(_overriding(overloads, each.overloads())))
        return list(found)

    def _naming(self, base: Entity) -> Iterator[Entity]:
        """The types that name this one among their own bases."""
        # The index knows a base's aliases, but not every language has it list a file under its bases.
        files = [file for file, _ in self._graph.places_naming(base)]
        for family in (base.file.family, *base.file.rules.kin):
            files += filter(None, map(self._graph.project.file, self._texts.holding(family, word_of(base.name))))
        for file in dict.fromkeys(files):
            for number in file.summary.bases:
                if number < 0:
                    yield from self._extended_in(file, base)
                elif (entity := file.entity(number)).kind != "type" and base in self._bases(entity):
                    yield self._classes.whole(entity)

    def _extended_in(self, file: File, base: Entity) -> Iterator[Entity]:
        """The types of other files to which this one adds the base."""
        for scope, position, written in file.summary.bases[-1]:
            parsed = self._parses.parsed(file) if base in self._types(file, scope, position, written) else None
            if parsed:
                yield from self._types(file, scope, position, parsed.owner_of_base(position))

    def _types(self, file: File, scope: int, position: int, expression: Expression) -> list[Entity]:
        values: Values = self._evaluator.memo.ask(lambda: self._evaluator.known(file, scope, position, expression), ())
        entities = (value.entity for value in values if value.entity and value.kind != "absent")
        return [self._classes.whole(entity) for entity in entities if not entity.file.is_outline]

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


def _overriding(members: list[Entity], namesakes: list[Entity]) -> list[Entity]:
    """Where methods of one name differ by their parameters, only one with as many as a member's overrides it."""
    functions = [each for each in members if each.file.rules.overloads and each.kind in FUNCTION_KINDS]
    if not functions:
        return namesakes[-1:]
    found: list[Entity] = []
    for function in functions:
        count = _parameter_count(function)
        fitting = [each for each in namesakes if each.kind in FUNCTION_KINDS and _parameter_count(each) == count]
        # A generic base spells its parameters' types otherwise, so a sibling's signature is all that rules one out.
        of_siblings = {each.definition.signature for each in function.overloads()}
        same = [each for each in fitting if each.definition.signature == function.definition.signature]
        found += same or [each for each in fitting if each.definition.signature not in of_siblings]
    return found


def _parameter_count(function: Entity) -> int:
    summary = function.file.summary
    return len(summary.parameter_types.get(summary.scope_of.get(function.number, -1), ()))
