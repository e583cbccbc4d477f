"""A definition or a file as a tree of lines, in which each line holds the lines of what it opens.

A line that only opens a body or closes brackets is no member of the tree. It follows the statement that it belongs to.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain

from myc.anchors.core.document import Span, Unit
from myc.anchors.core.extents import is_prose
from myc.anchors.core.lines.nesting import Nesting, nesting_in

# Quotes, separators and closers are left out, since a formatter changes them. Each CJK character is a token.
_TOKEN = re.compile(r"[\u2e80-\ud7ff]|[^\W\u2e80-\ud7ff]+|[-+*/%=<>!&|^~?]+|[(\[]")
_WORD = re.compile(r"\w")
_CLOSING_WORD = re.compile(r"\W*(?:end|fi|done|esac)\W*")
_HASH_COMMENT = re.compile(r"\s*#+\s")
_COMMENT_MARKS = re.compile(r"^\s*(?:/[/*!]+|\*+/?)|\*/\s*$")
# How a statement begins: its keyword, or else the name that it assigns or calls, or its key.
_HEAD = re.compile(
    r"\W*(?:else\s+|el(?:se?)?(?=if))?"
    r"(if|else|while|for|foreach|switch|match|try|catch|except|finally|return|raise|throw|yield|assert|with)\b(?!:\s+\w)"
    r"|[^=(:]*?(?<![\w-])([\w-]++)[\"'\s\]]*+(:=|[=(]|:(?!:))"
)


class Line:
    """Lines compare by identity."""

    __slots__ = (
        "end",
        "head",
        "head_end",
        "index",
        "is_comment",
        "last_index",
        "number",
        "parent",
        "rank",
        "text",
        "tokens",
    )

    def __init__(self, number: int, index: int, tokens: list[str], is_comment: bool) -> None:
        self.number = number
        self.tokens = tokens
        self.text = " ".join(tokens)
        self.is_comment = is_comment
        # Its position in the tree, and that of the last line that it holds.
        self.index = self.last_index = index
        # How many lines of code stand before it.
        self.rank = 0
        # The last line of what it opens, and the last before the body of that.
        self.end = self.head_end = number
        self.head = ""
        self.parent: Line | None = None

    @property
    def has_members(self) -> bool:
        return self.last_index > self.index

    @property
    def has_body(self) -> bool:
        return self.head_end < self.end

    def holds(self, other: Line) -> bool:
        return self.index < other.index <= self.last_index

    def ancestors(self) -> Iterator[Line]:
        line = self.parent
        while line:
            yield line
            line = line.parent

    def __repr__(self) -> str:
        return f"{self.number}: {self.text}"


class LineTree:
    def __init__(self, host: Unit, left_out: frozenset[Unit], renames: Mapping[str, str] | None = None) -> None:
        """Of a definition that is left out, only the line with its name is in the tree. `renames` respells names."""
        self.host = host
        # Zero for a file.
        self.name_line_number = _name_line_number(host)
        self.lines: list[Line] = []
        self._is_configuration = not host.document.has_grammar and not is_prose(host.document)
        nesting = nesting_in(host, left_out)
        for number in _numbers(host, left_out):
            self._read(number, nesting, renames or {})
        self._numbers = [line.number for line in self.lines]
        self._nest(nesting)

    @cached_property
    def copies(self) -> Counter[str]:
        """How many lines have each text."""
        return Counter(line.text for line in self.lines)

    @cached_property
    def lines_with(self) -> Counter[str]:
        """How many lines have each token."""
        return Counter(chain.from_iterable(set(line.tokens) for line in self.lines))

    def within(self, span: Span) -> list[Line]:
        return self.lines[bisect_left(self._numbers, span.start) : bisect_right(self._numbers, span.end)]

    def content_of(self, span: Span) -> list[Line]:
        """The lines by which a span is followed: all that `Span.code` has or, if it has none, its comments."""
        lines = self.within(span)
        return [line for line in lines if not line.is_comment or span.document.has_code(line.number)] or lines

    def name_line(self, unit: Unit) -> Line | None:
        number = _name_line_number(unit)
        return next(iter(self.within(Span(unit.document, number, number))), None)

    def children(self, parent: Line | None) -> Iterator[Line]:
        index, last = (parent.index + 1, parent.last_index) if parent else (0, len(self.lines) - 1)
        while index <= last:
            yield self.lines[index]
            index = self.lines[index].last_index + 1

    def is_key(self, line: Line) -> bool:
        """Whether the line starts an entry of a file such as YAML, JSON or TOML."""
        return self._is_configuration and line.head.endswith((":", "="))

    def after(self, line: Line) -> Line | None:
        """The next line of code that this one does not hold."""
        following = (self.lines[index] for index in range(line.last_index + 1, len(self.lines)))
        return next((each for each in following if not each.is_comment), None)

    def tokens(self, first: Line, end: int) -> list[str]:
        """The tokens of a line and of the code after it, up to the line with the number `end`."""
        rest = self.lines[first.index + 1 : bisect_right(self._numbers, end)]
        return first.tokens + [token for line in rest if not line.is_comment for token in line.tokens]

    def _read(self, number: int, nesting: Nesting, renames: Mapping[str, str]) -> None:
        document = self.host.document
        text = document.code_of(number, number)
        is_comment = not text.strip() or bool(self._is_configuration and _HASH_COMMENT.match(text))
        if is_comment:
            text = _COMMENT_MARKS.sub("", document.source_of(number, number))
        tokens = _TOKEN.findall(text)
        if text.strip() == "{" and not is_comment and not self._opens_a_body(number):
            tokens = ["{"]
        elif text.strip() == "{" and not is_comment:
            self.lines[-1].end = max(self.lines[-1].end, nesting.ends.get(number, 0))
            return
        elif not _WORD.search(text) or (document.language and _CLOSING_WORD.fullmatch(text)):
            return
        line = Line(number, len(self.lines), [renames.get(token, token) for token in tokens], is_comment)
        if not is_comment:
            line.end = min(nesting.ends.get(number, number), self.host.end)
            if head := _HEAD.match(text):
                line.head = head[1] or renames.get(head[2], head[2]) + head[3][-1]
        self.lines.append(line)

    def _opens_a_body(self, number: int) -> bool:
        """Whether a brace on a line of its own belongs to the line before it, and starts no item of a list."""
        if not self.lines or self.lines[-1].is_comment:
            return False
        return not self.host.document.code_of(number - 1, number - 1).rstrip().endswith((",", "[", "("))

    def _nest(self, nesting: Nesting) -> None:
        opened: list[Line] = []
        code_lines = 0
        for line in self.lines:
            # `} else {` ends the block before it, and is no member of that block.
            while opened and (opened[-1].end < line.number or opened[-1].end == line.number < line.end):
                opened.pop()
            line.parent = opened[-1] if opened else None
            line.rank = code_lines
            code_lines += not line.is_comment
            if line.end > line.number:
                opened.append(line)
        for line in reversed(self.lines):
            if line.parent:
                line.parent.last_index = max(line.parent.last_index, line.last_index)
            line.head_end = self._head_end(line, nesting)

    def _head_end(self, line: Line, nesting: Nesting) -> int:
        last = line
        for index in range(line.index + 1, line.last_index + 1):
            member = self.lines[index]
            if member.is_comment:
                continue
            if member.number in nesting.statements:
                return self._with_closers(last.number, member.number)
            last = member
        return line.end

    def _with_closers(self, number: int, before: int) -> int:
        """A header that is wrapped may end in a line such as `) {`."""
        document = self.host.document
        while number + 1 < before and document.code_of(number + 1, number + 1).lstrip().startswith((")", "]")):
            number += 1
        return number


def _name_line_number(unit: Unit) -> int:
    return unit.name_node.start_point[0] + 1 if unit.name_node else 0


def _numbers(host: Unit, left_out: frozenset[Unit]) -> list[int]:
    numbers = set(range(host.start, min(host.end, len(host.document.lines)) + 1))
    for unit in left_out:
        numbers.difference_update(range(_name_line_number(unit) + 1, unit.end + 1))
    return sorted(numbers)
