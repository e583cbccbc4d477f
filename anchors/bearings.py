"""What a capture alone tells of today's tree: which file its own became, and which code is not new.

A checkout that lacks the old tree has nothing else to go by.
"""

from __future__ import annotations

from collections import defaultdict
from functools import cache, cached_property
from posixpath import basename

from myc.anchors.core.change import kind_of
from myc.anchors.core.document import Span
from myc.anchors.core.similarity import name_parts, overlap
from myc.anchors.core.tokens import words_of
from myc.anchors.records import MOST_LOOKALIKES, MOST_SIBLINGS, Capture, Place, own_name, sibling_name
from myc.anchors.rescan_filter import stem_of
from myc.anchors.snapshots import WorkingTree
from myc.indexer.index import Index
from myc.indexer.records import FUNCTION_KINDS

# A file of the same name is the old one if it has this share of the capture's names or words.
KEPT_UNDER_SAME_NAME = 0.5
# One of another name needs a container with this share of the old one's members, and at least so many of them.
KEPT_UNDER_OTHER_NAME = 0.5
FEWEST_MEMBERS = 3
# How far the best file must lead the second, and how much likeness of their paths counts towards that.
MARGIN = 0.05
PATH_WEIGHT = 0.5
# Of the files that share a name, as `index.js` does, only so many of the nearest are opened.
_MOST_NAMESAKES_OPENED = 8
# A name that more definitions have than this points at none of them.
_COMMON_NAME = 50

Identity = tuple[str, str]


class Bearings:
    """Serves one state of the working tree."""

    def __init__(self, index: Index, tree: WorkingTree) -> None:
        self._index = index
        self._tree = tree
        self._symbols_in = cache(index.symbols_in)
        self._symbols_named = cache(index.symbols_named)

    def home(self, capture: Capture, confirmed: Span) -> str:
        """The file that the captured one has become, or its old path if nothing shows another."""
        names = _names(capture, confirmed)
        # A file that only forwards to its successor has none of its definitions left.
        is_emptied = bool(names) and names.isdisjoint(symbol.name for symbol in self._symbols_in(capture.path))
        if self._tree.exists(capture.path) and not is_emptied:
            return capture.path
        old_files = {path for path, symbol in self._lookalikes(capture) if symbol in ("", capture.symbol)}
        for candidates in (self._under_same_name, self._under_other_name):
            shares = {path: share for path, share in candidates(capture, confirmed).items() if path not in old_files}
            scores = {path: share + PATH_WEIGHT * _closeness(capture.path, path) for path, share in shares.items()}
            if best := sorted(scores, key=scores.__getitem__, reverse=True)[:2]:
                is_clear = len(best) == 1 or scores[best[0]] - scores[best[1]] >= MARGIN
                return best[0] if is_clear else capture.path
        return capture.path

    def old_code(self, capture: Capture, home: str) -> tuple[Identity, ...]:
        """Today's path and symbol of the code that was there beside the span, and so is not where it went."""
        old = self._lookalikes(capture) | {
            (home, symbol) for path, symbol in capture.lookalikes if path == capture.path
        }
        containers = self._own_containers(capture, home)
        old.update(
            (home, symbol.qualified_name)
            for symbol in self._symbols_in(home)
            if sibling_name(symbol.name, symbol.kind in FUNCTION_KINDS) in (capture.siblings or ())
            and _container(symbol.qualified_name) in containers
        )
        if capture.symbol and _has_too_many_namesakes(capture):
            # The name was too common for all its holders to be listed, so any in another container may be old.
            namesakes = self._symbols_named(own_name(capture.symbol))
            old.update(
                (symbol.path, symbol.qualified_name)
                for symbol in namesakes
                if symbol.path != home and not symbol.answers_to(capture.symbol)
            )
        return tuple(sorted(old - {(home, capture.symbol or "")}))

    def is_new(self, place: Place, capture: Capture, home: str) -> bool:
        """Whether the capture lists all that its container held, and this has come to it since."""
        if capture.siblings is None or len(capture.siblings) >= MOST_SIBLINGS or place.path != home or not place.symbol:
            return False
        is_sibling = _container(place.symbol) in self._own_containers(capture, home)
        return is_sibling and own_name(place.symbol) not in _sibling_names(capture)

    def _own_containers(self, capture: Capture, home: str) -> set[str]:
        """The container's old name, and any under which most of its members stand now."""
        names = _sibling_names(capture)
        members = self._members(home)
        renamed = {container for container in members if overlap(names, members[container]) >= KEPT_UNDER_OTHER_NAME}
        own = _container(capture.symbol or "")
        return {own} if own in members else {own, *renamed}

    def _under_same_name(self, capture: Capture, confirmed: Span) -> dict[str, float]:
        names = _names(capture, confirmed)
        words = words_of(confirmed.document.text)
        shares = {}
        for path, document in self._tree.documents(self._namesakes(capture.path)[:_MOST_NAMESAKES_OPENED]).items():
            defined = {symbol.name for symbol in self._symbols_in(path)}
            shares[path] = (
                len(names & defined) / len(names) if names else len(words & document.words) / (len(words) or 1)
            )
        return {path: share for path, share in shares.items() if share >= KEPT_UNDER_SAME_NAME}

    def _under_other_name(self, capture: Capture, confirmed: Span) -> dict[str, float]:
        if not (capture.symbol and capture.siblings):
            return {}
        names = {*_sibling_names(capture), own_name(capture.symbol)}
        holders = (self._symbols_named(name) for name in names)
        paths = {symbol.path for symbols in holders if len(symbols) <= _COMMON_NAME for symbol in symbols}
        # A file that held a lookalike was there beside the captured one.
        paths -= {path for path, _ in capture.lookalikes}
        shares = {}
        for path in sorted(paths):
            members = max(self._members(path).values(), key=lambda members: overlap(names, members))
            if len(names & members) >= FEWEST_MEMBERS and self._kind(path) == self._kind(capture.path):
                shares[path] = overlap(names, members)
        return {path: share for path, share in shares.items() if share >= KEPT_UNDER_OTHER_NAME}

    def _members(self, path: str) -> dict[str, set[str]]:
        members = defaultdict(set)
        for symbol in self._symbols_in(path):
            members[_container(symbol.qualified_name)].add(symbol.name)
        return members

    def _lookalikes(self, capture: Capture) -> set[Identity]:
        """Where they stand today. One that has left its file is known by its name."""
        found = set(capture.lookalikes)
        for path, symbol in capture.lookalikes:
            if symbol not in ("", capture.symbol):
                found.update((holder, symbol) for holder in self._holders(path, symbol) if holder != capture.path)
            elif not self._tree.exists(path):
                # The name is that of the captured code too, so a file goes to whichever of the two was nearer to it.
                rivals = (
                    other
                    for other in self._namesakes(path)
                    if _closeness(path, other) >= _closeness(capture.path, other)
                )
                found.add((next(rivals, path), symbol))
        return found

    def _holders(self, path: str, symbol: str) -> set[str]:
        """The files that define a symbol now, as far as they can be told to have it from this one."""
        if any(each.qualified_name == symbol for each in self._symbols_in(path)):
            return {path}
        holders = {each.path for each in self._symbols_named(symbol) if each.qualified_name == symbol}
        return holders if len(holders) == 1 else {holder for holder in holders if stem_of(holder) == stem_of(path)}

    def _namesakes(self, path: str) -> list[str]:
        """The files of the same name and kind, nearest first."""
        alike = [
            other for other in self._by_stem.get(stem_of(path), ()) if other != path and self._is_same_type(path, other)
        ]
        return sorted(alike, key=lambda other: (-_closeness(path, other), other))

    def _is_same_type(self, path: str, other: str) -> bool:
        return self._kind(path) == self._kind(other) if self._kind(path) else basename(path) == basename(other)

    def _kind(self, path: str) -> str:
        return kind_of(path, self._tree.languages)

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        by_stem = defaultdict(list)
        for path in self._index.paths():
            by_stem[stem_of(path)].append(path)
        return by_stem


def _names(capture: Capture, confirmed: Span) -> set[str]:
    """The definitions that the captured file is known to have had."""
    return {unit.name for unit in confirmed.document.units} | _sibling_names(capture)


def _sibling_names(capture: Capture) -> set[str]:
    return {name.removesuffix("()") for name in capture.siblings or ()}


def _has_too_many_namesakes(capture: Capture) -> bool:
    """Namesakes come last in the list of lookalikes, so a full list that is mostly of them has left some out."""
    name = own_name(capture.symbol or "")
    namesakes = [path for path, symbol in capture.lookalikes if own_name(symbol) == name and path != capture.path]
    return len(capture.lookalikes) >= MOST_LOOKALIKES and 2 * len(namesakes) > MOST_LOOKALIKES


def _closeness(path: str, other: str) -> float:
    """How alike two paths are: their own names first, and then their folders."""
    names = overlap(set(name_parts(stem_of(path))), set(name_parts(stem_of(other))))
    return (names + overlap({"", *path.split("/")[:-1]}, {"", *other.split("/")[:-1]})) / 2


def _container(qualified_name: str) -> str:
    return qualified_name.rpartition(".")[0]
