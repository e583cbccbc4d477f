"""Read a file as a test runner would: which parts of it are tests, and which prepare for them."""

from __future__ import annotations

import re
from functools import cached_property
from typing import Literal, NamedTuple

from myc.grammars.suites import conventions_of
from myc.indexer.layouts import has_shared_layout, is_test
from myc.indexer.queries.titles import Block, blocks_in
from myc.indexer.records import CLASS_KINDS, FUNCTION_KINDS, Symbol
from myc.indexer.resolution.calls import MODULE_LEVEL
from myc.indexer.resolution.project import Catalogue
from myc.indexer.summary_storage import unpack
from myc.workspace.text import split_lines

# A `helper` is any other code in a suite, which the tests may or may not call.
Role = Literal["test", "group", "set-up", "folder set-up", "fixture", "helper"]

# Annotations with tables of cases can be long, but not longer than this.
_MOST_LINES_OF_MARKS = 200
_NAME = re.compile(r"(?<=\s)(`[^`\n]+`|[\w$]+)\s*[(<{]")


class Part(NamedTuple):
    role: Role
    path: str
    line: int
    # A qualified name or a title.
    name: str
    # None for a block, and for code outside any definition.
    symbol: Symbol | None = None


class Suites(dict[str, "SuiteFile"]):
    """Each file by its path, read when it is first asked for."""

    def __init__(self, code: Catalogue) -> None:
        self.code = code

    def __missing__(self, path: str) -> SuiteFile:
        self[path] = SuiteFile(self.code, path)
        return self[path]


class SuiteFile:
    """Any source file, since some languages keep their tests beside the code."""

    def __init__(self, code: Catalogue, path: str) -> None:
        self._code = code
        self.path = path
        self.language = code.language_of(path)
        self.conventions = conventions_of(self.language)
        self.is_test_file = is_test(path, self.language)

    @cached_property
    def text(self) -> str:
        return self._code.text(self.path) or ""

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    @cached_property
    def symbols(self) -> list[Symbol]:
        """In source order, so that an inner one follows the one that holds it."""
        packed = self._code.packed_summary(self.path)
        definitions = unpack(packed).definitions if packed else []
        return [Symbol(d.name, d.qualified_name, d.kind, self.path, d.start, d.end) for d in definitions]

    def named(self, qualified_name: str) -> list[Symbol]:
        return self._by_name.get(qualified_name, [])

    def holding(self, qualified_name: str, line: int) -> Symbol | None:
        """Of the overloads that share a name, the one that holds a line."""
        return next((each for each in reversed(self.named(qualified_name)) if each.start <= line <= each.end), None)

    def decorated_at(self, line: int) -> Symbol | None:
        """The definition that a line decorates. A decorator runs outside the definition, but changes what it does."""
        if not "".join(self.lines[line - 1 : line]).lstrip().startswith("@"):
            return None
        return next((each for each in reversed(self.symbols) if each.start <= line <= each.end), None)

    def has_methods(self, owner: Symbol) -> bool:
        return owner.qualified_name in self._owners_of_functions

    @cached_property
    def tests(self) -> list[Part]:
        if not self._may_hold_tests:
            return []
        named = (part for part in map(self.part_of, self._outer_functions) if part and part.role == "test")
        titled = (self._as_part(block) for block in self.blocks if block.role == "test")
        return sorted([*named, *titled], key=lambda part: part.line)

    @cached_property
    def blocks(self) -> list[Block]:
        has_blocks = self.is_test_file or self.conventions.titles_count_anywhere
        return blocks_in(self.lines, self.conventions) if has_blocks else []

    def part_at(self, line: int) -> Part | None:
        """The part that holds a line. None for a line that is no test code."""
        if not self._may_hold_tests:
            return None
        function = next((each for each in self._outer_functions if each.start <= line <= each.end), None)
        part = self.part_of(function) if function else None
        if part and part.role != "helper":
            return part
        blocks = [block for block in self.blocks if block.start <= line <= block.end]
        if blocks and not (function and function.start > blocks[-1].start and blocks[-1].role == "group"):
            return self._as_part(blocks[-1])
        if function or not self._is_in_suite(line):
            return part
        around = [each for each in self.symbols if each.start <= line <= each.end and each.kind != "variable"]
        if around and around[-1].kind in CLASS_KINDS and self.conventions.constructs_classes:
            return Part("set-up", self.path, around[-1].start, around[-1].qualified_name, around[-1])
        if around and not self.is_test_file:
            return Part("helper", self.path, around[-1].start, around[-1].qualified_name, around[-1])
        return Part("helper", self.path, 1, MODULE_LEVEL)

    def part_of(self, function: Symbol) -> Part | None:
        role = self._role(function)
        return Part(role, self.path, function.start, function.qualified_name, function) if role else None

    def group_around(self, part: Part) -> Part:
        """The innermost group of tests that holds it, or else the part itself."""
        groups = [block for block in self.blocks if block.role == "group" and block.start < part.line <= block.end]
        return self._as_part(groups[-1]) if groups else part

    @cached_property
    def is_surely_a_suite(self) -> bool:
        return has_shared_layout(self.path) or bool(self.tests)

    def _role(self, function: Symbol) -> Role | None:
        conventions, name = self.conventions, function.name
        if self._is_marked(function, conventions.test_marks):
            return "test"
        # A plugin's fixtures may be in any file.
        if conventions.fixtures and self._is_marked(function, conventions.fixtures.mark):
            return "fixture"
        if not self._is_in_suite(function.start):
            return None
        if _is_named(name, conventions.test_names):
            return "test"
        if _is_named(name, conventions.folder_set_up_names):
            return "folder set-up"
        is_constructor = conventions.constructs_classes and function.qualified_name.endswith(f"{name}.{name}")
        is_set_up = _is_named(name, conventions.set_up_names) or self._is_marked(function, conventions.set_up_marks)
        return "set-up" if is_constructor or is_set_up else "helper"

    @cached_property
    def _by_name(self) -> dict[str, list[Symbol]]:
        found: dict[str, list[Symbol]] = {}
        for symbol in self.symbols:
            found.setdefault(symbol.qualified_name, []).append(symbol)
        return found

    @cached_property
    def _owners_of_functions(self) -> set[str]:
        return {each.qualified_name.rpartition(".")[0] for each in self.symbols if each.kind in FUNCTION_KINDS}

    @cached_property
    def _may_hold_tests(self) -> bool:
        conventions = self.conventions
        if self.is_test_file or conventions.titles_count_anywhere:
            return True
        marks = (conventions.test_marks, conventions.suite_marks, conventions.fixtures and conventions.fixtures.mark)
        return any(mark and re.search(mark, self.text) for mark in marks)

    @cached_property
    def _outer_functions(self) -> list[Symbol]:
        found: list[Symbol] = []
        for symbol in self.symbols:
            is_inner = found and symbol.qualified_name.startswith(f"{found[-1].qualified_name}.")
            if symbol.kind in FUNCTION_KINDS and not (is_inner and symbol.end <= found[-1].end):
                found.append(symbol)
        return found

    @cached_property
    def _inner_suites(self) -> list[Symbol]:
        return [symbol for symbol in self.symbols if self._is_marked(symbol, self.conventions.suite_marks)]

    def _is_in_suite(self, line: int) -> bool:
        return self.is_test_file or any(each.start <= line <= each.end for each in self._inner_suites)

    def _is_marked(self, symbol: Symbol, mark: str) -> bool:
        return bool(mark) and re.search(mark, self._before_name(symbol)) is not None

    def _before_name(self, symbol: Symbol) -> str:
        """A definition's annotations and keywords, and the doc comment above them."""
        first = symbol.start - 1
        while 0 < first <= len(self.lines) and self.lines[first - 1].lstrip().startswith(("/**", "*")):
            first -= 1
        comment = "\n".join(self.lines[first : symbol.start - 1])
        head = "\n".join(self.lines[symbol.start - 1 : min(symbol.end, symbol.start + _MOST_LINES_OF_MARKS)])
        # An annotation may hold the name too, but not after a space and before a bracket.
        name = next((each for each in _NAME.finditer(head) if each[1].strip("`") == symbol.name.strip("`")), None)
        marks = head[: name.start()] if name else head.partition("\n")[0]
        # An example in a doc comment is no mark, but a tag that starts one of its lines is.
        tags = re.findall(r"\*\s*@[a-z]\w*\s", f"{comment}\n")
        return "".join(tags) + marks

    def _as_part(self, block: Block) -> Part:
        return Part(block.role, self.path, block.start, block.title)


def _is_named(name: str, pattern: str) -> bool:
    return bool(pattern) and re.fullmatch(pattern, name) is not None
