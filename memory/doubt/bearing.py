"""How much each clause of the code bears on each claim of a note."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache, partial
from typing import NamedTuple

from myc.anchors.differences.records import Clause, Difference, Token
from myc.memory.doubt.claims import Claim, claims_in
from myc.memory.doubt.vocabulary import Term, ideas_of, number_in, roots_of

# How strongly a term of the note is present, from 0 to 1.
Presence = dict[Term, float]

_AS_AN_IDEA = 0.6
_IN_A_COMMENT = 0.5
# A claim such as "raises if it is empty" is about a condition and what stands under it together.
_IN_CONTEXT = 0.6
_MOST_CLAUSES_UNDER = 6
# A note names its function, whatever it says of it.
_IN_A_SIGNATURE = 0.4
_EVERYDAY = roots_of("return value get set new use call name error err string type function result data str int else")
_EVERYDAY_WEIGHT = 0.4


class Bearing(NamedTuple):
    claim: Claim
    # The weight of the terms that the claim shares with the clause and its context.
    shared: float
    # The most that any old clause shares with the claim.
    best: float
    # The clause's part of all that bears on the claim, from 0 to 1.
    part: float


class Bearings:
    def __init__(self, text: str, difference: Difference) -> None:
        self.claims = claims_in(text)
        self.terms = frozenset().union(*(claim.terms for claim in self.claims))
        self.denied = frozenset().union(*(claim.denied for claim in self.claims))
        self._pairs = pairs = difference.pairs
        self._in_token = cache(partial(_presence_in, self.terms))
        self.before = [self._in_clause(pair.old) for pair in pairs]
        self.after = [
            before if _reads_the_same(pair.old, pair.new) else self._in_clause(pair.new)
            for pair, before in zip(pairs, self.before, strict=True)
        ]
        # In how many clauses each term was, and is.
        self.count_before = Counter(term for presence in self.before for term in presence)
        self.count_after = Counter(term for presence in self.after for term in presence)
        self._weights = {
            term: (_EVERYDAY_WEIGHT if term in _EVERYDAY else 1.0) / math.sqrt(self.count_before[term] or 1)
            for term in self.terms
        }
        self._shared = self._shared_with_claims()
        old = [shared for shared, pair in zip(self._shared, pairs, strict=True) if pair.old] or [self._with_claims({})]
        self._best: list[float] = [max(column) for column in zip(*old, strict=True)]
        self._squares = [sum(each * each for each in column) for column in zip(*old, strict=True)]

    def of(self, position: int) -> Bearing:
        """For the claim that this pair's clause bears on most."""
        shared = self._shared[position]
        claim = max(range(len(shared)), key=lambda claim: shared[claim] / (self._best[claim] + 0.7))
        part = min(shared[claim] ** 2 / (self._squares[claim] + 0.3), 1.0)
        return Bearing(self.claims[claim], shared[claim], self._best[claim], part)

    def closeness(self, position: int) -> float:
        """From 0 to 1, which is for a clause that bears on some claim as much as any does."""
        return max(shared / (best + 0.3) for shared, best in zip(self._shared[position], self._best, strict=True))

    def weight(self, terms: Iterable[Term]) -> float:
        """A term that few clauses have says more."""
        return sum(self._weights[term] for term in terms)

    def in_tokens(self, tokens: Iterable[Token]) -> Presence:
        found: Presence = {}
        for presence in filter(None, map(self._in_token, tokens)):
            for term, strength in presence.items():
                found[term] = max(strength, found.get(term, 0.0))
        return found

    def _in_clause(self, clause: Clause | None) -> Presence:
        if clause is None:
            return {}
        found = self.in_tokens(clause.tokens)
        if clause.kind == "member":
            return {term: _IN_CONTEXT * strength for term, strength in found.items()}
        if clause.kind == "parameter" and ("symbol", "=") in clause.tokens:
            found = dict.fromkeys(self.terms & roots_of("default"), _AS_AN_IDEA) | found
        return dict.fromkeys(self.terms & roots_of(clause.comment), _IN_A_COMMENT) | found if clause.comment else found

    def _shared_with_claims(self) -> list[list[float]]:
        pairs = self._pairs
        heads = {position for position, pair in enumerate(pairs) if pair.old and pair.old.kind == "signature"}
        under = defaultdict(list)
        for position, pair in enumerate(pairs):
            for above in pair.old.under[-2:] if pair.old else ():
                under[above].append(position)
        rows = []
        for position, pair in enumerate(pairs):
            if position in heads:
                rows.append([_IN_A_SIGNATURE * each for each in self._with_claims(self.before[position])])
                continue
            context = (*pair.old.under, *under[position][:_MOST_CLAUSES_UNDER]) if pair.old else pair.inside
            presence = dict(self.before[position] if pair.old else self.after[position])
            for other in context:
                for term, strength in self.before[other].items() if other not in heads else ():
                    presence[term] = max(presence.get(term, 0.0), _IN_CONTEXT * strength)
            rows.append(self._with_claims(presence))
        return rows

    def _with_claims(self, presence: Presence) -> list[float]:
        if not presence:
            return [0.0] * len(self.claims)
        weights = self._weights
        return [
            sum([weights[term] * strength for term, strength in presence.items() if term in claim.terms])
            for claim in self.claims
        ]


def _reads_the_same(old: Clause | None, new: Clause | None) -> bool:
    return bool(old and new and old.tokens == new.tokens and old.kind == new.kind and old.comment == new.comment)


def _presence_in(terms: frozenset[Term], token: Token) -> Presence:
    said, implied = _terms_of(token)
    if terms.isdisjoint(said) and terms.isdisjoint(implied):
        return {}
    return dict.fromkeys(terms & implied, _AS_AN_IDEA) | dict.fromkeys(terms & said, 1.0)


@lru_cache(maxsize=20_000)
def _terms_of(token: Token) -> tuple[frozenset[Term], frozenset[Term]]:
    """Those that it has, and those that it implies."""
    role, text = token
    if role in ("type", "symbol"):
        return frozenset(), frozenset()
    if role == "number":
        return frozenset([number_in(text)]), frozenset()
    return roots_of(text) | {f"`{text}"}, ideas_of(text)
