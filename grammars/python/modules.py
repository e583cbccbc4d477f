"""Find the file behind a Python import, without knowing the `sys.path` that it will run under."""

from __future__ import annotations

import sys
from collections import defaultdict
from functools import cached_property
from posixpath import dirname, join

from myc.grammars.rules import Files, Located

_MODULE_ENDINGS = ("/__init__.py", ".py", "/__init__.pyi", ".pyi")


class PythonModules:
    def __init__(self, files: Files) -> None:
        self._paths = files.paths

    def locate(self, specifier: str, importer: str) -> Located:
        dotted = specifier.lstrip(".")
        relative = dotted.replace(".", "/")
        if level := len(specifier) - len(dotted):
            folder = importer
            for _ in range(level):
                folder = dirname(folder)
            return self._module(join(folder, relative).rstrip("/")) or None
        top = dotted.partition(".")[0]
        standard = top in sys.stdlib_module_names
        for root in self._roots_above(importer):
            found = self._module(join(root, relative))
            # A folder with no `__init__.py` loses to a real package of its name, as it does in Python.
            if found and not (found[0].endswith("/") and (standard or top in self._package_roots)):
                return found
        if standard:
            return ()
        choices = {found for root in self._package_roots.get(top, ()) if (found := self._module(join(root, relative)))}
        if len(choices) > 1:
            return None
        # A script inside a package still sees its siblings when it is run directly.
        return choices.pop() if choices else self._module(join(dirname(importer), relative))

    def submodule(self, module: str, name: str) -> tuple[str, ...]:
        is_package = module.endswith(("/", "__init__.py", "__init__.pyi"))
        return self._module(join(dirname(module).lstrip("/"), name)) if is_package else ()

    def _module(self, stem: str) -> tuple[str, ...]:
        """A namespace package has no file, and goes by its folder and a slash."""
        for ending in _MODULE_ENDINGS:
            if (path := (stem + ending).lstrip("/")) in self._paths:
                return (path,)
        return (f"{stem}/",) if stem in self._folders else ()

    def _roots_above(self, importer: str) -> list[str]:
        """The folders around the importer that may be on the path, nearest first."""
        roots = []
        folder = importer
        while folder:
            folder = dirname(folder)
            if not folder or join(folder, "__init__.py") not in self._paths:
                roots += [folder, join(folder, "src")]
        return roots

    @cached_property
    def _folders(self) -> set[str]:
        folders = {""}
        for path in self._paths:
            if path.endswith(".py"):
                while (path := path.rpartition("/")[0]) not in folders:
                    folders.add(path)
        return folders

    @cached_property
    def _package_roots(self) -> dict[str, list[str]]:
        """Where each top-level package lives, for the other projects of a monorepo."""
        roots = defaultdict(list)
        for path in self._paths:
            if path.endswith("/__init__.py"):
                root, _, package = path.removesuffix("/__init__.py").rpartition("/")
                if join(root, "__init__.py") not in self._paths:
                    roots[package].append(root)
        return dict(roots)
