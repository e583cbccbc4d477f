"""Write a function's signature as text that stays the same when the code is only formatted differently."""

from __future__ import annotations

import re
from collections.abc import Iterable

_SPACE_BESIDE_PUNCTUATION = r" (?!\w)|(?<!\w) "


def signature_text(parameters: Iterable[str], before: str = "", after: str = "") -> str:
    """`before(a,b)after`, with a space only where two words would otherwise run together."""
    written = f"{before}({','.join(parameters)}){after}"
    words = written.split()
    return re.sub(_SPACE_BESIDE_PUNCTUATION, "", " ".join(words)) if len(words) > 1 else words[0]
