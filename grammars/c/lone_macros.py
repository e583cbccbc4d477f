"""Rewrite a macro that starts a declaration, and stands for all of it, for its head, or for nothing at all."""

from __future__ import annotations

import re

from myc.grammars.c import statements
from myc.grammars.c.canvas import Canvas
from myc.grammars.c.declarations import unwrap
from myc.grammars.c.pieces import Piece, entries_of
from myc.grammars.c.words import NOT_CALLED, TAGS, solidity

_MACRO = re.compile(rb"\s*+(?:(?:static|extern|const)\s++)*+(?P<name>[a-zA-Z_]\w*+)[ \t]*+(?P<opening>\()?")
_LINE_END = re.compile(rb"[ \t]*+(?:[\n}]|\Z)")
_STARTS_ANEW = re.compile(
    rb"\}|\Z|(?:public|protected|private|signals|Q_SIGNALS|template|namespace|using|typedef|static_assert|extern|static)\b"
)
_WRAPPED_SIGNATURE = re.compile(rb"\s*(?:\w++[\s*&]++)+\w++\s*\([^;]*\)\s*$")
_NAME = re.compile(rb"\s*[a-zA-Z_]\w*\s*$")


def simplify_lone_macro(canvas: Canvas, start: int, own_class: bytes | None) -> int:
    """Return the position at which the next declaration or a body starts, or 0 if this one goes on."""
    macro = _macro_at(canvas, start)
    if macro is None or macro.text == own_class:
        return 0
    has_arguments = macro.opening >= 0
    following = canvas.after(macro.end)
    mark = bytes(canvas.code[following : following + 1])
    is_first = not canvas.code[start : macro.start].strip()
    if has_arguments and macro.text.isupper() and _WRAPPED_SIGNATURE.match(canvas.code, *macro.inside):
        unwrap(canvas, macro)
        return macro.opening
    if mark == b";" and has_arguments and own_class is None:
        _show_as_call(canvas, start, macro)
        return following + 1
    if mark == b";" and is_first and (solidity(macro.text) < 4 or b";" in canvas.code[macro.start : macro.end]):
        canvas.hide(start, following + 1)
        return following + 1
    if mark == b"{" and own_class is None and has_arguments:
        _show_as_function(canvas, start, macro)
        return following
    if mark == b"=" and has_arguments and macro.text.isupper():
        _show_as_variable(canvas, macro)
        return 0
    heads_a_body = mark == b"{" and own_class is None
    stands_alone = _LINE_END.match(canvas.code, macro.end) and _starts_anew(canvas, following, macro)
    if is_first and (heads_a_body or stands_alone):
        canvas.hide(macro.start, macro.end)
        return macro.end
    return 0


def _macro_at(canvas: Canvas, start: int) -> Piece | None:
    found = _MACRO.match(canvas.code, start)
    if not found or (name := bytes(found["name"])) in NOT_CALLED or name in TAGS:
        return None
    if not found["opening"]:
        return Piece("word", *found.span("name"), name) if solidity(name) < 4 else None
    closing = canvas.closing(found.start("opening"))
    return Piece("word", found.start("name"), closing + 1, name, found.start("opening")) if closing > 0 else None


def _starts_anew(canvas: Canvas, position: int, macro: Piece) -> bool:
    """Whether the line after a macro is a whole declaration, so that the macro is not that one's type."""
    if _STARTS_ANEW.match(canvas.code, position):
        return True
    found = _MACRO.match(canvas.code, position)
    if not found or not (macro.text.isupper() or macro.opening >= 0):
        return False
    if not found["opening"]:
        return macro.opening >= 0 or solidity(macro.text) < 3
    return solidity(bytes(found["name"])) < 4 or not macro.text.isupper()


def _show_as_call(canvas: Canvas, start: int, macro: Piece) -> None:
    """`static DEFINE_LOCK(name);`"""
    canvas.blank(start, macro.start)
    arguments = canvas.code[macro.opening : macro.end]
    if b";" in arguments and b"{" not in arguments:
        canvas.hide(*macro.inside)
    else:
        statements.simplify_code(canvas, macro.opening, macro.end)


def _show_as_function(canvas: Canvas, start: int, macro: Piece) -> None:
    """`COMMAND(name, more) {` is shown with its first arguments alone, from which `defining_macros.py` names it."""
    if solidity(macro.text) == 4 and not re.match(rb"[A-Z]+_", macro.text):
        return
    canvas.blank(start, macro.start)
    canvas.hidden.append((macro.start, macro.opening + 1))
    entries = entries_of(canvas, *macro.inside)
    kept = 2 if b"TEST" in macro.text and len(entries) == 2 else 1
    if all(_NAME.match(canvas.code, *entry) for entry in entries[:kept]):
        canvas.hide(entries[kept - 1][1], macro.end - 1)
    elif b'"' in canvas.code[macro.opening : macro.end]:
        canvas.blank(*macro.inside)


def _show_as_variable(canvas: Canvas, macro: Piece) -> None:
    """`DEFINE_PER_CPU(int, name) = value` is shown as a type and the last name in its parentheses."""
    names = [entry for entry in entries_of(canvas, *macro.inside) if _NAME.match(canvas.code, *entry)]
    first, last = names[-1] if names else macro.inside
    canvas.hidden.append((macro.start, macro.opening + 1))
    canvas.hide(macro.opening, first)
    canvas.hide(last, macro.end)
