"""Find the tests that are handed a fixture, in a runner that chooses fixtures by name, as pytest does."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, cached_property
from posixpath import basename, dirname, join, splitext
from typing import NamedTuple

from myc.grammars.suites import Declarations, Declared, Fixtures
from myc.memory.impact.suites import Part, Suites


class Served(NamedTuple):
    test: Part
    # 1 if the test asks for the fixture itself, and more for each fixture in between.
    steps: int
    # False where nothing shows that the test can see the fixture, as for a plugin that is installed.
    is_sure: bool


class _Fixture(NamedTuple):
    path: str
    declared: Declared


class FixtureGraph:
    def __init__(self, suites: Suites, runner: Fixtures) -> None:
        self._suites = suites
        self._runner = runner
        self._declarations = cache(self._read)
        self._modules = cache(self._find_modules)
        self._visible = cache(self._list_visible)

    def served_by(self, part: Part) -> Iterator[Served]:
        functions = self._declarations(part.path).functions
        declared = next((each for each in functions if each.start <= part.line <= each.end and each.provides), None)
        if declared is None:
            return
        fixture = _Fixture(part.path, declared)
        # Outside a suite, a fixture that nothing imports can only be a plugin's.
        may_be_a_plugin = not self._suites[part.path].is_test_file
        for path in self._files_that_may_ask(fixture):
            by_name = {each.qualified_name: each for each in self._declarations(path).functions}
            for test in self._suites[path].tests:
                if asking := by_name.get(test.name):
                    visible = self._visible(path, test.name.rpartition(".")[0])
                    is_sure = any(fixture in choices for choices in visible.values())
                    if not is_sure and may_be_a_plugin:
                        visible = {**visible, declared.provides: [*visible.get(declared.provides, ()), fixture]}
                    if steps := _steps_to(fixture, asking, visible):
                        yield Served(test, steps, is_sure)

    def _files_that_may_ask(self, fixture: _Fixture) -> list[str]:
        """Those that name the fixture, or one that leads to it. The others are spared a parse."""
        paths = [path for path in self._paths if self._suites[path].is_test_file or path == fixture.path]
        names, found = {fixture.declared.provides}, {fixture.path}
        is_automatic = fixture.declared.is_automatic
        while not is_automatic:
            naming = re.compile("|".join(map(re.escape, names)))
            found.update(path for path in paths if naming.search(self._suites[path].text))
            askers = [each for path in found for each in self._declarations(path).functions if each.asks_for & names]
            is_automatic = any(each.is_automatic for each in askers)
            if not (further := {each.provides for each in askers if each.provides} - names):
                break
            names |= further
        return paths if is_automatic else sorted(found)

    def _list_visible(self, path: str, own_class: str) -> dict[str, list[_Fixture]]:
        """The fixtures of each name that a test can see, nearest first."""
        fixtures: list[_Fixture] = []
        while own_class:
            fixtures += self._of_class(path, own_class, set())
            own_class = own_class.rpartition(".")[0]
        fixtures += self._of_module(path, "*", set())
        folder = path
        while folder:
            folder = dirname(folder)
            fixtures += self._of_module(join(folder, self._runner.shared_file), "*", set())
        visible: dict[str, list[_Fixture]] = {}
        for fixture in dict.fromkeys(fixtures):
            visible.setdefault(fixture.declared.provides, []).append(fixture)
        return visible

    def _of_module(self, path: str, name: str, seen: set[tuple[str, str]]) -> Iterator[_Fixture]:
        """The file's fixtures whose functions have this name, or all for `*`, with those that it imports."""
        if (path, name) in seen:
            return
        seen.add((path, name))
        yield from (each for each in self._held_by(path, "") if name in ("*", each.declared.qualified_name))
        for imported, module in self._declarations(path).imports:
            if "*" in (name, imported) or name == imported:
                for source in self._modules(module):
                    # Most imports are of the code under test, which is not worth parsing.
                    file = self._suites[source]
                    if file.is_test_file or imported == "*" or re.search(self._runner.mark, file.text):
                        yield from self._of_module(source, name if imported == "*" else imported, seen)

    def _of_class(self, path: str, name: str, seen: set[tuple[str, str]]) -> Iterator[_Fixture]:
        if (path, name) in seen:
            return
        seen.add((path, name))
        _, bases, imports = self._declarations(path)
        yield from self._held_by(path, name)
        for base in bases.get(name, ()):
            yield from self._of_class(path, base, seen)
        for imported, module in imports if name not in bases else ():
            for source in self._modules(module) if imported in (name, "*") else ():
                yield from self._of_class(source, name, seen)

    def _held_by(self, path: str, holder: str) -> list[_Fixture]:
        """Of two with one name, the later has replaced the earlier."""
        functions = reversed(self._declarations(path).functions)
        return [_Fixture(path, f) for f in functions if f.provides and f.qualified_name.rpartition(".")[0] == holder]

    def _find_modules(self, module: str) -> list[str]:
        """A module is a file, or the file that stands for its folder."""
        stems = ((path, "/" + splitext(path)[0].removesuffix("/__init__")) for path in self._paths_by_word(module))
        return [path for path, stem in stems if stem.endswith(f"/{module}")]

    def _paths_by_word(self, module: str) -> Iterator[str]:
        word = basename(module)
        return (path for path in self._paths if word in path)

    @cached_property
    def _paths(self) -> dict[str, None]:
        """The files that the runner can import, which scripts and notebooks are not."""
        extension = splitext(self._runner.shared_file)[1]
        return dict.fromkeys(path for path in sorted(self._suites.code.paths()) if path.endswith(extension))

    def _read(self, path: str) -> Declarations:
        # A file that the index could not parse is not handed to the parser again.
        if path in self._paths and self._suites.code.packed_summary(path):
            return self._runner.read(path, self._suites[path].text)
        return Declarations([], {}, [])


def _steps_to(wanted: _Fixture, test: Declared, visible: dict[str, list[_Fixture]]) -> int | None:
    """Every name is looked up from the test, so an override also reaches the fixtures further out that ask for it."""
    automatic = (name for name, choices in visible.items() if any(each.declared.is_automatic for each in choices))
    frontier = {visible[name][0] for name in (*test.asks_for, *automatic) if name in visible}
    seen = set(frontier)
    steps = 1
    while frontier and wanted not in frontier:
        frontier = {asked for fixture in frontier for asked in _asked_by(fixture, visible)} - seen
        seen |= frontier
        steps += 1
    return steps if frontier else None


def _asked_by(fixture: _Fixture, visible: dict[str, list[_Fixture]]) -> Iterator[_Fixture]:
    for name in fixture.declared.asks_for & visible.keys():
        choices = visible[name]
        # A fixture that asks for its own name gets the one that it overrides.
        first = choices.index(fixture) + 1 if fixture in choices else 0
        yield from choices[first : first + 1]
