"""Tell what a name is doing in PHP."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.readers import ancestors, child
from myc.grammars.rules import Read, parts, text
from myc.grammars.uses import Meant, UseRules, is_field, parent_type

if TYPE_CHECKING:
    from tree_sitter import Node

_NAME_A_CLASS = ("class_constant_access_expression", "scoped_call_expression", "scoped_property_access_expression")


def _name(node: Node, word: str, read: Read) -> Meant | None:
    parent = node.parent
    if parent is None or parent.type == "namespace_name":
        return []
    if parent.type == "class_constant_access_expression" and node != parts(parent)[0]:
        return [("read", ("member", read(parts(parent)[0]), word))]
    if clause := next(ancestors(node, ("namespace_use_clause",)), None):
        group = child(clause.parent.parent, "namespace_name") if clause.parent else None
        prefix = text(group) if parent_type(clause) == "namespace_use_group" else ""
        package = f"{prefix}\\{text(parts(clause)[0])}".strip("\\").rpartition("\\")[0]
        return [] if is_field(node, "alias") else [("import", ("member", ("module", package), word))]
    is_constant = word.isupper() and parent.type.endswith(("_expression", "_initializer", "_statement", "argument"))
    if is_constant and parent.type not in _NAME_A_CLASS and not is_field(node, "name"):
        # The namespace's own constant, or else the global one.
        return [("read", read(node)), ("read", ("name", word))]
    return None


def _has_hooks(name: Node) -> bool:
    return child(next(ancestors(name, ("property_declaration",)), None), "property_hook_list") is not None


USES = UseRules(
    written=(
        *("assignment_expression.left", "augmented_assignment_expression.left", "update_expression"),
        *("reference_assignment_expression.left", "unset_statement"),
    ),
    patterns=("list_literal", "parenthesized_expression"),
    types=("named_type",),
    bases=("base_clause", "class_interface_clause", "use_declaration"),
    members=("enum_case.name",),
    is_property=_has_hooks,
    words={"name": _name},
)
