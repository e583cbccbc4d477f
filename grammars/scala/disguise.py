"""Show the parser the syntax of Scala 3 that its grammar lacks."""

from __future__ import annotations

from myc.grammars.stand_ins import StandIn, as_name, spelled, with_stand_ins

_NOT_CODE = rb'''//.*|/\*[\s\S]*?\*/|"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*+"'''
_STAND_INS: tuple[StandIn, ...] = (
    # An enum takes no modifier. Its keyword moves to the left, since indentation counts.
    (rb"\b((?:private|protected)(?:\[\w++\])? enum)\b", spelled(b"enum")),
    # This is a keyword only where it closes a block.
    (rb"^[ \t]*+(end)\b(?![ \t]++(?:\w++|\S++)[ \t]*+$)", as_name),
)


def disguise(source: bytes, root: object) -> bytes:
    return with_stand_ins(source, _NOT_CODE, _STAND_INS)
