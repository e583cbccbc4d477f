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
        if (inside := inner_declarator(node)) is None:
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


def inner_declarator(node: Node) -> Node | None:
    if inside := field(node, "declarator"):
        return inside
    return next((part for part in parts(node) if part.type.endswith(("declarator", "identifier", "_name"))), None)


def parameters_of(declarator: Node) -> Node | None:
    """Those of a conversion lie inside its name, as in `A::operator bool() const`."""
    name, parameters, _ = declared(declarator)
    if parameters is None and name.type in ("operator_cast", "qualified_identifier"):
        inside = field(qualified(name)[1], "declarator")
        while inside and not (parameters := field(inside, "parameters")):
            inside = inner_declarator(inside)
    return parameters


def function_name(node: Node) -> str:
    """An operator's name is the same however it is spaced."""
    name = text(node)
    if not name.startswith("operator"):
        return name
    return re.sub(r"\s+(?!\w)|(?<!\w)\s+", "", name.partition("(")[0] if node.type == "operator_cast" else name)


def is_in_a_body(declaration: Node) -> bool:
    around = declaration.parent
    while around and around.type.startswith(("preproc_", "case_", "labeled_")):
        around = around.parent
    return around is not None and around.type == "compound_statement"
