"""Tell what a name is doing in JavaScript and TypeScript."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_OBJECT, UNKNOWN, Expression, is_import
from myc.grammars.javascript import contexts, conventions
from myc.grammars.javascript.annotations import read_type
from myc.grammars.per_file import per_file, source_of
from myc.grammars.readers import ancestors
from myc.grammars.rules import Read, field, parts, text
from myc.grammars.uses import Meant, UseRules, is_field, parent_type

if TYPE_CHECKING:
    from tree_sitter import Node


def _property(node: Node, word: str, read: Read) -> Meant | None:
    """Outside `a.b`, a property's name is a key, an attribute or a declaration."""
    parent = node.parent
    if parent and text(field(parent, "object")) == "this" and _is_in_options(node):
        is_assigned = is_field(parent, "left") and parent_type(parent).endswith("assignment_expression")
        return [("write" if is_assigned else "read", ("member", ("either", (OWN_OBJECT, UNKNOWN)), text(node)))]
    if parent is None or parent.type in ("member_expression", "nested_identifier"):
        return None
    if parent.type == "pair" and parent.parent:
        return [("given", ("member", contexts.expected(parent.parent, read), text(node)))]
    if parent.type == "pair_pattern":
        return _taken(parent.parent, text(node), read)
    if parent.type == "jsx_attribute" and parent.parent:
        component = read(field(parent.parent, "name"))
        return [("given", ("member", ("argument", ("call", component), 0), text(node)))]
    return []


def _is_in_options(node: Node) -> bool:
    """Vue and Pinia merge their groups of options into one `this`, which then has more than its own literal shows."""
    return _has_getter_groups(node) and not any(ancestors(node, ("class_body",)))


@per_file
def _has_getter_groups(root: Node) -> bool:
    return re.search(rf"\b(?:{'|'.join(conventions.GETTER_GROUPS)}): ?\{{".encode(), source_of(root)) is not None


def _shorthand(node: Node, word: str, read: Read) -> Meant:
    """`{ a }` reads a variable, and gives its value to a property."""
    owner = contexts.expected(node.parent, read) if node.parent else UNKNOWN
    return [("read", ("name", text(node))), ("given", ("member", owner, text(node)))]


def _shorthand_pattern(node: Node, word: str, read: Read) -> Meant:
    pattern = node.parent
    if pattern and pattern.type == "object_assignment_pattern":
        pattern = pattern.parent
    taken = _taken(pattern, text(node), read)
    is_assigned = parent_type(pattern) == "assignment_expression"
    return [*taken, ("write", ("name", text(node)))] if is_assigned else taken


def _taken(pattern: Node | None, name: str, read: Read) -> Meant:
    source = _destructured(pattern, read)
    return [("import" if is_import(source) else "read", ("member", source, name))]


def _destructured(pattern: Node | None, read: Read) -> Expression:
    """The value that a pattern takes apart."""
    holder = pattern.parent if pattern else None
    if pattern is None or holder is None:
        return UNKNOWN
    if declared := field(holder, "type"):
        return read_type(declared)
    if holder.type == "pair_pattern":
        return ("member", _destructured(holder.parent, read), text(field(holder, "key")))
    if holder.type == "for_in_statement":
        return ("item", read(field(holder, "right")))
    if holder.type in ("variable_declarator", "assignment_expression"):
        return read(field(holder, "value") or field(holder, "right"))
    listed = holder if holder.type == "formal_parameters" else holder.parent
    if listed and listed.type == "formal_parameters" and listed.parent:
        index = parts(listed).index(pattern if listed == holder else holder)
        return ("argument", ("call", contexts.expected(listed.parent, read)), index)
    return UNKNOWN


def _identifier(node: Node, word: str, read: Read) -> Meant | None:
    """`export { a }` passes on a name of the file's own."""
    parent = node.parent
    if parent and parent.type == "export_statement":
        return [("import", ("name", text(node)))]
    if parent and parent.type == "nested_type_identifier" and is_field(node, "module"):
        return [("type", ("name", text(node)))]
    return None


def _key_of(name: Node) -> Node | None:
    holder = name.parent.parent if name.parent and name.parent.type == "pair" and is_field(name, "key") else None
    while holder and holder.type in ("object", "as_expression", "parenthesized_expression"):
        holder = holder.parent
    # With a declared type, the keys are that type's members.
    is_untyped = holder is not None and holder.type == "variable_declarator" and not field(holder, "type")
    return field(holder, "name") if holder and is_untyped else None


def _is_written(node: Node) -> bool:
    parent = node.parent
    if parent and parent.type == "for_in_statement":
        return field(parent, "kind") is None
    return parent is None or parent.type != "unary_expression" or text(field(parent, "operator")) == "delete"


USES = UseRules(
    written=(
        *("assignment_expression.left", "augmented_assignment_expression.left", "update_expression"),
        *("unary_expression", "for_in_statement.left"),
    ),
    patterns=(
        *("parenthesized_expression", "non_null_expression", "array_pattern", "object_pattern", "rest_pattern"),
        *("pair_pattern.value", "assignment_pattern.left"),
    ),
    is_written=_is_written,
    imports=("import_statement", "export_clause", "namespace_export"),
    members=("enum_body", "enum_assignment.name"),
    global_declarations=(".d.ts",),
    key_of=_key_of,
    words={
        "identifier": _identifier,
        "property_identifier": _property,
        "shorthand_property_identifier": _shorthand,
        "shorthand_property_identifier_pattern": _shorthand_pattern,
    },
)
