"""Read the commands of shell scripts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.bash.sourced import Scripts, sourced_paths
from myc.grammars.expressions import UNKNOWN, Expression
from myc.grammars.indirect import NAMED_IN_A_STRING, possible_call
from myc.grammars.rules import Link, Read, Rules, text

if TYPE_CHECKING:
    from tree_sitter import Node

# Whatever sourced this script may have defined any function, so an unknown command stays possible.
_CALLER = ""
_NAME = r"[^\W\d][\w:.-]*"


def _links(program: Node, read: Read) -> Iterator[Link]:
    yield Link("import", "*", ("module", _CALLER))
    for path in sourced_paths(program):
        yield from (Link("import", "*", ("module", path)), Link("export", "*", ("module", path)))


def _word(node: Node, read: Read) -> Expression:
    return ("name", word) if re.fullmatch(_NAME, word := text(node)) else UNKNOWN


def _quoted_commands(quoted: Node, read: Read) -> Iterator[tuple[Node, Expression]]:
    """The commands in the text that `trap`, `eval`, `bash -c` or `export -f` is given."""
    for name in re.findall(rf"(?:^|[;&|\n])[ \t]*+({_NAME})(?=[\s;&|]|$)", text(quoted).strip("'\"")):
        yield quoted, possible_call(("name", name), NAMED_IN_A_STRING)


RULES = Rules({"word": _word}, {}, _links, Scripts, implied=_quoted_commands)
