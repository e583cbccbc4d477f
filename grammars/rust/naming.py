"""Name Rust's definitions."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars.language import Naming
from myc.grammars.rules import text

if TYPE_CHECKING:
    from tree_sitter import Node

# The path in `&'a mut dyn a::B<T>`. A tuple has none, and a slice or an array gives its bracket.
_OWNER = re.compile(r"(?:[&*\s]|'\w+|(?:mut|const|dyn)\b|(?:crate|self|super)::)*(\[|[\w:]*)")


def naming(definition: Node, name: Node, owner: Node | None) -> Naming | None:
    # A macro keeps its `!`, since a function or a variable may have the same name.
    suffix = "!" if definition.type == "macro_definition" else ""
    return Naming(name, text(name) + suffix, owner_name(owner))


def owner_name(written: Node | None) -> str:
    path = _OWNER.match(text(written))
    return "slice" if path and path[1] == "[" else path[1].replace("::", ".").strip(".") if path else ""
