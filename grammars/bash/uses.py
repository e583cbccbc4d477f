"""Tell what a name is doing in a shell script."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars.readers import ancestors
from myc.grammars.rules import Read, text
from myc.grammars.uses import Meant, UseRules

if TYPE_CHECKING:
    from tree_sitter import Node


def _variable(node: Node, word: str, read: Read) -> Meant | None:
    function = next(ancestors(node, ("function_definition",)), None)
    is_local = re.search(rf"\b(?:local|declare|typeset)\b[^\n;]*?[ \t]{re.escape(word)}\b", text(function))
    return [] if is_local else None


USES = UseRules(
    written=("variable_assignment.name", "unset_command", "for_statement.variable", "postfix_expression"),
    # A variable is read inside double quotes, and its `$` is no part of its name.
    not_code=rb"(?<!\S)#.*|'[^'\n]*'|\$",
    words={"variable_name": _variable},
)
