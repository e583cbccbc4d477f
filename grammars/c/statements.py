"""Rewrite the macros and the extensions that stand among statements and values."""

from __future__ import annotations

import re

from myc.grammars.c.canvas import Canvas
from myc.grammars.c.declarations import simplify_variable
from myc.grammars.c.pieces import entries_of, pieces_of
from myc.grammars.c.words import BUILT_IN_TYPES, MODIFIERS, NOT_CALLED, TAGS, is_capitals, solidity

# Each pattern starts with punctuation, which lets the engine skip ahead quickly.
_TYPE_WORDS = (
    rb"(?:struct|union|enum|const|volatile|unsigned|signed|long|short|int|char|void|bool|float|double|"
    rb"(?:u?int|char)\d++_t|s?size_t)\b"
)
_ODD_ARGUMENT = re.compile(
    rb"[(,]\s*+(?:%b[\w\s:]*+[*&\s]*+(?=[,)=])|[\w:]++(?:\s+\w+)*+\s*+[*&][*&\s]*+(?=[,)])|[-+*/%%<>=!&|^~]++\s*+(?=[,)])"
    rb"|struct \w++ \*++\w++(?=[,)])"
    rb"|(?=,)|(?<=[,\s])(?=\))|\w++ (?!and\b|or\b)\w++\s*+[=)\"]|(?:return|goto|break|continue)\b|\.\w)" % _TYPE_WORDS
)
_IS_NO_VALUE = re.compile(
    rb"\s*+(?:%b(?!\s*[({])|.*[*&]\s*$|[^\w\"]*$|(?!new\b|sizeof\b|not\b)\w++\s++(?!and\b|or\b)\w|"
    rb"(?:return|goto|break|continue)\b|\.[a-zA-Z_])" % _TYPE_WORDS,
    re.DOTALL,
)
_AFTER_PARENTHESES = re.compile(rb'\)(?:\s*+(?=[\w{}"])|\s*\n\s*+(?=\(void\)|\.\w+\s*=[^=]|\[\w+\]\s*=[^=]))')
_NEIGHBOURING_MACROS = re.compile(rb"[(,]\s*+([A-Z][A-Z\d_]++)(?=(?:\s++[A-Z][A-Z\d_]++)++\s*+(?:[,)\"]|\n\s*&))")
_GAP_AFTER_A_MACRO = re.compile(rb"[A-Z\d_]++(\s++)(?=[A-Z])")
_AFTER_A_LITERAL = re.compile(rb'"\s++(?=(?:\w++\s++)*+\w++\s*+[(),;]|\w++\s++")')
_BARE_MACRO = re.compile(
    rb"[;{}:)]\s*+(?:([A-Z_][A-Z\d_]{3,}+)(?=\s*\n\s*[\w}]|\s+\{|\s+(?:if|for|while|return)\b)|"
    rb"(emit|Q_EMIT|forever|__try|__finally)(?=\s+[\w{])|((?<![):] )[a-z]++_\w++)(?=\s++\{\s*\n[^{};]*+;))"
)
_WORDY_DECLARATION = re.compile(
    rb"[;{}]\s*+(?=(?:\w++[\s*]++){2,}+(?:\w++\s*+)?[=;,\[(]|static\s|__declspec|__attribute|(?:__)?typeof|\w++\s*\(\s*[A-Z]+\s*\*)"
    rb"(?!return\b|else\b|case\b|do\b|goto\b|delete\b|throw\b|using\b|co_|new\b)"
    rb"(?!(?!static)(?:const\s+)?(?:(?:struct|enum)\s++\w++|unsigned\s++(?:int|long|char)\b|[\w:]++)[\s*]++\w++\s*+[=;,(])"
)
_TYPE_OF_VALUE = re.compile(rb"[(,]\s*+(?:const\s+)?((?:__)?typeof(?:__)?)\s*\(")
_WORDY_CAST = re.compile(rb"\((?=(?:const |unsigned |struct )*+(?:\w++ ){2,}+\*++\))")
_NEW_IN_PARENTHESES = re.compile(rb"new(?<!\wnew) ?(\(([\w:]++)\))(?=;)")
_DO = re.compile(rb"do(?<!\wdo)\s*\{")
_ENDS_A_LOOP = re.compile(rb"\s*(\w{6,} *)\(")
_ELSE = re.compile(rb"\s*+else\b")
_BEFORE_A_BODY = re.compile(rb"\s*+(?:(?:const|override|noexcept|final)\s*+)*+\{")
_QT_LOOP = re.compile(rb"(?:foreach|Q_FOREACH)$")
# How far back the start of a call is sought.
_LONGEST_CALL = 2000


def simplify_code(canvas: Canvas, start: int, end: int) -> None:
    """Rewrite a function's body or a list of values. `start` is the position of the opening bracket."""
    code = canvas.code
    for found in list(_BARE_MACRO.finditer(code, start, end)):
        _hide_bare_macro(canvas, found)
    for found in list(_AFTER_PARENTHESES.finditer(code, start, end)):
        _end_macro_statement(canvas, found.start(), found.end())
    for found in list(_DO.finditer(code, start, end)):
        if macro := _ENDS_A_LOOP.match(code, canvas.closing(found.end() - 1) + 1 or end):
            canvas.hide(*macro.span(1))
            canvas.put(macro.start(1), b"while")
    for found in list(_WORDY_DECLARATION.finditer(code, start, end)):
        _simplify_declaration(canvas, found.end(), end)
    for found in list(_TYPE_OF_VALUE.finditer(code, start, end)):
        canvas.hide(found.end() - 1, canvas.closing(found.end() - 1) + 1 or found.end() - 1)
        canvas.put(found.start(1), b"T")
    for found in list(_NEIGHBOURING_MACROS.finditer(code, start, end)):
        position = found.start(1)
        while gap := _GAP_AFTER_A_MACRO.match(code, position):
            canvas.put_between(*gap.span(1), b"+")
            position = gap.end()
    for found in list(_NEW_IN_PARENTHESES.finditer(code, start, end)):
        canvas.put(found.start(1), b" %b " % found[2])
    for found in list(_WORDY_CAST.finditer(code, start, end)):
        simplify_variable(canvas, pieces_of(canvas, found.end(), end)[0])
    simplify_arguments(canvas, start, end)
    for found in list(_AFTER_A_LITERAL.finditer(code, start, end)):
        canvas.put_between(found.start() + 1, found.end(), b"+")


def simplify_arguments(canvas: Canvas, start: int, end: int) -> None:
    """A macro may be given types, operators and statements. Each is shown as a plain value."""
    done = set()
    for found in list(_ODD_ARGUMENT.finditer(canvas.code, start, end)):
        opening = _opening(canvas.code, found.start() + 1)
        if opening in done or opening < 0:
            continue
        done.add(opening)
        name_start, name = _name_before(canvas, opening)
        closing = canvas.closing(opening)
        if not name or name in NOT_CALLED or closing < 0 or _heads_a_method(canvas, name_start, closing):
            continue
        for first, last in entries_of(canvas, opening + 1, closing):
            if _IS_NO_VALUE.match(canvas.code, first, last):
                _show_as_value(canvas, first, last)


def _heads_a_method(canvas: Canvas, name: int, closing: int) -> bool:
    """A class in a function has methods, whose parameters are no arguments."""
    result = _name_before(canvas, name)[1]
    has_a_result = result not in (b"", b"else", b"do", b"return") or canvas.code[canvas.before(name)] in b"*&>"
    return has_a_result and _BEFORE_A_BODY.match(canvas.code, closing + 1) is not None


def _show_as_value(canvas: Canvas, start: int, end: int) -> None:
    written = bytes(canvas.code[start:end])
    if not written.strip():
        if canvas.code[start - 1] == ord(","):
            canvas.blank(start - 1, start)
        elif canvas.code[end] == ord(","):
            canvas.blank(end, end + 1)
        return
    # The name of a type is kept, as a use of that type.
    words = (word for word in re.finditer(rb"[a-zA-Z_]\w*", written) if not re.match(_TYPE_WORDS, word[0]))
    words = (word for word in words if word[0] not in NOT_CALLED | TAGS)
    kept = next(words, None) if b"(" not in written else None
    if kept:
        canvas.blank(start, end)
        canvas.put(start + kept.start(), kept[0])
    else:
        canvas.show_as(start, end, b"_")


def _hide_bare_macro(canvas: Canvas, found: re.Match[bytes]) -> None:
    start, end = found.span(found.lastindex or 0)
    # After a `)` or a `:`, and before a `}`, it may as well be the last value of a list.
    following = canvas.code[end : end + 200].lstrip()
    if canvas.code[found.start()] in b"):{" and following.startswith(b"}") and found[1]:
        return
    if found[1] and solidity(bytes(found[1])) > 0 and re.match(rb"\w+\s*[;,]", following):
        return  # It is the type of a variable on the next line.
    canvas.hide(start, end)


def _end_macro_statement(canvas: Canvas, closing: int, following: int) -> None:
    """A macro may head a block as a loop or an `if` does, or bring its own `;`."""
    code = canvas.code
    opening = _opening(code, closing)
    start, name = _name_before(canvas, opening) if opening >= 0 else (0, b"")
    if not name or name in NOT_CALLED:
        return
    if code[following] == ord('"'):
        canvas.put_between(closing + 1, following, b"+")
        return
    previous = canvas.before(start)
    word_before = _name_before(canvas, start)[1]
    if word_before in (b"if", b"while"):
        if b"CONSTEXPR" in name:
            canvas.hide(start, opening)
        elif canvas.put_between(previous + 1, start, b"("):
            canvas.put_between(closing + 1, following, b")")  # It brings the parentheses.
        return
    if canvas.code[opening + 1 : closing] == b"...":
        canvas.hide(start, closing + 1)  # It stands for `catch`.
        return
    if code[previous] == ord(",") or _is_in_list(canvas, previous):
        if code[following] != ord("}") and b"\n" in canvas.source[closing:following] and name.isupper():
            canvas.put_between(closing + 1, following, b",")  # It brings its own comma.
        return
    if code[previous] not in b";{}):" and word_before not in (b"else", b"do"):
        return
    if code[previous - 1 : previous + 1] == b"::" or _is_local_definition(canvas, previous, following):
        return
    if code[following] == ord("}") and code[previous] in b"):":
        return
    if _QT_LOOP.match(name) and len(entries := entries_of(canvas, opening + 1, closing)) == 2:
        canvas.put(start, b"for".ljust(len(name)))
        canvas.put(entries[0][1], b":")
    elif (
        code[following] == ord("{") and len(name) > 1 and _ELSE.match(code, canvas.closing(following) + 1 or following)
    ):
        canvas.blank(start, opening)
        canvas.hidden.append((start, opening + 1))
        canvas.put(start, b"if")
    elif not canvas.put_between(closing + 1, following, b";"):
        canvas.show_as(start, closing + 1, b";")


def _is_local_definition(canvas: Canvas, previous: int, following: int) -> bool:
    """Whether the parentheses are a member's initialiser, or belong to a constructor of a class in a function."""
    if re.match(rb"(?:const|override|noexcept)\s*[{;]", canvas.code[following : following + 20]):
        return True
    return canvas.code[previous] == ord(":") and canvas.code[canvas.before(previous)] == ord(")")


def _is_in_list(canvas: Canvas, position: int) -> bool:
    """Whether a `{` opens a list of values, as against a block."""
    if canvas.code[position] != ord("{"):
        return False
    before = canvas.code[canvas.before(position)]
    if before == ord(")"):
        opening = _opening(canvas.code, canvas.before(position))
        return opening >= 0 and canvas.code[canvas.before(opening)] in b"=(,&"
    return before not in b";}:" and _name_before(canvas, position)[1] not in (b"else", b"do", b"try", b"const")


def _simplify_declaration(canvas: Canvas, start: int, end: int) -> None:
    pieces, stop = pieces_of(canvas, start, end)
    if not pieces or canvas.code[stop : stop + 1] not in b"=;,":
        return
    *before, last = pieces
    if last.opening >= 0 and is_capitals(last.text) and all(piece.text in MODIFIERS for piece in before):
        canvas.blank(start, last.start)  # `static DEFINE_LOCK(name);`
    elif any(piece.text in BUILT_IN_TYPES or piece.kind == "word" for piece in before):
        simplify_variable(canvas, pieces)


def _opening(code: bytearray, position: int) -> int:
    """The `(` that is open at a position, or -1."""
    limit = max(position - _LONGEST_CALL, 0)
    opening = code.rfind(b"(", limit, position)
    closing = code.rfind(b")", limit, position)
    while 0 <= opening < closing:
        opening, closing = code.rfind(b"(", limit, opening), code.rfind(b")", limit, closing)
    if opening >= 0 and code.count(b"{", opening, position) != code.count(b"}", opening, position):
        return -1
    return opening


def _name_before(canvas: Canvas, position: int) -> tuple[int, bytes]:
    end = start = canvas.before(position) + 1
    code = canvas.code
    while start > 0 and code[start - 1] in _WORD_CHARACTERS:
        start -= 1
    return start, bytes(code[start:end])


_WORD_CHARACTERS = frozenset(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
