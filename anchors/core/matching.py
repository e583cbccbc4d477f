"""Match all the old definitions of a change with the new ones, one to one.

Matching the whole change is what keeps a deleted function from being bound to its twin: the twin is
claimed by its own old self. Sure matches are made first, and then count as evidence for the rest.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from heapq import nlargest
from operator import attrgetter
from typing import NamedTuple

from myc.anchors.core import features, similarity
from myc.anchors.core.candidates import CandidateIndex
from myc.anchors.core.document import Document, Unit
from myc.anchors.core.features import MARGIN, MATCH_SCORE, SURE_SCORE, Candidate, Comparer, Likeness
from myc.anchors.core.files import pair_files
from myc.anchors.core.mapping import UnitMapping
from myc.anchors.core.rescues import UnmatchedDefinition
from myc.anchors.core.rules import FORWARDING_VETOES, LOOKALIKE_VETOES, MERGE_RESCUES, SUCCESSOR_RESCUES, Rules
from myc.anchors.core.tokens import tokenize

# A definition that kept its name and this much of its body needs no further evidence.
STILL_ITSELF = 0.65
# The score that a match needs in each round.
ROUNDS = (6.0, SURE_SCORE, 1.5, MATCH_SCORE)
# A pair whose likeness alone scores this low cannot be saved by its surroundings, so those are not worked out.
HOPELESS_SCORE = -7.5
# The score of a vetoed lookalike. It is too low for a match, but high enough to be shown to a person.
VETOED_SCORE = -1.0
# A lead in content this large over the next candidate counts in full.
CLEAR_LEAD = 0.3
# Unrelated code is about this alike, so a candidate that has no rival still has this to beat.
CHANCE_LIKENESS = 0.35
# In a container with more new members than this, position alone proposes no candidate.
MOST_SIBLINGS_TRIED = 30


class _PartlyScored(NamedTuple):
    """A candidate, with the part of its score that no other match can change."""

    unit: Unit
    score: float
    likeness: Likeness
    # How far its content stands out from the next candidate's, from -1 to 1.
    lead: float


class Matching:
    """Making one pairs the files, and the definitions that kept their names. `match_the_rest` is the dear part."""

    def __init__(
        self, old: list[Document], new: list[Document], rules: Rules, preexisting: Collection[tuple[str, str]] = ()
    ) -> None:
        """`preexisting` names definitions that are known to be old, though their old text is not at hand."""
        self.new_documents = new
        self.mapping = UnitMapping()
        self._old_documents = old
        self._rules = rules
        self._preexisting = preexisting
        self._likenesses: dict[Unit, dict[Unit, Likeness]] = {}
        self._partly_scored: dict[Unit, list[_PartlyScored]] = {}
        # A file that holds such code is not new, so no other file was renamed to it.
        not_new = {path for path, _ in preexisting}.difference(document.path for document in old)
        files, self.tied_files = pair_files(old, [document for document in new if document.path not in not_new])
        for before, after in files.items():
            self.mapping.add(before.root, after.root)
            self._match_kept_names(before, after)

    def match_the_rest(self, only: Collection[Unit] | None = None) -> None:
        """With `only`, the other old definitions are left unmatched."""
        mapping = self.mapping
        all_old = [unit for document in self._old_documents for unit in document.units]
        all_new = [unit for document in self.new_documents for unit in document.units]
        olds = [unit for unit in all_old if unit not in mapping.forward]
        news = [unit for unit in all_new if self.is_unclaimed(unit)]
        self._comparer = Comparer(olds, news)
        if only is not None:
            olds = [unit for unit in olds if unit in only]
        self._index = CandidateIndex(news, self._comparer)
        for old in olds:
            self._likenesses[old] = {}
            self._compare(old, self._index.like(old))
        mapping.watch_names(olds, news)
        mapping.note_inheritance(all_old + all_new)
        ranked = self._ranked()
        for needed in ROUNDS:
            while self._match_some(ranked, needed):
                ranked = self._ranked()
        for old in olds:
            if old not in mapping.forward:
                self._rescue(old)

    def is_unclaimed(self, new: Unit) -> bool:
        return new not in self.mapping.backward and (new.document.path, new.qualified_name) not in self._preexisting

    def candidates(self, old: Unit, *, claimed_too: bool = False) -> list[Candidate]:
        """The candidates for an old definition, best first, after the vetoes."""
        candidates = []
        for new, score, likeness, lead in self._partly_scored.get(old, ()):
            if claimed_too or new not in self.mapping.backward:
                surroundings = self.mapping.surroundings(old, new, lead)
                score += features.weigh(surroundings, features.SURROUNDINGS_WEIGHTS)
                candidates.append(Candidate(score, new, likeness, surroundings))
        if not candidates:
            return []
        candidates = self._with_lookalikes_demoted(old, candidates)
        candidates.sort(key=lambda candidate: -candidate.score)
        refused = self._rules.first_pick(FORWARDING_VETOES, old, candidates)
        return [candidate for candidate in candidates if candidate not in refused]

    def _with_lookalikes_demoted(self, old: Unit, candidates: list[Candidate]) -> list[Candidate]:
        promising = [each for each in candidates if each.score > VETOED_SCORE]
        survivors = self._rules.survivors(LOOKALIKE_VETOES, old, promising)
        if len(survivors) == len(promising):
            return candidates
        vetoed = {each.unit for each in promising} - {each.unit for each in survivors}
        return [each._replace(score=VETOED_SCORE) if each.unit in vetoed else each for each in candidates]

    def _match_kept_names(self, old: Document, new: Document) -> None:
        olds, news = old.units_by_name(), new.units_by_name()
        # Members come before their class, so that a class can be recognised by the members that it kept.
        for before in reversed(old.units):
            after = _namesake(before, olds[before.qualified_name], news.get(before.qualified_name, []))
            if after and after not in self.mapping.backward and self._is_still_itself(before, after):
                self.mapping.add(before, after)

    def _is_still_itself(self, old: Unit, new: Unit) -> bool:
        if old.source == new.source:
            return True
        if old.is_function != new.is_function:
            return False
        kept_lines = sum(child.line_count for child in old.children if child in self.mapping.forward)
        if old.end > old.start and kept_lines >= STILL_ITSELF * (old.end - old.start):
            return True
        return similarity.in_order(old.body, new.body) >= STILL_ITSELF

    def _compare(self, old: Unit, news: list[Unit]) -> None:
        """Add these to the old definition's candidates."""
        likenesses = self._likenesses[old]
        unseen = [new for new in news if new not in likenesses and new in self._comparer.masses]
        for new in unseen:
            likenesses[new] = self._comparer.likeness(old, new)
        if unseen:
            self._partly_scored[old] = list(_partly_scored(likenesses))

    def _ranked(self) -> dict[Unit, list[Candidate]]:
        """The candidates of each old definition that is still unmatched."""
        unmatched = [old for old in self._likenesses if old not in self.mapping.forward]
        for old in unmatched:
            self._compare(old, self._by_position(old))
        return {old: self.candidates(old) for old in unmatched}

    def _match_some(self, ranked: dict[Unit, list[Candidate]], needed: float) -> bool:
        """Where a container went is strong evidence about its members, so containers are matched first."""
        if self._match_mutual_best(ranked, needed, containers_first=True):
            return True
        return self._match_mutual_best(ranked, needed, containers_first=False)

    def _match_mutual_best(self, ranked: dict[Unit, list[Candidate]], needed: float, *, containers_first: bool) -> bool:
        """Match each pair that is the best for both sides, by a margin. Return whether there was one."""
        claims: dict[Unit, list[tuple[float, Unit]]] = defaultdict(list)
        for old, candidates in ranked.items():
            for candidate in candidates:
                claims[candidate.unit].append((candidate.score, old))
        has_matched = False
        for old, candidates in ranked.items():
            if not candidates or candidates[0].score < needed:
                continue
            if containers_first and _container_has_a_sure_candidate(old, ranked):
                continue
            best = candidates[0]
            # A definition and one inside it are not rivals, so the better of the two wins without a margin.
            rival_scores = [other.score for other in candidates[1:] if not other.unit.is_nested_with(best.unit)]
            for score, claimant in claims[best.unit]:
                if claimant is not old:
                    rival_scores.append(score - MARGIN if claimant.is_nested_with(old) else score)
            if all(best.score - score >= MARGIN for score in rival_scores):
                self.mapping.add_scored(old, best)
                has_matched = True
        return has_matched

    def _rescue(self, old: Unit) -> None:
        """Let the rescues match a definition that the scores left over."""
        mapping = self.mapping
        if old.parent in mapping.merged:
            # The members of a merged container are merged with it.
            namesakes = [unit for unit in mapping.forward[old.parent].children if unit.name == old.name]
            if len(namesakes) == 1:
                mapping.add_merged(old, namesakes[0])
            return
        candidates = self.candidates(old, claimed_too=True)
        if shared := self._rules.first_pick(MERGE_RESCUES, UnmatchedDefinition(old, mapping), candidates):
            mapping.add_merged(old, shared[0].unit)
            return
        free = [candidate for candidate in candidates if candidate.unit not in mapping.backward]
        # A free candidate that scores enough for a match is part of a tie, and a tie is left for a person to settle.
        if not free or free[0].score < MATCH_SCORE:
            free += self._despite_their_text(old, {candidate.unit for candidate in free})
            successors = self._rules.first_pick(SUCCESSOR_RESCUES, UnmatchedDefinition(old, mapping), free)
            if len(successors) == 1:
                mapping.add_scored(old, successors[0])

    def _despite_their_text(self, old: Unit, known: Collection[Unit]) -> list[Candidate]:
        """Candidates that may share no word with the old definition: those with its shape or name, or used instead."""
        replacements = self.mapping.replacements.get(old.name_token, ())
        units = [unit for name in replacements for unit in self._index.named(name)]
        units += self._index.shaped_like(old) if old.is_function else []
        units += [unit for unit in self._likenesses[old] if similarity.ends_alike(old.name, unit.name)]
        return [
            Candidate(VETOED_SCORE, new, self._comparer.likeness(old, new), self.mapping.surroundings(old, new, 0.0))
            for new in dict.fromkeys(units)
            if new not in known and self.is_unclaimed(new)
        ]

    def _by_position(self, old: Unit) -> list[Unit]:
        """The new definitions in the successor of the old one's container, and those that took in its members."""
        forward = self.mapping.forward
        container = forward.get(old.parent) if old.parent else None
        newcomers = [unit for unit in container.children if self.is_unclaimed(unit)] if container else []
        if len(newcomers) > MOST_SIBLINGS_TRIED:
            newcomers = [unit for unit in newcomers if unit.name == old.name]
        members = [forward[child] for child in old.children if child in forward]
        return newcomers + [member.parent for member in members if member.parent]


def _partly_scored(likenesses: dict[Unit, Likeness]) -> Iterator[_PartlyScored]:
    """Score each candidate by its likeness, and leave out the hopeless ones."""
    leaders = nlargest(4, likenesses, key=lambda new: _content(likenesses[new]))
    for new, likeness in likenesses.items():
        score = features.PRIOR + features.weigh(likeness, features.LIKENESS_WEIGHTS)
        if score > HOPELESS_SCORE or likeness.same_name:
            rival = next((other for other in leaders if not other.is_nested_with(new)), None)
            to_beat = max(_content(likenesses[rival]), CHANCE_LIKENESS) if rival else CHANCE_LIKENESS
            lead = (_content(likeness) - to_beat) / CLEAR_LEAD
            yield _PartlyScored(new, score, likeness, max(-1.0, min(lead, 1.0)))


def _container_has_a_sure_candidate(old: Unit, ranked: dict[Unit, list[Candidate]]) -> bool:
    candidates = ranked.get(old.parent) if old.parent else None
    return candidates[0].score >= SURE_SCORE if candidates else False


def _namesake(old: Unit, old_overloads: list[Unit], new_overloads: list[Unit]) -> Unit | None:
    """The new definition with the old one's qualified name. Overloads pair up by text, by words or by header."""
    if len(old_overloads) == len(new_overloads) == 1:
        return new_overloads[0]
    olds = [unit for unit in old_overloads if unit.source == old.source]
    news = [unit for unit in new_overloads if unit.source == old.source]
    if news:
        # Identical overloads pair up in order, but only if none came or went.
        return news[olds.index(old)] if len(news) == len(olds) else None
    for key in (_words_in_order, attrgetter("header")):
        olds, news = ([unit for unit in units if key(unit) == key(old)] for units in (old_overloads, new_overloads))
        if len(olds) == len(news) == 1:
            return news[0]
    return None


def _words_in_order(unit: Unit) -> list[str]:
    """Unlike a unit's tokens, these include its types, which may be all that tells overloads apart."""
    return tokenize(unit.source.decode(errors="replace"))


def _content(likeness: Likeness) -> float:
    """How alike the code is, names aside."""
    return (likeness.tokens + likeness.body) / 2
