"""Follow a block: a span that is not a whole definition.

A block's host is the innermost definition or file that holds it. The block is looked for first in the
successor of that host, and then in other changed code.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest

from myc.anchors.core import extents, renames
from myc.anchors.core.document import Span, Unit
from myc.anchors.core.lines import projection
from myc.anchors.core.lines.mapping import LineMapping
from myc.anchors.core.lines.matching import LineMatching
from myc.anchors.core.lines.projection import Placement
from myc.anchors.core.lines.tree import Line, LineTree
from myc.anchors.core.matching import Matching
from myc.anchors.core.rescues import MatchedBlock
from myc.anchors.core.rules import BLOCK_RESCUES, Rules
from myc.anchors.core.similarity import specificity

# A block that is this similar, in the successor of its own host, ends the search. So does a line.
CERTAIN = 0.8
# The similarity that a block needs in another host, with a link between the two hosts and without one.
LINKED = 0.5
UNLINKED = 0.8
# The weight of the lines that must have moved together, with a link and without one.
LINKED_WEIGHT = 1.5
UNLINKED_WEIGHT = 4.0
# How far the best place in other hosts must lead the second.
MARGIN = 0.03
_MOST_HOSTS_SEARCHED = 6


def untouched(span: Span, host: Unit, successor: Unit) -> Span | None:
    """The short cut for most blocks: the very same lines, once in the host before and once after."""
    text = f"\n{span.text}\n"
    old, new = f"\n{host.span.text}\n", f"\n{successor.span.text}\n"
    if old == new:
        start = span.start + successor.start - host.start
    elif old.count(text) == new.count(text) == 1:
        start = successor.start + new.count("\n", 0, new.index(text))
    else:
        return None
    same = Span(successor.document, start, start + span.end - span.start)
    if bool(span.code) != bool(same.code):
        # The lines were commented out, or commented in.
        return None
    return same if old == new or _has_the_same_edges(span, same) else None


class BlockFinder:
    """Each search returns the best places. None means that the block was not found, and several that they tie."""

    def __init__(self, matching: Matching, rules: Rules) -> None:
        self._matching = matching
        self._rules = rules
        self._forward = matching.mapping.forward
        self._backward = matching.mapping.backward
        self._line_matchings: dict[tuple[Unit, Unit, frozenset[Unit]], LineMatching] = {}
        self._hosts_by_token: dict[bool, dict[str, list[Unit]]] = {}

    def in_own_host(self, span: Span, host: Unit) -> list[Placement]:
        if host not in self._forward:
            return []
        lines = self._lines_matched(host, self._forward[host], span)
        return [self._with_definitions(span, host, each) for each in self._placed(span, lines)] or projection.ties(span, lines)

    def in_other_hosts(self, span: Span, host: Unit, *, linked_only: bool = False) -> list[Placement]:
        found: list[Placement] = []
        for other in self._likely_hosts(span, host):
            link = self._link(span, host, other)
            if link or not linked_only:
                found += self._in_other_host(span, host, other, link)
        return _leaders(found)

    def _placed(self, span: Span, lines: LineMatching) -> list[Placement]:
        by_lines = [placement] if (placement := projection.placed(span, lines)) else []
        return self._rules.first_pick(BLOCK_RESCUES, MatchedBlock(span, lines), by_lines) or by_lines

    def _with_definitions(self, span: Span, host: Unit, placement: Placement) -> Placement:
        """A definition that the span held whole is held whole now, with any new decorators."""
        found = placement.span
        for child in host.children:
            new = self._forward.get(child)
            if new and span.start <= child.start and child.end <= span.end and new.span.overlaps(found):
                found = found._replace(start=min(found.start, new.start), end=max(found.end, new.end))
        return placement._replace(span=found)

    def _in_other_host(self, span: Span, host: Unit, other: Unit, link: str) -> list[Placement]:
        # A host that is not new, but whose old text is missing, may have held the very same lines.
        if other not in self._backward and not self._matching.is_unclaimed(other):
            return []
        lines = self._lines_matched(host, other, span)
        found = [each for each in self._placed(span, lines) if each.similarity >= (LINKED if link else UNLINKED)]
        if not found or _weight_moved_with(span, lines) < (LINKED_WEIGHT if link else UNLINKED_WEIGHT):
            return []
        return [self._with_definitions(span, host, found[0])._replace(link=link)]

    def _lines_matched(self, old: Unit, new: Unit, span: Span) -> LineMatching:
        """The definitions inside the two that have successors of their own are left out, unless the span is in them."""
        entered = frozenset(child for child in old.children if child.span.overlaps(span))
        key = (old, new, entered)
        if key not in self._line_matchings:
            old_left_out = frozenset(child for child in old.children if child in self._forward) - entered
            new_left_out = frozenset(
                child for child in new.children if child in self._backward and self._backward[child] not in entered
            )
            is_successor = self._forward.get(old) is new
            trees = LineTree(old, old_left_out, self._renames(old, new)), LineTree(new, new_left_out)
            mapping = LineMapping(*trees, is_successor=is_successor)
            taken = self._pair_names(mapping)
            if not is_successor:
                taken |= self._taken_at_home(mapping, span)
            self._line_matchings[key] = LineMatching(mapping, taken)
        return self._line_matchings[key]

    def _renames(self, old: Unit, new: Unit) -> dict[str, str]:
        """The names in the old host that have changed: those of definitions, and its own variables."""
        renamed = {
            before.name: after.unit.name
            for before, after in self._matching.mapping.scored.items()
            if before.name_token not in new.bag and after.unit.name_token in new.bag
        }
        return renamed | renames.within(old, new) if self._forward.get(old) is new else renamed

    def _pair_names(self, mapping: LineMapping) -> set[Line]:
        """Match the lines that name matched definitions. Return those whose definitions are matched outside."""
        old_host, new_host = mapping.old.host, mapping.new.host
        taken = set()
        for old in (old_host, *old_host.children) if mapping.is_successor else old_host.children:
            new = self._forward.get(old)
            if new and (line := mapping.old.name_line(old)) and line not in mapping.forward:
                successor = mapping.new.name_line(new) if new_host in (new, new.parent) else None
                if successor and successor not in mapping.backward:
                    mapping.add(line, successor)
        for new in new_host.children:
            if new in self._backward and (line := mapping.new.name_line(new)) and line not in mapping.backward:
                taken.add(line)
        return taken

    def _taken_at_home(self, mapping: LineMapping, span: Span) -> set[Line]:
        """The lines that did not move: those still in the old host's successor, and those that the new host had."""
        taken: set[Line] = set()
        old, new = mapping.old.host, mapping.new.host
        if old in self._forward:
            home = self._lines_matched(old, self._forward[old], span)
            stayed = {line.number for line in home.mapping.forward if home.similarity(line) >= CERTAIN}
            taken.update(line for line in mapping.old.lines if line.number in stayed and not span.start <= line.number <= span.end)
        if new in self._backward:
            before = self._backward[new]
            home = self._lines_matched(before, new, Span(before.document, 0, 0))
            was_there = {
                now.number
                for was, now in home.mapping.forward.items()
                if home.similarity(was) >= LINKED and not span.overlaps(Span(before.document, was.number, was.number))
            }
            taken.update(line for line in mapping.new.lines if line.number in was_there)
        return taken

    def _link(self, span: Span, host: Unit, other: Unit) -> str:
        """What ties another host to the block's own, in words that follow "it was". Empty if nothing does."""
        new_host, old_other = self._forward.get(host), self._backward.get(other)
        # The block's host has gained a call of the other function. A new overload may have a name that it called before.
        calls_before = host.bag[other.name_token] if old_other else 0
        if new_host and other.is_function and new_host.body.count(other.name_token) > calls_before:
            return "extracted"
        # The other function has lost a call of the block's host.
        are_functions = host.is_function and other.is_function
        if old_other and are_functions and old_other.bag[host.name_token] > other.bag[host.name_token]:
            return "inlined"
        if old_other and host.kind == "variable" and other.is_function and host.name_token in old_other.bag:
            return "made local to a function that used it"
        if not old_other and other.name == host.name and other.parent is self._forward.get(host.parent or host):
            return "left under its function's old name"
        covered = [child for child in host.children if child.span.overlaps(span)]
        if any(self._forward.get(child) in other.children for child in covered):
            return "moved with its definitions"
        return ""

    def _likely_hosts(self, span: Span, host: Unit) -> list[Unit]:
        """The new or changed units that hold at least half of the block's words. Small and linked ones are preferred."""
        tokens = span.document.tokens(span.start, span.end)
        words = {token: specificity(token) for token in tokens if len(token) > 2 and token[0].isalnum()}
        hosts_by_token = self._possible_hosts(host.is_function)
        held: dict[Unit, float] = defaultdict(float)
        for word, weight in words.items():
            for unit in hosts_by_token.get(word, ()):
                held[unit] += weight
        needed = 0.5 * sum(words.values())
        new_host = self._forward.get(host)
        likely = [unit for unit, weight in held.items() if weight >= needed and unit is not new_host]
        # A function's variable may have become a field or a constant.
        around = new_host.with_ancestors()[1:] if new_host and host.is_function else []

        def promise(unit: Unit) -> float:
            is_called = new_host is not None and unit.name_token in new_host.bag
            return held[unit] - 0.05 * len(unit.bag) ** 0.5 + (is_called or unit.name == host.name)

        return nlargest(_MOST_HOSTS_SEARCHED, likely, key=promise) + [unit for unit in around if unit not in likely]

    def _possible_hosts(self, for_statements: bool) -> dict[str, list[Unit]]:
        """For each token, the changed units that use it and that the block could have moved to."""
        if for_statements not in self._hosts_by_token:
            by_token = self._hosts_by_token[for_statements] = defaultdict(list)
            for document in self._matching.new_documents:
                for unit in (document.root, *document.units):
                    if self._is_possible_host(unit, for_statements):
                        for token in unit.bag:
                            by_token[token].append(unit)
        return self._hosts_by_token[for_statements]

    def _is_possible_host(self, unit: Unit, for_statements: bool) -> bool:
        """A function's statements move only to another function, or to a new file."""
        old = self._backward.get(unit)
        is_new_file = unit.kind == "file" and old is None
        if for_statements and not (unit.is_function or is_new_file):
            return False
        return old is None or old.source != unit.source


def _has_the_same_edges(old: Span, new: Span) -> bool:
    """The same lines may yet be a chance copy, or only the start of a statement that has grown."""
    pairs = zip(_neighbouring_tokens(old), _neighbouring_tokens(new), strict=True)
    if old.code is not None and not any(before == after for before, after in pairs):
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
            together.add(edge := neighbour)
    return sum(matching.comparer.weight(line) * matching.similarity(line) for line in together)


def _are_together(one: Line, other: Line, mapping: LineMapping) -> bool:
    then, now = other.rank - one.rank, mapping.forward[other].rank - mapping.forward[one].rank
    return then * now >= 0 and max(abs(then), abs(now)) <= 3


def _leaders(found: list[Placement]) -> list[Placement]:
    """The best place, and the others that are too close to it to tell them apart. A link breaks a tie."""

    def score(placement: Placement) -> float:
        return placement.similarity + 0.25 * bool(placement.link)

    ranked = sorted(found, key=score, reverse=True)
    leaders = ranked[:1]
    for placement in ranked[1:]:
        is_close = score(leaders[0]) - score(placement) < MARGIN
        if is_close and not any(leader.span.overlaps(placement.span) for leader in leaders):
            leaders.append(placement)
    return leaders
