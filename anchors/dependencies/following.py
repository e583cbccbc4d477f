"""Say what became of a recorded dependency in some state of the tree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from posixpath import basename, dirname
from typing import Literal, NamedTuple

from myc.anchors.core.document import Document, Span
from myc.anchors.core.similarity import in_order, of_names
from myc.anchors.core.tokens import words_of
from myc.anchors.dependencies import fingerprints
from myc.anchors.dependencies.extents import CONSTRUCTORS, bare, spans_named
from myc.anchors.dependencies.other_versions import OtherVersions
from myc.anchors.dependencies.states import Today
from myc.anchors.records import VALUE_KINDS, Dependency, Place, UsedFile, own_name
from myc.anchors.snapshots import OldVersions
from myc.indexer.records import FUNCTION_KINDS, Symbol

_MOST_CANDIDATES = 8
_SIMILAR_NAME = 0.6
_SIMILAR_BODY = 0.7
# Code with fewer tokens than this may equal other code by chance.
_TELLING_TOKENS = 8


class Recorded(NamedTuple):
    path: str
    content: str
    dependency: Dependency

    @property
    def salt(self) -> str:
        return fingerprints.salt_of(self.content, self.dependency.name)


class Fate(NamedTuple):
    # "touched" says only that its text differs. "hidden" means that its file cannot be read, or does not parse.
    what: Literal["same", "touched", "removed", "hidden"]
    span: Span | None = None
    # Its qualified name there. For a file, its path.
    name: str = ""
    place: Place | None = None


def _at(what: Literal["same", "touched"], span: Span, name: str) -> Fate:
    return Fate(what, span, name, Place(span.document.path, span.start, span.end, name))


def recorded_in(files: Iterable[UsedFile]) -> Iterator[Recorded]:
    return (Recorded(path, content, each) for path, content, dependencies in files for each in dependencies)


class Follower:
    def __init__(self, state: Today, versions: OldVersions, others: OtherVersions) -> None:
        self._state = state
        self._versions = versions
        self._others = others
        self.in_place = cache(self._in_place)
        self.elsewhere = cache(self._elsewhere)
        self.old_span = cache(self._old_span)

    def load_old_versions(self, recorded: Iterable[Recorded]) -> None:
        """One git process serves them all."""
        differing = (each for each in recorded if (fate := self.in_place(each)) is None or fate.what == "touched")
        self._versions.load({each[:2] for each in differing if each.dependency.name})

    def is_same(self, recorded: Recorded, span: Span, name: str) -> bool:
        """Apart from layout, comments, types and its own name. The fingerprint is only for want of the old text."""
        dependency, old = recorded.dependency, self.old_span(recorded)
        if old is None:
            tokens = fingerprints.tokens_of(span, name, dependency.kind)
            return fingerprints.has_tokens(recorded.salt, dependency, tokens)
        old_tokens = fingerprints.tokens_of(old, dependency.name, dependency.kind)
        # A missing word settles it without a parse. The value of a counted constant is not in its own text.
        if dependency.kind != "counted" and _lacks_a_word(span, old_tokens):
            return False
        return fingerprints.tokens_of(span, name, dependency.kind) == old_tokens

    def homes_of_candidates(self, recorded: Recorded, successor: str | None, is_thorough: bool) -> set[str]:
        """The files that `elsewhere` takes into account."""
        own = own_name(recorded.dependency.name)
        names = [own, *self._other_names(own, successor, is_thorough)]
        return {each.path for name in names for each in self._state.symbols_named(name)[:_MOST_CANDIDATES]}

    def is_unchanged(self, recorded: Recorded) -> bool:
        fate = self.in_place(recorded)
        if fate and fate.span and fate.what == "touched":
            return self.is_same(recorded, fate.span, fate.name)
        return fate is not None and fate.what == "same"

    def has_old_version(self, recorded: Recorded) -> bool:
        """Whether the very version that was confirmed is to be had. If not, what is found depends on the history."""
        return self._versions.get(recorded.path, recorded.content) is not None and self.old_span(recorded) is not None

    def _old_span(self, recorded: Recorded) -> Span | None:
        """None where no version of the file has it as it was, or a purge has blanked those lines."""
        path, content, dependency = recorded
        document = self._versions.get(path, content)
        if document is None:
            return self._others.matching(path, dependency, recorded.salt, self._state.content(path))
        span = Span(document, dependency.start, dependency.end)
        return span if fingerprints.has_text(recorded.salt, dependency, span.text) else None

    def _in_place(self, recorded: Recorded) -> Fate | None:
        """None if its file no longer has it under its name."""
        path, content, dependency = recorded
        name, state = dependency.name, self._state
        if state.content(path) == content:
            return Fate("same", None, name or path, dependency.place_in(path))
        document = state.document(path)
        if document is None:
            return Fate("hidden") if state.is_hidden(path) else None
        if dependency.kind == "file":
            return Fate("same", None, path, Place(path, 0, 0))
        symbols = state.symbols_in(path)
        spans = [Span(document, each.start, each.end) for each in symbols if each.qualified_name == name]
        candidates = spans or (_field_by_the_index(dependency, document, symbols) if dependency.kind == "field" else ())
        for span in candidates if dependency.kind != "counted" else ():
            if fingerprints.has_text(recorded.salt, dependency, span.text):
                return _at("same", span, name)
        if not spans and bare(name) in document.text:
            spans = spans_named(document, name)
        if not spans:
            return Fate("hidden") if self._is_newly_broken(recorded, document) else None
        return _at("touched", self._likeliest(recorded, spans), name)

    def _is_newly_broken(self, recorded: Recorded, document: Document) -> bool:
        if not (self._state.may_be_broken(document.path) and document.broken):
            return False
        old = self._versions.get(recorded.path, recorded.content)
        return len(document.broken) > (len(old.broken) if old else 0)

    def _likeliest(self, recorded: Recorded, overloads: list[Span]) -> Span:
        if len(overloads) == 1:
            return overloads[0]
        dependency = recorded.dependency
        if same := [span for span in overloads if self.is_same(recorded, span, dependency.name)]:
            return same[0]
        if old := self.old_span(recorded):
            return max(overloads, key=lambda span: in_order(old.text.split(), span.text.split()))
        return min(overloads, key=lambda span: abs(span.start - dependency.start))

    def _elsewhere(self, recorded: Recorded, successor: str | None, is_thorough: bool) -> Fate:
        """For one that is not in place. `successor` is the name that its user has where this one's stood.

        A thorough search also tries the similar names of the whole index.
        """
        if recorded.dependency.kind == "file":
            return self._file_elsewhere(recorded)
        name, state = recorded.dependency.name, self._state
        namesakes = self._spans(state.symbols_named(own_name(name))[:_MOST_CANDIDATES])
        for symbol, span in namesakes:
            if self._may_be_same(recorded, span) and self.is_same(recorded, span, symbol.qualified_name):
                return _at("same", span, symbol.qualified_name)
        if renamed := self._renamed(recorded, successor, is_thorough):
            return renamed
        exact = [span for symbol, span in namesakes if symbol.qualified_name == name]
        if len({span.document.path for span in exact}) == 1:
            return _at("touched", self._likeliest(recorded, exact), name)
        return Fate("hidden" if exact else "removed")

    def _renamed(self, recorded: Recorded, successor: str | None, is_thorough: bool) -> Fate | None:
        path, _, dependency = recorded
        state, container = self._state, dependency.name.rpartition(".")[0]
        if successor:
            name, document = f"{container}.{successor}".lstrip("."), state.document(path)
            if document and (spans := spans_named(document, name)) and not self._was_there(recorded, name):
                return _at("touched", spans[-1], name)
        beside = [each for each in state.symbols_in(path) if each.qualified_name.rpartition(".")[0] == container]
        names = self._other_names(own_name(dependency.name), successor, is_thorough)
        further = [each for name in names for each in state.symbols_named(name)[:_MOST_CANDIDATES] if each.path != path]
        newcomers = [each for each in beside if not self._was_there(recorded, each.qualified_name)]
        candidates = self._spans([each for each in (*newcomers, *further) if _is_of_its_kind(each, dependency)])
        scores = [self._likeness(recorded, symbol, span, symbol.name == successor) for symbol, span in candidates]
        if not any(scores) or scores.count(max(scores)) > 1:
            return None
        symbol, span = candidates[scores.index(max(scores))]
        return None if symbol.name == own_name(dependency.name) else _at("touched", span, symbol.qualified_name)

    def _other_names(self, name: str, successor: str | None, is_thorough: bool) -> list[str]:
        similar = self._state.similar_names(name) if is_thorough else []
        return list(dict.fromkeys(filter(None, [successor, *similar])))

    def _likeness(self, recorded: Recorded, symbol: Symbol, span: Span, is_successor: bool) -> float:
        """0 unless it can be taken for the dependency under a new name."""
        dependency, old = recorded.dependency, self.old_span(recorded)
        if symbol.path != recorded.path and not self._may_be_same(recorded, span):
            return 0.0
        tokens = fingerprints.tokens_of(span, symbol.qualified_name, dependency.kind)
        names = 1.0 if is_successor else of_names(bare(dependency.name), bare(symbol.name))
        is_known_to_be_new = old is not None and symbol.path == recorded.path
        is_telling = len(tokens) >= _TELLING_TOKENS
        if self.is_same(recorded, span, symbol.qualified_name):
            is_near = symbol.path == recorded.path or is_successor
            return 2 + names if is_known_to_be_new or is_telling or (is_near and names >= _SIMILAR_NAME) else 0.0
        if old is None or not is_known_to_be_new:
            return 0.0
        bodies = in_order(fingerprints.tokens_of(old, dependency.name, dependency.kind), tokens)
        is_alike = (is_telling and bodies >= _SIMILAR_BODY) or (names >= _SIMILAR_NAME and symbol.start == old.start)
        return bodies + names if is_alike else 0.0

    def _may_be_same(self, recorded: Recorded, span: Span) -> bool:
        """A look at the words spares a parse of most namesakes' files."""
        old = self.old_span(recorded)
        words = words_of(old.text) - {bare(recorded.dependency.name)} if old else frozenset()
        return len(words) < _TELLING_TOKENS or len(words & words_of(span.text)) >= len(words) / 2

    def _was_there(self, recorded: Recorded, name: str) -> bool:
        span = self.old_span(recorded)
        old = span.document if span else self._versions.get(recorded.path, recorded.content)
        return old is not None and bare(name) in old.text and bool(spans_named(old, name))

    def _file_elsewhere(self, recorded: Recorded) -> Fate:
        paths = sorted(self._state.paths())
        namesakes = [path for path in paths if basename(path) == basename(recorded.path)]
        near = [*namesakes, *(path for path in paths if dirname(path) == dirname(recorded.path))]
        found = {path for path in near if self._state.content(path) == recorded.content} or namesakes
        return Fate("same", name=next(iter(found))) if len(found) == 1 else Fate("hidden" if found else "removed")

    def _spans(self, symbols: list[Symbol]) -> list[tuple[Symbol, Span]]:
        documents = ((each, self._state.document(each.path)) for each in symbols)
        return [
            (each, Span(document, each.start, each.end))
            for each, document in documents
            if document and each.end <= len(document.lines)
        ]


def _lacks_a_word(span: Span, tokens: list[str]) -> bool:
    source = span.document.source_of(span.start, span.end)
    return any(token.isidentifier() and token not in source for token in tokens)


def _field_by_the_index(dependency: Dependency, document: Document, symbols: list[Symbol]) -> Iterator[Span]:
    """The index does not list fields, but its lines show where one that has not changed must be, without a parse."""
    container, word = dependency.name.rpartition(".")[0], bare(dependency.name)
    owner = next((each for each in symbols if each.qualified_name == container), None)
    first, last = (owner.start, owner.end) if owner else (1, len(document.lines))
    methods = [each for each in symbols if each.kind in FUNCTION_KINDS and each.name not in CONSTRUCTORS]
    holding = (number for number, line in enumerate(document.lines[first - 1 : last], first) if word in line)
    outside = (number for number in holding if not any(each.start <= number <= each.end for each in methods))
    return (Span(document, number, number + dependency.end - dependency.start) for number in outside)


def _is_of_its_kind(symbol: Symbol, dependency: Dependency) -> bool:
    """A variable may hold a function."""
    if symbol.kind == "variable":
        return dependency.kind in (*VALUE_KINDS, "function")
    return dependency.kind == ("function" if symbol.kind in FUNCTION_KINDS else "type")
