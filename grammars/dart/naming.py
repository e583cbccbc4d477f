"""Name Dart's definitions. The grammar has no node for a whole function: its signature and its body are siblings."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.dart.rules import before
from myc.grammars.language import Naming
from myc.grammars.readers import child, children
from myc.grammars.rules import field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node


def naming(definition: Node, name: Node, owner: Node | None) -> Naming | None:
    if definition.type == "type_alias":
        # The name comes first in `typedef F = ...`, and last in `typedef int F(...)`.
        names = children(definition, "type_identifier")[:: 1 if child(definition, "=") else -1]
        return Naming(names[0], text(names[0])) if names else None
    if definition.type == "function_body":
        head = before(definition)
        if head is None or not head.type.endswith("_signature"):
            return None
        signature = next((part for part in parts(head) if part.type.endswith("_signature")), head)
        return _function(definition, signature, head)
    if definition.type == "declaration":
        return _function(definition, name, None)
    if name.type == "identifier":
        return Naming(name, text(name))
    variable, listed = parts(name)[0], name.parent
    declaration = listed.parent if listed and len(parts(listed)) == 1 else None
    return Naming(variable, text(variable), head=declaration if declaration and declaration.parent else None)


def _function(definition: Node, signature: Node, head: Node | None) -> Naming | None:
    """A named constructor has its last name. An extension's functions are methods of the type that it extends."""
    if signature.type == "operator_signature":
        keyword = child(signature, "operator")
        name = keyword.next_sibling if keyword else None
        written = f"operator{text(name)}"
    else:
        name = next(reversed(children(signature, "identifier")), None)
        written = text(name)
    if name is None:
        return None
    around = definition.parent
    extension = around.parent if around and around.type == "extension_body" else None
    extended = text(field(extension, "class")) if extension else ""
    body = definition if head else None
    is_getter = signature.type in ("getter_signature", "setter_signature")
    return Naming(name, written, extended if extended.isidentifier() else "", is_getter=is_getter, head=head, body=body)
