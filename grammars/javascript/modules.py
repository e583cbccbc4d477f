"""Find the file behind a JavaScript or TypeScript import: relative, by an alias, or in a workspace."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import cached_property
from posixpath import basename, dirname, join, normpath, splitext
from typing import Any, NamedTuple

from myc.grammars.javascript.bundlers import BundlerAliases
from myc.grammars.rules import Files, Located

_EXTENSIONS = (".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".d.ts")
_COMPONENTS = (".vue", ".svelte", ".astro")
# A manifest points at built files, while the index holds their sources.
_BUILD_FOLDERS = r"^(?:\./)?(?:dist|build|lib|out)(?:/(?:esm?|cjs|types|src))?/"
_DEEPEST_EXTENDS = 8
# Later ones win.
_DEPENDENCY_KEYS = ("peerDependencies", "devDependencies", "dependencies", "optionalDependencies")
# `file:../kit`, `workspace:../kit` or `../kit`, and then `npm:@firm/kit@^1` or `workspace:@firm/kit@*`.
_LOCAL_DEPENDENCY = re.compile(r"(?:file|link|portal):(.+)|(?:workspace:)?(\.\.?(?:/.*)?)")
_RENAMED_DEPENDENCY = re.compile(r"(?:npm:|workspace:(?=.+@))(@?[A-Za-z][^@]*)(?:@.*)?")
# A package whose manifest cannot be read goes by this and its folder's name.
_NAMELESS = "? "
_UNREADABLE: dict[str, Any] = {}


class _Aliases(NamedTuple):
    base_url: str | None = None
    paths: dict[str, Any] | None = None
    # Without a `baseUrl`, paths start at the file that declares them.
    declared_in: str = ""
    is_unreadable: bool = False


class JavaScriptModules:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._paths = files.paths
        self._aliases: dict[str, _Aliases] = {}
        self._dependencies: dict[str, dict[str, Any]] = {}
        self._bundlers = BundlerAliases(files)

    def locate(self, specifier: str, importer: str) -> Located:
        if specifier.startswith("."):
            stem = normpath(join(dirname(importer), specifier))
            return self._source(stem) or self._in_folder(stem, "") or None
        aliases = self._aliases_in(dirname(importer))
        for stem in self._aliased(specifier, aliases):
            if found := self._source(stem):
                return found
        bundled = self._bundlers.places(specifier, importer)
        if found := next(filter(None, map(self._source, filter(None, bundled))), ()):
            return found
        if specifier.startswith("#") and (found := self._private_import(specifier, importer)):
            return found
        package, inside = self._split(specifier)
        declared_in, wanted = self._dependency(package, importer)
        if place := _LOCAL_DEPENDENCY.fullmatch(wanted):
            folder = normpath(join(declared_in, (place[1] or place[2]).replace("\\", "/")))
            return self._in_folder(folder, inside) or self._source(join(folder, inside)) or None
        if renamed := _RENAMED_DEPENDENCY.fullmatch(wanted):
            package = renamed[1]
        if package in self._packages:
            return self._in_package(self._packages[package], inside) or None
        # No package has such a name: it is some bundler's alias.
        is_alias = specifier.startswith(("@/", "~", "#", "$", "/")) or (None in bundled and not wanted)
        is_mapped = any(pattern != "*" and _wildcard(pattern, specifier) is not None for pattern in aliases.paths or ())
        # Settings that cannot be read might have led into the project.
        is_hidden = aliases.is_unreadable or _NAMELESS + basename(package) in self._packages
        return None if is_alias or is_mapped or is_hidden else ()

    def submodule(self, module: str, name: str) -> tuple[str, ...]:
        return ()

    def _source(self, stem: str) -> tuple[str, ...]:
        stem = normpath(stem)
        if stem in self._paths and stem.endswith((*_EXTENSIONS, *_COMPONENTS)):
            return (stem,)
        # TypeScript sources import each other by the names that they will have once compiled.
        bare = splitext(stem)[0].removesuffix(".d") if stem.endswith(_EXTENSIONS) else stem
        for base in (bare, normpath(join(stem, "index"))):
            for extension in (*_EXTENSIONS, ".vue"):
                if base + extension in self._paths:
                    return (base + extension,)
        return ()

    def _aliased(self, specifier: str, aliases: _Aliases) -> Iterator[str]:
        base = aliases.declared_in if aliases.base_url is None else aliases.base_url
        # Windows users may write either kind of slash.
        yield from (join(base, target.replace("\\", "/")) for target in _targets(aliases.paths or {}, specifier))
        if aliases.base_url is not None:
            yield join(base, specifier)

    def _aliases_in(self, folder: str) -> _Aliases:
        if folder not in self._aliases:
            configs = [join(folder, name) for name in ("tsconfig.json", "jsconfig.json")]
            # The main file may only list others, as Vite's does.
            configs += [normpath(join(folder, path)) for path in _strings(self._json(configs[0]).get("references"))]
            # Nx and Angular keep their paths in files that only sub-projects extend.
            configs += [join(folder, name) for name in ("tsconfig.app.json", "tsconfig.base.json")]
            found = [self._config(path, ()) for path in configs if path in self._paths]
            inherited = self._aliases_in(dirname(folder)) if folder and not found else _Aliases()
            self._aliases[folder] = next((aliases for aliases in found if aliases != _Aliases()), inherited)
        return self._aliases[folder]

    def _config(self, path: str, extended_by: tuple[str, ...]) -> _Aliases:
        config = self._json(path) if path not in extended_by and len(extended_by) < _DEEPEST_EXTENDS else {}
        aliases = _Aliases(is_unreadable=config is _UNREADABLE)
        for parent in _strings(config.get("extends")):
            package, inside = self._split(parent)
            in_package = package in self._packages
            stem = join(self._packages[package], inside or "tsconfig") if in_package else join(dirname(path), parent)
            inherited = self._config(normpath(stem).removesuffix(".json") + ".json", (*extended_by, path))
            if inherited.is_unreadable:
                aliases = aliases._replace(is_unreadable=True)
            if inherited.base_url is not None:
                aliases = aliases._replace(base_url=inherited.base_url)
            if inherited.paths is not None:
                aliases = aliases._replace(paths=inherited.paths, declared_in=inherited.declared_in)
        options = config.get("compilerOptions")
        if isinstance(options, dict):
            if isinstance(options.get("baseUrl"), str):
                aliases = aliases._replace(base_url=join(dirname(path), options["baseUrl"]))
            if isinstance(options.get("paths"), dict):
                aliases = aliases._replace(paths=options["paths"], declared_in=dirname(path))
        return aliases

    def _dependency(self, package: str, importer: str) -> tuple[str, str]:
        """The folder of the nearest manifest that depends on a package, and the version or place that it asks for."""
        folder = importer
        while folder:
            folder = dirname(folder)
            if folder not in self._dependencies:
                manifest = self._json(join(folder, "package.json"))
                tables = [table for key in _DEPENDENCY_KEYS if isinstance(table := manifest.get(key), dict)]
                self._dependencies[folder] = {name: wanted for table in tables for name, wanted in table.items()}
            if isinstance(wanted := self._dependencies[folder].get(package), str):
                return folder, wanted
        return "", ""

    def _in_folder(self, folder: str, inside: str) -> tuple[str, ...]:
        """For a package that is named by its folder."""
        folder = "" if folder == "." else folder
        return self._in_package(folder, inside) if join(folder, "package.json") in self._paths else ()

    def _in_package(self, folder: str, inside: str) -> tuple[str, ...]:
        manifest = self._json(join(folder, "package.json"))
        exports = manifest.get("exports")
        if not (isinstance(exports, dict) and all(key.startswith(".") for key in exports)):
            exports = {".": exports}
        entries = [] if inside else _strings([manifest.get(key) for key in ("source", "module", "main", "types")])
        entries += _targets(exports, f"./{inside}".rstrip("/"))
        return self._first_source(folder, [*entries, inside, join("src", inside)])

    def _private_import(self, specifier: str, importer: str) -> tuple[str, ...]:
        """A name that the `imports` of the nearest manifest gives."""
        folder = dirname(importer)
        while folder and join(folder, "package.json") not in self._paths:
            folder = dirname(folder)
        imports = self._json(join(folder, "package.json")).get("imports")
        return self._first_source(folder, _targets(imports, specifier)) if isinstance(imports, dict) else ()

    def _first_source(self, folder: str, entries: list[str]) -> tuple[str, ...]:
        sources = [re.sub(_BUILD_FOLDERS, "src/", entry) for entry in entries]
        return next(filter(None, (self._source(join(folder, stem)) for stem in (*sources, *entries))), ())

    @cached_property
    def _packages(self) -> dict[str, str]:
        """The folder of each package that the project itself holds."""
        manifests = sorted(
            (path for path in self._paths if f"/{path}".endswith("/package.json")), key=lambda path: (-len(path), path)
        )
        packages = {}
        for path in manifests:
            manifest, folder = self._json(path), dirname(path)
            names = [_NAMELESS + basename(folder)] if manifest is _UNREADABLE else _strings(manifest.get("name"))
            packages.update(dict.fromkeys(names, folder))
        return packages

    @staticmethod
    def _split(specifier: str) -> tuple[str, str]:
        pieces = specifier.split("/")
        length = 2 if specifier.startswith("@") else 1
        return "/".join(pieces[:length]), "/".join(pieces[length:])

    def _json(self, path: str) -> dict[str, Any]:
        """Read JSON as TypeScript does, with comments and trailing commas. A missing file is empty."""
        if path not in self._paths:
            return {}
        string = r'("(?:\\.|[^"\\])*")'
        text = re.sub(rf"{string}|//[^\n]*|/\*[\s\S]*?\*/", r"\1", self._files.read(path) or "")
        try:
            document = json.loads(re.sub(rf"{string}|,(?=\s*[}}\]])", r"\1", text))
        except (ValueError, RecursionError):
            return _UNREADABLE
        return document if isinstance(document, dict) else _UNREADABLE


def _targets(patterns: dict[str, Any], specifier: str) -> list[str]:
    """Where a table of patterns sends a specifier, by its most specific pattern first."""
    ordered = sorted(patterns, key=lambda pattern: ("*" in pattern, -pattern.find("*")))
    fitting = ((pattern, wild) for pattern in ordered if (wild := _wildcard(pattern, specifier)) is not None)
    return [target.replace("*", wild) for pattern, wild in fitting for target in _strings(patterns[pattern])]


def _wildcard(pattern: str, specifier: str) -> str | None:
    """What the pattern's `*` stands for, if the specifier fits."""
    prefix, star, suffix = pattern.partition("*")
    if not star:
        return "" if pattern == specifier else None
    fits = specifier.startswith(prefix) and specifier.endswith(suffix)
    return specifier[len(prefix) : len(specifier) - len(suffix)] if fits else None


def _strings(value: Any) -> list[str]:
    """Every string in a JSON value, however it is nested."""
    if isinstance(value, dict | list):
        return [string for item in (value.values() if isinstance(value, dict) else value) for string in _strings(item)]
    return [value] if isinstance(value, str) else []
