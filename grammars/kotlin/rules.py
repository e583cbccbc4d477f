"""What is particular to Kotlin."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import readers
from myc.grammars.kotlin import functions, interop, smart_casts, types, values
from myc.grammars.overloading import Overloading
from myc.grammars.readers import child, children
from myc.grammars.rules import Link, Read, Rules, SpecialMethods, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node


def _links(node: Node, read: Read) -> Iterator[Link]:
    if node.type == "source_file":
        imports = (header for group in children(node, "import_list") for header in children(group, "import_header"))
        starred = (_path(header) for header in imports if child(header, "wildcard_import"))
        yield from readers.file_links(".".join(_path(child(node, "package_header"))), starred)
    elif (path := _path(node)) and not child(node, "wildcard_import"):
        yield readers.import_link(path, text(child(child(node, "import_alias"), "type_identifier")))


def _path(header: Node | None) -> list[str]:
    return [text(part) for part in parts(child(header, "identifier"))]


RULES = Rules(
    values.VALUES,
    types.TYPES,
    _links,
    interop.JvmPackages,
    functions.parameters,
    values.unpack,
    open_classes=True,
    constructors=("constructor",),
    implicit_self=True,
    implied_receivers=True,
    shadowing=True,
    overloads=True,
    signature=functions.signature,
    overloading=Overloading(
        functions.arguments,
        functions.type_arguments,
        conversions=types.CONVERSIONS,
        any_type=("Object",),
        single_method_interfaces=True,
    ),
    expected=functions.expected,
    guards=smart_casts.guards,
    library_modules=("kotlin", "java"),
    special_methods=SpecialMethods(call=("invoke",), lookup=("get", "$item"), iterate=("iterator",), advance=("next",)),
    is_universal_member=frozenset({"equals", "hashCode", "toString"}).__contains__,
    accessors=interop.accessors,
    getters=interop.getters,
    kin=("java",),
)
