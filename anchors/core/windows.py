"""Find the runs of lines in a definition or a file that most resemble a given span."""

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
# Runs are tried at these multiples of the span's size, and the best then grow or shrink to fit.
_SIZES = (0.6, 1.0, 1.5)
_MOST_COMPARED = 24
_MOST_KEPT = 4

Lines = tuple[int, int]


class Window(NamedTuple):
    span: Span
    similarity: float
    context: float

    @property
    def score(self) -> float:
        return self.similarity + CONTEXT_WEIGHT * self.context


class Pattern:
    """A span, with what stands before and after it in its host."""

    def __init__(self, span: Span, host: Layout, *, with_context: bool = True) -> None:
        self.tokens = host.tokens(span.start, span.end)
        self.bag = Counter(self.tokens)
        self.mass = _mass(self.bag)
        self.context = host.context(span.start, span.end) if with_context else ()
        # Whole statements are looked for among whole statements.
        self.is_statements = host.is_run_of_statements(span.start, span.end)

    def similarity(self, tokens: list[str]) -> float:
        bag = Counter(tokens)
        return (in_order(self.tokens, tokens) + 2 * _mass(self.bag & bag) / (self.mass + _mass(bag) or 1)) / 2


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
        gains = [0.0, *accumulate(specificity(token) * (token in pattern.bag) for token in self._tokens)]

        def promise(run: tuple[list[Lines], int, int]) -> float:
            group, first, last = run
            low, high = self._bounds(group[first][0], group[last][1])
            return min(gains[high] - gains[low], pattern.mass) / (len(pattern.tokens) + high - low + 1)

        def is_free(start: int, end: int) -> bool:
            return not any(start <= span.end and span.start <= end for span in taken)

        taken = [avoid] if avoid else []
        groups = self._statements if pattern.is_statements and self._statements else [self.lines]
        runs = [run for group in groups for run in self._runs(group, len(pattern.tokens))]
        runs = [(group, first, last) for group, first, last in runs if is_free(group[first][0], group[last][1])]
        compared: dict[Lines, Window] = {}
        fitted = {self._fit(pattern, *run, compared) for run in nlargest(_MOST_COMPARED, runs, key=promise)}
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
            moves = [(first + a, last + b) for a, b in ((0, 0), (-1, 0), (1, 0), (0, -1), (0, 1), (0, 2), (-2, 0))]
            best = max(
                (move for move in moves if 0 <= move[0] <= move[1] < len(group)),
                key=lambda move: _fitness(window(move)),
            )
            if best == (first, last):
                return window(best)
            first, last = best

    def _runs(self, group: list[Lines], size: int) -> Iterator[tuple[list[Lines], int, int]]:
        bounds = [self._bounds(*lines) for lines in group]
        ends = [high for _, high in bounds]
        for first, (low, _) in enumerate(bounds):
            for last in {min(bisect_left(ends, low + size * factor, first), len(group) - 1) for factor in _SIZES}:
                yield group, first, last

    def _line_of(self, position: int) -> int:
        return self.host.start + bisect_right(self._offsets, position) - 1

    def _bounds(self, start: int, end: int) -> tuple[int, int]:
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
    """An exact match must not swallow the new lines beside it for the sake of its old context."""
    return window.score + CONTEXT_WEIGHT * (window.similarity == 1)


def _mass(bag: Counter[str]) -> float:
    return sum(specificity(token) * count for token, count in bag.items())
