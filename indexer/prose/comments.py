"""Find the comments, and the paragraphs of docstrings, that give a reason."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from myc.indexer.prose.comment_syntax import Syntax, scanner
from myc.indexer.prose.reasons import gives_reason
from myc.indexer.prose.records import Piece
from myc.indexer.prose.sections import LARGEST_SIZE, USUAL_SIZE

# A comment of up to so many lines is one thought, whatever its paragraphs.
_SHORT_COMMENT = 8
# In characters. A reason such as "this is because" says little without the sentences that lead up to it.
_SHORT_OPENING = 400
_MOST_LINES_ABOVE = 300
_OPENING_MARKS = " \t/*#;%!-{(<=\"'"
_CLOSING_MARKS = " \t/*#-}>=\"'"
# Stripping every such character is quick, and does for the search. A note must keep a bracket or a quote of its own.
_OPENING_MARK = re.compile(r"""^(?:[rRuU]?(?:"{3}|'{3})|/[/*]+!?|\*+(?!\S)|#+:?|--+|;+|%+|!(?!\S)|<!--|\(\*+|\{-)""")
_CLOSING_MARK = re.compile(r"""(?:"{3}|'{3}|\*[/)]|-->|-\})$""")
_DOCUMENTING = ('"""', "'''", "/**", "///", "//!", "-- |", "(**")
# A shebang, or the name of the file's encoding.
_FOR_A_PROGRAM = re.compile(r"#!|# *(?:-\*-|(?:en)?coding[:=])")
_BEFORE_DOCSTRING = re.compile(r"\s*(?:[rRuU]|@\w*doc +(?:~[sS])?)?")
_DEFINITION = re.compile(
    r"\b(?:def\w*|class|func|fn|fun|function|sub|module|struct|enum|interface|trait|impl|type) +(?:\([^()]*\) *)?"
    r"(?:self\.)?(\w+)|^\s*(?:(?:public|private|protected|static|async)\b[^=(]*?)\b(\w+)\("
)


class _Comment(NamedTuple):
    start: int
    # Each without the marks of a comment.
    lines: list[str]
    is_documentation: bool
    # Whether code stands before it on its line.
    is_trailing: bool
    # A docstring speaks of what stands before it.
    is_docstring: bool


def reason_comments(text: str, syntax: Syntax) -> Iterator[Piece]:
    lines: list[str] = []
    for comment in _comments(text, syntax):
        for first, last in _reasons(comment):
            lines = lines or text.split("\n")
            after = comment.start + len(comment.lines) - 1
            code = lines[comment.start - 1] if comment.is_trailing else "".join(lines[after : after + 1])
            prose = "\n".join(comment.lines[first : last + 1])
            yield Piece(comment.start + first, comment.start + last, _names(lines, comment, code), prose, code[:200])


def lines_of_comments(text: str, syntax: Syntax) -> set[int]:
    """The lines that hold a comment and no code."""
    own = (comment for comment in _comments(text, syntax) if not comment.is_trailing and not comment.is_docstring)
    return {comment.start + offset for comment in own for offset in range(len(comment.lines))}


def without_marks(quoted: str, syntax: Syntax | None) -> str:
    """The words of a comment's lines. They may be only some of its lines, or follow code."""
    first = scanner(syntax).match(quoted) if syntax and "\n" not in quoted else None
    if first and first["comment"] and not first["comment"].startswith(('"""', "'''")):
        quoted = first["comment"]
    return "\n".join(map(_unmarked, quoted.split("\n"))).strip()


def _unmarked(line: str) -> str:
    return _CLOSING_MARK.sub("", _OPENING_MARK.sub("", line.strip())).strip()


def _comments(text: str, syntax: Syntax) -> Iterator[_Comment]:
    """Comments on lines of their own that follow each other count as one."""
    held: _Comment | None = None
    line, position = 1, 0
    for found in scanner(syntax).finditer(text):
        written, start = found["comment"], found.start("comment")
        if not written or (line < 3 and _FOR_A_PROGRAM.match(written)):
            continue
        line, position = line + text.count("\n", position, start), start
        before = text[text.rfind("\n", 0, start) + 1 : start]
        is_docstring = written.startswith(('"""', "'''"))
        if is_docstring:
            if not _is_docstring(text, start, before):
                continue
            is_docstring, before = "@" not in before, ""
        stripped = [each.lstrip(_OPENING_MARKS).rstrip(_CLOSING_MARKS) for each in written.rstrip().split("\n")]
        comment = _Comment(line, stripped, written.startswith(_DOCUMENTING), bool(before.strip()), is_docstring)
        follows = held is not None and held.start + len(held.lines) == line and not held.is_trailing
        if held and follows and not comment.is_trailing and held.is_documentation == comment.is_documentation:
            held.lines.extend(stripped)
            continue
        if held:
            yield held
        held = comment
    if held:
        yield held


def _is_docstring(text: str, start: int, before: str) -> bool:
    """A string that is a statement of its own, and not a value."""
    earlier = text[max(start - len(before) - 200, 0) : start - len(before)].rstrip()
    return bool(_BEFORE_DOCSTRING.fullmatch(before)) and not earlier.endswith(("(", "[", "{", ",", "=", "\\", "+"))


def _reasons(comment: _Comment) -> Iterator[tuple[int, int]]:
    """The first and last of the comment's lines, from 0, for each stretch that gives a reason."""
    lines = comment.lines
    paragraphs = list(_paragraphs(lines))
    is_documentation = comment.is_documentation
    found = [
        (first, last)
        for first, last in paragraphs
        if gives_reason(" ".join(lines[first : last + 1]), is_documentation=is_documentation)
    ]
    if found and not is_documentation and len(lines) <= _SHORT_COMMENT:
        yield paragraphs[0][0], paragraphs[-1][1]
        return
    if found and sum(map(len, lines[: found[0][0]])) <= _SHORT_OPENING:
        found[0] = (paragraphs[0][0], found[0][1])
    joined: list[tuple[int, int]] = []
    for first, last in found:
        if joined and first - joined[-1][1] <= 2 and sum(map(len, lines[joined[-1][0] : last + 1])) <= USUAL_SIZE:
            first = joined.pop()[0]
        joined.append((first, last))
    yield from joined


def _paragraphs(lines: list[str]) -> Iterator[tuple[int, int]]:
    """A tag such as `@param` starts one too."""
    for has_text, run in groupby(range(len(lines)), lambda number: bool(lines[number])):
        if not has_text:
            continue
        numbers = list(run)
        first, size = numbers[0], 0
        for number in numbers:
            if size and (lines[number].startswith(("@", ":param", ":return", ":raise")) or size > LARGEST_SIZE):
                yield first, number - 1
                first, size = number, 0
            size += len(lines[number])
        yield first, numbers[-1]


def _names(lines: list[str], comment: _Comment, code: str) -> tuple[str, ...]:
    """A guess by indentation at the definitions around a comment, which serves only to search by."""
    headings = [code]
    margin = indent(lines[comment.start - 1])
    for line in reversed(lines[max(comment.start - 1 - _MOST_LINES_ABOVE, 0) : comment.start - 1]):
        if not margin:
            break
        if line[:margin].strip() and not line.lstrip().startswith((")", "{", "#")):
            headings.append(line)
            margin = indent(line)
    found = filter(None, (_DEFINITION.search(heading[:200]) for heading in reversed(headings)))
    return tuple(each[1] or each[2] for each in found)


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())
