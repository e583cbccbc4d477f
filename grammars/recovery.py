"""Parse around a syntax error, so that one unclosed bracket does not swallow the rest of a file.

Indentation shows where statements begin even when the parser is lost. Each is tried by itself, inside
the lines that frame it, and the smallest that fail are blanked. Positions do not change.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

# How many times the file's size may be parsed in the search, and how deep into it the search goes.
EFFORT = 6
DEEPEST = 4

_CONTINUES = re.compile(rb"[)\]{}]|(?:else|elif|except|finally|catch|end|rescue|ensure|fi|done|esac)\b")
_LEADS_IN = re.compile(rb"@|#\[|/\*|\*|template\b")


def mend(source: bytes, parses: Callable[[bytes], bool]) -> bytes | None:
    """The source with its broken statements blanked, or None if that does not make it parse."""
    lines = source.split(b"\n")
    allowance = EFFORT * len(source) + 2_000

    def is_sound(numbers: list[int]) -> bool:
        nonlocal allowance
        text = b"\n".join(lines[number] for number in sorted(numbers)) + b"\n"
        allowance -= len(text)
        return allowance < 0 or parses(text)

    def faults(body: list[int], frame: list[int], depth: int) -> Iterator[int]:
        for statement in _statements(lines, body):
            if is_sound(frame + statement):
                continue
            level = _indent(lines[statement[0]])
            inside = [number for number in statement if _indent(lines[number]) > level]
            outside = [number for number in statement if _indent(lines[number]) <= level]
            found = list(faults(inside, frame + outside, depth + 1)) if inside and depth < DEEPEST else []
            is_enough = found and is_sound(frame + sorted(set(statement).difference(found)))
            yield from found if is_enough else statement

    for number in list(faults([number for number, line in enumerate(lines) if line.strip()], [], 0)):
        lines[number] = b" " * len(lines[number])
    mended = b"\n".join(lines)
    return mended if mended != source and allowance >= 0 and parses(mended) else None


def _statements(lines: list[bytes], numbers: list[int]) -> list[list[int]]:
    level = _indent(lines[numbers[0]]) if numbers else 0
    statements: list[list[int]] = []
    is_led_in = in_string = False
    for number in numbers:
        line = lines[number]
        starts = _indent(line) <= level and not in_string
        if not statements or (starts and not is_led_in and not _CONTINUES.match(line.lstrip())):
            statements.append([])
        statements[-1].append(number)
        if starts and not _CONTINUES.match(line.lstrip()):
            is_led_in = bool(_LEADS_IN.match(line.lstrip()))
        in_string ^= (line.count(b'"""') + line.count(b"'''")) % 2 == 1
    return statements


def _indent(line: bytes) -> int:
    return len(line) - len(line.lstrip())
