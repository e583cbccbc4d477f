"""Two states of a tree, and the choice of which changed files are worth parsing."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from heapq import nlargest
from posixpath import splitext
from typing import NamedTuple, Protocol

from myc.anchors.core.document import Document, Span, kind_of_language
from myc.anchors.core.tokens import words_of
from myc.grammars.detection import BY_DEFAULT, LanguageMap

# A change of up to this many characters is matched whole. In a larger one, each span picks a few files.
SMALL_CHANGE = 400_000
# Baseline this many changed files with no grammar, only those with a span's own extension are read.
MANY_FILES = 200
# How many files each span picks, and for each of those, how many files its new code may have come from.
FILES_PER_SPAN = 6
SOURCES_PER_FILE = 2
# A file whose score is under this share of the best one's is not picked.
NEAR_THE_BEST = 0.4
# Nor is one with less than this share of the score that all the words would give.
LEAST_SHARE_OF_WORDS = 0.08

WordsByFile = dict[str, frozenset[str]]


class Snapshot(Protocol):
    def documents(self, paths: Collection[str]) -> dict[str, Document]:
        """Those of the files that exist and can be read."""


class Change(NamedTuple):
    before: Snapshot
    after: Snapshot
    # The paths that may differ and so may hold these spans now. Called only if a span left its place.
    paths: Callable[[list[Span]], Iterable[str]]


def kind_of(path: str, languages: LanguageMap = BY_DEFAULT) -> str:
    """The kind of a file's document, as far as its path tells."""
    return kind_of_language(languages.language_of(path))


def may_be_of_kind(path: str, kind: str, languages: LanguageMap) -> bool:
    return kind_of(path, languages) == kind or languages.is_told_by_text(path)


class ChangedFiles:
    """Both versions of the changed files in which some spans, all of one kind, may be. Making one reads them."""

    def __init__(self, change: Change, spans: list[Span]) -> None:
        self._spans = spans
        own = {span.document.path: span.document for span in spans}
        self._own = own
        kind, languages = spans[0].document.kind, spans[0].document.languages
        paths = {path for path in change.paths(spans) if may_be_of_kind(path, kind, languages)} | own.keys()
        if not kind and len(paths) > MANY_FILES:
            extensions = {splitext(path)[1] for path in own}
            paths = {path for path in paths if splitext(path)[1] in extensions}
        old, new = change.before.documents(paths - own.keys()) | own, change.after.documents(paths)
        # A file that is of the kind on one side is kept on both, since a script may gain or lose its first line.
        alike = {path for side in (old, new) for path, document in side.items() if document.kind == kind}
        self._old = {path: document for path, document in old.items() if path in alike}
        self._new = {path: document for path, document in new.items() if path in alike}

    def related(self) -> tuple[list[Document], list[Document]]:
        """The old and new versions of those that bear on the spans."""
        old, new = self._old, self._new
        paths = {path for path in old.keys() | new.keys() if _text(old, path) != _text(new, path)}
        if sum(len(_text(side, path) or "") for side in (old, new) for path in paths) > SMALL_CHANGE:
            lost, gained = _words_only_in(paths, old, new), _words_only_in(paths, new, old)
            paths = _most_related(self._spans, lost, gained)
        chosen = sorted(paths | self._own.keys())
        return [old[path] for path in chosen if path in old], [new[path] for path in chosen if path in new]


def _text(side: dict[str, Document], path: str) -> str | None:
    return side[path].text if path in side else None


def _words_only_in(paths: set[str], side: dict[str, Document], other: dict[str, Document]) -> WordsByFile:
    """For each file, the words of the lines that it has only on this side."""
    return {path: side[path].words_not_in(other.get(path)) for path in sorted(paths & side.keys())}


def _most_related(spans: list[Span], lost: WordsByFile, gained: WordsByFile) -> set[str]:
    """Files that gained a span's words may hold it now. Files that lost them held code that competes with it."""
    wanted = [words_of(f"{span.host.name} {span.text}") for span in spans]
    # A line's own words may be too common to show where its function, or its whole file, went.
    hosts = {span.host for span in spans if span.host.is_function or span.document.path not in gained}
    wanted += [words_of(host.span.text) for host in sorted(hosts, key=lambda host: host.place[:3])]
    # Code that was rewritten as it moved may have kept nothing but its name.
    wanted += [words_of((span.definition or span.host).name) for span in spans]
    gainers = _best_holders(wanted, gained, FILES_PER_SPAN)
    losers = _best_holders(wanted, lost, FILES_PER_SPAN)
    # The competing code went somewhere too, and must be able to claim its own successor.
    gainers |= _best_holders([lost[path] for path in losers], gained, 1)
    # Whatever arrived in all those files came from somewhere, and its old self has first claim to it.
    return gainers | losers | _best_holders([gained[path] for path in gainers], lost, SOURCES_PER_FILE)


def _best_holders(wanted: list[frozenset[str]], files: WordsByFile, most: int) -> set[str]:
    """For each set of words, the files that hold most of the rare ones."""
    every_word = frozenset().union(*wanted)
    holders: dict[str, list[str]] = defaultdict(list)
    for path, words in files.items():
        for word in words & every_word:
            holders[word].append(path)
    rarities = dict.fromkeys(every_word, math.log(1 + len(files)))
    rarities.update((word, math.log(1 + len(files) / len(paths))) for word, paths in holders.items())
    common = max(len(files) / 3, most)
    rare = {word for word, paths in holders.items() if len(paths) <= common}
    chosen: set[str] = set()
    for words in dict.fromkeys(wanted):
        scores: dict[str, float] = defaultdict(float)
        for word in sorted(words & rare):
            rarity = rarities[word]
            for path in holders[word]:
                scores[path] += rarity
        best = nlargest(most, scores, key=scores.__getitem__)
        if best:
            full_score = math.fsum(map(rarities.__getitem__, words))
            needed = max(NEAR_THE_BEST * scores[best[0]], LEAST_SHARE_OF_WORDS * full_score)
            chosen.update(path for path in best if scores[path] >= needed)
    return chosen
