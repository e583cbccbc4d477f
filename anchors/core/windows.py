"""Find the runs of lines in a definition or a file that most resemble a given span.

Such a run is a window. The mass of some tokens is the sum of their specificities, which says how much
there is to recognise them by.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from heapq import nlargest
from itertools import accumulate
from typing import NamedTuple

from tree_sitter import Node

from myc.anchors.core.document import Document, Span, Unit
from myc.anchors.core.similarity import in_order, specificity

# How many tokens on each side of a span make up its context.
CONTEXT_TOKENS = 14
# Context is a tie-breaker between like texts, and must not outweigh the text.
CONTEXT_WEIGHT = 0.25
# A window this similar to a block, in the successor of the block's own host, ends the search.
CERTAIN = 0.8
# How far the best window must lead the second.
MARGIN = 0.03
# A span with less mass than this is so small that it could be anywhere.
SMALL_MASS = 3.0
# Runs are tried at these multiples of the span's size, and the best then grow or shrink to fit.
_SIZES = (0.6, 1.0, 1.5)
_MOST_COMPARED = 24
_MOST_KEPT = 4
# The ways in which fitting may move a run's first and last member. Staying comes first, so that it wins a tie.
_MOVES = ((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1), (0, 2), (-2, 0))

# A first and a last line.
Lines = tuple[int, int]
# A group of statements or lines, and the positions in it of the run's first and last member.
_Run = tuple[list[Lines], int, int]


class Window(NamedTuple):
    span: Span
    # How alike its tokens are to the pattern's, and likewise the tokens around it.
    similarity: float
    context: float
    # For a window in another host, what ties that host to the block's own, such as "extracted".
    link: str = ""

    @property
    def score(self) -> float:
        return self.similarity + CONTEXT_WEIGHT * self.context


class Pattern:
    """A span, with what stands before and after it in its host."""

    def __init__(self, span: Span, host: Layout, *, with_context: bool = True) -> None:
        self.tokens = host.tokens(span.start, span.end)
        self.bag = Counter(self.tokens)
        self.mass = _mass(self.bag)
        # From 0, for a span of at least `SMALL_MASS`, to 1 for one with no tokens.
        self.smallness = max(1 - self.mass / SMALL_MASS, 0)
        self.context = host.context(span.start, span.end) if with_context else ()
        # Whole statements are looked for among whole statements.
        self.is_statements = host.is_run_of_statements(span.start, span.end)

    def similarity(self, tokens: list[str]) -> float:
        bag = Counter(tokens)
        in_any_order = 2 * _mass(self.bag & bag) / (self.mass + _mass(bag) or 1)
        return (in_order(self.tokens, tokens) + in_any_order) / 2


class Layout:
    """A host's tokens line by line, and its statements."""

    def __init__(self, host: Unit, renames: Mapping[str, str] | None = None) -> None:
        self.host = host
        lines = [host.document.tokens(line, line) for line in range(host.start, host.end + 1)]
        self._tokens = [token for line in lines for token in line]
        if renames:
            self._tokens = [renames.get(token, token) for token in self._tokens]
        self._offsets = [0, *accumulate(map(len, lines))]

    def tokens(self, start: int, end: int) -> list[str]:
        first, last = self._bounds(start, end)
        return self._tokens[first:last]

    def context(self, start: int, end: int) -> tuple[list[str], list[str]]:
        first, last = self._bounds(start, end)
        return self._tokens[max(first - CONTEXT_TOKENS, 0) : first], self._tokens[last : last + CONTEXT_TOKENS]

    def is_run_of_statements(self, start: int, end: int) -> bool:
        return any(
            any(first == start for first, _ in group) and any(last == end for _, last in group)
            for group in self._statements
        )

    def statement_end(self, start: int, end: int) -> int:
        """The first line from `end` on at which a run of statements from `start` can stop."""
        groups = [group for group in self._statements if any(first == start for first, _ in group)]
        return min((last for group in groups for _, last in group if last >= end), default=end)

    def occurrences(self, tokens: list[str]) -> list[Span]:
        """The lines of each run of exactly these tokens."""
        size = len(tokens)
        firsts = (at for at, token in enumerate(self._tokens) if token == tokens[0])
        runs = [(at, at + size - 1) for at in firsts if self._tokens[at : at + size] == tokens]
        return [Span(self.host.document, self._line_of(first), self._line_of(last)) for first, last in runs]

    def window(self, pattern: Pattern, start: int, end: int) -> Window:
        context = sum(map(in_order, pattern.context, self.context(start, end))) / 2
        return Window(Span(self.host.document, start, end), pattern.similarity(self.tokens(start, end)), context)

    def best(self, pattern: Pattern, avoid: Span | None = None) -> list[Window]:
        """The best few windows that do not overlap each other, or `avoid`. Best first."""
        # For each position, the mass of the tokens before it that the pattern has too.
        shared = [0.0, *accumulate(specificity(token) * (token in pattern.bag) for token in self._tokens)]

        def estimate(run: _Run) -> float:
            """A cheap guess at a run's similarity, to choose the few that are worth comparing."""
            group, first, last = run
            low, high = self._bounds(group[first][0], group[last][1])
            return min(shared[high] - shared[low], pattern.mass) / (len(pattern.tokens) + high - low + 1)

        def is_free(start: int, end: int) -> bool:
            return not any(start <= span.end and span.start <= end for span in taken)

        taken = [avoid] if avoid else []
        groups = self._statements if pattern.is_statements and self._statements else [self.lines]
        runs = [run for group in groups for run in self._runs(group, len(pattern.tokens))]
        runs = [(group, first, last) for group, first, last in runs if is_free(group[first][0], group[last][1])]
        compared: dict[Lines, Window] = {}
        fitted = {self._fit(pattern, *run, compared) for run in nlargest(_MOST_COMPARED, runs, key=estimate)}
        best: list[Window] = []
        for window in sorted(fitted, key=lambda window: (-_fitness(window), *window.span[1:])):
            if is_free(*window.span[1:]) and len(best) < _MOST_KEPT:
                best.append(window)
                taken.append(window.span)
        return sorted(best, key=lambda window: -window.score)

    def _fit(
        self, pattern: Pattern, group: list[Lines], first: int, last: int, compared: dict[Lines, Window]
    ) -> Window:
        """Move either end of a run for as long as that helps."""

        def window(ends: tuple[int, int]) -> Window:
            lines = (group[ends[0]][0], group[ends[1]][1])
            if lines not in compared:
                compared[lines] = self.window(pattern, *lines)
            return compared[lines]

        while True:
            moved = [(first + at_start, last + at_end) for at_start, at_end in _MOVES]
            possible = [ends for ends in moved if 0 <= ends[0] <= ends[1] < len(group)]
            best = max(possible, key=lambda ends: _fitness(window(ends)))
            if best == (first, last):
                return window(best)
            first, last = best

    def _runs(self, group: list[Lines], size: int) -> Iterator[_Run]:
        """From each member of a group, the runs that hold about `size` tokens."""
        bounds = [self._bounds(*lines) for lines in group]
        ends = [high for _, high in bounds]
        for first, (low, _) in enumerate(bounds):
            for last in {min(bisect_left(ends, low + size * factor, first), len(group) - 1) for factor in _SIZES}:
                yield group, first, last

    def _line_of(self, position: int) -> int:
        return self.host.start + bisect_right(self._offsets, position) - 1

    def _bounds(self, start: int, end: int) -> tuple[int, int]:
        """Where the tokens of these lines begin and end, among the host's tokens."""
        host = self.host
        return self._offsets[max(start, host.start) - host.start], self._offsets[min(end, host.end) - host.start + 1]

    @cached_property
    def lines(self) -> list[Lines]:
        host = self.host
        return [(line, line) for line in range(host.start, host.end + 1) if host.document.has_code(line)]

    @cached_property
    def _statements(self) -> list[list[Lines]]:
        """Each list of sibling nodes that have their lines to themselves: statements, entries, arguments."""
        document = self.host.document
        if document.syntax is None:
            return []
        groups = []
        pending = [self.host.node or document.syntax.root]
        while pending:
            children = [child for child in pending.pop().named_children if child.id not in document.syntax.comments]
            group = []
            for child in children:
                if child.end_point[0] > child.start_point[0]:
                    pending.append(child)
                if child.type != "block" and (own := _own_lines(document, child)):
                    group.append(own)
            if group:
                groups.append(group)
        return groups


def _own_lines(document: Document, node: Node) -> Lines | None:
    """A node's lines, if no other code shares them."""
    assert document.syntax
    end_row, end_column = node.end_point
    start, end = node.start_point[0] + 1, end_row + (end_column > 0)
    first, last = document.byte_range(start, end)
    code = document.syntax.code
    if code[first : node.start_byte].strip() or code[node.end_byte : last].strip(b" \t\n,;"):
        return None
    trimmed = Span(document, start, end).code
    return trimmed and (trimmed.start, trimmed.end)


def _fitness(window: Window) -> float:
    """An exact match gets a bonus, or it would grow over new lines beside it just to reach its old context."""
    return window.score + CONTEXT_WEIGHT * (window.similarity == 1)


def _mass(bag: Counter[str]) -> float:
    return sum(specificity(token) * count for token, count in bag.items())
