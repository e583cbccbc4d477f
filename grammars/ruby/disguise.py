"""Valid Ruby that the grammar lacks, and what the parser is shown in its place."""

from __future__ import annotations

import re

from myc.grammars.stand_ins import StandIn, spelled, with_stand_ins

_NOT_CODE = rb""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*"""
_ENDLESS_METHOD = rb"\bdef +[\w.]+[?!]?(?:\([^()\n]*\))? += +"
_NO_KEYWORD = rb"(?!(?:if|unless|while|until|case|not|and|or|rescue|do|in)\b)"


def _as_sum(arguments: bytes) -> bytes:
    """In a sum, each argument is still read, and the name before them is still a call."""

    def operator(found: re.Match[bytes]) -> bytes:
        return found[1] or b"+"

    return b"+" + re.sub(b"(" + _NOT_CODE + rb"|\([^()]*\))|,|(?<=\w):(?= )", operator, arguments[1:])


_STAND_INS: tuple[StandIn, ...] = (
    # An endless method whose body is a call without parentheses: `def f = puts "a"`.
    (_ENDLESS_METHOD + _NO_KEYWORD + rb"[\w.@]+[?!]?( " + _NO_KEYWORD + rb"[\w\":@].*)", _as_sum),
    # A lambda's own variables are shown as parameters.
    (rb"-> *\([\w, ]+(;)", spelled(b",")),
    (rb"\bdef +[\w.]+[?!]?\([^()]*(,)\s*\)", spelled(b"")),
)


def disguise(source: bytes, root: object) -> bytes:
    return with_stand_ins(source, _NOT_CODE, _STAND_INS)
