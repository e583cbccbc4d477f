"""Name the members of a C# class that have no name of their own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.language import Naming
from myc.grammars.rules import text

if TYPE_CHECKING:
    from tree_sitter import Node


def naming(definition: Node, name: Node, owner: Node | None) -> Naming | None:
    if name.type == "operator":
        return Naming(name, f"operator {text(name.next_sibling)}")
    if definition.type == "destructor_declaration":
        return Naming(name, f"~{text(name)}")
    return Naming(name, "get" if name.type == "=>" else text(name))
