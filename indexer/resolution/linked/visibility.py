"""Which of the definitions of a name a file can reach."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.indexer.file_summary import FILE_END
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution.linked.predicates import (
    comparable_signature,
    end_of,
    has_overloads,
    is_macro,
    is_type,
    unit_of,
)
from myc.indexer.resolution.project import Entity, File

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Visibility:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def circles(self, file: File, position: int, entities: list[Entity]) -> Iterator[list[Entity]]:
        """Groups of the definitions, from those that the file is sure to see to those that it only could."""
        includes = self._evaluator.linked.includes
        if all(each.file is file for each in entities):
            yield in_force(file, position, entities) or entities
            return
        if len(entities) == 1 and self._can_be_linked(entities[0]):
            yield entities  # This is the usual case, and it needs no header to be loaded.
            return
        taken_in = includes.taken_in(file)
        near = [each for each in entities if each.file in taken_in]
        far = [each for each in entities if each.file not in taken_in]
        linkable = [each for each in far if self._can_be_linked(each)]
        handed_in = [each for each in far if is_macro(each) and self._is_handed_in(file, position, each)]
        yield in_force(file, position, near) + handed_in + self._announced(file, near, linkable)
        if far:
            surrounding = includes.surrounding(file)
            yield [each for each in far if each.file in surrounding]
        yield linkable
        yield near

    def _is_handed_in(self, file: File, position: int, macro: Entity) -> bool:
        """Whether a macro holds where its own file includes this one, which has not taken it back since."""
        if any(at < position for at, _, _ in unit_of(file).undefined.get(macro.name, ())):
            return False
        return any(_holds(macro, at) for at in self._evaluator.linked.includes.places(macro.file, file))

    def _can_be_linked(self, entity: Entity) -> bool:
        linked = self._evaluator.linked
        if is_macro(entity) or linked.namespaces.is_unnamed(entity):
            return False
        return is_type(entity) or not linked.headings.is_static(entity)

    def _announced(self, file: File, near: list[Entity], far: list[Entity]) -> list[Entity]:
        """The functions elsewhere that the file has a heading of, and does not define itself."""
        linked = self._evaluator.linked
        own = [each for each in near if each.file is file and each.kind in FUNCTION_KINDS and not is_macro(each)]
        if own and not has_overloads(self._evaluator.project, file):
            return []
        defined = {(comparable_signature(each), linked.namespaces.of(each)) for each in own}
        headers = {
            each: linked.headings.announcing(file, each)
            for each in far
            if each.kind in FUNCTION_KINDS and (comparable_signature(each), linked.namespaces.of(each)) not in defined
        }
        found = [each for each in headers if headers[each]]
        if len({each.file for each in found}) < 2:
            return found
        # Two programs may each have a header that declares the name. A function goes with the one that it includes.
        same_header = [
            each for each in found if any(header in linked.includes.taken_in(each.file) for header in headers[each])
        ]
        settled = set(map(comparable_signature, same_header))
        return [each for each in found if each in same_header or comparable_signature(each) not in settled]


def in_force(file: File, position: int, entities: list[Entity]) -> list[Entity]:
    """Leave out the macros that are not yet defined at a position, or no longer."""
    return [
        each for each in entities if not is_macro(each) or _holds(each, position if each.file is file else FILE_END)
    ]


def _holds(macro: Entity, position: int) -> bool:
    return is_defined(macro.file, macro.name, end_of(macro), position)


def is_defined(file: File, name: str, defined_at: int, position: int) -> bool:
    """Whether the definition of a macro still holds at a later position of its file."""
    # What a branch takes back stays defined after that branch, unless the branch also defined it.
    return defined_at <= position and not any(
        0 < defined_at <= at < position and (start < defined_at or position < end)
        for at, start, end in unit_of(file).undefined.get(name, ())
    )
