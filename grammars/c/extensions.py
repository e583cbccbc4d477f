"""Rewrite the compilers' extensions, and the corners of C++, that the grammars lack."""

from __future__ import annotations

import re

from myc.grammars.c.canvas import Canvas

# What is shown in the place of each pattern's one group. Each starts with plain text, which is quick to search for.
_REPLACEMENTS = [
    (re.compile(pattern), shown)
    for pattern, shown in (
        (rb"case\s[^:;]*?(\.\.\.)", b"+"),
        (rb"(goto)\s*\*", b""),
        # The grammar's own `offsetof` takes only the name of one field.
        (rb"(offsetof)\s*\((?![\w\s]+,\s*\w+\s*\))", b"offsetOf"),
        # CUDA's `kernel<<<blocks, threads>>>(...)` is shown as a subscript.
        (rb"(<<<)(?=[^;]*?>>>\s*\()", b"["),
        (rb"(>>>)(?=\s*\()", b"]"),
        # Qt's `SLOT(close())` names a method of another argument, which `hidden.py` lists.
        (rb"S(?<!\wS)(?:LOT|IGNAL)\s*\(\s*(\w+\s*\([^()]*\))\s*\)", b"0"),
        (rb"(->\*)", b"+"),
        (rb"\(((?:\w++::)++)\*", b""),
        (rb"new\s+(const)\s", b""),
        (rb"new\s+[\w:<>, ]+?(\*[*\s]*)[\[;(]", b""),
        # A header in C is read as C++, where this is a keyword.
        (rb"(new)(?<!\wnew)(?<!operator new)(?=\s*(?:[-;,)=.\]&|?+!<>]|\[\w))", b"New"),
        # In `T::operator bool()`, the grammar takes the keyword for a type if a specifier comes first.
        (rb"(inline|constexpr)\s+(?:inline\s+|constexpr\s+)?\w+(?:<[\w:, ]*>|::\w+)*::operator\s+\w", b""),
        (rb"(unsigned)(?=\([^*])", b"Unsigned"),
        (rb"(typename)\s+[\w:<>, ]+[({]", b""),
    )
]
_DECLTYPE = re.compile(rb"decltype\s*\(")
_HARD_IN_DECLTYPE = re.compile(rb",|::\*")


def replace_extensions(canvas: Canvas) -> None:
    code = canvas.code
    for pattern, shown in _REPLACEMENTS:
        for found in list(pattern.finditer(code)):
            start, end = found.span(1)
            if shown == b"]" and not _ends_a_launch(canvas, start):
                continue
            canvas.blank(start, end)
            canvas.put(start, shown)
    for found in list(_DECLTYPE.finditer(code)):
        closing = canvas.closing(found.end() - 1)
        if closing > 0 and _HARD_IN_DECLTYPE.search(code, found.end(), closing):
            canvas.show_as(found.end(), closing, b"_")


def _ends_a_launch(canvas: Canvas, position: int) -> bool:
    """Three lists of template arguments may end in the same way."""
    statement = canvas.plain[canvas.plain.rfind(b";", 0, position) + 1 : position]
    return b"<<<" in statement
