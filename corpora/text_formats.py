"""Find the sections of settings files and of prose, by their headings and their indentation."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import basename, splitext

_FORMATS = {
    ".yaml": "yaml", ".yml": "yaml", ".json": "json", ".toml": "toml", ".ini": "ini", ".cfg": "ini", ".xml": "xml",
    ".css": "css", ".md": "markdown", ".markdown": "markdown", ".rst": "rst",
}  # fmt: skip
# Tools write these, so nobody anchors a note in them.
_LOCK_FILES = ("package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "packages.lock.json")
PROSE_FORMATS = ("markdown", "rst")

_TABLE_HEADER = re.compile(r"\[\[?[^\[\],]+\]\]?\s*(#.*)?")
_MARKED_HEADING = re.compile(r"(#{1,6}) +\S")
_UNDERLINE = re.compile(r"([-=~^*+])\1{2,}\s*")


def format_of(path: str) -> str | None:
    return None if basename(path) in _LOCK_FILES else _FORMATS.get(splitext(path)[1].lower())


def sections(format_name: str, lines: list[str]) -> dict[int, int]:
    """The last line of each section, by its first. Lines count from 1."""
    if format_name in PROSE_FORMATS:
        return _under_headings(list(_prose_headings(lines)), lines)
    if format_name in ("toml", "ini"):
        headers = [(number, 1) for number, line in enumerate(lines, 1) if _TABLE_HEADER.fullmatch(line)]
        return _under_headings(headers, lines)
    return _indented(lines)


def _prose_headings(lines: list[str]) -> Iterator[tuple[int, int]]:
    """Each heading's line and level. Underlines rank in the order in which the file first uses them."""
    underlines: list[str] = []
    is_fenced = False
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=False), 1):
        if line.lstrip().startswith("```"):
            is_fenced = not is_fenced
        elif is_fenced:
            continue
        elif marked := _MARKED_HEADING.match(line):
            yield number, len(marked[1])
        elif line[:1].strip() and _UNDERLINE.fullmatch(following):
            if following[0] not in underlines:
                underlines.append(following[0])
            yield number, underlines.index(following[0]) + 1


def _under_headings(headings: list[tuple[int, int]], lines: list[str]) -> dict[int, int]:
    found = {}
    for position, (first, level) in enumerate(headings):
        later = (number for number, other in headings[position + 1 :] if other <= level)
        last = next(later, len(lines) + 1) - 1
        while not lines[last - 1].strip():
            last -= 1
        found[first] = last
    return found


def _indented(lines: list[str]) -> dict[int, int]:
    """A line with all that is indented under it, and with the bracket that closes it."""
    found: dict[int, int] = {}
    open_lines: list[tuple[int, float]] = []
    for number, line in enumerate(lines, 1):
        text = line.lstrip()
        if not text or text.startswith("#"):
            continue
        # YAML lets the items of a list stand level with its key.
        depth = len(line) - len(text) + 0.5 * text.startswith("- ")
        while open_lines and open_lines[-1][1] >= depth:
            first, first_depth = open_lines.pop()
            if first_depth == depth and text.startswith(("}", "]", "</")):
                found[first] = number
        found.update((first, number) for first, _ in open_lines)
        open_lines.append((number, depth))
    return found
