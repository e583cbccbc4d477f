"""The evidence that one definition became another, and what each piece of it is worth."""

from __future__ import annotations

import math
from typing import NamedTuple

from myc.anchors.core import similarity
from myc.anchors.core.document import Unit
from myc.anchors.core.similarity import Rarity


class Likeness(NamedTuple):
    """What the two definitions say by themselves."""

    # Of the tokens, weighted by rarity; of the bodies, in order; and of what stands before the body.
    tokens: float
    body: float
    header: float
    # The share of the old tokens that the new definition still holds.
    kept: float
    # Grows with the amount of rare code in common: a match of three tokens proves little.
    substance: float
    remarks: float
    name: float
    same_name: float
    # The same name, and hardly anything else in the change has it.
    same_rare_name: float
    other_kind: float


class Surroundings(NamedTuple):
    """What the rest of the change says about them."""

    same_container: float
    same_file: float
    # The share of the old one's siblings, among those that left, that went where the new one is.
    siblings_went_there: float
    same_neighbours: float
    members_followed: float
    # Code that used the old name now uses the new one.
    callers_followed: float
    # The old one's class lives on elsewhere, or the new one's class is some other class's successor.
    strange_container: float
    # The same path, qualified name and kind.
    same_symbol: float


# Log-odds: a total above zero makes a match more likely than not.
PRIOR = -9.0
LIKENESS_WEIGHTS = Likeness(
    tokens=4.0,
    body=4.0,
    header=0.7,
    kept=1.0,
    substance=3.0,
    remarks=2.0,
    name=1.5,
    same_name=0.5,
    same_rare_name=1.5,
    other_kind=-2.5,
)
SURROUNDINGS_WEIGHTS = Surroundings(
    same_container=1.5,
    same_file=0.7,
    siblings_went_there=1.0,
    same_neighbours=1.0,
    members_followed=3.0,
    callers_followed=3.0,
    strange_container=-1.0,
    same_symbol=2.5,
)


def weigh(evidence: tuple[float, ...], weights: tuple[float, ...]) -> float:
    return sum(map(float.__mul__, weights, evidence))


def likeness(old: Unit, new: Unit, rarity: Rarity, masses: dict[Unit, float], namesakes: int) -> Likeness:
    """`namesakes` counts the unsettled definitions that have the old one's name, on both sides."""
    shared = rarity.shared_mass(old.bag, new.bag)
    same_name = float(old.name == new.name)
    name = same_name or similarity.of_names(old.name, new.name)
    return Likeness(
        tokens=2 * shared / (masses[old] + masses[new] or 1),
        body=similarity.in_order(old.body, new.body),
        header=similarity.in_order(old.header, new.header),
        kept=shared / (masses[old] or 1),
        substance=1 - math.exp(-shared / 8),
        remarks=similarity.overlap(old.remarks, new.remarks) * min(len(old.remarks) / 6, 1),
        name=name,
        same_name=same_name,
        same_rare_name=(name > 0.99) * min(2 / namesakes, 1.0),
        other_kind=float(_family(old) != _family(new)),
    )


def _family(unit: Unit) -> str:
    return "function" if unit.is_function else "variable" if unit.kind == "variable" else "type"


def in_words(alike: Likeness, around: Surroundings) -> list[str]:
    """The pieces of evidence that a reader would find telling."""
    clues = (
        (alike.same_name, "it has the same name"),
        (alike.name >= 0.6 and not alike.same_name, "its name is similar"),
        (alike.tokens >= 0.5, "it shares rare tokens"),
        (alike.remarks >= 0.6, "it has the same comments"),
        (around.callers_followed, "its callers now use the new name"),
        (around.members_followed >= 0.5, "its members went there"),
        (around.siblings_went_there >= 0.5, "its neighbours moved there too"),
        (around.same_neighbours == 1, "it stands between the same neighbours"),
    )
    return [clue for holds, clue in clues if holds]
