"""Show the parser the syntax of newer versions of Zig as syntax that it knows."""

from __future__ import annotations

from myc.grammars.not_code import QUOTED
from myc.grammars.stand_ins import StandIn, as_name, as_spaces, spelled, with_stand_ins

_NOT_CODE = rb"//.*|\\\\.*|" + QUOTED
_NEW = rb"(?:const|var) \w++(?:: (?:[^,=;{\n]|\{[^}\n]*+\})++)?"
_TARGET = rb"(?:%b|[\w.]++)" % _NEW
_STAND_INS: tuple[StandIn, ...] = (
    # `const a, var b = pair;` declares only its first name. Bare names on several lines are an enum's members.
    (rb"^[ \t]*+%b((?:,\s++%b){1,16}) ?=" % (_NEW, _TARGET), as_spaces),
    (rb"^[ \t]*+[\w.]++((?:, %b){1,16}) =(?![=>])" % _TARGET, as_spaces),
    # The label of a `switch`.
    (rb"(?:^[ \t]*+|[=|] |(?:return|catch|orelse|else) )(\w++: )switch\b", as_spaces),
    # `continue :label value` goes on with that `switch`.
    (rb"\b(continue) :\w++ (?!;)", spelled(b"break")),
    # These were keywords once.
    (rb"\b(async|await)(?=[(.,:;)])", as_name),
)


def disguise(source: bytes, root: object) -> bytes:
    return with_stand_ins(source, _NOT_CODE, _STAND_INS)
