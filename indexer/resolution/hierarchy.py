"""The order in which a class and its ancestors are searched for a member."""

from collections.abc import Callable
from typing import NamedTuple

from myc.indexer.resolution.generics import substitute
from myc.indexer.resolution.memo import Memo
from myc.indexer.resolution.project import Entity
from myc.indexer.resolution.values import Given, Value, Values

# A base of one of these kinds is a type from outside the project.
_FOREIGN = ("foreign", "sequence", "mapping", "tuple")


class Lineage(NamedTuple):
    # The class itself comes first.
    classes: list[Entity]
    has_foreign_base: bool = False
    # Whether a base cannot be told, and so may be any class of the project.
    has_unknown_base: bool = False
    # What the class makes of its ancestors' type parameters.
    given: Given = ()
    # The names of the foreign bases, in languages that keep them.
    foreign_bases: frozenset[str] = frozenset()


class Hierarchy:
    def __init__(self, memo: Memo, bases: Callable[[Entity], list[Value]]) -> None:
        self._memo = memo
        self._bases = bases

    def lineage(self, entity: Entity) -> Lineage:
        return self._memo.once(("lineage", entity), lambda: self._lineage(entity), Lineage([entity]))

    def _lineage(self, entity: Entity) -> Lineage:
        written = self._bases(entity)
        bases = {base.entity: base for base in written if base.entity and base.entity != entity}
        above = [self.lineage(base) for base in bases]
        given: dict[Value, Values] = {}
        for base, lineage in zip(bases.values(), above, strict=True):
            given.update((parameter, substitute(values, base.given)) for parameter, values in lineage.given)
            given.update(base.given)
        ancestors = _merge([*(lineage.classes for lineage in above), list(bases)])
        names_foreign_base = any(base.kind in _FOREIGN for base in written)
        names_unknown_base = any(base.entity is None and base.kind not in _FOREIGN for base in written)
        return Lineage(
            classes=[entity, *(ancestor for ancestor in ancestors if ancestor != entity)],
            has_foreign_base=names_foreign_base or any(lineage.has_foreign_base for lineage in above),
            has_unknown_base=names_unknown_base or any(lineage.has_unknown_base for lineage in above),
            given=tuple(given.items()),
            foreign_bases=frozenset(base.name for base in written).union(*(each.foreign_bases for each in above)),
        )


def _merge(orders: list[list[Entity]]) -> list[Entity]:
    """Merge the orders by C3 linearisation. Where no order satisfies all, the leftmost class goes first."""
    if len(orders) == 2:
        return orders[0]  # There is one base, whose own order is the answer.
    merged = []
    while orders := [order for order in orders if order]:
        waiting = {entity for order in orders for entity in order[1:]}
        chosen = next((order[0] for order in orders if order[0] not in waiting), orders[0][0])
        merged.append(chosen)
        orders = [[entity for entity in order if entity != chosen] for order in orders]
    return merged
