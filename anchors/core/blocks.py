"""Follow a span that is not a whole definition: first in what its host became, then elsewhere."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from myc.anchors.core import extents
from myc.anchors.core.alignment import Alignment
from myc.anchors.core.document import Span, Unit
from myc.anchors.core.matching import Matching
from myc.anchors.core.similarity import is_specific, share_kept, specificity
from myc.anchors.core.windows import Layout, Pattern, Window

# The score, context included, that a window needs in the block's own host.
AT_HOME = 0.62
# A window at home this similar ends the search.
CERTAIN = 0.8
# The similarity needed elsewhere: where a call ties the two places together, and where nothing does.
LINKED = {"extracted": 0.65, "inlined": 0.55, "moved with its definitions": 0.55}
UNLINKED = 0.85
# And how much more similar than anything that stood there before.
GAIN = 0.15
# With nothing to tie the places together, a block must also hold this much that is specific.
DISTINCTIVE_MASS = 5.0
# A block under this mass could be anywhere, so it has to be more alike.
SLIGHT_MASS = 3.0
# What replaced several lines between their old neighbours, and begins as they did, must be this similar.
REWRITTEN = 0.45
# A line of mere keywords, such as `return None`, is known only by this much of its context.
BARE_CONTEXT = 0.5
# A window reaches across an insertion if that wins back this share of the block.
WORTH_WIDENING = 0.15
MARGIN = 0.03
_MOST_HOSTS_SEARCHED = 6


class Sighted(NamedTuple):
    """No window means not found, and several that they tie."""

    windows: list[Window]
    how: str = ""


def untouched(span: Span, host: Unit, home: Unit) -> Span | None:
    """The short cut for most blocks: the very same lines, once in the host before and once after."""
    text = f"\n{span.text}\n"
    old, new = (f"\n{unit.document.text_of(unit.start, unit.end)}\n" for unit in (host, home))
    if old == new:
        start = span.start + home.start - host.start
    elif old.count(text) == new.count(text) == 1:
        start = home.start + new.count("\n", 0, new.index(text))
    else:
        return None
    same = Span(home.document, start, start + span.end - span.start)
    if bool(span.code) != bool(same.code):
        return None
    return same if old == new or _has_the_same_edges(span, same) else None


def _has_the_same_edges(old: Span, new: Span) -> bool:
    """The lines may be the same, and yet be a chance copy, or part of something that has grown."""
    pairs = zip(_neighbours(old), _neighbours(new), strict=True)
    is_beside_the_same = old.code is None or any(before == after for before, after in pairs)
    return (
        is_beside_the_same and extents.cut_nodes(old) == extents.cut_nodes(new) and extents.completed(old, new) == new
    )


def _neighbours(span: Span) -> Iterator[list[str]]:
    """The nearest tokens on each side."""
    document, start, end = span
    for lines in (range(start - 1, 0, -1), range(end + 1, len(document.lines) + 1)):
        yield next(filter(None, (document.tokens(line, line) for line in lines)), [])


class Blocks:
    def __init__(self, matching: Matching) -> None:
        self._matching = matching
        self._forward = matching.mapping.forward
        self._backward = matching.mapping.backward
        self._layouts: dict[Unit, Layout] = {}
        self._alignments: dict[Unit, Alignment] = {}
        self._users_by_kind: dict[bool, dict[str, list[Unit]]] = {}

    def at_home(self, span: Span, host: Unit) -> Sighted:
        if host not in self._forward:
            return Sighted([])
        if host not in self._alignments:
            self._alignments[host] = Alignment(host, self._layout(self._forward[host]))
        aligned = self._alignments[host]
        pattern = Pattern(span, aligned.old)
        windows = _leaders(
            [window for window in aligned.new.best(pattern) if _is_credible(window, span, pattern, aligned)]
        )
        is_adrift = pattern.mass < SLIGHT_MASS and not any(aligned.has_old_neighbour(span, w.span) for w in windows)
        if (not windows or is_adrift) and (rewritten := aligned.rewritten(span)):
            window = aligned.new.window(pattern, rewritten.start, rewritten.end)
            if span.start == span.end or extents.is_section(span) or window.similarity >= REWRITTEN:
                return Sighted([window])
        if not windows and (joined := aligned.joined(span)):
            return Sighted([aligned.new.window(pattern, joined.start, joined.end)])
        return Sighted([_widened(windows[0], span, pattern, aligned)] if len(windows) == 1 else windows)

    def elsewhere(self, span: Span, host: Unit, *, linked_only: bool = False) -> Sighted:
        pattern = Pattern(span, self._layout(host), with_context=False)
        found: dict[Window, str] = {}
        for other in self._likely_hosts(pattern, host):
            link = self._link(span, host, other)
            if not link and (linked_only or pattern.mass < DISTINCTIVE_MASS):
                continue
            bar = LINKED[link] if link else UNLINKED
            windows = [
                window
                for window in self._layout(other).best(pattern)
                if window.similarity >= bar + 0.3 * _slightness(pattern)
            ]
            before = self._likeness_before(pattern, other, span) if windows else 0.0
            for window in windows:
                if window.similarity >= before + GAIN and not self._belongs_to_another(window, other, span):
                    found.setdefault(window._replace(context=float(bool(link))), link)
        leaders = _leaders(list(found))
        whole = [window._replace(span=extents.completed(span, window.span)) for window in leaders]
        return Sighted(whole, found[leaders[0]] if leaders else "")

    def _likeness_before(self, pattern: Pattern, other: Unit, span: Span) -> float:
        """How well another host could already match the block, before the change."""
        earlier = self._backward.get(other)
        if earlier is None:
            return 0.0 if self._matching.is_unclaimed(other) else 1.0
        windows = self._layout(earlier).best(pattern, avoid=span if earlier.document is span.document else None)
        return max((window.similarity for window in windows), default=0.0)

    def _belongs_to_another(self, window: Window, host: Unit, span: Span) -> bool:
        """A window inside a nested definition is judged there, against that definition's own past."""
        inner = window.span.definition or window.span.host
        earlier = self._backward.get(inner)
        if earlier is None or inner is host:
            return False
        return not (_overlaps(earlier, span) and span.host.kind == "file")

    def _link(self, span: Span, host: Unit, other: Unit) -> str:
        """What ties another host to the block's own, if anything does."""
        home, earlier = self._forward.get(host), self._backward.get(other)
        name = other.name.lstrip("_#")
        if home and other.is_function and home.bag[name] > host.bag[name]:
            return "extracted"
        own_name = host.name.lstrip("_#")
        if earlier and host.is_function and other.is_function and earlier.bag[own_name] > other.bag[own_name]:
            return "inlined"
        if any(self._forward.get(child) in other.children for child in host.children if _overlaps(child, span)):
            return "moved with its definitions"
        return ""

    def _likely_hosts(self, pattern: Pattern, host: Unit) -> list[Unit]:
        """The new or changed units that hold most of the block's words."""
        words = {token: specificity(token) for token in pattern.bag if len(token) > 2 and token[0].isalnum()}
        shares: dict[Unit, float] = defaultdict(float)
        for word, weight in words.items():
            for unit in self._users(host.is_function).get(word, ()):
                shares[unit] += weight
        needed = 0.5 * sum(words.values())
        held = [unit for unit, share in shares.items() if share >= needed and self._backward.get(unit) is not host]
        return nlargest(_MOST_HOSTS_SEARCHED, held, key=lambda unit: shares[unit] - 0.05 * len(unit.bag) ** 0.5)

    def _users(self, for_statements: bool) -> dict[str, list[Unit]]:
        """The changed units that use each token. A function's statements go to functions, or to new files."""
        if for_statements not in self._users_by_kind:
            users = self._users_by_kind[for_statements] = defaultdict(list)
            for unit in (
                unit for document in self._matching.new_documents for unit in (document.root, *document.units)
            ):
                earlier = self._backward.get(unit)
                may_host = unit.is_function or not for_statements or (unit.kind == "file" and not earlier)
                for token in unit.bag if may_host and not (earlier and earlier.source == unit.source) else ():
                    users[token].append(unit)
        return self._users_by_kind[for_statements]

    def _layout(self, host: Unit) -> Layout:
        if host not in self._layouts:
            self._layouts[host] = Layout(host)
        return self._layouts[host]


def _is_credible(window: Window, span: Span, pattern: Pattern, aligned: Alignment) -> bool:
    """Whether a window in the block's own host is the block, and not other code of the same shape."""
    if window.score < AT_HOME + 0.25 * _slightness(pattern):
        return False
    if not any(map(is_specific, pattern.bag)) and window.context < BARE_CONTEXT:
        return False
    if window.similarity < CERTAIN and not aligned.keeps_own_words(span, window.span):
        return False
    # Another part of the old host may have as good a claim to the window.
    rivals = aligned.old.best(Pattern(window.span, aligned.new), avoid=span)
    return not any(rival.score > window.score - MARGIN / 3 for rival in rivals)


def _widened(window: Window, span: Span, pattern: Pattern, aligned: Alignment) -> Window:
    """The most similar run of lines may be only a part of what the block has become."""
    whole = aligned.stretched(span, window.span)
    kept, kept_by_whole = (share_kept(pattern.tokens, aligned.new.tokens(*run[1:])) for run in (window.span, whole))
    if kept_by_whole < kept + WORTH_WIDENING:
        whole = window.span
    return window._replace(span=extents.completed(span, aligned.to_statement_end(span, whole)))


def _slightness(pattern: Pattern) -> float:
    return max(1 - pattern.mass / SLIGHT_MASS, 0)


def _leaders(windows: list[Window]) -> list[Window]:
    """The best window, and those apart from it that come too close to tell."""
    leaders: list[Window] = []
    for window in sorted(windows, key=lambda window: -window.score):
        if not leaders or (
            leaders[0].score - window.score < MARGIN and not any(_overlaps(a.span, window.span) for a in leaders)
        ):
            leaders.append(window)
    return leaders


def _overlaps(a: Unit | Span, b: Span) -> bool:
    return a.document is b.document and a.start <= b.end and b.start <= a.end
