"""The namespaces that code lies in. They are no part of a symbol's name, and any file may add to one."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from myc.grammars.linking import UNNAMED_NAMESPACE
from myc.indexer.file_summary import transparent_mention
from myc.indexer.resolution.linked.predicates import end_of, is_macro, unit_of
from myc.indexer.resolution.project import Entity, File

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator

# The names of a namespace and of those around it, the outer first.
Namespace = tuple[str, ...]


class Namespaces:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        index = evaluator.project.index
        self._is_transparent = cache(lambda name: bool(index.paths_mentioning(transparent_mention(name))))
        self.exists = cache(lambda name: bool(evaluator.project.in_package(name)))

    def plain(self, names: Iterable[str]) -> Namespace:
        """Without the namespaces that code may be in unseen. All places leave those out, and so agree."""
        return tuple(name for name in names if name != UNNAMED_NAMESPACE and not self._is_transparent(name))

    def at(self, file: File, position: int) -> Namespace:
        return self.plain(_written_at(file, position))

    def of(self, entity: Entity) -> Namespace:
        """The namespace of a definition, or that of its class."""
        if is_macro(entity):
            return ()
        outermost = entity
        while outermost.definition.parent >= 0:
            outermost = entity.file.entity(outermost.definition.parent)
        written, owner = self.at(entity.file, end_of(outermost) - 1), outermost.definition.owner
        if not owner:
            return written
        if own_class := self._evaluator.classes.class_of(outermost):
            return self.of(own_class)
        named = self.plain(filter(self.exists, owner.split(".")))
        # The name may repeat namespaces that are open already.
        return (*(written[: written.index(named[0])] if named and named[0] in written else written), *named)

    def around(self, file: File, scope: int, position: int) -> Namespace:
        """The namespace in which code looks up its names first."""
        number = file.enclosing_definition(scope)
        if number < 0 or is_macro(file.entity(number)):
            return self.at(file, position)
        return self.of(file.entity(number))

    def is_unnamed(self, entity: Entity) -> bool:
        return UNNAMED_NAMESPACE in _written_at(entity.file, end_of(entity) - 1)

    def nearest(
        self, entities: list[Entity], around: Namespace, written: Namespace = (), opened: Iterable[str] = ()
    ) -> list[Entity]:
        """Those in the innermost namespace that has any. `written` qualifies the name."""
        homes = [self.of(entity) for entity in entities]
        brought_in = [entity for entity, home in zip(entities, homes, strict=True) if home and home[-1] in opened]
        for length in range(len(around), -1, -1):
            wanted = (*around[:length], *written)
            found = [each for each, home in zip(entities, homes, strict=True) if home == wanted or is_macro(each)]
            if any(not is_macro(each) for each in found):
                return found if length else list(dict.fromkeys(found + brought_in))
        return list(dict.fromkeys([*filter(is_macro, entities), *brought_in]))


def _written_at(file: File, position: int) -> list[str]:
    return [name for start, end, name in unit_of(file).namespaces if start <= position < end]
