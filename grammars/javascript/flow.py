"""Hide Flow's types from the JavaScript parser. They are near enough to TypeScript's for that grammar to find them."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars import languages, parsing
from myc.grammars.readers import child
from myc.grammars.stand_ins import StandIn, as_spaces, spelled, with_stand_ins

if TYPE_CHECKING:
    from tree_sitter import Node

_SIGNS = re.compile(rb"@(?:no)?flow\b|^import type(?:of)? [\w{*]", re.MULTILINE)
_UNLIKE_TYPESCRIPT: list[StandIn] = [
    (rb"\b(opaque) type\b", as_spaces),
    (rb"( %checks)\b", as_spaces),
    # The variance of a property or a type parameter.
    (rb"(?:^[ \t]*+|[{|,;] ?|\bstatic )([+-])(?=\w++\??:|\[)", as_spaces),
    (rb"\b(?:class|type|interface) \w++<([+-])", as_spaces),
    # The bound of a type parameter.
    (rb"<[A-Z]\w*+(:) ", spelled(b"=")),
]
_DECLARATIONS = ("type_alias_declaration", "interface_declaration", "ambient_declaration")
_TYPES = (*_DECLARATIONS, "type_annotation", "type_arguments", "type_parameters", "implements_clause")


def without_types(source: bytes) -> bytes:
    if not _SIGNS.search(source):
        return source
    shown = bytearray(with_stand_ins(source, None, _UNLIKE_TYPESCRIPT))
    pending = [parsing.parse(languages()["tsx"], bytes(shown)).root_node]
    while pending:
        node = pending.pop()
        if _is_of_types(node):
            shown[node.start_byte : node.end_byte] = as_spaces(source[node.start_byte : node.end_byte])
        else:
            pending += node.children
    return bytes(shown)


def _is_of_types(node: Node) -> bool:
    around = node.parent.type if node.parent else ""
    if node.type == "export_statement":
        return child(node, "type", *_DECLARATIONS) is not None
    if node.type in ("type", "typeof"):
        return around in ("import_statement", "import_specifier")
    if node.type == "?":
        return around in ("optional_parameter", "public_field_definition")
    return node.type in _TYPES or (around == "as_expression" and node.prev_sibling is not None)
