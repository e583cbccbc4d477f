"""The signs that one change has made a note false. Each is a small number, and most are 0 or 1."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from functools import cached_property
from itertools import pairwise
from math import log1p

from myc.anchors.differences.describing import is_change
from myc.anchors.differences.node_kinds import is_about_logging
from myc.anchors.differences.records import Clause, Difference, Pair, Token
from myc.memory.doubt.bearing import Bearings
from myc.memory.doubt.mentions import Mentions
from myc.memory.doubt.vocabulary import Term, ideas_of, number_in, roots_of

Signs = dict[str, float]

_MOST_READERS = 12
_WORD = re.compile(r"\w+")
_PUNCTUATION = frozenset("().:")
_ERROR_PLUMBING = frozenset({"if", "err", "!=", "nil", "return"})
_OPERATORS = {
    **dict.fromkeys(("&&", "||", "and", "or", "not", "!", "??"), "logic"),
    **dict.fromkeys(("<", "<=", ">", ">=", "==", "!=", "===", "!==", "in", "is"), "comparison"),
    **dict.fromkeys(("+", "-", "*", "/", "//", "%", "+=", "-=", "<<", ">>", "|", "&"), "arithmetic"),
    **dict.fromkeys(("async", "await", "go", "defer", "yield", "synchronized"), "timing"),
}


class SignReader:
    """Sets one note beside one difference."""

    def __init__(self, note: Mentions, difference: Difference) -> None:
        self._note = note
        self._pairs = pairs = difference.pairs
        self._bearings = Bearings(note.text, difference)
        self._renamed = dict(difference.renamed)
        self._replaced = dict(difference.replaced)
        self._helpers = "\n".join(difference.helpers)
        self._in_helpers = set(_WORD.findall(self._helpers))
        body = sum(pair.old.kind not in ("signature", "parameter") for pair in pairs if pair.old)
        self._part_of_body = max(body, 1) ** -0.5
        self._before = Counter(token.text for pair in pairs if pair.old for token in pair.old.tokens)
        self._after = Counter(token.text for pair in pairs if pair.new for token in pair.new.tokens)

    def __iter__(self) -> Iterator[tuple[Pair, Signs]]:
        """Every pair that differs at all, with those of its signs that are not 0."""
        for position, pair in enumerate(self._pairs):
            if pair.fate != "kept" or is_change(pair):
                lost, gained = self._lost_and_gained(pair)
                signs = {
                    **self._of_the_whole,
                    **self._of_kind(pair),
                    **self._of_bearing(position, pair),
                    **self._of_tokens(pair, lost, gained),
                    **self._of_mentions(pair, lost, gained),
                    **self._of_terms(position, pair),
                }
                yield pair, {name: float(value) for name, value in signs.items() if value}

    def _lost_and_gained(self, pair: Pair) -> tuple[list[Token], list[Token]]:
        old, new = _behaviour(pair.old), _behaviour(pair.new)
        if old and new:
            old, new = list(Counter(old) - Counter(new)), list(Counter(new) - Counter(old))
        new_names = self._renamed.values()
        return [each for each in old if each.text not in self._renamed], [
            each for each in new if each.text not in new_names
        ]

    @cached_property
    def _of_the_whole(self) -> Signs:
        bearings = self._bearings
        vanished = bearings.count_before.keys() - bearings.count_after.keys() - self._terms_in_helpers
        return {
            "old_clauses": log1p(sum(pair.old is not None for pair in self._pairs)) / 2,
            "changed_clauses": log1p(sum(map(is_change, self._pairs))) / 2,
            "terms_vanished_anywhere": log1p(bearings.weight(vanished)),
            "terms_new_anywhere": log1p(bearings.weight(bearings.count_after.keys() - bearings.count_before.keys())),
            "note_found_in_code": len(bearings.count_before) / (len(bearings.terms) + 1),
        }

    def _of_kind(self, pair: Pair) -> Signs:
        clause = pair.old or pair.new
        assert clause
        old_calls, new_calls = (set(each.calls if each else ()) for each in (pair.old, pair.new))
        return {
            f"is_{pair.fate}": True,
            f"is_{clause.kind}": True,
            "is_cosmetic": not is_change(pair),
            # A bare `else` comes and goes when early returns are flattened.
            "entered_a_guard": any(len(guard.tokens) > 1 for guard in pair.entered),
            "left_a_guard": any(len(guard.tokens) > 1 for guard in pair.left),
            "has_a_logger": any(role == "name" and is_about_logging(text) for role, text in clause.tokens),
            "passes_an_error_on": _ERROR_PLUMBING.issuperset(text for _, text in clause.tokens),
            "lost_a_call": bool(old_calls - new_calls),
            "gained_a_call": bool(new_calls - old_calls),
        }

    def _of_bearing(self, position: int, pair: Pair) -> Signs:
        bearings = self._bearings
        claim, shared, best, part = bearings.of(position)
        return {
            "shared_with_claim": log1p(shared),
            "closeness_to_claim": min(shared / (best + 0.3), 1.3),
            "part_of_claim": part,
            "claim_found_in_code": log1p(best),
            # Where nothing shows what the note is about, it may be about any clause.
            "part_by_chance": self._part_of_body / (1 + best),
            "part_of_body": self._part_of_body,
            "closeness_of_neighbours": max(map(bearings.closeness, pair.beside), default=0.0),
            "closeness_of_readers": max(map(bearings.closeness, self._readers(position, pair)), default=0.0),
            **dict.fromkeys(claim.manners, True),
        }

    def _readers(self, position: int, pair: Pair) -> list[int]:
        """The other old clauses that use the variable which this one sets."""
        clause = pair.new or pair.old
        assert clause
        name = _variable_set_by(clause)
        return [other for other in self._uses.get(self._old_name(name), ()) if other != position][:_MOST_READERS]

    def _old_name(self, name: str) -> str:
        return next((old for old, new in self._renamed.items() if new == name), name)

    @cached_property
    def _uses(self) -> dict[str, list[int]]:
        uses = defaultdict(list)
        for position, pair in enumerate(self._pairs):
            for role, text in pair.old.tokens if pair.old else ():
                if role == "name":
                    uses[text].append(position)
        return uses

    def _of_tokens(self, pair: Pair, lost: list[Token], gained: list[Token]) -> Signs:
        """What the change is, whatever the note says."""
        vanished = list(filter(self._has_vanished, lost))
        new = [token for token in gained if token.text not in self._before]
        is_edited = pair.fate == "edited"
        differing = [*lost, *gained]
        qualifiers = _qualifiers(pair.old) | _qualifiers(pair.new) if is_edited else set()
        lost_roots, gained_roots = (frozenset().union(*(roots_of(text) for _, text in each)) for each in (lost, gained))
        signs = {
            "tokens_lost": log1p(len(lost)),
            "tokens_gained": log1p(len(gained)),
            "tokens_vanished": log1p(len(vanished)),
            "tokens_new": log1p(len(new)),
            "share_in_helpers": sum(token.text in self._in_helpers for token in lost) / (len(lost) + 1),
            "share_still_here": sum(self._after[each.text] >= self._before[each.text] for each in lost)
            / (len(lost) + 1),
            "share_of_own_variables": sum(each.text in self._variables for each in differing) / (len(differing) + 0.5),
            "share_of_qualifiers": sum(each.text in qualifiers for each in differing) / (len(differing) + 0.5),
            "roots_lost": log1p(len(lost_roots - gained_roots)),
            "roots_gained": log1p(len(gained_roots - lost_roots)),
            "only_grown": is_edited and not lost,
            "only_shrunk": is_edited and not gained,
            "replaced_a_name": any(token.text in self._replaced for token in lost),
            "swapped_one_token": is_edited and len(lost) == len(gained) == 1,
            "only_shuffled": is_edited and not lost and not gained,
        }
        for way, tokens in (("lost", lost), ("gained", gained)) if is_edited else ():
            kinds = (_OPERATORS.get(text, role) if role != "string" else role for role, text in tokens)
            signs.update({f"edit_{way}_{kind}": 1 for kind in kinds})
        return signs

    @cached_property
    def _variables(self) -> set[str]:
        """Those that either version sets. Code that is only rearranged differs mostly in these."""
        return {_variable_set_by(clause) for pair in self._pairs for clause in (pair.old, pair.new) if clause} - {""}

    def _has_vanished(self, token: Token) -> bool:
        is_in_helpers = token.text in self._in_helpers or (token.role == "string" and token.text in self._helpers != "")
        return not (is_in_helpers or token.text in self._after)

    def _of_mentions(self, pair: Pair, lost: list[Token], gained: list[Token]) -> Signs:
        """The very names, numbers and strings that the note has."""
        note = self._note
        vanished = list(filter(self._has_vanished, lost))
        old = pair.old.tokens if pair.old else ()
        numbers = {number_in(text) for role, text in lost if role == "number"} & note.quantities
        new_numbers = {number_in(text) for role, text in gained if role == "number"}
        return {
            "name_lost": any(token.text in note.names for token in lost),
            "name_vanished": any(token.text in note.names for token in vanished),
            "name_left_for_helpers": any(each.text in note.names and each.text not in self._after for each in lost),
            "name_gained": any(token.text in note.names for token in gained),
            "name_renamed": any(text in self._renamed and text in note.names for _, text in old),
            "word_renamed": any(text in self._renamed and text in note.words for _, text in old),
            "word_vanished": any(text in note.words and roots_of(text) for _, text in vanished),
            "type_vanished": any(
                each.role == "type" and each.text in note.names and self._has_vanished(each) for each in old
            ),
            "number_lost": bool(numbers),
            "number_replaced": bool(numbers and new_numbers - note.quantities),
            "string_vanished": any(role == "string" and note.quotes(text) for role, text in vanished),
        }

    def _of_terms(self, position: int, pair: Pair) -> Signs:
        """The note's ideas that have left this clause or come to it."""
        bearings = self._bearings
        before, after = bearings.before[position], bearings.after[position]
        lost = before.keys() - after.keys() - self._terms_renamed
        gained = after.keys() - before.keys()
        for guard in pair.entered:
            gained |= bearings.in_tokens(guard.tokens).keys() - bearings.count_before.keys()
        vanished = lost - bearings.count_after.keys() - self._terms_in_helpers
        new = gained - bearings.count_before.keys()
        denied = bearings.denied
        is_calling_out = bool(pair.new and self._helpers and not self._before.keys() >= set(pair.new.calls))
        brought = self._terms_in_helpers - bearings.count_before.keys() if is_calling_out else set()
        groups: dict[str, Set[Term]] = {
            "terms_lost": lost,
            "terms_rarer": {term for term in lost if bearings.count_after[term] < bearings.count_before[term]},
            "terms_vanished": vanished,
            "words_vanished": {term for term in vanished if before[term] == 1},
            "terms_gained": gained,
            "terms_commoner": {term for term in gained if bearings.count_after[term] > bearings.count_before[term]},
            "terms_new": new,
            "terms_new_in_helpers": brought,
            "denied_terms_gained": gained & denied,
            "denied_terms_new": (new | brought) & denied,
        }
        return {name: log1p(bearings.weight(terms)) for name, terms in groups.items() if terms}

    @cached_property
    def _terms_in_helpers(self) -> frozenset[Term]:
        words = self._in_helpers
        numbers = (number_in(word) for word in words if word[0].isdigit())
        terms = {*numbers, *(f"`{word}" for word in words)}.union(*map(roots_of, words), *map(ideas_of, words))
        return self._bearings.terms & terms

    @cached_property
    def _terms_renamed(self) -> frozenset[str]:
        return roots_of(" ".join(self._renamed))


def _qualifiers(clause: Clause | None) -> set[str]:
    """The `os` of `os.path`. Code is often reached by another way without any change in what it does."""
    return {one.text for one, other in pairwise(clause.tokens if clause else ()) if other.text in (".", "::", "->")}


def _variable_set_by(clause: Clause) -> str:
    if clause.kind == "parameter":
        return next((text for role, text in clause.tokens if role == "name"), "")
    texts = [token.text for token in clause.tokens[:12] if token.role != "type"]
    return next((name for name, mark in pairwise(texts[:6]) if mark in ("=", ":=", "+=")), "")


def _behaviour(clause: Clause | None) -> list[Token]:
    tokens = clause.tokens if clause else ()
    return [each for each in tokens if each.role != "type" and (each.role != "symbol" or each.text not in _PUNCTUATION)]
