"""An extension is no symbol: what it holds belongs to the type that it names."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.language import Naming
from myc.grammars.readers import child, children
from myc.grammars.rules import field, text

if TYPE_CHECKING:
    from tree_sitter import Node

_HOLD_PROPERTIES = ("source_file", "class_body", "enum_class_body", "protocol_body")


def naming(definition: Node, name: Node, owner: Node | None) -> Naming | None:
    body = definition.parent
    if name.type == "pattern":
        bound = child(name, "simple_identifier")
        if bound is None or body is None or body.type not in _HOLD_PROPERTIES:
            return None
        name = bound
    elif name.type == "func":
        name = name.next_sibling or name
    holder = body.parent if body and body.type == "class_body" else None
    extended = field(holder, "name") if holder and child(holder, "extension") else None
    return Naming(name, text(name), ".".join(map(text, children(extended, "type_identifier"))))
