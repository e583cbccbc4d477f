"""Readers shared by the languages that are built of classes and packages."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from myc.grammars.expressions import Expression
from myc.grammars.rules import Link, Read, parts

if TYPE_CHECKING:
    from tree_sitter import Node

# The standard collections of Java, Kotlin, C# and Swift, whose last type argument is what they hold.
_SEQUENCES = {
    *("List", "ArrayList", "LinkedList", "Set", "HashSet", "Collection", "Iterable", "Deque", "Array"),
    *("MutableList", "MutableSet", "IEnumerable", "ICollection", "IList", "IReadOnlyList", "IReadOnlyCollection"),
}
_MAPPINGS = {
    *("Map", "HashMap", "LinkedHashMap", "TreeMap", "ConcurrentMap", "ConcurrentHashMap", "MutableMap"),
    *("Dictionary", "IDictionary", "IReadOnlyDictionary", "ConcurrentDictionary"),
}


def child(node: Node | None, *types: str) -> Node | None:
    """The first child of one of these types, for grammars that name few fields."""
    for part in node.children if node else ():
        if part.type in types:
            return part
    return None


def children(node: Node | None, *types: str) -> list[Node]:
    return [part for part in parts(node) if part.type in types]


def ancestors(node: Node, types: Collection[str]) -> Iterator[Node]:
    """The nodes of these types around a node, from the inside out."""
    around = node.parent
    while around:
        if around.type in types:
            yield around
        around = around.parent


def last_part(node: Node, read: Read) -> Expression:
    return read(parts(node)[-1] if parts(node) else None)


def generic(name: str, arguments: Sequence[Node], read: Read, plain: Expression) -> Expression:
    """A standard collection of its last argument, or else the `plain` type, whose arguments are not followed."""
    if arguments and (name in _SEQUENCES or name in _MAPPINGS):
        return ("sequence" if name in _SEQUENCES else "mapping", read(arguments[-1]))
    return plain


def bases(node: Node, written: Sequence[Expression]) -> Expression:
    """For a class captured whole as `@base`, to give its bases in the order in which they are searched.

    A class without any names itself, since no answer at all would stand for a base outside the project.
    """
    return ("either", tuple(written)) if written else ("written", node.end_byte)


def offering(name: str, value: Expression) -> Expression:
    """A receiver whose member `name` is `value`. It lets a call keep its name while it has several readings."""
    return ("record", ((name, value),))


def package_links(*visible: str) -> Iterator[Link]:
    """The links of a file that belongs to the last of these packages, and sees into all. Later ones win."""
    yield Link("package", visible[-1])
    for package in visible:
        yield Link("import", "*", ("module", package))


def file_links(package: str, starred: Iterable[Sequence[str]]) -> Iterator[Link]:
    """The links of a Java or Kotlin file, whose own package wins over those that it imports with `*`."""
    yield from (Link("import", "*", qualified(path)) for path in starred if path)
    yield from package_links(package)


def import_link(path: Sequence[str], alias: str = "") -> Link:
    owner = qualified(path[:-1]) if path[1:] else ("module", "")
    return Link("import", alias or path[-1], ("member", owner, path[-1]))


def qualified(names: Sequence[str]) -> Expression:
    """Read `java.util.Map.Entry`. By convention, the package ends where the capitals begin."""
    length = next((position for position, name in enumerate(names) if name[:1].isupper()), len(names))
    expression: Expression = ("module", ".".join(names[:length])) if length else ("type", names[0])
    for name in names[length or 1 :]:
        expression = ("member", expression, name)
    return expression
