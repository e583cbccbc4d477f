"""Leave out of a declaration the words that can only be macros.

A declaration has one type and one name. Where it has more words than that, those that look most like macros are hidden.
"""

from __future__ import annotations

import re

from myc.grammars.c.canvas import Canvas
from myc.grammars.c.pieces import Piece, entries_of, pieces_of
from myc.grammars.c.words import ATTRIBUTES, BUILT_IN_TYPES, MODIFIERS, TAGS, TYPES_OF_VALUES, solidity

# Words that may follow a function's parameters.
TRAILING = frozenset((b"const", b"volatile", b"override", b"final", b"try", b"noexcept", b"throw"))
_NO_NAMES = BUILT_IN_TYPES | MODIFIERS | ATTRIBUTES | TYPES_OF_VALUES | TAGS
# The start of a parameter list, as against that of a macro's arguments.
_PARAMETERS = re.compile(rb"\s*(?:\)|(?:void|int|char|long|bool|double|float)\s*[,)]|[\w:]+(?:\s*[*&<]|\s+\w))")
_POINTER = re.compile(rb"\s*+(\w++\s*+)?(?:[\w:<>]+::\s*+)?[*&^][\w\s]*+[*&)(\[]")
# Most parameters are this plain, and need no closer look.
_PLAIN_PARAMETER = (
    rb"\s*+(?:const\s+)?(?:(?:struct|enum|union)\s++\w++|unsigned\s++(?:int|long|char|short)\b|"
    rb"(?!__|[A-Z_]++\s++(?:int|char|void)\b)[\w:]++)[\s*&]*+(?:(?!__)\w++\s*+)?"
)
PLAIN_PARAMETERS = rb"(?:%b(?:,%b)*+)?" % (_PLAIN_PARAMETER, _PLAIN_PARAMETER)
_ARE_PLAIN = re.compile(PLAIN_PARAMETERS)
_IS_PLAIN = re.compile(_PLAIN_PARAMETER)
# Parameter lists lie this deep only in generated code, and Python's stack is finite.
_DEEPEST_PARAMETERS = 8


def function_in(canvas: Canvas, pieces: list[Piece]) -> int:
    """The position among the pieces of a function's name with its parameters, or -1."""
    best, best_rank = -1, (False, 0, 0)
    for number, piece in enumerate(pieces):
        if piece.kind != "word" or piece.opening < 0 or piece.text in _NO_NAMES:
            continue
        has_parameters = _PARAMETERS.match(canvas.code, piece.opening + 1) is not None
        looks = solidity(piece.text)
        if not has_parameters and looks < 4 and _names_a_variable(pieces[:number]):
            continue  # `int count GUARDED_BY(mutex)`
        if number == 0 and _is_a_name(pieces[1:2]) and not _is_old_style(canvas, pieces, number):
            continue  # `list_of(Item) items`
        is_surely_one = has_parameters and looks == 4 and number > 0
        if not is_surely_one and _names_a_variable(pieces[number + 1 :]) and not _is_old_style(canvas, pieces, number):
            continue  # `ALIGNED(8) int count`
        # Of two in capitals, the first gives the result's type. Otherwise the second is an attribute.
        follows_a_type = number > 0 and pieces[number - 1].opening < 0
        rank = (has_parameters, looks if looks != 1 or not follows_a_type else 4, -number if looks == 4 else number)
        if best < 0 or rank > best_rank:
            best, best_rank = number, rank
    return best


def simplify_function(canvas: Canvas, pieces: list[Piece], name: int, has_type: bool) -> None:
    _simplify_type(canvas, pieces[:name], has_type)
    simplify_parameters(canvas, *pieces[name].inside)
    _hide_trailing(canvas, pieces[name + 1 :])


def has_old_style_parameters(canvas: Canvas, pieces: list[Piece]) -> bool:
    if not pieces or (pieces[-1].opening >= 0 and pieces[-1].kind != "index"):
        return False
    name = function_in(canvas, pieces)
    return name >= 0 and _is_old_style(canvas, pieces, name)


def simplify_template(canvas: Canvas, template: Piece) -> None:
    """A macro may stand for a template's parameter, and the grammar takes only plain types as defaults."""
    opening = canvas.code.find(b"<", template.start, template.end)
    for start, end in entries_of(canvas, opening + 1, template.end - 1) if opening > 0 else ():
        pieces, stop = pieces_of(canvas, start, end)
        if len(pieces) == 1 and pieces[0].opening >= 0 and pieces[0].text.isupper():
            canvas.show_as(start, end, b"_")
        elif stop < end and pieces and pieces[-1].kind == "star":
            canvas.blank(pieces[-1].start, pieces[-1].end)  # `enable_if_t<test>* = nullptr`
        elif stop < end and re.search(rb"[*&]\s*$|=\s*const\b", canvas.code[stop:end]):
            canvas.hide(stop, end)


def simplify_variable(canvas: Canvas, pieces: list[Piece], has_type: bool = True, depth: int = 0) -> None:
    """Also a field, a parameter, a typedef, and a pointer to a function."""
    group = group_in(canvas, pieces)
    if group >= 0:
        _simplify_around_group(canvas, pieces, group, depth)
        return
    index = next((number for number, piece in enumerate(pieces) if piece.kind == "index"), len(pieces))
    _hide_trailing(canvas, pieces[index:])
    pieces = pieces[:index]
    star = next((number for number, piece in enumerate(pieces) if piece.kind == "star"), -1)
    if star >= 0:
        _simplify_type(canvas, pieces[:star], has_type)
        _keep(canvas, _free_words(pieces[star:]), 1)
    else:
        _keep(canvas, _free_words(pieces), 1 + (has_type and not _states_its_type(pieces)))
        _simplify_types_of_values(canvas, pieces)


def simplify_parameters(canvas: Canvas, start: int, end: int, depth: int = 0) -> None:
    if depth > _DEEPEST_PARAMETERS or _ARE_PLAIN.fullmatch(canvas.code, start, end):
        return
    for first, last in entries_of(canvas, start, end):
        if _IS_PLAIN.fullmatch(canvas.code, first, last):
            continue
        pieces, stop = pieces_of(canvas, first, last)
        if (stop < last and canvas.code[stop] != ord("=")) or (pieces and pieces[0].kind == "group"):
            continue
        if stop < last and pieces and pieces[-1].kind == "star":
            canvas.blank(pieces[-1].start, pieces[-1].end)  # The grammar takes no default after a bare `*`.
        if stop < last and canvas.code[stop + 1 : last].lstrip().startswith(b"{"):
            canvas.show_as(stop + 1, last, b"0")
        name = pieces[-1] if pieces else None
        if name and name.kind == "word" and name.opening >= 0 and name.text.isupper() and _is_last_word(pieces):
            unwrap(canvas, name)  # `int UNUSED(count)`
            pieces = pieces_of(canvas, first, last)[0]
        simplify_variable(canvas, pieces, depth=depth + 1)


def simplify_class(canvas: Canvas, pieces: list[Piece], keyword: int) -> None:
    """The head of a class, an enum or a namespace."""
    _keep(canvas, _free_words(pieces[:keyword]), 0)
    words = [piece for piece in pieces[keyword + 1 :] if piece.kind == "word" and piece.text not in _NO_NAMES]
    words = [word for word in words if word.text != b"final"]
    for word in words:
        if word.opening >= 0 or word.text == b"__packed":
            canvas.hide(word.start, word.end)
    _keep(canvas, [word for word in words if word.opening < 0], 1)


def unwrap(canvas: Canvas, macro: Piece) -> None:
    """Show only what a macro is given."""
    canvas.hide(macro.start, macro.opening + 1)
    canvas.blank(macro.end - 1, macro.end)


def group_in(canvas: Canvas, pieces: list[Piece]) -> int:
    """The position of the piece that ends in a name in parentheses, as in `int (*name)(void)`, or -1."""
    for number, piece in enumerate(pieces):
        if piece.opening < 0 or piece.kind == "index" or piece.text in ATTRIBUTES or piece.text in TYPES_OF_VALUES:
            continue
        following = pieces[number + 1].kind if number + 1 < len(pieces) else ""
        if following == "group" and piece.text.isupper() and _states_its_type(pieces[:number]):
            return number
        if following == "group" and not _PARAMETERS.match(canvas.code, piece.opening + 1):
            return number
        if _POINTER.match(canvas.code, piece.opening + 1) and (following in ("group", "index") or not piece.text):
            return number
        if piece.kind == "group" or piece.text in BUILT_IN_TYPES:
            return number
    return -1


def _simplify_around_group(canvas: Canvas, pieces: list[Piece], number: int, depth: int) -> None:
    group, after = pieces[number], pieces[number + 1 :]
    pointer = _POINTER.match(canvas.code, group.opening + 1)
    before = pieces[:number]
    if group.text.isupper() and not pointer and (_states_its_type(before) or _free_words(before)):
        unwrap(canvas, group)  # `int PREFIXED(name)(void)`
    elif group.text:
        before.append(Piece("word", group.start, group.start + len(group.text), group.text))
    if pointer and pointer[1] and after and b"::" not in pointer[0]:
        canvas.hide(*pointer.span(1))  # `(WINAPI *name)`
    _simplify_type(canvas, before, True)
    if after and after[0].kind == "group":
        simplify_parameters(canvas, *after[0].inside, depth)
    _hide_trailing(canvas, after)


def _simplify_type(canvas: Canvas, pieces: list[Piece], has_type: bool) -> None:
    star = next((number for number, piece in enumerate(pieces) if piece.kind == "star"), len(pieces))
    _keep(canvas, _free_words(pieces[:star]), has_type and not _states_its_type(pieces[:star]), are_types=True)
    _keep(canvas, [word for word in _free_words(pieces[star:]) if not word.text.endswith(b"*")], 0)
    _simplify_types_of_values(canvas, pieces)


def _simplify_types_of_values(canvas: Canvas, pieces: list[Piece]) -> None:
    for piece in pieces:
        if piece.text in TYPES_OF_VALUES and piece.text != b"decltype" and piece.opening >= 0:
            canvas.hide(piece.opening, piece.end)
            canvas.put(piece.start, b"T")
        elif piece.text in (b"__attribute__", b"__attribute", b"__declspec"):
            canvas.blank(piece.start, piece.end)  # The grammar takes these in fewer places than compilers do.


def _hide_trailing(canvas: Canvas, pieces: list[Piece]) -> None:
    for piece in pieces:
        if piece.text == b"requires":
            return
        if piece.kind == "word" and piece.text not in TRAILING:
            canvas.hide(piece.start, piece.end)


def _keep(canvas: Canvas, words: list[Piece], count: int, are_types: bool = False) -> None:
    """Hide all but so many of the words. One that is kept loses its arguments, as the type `STACK_OF(X)` does."""
    if len(words) > count:
        words = sorted(words, key=lambda word: (word.opening < 0 or -1, solidity(word.text)))
        for word in words[: len(words) - count]:
            canvas.hide(word.start, word.end)
        words = words[len(words) - count :]
    for word in words:
        is_a_type = are_types or any(other.start > word.start for other in words)
        if word.opening >= 0 and (is_a_type or word.text.isupper()):
            canvas.hidden.append((word.start, word.end))
            canvas.blank(word.opening, word.end)


def _free_words(pieces: list[Piece]) -> list[Piece]:
    """The words that are neither keywords nor tags, and so may be a type, a name or a macro."""
    words, is_tag = [], False
    for piece in pieces:
        if piece.text in _NO_NAMES:
            is_tag = is_tag or piece.text in TAGS
        elif is_tag:
            is_tag = False
        elif piece.kind == "word":
            words.append(piece)
    return words


def _states_its_type(pieces: list[Piece]) -> bool:
    return any(
        piece.text in BUILT_IN_TYPES or piece.text in TAGS or (piece.text in TYPES_OF_VALUES and piece.opening >= 0)
        for piece in pieces
    )


def _names_a_variable(pieces: list[Piece]) -> bool:
    """Whether the pieces hold both a type and a name."""
    if not pieces:
        return False
    names = [word for word in _free_words(pieces) if word.opening < 0 and word.text not in TRAILING]
    return sum(solidity(word.text) == 4 for word in names) + _states_its_type(pieces) >= 2


def _is_a_name(pieces: list[Piece]) -> bool:
    return any(solidity(word.text) == 4 and word.text not in (*TRAILING, b"requires") for word in _free_words(pieces))


def _is_last_word(pieces: list[Piece]) -> bool:
    return not _names_a_variable(pieces[:-1])


def _is_old_style(canvas: Canvas, pieces: list[Piece], name: int) -> bool:
    """In `int f(a, b) int a;`, a parameter is declared after the list."""
    if name + 2 >= len(pieces):
        return False
    start, end = pieces[name].inside
    listed = [each.strip() for each in canvas.code[start:end].split(b",")]
    return solidity(pieces[name].text) == 4 and any(piece.text in listed for piece in pieces[name + 2 :] if piece.text)
