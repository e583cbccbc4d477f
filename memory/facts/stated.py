"""Find the facts that an agent states in a message."""

from __future__ import annotations

import re
from collections.abc import Iterator


def stated_in(text: str) -> Iterator[str]:
    """The lines of each closed `xs3` block. One that is quoted inside another block is only an example."""
    fence, is_ours = "", False
    lines: list[str] = []
    for line in text.replace("\r\n", "\n").split("\n"):
        found = re.fullmatch(r"\s*(`{3,}|~{3,})([^`]*)", line)
        if found and not fence:
            fence, is_ours, lines = found[1], found[2].strip().lower() == "xs3", []
        elif found and found[1].startswith(fence) and not found[2].strip():
            yield from lines if is_ours else ()
            fence = ""
        elif line.strip() and not line.lstrip().startswith("#"):
            lines.append(line.strip())
