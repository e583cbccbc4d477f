"""Name a test that is an unnamed callback or block by its title, as in `it("rounds per line", () => {`."""

from __future__ import annotations

import re

# The usual runners' words, and projects' own wrappers such as `browserTest`.
_OPENER = r"(?:it|test|specify|describe|context|\w+Test)(?:\.\w+)*"
_OPENING = re.compile(rf"""\s*{_OPENER}[( ]\s*(['"`])((?:\\.|(?!\1).)+)\1""")


def title_around(lines: list[str], line: int) -> tuple[int, str] | None:
    """The line and title of the innermost test that this line is indented under."""
    # Going up the file, only a line that is indented less than all those below it can hold the given line.
    least_indent = None
    for number in range(min(line, len(lines)), 0, -1):
        text = lines[number - 1]
        indent = len(text) - len(text.lstrip())
        if text.strip() and (least_indent is None or indent < least_indent):
            if opening := _OPENING.match(text):
                return number, opening[2]
            least_indent = indent
    return None
