"""Two states of a tree, and the choice of which changed files are worth parsing."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import partial
from heapq import nlargest
from posixpath import splitext
from typing import NamedTuple, Protocol

from myc.anchors.core.document import Document, Span
from myc.anchors.core.files import resemblance
from myc.grammars import language_of

# A change of up to this many characters is matched whole. In a larger one, each span picks a few files.
SMALL_CHANGE = 400_000
# Past this many changed files with no grammar, only those with a span's own extension are read.
MANY_FILES = 200
FILES_PER_SPAN = 6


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
    wanted = [Document("", span.text).words | Document("", span.host.name).words for span in spans]
    every_word = frozenset().union(*wanted)
    chosen: set[str] = set()
    for side, other in ((new, old), (old, new)):
        holders: dict[str, list[tuple[str, float]]] = {}
        for path in sorted(side):
            earlier = other[path].words if path in other else frozenset()
            for word in side[path].words & every_word:
                holders.setdefault(word, []).append((path, 0.35 if word in earlier else 1.0))
        for words in wanted:
            scores: dict[str, float] = defaultdict(float)
            for word in sorted(words & holders.keys()):
                rarity = math.log(len(side) / len(holders[word]) + 0.1)
                for path, novelty in holders[word] if rarity > 0.7 else ():
                    scores[path] += rarity * novelty
            chosen.update(nlargest(FILES_PER_SPAN, scores, key=scores.__getitem__))
    chosen |= _other_ends(chosen, old, new)
    return chosen | _other_ends(chosen, new, old)


def _other_ends(chosen: set[str], side: dict[str, Document], other: dict[str, Document]) -> set[str]:
    """A file that came or went brings the one it may have been renamed from or to, whose code has first claim."""
    unpaired = [other[path] for path in sorted(other.keys() - side.keys())]
    alone = [side[path] for path in chosen if path in side and path not in other] if unpaired else []
    return {max(unpaired, key=partial(resemblance, document)).path for document in alone}
