"""Rewrite the compilers' extensions, and the corners of C++, that the grammars lack."""

from __future__ import annotations

import re

from myc.grammars.c.canvas import Canvas

# What is shown in the place of each pattern's one group. Each starts with plain text, which is quick to search for.
_REPLACEMENTS = [
    (re.compile(pattern), shown)
    for pattern, shown in (
        (rb"case\s[^:;]{0,200}?(\.\.\.)", b"+"),
        (rb"(goto)\s*\*", b""),
        # CUDA's `kernel<<<blocks, threads>>>(...)` is shown as a subscript.
        (rb"(<<<)(?=[^;]{0,400}?>>>\s*\()", b"["),
        (rb"(>>>)(?=\s*\()", b"]"),
        # Qt's `SLOT(close())` names a method of another argument, which `hidden.py` lists.
        (rb"S(?<!\wS)(?:LOT|IGNAL)\s*\(\s*(\w+\s*\([^()]*\))\s*\)", b"0"),
        (rb"(->\*)", b"+"),
        (rb"\(((?:\w++::)++)\*", b""),
        (rb"new\s+(const)\s", b""),
        (rb"new\s+[\w:<>, ]{1,200}?(\*[*\s]*)[\[;(]", b""),
        # A header in C is read as C++, where these are keywords.
        (rb"(n)ew(?<!\wnew)(?<!operator new)(?=\s*(?:[-;,)}=.\]&|?+!<>]|\[\w))", b"N"),
        *(
            (rb"(%b)%b(?<!\w%b)(?=\s*+(?:[;,)=\[]|->|\.\w|:\s*\d))" % (word[:1], word[1:], word), b"_")
            for word in (b"template", b"private", b"virtual", b"namespace")
        ),
        (rb"(c)lass(?<!\wclass)(?:(?=\s*+(?:[;)]|->|\.\w))|(?<=[*.>]class)(?!\s+\w)|(?<=\w class)(?=\s*[,=]))", b"_"),
        (
            rb"(__(?<!\w__)(?:user|iomem|rcu|percpu|force|bitwise|packed|maybe_unused|always_unused|init(?:data|const)|"
            rb"read_mostly|ptr32|unaligned|shared__|device__|constant__)\b(?!\s*\())",
            b"",
        ),
        (rb"(__alignof(?:__)?)\s*\(", b"sizeof"),
        # In `T::operator bool()`, the grammar takes the keyword for a type if a specifier comes first.
        *(
            (rb"(%b)\s+(?:inline\s+|constexpr\s+)?\w+(?:<[\w:, ]*>|::\w+)*::operator\s+\w" % word, b"")
            for word in (b"inline", b"constexpr")
        ),
        (rb"(unsigned)(?=\([^*])", b"Unsigned"),
        (rb"(typename)\s+[\w:<>, ]{1,200}+[({]", b""),
    )
]
# The grammars take only simple contents in the parentheses after these. Each comes with what they do not take there,
# and with what is shown in the place of the whole.
_PARENTHESIZED = [
    (re.compile(head), re.compile(hard), shown)
    for head, hard, shown in (
        (rb"decltype\s*\(", rb",|::\*", b"_"),
        (rb"offsetof(?<!\woffsetof)\s*\(", rb"[.\[(<]", b"0"),
        (rb"_Atomic(?<!\w_Atomic)\s*\(", rb"", b"_"),
        (rb"__aligned(?<!\w__aligned)\s*\(", rb"", b" "),
        (rb"asm(?<!\wasm)(?:\s+\w+){0,2}\s*\(", rb"^[^:]*\w", b" "),
        (rb"__asm__(?:\s+\w+){0,2}\s*\(", rb"^[^:]*\w", b" "),
    )
]


def replace_extensions(canvas: Canvas) -> None:
    code = canvas.code
    for pattern, shown in _REPLACEMENTS:
        for found in list(pattern.finditer(code)):
            start, end = found.span(1)
            if shown == b"]" and not _ends_a_launch(canvas, start):
                continue
            canvas.blank(start, end)
            canvas.put(start, shown)
    for head, hard, shown in _PARENTHESIZED:
        for found in list(head.finditer(code)):
            closing = canvas.closing(found.end() - 1) if code[found.end() - 1] == ord("(") else -1
            if closing > 0 and hard.search(code[found.end() : closing]):
                canvas.show_as(found.start(), closing + 1, shown)


def _ends_a_launch(canvas: Canvas, position: int) -> bool:
    """Three lists of template arguments may end in the same way."""
    statement = canvas.plain[canvas.plain.rfind(b";", 0, position) + 1 : position]
    return b"<<<" in statement
