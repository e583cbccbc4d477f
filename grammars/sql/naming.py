"""Name SQL's definitions as they are written, without their quotes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.language import Naming
from myc.grammars.per_file import source_of
from myc.grammars.readers import children
from myc.grammars.sql.statements import Statement, statement_at
from myc.grammars.sql.tokens import Token

if TYPE_CHECKING:
    from tree_sitter import Node


def naming(definition: Node, name: Node, owner: Node | None) -> Naming | None:
    source = source_of(definition)
    statement = statement_at(source, definition.start_byte)
    if statement.defined is None:
        return None
    keyword, parts = statement.defined
    name_node, *body = children(definition, "symbol")
    # Each table has its own triggers, which are often named as their function is.
    owners = (table_of(statement)[-1:] if keyword == "trigger" else []) or parts[-2:-1]
    written_owner = "".join(written(source, each) for each in owners)
    kind = statement.defined.kind
    return Naming(name_node, written(source, parts[-1]), written_owner, kind=kind, body=next(iter(body), None))


def written(source: bytes, name: Token) -> str:
    text = source[name.start : name.end].decode(errors="replace")
    return text[1:-1] if name.kind == "quoted" else text


def table_of(statement: Statement) -> list[Token]:
    """The name after a trigger's `ON`."""
    tokens = statement.tokens
    at = next((at for at, token in enumerate(tokens.all) if token.syntax == "on"), len(tokens.all))
    return tokens.name_at(at + 1)[0]
