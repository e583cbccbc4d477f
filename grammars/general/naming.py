"""Find the name of a definition, in a grammar of which nothing else is known."""

from __future__ import annotations

import re

from tree_sitter import Node

from myc.grammars.language import Naming
from myc.grammars.rules import text

# A name with its owners, as in `Shop.Cart:total`. It may hold the marks that Lisps and shells allow.
_NAME = re.compile(r"(?:(?P<owner>[\w.:]+?)(?:::|[.:]))?(?P<name>[^\s()\[\]{},;.:\"`]+)")
# These languages allow a dot inside a plain name.
_DOTTED = re.compile(r"[\w./-]+")


def naming(definition: Node, name: Node, owner: Node | None) -> Naming | None:
    """The general patterns capture the definition itself as its name."""
    found = _name_in(definition) if name == definition else name
    if found is None:
        return None
    written = text(found).strip('"`')
    if found.named_child_count and (parts := _NAME.fullmatch(written)):
        return Naming(found, parts["name"], text(owner) or re.sub(":+", ".", parts["owner"] or ""))
    is_name = _DOTTED.fullmatch(written) or _NAME.fullmatch(written)
    return Naming(found, written.replace("::", "."), text(owner)) if is_name else None


def _name_in(definition: Node) -> Node | None:
    if name := definition.child_by_field_name("name"):
        return name
    # In the grammars that descend from C's, the name is the innermost declarator.
    declarator = None
    while inner := (declarator or definition).child_by_field_name("declarator"):
        declarator = inner
    return declarator
