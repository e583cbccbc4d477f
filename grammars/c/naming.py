"""Name the definitions of C and C++, and the prototypes that only a skeleton asks for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.c.declarators import declared, function_name, is_in_a_body, qualified
from myc.grammars.c.defining_macros import defined_by_macro
from myc.grammars.language import Naming
from myc.grammars.rules import field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_KEYWORDS = ("if", "for", "while", "switch")
_DECLARATIONS = ("declaration", "field_declaration")
_AT_FILE_LEVEL = ("translation_unit", "declaration_list")


def naming(definition: Node, declarator: Node, owner: Node | None) -> Naming | None:
    parent = definition.parent
    is_variable = parent is not None and parent.type == "declaration" and definition == declarator
    if is_variable and parent and not _defines_globals(parent):
        return None
    whole_name, parameters, _ = declared(declarator)
    scopes, node = qualified(whole_name)
    name = function_name(node)
    if definition.type == "function_definition":
        if by_macro := defined_by_macro(definition, declarator):
            return by_macro
        if not _is_function(definition, name, parameters):
            return None
    elif definition.type in _DECLARATIONS:
        # In a body, `Lock lock(mutex);` only looks like a prototype.
        if not parameters or is_in_a_body(definition):
            return None
    elif (is_variable and parameters) or _adds_no_name(definition, declarator, name):
        return None
    # A template's parameters belong in the scope of what it declares.
    template = parent if parent and parent.type == "template_declaration" else None
    # Neither a macro nor a friend is a method of the class that it is written in.
    is_free = definition.type == "preproc_function_def" or (parent is not None and parent.type == "friend_declaration")
    kind = "function" if is_free and definition.type not in _DECLARATIONS else ""
    return Naming(node, name, ".".join(filter(None, scopes)), template, kind)


def _defines_globals(declaration: Node) -> bool:
    around = declaration.parent
    while around and around.type.startswith("preproc_"):
        around = around.parent
    if around is None or around.type not in _AT_FILE_LEVEL:
        return False
    return not any(text(part) == "extern" for part in parts(declaration) if part.type == "storage_class_specifier")


def _is_function(definition: Node, name: str, parameters: Node | None) -> bool:
    """In a body, `for_each(item) { ... }` is a macro's loop, and `else if` after an `#endif` is no definition."""
    if name in _KEYWORDS or not (parameters or name.startswith("operator")):
        return False
    return not is_in_a_body(definition)


def _adds_no_name(definition: Node, declarator: Node, name: str) -> bool:
    """`typedef struct a a` only spares the keyword, and a typedef beside a named body is captured twice."""
    typedef = declarator.parent
    if not typedef or typedef.type != "type_definition" or not (kind := field(typedef, "type")):
        return False
    tag = text(field(kind, "name")) if kind.type.endswith("_specifier") else ""
    return tag == name or bool(tag and field(kind, "body") and definition == typedef)
