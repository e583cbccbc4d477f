"""Name Rust's definitions."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars.language import Naming
from myc.grammars.rules import text

if TYPE_CHECKING:
    from tree_sitter import Node

# The path in `&'a mut dyn a::B<T>`. A tuple or a slice has none.
_OWNER = re.compile(r"(?:[&*\s]|'\w+|(?:mut|const|dyn)\b|(?:crate|self|super)::)*([\w:]*)")


def naming(definition: Node, name: Node, owner: Node | None) -> Naming | None:
    # A macro keeps its `!`, since a function or a variable may have the same name.
    suffix = "!" if definition.type == "macro_definition" else ""
    path = _OWNER.match(text(owner))
    return Naming(name, text(name) + suffix, path[1].replace("::", ".").strip(".") if path else "")
