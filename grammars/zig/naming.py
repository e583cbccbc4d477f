"""Name Zig's definitions, where a type is a constant or the result of a function."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars.language import Naming
from myc.grammars.readers import child
from myc.grammars.rules import text
from myc.grammars.zig.syntax import container_of, is_alias

if TYPE_CHECKING:
    from tree_sitter import Node


def naming(definition: Node, name: Node, owner: Node | None) -> Naming | None:
    before = definition.prev_sibling
    head = before if before and before.type == "pub" else None
    if definition.type == "TestDecl":
        title = "test_" + re.sub(r"\W+", "_", text(name)).strip("_")
        return Naming(name, title, kind="function", body=child(definition, "Block"))
    if container := container_of(definition):
        is_enum = container.type == "ErrorSetDecl" or text(child(container, "ContainerDeclType")).startswith("enum")
        body = child(definition, "Block") or child(container, "{")
        return Naming(name, text(name), kind="enum" if is_enum else "struct", head=head, body=body)
    if child(definition, "FnProto"):
        # A file with fields is a struct.
        kind = "method" if child(definition.parent, "ContainerField") else ""
        return Naming(name, text(name), kind=kind, head=head, body=child(definition, "Block"))
    return None if is_alias(child(definition, "VarDecl")) else Naming(name, text(name), head=head)
