"""Match the lines of an old host with those of a new one, one to one.

As with definitions, every old line claims its own successor, and sure matches count as evidence for the rest.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from heapq import nlargest
from typing import NamedTuple

from rapidfuzz.distance import Indel

from myc.anchors.core.document import Span
from myc.anchors.core.lines import features
from myc.anchors.core.lines.features import Comparer, Likeness, Position, words
from myc.anchors.core.lines.mapping import Context, LineMapping
from myc.anchors.core.lines.tree import Line

# The score that a match needs in each round.
ROUNDS = (5.0, 3.5, 2.0, 1.0, 0.0)
# How far a match must lead every rival.
MARGIN = 0.15
# A line that is unchanged, and in the old order, needs no more evidence if it weighs this much.
DISTINCTIVE = 1.5
# How many candidates are proposed for their words. A word on more lines than this proposes none.
_BY_WORDS = 4
_COMMON_WORD_LINES = 24
# Repetitive lines are matched one from the next, and scoring them all again after each would take minutes.
# So with more unmatched lines than this, a match is first followed up only among the few lines on each side of it.
_MANY_UNMATCHED = 300
_NEAR = 8


class Candidate(NamedTuple):
    score: float
    line: Line


class LineMatching:
    def __init__(self, mapping: LineMapping, taken: Collection[Line], focus: range) -> None:
        """`mapping` holds what is known beforehand. The lines in `taken`, old or new, are accounted for elsewhere.

        An old line whose position is not in `focus` is matched only if it is unchanged.
        """
        self.mapping = mapping
        self.comparer = Comparer(mapping.old, mapping.new)
        self._taken = taken
        self._likenesses: dict[tuple[Line, Line], Likeness] = {}
        self._scored: dict[Line, tuple[Context, list[Candidate]]] = {}
        self._by_words: dict[Line, list[Line]] = {}
        self._match_unchanged()
        unmatched = list(filter(self._is_free, mapping.old.lines[focus.start : focus.stop]))
        for needed in ROUNDS:
            while matched := self._match_mutual_best(unmatched, needed):
                while matched and len(unmatched) > _MANY_UNMATCHED:
                    matched = self._match_mutual_best(self._free_near(matched, focus), needed)
                unmatched = list(filter(self._is_free, unmatched))

    def similarity(self, old: Line) -> float:
        """How alike a line is to its successor. Zero if it has none."""
        new = self.mapping.forward.get(old)
        if new is None:
            return 0.0
        return 1.0 if old.text == new.text else self._likeness(old, new).similarity

    def tied(self, old: Line) -> list[Line]:
        """For a line that is left unmatched, the successors that would each have done."""
        _, candidates = self._scored.get(old, (None, []))
        free = [each for each in candidates if self._is_free(each.line)]
        return [each.line for each in free if free[0].score - each.score < MARGIN and free[0].score >= ROUNDS[-1]]

    def evidence(self, old: Line, context: Context) -> Iterator[tuple[Line, tuple[Likeness, Position]]]:
        """The free lines that an old one may have become, each with what speaks for it."""
        if old not in self._by_words:
            self._by_words[old] = self._sharing_words(old)
        for new in dict.fromkeys([*self._by_words[old], *self.mapping.by_position(old, context)]):
            if self._may_match(old, new):
                yield new, (self._likeness(old, new), self.mapping.position(old, new, context))

    def _is_free(self, line: Line) -> bool:
        return not (line in self.mapping.forward or line in self.mapping.backward or line in self._taken)

    def _free_near(self, matched: list[Line], focus: range) -> list[Line]:
        near = {index for line in matched for index in range(line.index - _NEAR, line.index + _NEAR + 1)}
        lines = self.mapping.old.lines
        in_focus = (lines[index] for index in sorted(near) if index in focus and index < len(lines))
        return list(filter(self._is_free, in_focus))

    def _match_unchanged(self) -> None:
        """Match the lines that occur once on each side and kept their order, as a patience diff does."""
        trees = (self.mapping.old, self.mapping.new)
        olds, news = (list(filter(self.comparer.is_unique, tree.lines)) for tree in trees)
        numbers = {line.text: number for number, line in enumerate(olds)}
        runs = Indel.editops(range(len(olds)), [numbers[line.text] for line in news]).as_matching_blocks()
        pairs = [(olds[run.a + step], news[run.b + step]) for run in runs for step in range(run.size)]
        for old, new in pairs:
            if self._may_match(old, new) and self.comparer.weight(old) >= DISTINCTIVE:
                self.mapping.add(old, new)
        for old, new in list(self.mapping.forward.items()):
            self._match_beside(old, new)

    def _match_beside(self, old: Line, new: Line) -> None:
        """Match the equal lines on both sides of a match, for as long as they stand under the same lines."""
        olds, news = self.mapping.old.lines, self.mapping.new.lines
        for step in (1, -1):
            old_index, new_index = old.index + step, new.index + step
            while 0 <= old_index < len(olds) and 0 <= new_index < len(news):
                before, after = olds[old_index], news[new_index]
                are_siblings = before.parent is old.parent and after.parent is new.parent
                have_same_parent = (
                    before.parent and after.parent and self.mapping.forward.get(before.parent) is after.parent
                )
                if not (self._are_copies(before, after) and (are_siblings or have_same_parent)):
                    break
                self.mapping.add(before, after)
                old_index, new_index = old_index + step, new_index + step

    def _are_copies(self, old: Line, new: Line) -> bool:
        """A line such as `try {` is told by what it holds, and not by its text."""
        is_bare_opener = old.has_members and not words(old.tokens)
        return old.text == new.text and not is_bare_opener and self._may_match(old, new)

    def _may_match(self, old: Line, new: Line) -> bool:
        return old.is_comment == new.is_comment and self._is_free(old) and self._is_free(new)

    @cached_property
    def _lines_with(self) -> dict[str, list[Line]]:
        """The new lines that have each term, or each text. Those that were unchanged are left out."""
        lines_with = defaultdict(list)
        for new in filter(self._is_free, self.mapping.new.lines):
            for term in {new.text, *self.comparer.terms(new)}:
                lines_with[term].append(new)
        return lines_with

    def _sharing_words(self, old: Line) -> list[Line]:
        shared: dict[Line, float] = defaultdict(float)
        for term, term_weight in self.comparer.terms(old).items():
            lines = self._lines_with.get(term, ())
            if len(lines) <= _COMMON_WORD_LINES:
                for line in lines:
                    shared[line] += term_weight
        copies = self._lines_with.get(old.text, [])[:_COMMON_WORD_LINES]
        weight = self.comparer.weight
        return copies + nlargest(_BY_WORDS, shared, key=lambda new: shared[new] / (weight(old) + weight(new)))

    def _candidates(self, old: Line) -> list[Candidate]:
        """Those that score enough to be a match or a rival, best first."""
        context = self.mapping.context(old)
        if old not in self._scored or self._scored[old][0] != context:
            scored = [Candidate(features.score(*evidence), new) for new, evidence in self.evidence(old, context)]
            good = [each for each in scored if each.score > ROUNDS[-1] - MARGIN]
            self._scored[old] = context, sorted(good, key=lambda candidate: -candidate.score)
        return [each for each in self._scored[old][1] if each.line not in self.mapping.backward]

    def _likeness(self, old: Line, new: Line) -> Likeness:
        if (old, new) not in self._likenesses:
            self._likenesses[old, new] = self.comparer.likeness(old, new)
        return self._likenesses[old, new]

    def _match_mutual_best(self, unmatched: list[Line], needed: float) -> list[Line]:
        """Match each pair that is the best for both sides, by a margin. Return the old lines of those."""
        ranked = {old: self._candidates(old) for old in unmatched}
        claims: dict[Line, list[tuple[float, Line]]] = defaultdict(list)
        for old, candidates in ranked.items():
            for score, new in candidates:
                claims[new].append((score, old))
        pairs = []
        for old, candidates in ranked.items():
            if candidates and candidates[0].score >= needed:
                best, *others = candidates
                rival_scores = [other.score for other in others[:1]]
                rival_scores += [score for score, claimant in claims[best.line] if claimant is not old]
                if all(best.score - score >= MARGIN for score in rival_scores):
                    pairs.append((old, best.line))
        for old, new in pairs:
            self.mapping.add(old, new)
        for old, new in pairs:
            self._match_beside(old, new)
        return [old for old, _ in pairs]


class MatchedBlock(NamedTuple):
    span: Span
    # The lines of its host, matched with those of the host that is searched.
    lines: LineMatching
