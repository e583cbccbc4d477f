"""Hide the `requires` clauses of C++. Their braces and operators would be taken for a part of the declaration."""

from __future__ import annotations

import re

from myc.grammars.c.canvas import Canvas
from myc.grammars.c.pieces import after_angles

_REQUIRES = re.compile(rb"requires(?<![\w.]requires)(?<!->requires)\b(?=\s*+[\w({:])")
_OPERAND = re.compile(rb"\s*+(?:(?P<expression>requires\b)|(?P<name>[\w:]++)|(?=\())")
_NAME_GOES_ON = re.compile(rb"\s*+(?:(?P<angle><)|::\s*+\w++)")
_CONJUNCTION = re.compile(rb"\s*+(?:&&|\|\|)")


def hide_constraints(canvas: Canvas) -> None:
    position = 0
    while found := _REQUIRES.search(canvas.code, position):
        previous = canvas.before(found.start())
        is_a_value = previous >= 0 and canvas.code[previous] in b"=(&|!"
        end = _after_expression(canvas, found.end()) if is_a_value else _after_clause(canvas, found.end())
        if end > 0 and is_a_value:
            canvas.show_as(found.start(), end, b"1")
        elif end > 0 and _follows_a_head(canvas, previous):
            canvas.hide(found.start(), end)
        position = max(end, found.end())


def _follows_a_head(canvas: Canvas, previous: int) -> bool:
    """In C, the word may be any name."""
    return canvas.code[max(previous - 10, 0) : previous + 1].endswith((b">", b")", b"const", b"noexcept"))


def _after_clause(canvas: Canvas, position: int) -> int:
    """The end of the operands that `&&` and `||` join, or -1."""
    while operand := _OPERAND.match(canvas.code, position):
        if operand["expression"]:
            position = _after_expression(canvas, operand.end())
        elif operand["name"]:
            position = _after_name(canvas, operand.end())
        else:
            position = canvas.closing(operand.end()) + 1 or -1
        conjunction = _CONJUNCTION.match(canvas.code, position) if position > 0 else None
        if conjunction is None:
            return position
        position = conjunction.end()
    return -1


def _after_name(canvas: Canvas, position: int) -> int:
    while position > 0 and (more := _NAME_GOES_ON.match(canvas.code, position)):
        position = after_angles(canvas, more.start("angle"), len(canvas.code)) if more["angle"] else more.end()
    return position


def _after_expression(canvas: Canvas, position: int) -> int:
    """The end of `(T a) { a.size(); }`, whose parameters may be left out, or -1."""
    opening = canvas.after(position)
    if canvas.code.startswith(b"(", opening):
        opening = canvas.after(canvas.closing(opening) + 1 or opening)
    return canvas.closing(opening) + 1 or -1 if canvas.code.startswith(b"{", opening) else -1
