"""Read the aliases that a bundler's settings give to a project's folders. The settings are parsed and never run."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from posixpath import basename, dirname, join, normpath, splitext
from typing import TYPE_CHECKING

from myc.grammars.javascript import conventions
from myc.grammars.javascript.syntax import arguments_of, called_name, plain_string, unwrapped
from myc.grammars.rules import Files, field, parts, text
from myc.grammars.typescript import LANGUAGE as TYPESCRIPT

if TYPE_CHECKING:
    from tree_sitter import Node

# Bundlers are run from the folder of their settings.
_OWN_FOLDER = ("__dirname", "import.meta.dirname", "process.cwd()")
_JOINING = ("resolve", "join", "fileURLToPath", "normalizePath")
# How many calls and variables a path is followed through.
_DEEPEST_PATH = 6


class BundlerAliases:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._parsed: dict[str, dict[str, str | None]] = {}

    def places(self, specifier: str, importer: str) -> list[str | None]:
        """Where the nearest bundler's settings that know a specifier send it. None is a place that is computed."""
        folder = importer
        while folder:
            folder = dirname(folder)
            places = [
                None if target is None else join(folder, target, rest)
                for config in self._configs.get(folder, ())
                for name, target in self._aliases_of(config, specifier)
                if (rest := _after_alias(name, specifier)) is not None
            ]
            if places:
                return places
        return []

    def _aliases_of(self, config: str, specifier: str) -> Iterator[tuple[str, str | None]]:
        """Loading the parser is slow, so settings are parsed only if they may name the specifier."""
        start = re.escape(specifier.partition("/")[0])
        source = self._configs[dirname(config)][config]
        if "alias" in source and re.search(rf"""(?:['"]{start}(?:/[^'"\n]*)?\$?['"]\s*[:,]|\s{start}\$?:)""", source):
            if config not in self._parsed:
                self._parsed[config] = dict(_Settings(source).aliases())
            yield from self._parsed[config].items()
        for name, targets in conventions.BUILT_IN_ALIASES.get(splitext(basename(config))[0], {}).items():
            yield from ((name, target) for target in targets)

    @cached_property
    def _configs(self) -> dict[str, dict[str, str]]:
        """By folder, the path and the text of each file that may set aliases."""
        configs: dict[str, dict[str, str]] = {}
        for path in sorted(path for path in self._files.paths if ".config." in path or "webpack" in path):
            if re.fullmatch(conventions.BUNDLER_CONFIG, basename(path)):
                configs.setdefault(dirname(path), {})[path] = self._files.read(path) or ""
        return configs


class _Settings:
    def __init__(self, source: str) -> None:
        from myc.grammars import parsing

        root = parsing.parse(TYPESCRIPT, source.encode(errors="replace")).root_node
        self._tables: list[Node] = []
        self._variables: dict[str, Node] = {}
        pending = [root]
        while pending:
            node = pending.pop()
            pending += node.named_children
            if node.type in ("pair", "variable_declarator") and (value := field(node, "value")):
                if node.type == "variable_declarator":
                    self._variables[_key(node)] = value
                if _key(node) == "alias":
                    self._tables.append(value)

    def aliases(self) -> Iterator[tuple[str, str | None]]:
        """Each name with its path from the folder of the settings, from `{name: path}` or `[{find, replacement}]`."""
        for table in self._tables:
            for entry in parts(unwrapped(self._variables.get(text(table), table))):
                if entry.type == "pair" and (target := field(entry, "value")):
                    yield _key(entry), self._path(target)
                elif entry.type == "object":
                    options = {_key(option): field(option, "value") for option in parts(entry)}
                    find, target = options.get("find"), options.get("replacement")
                    if find and target and (name := plain_string(find)):
                        yield name, self._path(target)

    def _path(self, node: Node, depth: int = 0) -> str | None:
        node = unwrapped(node)
        written = text(node)
        if depth > _DEEPEST_PATH:
            return None
        if written in _OWN_FOLDER or (called_name(node) == "dirname" and "import.meta.url" in written):
            return "."
        if written in self._variables:
            return self._path(self._variables[written], depth + 1)
        if (plain := plain_string(node)) is not None:
            return plain.lstrip("/")  # Vite starts `/src` at the project's root.
        pieces = []
        for piece in _pieces(node):
            if (path := self._path(piece, depth + 1)) is None:
                return None
            pieces.append(path)
        return normpath(join(*pieces)) if pieces else None


def _after_alias(name: str, specifier: str) -> str | None:
    """What follows a bundler's alias in a specifier that starts with it. Webpack's `name$` allows nothing more."""
    if name.endswith("$"):
        return "" if specifier == name[:-1] else None
    name = name.removesuffix("*").rstrip("/")
    return specifier[len(name) + 1 :] if f"{specifier}/".startswith(f"{name}/") else None


def _pieces(node: Node) -> list[Node]:
    """What is joined in `resolve(a, b)` or `new URL(a, import.meta.url).pathname`."""
    if node.type == "member_expression" and text(field(node, "property")) == "pathname":
        return parts(node)[:1]
    if node.type == "new_expression" and text(field(node, "constructor")) == "URL":
        return arguments_of(node)[:1]
    is_joined = called_name(node) in _JOINING and text(field(node, "function")) != "require.resolve"
    return arguments_of(node) if is_joined else []


def _key(node: Node) -> str:
    return text(field(node, "key") or field(node, "name")).strip("'\"")
