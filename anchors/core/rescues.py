"""Rules that accept a place which the scores did not. Each returns what it accepts, and several places are a tie.

`rules.py` names them, and says at which step of the search each is applied.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from myc.anchors.core import extents
from myc.anchors.core.alignment import AlignedBlock
from myc.anchors.core.document import Document, Span, Unit
from myc.anchors.core.equivalence import is_same_code
from myc.anchors.core.features import MARGIN, SURE_SCORE, Candidate
from myc.anchors.core.mapping import UnitMapping
from myc.anchors.core.similarity import in_order, is_specific, share_kept
from myc.anchors.core.windows import Window

# Copies that were merged fit their successor equally well, give or take this much.
MERGE_SLACK = 0.05
# A body of at least this many tokens is not found again by chance.
FEWEST_BODY_TOKENS = 8
# What replaced a block of several lines must be at least this similar to it.
REWRITTEN = 0.45
# A window is widened across inserted lines if that wins back this share of the block's tokens.
WORTH_WIDENING = 0.15


class UnmatchedDefinition(NamedTuple):
    unit: Unit
    mapping: UnitMapping


class LostDefinition(NamedTuple):
    unit: Unit
    # Looks for some of its lines in the code that a call ties to it. This is dear, so it is done only on demand.
    search_linked_hosts: Callable[[Span], list[Window]]


class SpanInBrokenFile(NamedTuple):
    span: Span
    # Today's version of the span's own file.
    document: Document


# Definitions that the scores left unmatched.


def merged_copies(unmatched: UnmatchedDefinition, candidates: list[Candidate]) -> list[Candidate]:
    """Two copies of a definition were merged into one, which they now share. The candidates include claimed ones."""
    if not candidates or candidates[0].score < SURE_SCORE:
        return []
    best = candidates[0]
    rivals = [each for each in candidates[1:] if not each.unit.is_nested_with(best.unit)]
    if any(best.score - rival.score < MARGIN for rival in rivals):
        return []
    old, mapping = unmatched
    copy = mapping.backward.get(best.unit)
    if copy is None:
        # A sure candidate is still free only because another old definition has an equal claim to it.
        return [best] if best.likeness.same_name else []
    return [best] if _joined_its_copy(old, copy, best.unit, mapping) else []


def kept_name(old: Unit, candidates: list[Candidate]) -> list[Candidate]:
    """A definition with the same name, container and kind is the old one, however much it was rewritten."""
    in_place = [each for each in candidates if each.surroundings.same_symbol and each.surroundings.same_file]
    return [each for each in in_place if not each.likeness.other_kind]


def whole_body(old: Unit, candidates: list[Candidate]) -> list[Candidate]:
    """A function is all there in another, though with its locals renamed or with statements added."""
    if not old.is_function or len(old.body) < FEWEST_BODY_TOKENS:
        return []
    return [each for each in candidates if each.unit.is_function and _holds_the_body(old, each.unit)]


def inlined(lost: LostDefinition, candidates: list[Window]) -> list[Window]:
    """A function's body now stands in a function that used to call it."""
    body = _body_of(lost.unit)
    return lost.search_linked_hosts(body) if body else []


# Blocks, in the successor of their own host. The candidates are the best windows that no veto refused.


def kept_heading(block: AlignedBlock, candidates: list[Window]) -> list[Window]:
    """A section of prose or of configuration is still itself under its old heading or key, whatever it says now."""
    if _has_a_good_window(block, candidates):
        return []
    section = block.alignment.section_under_old_heading(block.span)
    return [block.window_at(section)] if section else []


def rewritten_block(block: AlignedBlock, candidates: list[Window]) -> list[Window]:
    """New code that stands between the block's old neighbours, and begins as the block did, is the block rewritten."""
    if _has_a_good_window(block, candidates):
        return []
    replacement = block.alignment.replacement(block.span)
    if replacement is None:
        return []
    window = block.window_at(replacement)
    is_one_line = block.span.start == block.span.end
    return [window] if is_one_line or extents.is_section(block.span) or window.similarity >= REWRITTEN else []


def joined_lines(block: AlignedBlock, candidates: list[Window]) -> list[Window]:
    """A formatter joined the block's lines to others, so its tokens are now a part of a longer line."""
    joined = None if candidates else block.alignment.only_occurrence(block.span)
    return [block.window_at(joined)] if joined else []


def split_block(block: AlignedBlock, candidates: list[Window]) -> list[Window]:
    """Lines were inserted into the block, so the most similar window is only one part of it."""
    if len(candidates) != 1:
        return []
    part = candidates[0]
    whole = block.alignment.with_kept_lines(block.span, part.span)
    if _share_kept_in(block, whole) < _share_kept_in(block, part.span) + WORTH_WIDENING:
        return []
    return [part._replace(span=block.completed(whole))]


# Spans whose file no longer parses.


def same_lines(broken: SpanInBrokenFile, candidates: list[Span]) -> list[Span]:
    """The parser cannot be trusted in a broken file. But the very same lines can, if they occur once then and now."""
    old, document = broken
    wanted, today = f"\n{old.text}\n", f"\n{document.text}\n"
    if today.count(wanted) != 1 or f"\n{old.document.text}\n".count(wanted) != 1:
        return []
    start = today.count("\n", 0, today.index(wanted)) + 1
    found = Span(document, start, start + old.end - old.start)
    return [] if found.touches(document.conflicts) else [found]


def _joined_its_copy(old: Unit, copy: Unit, successor: Unit, mapping: UnitMapping) -> bool:
    """Whether the old definition went to the same successor as a copy of it in another file."""
    # A copy that simply stayed where it was is a lookalike, and never a destination.
    has_stayed = copy not in mapping.scored and copy.document.path == successor.document.path
    if has_stayed or copy.document is old.document:
        return False
    if in_order(old.body, successor.body) < in_order(copy.body, successor.body) - MERGE_SLACK:
        return False
    # Something that stood with the old definition must have gone to the same file.
    containers = old.with_ancestors()[1:-1]
    siblings = old.parent.children if old.parent else []
    matched = [unit for unit in containers + siblings if unit in mapping.forward]
    return any(mapping.forward[unit].document is successor.document for unit in matched)


def _holds_the_body(old: Unit, new: Unit) -> bool:
    if len(new.body) > 2 * len(old.body):
        return False
    has_enough_words = len(set(filter(is_specific, old.body))) > 2
    return (has_enough_words and share_kept(old.body, new.body) == 1) or is_same_code(old.span, new.span)


def _body_of(unit: Unit) -> Span | None:
    body = unit.node.child_by_field_name("body") if unit.node and unit.is_function else None
    if body is None or not body.named_children:
        return None
    first, last = body.named_children[0], body.named_children[-1]
    return Span(unit.document, first.start_point[0] + 1, last.end_point[0] + 1).code


def _has_a_good_window(block: AlignedBlock, candidates: list[Window]) -> bool:
    """A very small block matches by chance, so its window counts only beside one of its old neighbours."""
    if block.pattern.smallness == 0:
        return bool(candidates)
    return any(block.alignment.has_old_neighbour(block.span, window.span) for window in candidates)


def _share_kept_in(block: AlignedBlock, span: Span) -> float:
    return share_kept(block.pattern.tokens, block.alignment.new.tokens(span.start, span.end))
