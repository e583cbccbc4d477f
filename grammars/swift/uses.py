"""Tell what a name is doing in Swift."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.expressions import UNKNOWN, Expression
from myc.grammars.readers import ancestors, child
from myc.grammars.rules import Read, field, text
from myc.grammars.swift.rules import CONDITIONAL
from myc.grammars.uses import Meant, UseRules, inside_a_flat_type, parent_type

if TYPE_CHECKING:
    from tree_sitter import Node


def _identifier(node: Node, word: str, read: Read) -> Meant | None:
    parent, before = node.parent, node.prev_sibling
    if parent is None:
        return None
    if parent.type == "value_argument_label":
        # A struct's own initializer takes its properties by their names.
        call = next(ancestors(node, ("call_expression",)), None)
        callee = call.named_child(0) if call else None
        return [("given", ("member", ("instance", read(callee)), word))] if text(callee)[:1].isupper() else []
    if text(before) == "." and parent.type in ("pattern", "prefix_expression", *CONDITIONAL):
        return [("read", ("member", _implied_type(parent, read), word))]
    if parent.type == "navigation_suffix" and (
        root := child(child(parent.parent, "key_path_expression"), "type_identifier")
    ):
        return [("read", ("member", ("instance", ("type", text(root))), word))]
    return None


def _implied_type(member: Node, read: Read) -> Expression:
    """The type that `.member` leaves out, where a `switch` or a declaration says what it is."""
    if written := child(member, "user_type") or child(child(member.parent, "type_annotation"), "user_type"):
        return read(written)
    if parent_type(member) == "switch_pattern":
        return read(field(next(ancestors(member, ("switch_statement",))), "expr"))
    return UNKNOWN


def _is_required(name: Node) -> bool:
    """A protocol's property is a getter too. One that is computed is a method already."""
    declaration = next(ancestors(name, ("property_declaration", "protocol_property_declaration")), None)
    return declaration is not None and declaration.type == "protocol_property_declaration"


USES = UseRules(
    written=("directly_assignable_expression",),
    patterns=("tuple_expression",),
    labels=("*.name", "parameter", "enum_type_parameters", "tuple_type_item", "lambda_parameter"),
    is_property=_is_required,
    words={"simple_identifier": _identifier, "type_identifier": inside_a_flat_type},
)
