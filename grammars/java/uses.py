"""Tell what a name is doing in Java."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.readers import ancestors
from myc.grammars.rules import Read, field
from myc.grammars.uses import Accessor, Meant, UseRules, parent_type

if TYPE_CHECKING:
    from tree_sitter import Node


def _identifier(node: Node, word: str, read: Read) -> Meant | None:
    """A `case` names a constant in scope, or a member of the enum that is switched on."""
    if parent_type(node) == "switch_label":
        switch = next(ancestors(node, ("switch_expression",)), None)
        subject = read(field(switch, "condition") if switch else None)
        return [("read", ("name", word)), ("read", ("member", subject, word))]
    return [] if next(ancestors(node, ("package_declaration",)), None) else None


def _accessors(name: str, is_variable: bool) -> Iterator[Accessor]:
    """The methods that Kotlin writes for a property."""
    if is_variable:
        flag = re.fullmatch(r"is([^a-z].*)", name)
        stem = flag[1] if flag else name[:1].upper() + name[1:]
        yield Accessor(name if flag else f"get{stem}", "call", "read")
        yield Accessor(f"set{stem}", "call", "write")


USES = UseRules(
    accessors=_accessors,
    types=("annotation.name", "marker_annotation.name"),
    labels=("*.name", "labeled_statement", "break_statement", "continue_statement", "element_value_pair.key"),
    words={"identifier": _identifier},
)
