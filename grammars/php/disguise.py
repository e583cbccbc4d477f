"""Valid PHP that the grammar lacks, and what the parser is shown in its place."""

from __future__ import annotations

from myc.grammars.not_code import QUOTED, SLASH_COMMENTS
from myc.grammars.stand_ins import StandIn, as_comment, as_name, spelled, with_stand_ins

_NOT_CODE = b"|".join((QUOTED, SLASH_COMMENTS, rb"#(?!\[).*"))

_STAND_INS: tuple[StandIn, ...] = (
    (rb"\((void)\)", spelled(b"bool")),
    # Keywords that are also functions.
    (rb"(?<![\w$])(clone|enum|exit|readonly)\((?![\w\\]+&)", as_name),
    # A property that a constructor declares may be final, and may limit who sets it.
    (rb"[(,]\s*(?:public|protected) +((?:private|protected)\(set\))", as_comment),
    (rb"[(,]\s*(?:private|protected|public)(\(set\))", as_comment),
    (rb"[(,]\s*(?:(?:public|protected|readonly) +)*(final) ", as_comment),
    (rb"^[ \t]*use [^;{]*\{[^;{}]*(,)\s*\}", spelled(b"")),
    # What follows this call is data.
    (rb"\b__halt_compiler\(\);([\s\S]+)", as_comment),
)


def disguise(source: bytes, root: object) -> bytes:
    return with_stand_ins(source, _NOT_CODE, _STAND_INS)
