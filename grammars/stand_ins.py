"""Build a language's disguise from a table of patterns, each with the text that stands in for what it finds."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

# A pattern, and what the parser sees in the place of its first group. That is made from the group's text, and has
# its length and its line breaks.
StandIn = tuple[bytes, Callable[[bytes], bytes]]


def with_stand_ins(source: bytes, not_code: bytes | None, stand_ins: Iterable[StandIn]) -> bytes:
    """`not_code` finds strings and comments. The patterns see a string as a row of quotes, and a comment as spaces.

    It is None where no pattern can tell those from code. A stand-in must then do no harm in either.
    """
    code = masked(source, not_code) if not_code else source
    shown = bytearray(source)
    for pattern, stand_in in stand_ins:
        for found in re.finditer(pattern, code, re.MULTILINE):
            start, end = found.span(1)
            shown[start:end] = stand_in(source[start:end])
    return bytes(shown)


def masked(source: bytes, not_code: bytes) -> bytes:
    return re.sub(not_code, _masked, source)


def spelled(replacement: bytes) -> Callable[[bytes], bytes]:
    """This text, and spaces for the rest."""
    return lambda written: replacement + as_spaces(written[len(replacement) :])


def as_spaces(written: bytes) -> bytes:
    return _filled(written, b" ")


def as_name(written: bytes) -> bytes:
    return _filled(written, b"x")


def as_comment(written: bytes) -> bytes:
    """Unlike spaces, a comment is a node. The language's `shape.scm` tells it from a real one by its text."""
    if len(written) < len(b"/**/") or b"\n" in written[:2] + written[-2:]:
        return as_spaces(written)
    return b"/*" + as_spaces(written[2:-2]) + b"*/"


def _masked(found: re.Match[bytes]) -> bytes:
    return _filled(found[0], b" " if found[0].startswith((b"//", b"/*", b"#")) else b'"')


def _filled(written: bytes, filler: bytes) -> bytes:
    return re.sub(rb"[^\n]", filler, written)
