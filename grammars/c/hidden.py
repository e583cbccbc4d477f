"""Read the names in text that the parser never sees as code: macros' bodies, and whatever was hidden from it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from myc.grammars.c.canvas import Canvas
from myc.grammars.c.preprocessing import preprocessed
from myc.grammars.c.values import through
from myc.grammars.c.words import NOT_CALLED, TAGS
from myc.grammars.expressions import UNKNOWN, Expression
from myc.grammars.linking import ONLY_MACROS, OR_ANYWHERE
from myc.grammars.rules import HiddenName

_MACRO_HEAD = re.compile(rb"\s*\w*(\([^)]*\))?")
_NAME = re.compile(rb"(\.|->|#)?[\s\\]*+((?:\w++\s*::\s*)*+)(\w++)(?=[\s\\]*+(\(|##|<[\w\s:,*&]*>\s*\()?)")
_LIKE_A_MACRO = re.compile(rb"([A-Z](?<!\w[A-Z])[A-Z\d]*+(?:_\w*+)?+)\s*+\(")
_QT_CONNECTION = re.compile(rb"\b(?:SLOT|SIGNAL)\s*\(\s*(\w+)\s*\(")
_LEADS_TO_A_VALUE = frozenset((b"return", b"else", b"do", b"case", b"new", b"throw", b"sizeof", b"emit"))
_KEYWORDS = NOT_CALLED | TAGS


def hidden_names(source: bytes) -> Iterator[HiddenName]:
    canvas = preprocessed(source)
    definitions = [each for each in canvas.directives if each[1] == b"define"]
    matched = ((_MACRO_HEAD.match(canvas.plain, each.end(1), each.end()), each.end()) for each in definitions)
    heads = [(head, end) for head, end in matched if head]
    own_macros = {head[0].partition(b"(")[0].strip() for head, _ in heads if head[1]}
    # A hidden stretch may hold a definition, whose own name is no call.
    seen = {head.end() - len(head[0].lstrip()) for head, _ in heads}
    for start, end in canvas.hidden:
        for found in _NAME.finditer(canvas.plain, start, end):
            position = found.start(3)
            if position not in seen and (name := _read(found, is_in_macro=False)):
                seen.add(position)
                yield _as_a_macro(position, found[3]) if name.is_called and found[3] in own_macros else name
    for head, end in heads:
        yield from _in_macro(canvas.plain, head, end)
    yield from (name for name in _in_any_place(canvas) if name.position not in seen)
    for found in _QT_CONNECTION.finditer(canvas.plain) if b"SLOT" in source or b"SIGNAL" in source else ():
        yield HiddenName(found.start(1), ("member", UNKNOWN, found[1].decode()), True)


def _in_macro(plain: bytes, head: re.Match[bytes], end: int) -> Iterator[HiddenName]:
    parameters = re.findall(rb"\w+", head[1]) if head[1] else ()
    previous = None
    for found in _NAME.finditer(plain, head.end(), end):
        # After a type, a name is being declared.
        is_declared = previous and previous.end() == found.start() and not found[1] and _is_a_type(previous[3])
        previous = found
        if not is_declared and found[3] not in parameters and (name := _read(found, is_in_macro=True)):
            yield name


def _is_a_type(word: bytes) -> bool:
    return word not in _LEADS_TO_A_VALUE and word not in TAGS and word != b"const" and not word.isupper()


def _read(found: re.Match[bytes], is_in_macro: bool) -> HiddenName | None:
    before, scopes, word, after = found.groups()
    if before == b"#" or after == b"##" or word in _KEYWORDS or word[:1].isdigit():
        return None
    name, position = word.decode(), found.start(3)
    if before:
        return HiddenName(position, ("member", UNKNOWN, name), True) if after else None
    expression: Expression = ("name", name)
    if scopes:
        first, *rest = re.findall(r"\w+", scopes.decode())
        expression = ("type", first)
        for part in (*rest, name):
            expression = ("member", expression, part)
    if is_in_macro and after:
        # A name that the macro's own file does not know may be any that is known where the macro is used.
        expression = through(OR_ANYWHERE, expression, name)
    return HiddenName(position, expression, bool(after))


def _in_any_place(canvas: Canvas) -> Iterator[HiddenName]:
    """A macro is called wherever parentheses follow its name, whatever the parser took that for."""
    code = bytearray(canvas.plain)
    for directive in canvas.directives:
        code[directive.start() : directive.end()] = bytes(directive.end() - directive.start())
    for found in _LIKE_A_MACRO.finditer(code):
        yield _as_a_macro(found.start(), found[1])


def _as_a_macro(position: int, word: bytes) -> HiddenName:
    name = word.decode()
    return HiddenName(position, through(ONLY_MACROS, ("name", name), name), True)
