"""Tell what a name is doing in Python."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars.readers import ancestors
from myc.grammars.rules import Read, dotted, field, parts, text
from myc.grammars.uses import HASH_COMMENTS, Meant, UseRules, is_field, parent_type

if TYPE_CHECKING:
    from tree_sitter import Node


def _identifier(node: Node, word: str, read: Read) -> Meant | None:
    parent = node.parent
    if parent is None:
        return None
    if parent.type == "keyword_argument" and is_field(node, "name"):
        # The keyword in `Order(cents=1)` names a field, if the class has one and makes its own constructor.
        call = parent.parent.parent if parent.parent else None
        callee = read(field(call, "function")) if call and call.type == "call" else None
        return [("given", ("member", ("instance", callee), word))] if callee else []
    if parent.type == "keyword_pattern" and parent.parent and (pattern := parent.parent.parent):
        return [("read", ("member", ("instance", dotted(text(parts(pattern)[0]))), word))]
    if parent.type == "dotted_name" and parent_type(parent) in ("case_pattern", "class_pattern", "keyword_pattern"):
        is_captured = parent.named_child_count == 1 and parent_type(parent) != "class_pattern"
        written = (parent.text or b"")[: node.end_byte - parent.start_byte].decode()
        return [] if is_captured else [("read", dotted(written))]
    return None


def _string(node: Node, word: str, read: Read) -> Meant:
    """A string names something in an annotation, and in `__all__`."""
    for around in ancestors(node, ("type", "assignment", "augmented_assignment", "call")):
        if around.type == "type":
            if _is_literal(node):
                return []
            named = re.search(rf"(?:\w+\.)*\b{re.escape(word)}\b", text(node))
            return [("type", dotted(named[0]))] if named else []
        if around.type == "call":
            return []
        return [("import", ("name", word))] if text(field(around, "left")) == "__all__" else []
    return []


def _is_literal(string: Node) -> bool:
    generic = next(ancestors(string, ("generic_type", "subscript")), None)
    return generic is not None and text(parts(generic)[0]).endswith(("Literal", "Annotated"))


USES = UseRules(
    written=(
        *("assignment.left", "augmented_assignment.left", "delete_statement", "named_expression.name"),
        *("for_statement.left", "as_pattern_target"),
    ),
    patterns=(
        *("pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern"),
        *("expression_list", "tuple", "list", "parenthesized_expression"),
    ),
    types=("type",),
    imports=("import_statement", "import_from_statement"),
    labels=("*.name", "global_statement", "nonlocal_statement"),
    read_outside=("function_definition.parameters", "function_definition.return_type", "class_definition.superclasses"),
    not_code=rb'''"""[\s\S]*?(?:"""|\Z)|''' + rb"""'''[\s\S]*?(?:'''|\Z)|""" + HASH_COMMENTS,
    words={"identifier": _identifier, "string_content": _string},
)
