"""Weigh a difference against a note's text."""

from __future__ import annotations

from typing import NamedTuple

from myc.anchors.dependencies.naming import names_in
from myc.anchors.differences.describing import cosmetic_changes, described, is_change
from myc.anchors.differences.records import Difference
from myc.anchors.records import CodeChange, Renaming
from myc.memory.doubt import network
from myc.memory.doubt.floors import least_odds
from myc.memory.doubt.mentions import Mentions
from myc.memory.doubt.signs import SignReader
from myc.workspace.text import counted

# A missed false note costs more than a needless look. This catches about nine bad notes in ten.
SUSPECT_FROM = 0.23
MOST_CHANGES = 6

# A doubt of 1 is kept for code that is gone.
_MOST_DOUBT = 0.99


class Doubt(NamedTuple):
    # From 0 to 1: how likely it is that the note no longer holds.
    level: float
    suspect: bool
    # Those that bear most on the note come first.
    changes: tuple[CodeChange, ...] = ()
    renamed: tuple[Renaming, ...] = ()


def weigh(text: str, difference: Difference) -> Doubt:
    """Any one change may break the note, so their odds add up."""
    note = Mentions(text)
    weighed = [(max(network.odds(signs), least_odds(signs)), pair) for pair, signs in SignReader(note, difference)]
    odds = network.BASE_ODDS + sum(each for each, _ in weighed)
    level = min(round(odds / (1 + odds), 3), _MOST_DOUBT)
    renamed = tuple(each for each in difference.renamed if each.old in note.names or each.old in names_in(text))
    gravest_first = sorted(weighed, key=lambda each: -each[0])
    changed = [pair for _, pair in gravest_first if is_change(pair) and not pair.is_part]
    behaviour = list(dict.fromkeys(map(described, changed[:MOST_CHANGES])))
    cosmetic = cosmetic_changes(difference, first=renamed)
    is_cosmetic_first = bool(renamed) or bool(
        gravest_first and not is_change(gravest_first[0][1]) and level >= SUSPECT_FROM
    )
    changes = [*cosmetic[:1], *behaviour, *cosmetic[1:]] if is_cosmetic_first else [*behaviour, *cosmetic]
    if left_out := len(changed[MOST_CHANGES:]):
        changes.append(CodeChange("more", f"and {counted(left_out, 'other change')}"))
    return Doubt(level, level >= SUSPECT_FROM, tuple(changes), renamed)
