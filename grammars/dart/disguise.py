"""Show the parser the syntax of Dart 3 that its grammar lacks."""

from __future__ import annotations

from myc.grammars.stand_ins import StandIn, as_name, as_spaces, with_stand_ins

_NOT_CODE = rb"""//.*|/\*[\s\S]*?\*/|'''[\s\S]*?'''|\"\"\"[\s\S]*?\"\"\"|'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
_STAND_INS: tuple[StandIn, ...] = (
    (rb"^(library\s*;)", as_spaces),
    # An element that is left out if it is null, as in `[?a]`.
    (rb"[\[{,:]\s*+(\?)(?=[\w(\"])", as_spaces),
    (rb"\b(\d++_[\d_]++)", lambda written: written.replace(b"_", b"0")),
    (rb"^[ \t]*+((?!default)\w++:)\s*+(?:for|while|do)\b", as_spaces),
    # `.red` is a member of whichever type is expected. It is shown as a name that nothing defines.
    (rb"(?:[=(\[,:]|=>|\breturn|\bcase|\s\?\??\s)\s*+(\.)(?=[a-zA-Z_])", as_name),
)


def disguise(source: bytes) -> bytes:
    return with_stand_ins(source, _NOT_CODE, _STAND_INS)
