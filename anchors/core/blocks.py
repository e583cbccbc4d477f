"""Follow a span that is not a whole definition: first in what its host became, then elsewhere."""

from __future__ import annotations

from collections import defaultdict
from heapq import nlargest
from typing import NamedTuple

from myc.anchors.core.document import Span, Unit
from myc.anchors.core.matching import Matching
from myc.anchors.core.similarity import specificity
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
    return same if _goes_on(span) == _goes_on(same) and bool(span.code) == bool(same.code) else None


def _goes_on(span: Span) -> bool:
    """Whether the next line of code is indented under the span."""
    document, start, end = span
    following = next((line for line in range(end + 1, len(document.lines) + 1) if document.has_code(line)), start)
    first, after = (
        len(text) - len(text.lstrip()) for text in (document.lines[start - 1], document.lines[following - 1])
    )
    return after > first


class Blocks:
    def __init__(self, matching: Matching) -> None:
        self._matching = matching
        self._forward = matching.succession.forward
        self._backward = matching.succession.backward
        self._layouts: dict[Unit, Layout] = {}
        self._users_by_kind: dict[bool, dict[str, list[Unit]]] = {}

    def at_home(self, span: Span, host: Unit) -> Sighted:
        if host not in self._forward:
            return Sighted([])
        pattern = Pattern(span, self._layout(host))
        bar = AT_HOME + 0.25 * _slightness(pattern)
        windows = [window for window in self._layout(self._forward[host]).best(pattern) if window.score >= bar]
        return Sighted(_leaders([window for window in windows if not self._is_a_twins(window, host, span)]))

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
        return Sighted(leaders, found[leaders[0]] if leaders else "")

    def _is_a_twins(self, window: Window, host: Unit, span: Span) -> bool:
        """Whether another part of the block's own host has as good a claim to the window."""
        claim = Pattern(window.span, self._layout(self._forward[host]))
        return any(rival.score > window.score - MARGIN / 3 for rival in self._layout(host).best(claim, avoid=span))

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
