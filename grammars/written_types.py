"""Read a type that the parser saw only as text: a quoted annotation, or one in a documentation comment."""

from __future__ import annotations

import re
from collections.abc import Callable

from myc.grammars.expressions import UNKNOWN, Expression
from myc.grammars.rules import DEEPEST_EXPRESSION

# Makes a type from a name and its arguments.
Named = Callable[[str, list[Expression]], Expression]

_CLOSERS = {"[": "]", "<": ">"}
# Quotes, and the marks by which JSDoc says that a value may be missing.
_IGNORED = "\"'?!="


def read_written_type(written: str, named: Named) -> Expression:
    """Names, arguments, unions and `T[]` cover nearly all that are written. Anything else is unknown."""
    tokens = [token for token in re.findall(r"\.\.\.|[\w$]+(?:\.[\w$]+)*|\S", written) if token not in _IGNORED]
    tokens.reverse()
    try:
        found = _union(tokens, named, 0)
    except (IndexError, ValueError):
        return UNKNOWN
    return UNKNOWN if tokens else found


def _union(tokens: list[str], named: Named, depth: int) -> Expression:
    if depth > DEEPEST_EXPRESSION:
        raise ValueError
    choices = [_single(tokens, named, depth + 1)]
    while _take(tokens, "|"):
        choices.append(_single(tokens, named, depth + 1))
    return ("either", tuple(choices)) if len(choices) > 1 else choices[0]


def _single(tokens: list[str], named: Named, depth: int) -> Expression:
    token = tokens.pop()
    if token in "([":
        inside = _list(tokens, ")" if token == "(" else "]", named, depth)
        found = inside[0] if token == "(" else UNKNOWN
    elif token == "..." or re.match(r"[\w$]", token):
        _take(tokens, ".")
        is_applied = bool(tokens) and tokens[-1] in _CLOSERS and tokens[-2] != "]"
        found = named(token, _list(tokens, _CLOSERS[tokens.pop()], named, depth) if is_applied else [])
    else:
        raise ValueError
    if tokens[-2:] == ["]", "["]:
        del tokens[-2:]
        return ("sequence", found)
    return found


def _list(tokens: list[str], closer: str, named: Named, depth: int) -> list[Expression]:
    found = []
    while not _take(tokens, closer):
        found.append(_union(tokens, named, depth))
        _take(tokens, ",")
    return found


def _take(tokens: list[str], token: str) -> bool:
    return tokens[-1:] == [token] and bool(tokens.pop())
