"""Find the file of a Rust module: in the importer's crate, or in another crate of the workspace."""

from __future__ import annotations

import tomllib
from functools import cached_property
from posixpath import basename, dirname, join, normpath

from myc.grammars.rules import Files, Located

# Specifiers, besides `crate`, `self` and chains of `super`.
CRATES = "::"  # Not a real module: its submodules are the workspace's libraries.
STANDARD = "std"  # Also stands for `core` and `alloc`.
CHILD = "mod "  # Followed by the name in `mod name;`.
FILE = "path "  # Followed by what a `#[path]` attribute says.
MACRO = "macro "  # Followed by a macro's name: the file that defines it.

_NAMED_BY_FOLDER = ("mod.rs", "lib.rs", "main.rs")


class RustModules:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._paths = files.paths

    def locate(self, specifier: str, importer: str) -> Located:
        if specifier == CRATES:
            return ("/",)
        if specifier == STANDARD:
            return ()
        if specifier.startswith(MACRO):
            return self._macro(specifier, importer)
        if specifier.startswith(CHILD):
            return self._child(importer, specifier.removeprefix(CHILD)) or None
        if specifier.startswith(FILE):
            path = normpath(join(dirname(importer), specifier.removeprefix(FILE)))
            return (path,) if path in self._paths else None
        chain = self._ancestry(importer)
        return tuple(chain[-1:] if specifier == "crate" else chain[specifier.count("super") :][:1]) or None

    def submodule(self, module: str, name: str) -> tuple[str, ...]:
        if not name.endswith("::"):
            return ()
        if module == "/":
            return self._libraries.get(name[:-2], ())
        # A `mod` that a macro declares leaves no trace but its file.
        return self._child(module, name[:-2], may_be_root=False)

    def _child(self, parent: str, name: str, *, may_be_root: bool = True) -> tuple[str, ...]:
        """Any file may be the root of a test or a binary, and then its children lie beside it."""
        folders = [] if basename(parent) in _NAMED_BY_FOLDER else [parent.removesuffix(".rs")]
        folders += [dirname(parent)] if may_be_root or not folders else []
        choices = (join(folder, name + ending) for folder in folders for ending in (".rs", "/mod.rs"))
        return tuple(path for path in choices if path in self._paths and path != parent)[:1]

    def _ancestry(self, path: str) -> list[str]:
        """A module and those around it, up to the crate's root."""
        chain = [path]
        while (parent := self._parent(chain[-1])) and parent not in chain:
            chain.append(parent)
        return chain

    def _parent(self, path: str) -> str | None:
        stem = path.removesuffix("/mod.rs").removesuffix(".rs")
        folder, name = dirname(stem), basename(stem)
        declaring = [other for other in self._files.in_package(CHILD + name) if self._child(other, name) == (path,)]
        # A module that both a library and its binary declare is taken as the library's.
        if declaring or basename(path) in ("lib.rs", "main.rs") or folder.endswith("src/bin"):
            return min(declaring, key=lambda other: basename(other) != "lib.rs", default=None)
        usual = (f"{folder}.rs", *(join(folder, file) for file in _NAMED_BY_FOLDER))
        return next((other for other in usual if other in self._paths and other != path), None)

    def _macro(self, specifier: str, importer: str) -> Located:
        defining = self._files.in_package(specifier)
        own = tuple(path for path in defining if self._ancestry(path)[-1] == self._ancestry(importer)[-1])
        found = own or self._files.in_package(f"exported {specifier}")
        return found if len(found) <= 1 else None

    @cached_property
    def _libraries(self) -> dict[str, tuple[str, ...]]:
        libraries = {}
        for path in sorted(path for path in self._paths if basename(path) == "Cargo.toml"):
            try:
                manifest = tomllib.loads(self._files.read(path) or "")
                library = manifest.get("lib", {})
                name = (library.get("name") or manifest["package"]["name"]).replace("-", "_")
                root = normpath(join(dirname(path), library.get("path", "src/lib.rs")))
            except (tomllib.TOMLDecodeError, KeyError, TypeError, AttributeError):
                continue
            if root in self._paths:
                libraries[name] = (root,)
        return {name: roots for name, roots in libraries.items() if name not in ("std", "core", "alloc")}
