"""What the two versions of some code have in all, whatever a note says. Each part is worked out when it is needed."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from functools import cached_property
from itertools import pairwise

from myc.anchors.differences.records import Clause, Difference, Pair, Token

_WORD = re.compile(r"\w+")
_PUNCTUATION = frozenset("().:")
_ASSIGNMENTS = ("=", ":=", "+=")


class Versions:
    def __init__(self, difference: Difference) -> None:
        self.pairs = difference.pairs
        self.renamed = dict(difference.renamed)
        self.replaced = dict(difference.replaced)
        self.helpers = "\n".join(difference.helpers)
        self.in_helpers = set(_WORD.findall(self.helpers))

    @cached_property
    def before(self) -> Counter[str]:
        """How often the old version has each token."""
        return Counter([token.text for pair in self.pairs if pair.old for token in pair.old.tokens])

    @cached_property
    def after(self) -> Counter[str]:
        return Counter([token.text for pair in self.pairs if pair.new for token in pair.new.tokens])

    @cached_property
    def variables(self) -> set[str]:
        """Those that either version sets. Code that is only rearranged differs mostly in these."""
        old = [pair.old for pair in self.pairs if pair.old]
        new = [pair.new for pair in self.pairs if pair.new and not _is_as_it_was(pair)]
        return set(map(_variable_set_by, old + new)) - {""}

    def lost_and_gained(self, pair: Pair) -> tuple[list[Token], list[Token]]:
        """Without types, punctuation and what was only renamed."""
        old, new = _behaviour(pair.old), _behaviour(pair.new)
        if old and new:
            in_old, in_new = Counter(old), Counter(new)
            old, new = list(in_old - in_new), list(in_new - in_old)
        lost = [token for token in old if token.text not in self.renamed]
        gained = [token for token in new if token.text not in self.renamed.values()]
        return lost, gained

    def has_vanished(self, token: Token) -> bool:
        """Whether neither the new version nor its helpers have it."""
        if token.text in self.after or token.text in self.in_helpers:
            return False
        return not (token.role == "string" and self.helpers and token.text in self.helpers)

    def readers(self, position: int) -> list[int]:
        """The other old clauses that use the variable which this pair's clause sets."""
        clause = self.pairs[position].new or self.pairs[position].old
        assert clause
        name = _variable_set_by(clause)
        old_name = next((old for old, new in self.renamed.items() if new == name), name)
        return [other for other in self._uses.get(old_name, ()) if other != position] if name else []

    @cached_property
    def _uses(self) -> dict[str, list[int]]:
        uses = defaultdict(list)
        for position, pair in enumerate(self.pairs):
            for token in pair.old.tokens if pair.old else ():
                if token.role == "name":
                    uses[token.text].append(position)
        return uses


def _is_as_it_was(pair: Pair) -> bool:
    return bool(pair.fate == "kept" and pair.old and pair.new and pair.old.kind == pair.new.kind)


def _variable_set_by(clause: Clause) -> str:
    if clause.kind == "parameter":
        return next((text for role, text in clause.tokens if role == "name"), "")
    texts = [token.text for token in clause.tokens[:12] if token.role != "type"]
    for name, mark in pairwise(texts[:6]):
        if mark in _ASSIGNMENTS:
            return name
    return ""


def _behaviour(clause: Clause | None) -> list[Token]:
    tokens = clause.tokens if clause else ()
    return [each for each in tokens if each.role != "type" and (each.role != "symbol" or each.text not in _PUNCTUATION)]
