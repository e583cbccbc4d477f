"""Weigh a difference against a note's text."""

from __future__ import annotations

from typing import NamedTuple

from myc.anchors.differences.describing import cosmetic_changes, described, is_change
from myc.anchors.differences.records import Clause, Difference, Pair
from myc.anchors.records import CodeChange, Renaming
from myc.memory.doubt.mentions import Mentions, roots_of

SUSPECT_FROM = 0.25
MOST_CHANGES = 6


class Doubt(NamedTuple):
    # From 0 to 1: how likely it is that the note no longer holds.
    level: float
    suspect: bool
    # Those that bear most on the note come first.
    changes: tuple[CodeChange, ...] = ()
    renamed: tuple[Renaming, ...] = ()


def weigh(text: str, difference: Difference) -> Doubt:
    note = Mentions(text)
    changed = sorted(filter(is_change, difference.pairs), key=lambda pair: -_bearing(note, pair))
    renamed = tuple(each for each in difference.renamed if each.old in note.names)
    touched = sum(_bearing(note, pair) for pair in changed) + 3 * len(renamed)
    level = round(1 - 0.97 * 0.8**touched, 3)
    changes = [*map(described, changed[:MOST_CHANGES]), *cosmetic_changes(difference)]
    return Doubt(level, level >= SUSPECT_FROM, tuple(changes), renamed)


def _bearing(note: Mentions, pair: Pair) -> int:
    return len(note.roots & (_roots(pair.old) ^ _roots(pair.new))) + bool(note.roots & _roots(pair.old))


def _roots(clause: Clause | None) -> frozenset[str]:
    return roots_of(clause.text) if clause else frozenset()
