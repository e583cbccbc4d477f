"""Valid Python that the grammar lacks, and what the parser is shown in its place."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars.not_code import QUOTED, TRIPLE_QUOTED
from myc.grammars.stand_ins import StandIn, as_name, spelled, with_stand_ins

if TYPE_CHECKING:
    from tree_sitter import Node

# What lies between two square brackets, nested up to four deep.
_BRACKETED = rb"(?:[^\[\]]|\[(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])*+\])*+"


def _defaults_as_bounds(written: bytes) -> bytes:
    """`[T = int]` is shown as `[T : int]`, and `[*Ts = *tuple[int]]` as `[*Ts : -tuple[int]]`."""
    return re.sub(rb"(=\s*)\*", rb"\1-", written).replace(b"=", b":")


_STAND_INS: list[StandIn] = [
    (rb"\b(?:def|class|type) \w+\[(" + _BRACKETED + rb")\]", _defaults_as_bounds),
    (rb"^[ \t]*lazy( )(?:import|from) ", spelled(b";")),
    # Unpacking a literal in a tuple without parentheses, and unpacking in a comprehension.
    (rb"(?:[=,]|\breturn|\byield|\bin) (\*)[\[({\"']", spelled(b"-")),
    (rb"[\[({](\*\*?)[\w.]+(?:\([^()\n]*\)|\[[^\[\]\n]*\])? for ", spelled(b"-")),
    # In an f-string, `{a:=^10}` pads with equals signs.
    (rb"\{[\w.]*:(=)[<^>]", as_name),
]


def _with_tabs(written: bytes) -> bytes:
    """A tab counts as eight spaces. A comment is dropped, since it too may be indented less."""
    return re.sub(rb"[^\n]", b"\t", written)


_NOT_CODE = b"|".join((TRIPLE_QUOTED, TRIPLE_QUOTED.replace(b'"', b"'"), QUOTED, rb"#.*"))
# Within brackets, the grammar ends a block at a line that is indented less, if the line before ends in an operator.
_CONTINUED_LINE: StandIn = (
    rb"(?:(?<!import )\*|(?<![.\d])\.|[-+/%@|&^<>=]|\b(?:and|or|not|in|is|if|else)) *+\n([ \n]++)",
    _with_tabs,
)


def disguise(source: bytes, root: Node) -> bytes:
    return with_stand_ins(with_stand_ins(source, None, _STAND_INS), _NOT_CODE, [_CONTINUED_LINE])
