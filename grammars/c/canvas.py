"""A C or C++ file while it is being rewritten for the parser. No byte ever changes its position."""

from __future__ import annotations

import re

Stretch = tuple[int, int]

# Each alternative starts with a plain character, which lets the engine skip ahead quickly.
_COMMENT_OR_LITERAL = re.compile(
    rb"""//(?:[^\n\\]++|\\[\s\S]?)*+|/\*[\s\S]*?(?:\*/|\Z)|"(?<=R")([^\s()\\"]{0,16})\([\s\S]*?(?:\)\1"|\Z)|"""
    rb""""(?:[^"\\\n]++|\\[\s\S])*+"|'(?<![0-9a-fA-F]')(?:\\.|[^'\\\n]){1,8}'"""
)
_DIRECTIVE = re.compile(rb"#[ \t]*(\w*)(?:[^\n\\]++|\\[\s\S]?)*+")
_BRACKETS = {pair[0]: re.compile(b"[%b]" % re.escape(pair)) for pair in (b"()", b"{}", b"[]")}
_CODE = re.compile(rb"\S")
_ALL_BUT_LINE_BREAKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
# Real code passes each bracket a few times in search of partners. Past this many steps for each byte, the search
# gives up, and the rest of the file is parsed as it is written.
_STEPS_PER_BYTE = 4
SPACE = frozenset(b" \t\n\r\f")


class Canvas:
    def __init__(self, source: bytes) -> None:
        self.source = source
        # What the parser will see.
        self.shown = bytearray(source)
        # The source with its comments blanked, and each literal turned into a row of quotes.
        self.plain = _COMMENT_OR_LITERAL.sub(_masked, source)
        self.directives = [found for found in _DIRECTIVE.finditer(self.plain) if self.starts_line(found.start())]
        # The same without directives, and with every change so far.
        self.code = bytearray(self.plain)
        for directive in self.directives:
            start, end = directive.span()
            self.code[start:end] = b" " * (end - start)
        # The stretches in which the parser will not see the calls and names.
        self.hidden: list[Stretch] = []
        # The branches after `#if 0`, which often hold no code at all.
        self.disabled: list[Stretch] = []
        # The braces of each function's body, and those of each class.
        self.bodies: list[Stretch] = []
        self.classes: list[Stretch] = []
        # Each declaration that needed a closer look, up to its `;` or `{`, with whether it is in a class.
        self.heads: dict[Stretch, bool] = {}
        self._steps_left = _STEPS_PER_BYTE * len(source)

    def blank(self, start: int, end: int) -> None:
        """Comments and directives within the stretch stay as they are."""
        if self.code[start:end] == self.shown[start:end]:
            self.put(start, self.source[start:end].translate(_ALL_BUT_LINE_BREAKS))
            return
        for position in range(start, end):
            if self.code[position] not in SPACE and self.source[position] != ord("\n"):
                self.put(position, b" ")

    def blank_directive(self, start: int, end: int) -> None:
        self.shown[start:end] = self.source[start:end].translate(_ALL_BUT_LINE_BREAKS)

    def hide(self, start: int, end: int) -> None:
        """Blank a stretch whose calls still count."""
        self.blank(start, end)
        self.hidden.append((start, end))

    def show_as(self, start: int, end: int, mark: bytes) -> None:
        """Hide a stretch behind one character."""
        written = self.code[start:end]
        self.hide(start, end)
        if written.strip():
            self.put(start + len(written) - len(written.lstrip()), mark)

    def put(self, position: int, text: bytes) -> None:
        self.shown[position : position + len(text)] = self.code[position : position + len(text)] = text

    def put_between(self, start: int, end: int, mark: bytes) -> bool:
        """Put one character into the white space between two tokens, if there is room."""
        for position in range(start, end):
            if self.shown[position] in b" \t":
                self.put(position, mark)
                return True
            if self.shown[position] != ord("\n"):
                break
        if start < end and self.shown[end - 1] in b" \t":
            self.put(end - 1, mark)
            return True
        return False

    def closing(self, opening: int) -> int:
        """The position of the bracket that closes the one at `opening`, or -1."""
        code, depth = self.code, 0
        opener = code[opening]
        for bracket in _BRACKETS[opener].finditer(code, opening):
            self._steps_left -= 1
            if self._steps_left < 0:
                break
            depth += 1 if code[bracket.start()] == opener else -1
            if depth == 0:
                return bracket.start()
        return -1

    def before(self, position: int) -> int:
        """The position of the last character of code before this one, or -1."""
        position -= 1
        while position >= 0 and self.code[position] in SPACE:
            position -= 1
        return position

    def after(self, position: int) -> int:
        """The position of the first character of code from this one on."""
        found = _CODE.search(self.code, position)
        return found.start() if found else len(self.code)

    def starts_line(self, position: int) -> bool:
        return not self.plain[self.plain.rfind(b"\n", 0, position) + 1 : position].strip()


def _masked(found: re.Match[bytes]) -> bytes:
    return (b" " if found[0][0] == ord("/") else b'"') * len(found[0])
