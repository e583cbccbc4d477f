"""Tell what a name is doing in Dart."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.dart.libraries import module_of
from myc.grammars.dart.rules import CONSTRUCTORS, MEMBER_LINKS, are_type_arguments, before
from myc.grammars.expressions import OWN_OBJECT, Expression
from myc.grammars.readers import child
from myc.grammars.rules import Read, parts, text
from myc.grammars.uses import Meant, UseRules, parent_type

if TYPE_CHECKING:
    from tree_sitter import Node

_LISTS_OF_BASES = ("superclass", "mixins", "interfaces", "mixin_declaration", "mixin_application")


def _identifier(node: Node, word: str, read: Read) -> Meant | None:
    parent, following = node.parent, text(node.next_sibling)
    if parent is None or text(node) != word:
        return None
    if parent.type in MEMBER_LINKS:
        link = parent.parent if parent.parent and parent.parent.type == "selector" else parent
        return [("write" if _is_assigned(link) else "read", read(link))]
    if parent.type == "constructor_param" or (parent.type == "field_initializer" and following == "="):
        return [("given", ("member", OWN_OBJECT, word))]
    if parent.type == "label":
        return _named_argument(parent, word, read)
    if parent.type == "object_pattern" and following == ":":
        return [("read", ("member", ("instance", read(child(parent, "type_identifier"))), word))]
    if parent_type(parent) == "object_pattern" and _is_shorthand(parent):
        return [("read", ("member", ("instance", read(child(parent.parent, "type_identifier"))), word))]
    if parent.type == "combinator" and parent.parent:
        return [("import", ("member", module_of(parent.parent), word))]
    if parent.type in CONSTRUCTORS and following == ".":
        return [("type", ("type", word))]
    if parent.type == "argument" and are_type_arguments(parent.parent):
        return [("type", ("name", word))]
    if parent.type == "qualified":
        return [("read", _qualified(node))]
    return None


def _is_shorthand(pattern: Node) -> bool:
    """`A(:b)` reads `b` into a variable of the same name."""
    colon = pattern.prev_sibling
    return colon is not None and colon.type == ":" and text(colon.prev_sibling) in ("(", ",")


def _is_assigned(link: Node) -> bool:
    if parent_type(link) == "cascade_section":
        return text(link.next_sibling).endswith("=")
    return parent_type(link) == "assignable_expression" and link.next_named_sibling is None


def _named_argument(label: Node, word: str, read: Read) -> Meant:
    """A constructor's parameter usually sets the field of its name."""
    arguments = label.parent.parent if label.parent else None
    call = arguments.parent if arguments else None
    if call is None:
        return []
    made = read(call.parent if call.type == "argument_part" and parent_type(call) == "selector" else call)
    return [("given", ("member", ("instance", made[1]), word))] if made[0] == "call" else []


def _type_identifier(node: Node, word: str, read: Read) -> Meant | None:
    parent = node.parent
    if parent is None or (parent.type in ("type_alias", "type_parameter") and parts(parent)[0] == node):
        return None
    is_base = parent.type in _LISTS_OF_BASES and text(node.next_sibling) != "."
    return [("extends" if is_base else "type", _qualified(node))]


def _qualified(name: Node) -> Expression:
    owner = before(name) if text(name.prev_sibling) == "." else None
    return ("member", _qualified(owner), text(name)) if owner else ("name", text(name))


USES = UseRules(
    written=("assignable_expression",),
    is_written=lambda node: node.next_named_sibling is None,
    imports=(),
    labels=(
        *("*.name", "break_statement", "continue_statement", "import_specification", "dotted_identifier_list"),
        *("super_formal_parameter", "typed_identifier"),
    ),
    not_labels=("annotation.name",),
    words={
        "identifier": _identifier,
        "type_identifier": _type_identifier,
        "identifier_dollar_escaped": lambda node, word, read: [("read", ("name", word))],
    },
)
