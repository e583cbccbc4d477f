"""Show the parser the syntax of newer versions of Zig as syntax that it knows."""

from __future__ import annotations

import re

_TARGET = rb"(?:(?:const|var) )?[\w.]+(?:: [^,=\n]+)?"
_REWRITES = (
    # `const a, var b = pair;` declares only its first name.
    (rb"(?m)^[ \t]*" + _TARGET + rb"((?:,\s+" + _TARGET + rb")+) =(?!=|>)", b" "),
    # The label of a `switch`.
    (rb"(?m)(?:^[ \t]*|= |return )(\w+: )switch\b", b" "),
    # These were keywords once.
    (rb"\b(async|await)(?=[(.,:;)])", b"x"),
)


def disguise(source: bytes) -> bytes:
    shown = bytearray(source)
    for pattern, filler in _REWRITES:
        for found in re.finditer(pattern, source):
            shown[found.start(1) : found.end(1)] = re.sub(rb"[^\n]", filler, found[1])
    return bytes(shown)
