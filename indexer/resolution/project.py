"""One state of the indexed files, loaded piece by piece as resolution asks for it."""

from __future__ import annotations

from functools import cached_property
from typing import Protocol

from myc.grammars import language_of
from myc.grammars.expressions import last_name
from myc.grammars.rules import Located, Modules, Rules, rules_of
from myc.indexer.file_summary import (
    AROUND,
    MODULE,
    OPENER,
    QUALIFIED_NAME,
    VALUE,
    Facts,
    mixin_mention,
    package_mention,
    unpack,
)
from myc.indexer.records import Symbol


class Catalogue(Protocol):
    """What resolution asks of an index."""

    def paths(self) -> set[str]: ...
    def paths_mentioning(self, name: str) -> set[str]: ...
    def symbols_named(self, name: str) -> list[Symbol]: ...
    def facts(self, path: str) -> bytes | None: ...
    def text(self, path: str) -> str | None: ...


class File:
    """A source file's facts. There is one object per path, so files compare by identity."""

    def __init__(self, path: str, family: str, facts: Facts) -> None:
        self.path = path
        self.family = family
        self.facts = facts
        self.scope_of = facts.scope_of
        self.rules: Rules = rules_of(family)

    def symbol(self, definition: int) -> Symbol:
        name, qualified_name, kind, start, end, *_ = self.facts.definitions[definition]
        return Symbol(name, qualified_name, kind, self.path, start, end)

    @cached_property
    def by_qualified_name(self) -> dict[str, int]:
        """Of several definitions with one name, such as overloads, the last stands for all."""
        return {definition[QUALIFIED_NAME]: position for position, definition in enumerate(self.facts.definitions)}

    @cached_property
    def twins(self) -> dict[str, list[int]]:
        """All the definitions of each qualified name."""
        twins: dict[str, list[int]] = {}
        for position, definition in enumerate(self.facts.definitions):
            twins.setdefault(definition[QUALIFIED_NAME], []).append(position)
        return twins

    def home_of(self, definition: int) -> int:
        """The scope that a definition is written in."""
        return self.facts.scopes[self.scope_of[definition]][AROUND] if definition in self.scope_of else MODULE

    def enclosing_definition(self, scope: int) -> int:
        while scope > 0 and self.facts.scopes[scope][OPENER] < 0:
            scope = self.facts.scopes[scope][AROUND]
        return self.facts.scopes[scope][OPENER]


class Project:
    def __init__(self, index: Catalogue) -> None:
        self.index = index
        self._files: dict[str, File | None] = {}
        self._modules: dict[str, Modules] = {}
        self._located: dict[tuple[str, str, str], Located] = {}
        self._only_functions: dict[str, bool] = {}
        self._mixing: dict[str, list[tuple[File, int]]] = {}

    @cached_property
    def paths(self) -> set[str]:
        return self.index.paths()

    def read(self, path: str) -> str | None:
        return self.index.text(path) if path in self.paths else None

    def in_package(self, name: str) -> tuple[str, ...]:
        return tuple(sorted(self.index.paths_mentioning(package_mention(name))))

    def classes_mixing(self, name: str) -> list[tuple[File, int]]:
        """The classes that have a base of this name among others."""
        if name not in self._mixing:
            files = filter(None, map(self.file, sorted(self.index.paths_mentioning(mixin_mention(name)))))
            self._mixing[name] = [
                (file, position)
                for file in files
                for position, bases in file.facts.bases.items()
                if position >= 0 and len(bases) > 1 and any(last_name(base[VALUE]) == name for base in bases)
            ]
        return self._mixing[name]

    def definitions_named(self, name: str, family: str) -> list[tuple[File, int]]:
        """`name` may be the end of a qualified name. Overloads count once."""
        files = (
            (self.file_of(family, symbol.path), symbol.qualified_name) for symbol in self.index.symbols_named(name)
        )
        found = ((file, file.by_qualified_name[whole]) for file, whole in files if file)
        return list(dict.fromkeys(found))

    def only_functions_are_named(self, name: str) -> bool:
        if name not in self._only_functions:
            self._only_functions[name] = all(symbol.kind != "variable" for symbol in self.index.symbols_named(name))
        return self._only_functions[name]

    def file(self, path: str) -> File | None:
        if path not in self._files:
            data, language = self.index.facts(path), language_of(path)
            self._files[path] = File(path, language.family, unpack(data)) if data and language else None
        return self._files[path]

    def file_of(self, family: str, path: str) -> File | None:
        """Another family's file is not even loaded."""
        language = language_of(path)
        return self.file(path) if language and language.family == family else None

    def modules(self, family: str) -> Modules:
        if family not in self._modules:
            self._modules[family] = rules_of(family).modules(self)
        return self._modules[family]

    def locate(self, specifier: str, importer: File) -> Located:
        key = (specifier, importer.family, importer.path)
        if key not in self._located:
            self._located[key] = self.modules(importer.family).locate(specifier, importer.path)
        return self._located[key]
