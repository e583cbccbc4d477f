"""The names by which Kotlin and Java know each other's code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.readers import child, children
from myc.grammars.rules import Files, Located, Packages, text

if TYPE_CHECKING:
    from tree_sitter import Node

_CHOSEN_NAME = re.compile(r'@file:\s*(?:kotlin\.jvm\.)?JvmName\("(\w+)"\)')
# The properties of Kotlin's collections whose methods in Java are not getters.
_OF_COLLECTIONS = {"keys": "keySet", "entries": "entrySet", "component1": "getKey", "component2": "getValue"}


class JvmPackages(Packages):
    """To Java, the top level of `Cart.kt` is a class `CartKt` in the file's package."""

    def __init__(self, files: Files) -> None:
        super().__init__(files)
        # A package is known by its first file.
        self._packages: dict[str, tuple[str, ...]] = {}
        self._class_names: dict[str, str] = {}

    def locate(self, specifier: str, importer: str) -> Located:
        paths = super().locate(specifier, importer)
        if paths:
            self._packages[paths[0]] = paths
        return paths

    def submodule(self, module: str, name: str) -> tuple[str, ...]:
        in_kotlin = (path for path in self._packages.get(module, ()) if path.endswith(".kt"))
        return tuple(path for path in in_kotlin if self._class_name(path) == name)

    def _class_name(self, path: str) -> str:
        if path not in self._class_names:
            chosen = _CHOSEN_NAME.search(self._files.read(path) or "")
            stem = path.rpartition("/")[2].removesuffix(".kt")
            self._class_names[path] = chosen[1] if chosen else _capitalized(re.sub(r"\W", "_", stem)) + "Kt"
        return self._class_names[path]


def getters(name: str) -> tuple[str, ...]:
    """The methods of Java that reading a property of this name may run."""
    return _OF_COLLECTIONS.get(name) or _getter(name), name


def accessors(declaration: Node) -> Iterator[tuple[str, str]]:
    """The getters that Java sees, the components of a data class, and the values of an enum."""
    parameters = children(child(declaration, "primary_constructor"), "class_parameter")
    names = [text(child(each, "simple_identifier")) for each in parameters if child(each, "binding_pattern_kind")]
    if "data" in text(child(declaration, "modifiers")).split():
        yield from ((f"component{number}", name) for number, name in enumerate(names, 1))
    if child(declaration, "enum"):
        yield "values", "entries"
    for each in children(child(declaration, "class_body", "enum_class_body"), "property_declaration"):
        names.append(text(child(child(each, "variable_declaration"), "simple_identifier")))
    yield from ((_getter(name), name) for name in names if name)


def _getter(name: str) -> str:
    return name if re.match("is[^a-z]", name) else "get" + _capitalized(name)


def _capitalized(name: str) -> str:
    return name[:1].upper() + name[1:]
