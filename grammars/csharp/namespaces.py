"""Read C#'s `using` directives, and find a namespace's files."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from posixpath import dirname
from typing import TYPE_CHECKING

from myc.grammars import readers, rules
from myc.grammars.expressions import Expression
from myc.grammars.readers import ancestors, child
from myc.grammars.rules import Link, Located, Read, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

# The files with a `global using` make up this package, which no namespace can be named as.
_GLOBAL_USINGS = "global using"
_NAMESPACES = ("namespace_declaration", "file_scoped_namespace_declaration")


class Namespaces(rules.Packages):
    """A namespace's files follow its own name and a `/`, by which those nested in it are found."""

    def locate(self, specifier: str, importer: str) -> Located:
        found = self._files.in_package(specifier)
        if specifier == _GLOBAL_USINGS:
            return tuple(path for path in found if self._project(path) == self._project(importer))
        return (f"{specifier}/", *found) if found or not specifier or self._files.in_package(f"{specifier}.") else ()

    def submodule(self, module: str, name: str) -> tuple[str, ...]:
        return (self.locate(f"{module[:-1]}.{name}".lstrip("."), module) or ()) if module.endswith("/") else ()

    def _project(self, path: str) -> str:
        while path and path not in self._projects:
            path = dirname(path)
        return path

    @cached_property
    def _projects(self) -> set[str]:
        return {dirname(path) for path in self._files.paths if path.endswith(".csproj")}


def links(node: Node, read: Read) -> Iterator[Link]:
    if node.type == "using_directive":
        yield from _using(node, read)
    elif node.type in _NAMESPACES:
        visible = _namespaces_around(node)
        yield from readers.package_links(*visible)
        # A final dot says that a namespace holds others, though it may have no file of its own.
        yield from (Link("package", f"{outer}.") for outer in visible[:-1])
    else:
        yield Link("import", "*", ("module", _GLOBAL_USINGS))
        yield Link("import", "*", ("module", ""))
        if any(part.type.endswith("_declaration") and part.type not in _NAMESPACES for part in parts(node)):
            yield Link("package", "")


def _namespaces_around(node: Node) -> list[str]:
    """The full name of each namespace that holds a node or is that node, from the outside in."""
    nested = [*reversed(list(ancestors(node, _NAMESPACES))), node]
    file_scoped = child(nested[0].parent, "file_scoped_namespace_declaration")
    if file_scoped and file_scoped.start_byte < nested[0].start_byte:
        nested.insert(0, file_scoped)
    written = [text(field(each, "name")) for each in nested if each.type in _NAMESPACES]
    return list(accumulate(".".join(written).split("."), "{}.{}".format)) if written else []


def _using(node: Node, read: Read) -> Iterator[Link]:
    alias, target = text(field(node, "name")), parts(node)[-1]
    is_of_a_namespace = not alias and not child(node, "static")
    meaning: Expression = ("module", text(target).removeprefix("global::")) if is_of_a_namespace else read(target)
    yield Link("import", alias or "*", meaning)
    if is_of_a_namespace:
        # Inside a namespace, a name may be short for one within any namespace around it.
        yield from (Link("import", "*", ("module", f"{outer}.{text(target)}")) for outer in _namespaces_around(node))
    if child(node, "global"):
        yield Link("package", _GLOBAL_USINGS)
        yield Link("export", alias or "*", meaning)
