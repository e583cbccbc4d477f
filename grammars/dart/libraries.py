"""Read Dart's imports, exports and parts, and find the files that they name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from posixpath import basename, dirname, join, normpath
from typing import TYPE_CHECKING

from myc.grammars.expressions import FOREIGN, OWN_MODULE, Expression
from myc.grammars.per_file import descendants
from myc.grammars.readers import child, children
from myc.grammars.rules import Files, Link, Located, Read, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

# The name under which a library gives its parts all that it sees.
_SEEN = "<seen by parts>"


class Libraries:
    def __init__(self, files: Files) -> None:
        self._files = files

    def locate(self, specifier: str, importer: str) -> Located:
        if specifier.startswith("dart:"):
            return ()
        if specifier.startswith("library "):
            return self._files.in_package(specifier) or None
        if specifier.startswith("package:"):
            package, _, inside = specifier.removeprefix("package:").partition("/")
            paths = [join(folder, "lib", inside) for folder in self._folders.get(package, ())]
            if not paths:
                # Without any manifest, a package cannot be told from the project.
                return () if self._folders else None
        else:
            paths = [normpath(join(dirname(importer), specifier))]
        found = tuple(path for path in paths if path in self._files.paths)
        return found if len(found) == 1 else None

    def submodule(self, module: str, name: str) -> tuple[str, ...]:
        return ()

    @cached_property
    def _folders(self) -> dict[str, list[str]]:
        folders: dict[str, list[str]] = {}
        for path in self._files.paths:
            manifest = self._files.read(path) if basename(path) == "pubspec.yaml" else None
            if name := re.search(r"""^name:\s*["']?(\w+)""", manifest or "", re.MULTILINE):
                folders.setdefault(name[1], []).append(dirname(path))
        return folders


def links(program: Node, read: Read) -> Iterator[Link]:
    # Being in a package keeps a file's prefixes out of what others import from it.
    yield Link("package", f"library {text(child(child(program, 'library_name'), 'dotted_identifier_list'))}")
    seen: list[tuple[str, Expression]] = []
    prefixed: dict[str, list[tuple[str, Expression]]] = {}
    for directive in children(program, "import_or_export"):
        if exported := child(directive, "library_export"):
            yield Link("export", "*", _library(exported))
        elif imported := child(child(directive, "library_import"), "import_specification"):
            prefix = text(child(imported, "identifier"))
            (prefixed.setdefault(prefix, []) if prefix else seen).append(("*", _library(imported)))
    for prefix, libraries in prefixed.items():
        seen.append((prefix, libraries[0][1] if len(libraries) == 1 else ("record", tuple(libraries))))
    if whole := child(program, "part_of_directive"):
        name = text(child(whole, "dotted_identifier_list"))
        seen.append(("*", ("member", ("module", f"library {name}") if name else _library(whole), _SEEN)))
    own_parts = [_library(directive) for directive in children(program, "part_directive")]
    seen += [("*", part) for part in own_parts]
    yield from (Link("import", name, library) for name, library in seen)
    yield from (Link("export", "*", part) for part in own_parts)
    if own_parts:
        seen.append(("*", ("module", OWN_MODULE)))
        yield Link("import", _SEEN, ("record", tuple(seen)))


def module_of(directive: Node) -> Expression:
    """Of a conditional directive's files, the first stands for all."""
    uri = next(iter(descendants(directive, "uri")), None)
    return ("module", text(uri).lstrip("r").strip("'\""))


def _library(directive: Node) -> Expression:
    """What a directive takes from a library."""
    library = module_of(directive)
    for combinator in children(directive, "combinator"):
        names = [text(name) for name in parts(combinator)]
        if child(combinator, "show"):
            library = ("record", tuple((name, ("member", library, name)) for name in names))
        else:
            library = ("record", (("*", library), *((name, FOREIGN) for name in names)))
    return library
