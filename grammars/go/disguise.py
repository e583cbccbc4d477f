"""Valid Go that the grammar lacks, and what the parser is shown in its place."""

from __future__ import annotations

from myc.grammars.not_code import QUOTED, SLASH_COMMENTS
from myc.grammars.stand_ins import StandIn, as_name, as_spaces, with_stand_ins

_NOT_CODE = b"|".join((SLASH_COMMENTS, rb"`[^`]*+`?", QUOTED))
# What may follow `new(` where that is given a type.
_A_TYPE = rb"(?:map|chan|func|struct|interface)\b|[*\[][^(){}\n]*+\)|[A-Za-z_]\w*+(?:\.\w++)?(?:\[[^()\n]*\])?\)"

_STAND_INS: list[StandIn] = [
    # `new` with a value.
    (rb"\b(new)\((?!" + _A_TYPE + rb")", as_name),
    # A method's own type parameters.
    (rb"^func \([^()\n]*+\) \w++(\[(?:[^\[\]]|\[[^\[\]]*+\])*+\])\(", as_spaces),
    # A group of one declaration, on one line.
    (rb"\b(?:const|var) ?(\([^();\n]++\))", lambda written: b" " + written[1:-1] + b" "),
]


def disguise(source: bytes, root: object) -> bytes:
    return with_stand_ins(source, _NOT_CODE, _STAND_INS)
