"""Which constructor a class runs, and which classes run a constructor."""

from __future__ import annotations

from collections.abc import Callable

from myc.grammars.expressions import last_names
from myc.indexer.resolution.evaluator import Evaluator
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.values import Value, Values

# Gives each file that may refer to a definition, with the name that it would use.
PlacesNaming = Callable[[Entity], list[tuple[File, str]]]


class Constructors:
    def __init__(self, evaluator: Evaluator, places_naming: PlacesNaming) -> None:
        self._evaluator = evaluator
        self._places_naming = places_naming

    def classes_made_by(self, method: Entity) -> list[Entity]:
        """Its own class and those that inherit it, if the method is a constructor."""
        evaluator = self._evaluator
        own_class = (
            evaluator.memo.ask(lambda: evaluator.classes.class_of(method), None) if is_constructor(method) else None
        )
        if own_class is None:
            return []
        classes = [own_class]
        # A constructor that has its class's name is not inherited.
        if method.name in method.file.rules.constructors:
            for known in classes:
                heirs = (each for each in self._naming_as_a_base(known) if each not in classes)
                classes += [each for each in heirs if self._inherits(each, method)]
        return list(dict.fromkeys(map(evaluator.classes.representative, classes)))

    def written_in(self, of_class: Entity) -> list[Entity]:
        file, names = of_class.file, (*of_class.file.rules.constructors, of_class.name)
        constructors = (file.last_named(f"{of_class.definition.qualified_name}.{name}") for name in names)
        return [constructor for constructor in constructors if constructor]

    def _naming_as_a_base(self, base: Entity) -> list[Entity]:
        found = []
        for file, name in self._places_naming(base):
            for number, bases in file.summary.bases.items():
                if number >= 0 and any(name in last_names(each.expression) for each in bases):
                    found.append(file.entity(number))
        return list(dict.fromkeys(found))

    def _inherits(self, of_class: Entity, constructor: Entity) -> bool:
        evaluator = self._evaluator
        found: Values = evaluator.memo.ask(lambda: evaluator.member(Value("instance", of_class), constructor.name), ())
        return any(value.entity in constructor.overloads() for value in found)


def is_constructor(entity: Entity) -> bool:
    rules = entity.file.rules
    owner = entity.definition.qualified_name.split(".")[-2:-1]
    is_named_as_owner = rules.implicit_self and owner == [entity.name]
    return entity.kind == "method" and (entity.name in rules.constructors or is_named_as_owner)
