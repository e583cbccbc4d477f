"""Propose a few possible successors for each old definition, without comparing all with all."""

from __future__ import annotations

from collections import defaultdict
from heapq import nlargest

from myc.anchors.core.document import Unit
from myc.anchors.core.features import Comparer, plain_name

# A token that more new definitions use than this is too common to propose any of them.
COMMON_TOKEN_USERS = 40
# How many of an old definition's rarest tokens are looked up.
RAREST_TOKENS = 24
# How many candidates are proposed for their tokens, and how many for their name or an identical body.
BY_TOKENS = 8
BY_NAME = 8


class CandidateIndex:
    def __init__(self, units: list[Unit], comparer: Comparer) -> None:
        self._rarity = comparer.rarity
        self._masses = comparer.masses
        self._users: dict[str, list[Unit]] = defaultdict(list)
        self._named: dict[str, list[Unit]] = defaultdict(list)
        self._copies: dict[tuple[str, ...], list[Unit]] = defaultdict(list)
        self._shaped: dict[tuple[str, ...], list[Unit]] = defaultdict(list)
        for unit in units:
            self._shaped[_shape(unit)].append(unit)
            self._named[plain_name(unit)].append(unit)
            self._copies[tuple(unit.body)].append(unit)
            for token in unit.bag:
                self._users[token].append(unit)

    def like(self, old: Unit) -> list[Unit]:
        weights = self._rarity.weights
        uncommon = [token for token in old.bag if 0 < len(self._users.get(token, ())) <= COMMON_TOKEN_USERS]
        shared: dict[Unit, float] = defaultdict(float)
        for token in nlargest(RAREST_TOKENS, uncommon, key=weights.__getitem__):
            for user in self._users[token]:
                shared[user] += weights[token]

        def closeness(new: Unit) -> float:
            return shared.get(new, 0.0) / (self._masses[old] + self._masses[new] or 1)

        by_name = nlargest(BY_NAME, self._named.get(plain_name(old), ()), key=closeness)
        copies = self._copies.get(tuple(old.body), [])[:BY_NAME] if old.body else []
        by_tokens = nlargest(BY_TOKENS, shared, key=closeness)
        return list(dict.fromkeys([*by_name, *copies, *by_tokens]))

    def named(self, name: str) -> list[Unit]:
        return [unit for unit in self._named.get(name.replace("_", "").lower(), ()) if unit.name_token == name]

    def shaped_like(self, old: Unit) -> list[Unit]:
        """Those with the same signs and numbers in the same order, whatever their names are."""
        return self._shaped.get(_shape(old), [])[:BY_NAME]


def _shape(unit: Unit) -> tuple[str, ...]:
    return tuple("" if token.isidentifier() else token for token in unit.body)
