"""The matches made so far, and what they say about a pair that is not matched yet."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from myc.anchors.core import renames
from myc.anchors.core.document import Unit
from myc.anchors.core.features import Candidate, Surroundings
from myc.anchors.core.similarity import in_order
from myc.indexer.records import CLASS_KINDS

# A caller that swapped more names than this says little about which became which.
MOST_NAMES_SWAPPED = 4
# A function that shrank below this share of its length may be only a stub now.
STUB_SIZE = 0.7


class UnitMapping:
    """Which new file or definition each old one became."""

    def __init__(self) -> None:
        self.forward: dict[Unit, Unit] = {}
        self.backward: dict[Unit, Unit] = {}
        # The score and features of each match that took more than a kept name.
        self.scored: dict[Unit, Candidate] = {}
        # Old definitions that share their successor with a copy of themselves. `backward` does not lead to these.
        self.merged: set[Unit] = set()
        # For each old container, how many of its members went to each new container.
        self._member_moves: dict[Unit, Counter[Unit]] = defaultdict(Counter)
        self._old_names: set[str] = set()
        self._new_names: set[str] = set()
        # For an old and a new name, how many callers went from the one to the other.
        self._name_swaps: dict[tuple[str, str], float] = defaultdict(float)
        # For an old name, how often each new name took its very place in a use.
        self.replacements: dict[str, Counter[str]] = defaultdict(Counter)
        # The names of a class and of one of its bases.
        self._related_classes: set[frozenset[str]] = set()

    def add(self, old: Unit, new: Unit) -> None:
        self.forward[old] = new
        self.backward[new] = old
        if old.parent and new.parent:
            self._member_moves[old.parent][new.parent] += 1
        self._count_name_swaps(old, new)

    def add_scored(self, old: Unit, match: Candidate) -> None:
        self.add(old, match.unit)
        self.scored[old] = match

    def add_merged(self, old: Unit, new: Unit) -> None:
        self.forward[old] = new
        self.merged.add(old)

    @contextmanager
    def without(self, old: Unit) -> Iterator[None]:
        """Set one match aside for a while, so that it is no evidence for itself when the weights are fitted."""
        new = self.forward.get(old)
        if not (new and new.parent and old.parent and self.backward.get(new) is old):
            yield
            return
        del self.forward[old], self.backward[new]
        self._member_moves[old.parent][new.parent] -= 1
        yield
        self.forward[old], self.backward[new] = new, old
        self._member_moves[old.parent][new.parent] += 1

    def watch_names(self, olds: list[Unit], news: list[Unit]) -> None:
        """Start to count the callers that stop using one of these old names and start using one of the new."""
        self._old_names = {unit.name_token for unit in olds}
        self._new_names = {unit.name_token for unit in news}
        for old, new in self.forward.items():
            self._count_name_swaps(old, new)

    def note_inheritance(self, units: list[Unit]) -> None:
        """Any word in a class's header is taken for one of its bases."""
        for unit in units:
            if unit.kind in CLASS_KINDS:
                self._related_classes.update(frozenset((unit.name.lstrip("_"), base)) for base in unit.header)

    def surroundings(self, old: Unit, new: Unit, stands_out: float) -> Surroundings:
        assert old.parent and new.parent
        # What the old definition's container became.
        container = self.forward.get(old.parent)
        same_container = container is new.parent
        sibling_moves = self._member_moves[old.parent]
        siblings_that_stayed = sibling_moves[container] if container else 0
        siblings_that_left = 0 if same_container else sibling_moves.total() - siblings_that_stayed
        related_class = not same_container and self._are_related(old.parent, new.parent)
        are_members = old.parent.parent is not None and new.parent.parent is not None
        are_unrelated = are_members and not (related_class or same_container or sibling_moves[new.parent])
        members_there = self._member_moves[old][new] if old in self._member_moves else 0
        return Surroundings(
            same_container=float(same_container),
            same_file=float(self.forward.get(old.document.root) is new.document.root),
            siblings_went_there=sibling_moves[new.parent] / (siblings_that_left + 0.5) if siblings_that_left else 0.0,
            same_neighbours=(self._same_neighbour(old, new, 0) + self._same_neighbour(old, new, 1)) / 2,
            members_followed=members_there / (len(old.children) + 0.5),
            callers_followed=min(self._name_swaps.get((old.name_token, new.name_token), 0.0), 1.0),
            strange_container=float(are_unrelated and (container is not None or new.parent in self.backward)),
            related_class=float(related_class),
            same_symbol=float(old.name == new.name and (same_container or old.place.identity == new.place.identity)),
            stands_out=stands_out,
            forwarded_to=float(_is_forwarded_to(old, container, new)),
        )

    def _are_related(self, one: Unit, other: Unit) -> bool:
        return frozenset((one.name.lstrip("_"), other.name.lstrip("_"))) in self._related_classes

    def _same_neighbour(self, old: Unit, new: Unit, side: int) -> bool:
        before, after = old.neighbours[side], new.neighbours[side]
        if before is None or after is None:
            # Being first, or last, in the same container counts as having the same neighbour.
            return before is after and old.parent is not None and self.forward.get(old.parent) is new.parent
        return self.forward.get(before) is after

    def _count_name_swaps(self, old: Unit, new: Unit) -> None:
        # A class is passed over, because its members are counted one by one.
        if not self._old_names or (old.children and not old.is_function) or old.source == new.source:
            return
        dropped = (old.bag.keys() - new.bag.keys()) & self._old_names
        added = (new.bag.keys() - old.bag.keys()) & self._new_names
        if dropped and added:
            for (before, after), uses in renames.swaps(old, new).items():
                if before in dropped:
                    self.replacements[before][after] += uses
        swapped = max(len(dropped), len(added))
        if swapped <= MOST_NAMES_SWAPPED:
            for before in dropped:
                for after in added:
                    self._name_swaps[before, after] += 1 / swapped


def _is_forwarded_to(old: Unit, container: Unit | None, new: Unit) -> bool:
    """Whether the function that kept the old one's name and container has become a stub that calls the new one."""
    if container is None or not old.is_function or (new.parent is container and new.name == old.name):
        return False
    for unit in container.children:
        if unit.name == old.name and unit.bag[new.name_token] > old.bag[new.name_token] and _is_stub(unit, old, new):
            return True
    return False


def _is_stub(namesake: Unit, old: Unit, new: Unit) -> bool:
    if len(namesake.body) < STUB_SIZE * len(old.body):
        return True
    # The stub of a short function may be no shorter than the function was. Then the body must have moved unchanged.
    return new.body == old.body and in_order(namesake.body, old.body) < STUB_SIZE
