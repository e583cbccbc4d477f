"""Say where a span is, given what became of each line of its host."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from rapidfuzz.distance import Indel

from myc.anchors.core import extents
from myc.anchors.core.document import Span
from myc.anchors.core.lines.mapping import LineMapping
from myc.anchors.core.lines.matching import LineMatching
from myc.anchors.core.lines.tree import Line
from myc.anchors.core.similarity import LONGEST_ORDERED

# Lines of a span that now have more than this many older lines between them are no longer one block.
MOST_INTRUDERS = 2
# Nor are they with this many new lines between them, for each line of the span.
MOST_GROWTH = 4
# A span is still there if the lines that have a successor make up this share of its weight.
LEAST_KEPT = 0.3
# Lines were joined or wrapped anew if this share of their tokens is there in order.
REWRAPPED = 0.8
# A new line was split off from the span if this share of its weight came from there.
SPLIT_OFF = 0.7


class Placement(NamedTuple):
    span: Span
    # From 0 to 1: how much of the old span is there.
    similarity: float
    # For a place in another host, what ties that host to the span's own, such as "extracted".
    link: str = ""


def lines_of(span: Span, matching: LineMatching) -> list[Line]:
    """The comments in a span count only if it has no code."""
    lines = matching.mapping.old.within(span)
    return [line for line in lines if not line.is_comment] or lines


def placed(span: Span, matching: LineMatching) -> Placement | None:
    mapping = matching.mapping
    lines = lines_of(span, matching)
    if not lines:
        return _brackets(span, mapping)
    first = lines[0]
    weight = matching.comparer.weight
    is_one_statement = first.has_members and first.number == span.start and first.end >= span.end >= _last_code(first, span)
    if is_one_statement and first in mapping.forward:
        # A statement is where its first line is, however much of its body came or went.
        new = mapping.forward[first]
        kept = [line for line in lines if line is first or (line in mapping.forward and new.holds(mapping.forward[line]))]
        similarity = _share_kept(kept, lines, matching)
        if mapping.is_successor:
            similarity = max(similarity, matching.similarity(first) * min(weight(first), 1))
        end = _reach(first, span, matching)
        # Its last lines may have left it, and stand right after it.
        for following in mapping.new.lines[new.last_index + 1 :]:
            if mapping.backward.get(following) not in lines or following.has_members:
                break
            end = following.end
        return _placement(span, mapping, new.number, end, similarity)
    kept = max(_clusters(lines, mapping), key=lambda cluster: sum(map(weight, cluster)), default=[])
    if not kept or sum(map(weight, kept)) < LEAST_KEPT * sum(map(weight, lines)):
        return None
    around = mapping.forward[kept[0]].parent
    if is_one_statement and around and first.head and around.head == first.head and around.index == mapping.forward[kept[0]].index - 1 and around.end - around.number <= MOST_GROWTH * span.line_count and first.index + 1 == kept[0].index:
        return _placement(span, mapping, around.number, around.end, _share_kept(kept, lines, matching))
    lost = Counter(token for line in lines for token in line.tokens)
    for line in kept:
        lost -= Counter(mapping.forward[line].tokens)
    start = _with_split_off(mapping.forward[kept[0]], -1, lost, matching).number
    end = max(_reach(line, span, matching) for line in kept)
    last = _with_split_off(mapping.forward[kept[-1]], 1, lost, matching)
    if last is not mapping.forward[kept[-1]]:
        end = max(end, last.number)
    return _placement(span, mapping, start, end, _share_kept(kept, lines, matching))


def ties(span: Span, matching: LineMatching) -> list[Placement]:
    """The places between which the span's weightiest line could not choose."""
    lines = lines_of(span, matching)
    if not lines:
        return []
    old = max(lines, key=matching.comparer.weight)
    document = matching.mapping.new.host.document
    tied = [] if old in matching.mapping.forward else matching.tied(old)
    spans = [Span(document, new.number + span.start - old.number, new.number + span.end - old.number) for new in tied]
    spans = [each for each in spans if each.start >= 1 and each.end <= len(document.lines)]
    return [Placement(each, 0.0) for each in spans] if len(spans) > 1 else []


def rewrapped(span: Span, matching: LineMatching) -> Placement | None:
    """The lines that hold the span's tokens in order, among those that stand between the same unchanged lines."""
    mapping = matching.mapping
    lines = lines_of(span, matching)
    if not lines:
        return None
    olds, news = _changed_stretch(lines, mapping)
    old_tokens, new_tokens = ([(token, line) for line in side for token in line.tokens] for side in (olds, news))
    if max(len(old_tokens), len(new_tokens)) > LONGEST_ORDERED:
        return None
    edits = Indel.editops([token for token, _ in old_tokens], [token for token, _ in new_tokens])
    own = set(lines)
    landed = [
        new_tokens[run.b + step]
        for run in edits.as_matching_blocks()
        for step in range(run.size)
        if old_tokens[run.a + step][1] in own and (run.size > 1 or len(lines[0].tokens) == 1)
    ]
    terms_of = matching.comparer.terms_of
    total = sum(map(matching.comparer.weight, lines))
    if not landed:
        return None
    found = Span(mapping.new.host.document, landed[0][1].number, landed[-1][1].number)
    # What another old line brought to the same place is no trace of this span.
    there = Counter(token for line in mapping.new.within(found) for token in line.tokens)
    for line in mapping.new.within(found):
        if line in mapping.backward and mapping.backward[line] not in own:
            there -= Counter(_tokens_that_stayed(mapping.backward[line], line, old_tokens, new_tokens, edits))
    traces = Counter(token for token, _ in landed) & there
    similarity = sum(terms_of(list(traces.elements())).values()) / total
    spread = sum(len(line.tokens) for line in mapping.new.within(found)[1:-1])
    if similarity < REWRAPPED or spread > 1.5 * len(landed):
        return None
    return _placement(span, mapping, found.start, found.end, min(similarity, 1.0))


def _tokens_that_stayed(old: Line, new: Line, old_tokens, new_tokens, edits) -> list[str]:
    elsewhere = Counter(
        old_tokens[run.a + step][0]
        for run in edits.as_matching_blocks()
        for step in range(run.size)
        if old_tokens[run.a + step][1] is old and new_tokens[run.b + step][1] is not new
    )
    return list((Counter(old.tokens) - elsewhere).elements())


def _changed_stretch(lines: list[Line], mapping: LineMapping) -> tuple[list[Line], list[Line]]:
    """The old and the new lines between the nearest unchanged ones on each side of a span."""

    def is_unchanged(line: Line) -> bool:
        return line in mapping.forward and mapping.forward[line].text == line.text

    olds, news = mapping.old.lines, mapping.new.lines
    before = next(filter(is_unchanged, reversed(olds[: lines[0].index])), None)
    after = next(filter(is_unchanged, olds[lines[-1].index + 1 :]), None)
    if not (mapping.is_successor or (before and after)):
        return [], []
    old_stretch = olds[before.index + 1 if before else 0 : after.index if after else None]
    new_stretch = news[mapping.forward[before].index + 1 if before else 0 : mapping.forward[after].index if after else None]
    is_comment = lines[0].is_comment
    return (
        [line for line in old_stretch if line.is_comment == is_comment],
        [line for line in new_stretch if line.is_comment == is_comment],
    )


def _last_code(line: Line, span: Span) -> int:
    """A statement's node may take in the comments after it."""
    code = Span(span.document, line.number, line.end).code
    return code.end if code else line.end


def _placement(old: Span, mapping: LineMapping, start: int, end: int, similarity: float) -> Placement:
    new = Span(mapping.new.host.document, start, end)
    if old.code:
        new = extents.completed(old, new.code or new)
    return Placement(new, similarity)


def _share_kept(kept: list[Line], lines: list[Line], matching: LineMatching) -> float:
    weight = matching.comparer.weight
    return sum(weight(line) * matching.similarity(line) for line in kept) / sum(map(weight, lines))


def _clusters(lines: list[Line], mapping: LineMapping) -> list[list[Line]]:
    """Group the lines whose successors still stand together. Each group is in the order of those."""
    own = set(lines)
    clusters: list[list[Line]] = []
    for line in sorted(own & mapping.forward.keys(), key=lambda line: mapping.forward[line].index):
        if clusters:
            between = mapping.new.lines[mapping.forward[clusters[-1][-1]].index + 1 : mapping.forward[line].index]
            code = [new for new in between if not new.is_comment]
            intruders = sum(new in mapping.backward for new in code)
            if intruders <= MOST_INTRUDERS and len(code) <= MOST_GROWTH * len(lines):
                clusters[-1].append(line)
                continue
        clusters.append([line])
    return clusters


def _reach(old: Line, span: Span, matching: LineMatching) -> int:
    """The last line of as much of the successor as the span had of the old line: all it opens, its header or itself."""
    mapping = matching.mapping
    new = mapping.forward[old]
    if old.head_end > span.end:
        return new.number
    if old.head_end < old.end:
        return new.end if _last_code(old, span) <= span.end else new.head_end

    # A simple statement may have become the header of a new body, or have been unfolded into one.
    def similarity_up_to(end: int) -> float:
        return matching.comparer.compared(mapping.old.tokens(old, old.end), mapping.new.tokens(new, end))[0]

    ends = [new.head_end, new.end]
    if any(mapping.new.lines[index] in mapping.backward and not span.start <= mapping.backward[mapping.new.lines[index]].number <= span.end for index in range(new.index + 1, new.last_index + 1)):
        ends = [new.number, new.head_end]
    return max(ends, key=similarity_up_to)


def _with_split_off(edge: Line, step: int, lost: Counter[str], matching: LineMatching) -> Line:
    """Go on from the edge of a place over the new lines that consist mostly of what the matched lines have lost."""
    mapping, comparer = matching.mapping, matching.comparer
    while 0 <= edge.index + step < len(mapping.new.lines):
        line = mapping.new.lines[edge.index + step]
        if line in mapping.backward or line.is_comment != edge.is_comment:
            break
        regained = list((Counter(line.tokens) & lost).elements())
        if sum(comparer.terms_of(regained).values()) < SPLIT_OFF * comparer.weight(line):
            break
        edge, lost = line, lost - Counter(regained)
    return edge


def _brackets(span: Span, mapping: LineMapping) -> Placement | None:
    """A span of brackets alone goes with the statement that it closes, or else with the line before it."""
    before = mapping.old.within(span._replace(start=1))
    owner = next((line for line in reversed(before) if line.end == span.end), None)
    if owner:
        end = mapping.forward[owner].end if owner in mapping.forward else 0
    elif before and before[-1] in mapping.forward:
        end = mapping.forward[before[-1]].number + span.end - before[-1].number
    else:
        return None
    found = Span(mapping.new.host.document, end - span.end + span.start, end)
    is_there = found.start >= 1 and found.text.split()[:1] == span.text.split()[:1]
    return Placement(found, 1.0) if is_there else None
