"""Say where a span is, given what became of each line of its host."""

from __future__ import annotations

from collections import Counter

from myc.anchors.core.document import Span
from myc.anchors.core.lines.mapping import LineMapping
from myc.anchors.core.lines.matching import LineMatching
from myc.anchors.core.lines.placement import Placement, placement
from myc.anchors.core.lines.tree import Line

# Lines of a span that now have more than this many older lines between them are no longer one block.
MOST_INTRUDERS = 2
# Nor are they with this many new lines between them, for each line of the span.
MOST_GROWTH = 4
# What replaces a span has at most this many lines for each of the span's.
MOST_REPLACING = 3
# A span is still there if the lines that have a successor make up this share of its weight.
LEAST_KEPT = 0.2
# The line that a span stands under is still its home if it is this similar to what it was.
SAME_HOME = 0.5
# A new line was split off from the span if this share of its weight came from there.
SPLIT_OFF = 0.7


def placed(span: Span, matching: LineMatching) -> Placement | None:
    lines = matching.mapping.old.content_of(span)
    if not lines:
        return _brackets(span, matching.mapping)
    if _is_one_statement(span, lines[0]) and (found := _statement(span, lines, matching)):
        return found
    return _run_of_lines(span, lines, matching)


def ties(span: Span, matching: LineMatching) -> list[Placement]:
    """The places between which the span's weightiest line could not choose, or for which it has a rival."""
    old = max(matching.mapping.old.content_of(span), key=matching.comparer.weight, default=None)
    if old is None or old in matching.mapping.forward:
        return []
    document = matching.mapping.new.host.document
    shifts = [new.number - old.number for new in matching.tied(old)]
    spans = [Span(document, max(span.start + by, 1), min(span.end + by, len(document.lines))) for by in shifts]
    return [Placement(each, 0.0, is_tied=True) for each in spans]


def is_rehomed(span: Span, matching: LineMatching) -> bool:
    """A new statement around the span is no new home, as long as the old one still holds it."""
    mapping = matching.mapping
    first = next(iter(mapping.old.content_of(span)), None)
    if first is None or first.is_comment or first not in mapping.forward or not mapping.has_edges:
        return False
    if len(mapping.new.host.document.broken) > len(span.document.broken):
        # A half-typed edit upsets the nesting of the lines after it.
        return False
    around = (mapping.backward[line] for line in mapping.forward[first].ancestors() if line in mapping.backward)
    nearest = next(around, None)
    if first.parent is None:
        return nearest is not None
    is_header = first.parent.number <= mapping.old.name_line_number
    return nearest is not first.parent or not (is_header or matching.similarity(first.parent) >= SAME_HOME)


def replacement(span: Span, matching: LineMatching) -> Placement | None:
    """The new lines that fill the very gap which the span left between its old neighbours."""
    mapping = matching.mapping
    lines = mapping.old.content_of(span)
    if not (lines and mapping.is_successor) or any(line in mapping.forward for line in lines):
        return None
    before, after = mapping.context(lines[0]).before, mapping.context(lines[-1]).after
    statement = mapping.old.lines[lines[0].index : max(line.last_index for line in lines) + 1]
    unmatched_after = sum(not line.is_comment for line in statement if line.index > lines[-1].index)
    if before.distance or after.distance > unmatched_after or sorted(before.gap) != sorted(after.gap):
        return None
    news = [mapping.new.lines[index] for index in before.gap]
    news = [line for line in news if line.is_comment == lines[0].is_comment]
    if not 0 < len(news) <= MOST_REPLACING * len(lines):
        return None
    resemblance = matching.comparer.compared(*([*_tokens_of(side).elements()] for side in (lines, news)))
    found = Span(mapping.new.host.document, news[0].number, news[-1].number)
    return placement(span, found, resemblance.terms)


def _is_one_statement(span: Span, first: Line) -> bool:
    return first.has_members and first.number == span.start and _last_code(first, span) <= span.end <= first.end


def _statement(span: Span, lines: list[Line], matching: LineMatching) -> Placement | None:
    """A statement is where its first line is, however much of its body came or went."""
    mapping = matching.mapping
    first = lines[0]
    new = mapping.forward.get(first) or _around_its_members(lines, mapping)
    if new is None:
        return None
    kept = [line for line in lines if line is first or (line in mapping.forward and new.holds(mapping.forward[line]))]
    similarity = _share_kept(kept, lines, matching)
    if mapping.is_successor:
        similarity = max(similarity, matching.similarity(first) * min(matching.comparer.weight(first), 1))
    end = _reach(first, span, matching) if first in mapping.forward else new.end
    # Its last lines may have left it, and stand right after it.
    for following in mapping.new.lines[new.last_index + 1 :]:
        if mapping.backward.get(following) not in lines or following.has_members:
            break
        end = following.end
    return placement(span, Span(mapping.new.host.document, new.number, end), similarity)


def _around_its_members(lines: list[Line], mapping: LineMapping) -> Line | None:
    """The statement of the same kind that holds the body now: its header is all new, or it took in another's body."""
    first, *body = lines
    members = [mapping.forward[line] for line in body if line.parent is first and line in mapping.forward]
    around = members[0].parent if members else None
    if not (around and around.head and around.head == first.head and all(map(around.holds, members))):
        return None
    is_small = around.last_index - around.index <= MOST_GROWTH * (len(lines) + 2)
    opens_with_it = members[0].rank == around.rank + 1
    return around if is_small and (opens_with_it or around not in mapping.backward) else None


def _run_of_lines(span: Span, lines: list[Line], matching: LineMatching) -> Placement | None:
    mapping, weight = matching.mapping, matching.comparer.weight
    kept = max(_clusters(lines, mapping), key=lambda cluster: sum(map(weight, cluster)), default=[])
    if not kept or sum(map(weight, kept)) < LEAST_KEPT * sum(map(weight, lines)):
        return None
    successors = [mapping.forward[line] for line in kept]
    lost = _tokens_of(lines) - _tokens_of(successors)
    start = _with_split_off(successors[0], -1, lost, matching).number
    end = _with_split_off(successors[-1], 1, lost, matching).number
    end = max(end, *(_reach(line, span, matching) for line in kept))
    return placement(span, Span(mapping.new.host.document, start, end), _share_kept(kept, lines, matching))


def _clusters(lines: list[Line], mapping: LineMapping) -> list[list[Line]]:
    """Group the lines whose successors still stand together. Each group is in the order of those."""

    def are_together(one: Line, other: Line) -> bool:
        between = mapping.new.lines[mapping.forward[one].index + 1 : mapping.forward[other].index]
        code = [new for new in between if not new.is_comment]
        return len(code) <= MOST_GROWTH * len(lines) and sum(new in mapping.backward for new in code) <= MOST_INTRUDERS

    clusters: list[list[Line]] = []
    for line in sorted(filter(mapping.forward.__contains__, lines), key=lambda line: mapping.forward[line].index):
        if clusters and are_together(clusters[-1][-1], line):
            clusters[-1].append(line)
        else:
            clusters.append([line])
    return clusters


def _reach(old: Line, span: Span, matching: LineMatching) -> int:
    """The last line of as much of the successor as the span had of the old line: all it opens, its header or itself."""
    mapping = matching.mapping
    new = mapping.forward[old]
    if old.head_end > span.end:
        return new.number
    if old.has_body and _last_code(old, span) <= span.end:
        return new.end
    if old.has_body and new.has_body:
        return new.head_end
    if new.end == new.number:
        return new.end

    # A simple statement may have been wrapped, have been unfolded into a body, or have become the header of other code.
    comparer, tokens = matching.comparer, mapping.old.tokens(old, old.head_end)
    sources = (mapping.backward.get(member) for member in mapping.new.lines[new.index + 1 : new.last_index + 1])
    if old.has_body or any(source and not span.start <= source.number <= span.end for source in sources):
        ends = (new.number, new.head_end)
        return max(ends, key=lambda end: comparer.compared(tokens, mapping.new.tokens(new, end)).terms)
    not_in_header = Counter(tokens) - Counter(mapping.new.tokens(new, new.head_end))
    in_body = not_in_header & Counter(mapping.new.tokens(new, new.end))
    is_unfolded = 2 * comparer.weight_of(in_body.elements()) > comparer.weight_of(not_in_header.elements())
    is_short = new.last_index - new.index <= MOST_GROWTH
    return new.end if is_unfolded and is_short and old.head == new.head else new.head_end


def _with_split_off(edge: Line, step: int, lost: Counter[str], matching: LineMatching) -> Line:
    """Go on from the edge of a place over the new lines that consist mostly of what the matched lines have lost."""
    mapping, comparer = matching.mapping, matching.comparer
    while 0 <= edge.index + step < len(mapping.new.lines):
        line = mapping.new.lines[edge.index + step]
        regained = Counter(line.tokens) & lost
        is_other_key = mapping.new.is_key(line)
        if line in mapping.backward or line.is_comment != edge.is_comment or is_other_key:
            break
        if comparer.weight_of(regained.elements()) < SPLIT_OFF * comparer.weight(line):
            break
        edge, lost = line, lost - regained
    return edge


def _brackets(span: Span, mapping: LineMapping) -> Placement | None:
    """A span of brackets or quotes alone goes with the statement that it closes, or else with a line beside it."""
    before = mapping.old.within(span._replace(start=1))
    if owner := next((line for line in reversed(before) if line.end == span.start), None):
        shifts = [mapping.forward[owner].end - owner.end] if owner in mapping.forward else []
    else:
        beside = mapping.old.lines[max(len(before) - 1, 0) : len(before) + 1]
        shifts = [mapping.forward[line].number - line.number for line in beside if line in mapping.forward]
    document = mapping.new.host.document
    for shift in shifts:
        found = Span(document, span.start + shift, min(span.end + shift, len(document.lines)))
        if found.start >= 1 and found.text.strip()[:1] == span.text.strip()[:1]:
            return Placement(found, 1.0)
    return None


def _last_code(line: Line, span: Span) -> int:
    """A statement's node may take in the comments after it."""
    code = Span(span.document, line.number, line.end).code
    return code.end if code else line.end


def _tokens_of(lines: list[Line]) -> Counter[str]:
    return Counter(token for line in lines for token in line.tokens)


def _share_kept(kept: list[Line], lines: list[Line], matching: LineMatching) -> float:
    weight = matching.comparer.weight
    return sum(weight(line) * matching.similarity(line) for line in kept) / sum(map(weight, lines))
