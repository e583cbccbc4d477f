"""Two states of a tree, and the choice of which changed files are worth parsing."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from heapq import nlargest
from posixpath import splitext
from typing import NamedTuple, Protocol

from myc.anchors.core.document import Document, Span, words_of
from myc.grammars import language_of

# A change of up to this many characters is matched whole. In a larger one, each span picks a few files.
SMALL_CHANGE = 400_000
# Past this many changed files with no grammar, only those with a span's own extension are read.
MANY_FILES = 200
FILES_PER_SPAN = 6
SOURCES_PER_FILE = 2
# A file whose score is under this share of the best one's is not among the few.
NEAR_THE_BEST = 0.4
# Nor is one with less than this share of the score that all the words would give.
ENOUGH = 0.08


class Snapshot(Protocol):
    def documents(self, paths: Collection[str]) -> dict[str, Document]:
        """Those of the files that exist and can be read."""


class Change(NamedTuple):
    before: Snapshot
    after: Snapshot
    # The paths that may differ and so may hold these spans now. Called only if a span left its place.
    paths: Callable[[list[Span]], Iterable[str]]


def kind_of(path: str) -> str:
    """Code moves between files of one kind."""
    language = language_of(path)
    return language.family if language else ""


def related_files(change: Change, spans: list[Span]) -> tuple[list[Document], list[Document]]:
    """The old and new versions of the changed files that bear on these spans, which are of one kind."""
    own = {span.document.path: span.document for span in spans}
    kind = kind_of(next(iter(own)))
    paths = {path for path in change.paths(spans) if kind_of(path) == kind} | own.keys()
    if not kind and len(paths) > MANY_FILES:
        extensions = {splitext(path)[1] for path in own}
        paths = {path for path in paths if splitext(path)[1] in extensions}
    old, new = change.before.documents(paths - own.keys()) | own, change.after.documents(paths)
    paths = {
        path
        for path in old.keys() | new.keys()
        if path not in old or path not in new or old[path].text != new[path].text
    }
    if sum(len(side[path].text) for side in (old, new) for path in paths if path in side) > SMALL_CHANGE:
        paths = _most_related(
            spans, {path: old[path] for path in paths & old.keys()}, {path: new[path] for path in paths & new.keys()}
        )
    chosen = sorted(paths | own.keys())
    return [old[path] for path in chosen if path in old], [new[path] for path in chosen if path in new]


def _most_related(spans: list[Span], old: dict[str, Document], new: dict[str, Document]) -> set[str]:
    """Files that gained a span's words may hold it. Files that lost them hold its rivals."""
    wanted = [words_of(f"{span.host.name} {span.text}") for span in spans]
    gainers = _best_holders(wanted, new, old, FILES_PER_SPAN)
    losers = _best_holders(wanted, old, new, FILES_PER_SPAN)
    # Whatever arrived in those files came from somewhere, and its old self has first claim to it.
    gainers |= _best_holders(_novelties(losers, old, new), new, old, 1)
    return gainers | losers | _best_holders(_novelties(gainers, new, old), old, new, SOURCES_PER_FILE)


def _novelties(paths: set[str], side: dict[str, Document], other: dict[str, Document]) -> list[frozenset[str]]:
    """For each file, the words that it has only on this side."""
    return [side[path].words - (other[path].words if path in other else frozenset()) for path in paths]


def _best_holders(
    wanted: list[frozenset[str]], side: dict[str, Document], other: dict[str, Document], most: int
) -> set[str]:
    """For each set of words, the files that hold most of the rare ones, above all on this side only."""
    every_word = frozenset().union(*wanted)
    holders: dict[str, list[tuple[str, float]]] = defaultdict(list)
    for path in sorted(side):
        on_both_sides = other[path].words if path in other else frozenset()
        for word in side[path].words & every_word:
            holders[word].append((path, 0.35 if word in on_both_sides else 1.0))
    chosen: set[str] = set()
    for words in wanted:
        scores: dict[str, float] = defaultdict(float)
        for word in sorted(word for word in words if 0 < len(holders.get(word, ())) <= max(len(side) / 3, most)):
            rarity = math.log(1 + len(side) / len(holders[word]))
            for path, novelty in holders[word]:
                scores[path] += rarity * novelty
        best = nlargest(most, scores, key=scores.__getitem__)
        whole = math.fsum(math.log(1 + len(side) / max(len(holders.get(word, ())), 1)) for word in words)
        chosen.update(path for path in best if scores[path] >= max(NEAR_THE_BEST * scores[best[0]], ENOUGH * whole))
    return chosen
