"""Read the commands of shell scripts, and find the scripts that they source."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import UNKNOWN, Expression
from myc.grammars.included import IncludedFiles
from myc.grammars.rules import Link, Located, Read, Rules, field, text

if TYPE_CHECKING:
    from tree_sitter import Node

# Whatever sourced this script may have defined any function, so an unknown command stays possible.
_CALLER = ""


class _Scripts(IncludedFiles):
    def locate(self, specifier: str, importer: str) -> Located:
        return super().locate(specifier, importer) or None


def _links(node: Node, read: Read) -> Iterator[Link]:
    if node.type == "program":
        yield Link("import", "*", ("module", _CALLER))
        return
    # Of `"$(dirname "$0")/lib.sh"`, only what follows the last expansion is known.
    written = re.sub(r"[\"']", "", text(field(node, "argument")))
    if path := re.fullmatch(r"(?:.*(?:[})`]|\$\w+)/)?([\w.@+-][\w./@+ -]*)", written, re.DOTALL):
        yield from (Link("import", "*", ("module", path[1])), Link("export", "*", ("module", path[1])))


def _word(node: Node, read: Read) -> Expression:
    return ("name", word) if re.fullmatch(r"[^\W\d][\w:.-]*", word := text(node)) else UNKNOWN


RULES = Rules({"word": _word}, {}, _links, _Scripts)
