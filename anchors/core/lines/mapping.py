"""The matches of lines made so far, and what they say about a pair that is not matched yet."""

from __future__ import annotations

from bisect import bisect_left, bisect_right, insort
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from myc.anchors.core.lines.features import Position
from myc.anchors.core.lines.tree import Line, LineTree

# How many lines next to a matched neighbour are candidates by their position alone.
_NEAREST_TRIED = 5
# What holds the successors of so many of a line's members is a candidate too.
_MEMBERS_TRIED = 3


class Neighbour(NamedTuple):
    """The nearest matched line on one side of an old line, or the edge of the host."""

    # How many lines of code lie between the two.
    distance: int
    # The positions of the unmatched new lines on that side of its successor, nearest first.
    gap: range


class Context(NamedTuple):
    """All that the matches say about an old line. While this stays the same, so do its candidates' scores."""

    before: Neighbour
    after: Neighbour
    # What its parent became.
    parent: Line | None
    # The positions of what its members became, in order.
    members: tuple[int, ...]
    # What became of the line after its members.
    follower: Line | None


class LineMapping:
    def __init__(self, old: LineTree, new: LineTree, *, is_successor: bool) -> None:
        """The edges of the two hosts are neighbours only if the new host is the successor of the old."""
        self.old, self.new = old, new
        self.is_successor = is_successor
        # An excerpt has all of a function, but only some lines of a class or a file.
        self.has_edges = is_successor and (old.host.is_function or not old.host.document.is_excerpt)
        self.forward: dict[Line, Line] = {}
        self.backward: dict[Line, Line] = {}
        # The positions of the matched lines, in order.
        self._old_matched: list[int] = []
        self._new_matched: list[int] = []
        self._heads: dict[tuple[LineTree, Line | None], Counter[str]] = {}

    def add(self, old: Line, new: Line) -> None:
        self.forward[old], self.backward[new] = new, old
        insort(self._old_matched, old.index)
        insort(self._new_matched, new.index)

    @contextmanager
    def without(self, old: Line) -> Iterator[None]:
        """Set one match aside for a while, so that it is no evidence for itself when the weights are fitted."""
        new = self.forward.pop(old, None)
        if new:
            del self.backward[new]
            self._old_matched.remove(old.index)
            self._new_matched.remove(new.index)
        yield
        if new:
            self.add(old, new)

    def neighbours(self, old: Line) -> tuple[Line | None, Line | None]:
        """The nearest matched line before an old line, and the nearest after it."""
        matched, lines = self._old_matched, self.old.lines
        before, after = bisect_left(matched, old.index), bisect_right(matched, old.index)
        return lines[matched[before - 1]] if before else None, lines[matched[after]] if after < len(matched) else None

    def context(self, old: Line) -> Context:
        before, after = self.neighbours(old)
        held = self._old_matched[
            bisect_right(self._old_matched, old.index) : bisect_right(self._old_matched, old.last_index)
        ]
        members = tuple(sorted(self.forward[self.old.lines[index]].index for index in held))
        parent = self.forward.get(old.parent) if old.parent else None
        following = self.old.after(old) if old.has_members else None
        follower = following and self.forward.get(following)
        return Context(self._before(old, before), self._after(old, after), parent, members, follower)

    def by_position(self, old: Line, context: Context) -> Iterator[Line]:
        """The new lines beside the old one's neighbours, around its members, and under its parent with its head."""
        lines = self.new.lines
        for neighbour in (context.before, context.after):
            nearest = neighbour.gap[:_NEAREST_TRIED], neighbour.gap[neighbour.distance : neighbour.distance + 2]
            yield from (lines[index] for indices in nearest for index in indices)
        for index in context.members[:: len(context.members) // _MEMBERS_TRIED + 1]:
            yield from lines[index].ancestors()
        if self._has_known_parent(old, context) and self._is_only_head(old, context.parent):
            yield from (line for line in self.new.children(context.parent) if line.head == old.head)

    def position(self, old: Line, new: Line, context: Context) -> Position:
        beside = [neighbour for neighbour in (context.before, context.after) if new.index in neighbour.gap]
        adjacent = 0.0
        for neighbour in beside:
            distance = self._distance(self.new.lines[neighbour.gap[0]], new)
            adjacent += 0.5 / (1 + abs(distance - neighbour.distance) + min(distance, neighbour.distance) / 2)
        old_gap = context.before.distance + 1 + context.after.distance
        new_gap = max(len(context.before.gap), len(context.after.gap))
        same_parent = self._same_parent(old, new, context)
        is_orphan = old.parent is not None and context.parent is None and self.is_successor
        return Position(
            adjacent=adjacent,
            tight_gap=(old_gap * new_gap) ** -0.5 if beside else 0.0,
            same_parent=same_parent,
            orphan=float(is_orphan),
            stray_orphan=float(is_orphan and not beside),
            same_key=float(same_parent == 1 and old.head == new.head and self._is_only_key(old, new.parent)),
            same_members=self._same_members(new, context.members) if old.has_members and new.has_members else 0.0,
            same_follower=float(
                new.has_members and context.follower is not None and context.follower is self.new.after(new)
            ),
        )

    def _before(self, old: Line, neighbour: Line | None) -> Neighbour:
        if neighbour is None and not self.has_edges:
            return Neighbour(0, range(0))
        first = self.forward[neighbour].index + 1 if neighbour else 0
        following = bisect_left(self._new_matched, first)
        stop = self._new_matched[following] if following < len(self._new_matched) else len(self.new.lines)
        return Neighbour(
            self._distance(self.old.lines[neighbour.index + 1 if neighbour else 0], old), range(first, stop)
        )

    def _after(self, old: Line, neighbour: Line | None) -> Neighbour:
        if neighbour is None and not self.has_edges:
            return Neighbour(0, range(0))
        last = (self.forward[neighbour].index if neighbour else len(self.new.lines)) - 1
        preceding = bisect_right(self._new_matched, last)
        stop = self._new_matched[preceding - 1] if preceding else -1
        distance = self._distance(self.old.lines[neighbour.index - 1 if neighbour else -1], old)
        return Neighbour(distance, range(last, stop, -1))

    @staticmethod
    def _distance(edge: Line, line: Line) -> int:
        """How many lines stand before one, counting from the edge of its gap. Comments do not come between code."""
        if line.is_comment:
            return abs(line.index - edge.index)
        distance = abs(line.rank - edge.rank)
        # A comment has the rank of the code after it, which is already outside the gap.
        return distance - 1 if edge.is_comment and edge.index > line.index else distance

    def _has_known_parent(self, old: Line, context: Context) -> bool:
        return context.parent is not None or (old.parent is None and self.is_successor)

    def _same_parent(self, old: Line, new: Line, context: Context) -> float:
        if not self._has_known_parent(old, context):
            return 0.0
        if new.parent is context.parent:
            return 1.0
        # A line may be wrapped in a new statement, but has moved if it is now in an older one, or outside its own.
        is_still_inside = context.parent is None or context.parent.holds(new)
        return 0.0 if is_still_inside and new.parent not in self.backward else -1.0

    def _is_only_key(self, old: Line, new_parent: Line | None) -> bool:
        return self.old.is_key(old) and self._is_only_head(old, new_parent)

    def _is_only_head(self, old: Line, new_parent: Line | None) -> bool:
        counts = [self._heads_under(self.old, old.parent), self._heads_under(self.new, new_parent)]
        return bool(old.head) and all(heads[old.head] == 1 for heads in counts)

    def _heads_under(self, tree: LineTree, parent: Line | None) -> Counter[str]:
        if (tree, parent) not in self._heads:
            self._heads[tree, parent] = Counter(line.head for line in tree.children(parent))
        return self._heads[tree, parent]

    def _same_members(self, new: Line, members: tuple[int, ...]) -> float:
        kept = bisect_right(members, new.last_index) - bisect_right(members, new.index)
        held = bisect_right(self._new_matched, new.last_index) - bisect_right(self._new_matched, new.index)
        strayed = (len(members) + held - 2 * kept) / 2
        return (kept - strayed / 2) / (kept + strayed + 1)
