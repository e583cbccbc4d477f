"""Keep what still does not parse from costing more than itself.

Where the parser has lost a function or a class, each declaration and statement there is tried by itself. One that fails
is shown as a single stray character. So the file is still reported as partly parsed, and at the right line.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, cast

from tree_sitter_language_pack import get_parser

from myc.grammars.c.canvas import Canvas, Stretch
from myc.grammars.c.preprocessing import preprocessed

if TYPE_CHECKING:
    from tree_sitter import Node

_STRAY = b"@"
_FUNCTION = b"void f()"
_BOUNDARY = re.compile(rb"[;{}(]")
_FRAME = re.compile(rb"(?:\s*(?:else\b|do\b|try\b|case\b[^:]*(?:::[^:]*)*:|\w+\s*:(?!:)))*\s*")


def contained(grammar: str, source: bytes, root: Node) -> bytes:
    """What to show the parser at a second attempt. The source itself means that none is needed."""
    canvas = preprocessed(source)
    lost = {block for block in (*canvas.bodies, *canvas.classes) if not _is_whole(root, block)}
    prose = [branch for branch in canvas.disabled if _has_an_error(root, branch)]
    for branch in prose:
        canvas.hide(*branch)
    if not lost:
        return bytes(canvas.shown) if prose else source
    parser = get_parser(cast(Any, grammar))

    def fails(text: bytes) -> bool:
        return parser.parse(text).root_node.has_error

    last = max(end for _, end in lost)
    for head, is_member in canvas.heads.items():
        if head[0] < last and fails(_declaration(canvas, head, is_member)):
            _give_up(canvas, *head)
    for start, end in lost.intersection(canvas.bodies):
        if not fails(_FUNCTION + canvas.shown[start:end]):
            continue
        for statement in list(_statements(canvas, start, end)):
            if fails(_statement(canvas, statement)):
                _give_up(canvas, *statement)
        # A function after it shows whether the parser would find its way again.
        alone = parser.parse(_FUNCTION + canvas.shown[start:end] + _FUNCTION + b"{}").root_node
        if not _is_whole(alone, (len(_FUNCTION), len(_FUNCTION) + end - start)):
            canvas.show_as(start + 1, end - 1, _STRAY)
    return bytes(canvas.shown)


def _give_up(canvas: Canvas, start: int, end: int) -> None:
    opens_a_block = canvas.code[end - 1 : end] == b"{"
    canvas.show_as(start, end - opens_a_block, _STRAY)


def _has_an_error(root: Node, stretch: Stretch) -> bool:
    node = root.descendant_for_byte_range(*stretch)
    return node is not None and node.has_error


def _is_whole(root: Node, block: Stretch) -> bool:
    node = root.descendant_for_byte_range(*block)
    return bool(node and node.byte_range == block and not node.is_error and node.parent and not node.parent.is_error)


def _statements(canvas: Canvas, start: int, end: int) -> Iterator[Stretch]:
    """The simple statements of a body, and the heads of its blocks, each with the `;` or `{` that ends it."""
    position = start = start + 1
    while found := _BOUNDARY.search(canvas.code, position, end):
        position = found.end()
        if found[0] == b"(" or (found[0] == b"{" and canvas.code[canvas.before(found.start())] in b"=]>"):
            position = max(position, canvas.closing(found.start()) + 1)
            continue
        frame = _FRAME.match(canvas.code, start, position)
        if frame and frame.end() < found.start() and found[0] != b"}":
            yield frame.end(), position
        start = position


def _statement(canvas: Canvas, statement: Stretch) -> bytes:
    written = _closed(canvas, *statement)
    return b"void f() { %b%b }" % (b"try {} " * written.startswith(b"catch"), written)


def _declaration(canvas: Canvas, head: Stretch, is_member: bool) -> bytes:
    written = _closed(canvas, *head)
    return b"struct S { %b };" % written if is_member else written


def _closed(canvas: Canvas, start: int, end: int) -> bytes:
    # A literal is only a row of quotes there.
    written = re.sub(rb'"+', b'"C"', bytes(canvas.code[start:end]))
    return written + (b"} name;" if b"typedef" in written else b"};") if written.endswith(b"{") else written
