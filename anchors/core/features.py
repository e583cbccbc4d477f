"""The features that suggest that one definition became another, and the weight of each.

Each feature runs from 0 to 1 unless it says otherwise. The weights are log-odds, fitted by
`benchmarks/fit_weights.py`: a total above zero makes a match more likely than none.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from operator import mul
from posixpath import basename, splitext
from typing import NamedTuple

from myc.anchors.core import similarity
from myc.anchors.core.document import Unit
from myc.anchors.core.similarity import Rarity


class Likeness(NamedTuple):
    """What the two definitions say by themselves."""

    # The share of tokens in common, weighted by rarity and in any order.
    tokens: float
    # How alike the bodies are in order, and likewise what stands before the bodies.
    body: float
    header: float
    # The share of the old tokens that the new definition still holds.
    kept: float
    # Grows with the amount of rare code in common: a match of three tokens proves little.
    substance: float
    # The share of the comments' words in common, weighted by rarity.
    comments: float
    # How alike the names are.
    name: float
    same_name: float
    # The same name, and hardly anything else that came or went has it.
    same_rare_name: float
    # How alike the names of their files and containers are.
    address: float
    # They are not both functions, both bare signatures, both variables or both types.
    other_kind: float
    # The new one only wraps a definition that has the old one's name.
    wrapper: float


class Surroundings(NamedTuple):
    """What the rest of the change says about them."""

    same_container: float
    same_file: float
    # The share of the old one's siblings, among those that left, that went where the new one is.
    siblings_went_there: float
    same_neighbours: float
    # The share of the old one's members that went to the new one.
    members_followed: float
    # Code that used the old name now uses the new one.
    callers_followed: float
    # They are members of two unrelated containers, one of which is already matched with another.
    strange_container: float
    # They are members of two classes, one of which inherits from the other.
    related_class: float
    # The same name in the same container.
    same_symbol: float
    # From -1 to 1: how far the new one's code leads or trails that of the best other candidate.
    stands_out: float
    # What kept the old name has shrunk, and now calls the new one.
    forwarded_to: float


class Candidate(NamedTuple):
    """A new definition that may be the successor of an old one."""

    score: float
    unit: Unit
    likeness: Likeness
    surroundings: Surroundings


PRIOR = -9.2
LIKENESS_WEIGHTS = Likeness(
    tokens=3.6,
    body=3.5,
    header=1.4,
    kept=2.5,
    substance=3.1,
    comments=0.7,
    name=2.4,
    same_name=1.6,
    same_rare_name=3.1,
    address=0.8,
    other_kind=-2.6,
    wrapper=-2.0,
)
SURROUNDINGS_WEIGHTS = Surroundings(
    same_container=1.6,
    same_file=0.9,
    siblings_went_there=1.7,
    same_neighbours=0.6,
    members_followed=2.9,
    callers_followed=2.5,
    strange_container=-2.0,
    related_class=1.2,
    same_symbol=2.4,
    stands_out=1.9,
    forwarded_to=3.3,
)

# The least score for a match, and the least for one that no wider search could change.
MATCH_SCORE = 0.0
SURE_SCORE = 3.0
# How far the best candidate must lead the second.
MARGIN = 0.5
# Two names that are less alike than this are unrelated.
SIMILAR_NAME = 0.6

# A little code in common proves little. It counts for 63% at this mass, or at this length for a run of tokens.
_SUBSTANTIAL_MASS = 8
_SUBSTANTIAL_RUN = 3


def weigh(features: tuple[float, ...], weights: tuple[float, ...]) -> float:
    total: float = sum(map(mul, weights, features))
    return total


class Comparer:
    """Compares the definitions that are still unmatched, knowing what is rare among them."""

    def __init__(self, olds: list[Unit], news: list[Unit]) -> None:
        self.rarity = Rarity([unit.bag for unit in olds + news])
        self.masses = {unit: self.rarity.mass(unit.bag) for unit in olds + news}
        self._comment_rarity = Rarity([unit.comment_words for unit in olds + news])
        self._comment_masses = {unit: self._comment_mass(unit.comment_words) for unit in olds + news}
        self._addresses = {unit: _address(unit) for unit in olds + news}
        self._categories = {unit: _category(unit) for unit in olds + news}
        # Overloads, and a getter with its setter, count once.
        holders: dict[tuple[str, bool], set[tuple[str, str]]] = defaultdict(set)
        for is_new, units in enumerate((olds, news)):
            for unit in units:
                holders[plain_name(unit), bool(is_new)].add(unit.place.identity)
        self._namesakes = Counter({key: len(places) for key, places in holders.items()})

    def likeness(self, old: Unit, new: Unit) -> Likeness:
        shared = self.rarity.shared_mass(old.bag, new.bag)
        plain = plain_name(old)
        same_plain_name = plain == plain_name(new)
        shared_comments = self._comment_mass(old.comment_words & new.comment_words)
        return Likeness(
            tokens=2 * shared / (self.masses[old] + self.masses[new] or 1),
            body=_in_order(old.body, new.body),
            header=_in_order(old.header, new.header),
            kept=shared / (self.masses[old] or 1),
            substance=1 - math.exp(-shared / _SUBSTANTIAL_MASS),
            comments=2 * shared_comments / (self._comment_masses[old] + self._comment_masses[new] + 2),
            name=1.0 if same_plain_name else similarity.of_names(old.name, new.name),
            same_name=float(same_plain_name),
            same_rare_name=same_plain_name and _name_specificity(old) * 2 / self._count_namesakes(plain),
            address=similarity.overlap(self._addresses[old], self._addresses[new]),
            other_kind=float(self._categories[old] != self._categories[new]),
            wrapper=float(not same_plain_name and any(child.name == old.name for child in new.children)),
        )

    def _count_namesakes(self, plain: str) -> int:
        return self._namesakes[plain, False] + self._namesakes[plain, True]

    def _comment_mass(self, words: frozenset[str]) -> float:
        return math.fsum(map(self._comment_rarity.weights.__getitem__, words))


def plain_name(unit: Unit) -> str:
    """`_get_user` and `getUser` are one name."""
    return unit.name.replace("_", "").lstrip("#").lower()


def _in_order(old: list[str], new: list[str]) -> float:
    """Two runs of a few tokens are often alike by chance, so short runs count for less."""
    return similarity.in_order(old, new) * (1 - math.exp(-(len(old) + 1) / _SUBSTANTIAL_RUN))


def _name_specificity(unit: Unit) -> float:
    """A method called `close` is common in any project, however few one change touches. So short names count less."""
    return min(len(plain_name(unit)) / (12 if unit.kind == "method" else 6), 1.0)


def _address(unit: Unit) -> set[str]:
    container = unit.parent.name if unit.parent else ""
    return {*similarity.name_parts(splitext(basename(unit.document.path))[0]), *similarity.name_parts(container)}


def _category(unit: Unit) -> str:
    if unit.is_function:
        return "function" if unit.node and unit.node.child_by_field_name("body") else "signature"
    return "variable" if unit.kind == "variable" else "type"


def in_words(likeness: Likeness, surroundings: Surroundings) -> list[str]:
    """The features that are worth telling a person, as the reason for a match."""
    clues = (
        (likeness.same_name, "it has the same name"),
        (likeness.name >= SIMILAR_NAME and not likeness.same_name, "its name is similar"),
        (likeness.tokens >= 0.5, "it shares rare tokens"),
        (likeness.comments >= 0.6, "it has the same comments"),
        (surroundings.callers_followed, "its callers now use the new name"),
        (surroundings.forwarded_to, "the old name forwards to it"),
        (surroundings.related_class, "its class is a base or an heir of the old one"),
        (surroundings.members_followed >= 0.5, "its members went there"),
        (surroundings.siblings_went_there >= 0.5, "its neighbours moved there too"),
        (surroundings.same_neighbours == 1, "it stands between the same neighbours"),
    )
    return [clue for holds, clue in clues if holds]
