"""Weigh a difference against a note's text."""

from __future__ import annotations

from typing import NamedTuple

from myc.anchors.differences.describing import cosmetic_changes, described, is_change
from myc.anchors.differences.records import Difference
from myc.anchors.records import CodeChange, Renaming
from myc.memory.doubt import network
from myc.memory.doubt.mentions import Mentions
from myc.memory.doubt.signs import SignReader, Signs
from myc.workspace.text import counted

# A missed false note costs more than a needless look. On the tuning labels this catches nine bad notes in ten.
SUSPECT_FROM = 0.21
MOST_CHANGES = 6

# With one of these signs the note is wrong on its face, however few such cases the network has seen.
_PLAIN_SIGNS = ("name_vanished", "name_renamed", "type_vanished", "number_replaced")
_PLAIN_ODDS = 2.0
# In short code that shares next to no word with the note, nothing shows that the note is about another part.
_LIKELY_BY_CHANCE = 0.3
_UNTOLD_ODDS = 0.3
_HARMLESS = ("is_cosmetic", "is_added", "is_log", "is_assertion")
# Some changes are never sure to break a note. Doubt 1 is kept for code that is gone.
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
    weighed = [(_odds(signs), pair) for pair, signs in SignReader(note, difference)]
    odds = network.BASE_ODDS + sum(each for each, _ in weighed)
    level = min(round(odds / (1 + odds), 3), _MOST_DOUBT)
    renamed = tuple(each for each in difference.renamed if each.old in note.names)
    gravest_first = sorted(weighed, key=lambda each: -each[0])
    changed = [pair for _, pair in gravest_first if is_change(pair)]
    behaviour = list(dict.fromkeys(map(described, changed[:MOST_CHANGES])))
    cosmetic = cosmetic_changes(difference, first=renamed)
    is_cosmetic_first = bool(renamed) or bool(
        gravest_first and not is_change(gravest_first[0][1]) and level >= SUSPECT_FROM
    )
    changes = [*cosmetic[:1], *behaviour, *cosmetic[1:]] if is_cosmetic_first else [*behaviour, *cosmetic]
    if left_out := len(changed[MOST_CHANGES:]):
        changes.append(CodeChange("more", f"and {counted(left_out, 'other change')}"))
    return Doubt(level, level >= SUSPECT_FROM, tuple(changes), renamed)


def _odds(signs: Signs) -> float:
    odds = network.odds(signs)
    if any(name in signs for name in _PLAIN_SIGNS):
        return max(odds, _PLAIN_ODDS)
    if signs["part_by_chance"] > _LIKELY_BY_CHANCE and not any(name in signs for name in _HARMLESS):
        return max(odds, _UNTOLD_ODDS)
    return odds
