"""Valid Java that the grammar lacks, and what the parser sees in its place."""

from __future__ import annotations

from myc.grammars.not_code import QUOTED, SLASH_COMMENTS, TRIPLE_QUOTED
from myc.grammars.stand_ins import StandIn, as_name, as_spaces, with_stand_ins

_NOT_CODE = b"|".join((SLASH_COMMENTS, TRIPLE_QUOTED, QUOTED))
_STAND_INS: tuple[StandIn, ...] = (
    (rb"^import\s+(module)\s+[\w.]+\s*;", as_spaces),
    # An annotation on the array of a variadic parameter.
    (rb"(@[\w.]+)\s*\.\.\.", as_spaces),
    (rb"\bcase\s+(final)\s", as_spaces),
    # A record pattern's type cannot be qualified.
    (rb"\b(?:case|instanceof)\s+((?:\w+\.)+)\w+\s*\(", as_spaces),
    # A label takes only one pattern.
    (rb"\bcase\s+[\w.<>]+\s+_((?:\s*,\s*[\w.<>]+\s+_)+)", as_spaces),
    # A constructor may call another after some statements.
    (rb"[;}]\s*(super|this)\s*\(", as_name),
)


def disguise(source: bytes, root: object) -> bytes:
    return with_stand_ins(source, _NOT_CODE, _STAND_INS)
