"""Tell what a name is doing in C#."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.expressions import UNKNOWN, Expression
from myc.grammars.readers import ancestors, child
from myc.grammars.rules import Read, field, parts, text
from myc.grammars.uses import Meant, UseRules, is_field, parent_type

if TYPE_CHECKING:
    from tree_sitter import Node


def _identifier(node: Node, word: str, read: Read) -> Meant | None:
    """In an initializer or a pattern, a bare name is a member of the object."""
    parent = node.parent
    if parent is None or parent.parent is None:
        return None
    if parent.type == "assignment_expression" and parent_type(parent) == "initializer_expression":
        return [("write", ("member", _initialized(parent.parent, read), word))] if is_field(node, "left") else None
    if parent.type == "with_initializer" and node == parts(parent)[0]:
        return [("write", ("member", read(parts(parent.parent)[0]), word))]
    if parent.type == "subpattern" and node == parts(parent)[0]:
        return [("read", ("member", _matched(parent.parent, read), word))]
    if parent.type == "anonymous_object_creation_expression" and text(node.next_sibling) == "=":
        return []
    namespace = next(ancestors(node, ("namespace_declaration", "file_scoped_namespace_declaration")), None)
    name = field(namespace, "name") if namespace else None
    return [] if name and node.end_byte <= name.end_byte else None


def _initialized(initializer: Node, read: Read) -> Expression:
    creation = initializer.parent
    if creation and creation.type == "implicit_object_creation_expression":
        return ("instance", read(child(creation, "new")))
    return read(creation)


def _matched(clause: Node, read: Read) -> Expression:
    pattern = clause.parent
    if pattern and (written := field(pattern, "type")):
        return ("instance", read(written))
    return read(field(pattern.parent, "expression")) if pattern and pattern.parent else UNKNOWN


def _is_written(node: Node) -> bool:
    parent = node.parent
    if parent and parent.type == "argument":
        return not is_field(node, "name") and (child(parent, "out") is not None or _is_in_a_written_tuple(parent))
    return parent is None or parent.type == "assignment_expression" or child(parent, "++", "--") is not None


def _is_in_a_written_tuple(argument: Node) -> bool:
    around = argument.parent
    return around is not None and around.type == "tuple_expression" and is_field(around, "left")


USES = UseRules(
    written=("assignment_expression.left", "prefix_unary_expression", "postfix_unary_expression", "argument"),
    patterns=("parenthesized_expression", "conditional_access_expression.1"),
    is_written=_is_written,
    types=(
        *("*.type", "*.returns", "type_argument_list", "explicit_interface_specifier"),
        *("as_expression.right", "is_expression.right"),
    ),
    imports=("using_directive",),
    bases=("primary_constructor_base_type.type",),
    labels=("*.name", "labeled_statement", "goto_statement"),
    members=("enum_member_declaration.name",),
    is_property=lambda name: parent_type(name) == "property_declaration",
    words={"identifier": _identifier},
)
