"""Match all the old definitions of a change with the new ones, one to one.

Matching the whole change is what keeps a deleted function from being bound to its twin: the twin is
claimed by its own old self. Sure matches are made first, and then count as evidence for the rest.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from heapq import nlargest
from typing import NamedTuple

from myc.anchors.core import features, similarity, vetoes
from myc.anchors.core.candidates import CandidateIndex
from myc.anchors.core.document import Document, Unit
from myc.anchors.core.features import Candidate, Comparer, Likeness
from myc.anchors.core.files import pair_files
from myc.anchors.core.mapping import UnitMapping

# A definition that kept its name and this much of its body needs no further evidence.
STILL_ITSELF = 0.65
# The log-odds that a match needs in each round. The last is the bar for being a match at all.
ROUNDS = (6.0, 3.0, 1.5, 0.0)
# How far the best candidate must lead the second.
MARGIN = 0.5
# Pairs that look this unlike each other cannot be saved by their surroundings.
HOPELESS = -7.5
# The most that an overruled pair scores: no match, but worth showing to a person.
OVERRULED = -1.0
# A lead in content this large over the next candidate is as good as any.
CLEAR_LEAD = 0.3
# Unrelated code is about this alike, so a candidate that has no rival still has this to beat.
CHANCE = 0.35
# Merged copies fit their successor equally well, give or take this much.
MERGE_SLACK = 0.05
# In a container with more newcomers than this, position alone proposes nothing.
MOST_SIBLINGS_TRIED = 30


class _Hopeful(NamedTuple):
    """A candidate, with the part of its score that no other match can change."""

    unit: Unit
    score: float
    alike: Likeness
    # How far its content stands out from the next candidate's, from -1 to 1.
    lead: float


class Matching:
    def __init__(self, old: list[Document], new: list[Document], preexisting: Collection[tuple[str, str]] = ()) -> None:
        """`preexisting` names new definitions that are known to be old, though their old text is not at hand."""
        self.new_documents = new
        self.mapping = UnitMapping()
        # The evidence for each match that took more than a kept name.
        self.scored: dict[Unit, Candidate] = {}
        # Old definitions that share their successor with a copy of themselves.
        self.merged: set[Unit] = set()
        self._old_documents = old
        self._preexisting = preexisting
        self._alike: dict[Unit, dict[Unit, Likeness]] = {}
        self._hopeful: dict[Unit, list[_Hopeful]] = {}
        files, self.tied_files = pair_files(old, new)
        for before, after in files.items():
            self.mapping.add(before.root, after.root)
            self._match_kept_names(before, after)

    def match_the_rest(self) -> None:
        mapping = self.mapping
        olds = [unit for document in self._old_documents for unit in document.units if unit not in mapping.forward]
        news = [unit for document in self.new_documents for unit in document.units if self.is_unclaimed(unit)]
        self._comparer = Comparer(olds, news)
        candidates = CandidateIndex(news, self._comparer)
        for old in olds:
            self._alike[old] = {}
            self._consider(old, candidates.like(old))
        mapping.watch_names({unit.name for unit in olds}, {unit.name for unit in news})
        mapping.note_inheritance(
            [unit for side in (self._old_documents, self.new_documents) for document in side for unit in document.units]
        )
        ranked = self._ranked()
        for bar in ROUNDS:
            # Where a container went is strong evidence about its members, so it is settled first.
            while self._match_mutual_best(ranked, bar, containers_first=True) or self._match_mutual_best(ranked, bar):
                ranked = self._ranked()
        for old in olds:
            if old not in mapping.forward:
                self._match_leftover(old)

    def is_unclaimed(self, new: Unit) -> bool:
        return new not in self.mapping.backward and (new.document.path, new.qualified_name) not in self._preexisting

    def options(self, old: Unit, *, claimed_too: bool = False) -> list[Candidate]:
        """The candidates for an old definition, best first."""
        scored = []
        for new, score, alike, lead in self._hopeful.get(old, ()):
            if new in self.mapping.backward and not claimed_too:
                continue
            around = self.mapping.surroundings(old, new, lead)
            option = Candidate(score + features.weigh(around, features.SURROUNDINGS_WEIGHTS), new, alike, around)
            is_overruled = option.score > OVERRULED and vetoes.is_mere_lookalike(old, option)
            scored.append(option._replace(score=OVERRULED) if is_overruled else option)
        scored.sort(key=lambda option: -option.score)
        loser = vetoes.stub_or_helper(old, scored)
        return [option for option in scored if option is not loser]

    def _match_kept_names(self, old: Document, new: Document) -> None:
        olds, news = _by_name(old), _by_name(new)
        # Members come before their class, which they can then vouch for.
        for before in reversed(old.units):
            after = _namesake(before, olds[before.qualified_name], news[before.qualified_name])
            if after and after not in self.mapping.backward and self._is_still_itself(before, after):
                self.mapping.add(before, after)

    def _is_still_itself(self, old: Unit, new: Unit) -> bool:
        if old.source == new.source:
            return True
        if old.is_function != new.is_function:
            return False
        kept = sum(child.end - child.start + 1 for child in old.children if child in self.mapping.forward)
        return (
            kept >= STILL_ITSELF * (old.end - old.start) > 0 or similarity.in_order(old.body, new.body) >= STILL_ITSELF
        )

    def _consider(self, old: Unit, news: list[Unit]) -> None:
        known = self._alike[old]
        if unseen := [new for new in news if new not in known and new in self._comparer.masses]:
            known.update((new, self._comparer.likeness(old, new)) for new in unseen)
            self._hopeful[old] = list(_hopeful_among(known))

    def _ranked(self) -> dict[Unit, list[Candidate]]:
        """The options of each old definition that is still unmatched."""
        unmatched = [old for old in self._alike if old not in self.mapping.forward]
        for old in unmatched:
            self._consider(old, self._by_position(old))
        return {old: self.options(old) for old in unmatched}

    def _match_mutual_best(
        self, ranked: dict[Unit, list[Candidate]], bar: float, *, containers_first: bool = False
    ) -> bool:
        claims: dict[Unit, list[tuple[float, Unit]]] = defaultdict(list)
        for old, options in ranked.items():
            for option in options:
                claims[option.unit].append((option.score, old))
        matched = False
        for old, options in ranked.items():
            if not options or options[0].score < bar:
                continue
            if containers_first and old.parent in ranked and any(o.score >= ROUNDS[1] for o in ranked[old.parent][:1]):
                continue
            best = options[0]
            # A definition and one inside it are not rival places: the better of the two simply wins.
            rivals = [option.score for option in options[1:] if not option.unit.is_nested_with(best.unit)]
            rivals += [
                score - MARGIN * other.is_nested_with(old) for score, other in claims[best.unit] if other is not old
            ]
            if all(best.score - score >= MARGIN for score in rivals):
                self.mapping.add(old, best.unit)
                self.scored[old] = best
                matched = True
        return matched

    def _match_leftover(self, old: Unit) -> None:
        """What scoring cannot see: copies merged into one, a rewrite under the old name, and every local renamed."""
        mapping = self.mapping
        if old.parent in self.merged:
            namesakes = [unit for unit in mapping.forward[old.parent].children if unit.name == old.name]
            if len(namesakes) == 1:
                mapping.forward[old] = namesakes[0]
                self.merged.add(old)
            return
        options = self.options(old, claimed_too=True)
        free = [option for option in options if option.unit not in mapping.backward]
        if options and self._was_merged_into(old, options):
            mapping.forward[old] = options[0].unit
            self.merged.add(old)
        elif not free or free[0].score < ROUNDS[-1]:
            in_place = [option for option in free if option.surroundings.same_symbol and option.surroundings.same_file]
            heirs = [option for option in in_place if not option.likeness.other_kind]
            heirs = heirs or [option for option in free if vetoes.holds_the_body(old, option.unit)]
            if len(heirs) == 1:
                mapping.add(old, heirs[0].unit)
                self.scored[old] = heirs[0]

    def _was_merged_into(self, old: Unit, options: list[Candidate]) -> bool:
        """A twin that stayed in its file is never a destination. One that left may have met this one on the way."""
        best = options[0]
        if best.score < ROUNDS[1]:
            return False
        if any(best.score - other.score < MARGIN for other in options[1:] if not other.unit.is_nested_with(best.unit)):
            return False
        twin = self.mapping.backward.get(best.unit)
        if twin is None:
            return bool(best.likeness.same_name)  # Only another old definition's equal claim kept them apart.
        if twin not in self.scored and twin.document.path == best.unit.document.path:
            return False
        its_fit = similarity.in_order(twin.body, best.unit.body)
        fits_as_well = similarity.in_order(old.body, best.unit.body) >= its_fit - MERGE_SLACK
        company = [*old.with_ancestors()[1:-1], *(old.parent.children if old.parent else ())]
        destinations = {self.mapping.forward[unit].document for unit in company if unit in self.mapping.forward}
        return fits_as_well and best.unit.document in destinations and twin.document is not old.document

    def _by_position(self, old: Unit) -> list[Unit]:
        """Newcomers where the old definition stood, and those that took in its members."""
        forward = self.mapping.forward
        home = forward.get(old.parent) if old.parent else None
        newcomers = [unit for unit in home.children if self.is_unclaimed(unit)] if home else []
        if len(newcomers) > MOST_SIBLINGS_TRIED:
            newcomers = [unit for unit in newcomers if unit.name == old.name]
        return newcomers + [parent for child in old.children if child in forward and (parent := forward[child].parent)]


def _hopeful_among(known: dict[Unit, Likeness]) -> Iterator[_Hopeful]:
    leaders = nlargest(4, known, key=lambda new: _content(known[new]))
    for new, alike in known.items():
        score = features.PRIOR + features.weigh(alike, features.LIKENESS_WEIGHTS)
        if score > HOPELESS or alike.same_name:
            runner_up = next((_content(known[other]) for other in leaders if not other.is_nested_with(new)), 0.0)
            lead = (_content(alike) - max(runner_up, CHANCE)) / CLEAR_LEAD
            yield _Hopeful(new, score, alike, max(-1.0, min(lead, 1.0)))


def _by_name(document: Document) -> dict[str, list[Unit]]:
    named = defaultdict(list)
    for unit in document.units:
        named[unit.qualified_name].append(unit)
    return named


def _namesake(old: Unit, overloads: list[Unit], rivals: list[Unit]) -> Unit | None:
    """Overloads pair up by their text, or else by their header. Identical ones do so in order, if none came or went."""
    if len(overloads) == len(rivals) == 1:
        return rivals[0]
    twins, copies = ([unit for unit in side if unit.source == old.source] for side in (overloads, rivals))
    if copies:
        return copies[twins.index(old)] if len(copies) == len(twins) else None
    twins, copies = ([unit for unit in side if unit.header == old.header] for side in (overloads, rivals))
    return copies[0] if len(twins) == len(copies) == 1 else None


def _content(alike: Likeness) -> float:
    return (alike.tokens + alike.body) / 2
