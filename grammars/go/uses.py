"""Tell what a name is doing in Go."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.rules import DEEPEST_EXPRESSION, Read, field, parts
from myc.grammars.uses import Meant, UseRules, is_field, parent_type

if TYPE_CHECKING:
    from tree_sitter import Node

_COLLECTIONS = ("slice_type", "array_type", "implicit_length_array_type", "map_type")


def _identifier(node: Node, word: str, read: Read) -> Meant | None:
    """The key in `T{a: 1}` is a field of a struct, but a value in a map."""
    key = node.parent
    if not (key and key.parent and key.parent.parent and key.parent.type == "keyed_element" and is_field(key, "key")):
        return None
    written = _type_of(key.parent.parent)
    if written is None or written.type in _COLLECTIONS:
        return None
    return [("given", ("member", ("instance", read(written)), word))]


def _type_of(literal: Node, depth: int = 0) -> Node | None:
    """A literal inside a collection's may leave its type out."""
    if parent_type(literal) == "composite_literal" and literal.parent:
        return field(literal.parent, "type")
    outer = literal.parent.parent if literal.parent else None
    if outer and outer.type == "keyed_element":
        outer = outer.parent
    collection = _type_of(outer, depth + 1) if outer and depth < DEEPEST_EXPRESSION else None
    item = field(collection, "element") or field(collection, "value") if collection else None
    return parts(item)[0] if item and item.type == "pointer_type" else item


def _is_written(node: Node) -> bool:
    """With `:=`, a loop declares its variables."""
    parent = node.parent
    return parent is None or all(token.type != ":=" for token in parent.children)


USES = UseRules(
    written=("assignment_statement.left", "inc_statement", "dec_statement", "range_clause.left"),
    patterns=("expression_list", "parenthesized_expression"),
    is_written=_is_written,
    labels=("*.name", "package_clause"),
    words={"identifier": _identifier},
)
