"""Find what some lines use, and what a text about them names, in the index as it is."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, cached_property
from posixpath import basename
from typing import NamedTuple

from myc.anchors.core.document import Document, Span, kind_of_language
from myc.anchors.dependencies.extents import bare
from myc.anchors.dependencies.naming import is_end_of, names_in, paths_in
from myc.indexer.file_summary import Scope
from myc.indexer.index import Index
from myc.indexer.records import Symbol
from myc.indexer.resolution.calls import MODULE_LEVEL, CallGraph
from myc.indexer.resolution.project import File
from myc.indexer.resolution.reasons import ONE_OF_SEVERAL_OVERLOADS, OR_A_SUBCLASS
from myc.indexer.uses.reader import Reader
from myc.indexer.uses.records import FIELD

# Longer code uses too much for all of it to be recorded, so only names that share a word with the text are.
_LONG_SPAN = 150
# A name that more definitions have than this does not say which is meant.
_MOST_NAMESAKES = 2
_WORD = re.compile(r"[^\W\d]\w*")
_PART = re.compile(r"[A-Z]{3,}(?![a-z])|[A-Z]?[a-z]{3,}")
_OWN_FIELD = re.compile(r"(?:\b(?:self|this|cls)(?:\.|->|::)[#$]?|@)(\w+)\b(?!\()")
_AT_THE_TOP = re.compile(r"^(?:\w+ +){0,3}[$@%]?(\w+) *=(?![=>])", re.MULTILINE)
_INCLUDE = re.compile(r'^#\s*(?:include|import)\s*["<](?:\.\.?/)*([^">]+)', re.MULTILINE)
_SURE_ENOUGH = (None, OR_A_SUBCLASS, ONE_OF_SEVERAL_OVERLOADS)


class Reached(NamedTuple):
    path: str
    # A qualified name, or "" for the file itself.
    name: str
    # False if only the text names it.
    is_used: bool
    # Its first line, where that tells it from its overloads.
    line: int | None = None


class Finder:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._graph = CallGraph(index)
        self._symbols_named = cache(index.symbols_named)
        self._headers_of = cache(self._included_by)

    def reached(self, span: Span, text: str) -> list[Reached]:
        """What the text shares a word with comes first."""
        code_words = set(_WORD.findall(span.text))
        said = _stems(text)
        words = code_words if span.line_count <= _LONG_SPAN else {word for word in code_words if _stems(word) & said}
        used = dict.fromkeys(self._resolved(span, words) if span.document.has_grammar else self._by_name(span, words))
        named = [each for name in names_in(text) for each in self._named(name, span, code_words)]
        known = {each[:2] for each in used}
        found = [*used, *(each for each in dict.fromkeys(named) if each[:2] not in known), *self._files(text, span)]
        return sorted(found, key=lambda each: (each.is_used and not _stems(bare(each.name)) & said, *each[:2]))

    def _resolved(self, span: Span, words: set[str]) -> Iterator[Reached]:
        file = self._graph.project.file(span.document.path) if words else None
        if file is None:
            return
        called = set()
        for word in sorted(words):
            if self._symbols_named(word):
                for callee in self._callees(file, word, span):
                    called.add(word)
                    yield callee
        fields = set(_OWN_FIELD.findall(span.text))
        wanted = {word for word in words - called if word in fields or self._may_be_a_value(word, file, span)}
        lines = Symbol(MODULE_LEVEL, MODULE_LEVEL, FIELD, file.path, span.start, span.end)
        for use in self._reader.made_by(lines, lambda word, _: word in wanted) if wanted else ():
            if use.used_path and use.kind in ("read", "call") and use.reason in _SURE_ENOUGH:
                kinds = {each.kind for each in self._symbols_named(use.used) if each.path == use.used_path}
                # A class that is only named, as before a constant of its own, adds nothing.
                if use.kind == "call" or kinds <= {"variable"}:
                    yield Reached(use.used_path, use.used, True)
            wanted.discard(bare(use.used))
        if file.rules.linking:
            yield from self._enumerators(span, wanted)

    def _enumerators(self, span: Span, words: set[str]) -> Iterator[Reached]:
        """In C these are named without their enum. They are sought in the file and in the headers that it includes."""
        for word in sorted(word for word in words if not self._symbols_named(word)):
            paths = [span.document.path, *self._headers_of(span.document)]
            fields = (field for path in paths for field in self._reader.fields.named(word, path))
            if field := next(fields, None):
                yield Reached(field.path, field.qualified_name, True)

    def _included_by(self, document: Document) -> list[str]:
        included = _INCLUDE.findall(document.text)
        return [
            path for each in included for path in self._by_base_name.get(basename(each), ()) if is_end_of(each, path)
        ]

    def _callees(self, file: File, word: str, span: Span) -> Iterator[Reached]:
        for reference in file.summary.references.get(word, ()):
            if reference.kind == "call" and span.start <= reference.line <= span.end:
                site = self._graph.sites.read(file, reference)
                for callee, doubt in (site.overloads or site.callees).items():
                    if doubt in _SURE_ENOUGH and not callee.file.is_outline:
                        yield Reached(callee.file.path, callee.definition.qualified_name, True, callee.definition.start)

    def _may_be_a_value(self, word: str, file: File, span: Span) -> bool:
        """Resolving a word takes a parse, so only those are tried that the index knows or that look like constants."""
        if len(word) > 1 and word.isupper():
            return True
        is_a_member = word[0].isupper() and re.search(rf"(\.|::){word}\b(?![(.])", span.text)
        symbols = self._symbols_named(word)
        if is_a_member and not symbols:
            return True
        is_local = any(word in scope.names for scope in self._local_scopes(file, span))
        return not is_local and any(each.kind == "variable" for each in symbols)

    @staticmethod
    def _local_scopes(file: File, span: Span) -> Iterator[Scope]:
        summary = file.summary
        for number in summary.definitions_by_name.get(span.place.symbol or "", ()):
            if number in summary.scope_of and (scope := summary.scopes[summary.scope_of[number]]).kind == "function":
                yield scope

    def _by_name(self, span: Span, words: set[str]) -> Iterator[Reached]:
        """In a language whose uses are not followed, a word means the one definition that has it as its name."""
        document = span.document
        if document.language is None:
            return
        code = document.code_of(span.start, span.end)
        # Many of these languages list no variables as symbols.
        assigned = set(_AT_THE_TOP.findall(document.text))
        dashed = set(re.findall(r"\w+(?:-\w+)+", code))
        for word in sorted(words.intersection(_WORD.findall(code)) | dashed):
            symbols = self._nearest(self._symbols_named(word), document.path)
            akin = {each[1:4:2] for each in symbols if self._kind_of(each.path) == document.kind}
            if len(akin) == 1:
                yield from (Reached(path, name, True) for name, path in akin)
            elif not akin and word in assigned:
                yield Reached(document.path, word, True)

    def _named(self, name: str, span: Span, code_words: set[str]) -> Iterator[Reached]:
        """`Cart.total` names both. A word that the code has too means what it does there, which may be a local."""
        parts = name.split(".")
        for end, word in enumerate(parts, 1):
            symbols = self._symbols_named(".".join(parts[:end])) if end > 1 else []
            if not symbols and end > 1 and (owners := self._symbols_named(parts[end - 2])):
                yield from (Reached(each.path, f"{each.qualified_name}.{word}", False) for each in owners[:1])
                continue
            if not symbols and word not in code_words:
                symbols = self._nearest(self._symbols_named(word), span.document.path)
                # The `json` of `json.loads` is no method of the project, and nor is its `loads`.
                is_foreign = end > 1 and parts[0] not in ("self", "this")
                symbols = [each for each in symbols if not is_foreign or parts[end - 2] in each.path]
            distinct = dict.fromkeys(Reached(each.path, each.qualified_name, False) for each in symbols)
            yield from distinct if len(distinct) <= _MOST_NAMESAKES else ()

    def _files(self, text: str, span: Span) -> Iterator[Reached]:
        for written in paths_in(text):
            paths = [path for path in self._by_base_name.get(basename(written), ()) if is_end_of(written, path)]
            if len(paths) == 1 and paths[0] != span.document.path:
                yield Reached(paths[0], "", False)

    @staticmethod
    def _nearest(symbols: list[Symbol], path: str) -> list[Symbol]:
        return [each for each in symbols if each.path == path] or symbols

    def _kind_of(self, path: str) -> str:
        return kind_of_language(self._graph.project.language_of(path))

    @cached_property
    def _reader(self) -> Reader:
        return Reader(self._index, self._graph)

    @cached_property
    def _by_base_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._graph.project.paths:
            found.setdefault(basename(path), []).append(path)
        return found


def _stems(text: str) -> set[str]:
    return {part[:4].lower() for part in _PART.findall(text)}
