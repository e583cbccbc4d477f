"""The matches made so far, and what they say about a pair that is not matched yet."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from myc.anchors.core.document import Unit
from myc.anchors.core.features import Surroundings
from myc.anchors.core.similarity import in_order
from myc.indexer.records import CLASS_KINDS

# A caller that swapped more names than this says little about which became which.
MOST_NAMES_SWAPPED = 4
# A function that shrank below this share of its length may be a mere stub.
STUB_SIZE = 0.7


class UnitMapping:
    def __init__(self) -> None:
        self.forward: dict[Unit, Unit] = {}
        self.backward: dict[Unit, Unit] = {}
        # For each old container, how many of its members went to each new container.
        self._flows: dict[Unit, Counter[Unit]] = defaultdict(Counter)
        self._old_names: set[str] = set()
        self._new_names: set[str] = set()
        self._swaps: dict[tuple[str, str], float] = defaultdict(float)
        self._kin: set[frozenset[str]] = set()

    def add(self, old: Unit, new: Unit) -> None:
        self.forward[old] = new
        self.backward[new] = old
        if old.parent and new.parent:
            self._flows[old.parent][new.parent] += 1
        self._note_swaps(old, new)

    @contextmanager
    def without(self, old: Unit) -> Iterator[None]:
        """Set one match aside for a while, so that it is no evidence for itself."""
        new = self.forward.get(old)
        if not (new and new.parent and old.parent and self.backward[new] is old):
            yield
            return
        del self.forward[old], self.backward[new]
        self._flows[old.parent][new.parent] -= 1
        yield
        self.forward[old], self.backward[new] = new, old
        self._flows[old.parent][new.parent] += 1

    def watch_names(self, old_names: set[str], new_names: set[str]) -> None:
        """Start to notice callers that drop one of the old names and take up one of the new."""
        self._old_names = {name.lstrip("_#") for name in old_names}
        self._new_names = {name.lstrip("_#") for name in new_names}
        for old, new in self.forward.items():
            self._note_swaps(old, new)

    def note_inheritance(self, units: list[Unit]) -> None:
        """A class's header names its bases."""
        classes = (unit for unit in units if unit.kind in CLASS_KINDS)
        self._kin.update(frozenset((unit.name.lstrip("_"), base)) for unit in classes for base in unit.header)

    def surroundings(self, old: Unit, new: Unit, stands_out: float) -> Surroundings:
        assert old.parent and new.parent
        home = self.forward.get(old.parent)
        same_container = home is new.parent
        flows = self._flows[old.parent]
        left = 0 if same_container else flows.total() - (flows[home] if home else 0)
        is_member = old.parent.parent is not None and new.parent.parent is not None
        related = (
            not same_container and frozenset((old.parent.name.lstrip("_"), new.parent.name.lstrip("_"))) in self._kin
        )
        unrelated = is_member and not (related or same_container or flows[new.parent])
        return Surroundings(
            same_container=float(same_container),
            same_file=float(self.forward.get(old.document.root) is new.document.root),
            siblings_went_there=flows[new.parent] / (left + 0.5) if left else 0.0,
            same_neighbours=(self._same_neighbour(old, new, 0) + self._same_neighbour(old, new, 1)) / 2,
            members_followed=self._flows[old][new] / (len(old.children) + 0.5) if old in self._flows else 0.0,
            callers_followed=min(self._swaps.get((old.name.lstrip("_#"), new.name.lstrip("_#")), 0.0), 1.0),
            strange_container=float(unrelated and (home is not None or new.parent in self.backward)),
            related_class=float(related),
            same_symbol=float(old.name == new.name and (same_container or old.place.identity == new.place.identity)),
            stands_out=stands_out,
            forwarded_to=float(self._forwards(old, home, new)),
        )

    def _forwards(self, old: Unit, home: Unit | None, new: Unit) -> bool:
        name = new.name.lstrip("_#")
        if home is None or not old.is_function or (new.parent is home and new.name == old.name):
            return False
        stubs = (unit for unit in home.children if unit.name == old.name and unit.bag[name] > old.bag[name])
        return any(_is_hollowed(stub, old, new) for stub in stubs)

    def _same_neighbour(self, old: Unit, new: Unit, side: int) -> bool:
        before, after = old.neighbours[side], new.neighbours[side]
        if before is None or after is None:
            return before is after and old.parent is not None and self.forward.get(old.parent) is new.parent
        return self.forward.get(before) is after

    def _note_swaps(self, old: Unit, new: Unit) -> None:
        if not self._old_names or (old.children and not old.is_function) or old.source == new.source:
            return
        dropped = (old.bag.keys() - new.bag.keys()) & self._old_names
        taken_up = (new.bag.keys() - old.bag.keys()) & self._new_names
        if max(len(dropped), len(taken_up)) <= MOST_NAMES_SWAPPED:
            for before in dropped:
                for after in taken_up:
                    self._swaps[before, after] += 1 / max(len(dropped), len(taken_up))


def _is_hollowed(stub: Unit, old: Unit, new: Unit) -> bool:
    """The stub of a short function may be no shorter than the function was."""
    if len(stub.body) < STUB_SIZE * len(old.body):
        return True
    return new.body == old.body and in_order(stub.body, old.body) < STUB_SIZE
