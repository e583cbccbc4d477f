"""One version of one file, with its definitions and tokens worked out only when they are asked for."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, takewhile
from typing import NamedTuple

from tree_sitter import Node

from myc.anchors.core.comments import blanked, true_comments
from myc.anchors.core.tokens import plain_tokens, tokenize, words_of
from myc.anchors.records import Place
from myc.grammars import parsing
from myc.grammars.code import Code
from myc.grammars.detection import BY_DEFAULT, LanguageMap
from myc.grammars.language import Language
from myc.indexer.outline import outline
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.sources import is_minified
from myc.workspace.text import split_lines

# A list of statements starts where its first one does, and is no part of that statement.
_BLOCK = re.compile(r"block$|body|statements$")
_CONFLICT = re.compile(r"^<{7}(?: .*)?\n[\s\S]*?^={7}\n[\s\S]*?^>{7}(?: .*)?$", re.MULTILINE)


class Unit:
    """A definition, or a whole file. Units compare by identity."""

    def __init__(self, document: Document, name: str, qualified_name: str, kind: str, start: int, end: int) -> None:
        self.document = document
        self.name = name
        # The name as `tokenize` gives it where it is used, which is without the marks of privacy.
        self.name_token = name.lstrip("_#")
        self.qualified_name = qualified_name
        self.kind = kind
        self.start = start
        self.end = end
        self.parent: Unit | None = None
        self.children: list[Unit] = []
        # The siblings before and after it.
        self.neighbours: list[Unit | None] = [None, None]
        self.node: Node | None = None
        self.name_node: Node | None = None
        # The first byte, the first byte of the body, and the byte after the last.
        self.bytes = (0, 0, len(document.source))

    @cached_property
    def place(self) -> Place:
        return Place(self.document.path, self.start, self.end, self.qualified_name or None)

    @property
    def span(self) -> Span:
        return Span(self.document, self.start, self.end)

    @property
    def line_count(self) -> int:
        return self.end - self.start + 1

    @property
    def source(self) -> bytes:
        return self.document.source[self.bytes[0] : self.bytes[2]]

    @property
    def is_function(self) -> bool:
        return self.kind in FUNCTION_KINDS

    @cached_property
    def header(self) -> list[str]:
        """The tokens before the body, without the unit's own name."""
        return [token for token in self.document.tokens_between(*self.bytes[:2]) if token != self.name_token]

    @cached_property
    def body(self) -> list[str]:
        return self.document.tokens_between(*self.bytes[1:])

    @cached_property
    def bag(self) -> Counter[str]:
        """How often each token occurs."""
        return Counter(self.header + self.body)

    @cached_property
    def comment_words(self) -> frozenset[str]:
        """The words of the comments in the unit, and of those just above it."""
        document = self.document
        first = self.start
        while document.is_comment(first - 1):
            first -= 1
        return words_of(document.source_of(first, self.end)) - words_of(document.code_of(first, self.end))

    def with_ancestors(self) -> list[Unit]:
        """This unit and those that hold it, from the inside out."""
        return [self, *self.parent.with_ancestors()] if self.parent else [self]

    def is_nested_with(self, other: Unit) -> bool:
        """Whether one of the two holds the other."""
        return self.document is other.document and self.bytes[0] < other.bytes[2] and other.bytes[0] < self.bytes[2]

    def __repr__(self) -> str:
        return f"{self.document.path}::{self.qualified_name}"


class Span(NamedTuple):
    document: Document
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.document.text_of(self.start, self.end)

    @property
    def line_count(self) -> int:
        return self.end - self.start + 1

    @property
    def place(self) -> Place:
        symbol = (self.definition or self.host).qualified_name
        return Place(self.document.path, self.start, self.end, symbol or None)

    @property
    def code(self) -> Span | None:
        """The span without the comments and blank lines at its ends. None if nothing else is in it."""
        document, start, end = self
        while start <= end and not document.has_code(start):
            start += 1
        while end > start and not document.has_code(end):
            end -= 1
        return Span(document, start, end) if start <= end else None

    @property
    def definition(self) -> Unit | None:
        """The definition that fills the span, with or without its decorators."""
        code = self.code
        if code is None:
            return None
        for unit in self.document.starting_near(code.start):
            if unit.end >= code.end and Span(self.document, code.start, unit.end).code == code:
                return unit
        return None

    @property
    def host(self) -> Unit:
        """The innermost unit that holds the span."""
        _, start, end = self.code or self
        unit = self.document.root
        while True:
            inner = next((child for child in unit.children if child.start <= start and end <= child.end), None)
            if inner is None:
                return unit
            unit = inner

    def overlaps(self, other: Span) -> bool:
        return self.document is other.document and self.start <= other.end and other.start <= self.end

    def touches(self, line_ranges: list[tuple[int, int]]) -> bool:
        """Whether the span shares a line with any of these ranges of its own document."""
        return any(start <= self.end and self.start <= end for start, end in line_ranges)


class _Syntax(NamedTuple):
    root: Node
    # The source as the parser saw it.
    seen: bytes
    units: list[Unit]
    # The source with comments blanked, and with type annotations blanked too.
    code: bytes
    untyped: bytes
    # The ids of the nodes that are comments.
    comments: frozenset[int]


def kind_of_language(language: Language | None) -> str:
    """Its family, or "" for no language. Code is followed only between files of one kind."""
    if language is None:
        return ""
    return language.family if language.has_uses else language.name


class Document:
    def __init__(
        self,
        path: str,
        text: str,
        languages: LanguageMap = BY_DEFAULT,
        *,
        as_prose: bool = False,
        is_excerpt: bool = False,
    ) -> None:
        self.path = path
        self.text = text
        self.languages = languages
        self.is_excerpt = is_excerpt
        code = None if as_prose else languages.code(path, text)
        # The language that it is in, even while it is being read as prose.
        self.grammar = code.language if code else languages.language_of(path, text)
        if code and is_minified(code.source_text):
            code = None
        self.language = code.language if code else None
        self.joined = code.joined if code else None
        self.source = code.source if code else text.encode(errors="replace")

    @property
    def kind(self) -> str:
        return kind_of_language(self.grammar)

    @property
    def has_grammar(self) -> bool:
        """Whether its language has a folder, and so its blocks are known. True also while it is read as prose."""
        return self.grammar is not None and self.grammar.has_uses

    @property
    def is_plain_excerpt(self) -> bool:
        """Such a one shows no definitions, and compares only with other files that are read as plain text."""
        return self.is_excerpt and self.language is None

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    @cached_property
    def prose(self) -> Document:
        """The same file read as plain text, in which comments count."""
        return Document(self.path, self.text, self.languages, as_prose=True) if self.language else self

    @cached_property
    def words(self) -> frozenset[str]:
        return words_of(self.text)

    def words_not_in(self, other: Document | None) -> frozenset[str]:
        """The words of the lines that another version of the file lacks, or has fewer of."""
        if other is None:
            return self.words
        if other not in self._words_not_in:
            other_counts = other._line_counts
            extra = [line for line, count in self._line_counts.items() if other_counts.get(line, 0) < count]
            self._words_not_in[other] = words_of("\n".join(extra))
        return self._words_not_in[other]

    def copies_of(self, line: int) -> int:
        """How many lines have this one's text, indentation aside."""
        return self._stripped_counts[self.lines[line - 1].strip()]

    @cached_property
    def _stripped_counts(self) -> Counter[str]:
        return Counter(map(str.strip, self.lines))

    @property
    def _line_counts(self) -> Counter[str]:
        return Counter(self.text.split("\n"))

    @cached_property
    def _words_not_in(self) -> dict[Document, frozenset[str]]:
        return {}

    @cached_property
    def _file(self) -> Unit:
        return Unit(self, "", "", "file", 1, max(len(self.lines), 1))

    @property
    def root(self) -> Unit:
        """The file as a unit, with its definitions as children."""
        _ = self.syntax  # Parsing is what gives the file its children.
        return self._file

    @property
    def units(self) -> list[Unit]:
        return self.syntax.units if self.syntax else []

    def units_by_name(self) -> dict[str, list[Unit]]:
        """Overloads share a qualified name, and so do the locals of unnamed callbacks."""
        by_name: dict[str, list[Unit]] = {}
        for unit in self.units:
            by_name.setdefault(unit.qualified_name, []).append(unit)
        return by_name

    @cached_property
    def syntax(self) -> _Syntax | None:
        if self.language is None:
            return None
        parsed = Code(self.language, self.text, self.joined)
        root = parsed.root
        found = parsing.matches(self.language, ("definitions", "shape"), root)
        comments = true_comments(parsed, [node for _, captures in found for node in captures.get("comment", ())])
        in_markup = self.joined.comments if self.joined else []
        code = blanked(self.source, [*in_markup, *(node.byte_range for node in comments)])
        untyped = blanked(code, [node.byte_range for _, captures in found for node in captures.get("annotation", ())])
        units: list[Unit] = []
        for outlined in outline(self.language, (match for match in found if "name" in match[1])):
            unit = Unit(self, *outlined[:5])
            unit.node, unit.name_node = outlined.content, outlined.name_node
            body = outlined.named.body or outlined.content.child_by_field_name("body")
            body_start = body.start_byte if body else outlined.name_node.end_byte
            unit.bytes = (outlined.start_byte, body_start, outlined.whole.end_byte)
            unit.parent = units[outlined.parent] if outlined.parent >= 0 else self._file
            if unit.parent.children:
                previous = unit.parent.children[-1]
                previous.neighbours[1], unit.neighbours[0] = unit, previous
            unit.parent.children.append(unit)
            units.append(unit)
        return _Syntax(root, parsed.seen, units, code, untyped, frozenset(node.id for node in comments))

    @cached_property
    def conflicts(self) -> list[tuple[int, int]]:
        """The lines between merge conflict markers."""
        found = _CONFLICT.finditer(self.text) if "\n=======\n" in self.text else ()
        return [(self.text.count("\n", 0, at.start()) + 1, self.text.count("\n", 0, at.end()) + 1) for at in found]

    @cached_property
    def broken(self) -> list[tuple[int, int]]:
        """The ranges of lines that hold a merge conflict or a syntax error."""
        return self.conflicts + (parsing.broken_lines(self.syntax.root) if self.syntax else [])

    def forget(self) -> None:
        """Free the syntax tree and all else that can be worked out again."""
        kept = ("path", "text", "languages", "is_excerpt", "grammar", "language", "joined", "source")
        self.__dict__ = {name: self.__dict__[name] for name in kept}

    def starting_near(self, line: int) -> list[Unit]:
        """The units for which `line` is the first, or lies among the decorators. Outermost first."""
        return self._by_heading_line.get(line, [])

    def openers_of(self, line: int) -> list[int]:
        """The line, and the first lines of the constructs around it."""
        return [line, *(node.start_point[0] + 1 for node in self._around(line) if not _BLOCK.search(node.type))]

    def end_of_statement(self, line: int) -> int:
        """The last line of what starts on a line."""
        here = takewhile(lambda node: node.start_point[0] + 1 == line, self._around(line))
        nodes = list(takewhile(lambda node: not _BLOCK.search(node.type), here))
        return nodes[-1].end_point[0] + bool(nodes[-1].end_point[1]) if nodes else line

    def _around(self, line: int) -> Iterator[Node]:
        """The nodes that hold a line's first token, from the inside out and without the file's own."""
        if self.syntax is None or line > len(self.lines):
            return
        first, last = self.byte_range(line, line)
        first = last - len(self.source[first:last].lstrip())
        node = self.syntax.root.descendant_for_byte_range(first, first + 1)
        while node and node.parent:
            yield node
            node = node.parent

    def text_of(self, start: int, end: int) -> str:
        return "\n".join(self.lines[start - 1 : end])

    def byte_range(self, start: int, end: int) -> tuple[int, int]:
        return self._offsets[start - 1], self._offsets[min(end, len(self.lines))]

    def source_of(self, start: int, end: int) -> str:
        """The lines as the source has them. In a notebook that is the code itself, and not its JSON."""
        if self.joined is None:
            return self.text_of(start, end)
        first, last = self.byte_range(start, end)
        return self.source[first:last].decode(errors="replace").removesuffix("\n")

    def code_of(self, start: int, end: int) -> str:
        first, last = self.byte_range(start, end)
        return (self.syntax.code if self.syntax else self.source)[first:last].decode(errors="replace")

    def has_code(self, line: int) -> bool:
        return 1 <= line <= len(self.lines) and bool(self.code_of(line, line).strip())

    def is_comment(self, line: int) -> bool:
        return 1 <= line <= len(self.lines) and bool(self.lines[line - 1].strip()) and not self.has_code(line)

    def tokens(self, start: int, end: int) -> list[str]:
        return self.tokens_between(*self.byte_range(start, end))

    def tokens_between(self, first: int, last: int) -> list[str]:
        if self.syntax is None:
            return plain_tokens(self.source[first:last].decode(errors="replace"))
        return tokenize(self.syntax.untyped[first:last].decode(errors="replace"))

    @cached_property
    def _offsets(self) -> list[int]:
        if self.joined:
            return self.joined.line_starts
        return [0, *accumulate(len(line) + 1 for line in self.source.split(b"\n"))]

    @cached_property
    def _by_heading_line(self) -> dict[int, list[Unit]]:
        found: dict[int, list[Unit]] = {}
        for unit in self.units:
            assert unit.name_node
            for line in range(unit.start, unit.name_node.start_point[0] + 2):
                found.setdefault(line, []).append(unit)
        return found
