"""One state of the indexed files, loaded piece by piece as resolution asks for it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Protocol

from myc.grammars.expressions import last_name
from myc.grammars.language import Language
from myc.grammars.rules import Located, Modules, rules_of
from myc.indexer.file_summary import MODULE, Binding, FileSummary, Placed, mixin_mention, package_mention
from myc.indexer.records import Symbol
from myc.indexer.summary_storage import unpack


class Catalogue(Protocol):
    """What resolution asks of an index."""

    def paths(self) -> set[str]: ...
    def language_of(self, path: str) -> Language | None: ...
    def paths_mentioning(self, name: str) -> set[str]: ...
    def symbols_named(self, name: str) -> list[Symbol]: ...
    def packed_summary(self, path: str) -> bytes | None: ...
    def packed_library(self, family: str) -> bytes | None: ...
    def text(self, path: str) -> str | None: ...


class File:
    """A source file. There is one object for each path, so files compare by identity."""

    def __init__(self, path: str, family: str, summary: FileSummary, is_outline: bool = False) -> None:
        self.path = path
        self.family = family
        self.summary = summary
        self.rules = rules_of(family)
        # Whether it outlines a standard library, and so is no part of the project.
        self.is_outline = is_outline
        self._entities: dict[int, Entity] = {}

    def entity(self, number: int) -> Entity:
        """The definition with this number in the file's summary."""
        entity = self._entities.get(number)
        if entity is None:
            entity = self._entities[number] = Entity(self, number)
        return entity

    def all_named(self, qualified_name: str) -> list[Entity]:
        """Several definitions may have one name: overloads, the parts of a class, or a getter and its setter."""
        return [self.entity(number) for number in self.summary.definitions_by_name.get(qualified_name, ())]

    def last_named(self, qualified_name: str) -> Entity | None:
        """Wherever one definition must stand for all of its name, it is the last."""
        numbers = self.summary.definitions_by_name.get(qualified_name)
        return self.entity(numbers[-1]) if numbers else None

    def defining(self, symbol: Symbol) -> Entity | None:
        """The very overload that a symbol is, or else the last of its name."""
        on_its_line = (each for each in self.all_named(symbol.qualified_name) if each.definition.start == symbol.start)
        return next(on_its_line, None) or self.last_named(symbol.qualified_name)

    def enclosing_definition(self, scope: int) -> int:
        """The number of the innermost definition that holds a scope, or -1."""
        current = self.summary.scopes[scope]
        while current.definition < 0 and current.parent >= 0:
            current = self.summary.scopes[current.parent]
        return current.definition

    def holder(self, scope: int, line: int) -> int:
        """The same for some code on a line. A variable opens no scope, but holds the code that gives it its value."""
        around = self.enclosing_definition(scope)
        first_lines, numbers = self._variables.get(around, ((), ()))
        nearest = bisect_right(first_lines, line) - 1
        if nearest >= 0 and line <= self.summary.definitions[numbers[nearest]].end:
            return numbers[nearest]
        return around

    @cached_property
    def _variables(self) -> dict[int, tuple[list[int], list[int]]]:
        """The first lines and the numbers of the variables that lie directly in each definition."""
        found: dict[int, tuple[list[int], list[int]]] = {}
        for number, definition in enumerate(self.summary.definitions):
            if definition.kind == "variable":
                first_lines, numbers = found.setdefault(definition.parent, ([], []))
                first_lines.append(definition.start)
                numbers.append(number)
        return found


class Entity:
    """One definition in its file. Each overload is an entity of its own.

    `File.entity` makes one object for each definition, so entities compare by identity.
    """

    __slots__ = ("definition", "file", "kind", "name", "number")

    def __init__(self, file: File, number: int) -> None:
        self.file = file
        self.number = number
        self.definition = file.summary.definitions[number]
        self.name = self.definition.name
        self.kind = self.definition.kind

    def symbol(self) -> Symbol:
        definition = self.definition
        return Symbol(self.name, definition.qualified_name, self.kind, self.file.path, definition.start, definition.end)

    def overloads(self) -> list[Entity]:
        """Every definition in the file that has its qualified name, itself included."""
        return self.file.all_named(self.definition.qualified_name)

    def children(self) -> Iterator[Entity]:
        """The definitions that are written directly inside it. They follow it in the summary."""
        definitions = self.file.summary.definitions
        for number in range(self.number + 1, len(definitions)):
            if definitions[number].parent < self.number:
                return
            if definitions[number].parent == self.number:
                yield self.file.entity(number)

    def own_scope(self) -> int:
        """The scope that it opens. A variable opens none, and must not be asked."""
        return self.file.summary.scope_of[self.number]

    def home_scope(self) -> int:
        """The scope that it is written in. For a variable, the module is taken."""
        summary = self.file.summary
        return summary.scopes[self.own_scope()].parent if self.number in summary.scope_of else MODULE

    def lists_parameters(self) -> bool:
        """In a language with overloads. A class that does so is its own constructor."""
        return self.file.summary.scope_of.get(self.number) in self.file.summary.parameters

    def member_bindings(self, name: str) -> list[Binding]:
        """What this very declaration binds a member to, leaving aside its bases and its other parts."""
        members = self.file.summary.members.get(self.number)
        return members.get(name, []) if members else []

    def written_bases(self) -> list[Placed]:
        return self.file.summary.bases.get(self.number, [])


class Project:
    def __init__(self, index: Catalogue) -> None:
        self.index = index
        self.language_of = cache(index.language_of)
        # Every call of a method asks for its namesakes in other files.
        self._symbols_named = cache(index.symbols_named)
        self._files: dict[str, File | None] = {}
        self._modules: dict[str, Modules] = {}
        self._located: dict[tuple[str, str, str], Located] = {}
        self._only_functions: dict[str, bool] = {}
        self._mixing: dict[str, list[Entity]] = {}
        self._outlines: dict[str, File | None] = {}

    @cached_property
    def paths(self) -> set[str]:
        return self.index.paths()

    def read(self, path: str) -> str | None:
        return self.index.text(path) if path in self.paths else None

    def in_package(self, name: str) -> tuple[str, ...]:
        return tuple(sorted(self.index.paths_mentioning(package_mention(name))))

    def classes_mixing(self, name: str) -> list[Entity]:
        """The classes that have a base of this name among others."""
        if name not in self._mixing:
            classes = []
            paths = sorted(self.index.paths_mentioning(mixin_mention(name)))
            for file in filter(None, map(self.file, paths)):
                for number, bases in file.summary.bases.items():
                    if number >= 0 and len(bases) > 1 and any(last_name(base.expression) == name for base in bases):
                        classes.append(file.entity(number))
            self._mixing[name] = classes
        return self._mixing[name]

    def definitions_named(self, name: str, family: str) -> list[Entity]:
        """`name` may be the end of a qualified name. Of overloads, only the last is given."""
        found: dict[Entity, None] = {}
        for symbol in self._symbols_named(name):
            file = self.file_of(family, symbol.path)
            if file and (entity := file.last_named(symbol.qualified_name)):
                found[entity] = None
        return list(found)

    def no_variable_is_named(self, name: str) -> bool:
        if name not in self._only_functions:
            self._only_functions[name] = all(symbol.kind != "variable" for symbol in self.index.symbols_named(name))
        return self._only_functions[name]

    def file(self, path: str) -> File | None:
        if path not in self._files:
            data, language = self.index.packed_summary(path), self.language_of(path)
            self._files[path] = File(path, language.family, unpack(data)) if data and language else None
        return self._files[path]

    def file_of(self, family: str, path: str) -> File | None:
        """None for a file in an unrelated language, which is then not even loaded."""
        language = self.language_of(path)
        return self.file(path) if language and are_kin(family, language.family) else None

    def outlines(self, family: str) -> list[File]:
        """The outlines of the standard libraries that a family uses, its own first."""
        families = (family, *rules_of(family).kin)
        for each in families:
            if each not in self._outlines:
                data = self.index.packed_library(each)
                self._outlines[each] = File(f"<library of {each}>", each, unpack(data), True) if data else None
        return [outline for each in families if (outline := self._outlines[each])]

    def modules(self, family: str) -> Modules:
        if family not in self._modules:
            self._modules[family] = rules_of(family).modules(self)
        return self._modules[family]

    def locate(self, specifier: str, importer: File) -> Located:
        key = (specifier, importer.family, importer.path)
        if key not in self._located:
            self._located[key] = self.modules(importer.family).locate(specifier, importer.path)
        return self._located[key]


def are_kin(family: str, other: str) -> bool:
    return family == other or other in rules_of(family).kin
