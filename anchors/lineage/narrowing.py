"""Choose the few files and definitions that some code may have come from, so that the rest is not matched."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import nlargest

from myc.anchors.core.change import Change
from myc.anchors.core.document import Document, Span, Unit
from myc.anchors.core.matching import Matching
from myc.anchors.core.rules import ALL_RULES
from myc.anchors.core.similarity import overlap, specificity
from myc.anchors.core.tokens import words_of

# A definition may have been in a file only if the lines that the file lost have this share of its words.
LEAST_SHARE = 0.25
# This many such files are parsed at most, and only those whose share is near the largest.
MOST_FILES = 4
NEAR_THE_BEST = 0.6
# Code with this many different words can be told from all other code by them.
TELLING_WORDS = 20


def narrowed_change(span: Span, backwards: Change) -> Change | None:
    """Only the few files that lost or gained much of the code. None if no file lost enough to have had it."""
    paths = set(backwards.paths([span]))
    olds = backwards.after.documents(paths)
    words = {word: specificity(word) for word in sorted(words_of(span.text))}
    name = (span.definition or span.host).name_token
    own = span.document.path
    news = backwards.before.documents(paths - {own}) | {own: span.document}

    def share_among(others: frozenset[str]) -> float:
        """Its name alone is enough."""
        shared = sum(weight for word, weight in words.items() if word in others)
        return shared / (sum(words.values()) or 1) + LEAST_SHARE * (name in others)

    def leaders(side: dict[str, Document], other: dict[str, Document]) -> list[str]:
        shares = {path: share_among(side[path].words_not_in(other.get(path))) for path in sorted(side)}
        needed = max(LEAST_SHARE, NEAR_THE_BEST * max(shares.values(), default=0))
        return [path for path in nlargest(MOST_FILES, shares, key=shares.__getitem__) if shares[path] >= needed]

    losers = leaders(olds, news | {own: _without(span)})
    if not losers:
        return None
    # What else gained these words may have a better claim to the old code.
    chosen = {*losers, *leaders(news, olds)}
    if own not in olds:
        # Short code may stand in many files. Then the one that its own file was renamed from must be among them.
        gone = [path for path in sorted(olds) if path not in news]
        chosen.update(nlargest(1, gone, key=lambda path: overlap(olds[path].words, span.document.words)))
    return backwards._replace(paths=lambda _: chosen)


def matched(olds: list[Document], news: list[Document], sought: Unit | None) -> Matching:
    """Short code is told by where its neighbours went. Longer code speaks for itself, and they need not be matched."""
    matching = Matching(olds, news, ALL_RULES)
    if sought is None or len(_words(sought)) < TELLING_WORDS:
        matching.match_the_rest()
    else:
        matching.match_the_rest({each for unit in alike(sought, olds) for each in unit.with_ancestors()})
    return matching


def alike(new: Unit, olds: list[Document]) -> Iterator[Unit]:
    """A quick test that lets through far more than the core would match."""
    words = _words(new)
    for old in (unit for document in olds for unit in document.units):
        if old.name == new.name or (old.is_function == new.is_function and overlap(_words(old), words) >= LEAST_SHARE):
            yield old


def _words(unit: Unit) -> frozenset[str]:
    return words_of(unit.source.decode(errors="replace"))


def _without(span: Span) -> Document:
    """The rest of its file. Compared with that, the older file has lost the lines that only moved into the span."""
    document, start, end = span
    return Document(document.path, "\n".join(document.lines[: start - 1] + document.lines[end:]), as_prose=True)
