"""Tell what a name is doing in Objective-C."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.c.uses import USES as C
from myc.grammars.expressions import OWN_OBJECT, Expression, referenced_name
from myc.grammars.objc.declared import is_instance_variable
from myc.grammars.objc.rules import property_set_by, receiver
from myc.grammars.readers import child
from myc.grammars.rules import Read, field, text
from myc.grammars.uses import Action, Meant, is_field, parent_type

if TYPE_CHECKING:
    from tree_sitter import Node

_HEADINGS = ("class_interface", "class_implementation", "protocol_declaration")


def _identifier(node: Node, word: str, read: Read) -> Meant | None:
    parent = node.parent
    if parent is None:
        return None
    if parent.type == "message_expression" and node in parent.children_by_field_name("method"):
        return _message(parent, read(node), read) if is_field(node, "method") else []
    if is_instance_variable(node) and parent.type != "property_implementation" and not _is_declared(node):
        return [(_action(node), ("member", OWN_OBJECT, name)) for name in (text(node), text(node)[1:])]
    if parent.type == "protocol_reference_list":
        return [("extends" if parent_type(parent) in _HEADINGS else "type", ("type", word))]
    if parent.type in ("class_declaration", "protocol_forward_declaration"):
        return [("import", ("type", word))]
    if parent.type == "property_implementation":
        return [("read", ("member", OWN_OBJECT, word))] if child(parent, "identifier") == node else []
    return [("read", read(parent))] if parent.type == "selector_expression" else None


def _message(message: Node, method: Expression, read: Read) -> Meant:
    """A setter writes its property."""
    meant: Meant = [("read", method)]
    if name := property_set_by(referenced_name(method) or ""):
        meant.append(("write", ("member", receiver(field(message, "receiver"), read), name)))
    return meant


def _is_declared(name: Node) -> bool:
    return is_field(name, "declarator") or parent_type(name) in ("struct_declarator", "method_parameter")


def _action(target: Node) -> Action:
    around = parent_type(target)
    is_written = around == "update_expression" or (around == "assignment_expression" and is_field(target, "left"))
    return "write" if is_written else "read"


def _field(node: Node, word: str, read: Read) -> Meant:
    access = node.parent
    if access is None or access.type != "field_expression":
        return []
    return [(_action(access), ("member", receiver(field(access, "argument"), read), word))]


USES = C._replace(
    labels=(
        *C.labels,
        *("method_declaration", "method_definition", "method_parameter", "property_attribute", "struct_declarator"),
        *("class_interface.category", "class_implementation.category"),
    ),
    words={**C.words, "identifier": _identifier, "field_identifier": _field},
)
