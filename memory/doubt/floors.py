"""The least odds that a change has broken a note, for plain cases that the labels have too few of to teach."""

from __future__ import annotations

from math import expm1

from myc.memory.doubt.signs import Signs

# The note is wrong on its face.
_CONTRADICTED = 2.0
# Enough to make it suspect.
_WORTH_A_LOOK = 0.3

_NAME_IS_WRONG = ("name_vanished", "name_renamed", "type_vanished")
_HARMLESS = ("is_cosmetic", "is_added", "is_log", "is_assertion")
_DECIDING_TOKENS = ("edit_lost_comparison", "edit_lost_arithmetic", "edit_lost_logic", "edit_lost_constant")
# A clause this close to a claim is what the claim is about, or as much so as any other.
_CLOSE = 0.55
_LIKELY_BY_CHANCE = 0.3
# A claim that shares one telling word with a clause is above the first, and a note that shares a third of its
# words with the code is above the second.
_CLAIM_FOUND = 0.5
_NOTE_FOUND = 0.3
_MOST_TOKENS_IN_A_SMALL_EDIT = 3
_FEW_CHANGES = 2


def least_odds(signs: Signs) -> float:
    is_close = signs.get("closeness_to_claim", 0) > _CLOSE
    if _has_any(signs, *_NAME_IS_WRONG) or (is_close and "number_replaced" in signs):
        return _CONTRADICTED
    if is_close and "string_vanished" in signs and "is_edited" in signs:
        return _WORTH_A_LOOK
    # Among many changes, a small one is most often part of a refactor.
    if round(expm1(2 * signs.get("changed_clauses", 0))) > _FEW_CHANGES:
        return 0.0
    is_worth_a_look = (
        _alters_a_noted_number(signs)
        or (is_close and _is_a_small_edit(signs) and _has_any(signs, *_DECIDING_TOKENS))
        or (is_close and "crossed_a_loop" in signs and "is_kept" in signs)
        or "number_type_changed" in signs
        or _may_be_about_it_by_chance(signs)
    )
    return _WORTH_A_LOOK if is_worth_a_look else 0.0


def _alters_a_noted_number(signs: Signs) -> bool:
    """As a new sign or unit does, while the digits stay."""
    is_refactor = "share_of_own_variables" in signs
    return "has_a_noted_number" in signs and _is_a_small_edit(signs) and not is_refactor


def _may_be_about_it_by_chance(signs: Signs) -> bool:
    """In short code that shares next to no word with the note, nothing shows that the note is about another part."""
    is_found = signs.get("claim_found_in_code", 0) > _CLAIM_FOUND or signs.get("note_found_in_code", 0) > _NOTE_FOUND
    return signs["part_by_chance"] > _LIKELY_BY_CHANCE and not is_found and not _has_any(signs, *_HARMLESS)


def _is_a_small_edit(signs: Signs) -> bool:
    tokens = expm1(signs.get("tokens_lost", 0)) + expm1(signs.get("tokens_gained", 0))
    return "is_edited" in signs and round(tokens) <= _MOST_TOKENS_IN_A_SMALL_EDIT


def _has_any(signs: Signs, *names: str) -> bool:
    return not signs.keys().isdisjoint(names)
