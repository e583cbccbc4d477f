"""Name Ruby's definitions, some of which are written as symbols or paths."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.language import Naming
from myc.grammars.rules import field, text

if TYPE_CHECKING:
    from tree_sitter import Node


def naming(definition: Node, name: Node, owner: Node | None) -> Naming | None:
    if name.type == "scope_resolution":
        name, owner = field(name, "name") or name, field(name, "scope")
    is_path = owner is not None and owner.type in ("constant", "scope_resolution")
    return Naming(name, text(name).lstrip(":"), text(owner).strip(":").replace("::", ".") if is_path else "")
