"""Take apart the declarators of C and C++, in which the name lies at the centre of its type."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from myc.grammars.rules import field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node


class Declared(NamedTuple):
    name: Node
    # The parameters, where the name is a function's and not a pointer to one.
    parameters: Node | None
    # The pointers and arrays around the declared type, or around a function's result.
    indirections: int


def declared(node: Node) -> Declared:
    parameters, indirections = None, 0
    while node.type.endswith("_declarator") and node.type != "structured_binding_declarator":
        if node.type.endswith(("pointer_declarator", "array_declarator")):
            parameters, indirections = None, indirections + 1
        elif node.type.endswith("function_declarator"):
            parameters = field(node, "parameters")
        unnamed = (part for part in parts(node) if part.type.endswith(("declarator", "identifier", "_name")))
        if (inside := field(node, "declarator") or next(unnamed, None)) is None:
            break
        node = inside
    return Declared(node, parameters, indirections)


def qualified(node: Node) -> tuple[list[str], Node]:
    """Split `a::B<T>::f<U>` into the names `a`, `B` and the node `f`. A leading `::` gives an empty name."""
    scopes = []
    while inside := field(node, "name") or (next(iter(parts(node)), None) if node.type == "dependent_name" else None):
        if node.type == "qualified_identifier":
            scopes.append(re.sub(r"<.*", "", text(field(node, "scope")), flags=re.DOTALL).strip())
        node = inside
    return scopes, node
