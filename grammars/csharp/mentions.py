"""Find the methods that are named in strings, by the tables in `conventions.py`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.csharp import conventions
from myc.grammars.expressions import OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.indirect import named_member
from myc.grammars.readers import ancestors
from myc.grammars.rules import Read, field, text

if TYPE_CHECKING:
    from tree_sitter import Node


def mentions(string: Node, read: Read) -> Iterator[tuple[Node, Expression]]:
    name = text(string)[1:-1]
    call = next(ancestors(string, ("invocation_expression", "attribute")), None) if name.isidentifier() else None
    called = text(field(call, "function") or field(call, "name")).rpartition(".")[2] if call else ""
    if called in conventions.TAKE_A_NAME:
        yield string, named_member(UNKNOWN, name)
    elif called in conventions.NAMING_ATTRIBUTES:
        yield string, named_member(OWN_OBJECT, name)
