"""The order in which a class and its ancestors are searched for a member."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from myc.indexer.resolution.values import Entity

DEEPEST_INHERITANCE = 60


class Lineage(NamedTuple):
    # The class itself comes first.
    classes: list[Entity]
    has_foreign_base: bool


class Hierarchy:
    def __init__(self, bases: Callable[[Entity], list[Entity | None]]) -> None:
        self._bases = bases
        self._known: dict[Entity, Lineage] = {}
        self._open: set[Entity] = set()

    def lineage(self, entity: Entity) -> Lineage:
        if entity in self._known:
            return self._known[entity]
        if entity in self._open or len(self._open) > DEEPEST_INHERITANCE:
            return Lineage([entity], has_foreign_base=False)
        self._open.add(entity)
        written = self._bases(entity)
        bases = list(dict.fromkeys(base for base in written if base and base not in self._open))
        above = [self.lineage(base) for base in bases]
        self._open.remove(entity)
        self._known[entity] = Lineage(
            [entity, *_merge([*(lineage.classes for lineage in above), bases])],
            None in written or any(lineage.has_foreign_base for lineage in above),
        )
        return self._known[entity]


def _merge(orders: list[list[Entity]]) -> list[Entity]:
    """C3 linearisation, as Python does it. Where no order satisfies all, the leftmost class goes first."""
    merged = []
    while orders := [order for order in orders if order]:
        free = (order[0] for order in orders if not any(order[0] in other[1:] for other in orders))
        chosen = next(free, orders[0][0])
        merged.append(chosen)
        orders = [[entity for entity in order if entity != chosen] for order in orders]
    return merged
