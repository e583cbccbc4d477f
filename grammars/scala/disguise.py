"""Show the parser the syntax of Scala 3 that its grammar lacks."""

from __future__ import annotations

from myc.grammars.not_code import DOUBLE_QUOTED, SLASH_COMMENTS, TRIPLE_QUOTED
from myc.grammars.stand_ins import StandIn, as_name, spelled, with_stand_ins

_NOT_CODE = b"|".join((SLASH_COMMENTS, TRIPLE_QUOTED, DOUBLE_QUOTED))
_GIVEN = rb"\bgiven [^\n={}]{1,300}?"


def _without_braces(written: bytes) -> bytes:
    return written[:-1].replace(b"{", b" ", 1) + b" "


_STAND_INS: tuple[StandIn, ...] = (
    # An enum takes no modifier. Its keyword moves to the left, since indentation counts.
    (rb"\b((?:private|protected)(?:\[\w++\])? enum)\b", spelled(b"enum")),
    # The body of `given A with { ... }` is taken for a part of its type. Indentation alone shows it, or else `new`.
    (rb"^(([ \t]*+)(?:\w++ ){0,3}" + _GIVEN + rb" with \{[ \t\r]*+\n(?:\2[ \t].*+\n|\r?\n)*+\2\})", _without_braces),
    (_GIVEN + rb"( with )\{(?= *+\S)", spelled(b"=new")),
    # `given [T: A] => B[T]` is shown in its older form.
    (rb"\bgiven \[[^\n=]{0,200}\]( =>)", spelled(b":")),
    # This is a keyword only where it closes a block.
    (rb"^[ \t]*+(end)\b(?![ \t]++(?:\w++|\S++)[ \t]*+$)", as_name),
)


def disguise(source: bytes, root: object) -> bytes:
    return with_stand_ins(source, _NOT_CODE, _STAND_INS)
