"""Set up the matching of two hosts' lines, with what the matches of definitions already say about them."""

from __future__ import annotations

from myc.anchors.core import renames
from myc.anchors.core.document import Span, Unit
from myc.anchors.core.lines.mapping import LineMapping
from myc.anchors.core.lines.matching import LineMatching
from myc.anchors.core.lines.tree import Line, LineTree
from myc.anchors.core.mapping import UnitMapping

# A line that is this similar to its match in its own host has stayed there.
STAYED = 0.8
# A line that is this similar to an older line of its host did not come from elsewhere.
WAS_THERE = 0.5
# In another host, only this many lines on each side of a span are looked for with it.
_COMPANY = 12
# In a host of more lines than this, edited lines are followed only near the span: one or two stretches on each side.
LONG_HOST = 300
_STRETCH = 40


class HostLines:
    """A definition inside a host is one line of it, if it has a successor of its own and the span is not in it."""

    def __init__(self, units: UnitMapping) -> None:
        self._units = units
        self._trees: dict[tuple[Unit, frozenset[Unit]], LineTree] = {}
        self._respelled: dict[tuple[Unit, frozenset[Unit]], LineTree] = {}
        self._with_successors: dict[tuple[LineTree, range], LineMatching] = {}

    def with_successor(self, host: Unit, span: Span | None = None) -> LineMatching:
        entered = _entered(host, span)
        new = self._units.forward[host]
        if (host, entered) not in self._respelled:
            renamed = self._renamed_definitions(new) | renames.within(host, new)
            self._respelled[host, entered] = self._old_tree(host, entered, renamed)
        old = self._respelled[host, entered]
        focus = _focus(old, span)
        if (old, focus) not in self._with_successors:
            mapping = LineMapping(old, self._new_tree(new, entered), is_successor=True)
            self._pair_names(mapping, (host, *host.children))
            self._with_successors[old, focus] = LineMatching(mapping, self._names_of_others(mapping), focus)
        return self._with_successors[old, focus]

    def with_other(self, host: Unit, other: Unit, span: Span) -> LineMatching:
        """Only what has left the old host is matched, and only with what has arrived in the other."""
        entered = _entered(host, span)
        old = self._old_tree(host, entered, self._renamed_definitions(other))
        mapping = LineMapping(old, self._new_tree(other, entered), is_successor=False)
        self._pair_names(mapping, tuple(child for child in host.children if child in entered))
        near = old.within(span._replace(start=span.start - _COMPANY, end=span.end + _COMPANY))
        taken = set(old.lines).difference(near)
        taken.update(self._stayed(host, span, near), self._was_there(mapping.new, span), self._names_of_others(mapping))
        return LineMatching(mapping, taken, range(len(old.lines)))

    def _old_tree(self, host: Unit, entered: frozenset[Unit], renamed: dict[str, str]) -> LineTree:
        left_out = frozenset(child for child in host.children if child in self._units.forward) - entered
        renamed = {was: now for was, now in renamed.items() if was.lstrip("_") in host.bag or was == host.name}
        return LineTree(host, left_out, renamed) if renamed else self._tree(host, left_out)

    def _new_tree(self, host: Unit, entered: frozenset[Unit]) -> LineTree:
        backward = self._units.backward
        matched = (child for child in host.children if child in backward)
        return self._tree(host, frozenset(child for child in matched if backward[child] not in entered))

    def _tree(self, host: Unit, left_out: frozenset[Unit]) -> LineTree:
        if (host, left_out) not in self._trees:
            self._trees[host, left_out] = LineTree(host, left_out)
        return self._trees[host, left_out]

    def _renamed_definitions(self, new_host: Unit) -> dict[str, str]:
        """The new names of the definitions that the new host uses by those, and no longer by their old ones."""
        return {
            old.name: match.unit.name
            for old, match in self._units.scored.items()
            if match.unit.name_token in new_host.bag and old.name_token not in new_host.bag
        }

    def _pair_names(self, mapping: LineMapping, olds: tuple[Unit, ...]) -> None:
        """Match the lines that hold the names of matched definitions."""
        for old in olds:
            new = self._units.forward.get(old)
            if new and mapping.new.host in (new, new.parent):
                before, after = mapping.old.name_line(old), mapping.new.name_line(new)
                if before and after and before not in mapping.forward and after not in mapping.backward:
                    mapping.add(before, after)

    def _names_of_others(self, mapping: LineMapping) -> set[Line]:
        """The new lines that name a definition which came from outside the old host."""
        matched = (child for child in mapping.new.host.children if child in self._units.backward)
        return {line for child in matched if (line := mapping.new.name_line(child)) and line not in mapping.backward}

    def _stayed(self, host: Unit, span: Span, lines: list[Line]) -> set[Line]:
        """Those that are outside the span, and still in their own host."""
        if host not in self._units.forward:
            return set()
        home = self.with_successor(host, span)
        stayed = {line.number for line in home.mapping.old.lines if home.similarity(line) >= STAYED}
        return {line for line in lines if line.number in stayed and not span.start <= line.number <= span.end}

    def _was_there(self, new: LineTree, span: Span) -> set[Line]:
        """The lines of another host that its old self had, unless they were the span's own."""
        old_self = self._units.backward.get(new.host)
        if old_self is None:
            return set()
        home = self.with_successor(old_self)
        name = span.host.name
        own = set(home.mapping.old.within(span)) if old_self.document is span.document else set()
        # A call of the span's function is what the span replaces when it is inlined.
        kept = (was for was in home.mapping.forward if was not in own and name not in was.tokens)
        numbers = {home.mapping.forward[was].number for was in kept if home.similarity(was) >= WAS_THERE}
        return {line for line in new.lines if line.number in numbers}


def _focus(tree: LineTree, span: Span | None) -> range:
    """The positions of the lines whose edits are followed. Spans that are near each other get the same ones."""
    if len(tree.lines) <= LONG_HOST:
        return range(len(tree.lines))
    if span is None:
        return range(0)
    first, stop = (len(tree.within(span._replace(start=1, end=end))) for end in (span.start - 1, span.end))
    return range(max(first // _STRETCH - 1, 0) * _STRETCH, (stop // _STRETCH + 2) * _STRETCH)


def _entered(host: Unit, span: Span | None) -> frozenset[Unit]:
    return frozenset(child for child in host.children if span and child.span.overlaps(span))
