"""Rules that accept a place which the scores did not. Each returns what it accepts, and several places are a tie.

`rules.py` names them, and says at which step of the search each is applied.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from myc.anchors.core.document import Document, Span, Unit
from myc.anchors.core.equivalence import has_only_variables_renamed
from myc.anchors.core.features import MARGIN, SURE_SCORE, Candidate
from myc.anchors.core.lines import projection, rewrapping
from myc.anchors.core.lines.matching import MatchedBlock
from myc.anchors.core.lines.placement import Placement
from myc.anchors.core.mapping import UnitMapping
from myc.anchors.core.renames import RENAMED_USES
from myc.anchors.core.similarity import ends_alike, in_order, is_specific, share_kept

# Copies that were merged fit their successor equally well, give or take this much.
MERGE_SLACK = 0.05
# A body of at least this many tokens is not found again by chance.
FEWEST_BODY_TOKENS = 8
# Nor is one of this many, with other names for its variables.
FEWEST_RENAMED_TOKENS = 12
# A block's tokens overrule its lines if they find this much more of it.
REWRAPPED_LEAD = 0.15
# What took a block's very place must be at least this similar to it.
REWRITTEN = 0.3
# A comment needs less, since it stands with the same code.
REWRITTEN_COMMENT = 0.05


class UnmatchedDefinition(NamedTuple):
    unit: Unit
    mapping: UnitMapping


class LostDefinition(NamedTuple):
    unit: Unit
    # Looks for some of its lines in other code: for a function, in what a call ties to it.
    search_other_hosts: Callable[[Span], list[Placement]]
    # Looks for its lines in the successor of its container.
    search_container: Callable[[Span], list[Placement]]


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


def kept_name(unmatched: UnmatchedDefinition, candidates: list[Candidate]) -> list[Candidate]:
    """A definition with the same name, container and kind is the old one, however much it was rewritten."""
    in_place = [each for each in candidates if each.surroundings.same_symbol and each.surroundings.same_file]
    return [each for each in in_place if not each.likeness.other_kind]


def uses_followed(unmatched: UnmatchedDefinition, candidates: list[Candidate]) -> list[Candidate]:
    """Wherever the old name was used, a newcomer's name stands now, so it was renamed whatever else changed."""
    old, mapping = unmatched
    replacements = mapping.replacements.get(old.name_token, Counter())
    return [
        each
        for each in candidates
        if each.surroundings.same_container
        and not each.likeness.other_kind
        and not old.is_function
        and replacements[each.unit.name_token] > RENAMED_USES * replacements.total()
    ]


def requalified_name(unmatched: UnmatchedDefinition, candidates: list[Candidate]) -> list[Candidate]:
    """A field's name only gained or lost words at its start, as `spdyWriter` does when it becomes `writer`."""
    old, mapping = unmatched
    if old.kind != "variable" or old.parent is None or old.parent.kind == "file":
        return []
    rivals = [unit for unit in old.parent.children if unit is not old and unit not in mapping.forward]
    return [
        each
        for each in candidates
        if each.surroundings.same_container
        and not each.likeness.other_kind
        and ends_alike(old.name, each.unit.name)
        and not any(ends_alike(rival.name, each.unit.name) for rival in rivals)
    ]


def whole_body(unmatched: UnmatchedDefinition, candidates: list[Candidate]) -> list[Candidate]:
    """A function is all there in another, though with its variables renamed or with statements added."""
    old = unmatched.unit
    if not old.is_function or len(old.body) < FEWEST_BODY_TOKENS:
        return []
    return [each for each in candidates if each.unit.is_function and _holds_the_body(old, each.unit)]


def became_a_statement(lost: LostDefinition, candidates: list[Placement]) -> list[Placement]:
    """A variable or a single line is still there under its name, but defines nothing now: it is a local, say."""
    old = lost.unit
    if old.kind != "variable" and old.line_count > 1:
        return []
    found = lost.search_container(old.span) or (lost.search_other_hosts(old.span) if old.kind == "variable" else [])
    return [each for each in found if not each.is_tied and _starts_with_the_name(each.span, old)]


def inlined(lost: LostDefinition, candidates: list[Placement]) -> list[Placement]:
    """A function's body now stands in a function that used to call it."""
    body = _body_of(lost.unit)
    return lost.search_other_hosts(body) if body else []


# Blocks. The candidate, if there is one, is where the matches of their lines put them.


def rewrapped(block: MatchedBlock, candidates: list[Placement]) -> list[Placement]:
    """The lines were joined or wrapped anew, so their tokens show where they are better than any whole line does."""
    to_beat = candidates[0].similarity + REWRAPPED_LEAD if candidates else 0.0
    found = rewrapping.rewrapped(*block) if to_beat <= 1 else None
    if found is None and not candidates:
        found = rewrapping.inside_a_line(*block)
    if found is None or found.similarity < to_beat:
        return []
    if candidates and (by_lines := candidates[0].span).overlaps(found.span):
        both = by_lines._replace(start=min(by_lines.start, found.span.start), end=max(by_lines.end, found.span.end))
        # Tokens that are spread much further than the lines were taken up by other statements.
        return (
            [found._replace(span=both)]
            if both.line_count <= 2 * max(by_lines.line_count, block.span.line_count)
            else []
        )
    return [found]


def rewritten_in_place(block: MatchedBlock, candidates: list[Placement]) -> list[Placement]:
    """No line is like an old one, but new code with some of the same words stands just where the block stood."""
    found = None if candidates else projection.replacement(*block)
    needed = REWRITTEN if block.span.code else REWRITTEN_COMMENT
    return [found] if found and found.similarity >= needed else []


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
    if has_enough_words and share_kept(old.body, new.body) == 1:
        return True
    return len(old.body) >= FEWEST_RENAMED_TOKENS and has_only_variables_renamed(old, new)


def _starts_with_the_name(span: Span, unit: Unit) -> bool:
    return unit.name_token in span.document.tokens(span.start, span.start)


def _body_of(unit: Unit) -> Span | None:
    body = unit.node.child_by_field_name("body") if unit.node and unit.is_function else None
    if body is None or not body.named_children:
        return None
    first, last = body.named_children[0], body.named_children[-1]
    return Span(unit.document, first.start_point[0] + 1, last.end_point[0] + 1).code
