"""Find the parts of a test file that are unnamed callbacks or blocks, as in `it("rounds per line", () => {`."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from myc.grammars.suites import Conventions

BlockRole = Literal["test", "group", "set-up"]

_TITLE = r"""\s*(?P<quote>['"`])(?P<title>(?:\\.|(?!(?P=quote))[^\\\n])+)(?P=quote)"""
# No opening is longer, and a minified line would take long to match.
_LONGEST_OPENING = 500


class Block(NamedTuple):
    role: BlockRole
    # For one that has no title, the words that open it.
    title: str
    start: int
    end: int


def blocks_in(lines: list[str], conventions: Conventions) -> list[Block]:
    """In source order, so that an inner one follows the one that holds it. A block is all that is indented under it."""
    openers: list[tuple[BlockRole, str, str]] = [
        ("set-up", conventions.set_up_blocks, ""),
        ("group", conventions.titled_groups, _TITLE),
        ("test", conventions.titled_tests, _TITLE),
        ("test", conventions.untitled_tests, ""),
    ]
    patterns = [(role, re.compile(f"(?:{opener}){title}")) for role, opener, title in openers if opener]
    blocks = []
    for number, line in enumerate(lines if patterns else (), 1):
        opening = line.strip()[:_LONGEST_OPENING]
        # A formatter gives a long title a line of its own.
        if opening.endswith("("):
            opening += "".join(lines[number : number + 1]).strip()[:_LONGEST_OPENING]
        for role, pattern in patterns:
            if found := pattern.match(opening):
                title = found.groupdict().get("title") or _untitled(role, opening)
                blocks.append(Block(role, title, number, _last_line_under(lines, number)))
                break
    return blocks


def holder_of(lines: list[str], line: int) -> tuple[int, int]:
    """The first and last line of what this line is indented under, which may be the whole file."""
    indent = _indent(lines[line - 1])
    for number in range(line - 1, 0, -1):
        if lines[number - 1].strip() and _indent(lines[number - 1]) < indent:
            return number, _last_line_under(lines, number)
    return 1, len(lines)


def _untitled(role: BlockRole, opening: str) -> str:
    return re.split(r"[^\w.!]", opening)[0] if role == "set-up" else opening.removesuffix("{").strip()[:80]


def _last_line_under(lines: list[str], line: int) -> int:
    indent = _indent(lines[line - 1])
    last = line
    for number in range(line + 1, len(lines) + 1):
        text = lines[number - 1]
        # A brace that opens the body may have a line of its own.
        if text.strip() not in ("", "{"):
            if _indent(text) <= indent:
                break
            last = number
    return last


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
