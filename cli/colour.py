"""Colour for a terminal. Commands write plain text, which is painted here once its own escapes are disarmed."""

from __future__ import annotations

import os
import re
from typing import TextIO

_BOLD, _DIM, _RED, _GREEN, _YELLOW, _CYAN = 1, 2, 31, 32, 33, 36
_ID = r"\b[ant]-[0-9a-f]{12}\b"
_PAINTS = (
    (r"\[code moved ×[\d.]+\]|(?<=  )moved(?=  )|^@@ .*", _CYAN),
    (r"\[code unverified ×[\d.]+\]|(?<=  )unverified(?=  )|^warning:?(?= )|\[possible: [^]\n]*\]", _YELLOW),
    (r"\[suspect\]", _RED),
    (r"\[code gone ×[\d.]+\]|(?<=  )gone(?=  )|^myc:|^fault(?=  )", _RED),
    (r"(?<=  )fresh(?=  )|^ok(?=  )", _GREEN),
    (rf"{_ID}|^ *… .*", _DIM),
    (r"(?<![^\s(])[^\s:(]+:\d+(?:[-:]\d+)?(?![^\s,):])", _BOLD),
)
_DIFF_PAINTS = ((r"^(?:---|\+\+\+) (?:confirmed|today|candidate) .*", _BOLD), (r"^\+.*", _GREEN), (r"^-.*", _RED))


def for_stream(text: str, stream: TextIO, *, is_diff: bool = False) -> str:
    if not text or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not stream.isatty():
        return text
    paints = (*_DIFF_PAINTS, *_PAINTS) if is_diff else _PAINTS
    pattern = re.compile("|".join(f"({pattern})" for pattern, _ in paints), re.MULTILINE)
    return pattern.sub(lambda found: f"\x1b[{paints[(found.lastindex or 1) - 1][1]}m{found[0]}\x1b[0m", text)
