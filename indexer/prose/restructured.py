"""The blocks of reStructuredText, and of plain text, which marks its headings in the same way.

Docutils would take a minute over a large manual, knows none of Sphinx's directives, and keeps no last lines.
"""

import re

from myc.indexer.prose.records import Block

_ADORNMENT = re.compile(r"""([-=~^"'`#*+_:.<>])\1+\s*""")
_DIRECTIVE = re.compile(r"\s*\.\. +([\w:+-]+?) ?::(?:\s+(.*)|$)")
# Two dots that start no directive, target, footnote or substitution start a comment.
_COMMENT = re.compile(r"\s*\.\.(?:\s*$| +[^_\[|\s])")
_NAMES_ITS_LANGUAGE = ("code", "code-block", "sourcecode")
_CODE_DIRECTIVES = {
    **dict.fromkeys(("doctest", "testcode", "testsetup", "testcleanup", "ipython"), "python"),
    **dict.fromkeys((*_NAMES_ITS_LANGUAGE, "parsed-literal", "testoutput", "math", "raw", "graphviz"), ""),
    "console": "console",
}
# In plain text: a line in capitals, or one that starts with a section's number.
_PLAIN_HEADING = re.compile(r"(?:\d+(?:\.\d+)*\.? +[A-Z][^.:;,]{2,60}|[A-Z][A-Z\d /&'-]{2,60}:?)\s*")


def blocks(lines: list[str], *, is_plain: bool) -> list[Block]:
    found: list[Block] = []
    # Each style of heading has the level at which it was first met.
    styles: list[str] = []
    at = 0
    while at < len(lines):
        line = lines[at]
        if not line.strip():
            at += 1
        elif heading := _heading(lines, at, is_plain):
            style, title, length = heading
            if style not in styles:
                styles.append(style)
            found.append(Block("heading", at + 1, at + length, styles.index(style) + 1, title))
            at += length
        elif _ADORNMENT.fullmatch(line) and line.strip() not in ("::", ".."):
            at += 1
        else:
            at = _add_body(lines, at, found, is_plain)
    return found


def _add_body(lines: list[str], at: int, found: list[Block], is_plain: bool) -> int:
    """Add the paragraph or the example that starts here, and return where the next may start."""
    line = lines[at]
    directive = _DIRECTIVE.match(line)
    if directive and directive[1] in _CODE_DIRECTIVES:
        end = _end_of_indented(lines, at + 1, _indent(line))
        language = (directive[2] or "") if directive[1] in _NAMES_ITS_LANGUAGE else _CODE_DIRECTIVES[directive[1]]
        found.append(Block("code", at + 1, end, language=language.strip().lower()))
        return end
    if directive and directive[1] == "toctree":
        end = _end_of_indented(lines, at + 1, _indent(line))
        found.append(Block("text", at + 1, end))
        return end
    if not (directive or is_plain) and _COMMENT.match(line):
        is_empty = line.strip() == ".." and not "".join(lines[at + 1 : at + 2]).strip()
        return at + 1 if is_empty else _end_of_indented(lines, at + 1, _indent(line))
    end = at + 1
    while end < len(lines) and lines[end].strip() and not _DIRECTIVE.match(lines[end]):
        end += 1
    if line.lstrip().startswith(">>>"):
        found.append(Block("code", at + 1, end, language="pycon"))
        return end
    found.append(Block("text", at + 1, end))
    last = lines[end - 1]
    if last.rstrip().endswith("::") and not _DIRECTIVE.match(last):
        # The text of a list's item starts after its bullet.
        margin = len(last) - len(re.sub(r"^\s*(?:(?:[-*+]|[#\d]+[.)]) +)?", "", last))
        literal_end = _end_of_indented(lines, end, margin)
        if literal_end > end:
            start = next(number for number in range(end, literal_end) if lines[number].strip())
            found.append(Block("code", start + 1, literal_end))
            return literal_end
    return end


def _heading(lines: list[str], at: int, is_plain: bool) -> tuple[str, str, int] | None:
    """The style, the title and the number of lines of the heading that starts here."""
    first, second, third = [*lines[at : at + 3], "", ""][:3]
    if _ADORNMENT.fullmatch(first):
        is_framed = second.strip() and third.rstrip() == first.rstrip() and not _ADORNMENT.fullmatch(second)
        return (first[0] * 2, second.strip(), 3) if is_framed else None
    if first[0].isspace():
        return None
    if _ADORNMENT.fullmatch(second) and len(second.rstrip()) >= min(len(first.rstrip()), 4):
        return second[0], first.strip(), 2
    stands_apart = at == 0 or not lines[at - 1].strip()
    if is_plain and stands_apart and _PLAIN_HEADING.fullmatch(first):
        is_set_off = not second.strip() or (second[0].isspace() and not first[0].isdigit())
        return ("plain", first.strip().rstrip(":"), 1) if is_set_off else None
    return None


def _end_of_indented(lines: list[str], start: int, margin: int) -> int:
    """Where the lines that are indented past the margin end, without the blank ones after them."""
    end = start
    for number in range(start, len(lines)):
        if lines[number].strip():
            if _indent(lines[number]) <= margin:
                break
            end = number + 1
    return end


def _indent(line: str) -> int:
    line = line.expandtabs()
    return len(line) - len(line.lstrip())
