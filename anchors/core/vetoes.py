"""Rules that refuse a candidate which scores well enough. Each returns the candidates that it refuses.

`rules.py` names them, and says at which step of the search each is applied.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from myc.anchors.core.document import Span, Unit
from myc.anchors.core.features import SIMILAR_NAME, Candidate
from myc.anchors.core.lines.features import words
from myc.anchors.core.lines.matching import MatchedBlock
from myc.anchors.core.lines.placement import Placement
from myc.anchors.core.lines.tree import Line, LineTree
from myc.anchors.core.similarity import in_order, is_specific, of_names
from myc.anchors.records import Place, Verdict

# A definition that keeps less than this share of the old tokens has only their skeleton.
SKELETON = 0.5
# A new definition that is this much closer to a sibling than to the old code was copied from the sibling.
COPIED_LEAD = 0.2
# A called function that holds this share of the old body has taken it over, and is more than a helper.
WHOLE_BODY = 0.85
# A helper that took less than that must outscore the function that it left by this many log-odds.
HELPER_LEAD = 1.0
# An edited block keeps this share of the words that it alone had in its host. Its lookalikes do not.
OWN_WORDS_KEPT = 0.3
# A block that is this similar needs no such words.
NEARLY_UNCHANGED = 0.8
# Two words that are this alike have a stem in common.
RELATED_WORDS = 0.2
_IMPORT = re.compile(r"\s*(?:import|from|using|use|require|#\s*include)\s")
_DECORATOR = re.compile(r"\s*(?:@[\w.]+(?:\(.*\))?|#\[.*\])\s*")
# A capture lists the code that was at least about this much like it.
LISTED_IF_OLD = 0.5


class ConfirmedSpan(NamedTuple):
    span: Span
    # Where it was confirmed. The span's own lines differ if it was rebuilt from a capture's excerpt.
    origin: Place


# Definitions that only look like the old one.


def mock(old: Unit, candidates: list[Candidate]) -> list[Candidate]:
    """A mock or a type stub has the name and the parameters, but nothing of what the code did."""
    return [
        each for each in candidates if each.likeness.same_name and not _is_linked(each) and _is_mock(old, each.unit)
    ]


def skeleton(old: Unit, candidates: list[Candidate]) -> list[Candidate]:
    """Under an unrelated name, a definition that lost most of the old tokens shares only their shape."""
    return [each for each in _strangers(candidates) if max(each.likeness.kept, each.likeness.name) < SKELETON]


def no_shared_words(old: Unit, candidates: list[Candidate]) -> list[Candidate]:
    """`A = 3` was not renamed just because `B = 3` arrived. Under an unrelated name, the bodies must share a word."""
    return [each for each in _strangers(candidates) if _specific_words(old).isdisjoint(each.unit.body)]


def sibling_copy(old: Unit, candidates: list[Candidate]) -> list[Candidate]:
    """A new definition that is much closer to a surviving sibling than to the old code is that sibling's copy."""
    return [each for each in _strangers(candidates) if _is_copied_from_a_sibling(old, each.unit)]


# The function that kept the old name now calls another candidate.


def extracted_helper(old: Unit, candidates: list[Candidate]) -> list[Candidate]:
    """If only a part of the body moved into the called function, then that is a helper, unless it leads clearly."""
    pair = _namesake_and_callee(candidates)
    if pair is None:
        return []
    namesake, callee = pair
    if _took_the_whole_body(old, callee.unit) or namesake.score < callee.score - HELPER_LEAD:
        return []
    left_behind = (old.bag.keys() & namesake.unit.body) - callee.unit.bag.keys() - set(old.header)
    return [callee] if any(map(is_specific, left_behind)) else []


# Places for a block.


def own_words_lost(block: MatchedBlock, candidates: list[Placement]) -> list[Placement]:
    """An edited block keeps a line, or some of the words that only it had. Other code of the same shape does not."""
    mapping = block.lines.mapping
    lines = mapping.old.content_of(block.span)
    edited = [each for each in candidates if each.similarity < NEARLY_UNCHANGED]
    if len(lines) < 2 or not edited or mapping.old.name_line(mapping.old.host) in lines:
        return []
    if _is_entry_under_another_key(block, lines[0]):
        return edited
    if any(block.lines.similarity(line) >= NEARLY_UNCHANGED for line in lines):
        return []
    own = _words_in(lines) - _words_in(set(mapping.old.lines).difference(lines))
    return [each for each in edited if len(own & _words_in(mapping.new.within(each.span))) < OWN_WORDS_KEPT * len(own)]


def other_name(block: MatchedBlock, candidates: list[Placement]) -> list[Placement]:
    """An import, declaration or decorator with unrelated words is another one, even in the old one's place."""
    mapping = block.lines.mapping
    lines = mapping.old.content_of(block.span)
    if len(lines) != 1:
        return []
    if _DECORATOR.fullmatch(block.span.text):
        return [
            each for each in candidates if _are_unrelated(_words_in(lines), _words_in(mapping.new.within(each.span)))
        ]
    if _IMPORT.match(block.span.text):
        if not mapping.is_successor:
            # Any file may import something similar.
            return [each for each in candidates if each.similarity < 1]
    elif _declares(lines):
        candidates = [each for each in candidates if _declares(mapping.new.within(each.span))]
    else:
        return []
    old_words = _words_from(mapping.old, block.span)
    return [each for each in candidates if _are_unrelated(old_words, _words_from(mapping.new, each.span))]


# Verdicts that were reached without the old tree, so that old code cannot be told from new.


def maybe_old_code(confirmed: ConfirmedSpan, candidates: list[Verdict]) -> list[Verdict]:
    """Code under another name that is too unlike to be listed in the capture may have been there all along."""
    refused = []
    for verdict in candidates:
        is_renamed = verdict.place is not None and _own_name(verdict.place) != _own_name(confirmed.origin)
        if is_renamed and (verdict.similarity or 0) < LISTED_IF_OLD:
            refused.append(verdict)
    return refused


def maybe_old_comment(confirmed: ConfirmedSpan, candidates: list[Verdict]) -> list[Verdict]:
    """A capture lists no lookalikes of a comment, so the same comment in other code may have been there all along."""
    if confirmed.span.code is not None:
        return []
    return [verdict for verdict in candidates if verdict.stage == "block elsewhere"]


def _is_entry_under_another_key(block: MatchedBlock, first: Line) -> bool:
    """In configuration, entries of one kind have the same keys inside, and only their own key tells them apart."""
    is_entry = block.lines.mapping.old.is_key(first) and first.end == block.span.end
    successor = block.lines.mapping.forward.get(first)
    return is_entry and (successor is None or successor.head != first.head)


def _declares(lines: list[Line]) -> bool:
    return bool(lines) and lines[0].head.endswith(("=", ":"))


def _are_unrelated(old_words: set[str], new_words: set[str]) -> bool:
    """`classmethod` and `staticmethod` are related, although they are two words."""
    return all(of_names(old, new) < RELATED_WORDS for old in old_words for new in new_words)


def _words_from(tree: LineTree, span: Span) -> set[str]:
    """The words of the statements that start in a span."""
    return words(token for line in tree.within(span) for token in tree.tokens(line, line.end))


def _words_in(lines: Iterable[Line]) -> set[str]:
    return words(token for line in lines for token in line.tokens)


def _is_linked(candidate: Candidate) -> bool:
    """Whether something other than its own text ties a candidate to the old definition."""
    around = candidate.surroundings
    return bool(around.same_symbol or around.callers_followed or around.forwarded_to or around.members_followed)


def _strangers(candidates: list[Candidate]) -> list[Candidate]:
    """The candidates that have an unrelated name, and only their text and position to show."""
    return [each for each in candidates if each.likeness.name < SIMILAR_NAME and not _is_linked(each)]


def _specific_words(unit: Unit) -> set[str]:
    return set(filter(is_specific, unit.body))


def _is_mock(old: Unit, new: Unit) -> bool:
    # The parameters are left out, because a mock has those too.
    old_words = _specific_words(old).difference(old.header)
    if not old_words or not old_words.isdisjoint(new.body):
        return False
    is_empty = not any(map(is_specific, new.body))
    return is_empty or (_is_inside_a_function(new) and not _is_inside_a_function(old))


def _is_inside_a_function(unit: Unit) -> bool:
    return any(outer.is_function for outer in unit.with_ancestors()[1:])


def _is_copied_from_a_sibling(old: Unit, new: Unit) -> bool:
    needed = in_order(old.body, new.body) + COPIED_LEAD
    if needed > 1 or not (old.parent and new.parent):
        return False
    old_names = {unit.name for unit in old.parent.children if unit is not old}
    for sibling in new.parent.children:
        if sibling is new or sibling.name not in old_names:
            continue
        # A copy is about as long as its original, and lines are cheaper to count than tokens are to compare.
        is_about_as_long = new.line_count / 2 <= sibling.line_count <= 2 * new.line_count
        if is_about_as_long and in_order(sibling.body, new.body) >= needed:
            return True
    return False


def _namesake_and_callee(candidates: list[Candidate]) -> tuple[Candidate, Candidate] | None:
    """The best candidate that kept the old name and container, and the best one that it has begun to call."""
    callee = next((each for each in candidates if each.surroundings.forwarded_to), None)
    if callee is None:
        return None
    namesake = next((each for each in candidates if each.surroundings.same_symbol), None)
    return None if namesake is None or namesake is callee else (namesake, callee)


def _took_the_whole_body(old: Unit, callee: Unit) -> bool:
    return in_order(old.body, callee.body) >= WHOLE_BODY


def _own_name(place: Place) -> str:
    """Without the marks of privacy, which do not make it another name."""
    return (place.symbol or "").rpartition(".")[2].lstrip("_#")
