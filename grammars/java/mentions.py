"""Find the methods that are named in strings, by the tables in `conventions.py`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.indirect import named_member
from myc.grammars.java import conventions
from myc.grammars.readers import ancestors
from myc.grammars.rules import Read, field, text

if TYPE_CHECKING:
    from tree_sitter import Node


def mentions(string: Node, read: Read) -> Iterator[tuple[Node, Expression]]:
    other_class, _, name = text(string)[1:-1].rpartition("#")
    holders = ancestors(string, ("element_value_pair", "annotation", "method_invocation"))
    holder = next(holders, None) if name.isidentifier() else None
    taker = text(field(holder, "key") or field(holder, "name")).rpartition(".")[2] if holder else ""
    if taker in conventions.NAMING_ANNOTATIONS or taker in conventions.OWN_METHOD_ELEMENTS:
        yield string, named_member(UNKNOWN if other_class else OWN_OBJECT, name)
    elif taker in conventions.TAKE_A_NAME:
        yield string, named_member(UNKNOWN, name)
