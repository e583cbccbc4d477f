"""Follow a span token by token, where its lines were joined to others or wrapped anew."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from rapidfuzz.distance import Indel

from myc.anchors.core.document import Span
from myc.anchors.core.lines.features import words
from myc.anchors.core.lines.mapping import LineMapping
from myc.anchors.core.lines.matching import DISTINCTIVE, LineMatching
from myc.anchors.core.lines.placement import Placement, placement
from myc.anchors.core.lines.tree import Line
from myc.anchors.core.similarity import LONGEST_ORDERED

# The share of a span's weight that must be there in order.
LEAST_KEPT = 0.7
# A part of a statement needs less, on the first line of what that statement became.
LEAST_KEPT_IN_STATEMENT = 0.25
# The lines inside the place may hold this many tokens for each that came from the span.
MOST_SPREAD = 1.5


class _KeptToken(NamedTuple):
    text: str
    old: Line
    new: Line


def rewrapped(span: Span, matching: LineMatching) -> Placement | None:
    """The lines that hold the span's tokens in order, among those that stand between the same unchanged lines."""
    mapping = matching.mapping
    lines = mapping.old.content_of(span)
    own = set(lines)
    kept = _kept_tokens(*_changed_stretch(lines, mapping)) if lines else []
    landed = [token for token in kept if token.old in own]
    if not landed:
        return None
    found = Span(mapping.new.host.document, landed[0].new.number, landed[-1].new.number)
    there = mapping.new.within(found)
    if sum(len(line.tokens) for line in there[1:-1]) > MOST_SPREAD * len(landed):
        return None
    unexplained = Counter(token for line in there for token in line.tokens)
    for line in there:
        # What another old line brought to the same place is no trace of this span.
        source = mapping.backward.get(line)
        if source and source not in own:
            went_on = Counter(token.text for token in kept if token.old is source and token.new is not line)
            unexplained -= Counter(source.tokens) - went_on
    traces = Counter(token.text for token in landed) & unexplained
    similarity = matching.comparer.weight_of(traces.elements()) / sum(map(matching.comparer.weight, lines))
    statement = next((line for line in lines[0].ancestors() if line.head_end >= span.end), None)
    is_joined = statement is not None and there == [mapping.forward.get(statement)]
    needed = LEAST_KEPT_IN_STATEMENT if is_joined else LEAST_KEPT
    return placement(span, found, min(similarity, 1.0)) if similarity >= needed else None


def inside_a_line(span: Span, matching: LineMatching) -> Placement | None:
    """The only new line that holds all the span's tokens in one run, as when a statement becomes a condition."""
    mapping = matching.mapping
    lines = mapping.old.content_of(span)
    if not lines or sum(map(matching.comparer.weight, lines)) < DISTINCTIVE:
        return None
    text = f" {' '.join(line.text for line in lines)} "
    others, news = ([line for line in tree.lines if text in f" {line.text} "] for tree in (mapping.old, mapping.new))
    if len(news) != 1 or news[0].is_comment != lines[0].is_comment or not set(lines).issuperset(others):
        return None
    return placement(span, Span(mapping.new.host.document, news[0].number, news[0].number), LEAST_KEPT)


def _kept_tokens(olds: list[Line], news: list[Line]) -> list[_KeptToken]:
    """The tokens that a diff leaves alone. A sign that it keeps between two changes may be there by chance."""
    before, after = ([(token, line) for line in side for token in line.tokens] for side in (olds, news))
    if max(len(before), len(after)) > LONGEST_ORDERED:
        return []
    runs = Indel.editops([token for token, _ in before], [token for token, _ in after]).as_matching_blocks()
    return [
        _KeptToken(*before[run.a + step], after[run.b + step][1])
        for run in runs
        for step in range(run.size)
        if run.size > 1 or words([before[run.a][0]]) or len(before[run.a][1].tokens) == 1
    ]


def _changed_stretch(lines: list[Line], mapping: LineMapping) -> tuple[list[Line], list[Line]]:
    """The old and the new lines of the span's sort, code or comment, between the nearest unchanged ones."""

    def is_unchanged(line: Line) -> bool:
        return line in mapping.forward and mapping.forward[line].text == line.text

    def between(side: list[Line], first: Line | None, last: Line | None) -> list[Line]:
        stretch = side[first.index + 1 if first else 0 : last.index if last else None]
        return [line for line in stretch if line.is_comment == lines[0].is_comment]

    olds, forward = mapping.old.lines, mapping.forward
    before = next(filter(is_unchanged, reversed(olds[: lines[0].index])), None)
    after = next(filter(is_unchanged, olds[lines[-1].index + 1 :]), None)
    if not (mapping.is_successor or (before and after)):
        return [], []
    return between(olds, before, after), between(
        mapping.new.lines, before and forward[before], after and forward[after]
    )
