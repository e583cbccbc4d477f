"""Say what one commit did to each definition in the files that it changed.

The rules are few and strict on purpose. One commit is a small change, so they settle most
definitions, and whatever they leave in doubt gets no label.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from myc.anchors.records import Place
from myc.corpora.reading import Definition, likeness, token_pairs

# The likeness that a pair needs: with the same path and name, with only the same name, and with neither.
IN_PLACE = 0.45
SAME_NAME = 0.65
ANY_NAME = 0.8
MARGIN = 0.15
# Code this alike may be a rewrite, so a definition is not labelled "deleted" if such code appears.
LOOKALIKE = 0.45
# For a newcomer in the same file and container, much less is enough to raise that doubt.
LOOKALIKE_BESIDE = 0.25
# Shorter code is too common to be known without its name.
DISTINCTIVE_TOKENS = 16
MOST_BLOCK_STATEMENTS = 6


class Fate(NamedTuple):
    successor: Definition | None
    # The rule that found the successor, "vanished", or the reason for doubt.
    why: str


VANISHED = Fate(None, "vanished")


def fates(old: Sequence[Definition], new: Sequence[Definition]) -> dict[Definition, Fate]:
    step = _Step(old, new)
    step.pair_by("in-place", lambda found: (found.place.identity, found.tokens), 0)
    step.pair_by("in-place", lambda found: (found.place.identity, _signature(found)), IN_PLACE)
    step.pair_by("in-place", lambda found: found.place.identity, IN_PLACE)
    step.drop_split_ones()
    step.pair_by("identical", lambda found: (found.symbol, found.tokens), 0)
    step.pair_by("same-name", lambda found: found.symbol, SAME_NAME)
    step.pair_by("same-name", lambda found: found.name, SAME_NAME)
    step.pair_mutual_best()
    step.pair_containers()
    step.pair_members()
    step.pair_mutual_best()
    step.settle_the_rest()
    return step.fates


def block_successor(block: Place, old: Definition, new: Definition) -> Place | None:
    """Where a run of statements is in the next version of its function. None where that is in doubt."""
    if old.text == new.text:
        shift = new.place.start - old.place.start
        return new.place._replace(start=block.start + shift, end=block.end + shift)
    tokens = old.file.tokens_of(block)
    runs = {run: new.file.tokens_of(run) for run in new.runs(MOST_BLOCK_STATEMENTS)}
    if same := [run for run in runs if runs[run] == tokens]:
        return same[0] if len(same) == 1 else None
    wanted = token_pairs(tokens)
    scores = {run: likeness(wanted, token_pairs(runs[run])) for run in runs}
    best = max(scores, key=scores.__getitem__, default=None)
    if best is None or scores[best] < ANY_NAME:
        return None
    rivals = (scores[run] for run in runs if run.end < best.start or run.start > best.end)
    return best if scores[best] - max(rivals, default=0) >= MARGIN else None


class _Step:
    def __init__(self, old: Sequence[Definition], new: Sequence[Definition]) -> None:
        self.fates: dict[Definition, Fate] = {}
        self._all_old, self._all_new = old, new
        # Those not paired yet, in source order.
        self._old, self._new = dict.fromkeys(old), dict.fromkeys(new)

    def pair_by(self, rule: str, key: Callable[[Definition], Hashable], least: float) -> None:
        """Pair the definitions that are alone with their key on both sides."""
        newcomers = _grouped(self._new, key)
        for shared, (old, *others) in _grouped(self._old, key).items():
            if not others and len(newcomers[shared]) == 1:
                new = newcomers[shared][0]
                if old.tokens == new.tokens or (least and self._is_credible(old, new, rule, least)):
                    self._pair(old, new, rule)

    def drop_split_ones(self) -> None:
        """Where a newcomer has more of the old code than its namesake has, either may be the successor."""
        for old, (kept, _) in self.fates.items():
            if kept and old.tokens != kept.tokens:
                own = _likeness(old, kept)
                if any(_likeness(old, new) > own for new in self._new):
                    self.fates[old] = Fate(None, "split")

    def pair_mutual_best(self) -> None:
        for old in list(self._old):
            if len(old.tokens) < DISTINCTIVE_TOKENS or self._has_namesake_in_place(old):
                continue
            new = _clear_best(old, self._new)
            if new and _likeness(old, new) >= ANY_NAME and _clear_best(new, self._old) is old:
                self._pair(old, new, "same-body")

    def pair_containers(self) -> None:
        """A class goes where most of its members went, if they make up most of that class too."""
        sizes = Counter(found.parent for found in (*self._all_old, *self._all_new))
        moves = Counter((old.parent, new.parent) for old, (new, _) in self.fates.items() if new)
        for (old, new), count in moves.items():
            is_free = old in self._old and new in self._new
            if old and new and is_free and not old.is_function and count > max(sizes[old], sizes[new], 2) / 2:
                self._pair(old, new, "with-members")

    def pair_members(self) -> None:
        """Within one container, a name or an unchanged body is enough, however short the code."""
        keys: tuple[Callable[[Definition], Hashable], ...] = (lambda found: found.name, lambda found: found.pairs)
        for key in keys:
            for old in list(self._old):
                container = self.fates[old.parent].successor if old.parent in self.fates else None
                found = [new for new in self._new if container and new.parent is container and key(new) == key(old)]
                twins = [other for other in self._old if other.parent is old.parent and key(other) == key(old)]
                if len(found) == len(twins) == 1 and _likeness(old, found[0]) >= IN_PLACE:
                    self._pair(old, found[0], "with-container")

    def settle_the_rest(self) -> None:
        if not self._old:
            return
        # Inlined code shows as tokens that a definition gained.
        gains = [new.pairs - old.pairs for old, (new, _) in self.fates.items() if new and new.tokens != old.tokens]
        gains += [new.pairs for new in self._new if new.is_function]
        is_broken = any(new.file.root.has_error for new in self._all_new)
        for old in self._old:
            body = old.pairs - token_pairs(_signature(old))
            container = self.fates[old.parent].successor if old.parent in self.fates else None
            # An outer function held its inner one's tokens all along, so inlining that shows as no gain.
            absorbers = [*gains, container.pairs] if container and container.is_function else gains
            if self._has_namesake_in_place(old):
                self.fates[old] = Fate(None, "rewritten")
            elif any(_may_be_rewrite(old, new, container) for new in self._new):
                self.fates[old] = Fate(None, "no clear successor")
            elif any(len(body & gained) > len(body) / 2 for gained in absorbers):
                self.fates[old] = Fate(None, "perhaps inlined")
            elif is_broken and any(old.name in new.file.text for new in self._all_new if new.file.root.has_error):
                self.fates[old] = Fate(None, "syntax error")
            else:
                self.fates[old] = VANISHED

    def _is_credible(self, old: Definition, new: Definition, rule: str, least: float) -> bool:
        if _likeness(old, new) < least:
            return False
        if rule == "in-place":
            # With overloads, the name says little.
            return sum(other.place.identity == old.place.identity for other in self._all_old) == 1 or (
                _signature(old) == _signature(new) or _likeness(old, new) >= ANY_NAME
            )
        is_best = all(_likeness(old, other) < _likeness(old, new) for other in self._new if other is not new)
        return is_best and not self._has_namesake_in_place(old)

    def _has_namesake_in_place(self, old: Definition) -> bool:
        return any(new.place.identity == old.place.identity for new in self._new)

    def _pair(self, old: Definition, new: Definition, rule: str) -> None:
        self.fates[old] = Fate(new, rule)
        del self._old[old], self._new[new]


def _likeness(one: Definition, other: Definition) -> float:
    return likeness(one.pairs, other.pairs) if one.is_function == other.is_function else 0


def _may_be_rewrite(old: Definition, new: Definition, container: Definition | None) -> bool:
    is_beside = new.parent is container and new.file.path == old.file.path
    return new.name == old.name or _likeness(old, new) >= (LOOKALIKE_BESIDE if is_beside else LOOKALIKE)


def _clear_best(wanted: Definition, among: Iterable[Definition]) -> Definition | None:
    ranked = sorted(among, key=lambda other: -_likeness(wanted, other))
    scores = [_likeness(wanted, other) for other in ranked[:2]] + [0, 0]
    return ranked[0] if scores[0] - scores[1] >= MARGIN else None


def _signature(definition: Definition) -> tuple[str, ...]:
    """The tokens of the line that names it."""
    line = definition.outlined.name_node.start_point[0] + 1
    return definition.file.tokens_of(Place(definition.file.path, line, line))


def _grouped(
    definitions: Iterable[Definition], key: Callable[[Definition], Hashable]
) -> defaultdict[Hashable, list[Definition]]:
    groups = defaultdict(list)
    for definition in definitions:
        groups[key(definition)].append(definition)
    return groups
