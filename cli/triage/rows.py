"""Styled text, broken into rows that fit the terminal."""

from __future__ import annotations

import re
from typing import NamedTuple

from prompt_toolkit.utils import get_cwidth

from myc.workspace.text import printable

# A style of prompt_toolkit's, and some text.
Fragment = tuple[str, str]


class Row(NamedTuple):
    fragments: list[Fragment]
    # Whether it starts a line that was added or removed.
    is_change: bool = False


BLANK = Row([])


def prose(text: str, width: int, style: str = "", lead: str = "") -> list[Row]:
    """Broken between words. `lead` starts the first row, and the others are indented as far."""
    rows: list[Row] = []
    room = max(width - get_cwidth(lead), 2)
    for line in printable(text).expandtabs(4).split("\n"):
        for part in _lines_of_words(line, room):
            for row in broken([(style, part)], room):
                rows.append(Row([("bold", " " * get_cwidth(lead) if rows else lead), *row]))
    return rows


def broken(fragments: list[Fragment], width: int) -> list[list[Fragment]]:
    """Broken wherever a row is full. The text must be printable."""
    if sum(get_cwidth(text) for _, text in fragments) <= width:
        return [fragments]
    rows: list[list[Fragment]] = [[]]
    used = 0
    for style, text in fragments:
        start = 0
        for position, character in enumerate(text):
            if used and used + get_cwidth(character) > width:
                rows[-1].append((style, text[start:position]))
                rows.append([])
                start, used = position, 0
            used += get_cwidth(character)
        rows[-1].append((style, text[start:]))
    return rows


def _lines_of_words(text: str, width: int) -> list[str]:
    """`textwrap` counts characters, and many take two cells."""
    lines = [""]
    for word in re.findall(r" *[^ ]+", text):
        if lines[-1] and get_cwidth(lines[-1] + word) > width:
            lines.append(word.lstrip(" "))
        else:
            lines[-1] += word
    return lines
