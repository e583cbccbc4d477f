"""Read Scala's packages and imports. A path may start at the root, or inside any package that its file is in."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import readers
from myc.grammars.expressions import UNKNOWN, Expression
from myc.grammars.per_file import per_file
from myc.grammars.readers import child, children
from myc.grammars.rules import Link, Located, Packages, Read, dotted, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node


class RelativePackages(Packages):
    def locate(self, specifier: str, importer: str) -> Located:
        """The specifier lists the packages that may be meant. The first that the project has is the one."""
        return next(filter(None, map(self._files.in_package, specifier.split(" "))), ())


def links(node: Node, read: Read) -> Iterator[Link]:
    if node.type == "compilation_unit":
        yield from readers.package_links(*_packages(node))
        # A package has the members that its package object inherits.
        for bases in (child(each, "extends_clause") for each in children(node, "package_object")):
            if bases:
                yield from (Link("import", "*", read(bases)), Link("export", "*", read(bases)))
        return
    for path, selected in paths_of(node):
        names = list(map(text, path))
        for selector in selected:
            name, alias = text(field(selector, "name") or selector), text(field(selector, "alias"))
            if selector.type == "namespace_wildcard":
                yield Link("import", "*", _owner(names, node))
            elif alias != "_":
                yield Link("import", alias or name, imported([*names, name], node))


def paths_of(declaration: Node) -> Iterator[tuple[list[Node], list[Node]]]:
    """Each path of `import a.b.{C, D}, e.F`, with what is selected from it."""
    run: list[Node] = []
    for part in (*declaration.children, None):
        if part is None or part.type == ",":
            if run:
                yield run[:-1], parts(run[-1]) if run[-1].type == "namespace_selectors" else run[-1:]
            run = []
        elif part.is_named and not part.is_extra:
            run.append(part)


def imported(names: list[str], place: Node) -> Expression:
    """By convention, the package ends where the capitals begin."""
    names = names[1:] if names[:1] == ["_root_"] else names
    length = next((at for at, name in enumerate(names) if name[:1].isupper()), None)
    if length is None:
        return ("member", _owner(names[:-1], place), names[-1]) if names[1:] else UNKNOWN
    if length == 0:
        return dotted(".".join(names))
    expression = package(".".join(names[:length]), place)
    for name in names[length:]:
        expression = ("member", expression, name)
    return expression


def package(path: str, place: Node) -> Expression:
    inside = (f"{outer}.{path}" for outer in reversed(_packages(place)) if outer)
    return ("module", " ".join((*inside, path)))


def _owner(names: list[str], place: Node) -> Expression:
    """Names in lower case are a package, or else end in an object or a value."""
    if not names or any(name[:1].isupper() for name in names):
        return imported(names, place)
    whole = package(".".join(names).removeprefix("_root_."), place)
    other: Expression = ("member", package(".".join(names[:-1]), place), names[-1]) if names[1:] else ("name", names[0])
    return ("library", whole, other, whole)


@per_file
def _packages(unit: Node) -> list[str]:
    """The packages that a file sees into, from the outside in. A package object's members are its package's."""
    clauses = children(unit, "package_clause", "package_object")
    has_other_code = len(clauses) + len(children(unit, "import_declaration")) < len(parts(unit))
    found = [""]
    for clause in clauses:
        if clause.type == "package_clause" or not has_other_code:
            found.append(f"{found[-1]}.{text(field(clause, 'name'))}".lstrip("."))
    return found[1:] or found
