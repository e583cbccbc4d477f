"""Follow a block: a span that is not a whole definition.

A block's host is the innermost definition or file that holds it. The block is looked for first in the
successor of that host, and then in other changed code.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from myc.anchors.core import extents
from myc.anchors.core.document import Span, Unit
from myc.anchors.core.host_lines import HostLines
from myc.anchors.core.lines import projection
from myc.anchors.core.lines.features import words
from myc.anchors.core.lines.mapping import LineMapping
from myc.anchors.core.lines.matching import LineMatching, MatchedBlock
from myc.anchors.core.lines.placement import Placement
from myc.anchors.core.lines.tree import Line
from myc.anchors.core.matching import Matching
from myc.anchors.core.other_hosts import EXTRACTED, OtherHosts
from myc.anchors.core.rules import BLOCK_RESCUES, BLOCK_VETOES, Rules


class Bar(NamedTuple):
    """What a block needs in another host."""

    similarity: float
    # Of its lines, together with those around them that moved with them.
    weight: float


# With a link between the two hosts, and without one: in the block's own file, and in any other.
LINKED = Bar(similarity=0.65, weight=2.5)
IN_SAME_FILE = Bar(similarity=0.8, weight=2.5)
UNLINKED = Bar(similarity=0.8, weight=4.5)
# A block that is this similar, in the successor of its own host, ends the search.
CERTAIN = 0.8
# How far the best place in other hosts must lead the second, and how much a link adds to that lead.
MARGIN = 0.03
LINK_BONUS = 0.25
# Two lines have moved together if they are at most this many lines apart, before and after.
_TOGETHER = 3


def untouched(span: Span, host: Unit, successor: Unit) -> Span | None:
    """The short cut for most blocks: the very same lines, once in the host before and once after."""
    text = f"\n{span.text}\n"
    old, new = f"\n{host.span.text}\n", f"\n{successor.span.text}\n"
    if old == new:
        start = span.start + successor.start - host.start
    elif old.count(text) == new.count(text) == 1 and not _has_only_keywords(span):
        start = successor.start + new.count("\n", 0, new.index(text))
    else:
        return None
    same = Span(successor.document, start, start + span.end - span.start)
    if bool(span.code) != bool(same.code):
        # The lines were commented out, or commented in.
        return None
    return same if old == new or _has_the_same_edges(span, same) else None


def at_the_end_of_a_line(comment: Span, successor: Unit) -> Span | None:
    """The one line of code that a comment has joined."""
    text, document = comment.text.strip(), successor.document
    if comment.host.span.text.count(text) != 1 or successor.span.text.count(text) != 1:
        return None
    lines = (Span(document, line, line) for line in range(successor.start, successor.end + 1))
    return next((line for line in lines if line.text.rstrip().endswith(text) and line.code), None)


class BlockFinder:
    """Each search returns the best places. It returns none if the block was not found, and several if they tie."""

    def __init__(self, matching: Matching, rules: Rules) -> None:
        self._rules = rules
        self._forward = matching.mapping.forward
        self._backward = matching.mapping.backward
        self._lines = HostLines(matching.mapping)
        self._others = OtherHosts(matching)

    def in_own_host(self, span: Span, host: Unit) -> list[Placement]:
        if host not in self._forward:
            return []
        lines = self._lines.with_successor(host, span)
        return self._placed(span, lines) or projection.ties(span, lines)

    def in_other_hosts(self, span: Span, host: Unit, *, linked_only: bool = False) -> list[Placement]:
        found: list[Placement] = []
        for other in self._others.likely(span, host):
            link = self._others.link(span, host, other)
            if link or not linked_only:
                found += self._in_other_host(span, host, other, link)
        return _leaders(found)

    def _in_other_host(self, span: Span, host: Unit, other: Unit, link: str) -> list[Placement]:
        is_same_file = self._forward.get(host.document.root) is other.document.root
        bar = LINKED if link else IN_SAME_FILE if is_same_file else UNLINKED
        if link == EXTRACTED and other in self._backward:
            # A new call of an old function may have many reasons.
            bar = IN_SAME_FILE
        lines = self._lines.with_other(host, other, span)
        found = [each for each in self._placed(span, lines) if each.similarity >= bar.similarity]
        found = [each for each in found if not self._others.may_have_been_there(each.span, host)]
        return [found[0]._replace(link=link)] if found and _weight_moved_with(span, lines) >= bar.weight else []

    def _placed(self, span: Span, lines: LineMatching) -> list[Placement]:
        by_lines = [placement] if (placement := projection.placed(span, lines)) else []
        block = MatchedBlock(span, lines)
        by_lines = self._rules.survivors(BLOCK_VETOES, block, by_lines)
        found = self._rules.first_pick(BLOCK_RESCUES, block, by_lines) or by_lines
        is_rehomed = projection.is_rehomed(span, lines)
        return [
            self._with_definitions(span, lines.mapping.old.host, each)._replace(is_rehomed=is_rehomed) for each in found
        ]

    def _with_definitions(self, span: Span, host: Unit, placement: Placement) -> Placement:
        """A definition that the span held whole is held whole now, with any new decorators."""
        found = placement.span
        for child in host.children:
            new = self._forward.get(child)
            if new and span.start <= child.start and child.end <= span.end and new.span.overlaps(found):
                found = found._replace(start=min(found.start, new.start), end=max(found.end, new.end))
        return placement._replace(span=found)


def _has_only_keywords(span: Span) -> bool:
    """A line such as `try {` may be the only one at its depth both times, and yet be another."""
    return span.code is not None and not words(span.document.tokens(span.start, span.end))


def _has_the_same_edges(old: Span, new: Span) -> bool:
    """The same lines may yet be a chance copy, or only the start of a statement that has grown."""
    pairs = zip(_neighbouring_tokens(old), _neighbouring_tokens(new), strict=True)
    if not all(before == after for before, after in pairs) or extents.lines_above(old) != extents.lines_above(new):
        return False
    return extents.cut_nodes(old) == extents.cut_nodes(new) and extents.completed(old, new) == new


def _neighbouring_tokens(span: Span) -> Iterator[list[str]]:
    """The tokens of the nearest line that has any, first above the span and then below it."""
    document, start, end = span
    for lines in (range(start - 1, 0, -1), range(end + 1, len(document.lines) + 1)):
        tokens_by_line = (document.tokens(line, line) for line in lines)
        yield next(filter(None, tokens_by_line), [])


def _weight_moved_with(span: Span, matching: LineMatching) -> float:
    """The weight of the span's lines, and of the lines around it that still stand with it."""
    mapping = matching.mapping
    own = [line for line in mapping.old.within(span) if line in mapping.forward]
    together = set(own)
    for side, edge in enumerate(own[:1] + own[-1:]):
        while (neighbour := mapping.neighbours(edge)[side]) and _are_together(edge, neighbour, mapping):
            together.add(neighbour)
            edge = neighbour
    # A line that the old file had several times says less about where any one of them went.
    copies = span.document.copies_of
    return sum(matching.comparer.weight(line) * matching.similarity(line) / copies(line.number) for line in together)


def _are_together(one: Line, other: Line, mapping: LineMapping) -> bool:
    then, now = other.rank - one.rank, mapping.forward[other].rank - mapping.forward[one].rank
    return then * now >= 0 and max(abs(then), abs(now)) <= _TOGETHER


def _leaders(found: list[Placement]) -> list[Placement]:
    """The best place, and the others that are too close to it to tell them apart. A link breaks a tie."""

    def score(placement: Placement) -> float:
        return placement.similarity + LINK_BONUS * bool(placement.link)

    ranked = sorted(found, key=score, reverse=True)
    leaders = ranked[:1]
    for placement in ranked[1:]:
        is_close = score(leaders[0]) - score(placement) < MARGIN
        if is_close and not any(leader.span.overlaps(placement.span) for leader in leaders):
            leaders.append(placement)
    return leaders
