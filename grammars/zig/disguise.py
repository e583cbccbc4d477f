"""Show the parser the syntax of newer versions of Zig as syntax that it knows."""

from __future__ import annotations

from myc.grammars.stand_ins import StandIn, as_name, as_spaces, with_stand_ins

_NOT_CODE = rb"""//.*|\\\\.*|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_TARGET = rb"(?:(?:const|var) )?[\w.]++(?:: [^,=\n]+)?"
_STAND_INS: tuple[StandIn, ...] = (
    # `const a, var b = pair;` declares only its first name.
    (rb"^[ \t]*+" + _TARGET + rb"((?:,\s++" + _TARGET + rb"){1,16}) =(?!=|>)", as_spaces),
    # The label of a `switch`.
    (rb"(?:^[ \t]*+|[=|] |(?:return|catch|orelse|else) )(\w++: )switch\b", as_spaces),
    # These were keywords once.
    (rb"\b(async|await)(?=[(.,:;)])", as_name),
)


def disguise(source: bytes) -> bytes:
    return with_stand_ins(source, _NOT_CODE, _STAND_INS)
