"""Name the tests that a change touches: those that it edits, and those that run code which leads to it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from posixpath import dirname
from typing import NamedTuple

from myc.anchors.core.tokens import tokenize
from myc.anchors.symbol_diff import SymbolDiff
from myc.indexer.queries.titles import Block, blocks_in, holder_of
from myc.indexer.records import CLASS_KINDS, FUNCTION_KINDS, Call, Confidence, Symbol
from myc.memory.impact.fixtures import FixtureGraph
from myc.memory.impact.reach import PAST_AN_OVERRIDE
from myc.memory.impact.suites import Part, SuiteFile, Suites


class Test(NamedTuple):
    path: str
    line: int
    # For an unnamed callback, its title. `<module>` for code outside any test.
    name: str
    # How many calls lie between it and the change. Zero if it has changed itself.
    depth: int
    confidence: Confidence
    # The fixture or set-up by which it reaches the change, where it does not call its way there.
    through: str | None = None


class _Touch(NamedTuple):
    part: Part
    depth: int
    confidence: Confidence


class TestFinder:
    def __init__(self, suites: Suites, subclasses: Callable[[Symbol], Iterable[Symbol]]) -> None:
        self._suites = suites
        self._subclasses = subclasses
        self._fixtures = cache(lambda runner: FixtureGraph(suites, runner))

    def touched(self, differences: SymbolDiff, changed: list[Symbol], calls: list[Call]) -> list[Test]:
        """Nearest first. A helper that other code uses is passed over for the tests that use it."""
        touches = [_Touch(part, 0, "resolved") for part in self._changed_parts(differences, changed)]
        used = {(call.callee_path, call.callee) for call in calls if call.reason in (None, PAST_AN_OVERRIDE)}
        for call in calls:
            part = self._suites[call.path].part_at(call.line)
            if part and not (part.role in ("helper", "group") and (call.path, call.caller) in used):
                touches.append(_Touch(part, call.depth, call.confidence))
        nearest: dict[Part, _Touch] = {}
        for touch in sorted(touches, key=lambda touch: (touch.confidence != "resolved", touch.depth)):
            if touch.part.path not in differences.outside:
                nearest.setdefault(touch.part, touch)
        found = [test for touch in nearest.values() for test in self._tests(touch, used)]
        tests: dict[tuple[str, int, str], Test] = {}
        for test in sorted(found, key=lambda test: (test.confidence != "resolved", test.depth, test.path, test.line)):
            tests.setdefault((test.path, test.line, test.name), test)
        return list(tests.values())

    def _tests(self, touch: _Touch, used: set[tuple[str | None, str]]) -> list[Test]:
        part, depth, confidence = touch
        file = self._suites[part.path]
        if part.role == "fixture":
            return [
                Test(test.path, test.line, test.name, depth + steps, confidence if is_sure else "possible", part.name)
                for test, steps, is_sure in self._fixtures(file.conventions.fixtures).served_by(part)
            ]
        if served := self._set_up_by(part):
            return [Test(test.path, test.line, test.name, depth + 1, confidence, part.name) for test in served]
        if part.role not in ("test", "group"):
            is_used = (part.path, part.name) in used or (part.path, part.name.rpartition(".")[0]) in used
            if is_used or not file.is_surely_a_suite:
                return []
        if part.role == "helper":
            part = file.group_around(part)
        # Nothing is known to call it, but a framework or a runner that myc does not know may.
        if _is_known_helper(file, part):
            confidence = "possible"
        return [Test(part.path, part.line, part.name, depth, confidence)]

    def _set_up_by(self, part: Part) -> list[Part]:
        file = self._suites[part.path]
        if part.role == "folder set-up":
            siblings = (path for path in self._suites.code.paths() if dirname(path) == dirname(part.path))
            return [test for path in siblings if self._suites[path].is_test_file for test in self._suites[path].tests]
        if part.role != "set-up":
            return []
        if part.symbol is None:
            first, last = holder_of(file.lines, part.line)
            return [test for test in file.tests if first <= test.line <= last]
        owner = part.name if part.symbol.kind in CLASS_KINDS else part.name.rpartition(".")[0]
        if not owner:
            return file.tests
        owners = [(part.path, owner)]
        owners += [(heir.path, heir.qualified_name) for each in file.named(owner) for heir in self._subclasses(each)]
        return [test for path, name in owners for test in self._suites[path].tests if test.name.startswith(f"{name}.")]

    def _changed_parts(self, differences: SymbolDiff, changed: list[Symbol]) -> Iterator[Part]:
        for symbol in changed:
            file = self._suites[symbol.path]
            part = file.part_at(symbol.start) if symbol.kind in FUNCTION_KINDS else None
            if part and part.symbol and not _is_known_helper(file, part):
                yield part
        for path, revision in differences.files.items():
            if self._suites[path].language:
                yield from _changed_blocks(self._suites[path], revision.old.lines)


def _is_known_helper(file: SuiteFile, part: Part) -> bool:
    """Where the runners go by a name or a mark, a function that has neither is no test."""
    if part.role != "helper" or part.symbol is None:
        return False
    return bool(file.tests or file.conventions.fixtures or file.conventions.test_marks)


def _changed_blocks(file: SuiteFile, old_lines: list[str]) -> Iterator[Part]:
    """Tests that go by a title are no symbols, so their tokens are compared."""
    if file.blocks:
        before = set(_own_tokens(old_lines, blocks_in(old_lines, file.conventions)).values())
        for block, tokens in _own_tokens(file.lines, file.blocks).items():
            if tokens not in before:
                yield Part(block.role, file.path, block.start, block.title)


def _own_tokens(lines: list[str], blocks: list[Block]) -> dict[Block, tuple[str, ...]]:
    """Without those of the blocks inside it, and of the lines that close those."""
    holders: dict[int, Block | None] = {}
    for block in blocks:
        holders.update(dict.fromkeys(range(block.start, block.end + 1), block))
        if block.end > block.start:
            holders[block.end + 1] = None
    tokens: dict[Block, list[str]] = {block: [] for block in blocks}
    for number, line in enumerate(lines, 1):
        if holder := holders.get(number):
            tokens[holder] += tokenize(line)
    return {block: tuple(own) for block, own in tokens.items()}
