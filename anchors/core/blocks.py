"""Follow a block: a span that is not a whole definition.

A block's host is the innermost definition or file that holds it. The block is looked for first in the
successor of that host, and then in other changed code.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest

from myc.anchors.core import extents
from myc.anchors.core.alignment import AlignedBlock, Alignment
from myc.anchors.core.document import Span, Unit
from myc.anchors.core.matching import Matching
from myc.anchors.core.rules import BLOCK_RESCUES, BLOCK_VETOES, MOVED_BLOCK_VETOES, Rules
from myc.anchors.core.similarity import specificity
from myc.anchors.core.vetoes import BlockInOtherHost
from myc.anchors.core.windows import MARGIN, Layout, Pattern, Window

# The score, context included, that a window needs in the successor of the block's own host.
IN_OWN_HOST = 0.62
# The similarity that a window needs in another host: for each link between the two hosts, and without one.
LINKED = {"extracted": 0.65, "inlined": 0.55, "moved with its definitions": 0.55}
UNLINKED = 0.85
# A very small block matches by chance, so it needs up to this much more, in its own host and in another.
SMALL_IN_OWN_HOST = 0.25
SMALL_IN_OTHER_HOST = 0.3
# A block with less mass than this is not looked for in a host that has no link to its own.
DISTINCTIVE_MASS = 5.0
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
    """Each search returns the best windows. None means that the block was not found, and several that they tie."""

    def __init__(self, matching: Matching, rules: Rules) -> None:
        self._matching = matching
        self._rules = rules
        self._forward = matching.mapping.forward
        self._backward = matching.mapping.backward
        self._layouts: dict[Unit, Layout] = {}
        self._alignments: dict[Unit, Alignment] = {}
        self._hosts_by_token: dict[bool, dict[str, list[Unit]]] = {}

    def in_own_host(self, span: Span, host: Unit) -> list[Window]:
        if host not in self._forward:
            return []
        if host not in self._alignments:
            self._alignments[host] = Alignment(host, self._layout(self._forward[host]))
        alignment = self._alignments[host]
        block = AlignedBlock(span, Pattern(span, alignment.old), alignment)
        needed = IN_OWN_HOST + SMALL_IN_OWN_HOST * block.pattern.smallness
        windows = [window for window in alignment.new.best(block.pattern) if window.score >= needed]
        windows = _leaders(self._rules.survivors(BLOCK_VETOES, block, windows))
        if rescued := self._rules.first_pick(BLOCK_RESCUES, block, windows):
            return rescued
        if len(windows) == 1:
            return [windows[0]._replace(span=block.completed(windows[0].span))]
        return windows

    def in_other_hosts(self, span: Span, host: Unit, *, linked_only: bool = False) -> list[Window]:
        pattern = Pattern(span, self._layout(host), with_context=False)
        needs_a_link = linked_only or pattern.mass < DISTINCTIVE_MASS
        windows: list[Window] = []
        for other in self._likely_hosts(pattern, host):
            link = self._link(span, host, other)
            if link or not needs_a_link:
                windows += self._in_other_host(span, pattern, other, link)
        return [window._replace(span=extents.completed(span, window.span)) for window in _leaders(windows)]

    def _in_other_host(self, span: Span, pattern: Pattern, other: Unit, link: str) -> list[Window]:
        needed = (LINKED[link] if link else UNLINKED) + SMALL_IN_OTHER_HOST * pattern.smallness
        windows = [window for window in self._layout(other).best(pattern) if window.similarity >= needed]
        if not windows:
            return []
        old_host = self._backward.get(other)
        old_layout = self._layout(old_host) if old_host else None
        is_new_host = self._matching.is_unclaimed(other)
        block = BlockInOtherHost(span, pattern, other, old_layout, is_new_host, self._matching.mapping)
        windows = self._rules.survivors(MOVED_BLOCK_VETOES, block, windows)
        # The block's old context means nothing in another host, so a link breaks ties in its stead.
        return [window._replace(context=float(bool(link)), link=link) for window in windows]

    def _link(self, span: Span, host: Unit, other: Unit) -> str:
        """What ties another host to the block's own: one of the keys of `LINKED`, or the empty string."""
        new_host, old_other = self._forward.get(host), self._backward.get(other)
        # The block's host has gained a call of the other function.
        if new_host and other.is_function and new_host.bag[other.name_token] > host.bag[other.name_token]:
            return "extracted"
        # The other function has lost a call of the block's host.
        are_functions = host.is_function and other.is_function
        if old_other and are_functions and old_other.bag[host.name_token] > other.bag[host.name_token]:
            return "inlined"
        covered = [child for child in host.children if child.span.overlaps(span)]
        if any(self._forward.get(child) in other.children for child in covered):
            return "moved with its definitions"
        return ""

    def _likely_hosts(self, pattern: Pattern, host: Unit) -> list[Unit]:
        """The new or changed units that hold at least half of the block's words. Small ones are preferred."""
        words = {token: specificity(token) for token in pattern.bag if len(token) > 2 and token[0].isalnum()}
        hosts_by_token = self._possible_hosts(host.is_function)
        held: dict[Unit, float] = defaultdict(float)
        for word, weight in words.items():
            for unit in hosts_by_token.get(word, ()):
                held[unit] += weight
        needed = 0.5 * sum(words.values())
        likely = [unit for unit, weight in held.items() if weight >= needed and self._backward.get(unit) is not host]
        return nlargest(_MOST_HOSTS_SEARCHED, likely, key=lambda unit: held[unit] - 0.05 * len(unit.bag) ** 0.5)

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

    def _layout(self, host: Unit) -> Layout:
        if host not in self._layouts:
            self._layouts[host] = Layout(host)
        return self._layouts[host]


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


def _leaders(windows: list[Window]) -> list[Window]:
    """The best window, and those in other places that score too close to it to tell them apart."""
    ranked = sorted(windows, key=lambda window: -window.score)
    leaders = ranked[:1]
    for window in ranked[1:]:
        is_close = leaders[0].score - window.score < MARGIN
        if is_close and not any(leader.span.overlaps(window.span) for leader in leaders):
            leaders.append(window)
    return leaders
