"""Find what some lines use, and what a text about them names, in the index as it is."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from posixpath import basename, dirname
from typing import NamedTuple

from myc.anchors.core.document import Document, Span, kind_of_language
from myc.anchors.dependencies.extents import bare
from myc.anchors.dependencies.naming import is_end_of, names_in, paths_in
from myc.indexer.index import Index
from myc.indexer.records import CLASS_KINDS, Symbol
from myc.indexer.resolution.calls import CallGraph
from myc.indexer.resolution.project import File
from myc.indexer.resolution.reasons import ONE_OF_SEVERAL_OVERLOADS, OR_A_SUBCLASS
from myc.indexer.uses.skim import Skim

# Longer code uses too much for all of it to be recorded, so only names that share a word with the text are.
_LONG_SPAN = 150
# A name that more definitions have than this does not say which is meant.
_MOST_NAMESAKES = 2
_WORD = re.compile(r"[^\W\d]\w*")
_PART = re.compile(r"[A-Z]{3,}(?![a-z])|[A-Z]?[a-z]{3,}")
_OWN_FIELD = re.compile(r"(?:\b(?:self|Self|this|cls)(?:\.|->|::)[#$]?|@)(\w+)\b(?!\()")
_AT_THE_TOP = re.compile(r"^(?:\w+ +){0,3}[$@%]?(\w+) *=(?![=>])", re.MULTILINE)
_INCLUDE = re.compile(r'^#\s*(?:include|import)\s*["<](?:\.\.?/)*([^">]+)', re.MULTILINE)
_DOTTED = re.compile(r"(?<![\w.])\w++\.\w+")
_MARKED = re.compile(r"(?:\$\{?|::|\{)(\w+)")
_CAPITALS = re.compile(r"\b(?:[A-Z][A-Z\d_]+|k[A-Z]\w+)\b(?!\()")
_BEFORE_A_MEMBER = re.compile(r"(\w++)(?:\.|::)[A-Z]")
_ENUM = re.compile(r"\benum\b[^;{}()]*(\{[^{}]*)\}")
_ENUMERATOR = re.compile(r"(?:^|[{,])\s*(\w+)\s*(?=[,=/]|$)", re.MULTILINE)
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
        self._may_be_a_variable = cache(lambda word: any(each.kind == "variable" for each in self._symbols_named(word)))
        self._skim = Skim(index, self._graph.evaluator)
        self._symbols_in = cache(index.symbols_in)
        self._enumerators_in = cache(self._read_enumerators)
        self._headers_of = cache(self._included_by)

    def reached(self, span: Span, text: str) -> list[Reached]:
        """What the text shares a word with comes first."""
        code_words = set(_WORD.findall(span.text))
        said = _stems(text)
        words = code_words if span.line_count <= _LONG_SPAN else {word for word in code_words if _stems(word) & said}
        used = dict.fromkeys(self._resolved(span, words) if span.document.has_grammar else self._by_name(span, words))
        named = [each for name in names_in(text) for each in self._named(name, span, code_words, text)]
        known = {each[:2] for each in used}
        found = [*used, *(each for each in dict.fromkeys(named) if each[:2] not in known), *self._files(text, span)]
        return sorted(found, key=lambda each: (each.is_used and not _stems(bare(each.name)) & said, *each[:2]))

    def _resolved(self, span: Span, words: set[str]) -> Iterator[Reached]:
        """This goes by the index's summaries and the span's own tree, since a second parse would double the cost."""
        file = self._graph.project.file(span.document.path) if words else None
        if file is None:
            return
        code = span.document.code_of(span.start, span.end)
        known = set(filter(self._symbols_named, words.intersection(_WORD.findall(code))))
        for word in sorted(known):
            yield from self._callees(file, word, span)
        values = set(filter(self._may_be_a_variable, known))
        capitals = words.intersection(_CAPITALS.findall(code))
        fields = words.intersection(_OWN_FIELD.findall(code))
        wanted = values | capitals | fields | known.intersection(_BEFORE_A_MEMBER.findall(code))
        for reached in self._values(span, wanted) if wanted else ():
            for unresolved in (values, capitals, fields):
                unresolved.discard(bare(reached.name))
            yield reached
        yield from _marked(span, fields | values.intersection(_MARKED.findall(code)), self._symbols_in(file.path))
        yield from self._by_whole_name(file.path, code, values)
        if file.rules.linking:
            yield from self._enumerators(span.document, capitals - known)

    def _values(self, span: Span, words: set[str]) -> Iterator[Reached]:
        for declaration, rest in self._skim.declarations_on(span.document.path, span.start, span.end, words):
            path, name = declaration.file.path, declaration.qualified_name
            entities = declaration.entities()
            if declaration.sort != "definition" or any(each.definition.role == "getter" for each in entities):
                yield Reached(path, name, True)
            elif rest and rest[0][0].isupper() and any(each.kind == "enum" for each in entities):
                yield Reached(path, f"{name}.{rest[0]}", True)

    def _by_whole_name(self, path: str, code: str, words: set[str]) -> Iterator[Reached]:
        """As in Terraform, where `var.limit` is the name of a variable in the same folder."""
        for name in dict.fromkeys(_DOTTED.findall(code)) if words else ():
            word = name.partition(".")[2]
            for each in self._symbols_named(word) if word in words else ():
                if each.qualified_name == name and dirname(each.path) == dirname(path):
                    yield Reached(each.path, name, True)

    def _enumerators(self, document: Document, words: set[str]) -> Iterator[Reached]:
        """In C these are named without their enum. They are sought in the file and in the headers that it includes."""
        for path in (document.path, *self._headers_of(document)) if words else ():
            for word, name in self._enumerators_in(path).items():
                if word in words:
                    yield Reached(path, name, True)

    def _read_enumerators(self, path: str) -> dict[str, str]:
        """Each with its qualified name."""
        text, found = self._index.text(path) or "", {}
        for enum in _ENUM.finditer(text):
            line = text.count("\n", 0, enum.start(1)) + 1
            owners = [each for each in self._symbols_in(path) if each.start <= line <= each.end]
            prefix = f"{owners[-1].qualified_name}." if owners else ""
            found.update({word: prefix + word for word in _ENUMERATOR.findall(enum[1])})
        return found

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

    def _named(self, name: str, span: Span, code_words: set[str], text: str) -> Iterator[Reached]:
        """`Cart.total` names both. A word that the code has too means what it does there, which may be a local."""
        parts = name.split(".")
        for end, word in enumerate(parts, 1):
            symbols = self._symbols_named(".".join(parts[:end])) if end > 1 else []
            if not symbols and end > 1 and (owners := self._classes_named(parts[end - 2])):
                yield from (Reached(each.path, f"{each.qualified_name}.{word}", False) for each in owners)
                continue
            if not symbols and word not in code_words:
                symbols = self._nearest(self._symbols_named(word), span.document.path)
                # The `json` of `json.loads` is no method of the project, and nor is its `loads`.
                is_foreign = end > 1 and parts[0] not in ("self", "this")
                symbols = [each for each in symbols if not is_foreign or parts[end - 2] in each.path]
            if word.isupper() and "_" not in word and f"`{name}`" not in text:
                # It is more likely an abbreviation such as JSON than another file's constant.
                symbols = [each for each in symbols if each.path == span.document.path]
            symbols = [each for each in symbols if not self._is_local(each)]
            distinct = dict.fromkeys(Reached(each.path, each.qualified_name, False) for each in symbols)
            yield from distinct if len(distinct) <= _MOST_NAMESAKES else ()

    def _classes_named(self, name: str) -> list[Symbol]:
        found = [each for each in self._symbols_named(name) if each.kind in CLASS_KINDS]
        return found if len(found) == 1 else []

    def _is_local(self, symbol: Symbol) -> bool:
        file = self._graph.project.file(symbol.path)
        entity = file and file.defining(symbol)
        return bool(file and entity and file.summary.is_local(entity.number))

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
    def _by_base_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._graph.project.paths:
            found.setdefault(basename(path), []).append(path)
        return found


def _marked(span: Span, words: set[str], symbols: list[Symbol]) -> Iterator[Reached]:
    """A name such as `@limit`, `self::LIMIT` or `"$LIMIT"` means that of the nearest container that has one."""
    if not words:
        return
    path, variables = span.document.path, {each.qualified_name for each in symbols if each.kind == "variable"}
    containers = [unit for unit in span.host.with_ancestors() if not unit.is_function]
    for word in sorted(words):
        names = [f"{unit.qualified_name}.{mark}{word}".lstrip(".") for unit in containers for mark in ("", "@", "$")]
        yield Reached(path, next((name for name in names if name in variables), names[0]), True)


@lru_cache(maxsize=20_000)
def _stems(text: str) -> frozenset[str]:
    return frozenset(part[:4].lower() for part in _PART.findall(text))
