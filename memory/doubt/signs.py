"""The signs that one change has made a note false. Each is a small number, and most are 0 or 1."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set
from functools import cached_property
from itertools import pairwise
from math import log1p

from myc.anchors.differences.describing import is_change
from myc.anchors.differences.node_kinds import is_about_logging
from myc.anchors.differences.records import Clause, Difference, Pair, Token
from myc.memory.doubt.bearing import Bearings
from myc.memory.doubt.mentions import Mentions
from myc.memory.doubt.versions import Versions
from myc.memory.doubt.vocabulary import Term, ideas_of, number_in, roots_of

Signs = dict[str, float]

_MOST_READERS = 12
_ERROR_PLUMBING = frozenset({"if", "err", "!=", "nil", "return"})
_NUMBER_TYPE = re.compile(r"(?i)(u?int|[iuf]|float)\d+(_t)?|int|long|short|byte|float|double|(big)?decimal")
_ABOUT_NUMBER_TYPES = roots_of("bit overflow precision exact rounding wide unsigned signed long float double decimal")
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
        self._difference = difference
        self._code = Versions(difference)
        body = sum(pair.old.kind not in ("signature", "parameter") for pair in pairs if pair.old)
        self._part_of_body = max(body, 1) ** -0.5

    def __iter__(self) -> Iterator[tuple[Pair, Signs]]:
        """Every pair that differs at all, with those of its signs that are not 0."""
        for position, pair in enumerate(self._pairs):
            if pair.fate != "kept" or is_change(pair):
                lost, gained = self._code.lost_and_gained(pair)
                vanished = list(filter(self._code.has_vanished, lost))
                signs = {
                    **self._of_the_whole,
                    **self._of_kind(pair),
                    **self._of_bearing(position, pair),
                    **self._of_tokens(lost, gained, vanished),
                    **(_of_an_edit(pair, lost, gained) if pair.fate == "edited" else {}),
                    **self._of_mentions(pair, lost, gained, vanished),
                    **self._of_terms(position, pair),
                }
                yield pair, {name: float(value) for name, value in signs.items() if value}

    @cached_property
    def _bearings(self) -> Bearings:
        return Bearings(self._note.text, self._difference)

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
            "crossed_a_loop": any(guard.kind == "loop" for guard in (*pair.entered, *pair.left)),
            "has_a_logger": any(role == "name" and is_about_logging(text) for role, text in clause.tokens),
            "passes_an_error_on": _ERROR_PLUMBING.issuperset(text for _, text in clause.tokens),
            "lost_a_call": bool(old_calls - new_calls),
            "gained_a_call": bool(new_calls - old_calls),
        }

    def _of_bearing(self, position: int, pair: Pair) -> Signs:
        bearings = self._bearings
        claim, shared, best, part = bearings.of(position)
        readers = self._code.readers(position)[:_MOST_READERS]
        return {
            "shared_with_claim": log1p(shared),
            "closeness_to_claim": min(shared / (best + 0.3), 1.3),
            "part_of_claim": part,
            "claim_found_in_code": log1p(best),
            # Where nothing shows what the note is about, it may be about any clause.
            "part_by_chance": self._part_of_body / (1 + best),
            "part_of_body": self._part_of_body,
            "closeness_of_neighbours": max(map(bearings.closeness, pair.beside), default=0.0),
            "closeness_of_readers": max(map(bearings.closeness, readers), default=0.0),
            **dict.fromkeys(claim.manners, True),
        }

    def _of_tokens(self, lost: list[Token], gained: list[Token], vanished: list[Token]) -> Signs:
        """What the change is, whatever the note says."""
        code, differing = self._code, [*lost, *gained]
        lost_roots, gained_roots = _roots(lost), _roots(gained)
        return {
            "tokens_lost": log1p(len(lost)),
            "tokens_gained": log1p(len(gained)),
            "tokens_vanished": log1p(len(vanished)),
            "tokens_new": log1p(sum(text not in code.before for _, text in gained)),
            "share_in_helpers": sum(text in code.in_helpers for _, text in lost) / (len(lost) + 1),
            "share_still_here": sum(code.after[text] >= code.before[text] for _, text in lost) / (len(lost) + 1),
            "share_of_own_variables": sum(text in code.variables for _, text in differing) / (len(differing) + 0.5),
            "roots_lost": log1p(len(lost_roots - gained_roots)),
            "roots_gained": log1p(len(gained_roots - lost_roots)),
            "replaced_a_name": any(text in code.replaced for _, text in lost),
        }

    def _of_mentions(self, pair: Pair, lost: list[Token], gained: list[Token], vanished: list[Token]) -> Signs:
        """The very names, numbers and strings that the note has."""
        note, code = self._note, self._code
        old = pair.old.tokens if pair.old else ()
        names_lost = note.names.intersection([token.text for token in lost])
        renamed = code.renamed.keys() & [token.text for token in old]
        types = [token for token in old if token.role == "type" and token.text in note.names]
        numbers_lost = _numbers(lost) and _numbers(lost) & note.quantities
        return {
            "name_lost": bool(names_lost),
            "name_vanished": any(token.text in note.names for token in vanished),
            "name_left_for_helpers": any(name not in code.after for name in names_lost),
            "name_gained": any(token.text in note.names for token in gained),
            "name_renamed": bool(renamed & note.names),
            "word_renamed": bool(renamed & note.words),
            "word_vanished": any(text in note.words and roots_of(text) for _, text in vanished),
            "type_vanished": any(map(code.has_vanished, types)),
            "number_type_changed": bool(
                note.roots & _ABOUT_NUMBER_TYPES and _number_types(pair.old) - _number_types(pair.new)
            ),
            "has_a_noted_number": not note.numbers.isdisjoint(_numbers(list(old))),
            "number_lost": bool(numbers_lost),
            "number_replaced": bool(numbers_lost and _numbers(gained) - note.quantities),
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
        is_calling_out = bool(pair.new and self._code.helpers and not self._code.before.keys() >= set(pair.new.calls))
        brought = self._terms_in_helpers - bearings.count_before.keys() if is_calling_out else set()
        if not (lost or gained or brought):
            return {}
        vanished = lost - bearings.count_after.keys() - self._terms_in_helpers
        new = gained - bearings.count_before.keys()
        groups: dict[str, Set[Term]] = {
            "terms_lost": lost,
            "terms_rarer": {term for term in lost if bearings.count_after[term] < bearings.count_before[term]},
            "terms_vanished": vanished,
            "words_vanished": {term for term in vanished if before[term] == 1},
            "terms_gained": gained,
            "terms_commoner": {term for term in gained if bearings.count_after[term] > bearings.count_before[term]},
            "terms_new": new,
            "terms_new_in_helpers": brought,
            "denied_terms_gained": gained & bearings.denied,
            "denied_terms_new": (new | brought) & bearings.denied,
        }
        return {name: log1p(bearings.weight(terms)) for name, terms in groups.items() if terms}

    @cached_property
    def _terms_in_helpers(self) -> frozenset[Term]:
        words = self._code.in_helpers
        numbers = (number_in(word) for word in words if word[0].isdigit())
        terms = {*numbers, *(f"`{word}" for word in words)}.union(*map(roots_of, words), *map(ideas_of, words))
        return self._bearings.terms & terms

    @cached_property
    def _terms_renamed(self) -> frozenset[str]:
        return roots_of(" ".join(self._code.renamed))


def _of_an_edit(pair: Pair, lost: list[Token], gained: list[Token]) -> Signs:
    differing, qualifiers = [*lost, *gained], _qualifiers(pair.old) | _qualifiers(pair.new)
    return {
        "share_of_qualifiers": sum(text in qualifiers for _, text in differing) / (len(differing) + 0.5),
        "only_grown": not lost,
        "only_shrunk": not gained,
        "swapped_one_token": len(lost) == len(gained) == 1,
        "only_shuffled": not lost and not gained,
        **{f"edit_lost_{_kind_of(token)}": 1 for token in lost},
        **{f"edit_gained_{_kind_of(token)}": 1 for token in gained},
    }


def _kind_of(token: Token) -> str:
    return token.role if token.role == "string" else _OPERATORS.get(token.text, token.role)


def _numbers(tokens: list[Token]) -> set[Term]:
    return {number_in(token.text) for token in tokens if token.role == "number"}


def _number_types(clause: Clause | None) -> set[str]:
    return (
        {text for role, text in clause.tokens if role == "type" and _NUMBER_TYPE.fullmatch(text)} if clause else set()
    )


def _roots(tokens: list[Token]) -> frozenset[str]:
    return frozenset().union(*[roots_of(token.text) for token in tokens])


def _qualifiers(clause: Clause | None) -> set[str]:
    """The `os` of `os.path`. Code is often reached by another way without any change in what it does."""
    return {one.text for one, other in pairwise(clause.tokens if clause else ()) if other.text in (".", "::", "->")}
