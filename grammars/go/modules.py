"""Find the files of a Go package, by the module paths in the project's `go.mod` files."""

from __future__ import annotations

import re
from collections import defaultdict
from posixpath import basename, dirname, join, normpath

from myc.grammars.rules import Files, Located

# Followed by a package clause's name, this stands for the importer's own package.
OWN_PACKAGE = ". "
# Not a real package: its submodules are the packages that are not named after their folder.
OTHERWISE_NAMED = "/"


class GoModules:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._folders: dict[str, list[str]] = defaultdict(list)
        self._roots: list[tuple[str, str]] = []
        for path in sorted(path for path in files.paths if path.endswith((".go", "go.mod"))):
            if basename(path) != "go.mod":
                self._folders[dirname(path) or "."].append(path)
            elif found := re.search(r'^\s*module\s+"?([^\s"]+)', files.read(path) or "", re.MULTILINE):
                self._roots.append((found[1], dirname(path)))

    def locate(self, specifier: str, importer: str) -> Located:
        if specifier == OTHERWISE_NAMED:
            return (OTHERWISE_NAMED,)
        if specifier.startswith(OWN_PACKAGE):
            # A folder may also hold an external test package, and programs that the build ignores.
            members = set(self._files.in_package(specifier.removeprefix(OWN_PACKAGE)))
            return tuple(path for path in self._folders[dirname(importer) or "."] if path in members)
        for folder in self._folders_for(specifier, importer):
            if paths := self._folders.get(normpath(folder)):
                # An external test sees what its package's own test files export.
                with_tests = dirname(paths[0]) == dirname(importer)
                return tuple(path for path in paths if with_tests or not path.endswith("_test.go"))
        # Without a `go.mod`, only the standard library is known to be foreign.
        return None if not self._roots and "." in specifier.partition("/")[0] else ()

    def submodule(self, module: str, name: str) -> tuple[str, ...]:
        """A file uses a package by a name that no import of its own spells, so it must be the one of that name."""
        paths = self._files.in_package(name) if module == OTHERWISE_NAMED else ()
        paths = tuple(path for path in paths if path.endswith(".go") and not path.endswith("_test.go"))
        folders = set(map(dirname, paths))
        return paths if len(folders) == 1 and basename(folders.pop()) != name else ()

    def _folders_for(self, specifier: str, importer: str) -> list[str]:
        """The longest module path wins, and among copies of a module, the importer's own."""
        if specifier.startswith("."):
            return [join(dirname(importer), specifier)]
        around = [root for _, root in self._roots if importer.startswith(join(root, ""))]
        modules = [(name, root) for name, root in self._roots if f"{specifier}/".startswith(f"{name}/")]
        modules.sort(key=lambda module: (-len(module[0]), module[1] not in around))
        vendored = [join(root, "vendor", specifier) for root in around]
        return [join(root, specifier[len(name) + 1 :]) for name, root in modules] + vendored
