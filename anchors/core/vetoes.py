"""Rules that overrule a pair's score, for the patterns that a sum of weights cannot express."""

from __future__ import annotations

from myc.anchors.core.document import Unit
from myc.anchors.core.equivalence import is_same_code
from myc.anchors.core.features import SIMILAR_NAME, Candidate
from myc.anchors.core.similarity import in_order, is_specific, share_kept

# A newcomer this much closer to one of its siblings than to the old code was copied from the sibling.
COPIED_LEAD = 0.2
# A function that a stub calls has taken over the body if it holds this share of it, and is no mere helper.
WHOLE_BODY = 0.85
# A helper that took less must lead what it left behind by this many log-odds.
HELPER_LEAD = 1.0
# Under an unrelated name, a definition that keeps less than this share of the old tokens has only their skeleton.
SKELETON = 0.5
# A body of this many tokens is not found again by chance.
SHAPELY_TOKENS = 8


def is_mere_lookalike(old: Unit, option: Candidate) -> bool:
    """Whether only shape and position tie two definitions. `A = 3` is not renamed because `B = 3` arrives."""
    _, new, alike, around = option
    if around.same_symbol or around.callers_followed or around.forwarded_to or around.members_followed:
        return False
    said = set(filter(is_specific, old.body))
    if alike.same_name:
        # A mock or a stub has the name and the parameters, and nothing of what the code did.
        said.difference_update(old.header)
        is_hollow = not any(map(is_specific, new.body)) or _is_local(new) > _is_local(old)
        return bool(said) and said.isdisjoint(new.body) and is_hollow
    if alike.name >= SIMILAR_NAME:
        return False
    is_skeleton = max(alike.kept, alike.name) < SKELETON
    return is_skeleton or said.isdisjoint(new.body) or _is_copied_from_a_sibling(old, new)


def stub_or_helper(old: Unit, options: list[Candidate]) -> Candidate | None:
    """The loser, where what kept the name now calls a newcomer: the stub if the whole body left, else the helper."""
    namesake = next((option for option in options if option.surroundings.same_symbol), None)
    called = next((option for option in options if option.surroundings.forwarded_to), None)
    if namesake is None or called is None or namesake is called:
        return None
    left_behind = (old.bag.keys() & namesake.unit.body) - called.unit.bag.keys() - set(old.header)
    is_stub = not any(map(is_specific, left_behind))
    if in_order(old.body, called.unit.body) >= WHOLE_BODY:
        return namesake
    return None if is_stub or namesake.score < called.score - HELPER_LEAD else called


def holds_the_body(old: Unit, new: Unit) -> bool:
    """Whether a function is all there in another, with its locals renamed or a statement added."""
    if not (old.is_function and new.is_function and SHAPELY_TOKENS <= len(old.body) >= len(new.body) / 2):
        return False
    is_telling = len(set(filter(is_specific, old.body))) > 2
    return (is_telling and share_kept(old.body, new.body) == 1) or is_same_code(old.span, new.span)


def _is_copied_from_a_sibling(old: Unit, new: Unit) -> bool:
    bar = in_order(old.body, new.body) + COPIED_LEAD
    if bar > 1 or not (old.parent and new.parent):
        return False
    old_names = {unit.name for unit in old.parent.children if unit is not old}
    siblings = [unit for unit in new.parent.children if unit.name in old_names and unit is not new]
    # Lines are cheaper to count than tokens, and a copy is about as long as its model.
    length = new.end - new.start + 1
    models = (unit for unit in siblings if length <= 2 * (unit.end - unit.start + 1) <= 4 * length)
    return any(in_order(unit.body, new.body) >= bar for unit in models)


def _is_local(unit: Unit) -> bool:
    return any(outer.is_function for outer in unit.with_ancestors()[1:])
