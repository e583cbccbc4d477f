"""Match all the old definitions of a change with the new ones, one to one.

Matching the whole change is what keeps a deleted function from being bound to its twin: the twin is
claimed by its own old self. Sure matches are made first, and then count as evidence for the rest.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from myc.anchors.core import evidence, similarity
from myc.anchors.core.candidates import Candidates, plain_name
from myc.anchors.core.document import Document, Unit
from myc.anchors.core.evidence import Likeness, Surroundings
from myc.anchors.core.files import pair_files
from myc.anchors.core.succession import Succession

# A definition that kept its name and this much of its body needs no further evidence.
STILL_ITSELF = 0.65
# The log-odds that a match needs in each round. The last is the bar for being a match at all.
ROUNDS = (6.0, 3.0, 1.5, 0.0)
# How far the best candidate must lead the second.
MARGIN = 0.5
# Pairs that look this unlike each other cannot be saved by their surroundings.
HOPELESS = -7.5
# In a container with more newcomers than this, position alone proposes nothing.
MOST_SIBLINGS_TRIED = 30


class Scored(NamedTuple):
    score: float
    unit: Unit
    alike: Likeness
    around: Surroundings


class Matching:
    def __init__(self, old: list[Document], new: list[Document], existed: Collection[tuple[str, str]] = ()) -> None:
        """`existed` names new definitions that are known to be old, though their old text is not at hand."""
        self.new_documents = new
        self.succession = Succession()
        # The evidence for each match that took more than a kept name.
        self.scored: dict[Unit, Scored] = {}
        self._old_documents = old
        self._existed = existed
        self._alike: dict[Unit, dict[Unit, tuple[float, Likeness]]] = {}
        files, self.tied_files = pair_files(old, new)
        for before, after in files.items():
            self.succession.add(before.root, after.root)
            self._match_kept_names(before, after)

    def match_the_rest(self) -> None:
        succession = self.succession
        olds = [unit for document in self._old_documents for unit in document.units if unit not in succession.forward]
        news = [unit for document in self.new_documents for unit in document.units if self.is_unclaimed(unit)]
        self._rarity = similarity.Rarity([unit.bag for unit in olds + news])
        self._masses = {unit: self._rarity.mass(unit.bag) for unit in olds + news}
        self._namesakes = Counter(map(plain_name, olds + news))
        candidates = Candidates(news, self._rarity, self._masses)
        for old in olds:
            self._alike[old] = {}
            self._consider(old, candidates.like(old))
        succession.watch_names({unit.name for unit in olds}, {unit.name for unit in news})
        for bar in ROUNDS:
            while self._match_mutual_best(bar):
                pass

    def is_unclaimed(self, new: Unit) -> bool:
        return new not in self.succession.backward and (new.document.path, new.qualified_name) not in self._existed

    def options(self, old: Unit, *, claimed_too: bool = False) -> list[Scored]:
        """The candidates for an old definition, best first."""
        scored = []
        for new, (score, alike) in self._alike.get(old, {}).items():
            if score > HOPELESS - 2.5 * (old.name == new.name) and (claimed_too or new not in self.succession.backward):
                around = self.succession.surroundings(old, new)
                scored.append(Scored(score + evidence.weigh(around, evidence.SURROUNDINGS_WEIGHTS), new, alike, around))
        return sorted(scored, key=lambda option: -option.score)

    def _match_kept_names(self, old: Document, new: Document) -> None:
        by_name: dict[str, list[Unit]] = defaultdict(list)
        for unit in new.units:
            by_name[unit.qualified_name].append(unit)
        old_counts = Counter(unit.qualified_name for unit in old.units)
        for before in old.units:
            rivals = by_name.get(before.qualified_name, [])
            if len(rivals) == old_counts[before.qualified_name] == 1:
                if before.source == rivals[0].source or _is_still_itself(before, rivals[0]):
                    self.succession.add(before, rivals[0])
                continue
            # Overloads pair up by their text. Identical ones do so in order, if none came or went.
            copies = [after for after in rivals if after.source == before.source]
            twins = (
                [
                    unit
                    for unit in old.units
                    if unit.qualified_name == before.qualified_name and unit.source == before.source
                ]
                if copies
                else []
            )
            if copies and len(copies) == len(twins):
                self.succession.add(before, copies[twins.index(before)])

    def _consider(self, old: Unit, news: list[Unit]) -> None:
        known = self._alike[old]
        for new in news:
            if new not in known and new in self._masses:
                alike = evidence.likeness(old, new, self._rarity, self._masses, self._namesakes[plain_name(old)])
                known[new] = (evidence.PRIOR + evidence.weigh(alike, evidence.LIKENESS_WEIGHTS), alike)

    def _match_mutual_best(self, bar: float) -> bool:
        succession = self.succession
        ranked: dict[Unit, list[Scored]] = {}
        claims: dict[Unit, list[tuple[float, Unit]]] = defaultdict(list)
        for old in self._alike:
            if old not in succession.forward:
                self._consider(old, self._by_position(old))
                ranked[old] = self.options(old)
                for option in ranked[old]:
                    claims[option.unit].append((option.score, old))
        matched = False
        for old, options in ranked.items():
            if not options or options[0].score < bar:
                continue
            best = options[0]
            rivals = [option.score for option in options[1:2]]
            rivals += [score for score, other in claims[best.unit] if other is not old]
            if all(best.score - score >= MARGIN for score in rivals):
                succession.add(old, best.unit)
                self.scored[old] = best
                matched = True
        return matched

    def _by_position(self, old: Unit) -> list[Unit]:
        """Newcomers where the old definition stood, and those that took in its members."""
        forward = self.succession.forward
        home = forward.get(old.parent) if old.parent else None
        newcomers = [unit for unit in home.children if unit not in self.succession.backward] if home else []
        if len(newcomers) > MOST_SIBLINGS_TRIED:
            newcomers = [unit for unit in newcomers if unit.name == old.name]
        return newcomers + [parent for child in old.children if child in forward and (parent := forward[child].parent)]


def _is_still_itself(old: Unit, new: Unit) -> bool:
    if old.is_function != new.is_function:
        return False
    return similarity.in_order(old.body, new.body) >= STILL_ITSELF
