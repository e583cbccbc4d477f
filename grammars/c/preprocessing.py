"""Turn C and C++ as people write them into text that the grammars know, without expanding any macro.

This module walks a file's declarations, and hands each head and each body to the module that rewrites it. A file that
is simply wrong stays wrong, so that its syntax errors are still reported.
"""

from __future__ import annotations

import re
from functools import lru_cache

from myc.grammars.c import declarations, statements
from myc.grammars.c.canvas import Canvas
from myc.grammars.c.conditionals import join_branches
from myc.grammars.c.constraints import hide_constraints
from myc.grammars.c.directives import simplify_among_values, simplify_directives
from myc.grammars.c.extensions import replace_extensions
from myc.grammars.c.lone_macros import simplify_lone_macro
from myc.grammars.c.pieces import Piece, entries_of, pieces_of
from myc.grammars.c.words import TAGS, solidity

_PLAIN_TYPE = (
    rb"\s*+(?:(?:static|extern|inline|const|virtual)\s++)*+"
    rb"(?:(?:struct|enum|union)\s++\w++|unsigned\s++(?:int|long|char|short)\b|[a-z][\w:]*+(?<!signals:)(?<!slots:))[\s*&]++"
)
# Most declarations are this plain, and need no closer look.
_PLAIN = re.compile(
    rb"%b\w++(?:\[\w*+\])?(?P<parameters>\(%b\)\s*+(?:const\s*+)?)?(?:;|(?(parameters)\{|;))"
    % (_PLAIN_TYPE, declarations.PLAIN_PARAMETERS)
)
_BOUNDARY = re.compile(rb"[;{}(]")
_SECTION = re.compile(
    rb"\s*+(?:(?:public|protected|private)(?:\s+(?P<slots>slots|Q_SLOTS))?|(?P<signals>signals|Q_SIGNALS))\s*:(?!:)"
)
_SIGNAL = re.compile(rb"\s*+(?:[A-Z_]++(?:\([^()]*+\))?\s++)*+(void)\s[^;{}]*+;")
_DOUBLE_PARENTHESES = re.compile(rb"\s*\(.*\)\s*$", re.DOTALL)
_EXTERN_BLOCK = re.compile(rb'\s*extern\s*"+\s*$')
_INSTANTIATION = re.compile(rb"\s*(?:extern\s+)?template\s+(?:class|struct)\b")
# After a class, a word with parentheses cannot be a variable.
_ATTRIBUTES = re.compile(rb"\s*+((?:__\w++\s*+\([^(){};]*+\)\s*+)++)")
_DELETED = re.compile(rb"=\s*delete\b")
_SIZED_BASE = re.compile(rb":\s*(?:unsigned|signed|long|short)\b")


@lru_cache(maxsize=1)
def preprocessed(source: bytes) -> Canvas:
    """The last file is remembered, since extraction asks for its hidden calls right after it is parsed."""
    canvas = Canvas(source)
    join_branches(canvas)
    simplify_directives(canvas)
    hide_constraints(canvas)
    replace_extensions(canvas)
    _Walk(canvas).run()
    return canvas


class _Walk:
    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        # For each brace that is open, the name of its class. None stands for a namespace.
        self._open: list[bytes | None] = []
        # Whether a class has just ended, so that a variable of it may follow.
        self._after_class = False

    @property
    def _own_class(self) -> bytes | None:
        return self._open[-1] if self._open else None

    def run(self) -> None:
        code, position = self._canvas.code, 0
        while position < len(code):
            if not self._after_class and (plain := _PLAIN.match(code, position)):
                position = plain.end()
                if code[position - 1] == ord("{"):
                    position = self._code(position - 1)
            else:
                position = self._declaration(position)

    def _declaration(self, start: int) -> int:
        """Rewrite what starts here, and return where the next declaration starts."""
        canvas, code = self._canvas, self._canvas.code
        after_class, self._after_class = self._after_class, False
        if after_class and (attributes := _ATTRIBUTES.match(code, start)):
            canvas.hide(*attributes.span(1))
        following = 0 if after_class else self._section(start) or simplify_lone_macro(canvas, start, self._own_class)
        if following:
            return following
        end = self._boundary(start)
        mark = bytes(code[end : end + 1])
        if mark == b"}":
            self._after_class = bool(self._open) and self._open.pop() is not None
            return end + 1
        if mark == b"{" and _EXTERN_BLOCK.match(code, start, end):
            self._open.append(None)
            return end + 1
        if mark == b";" and (instantiation := _INSTANTIATION.match(code, start, end)):
            canvas.blank(start, instantiation.end() - len(b"struct"))
            return end + 1
        pieces, stop = pieces_of(canvas, start, end)
        templates = [number for number, piece in enumerate(pieces) if re.match(rb"template\b", piece.text)]
        for number in templates:
            declarations.simplify_template(canvas, pieces[number])
        if templates:
            declarations.simplify_class(canvas, pieces[: templates[0] + 1], templates[0])
            pieces = pieces[templates[-1] + 1 :]
        if pieces and pieces[0].text in (b"using", b"static_assert", b"_Static_assert", b"asm", b"concept"):
            pieces = []
        if not after_class:
            canvas.heads[start, end + 1] = self._own_class is not None
        has_value = code[stop : stop + 1] == b"="
        if mark == b"{" and not has_value and (following := self._class(pieces, end)):
            return following
        if mark == b";" and not after_class and declarations.has_old_style_parameters(canvas, pieces):
            return self._old_style(pieces)
        self._head(pieces, mark == b"{" and not has_value, has_type=not after_class)
        if stop < end and code[stop] in b"=:" and b"(" in code[stop:end]:
            statements.simplify_arguments(canvas, stop, end)
        if self._own_class is None and _DELETED.match(code, stop, end):
            canvas.blank(stop, end)  # The grammar lets only methods be deleted.
        elif has_value:
            simplify_among_values(canvas, stop, end)
        if mark != b"{":
            return end + 1
        return self._values(end) if has_value else self._code(end)

    def _old_style(self, pieces: list[Piece]) -> int:
        """The grammars take `int f(a) int a; {` only in its simplest form."""
        canvas = self._canvas
        name = declarations.function_in(canvas, pieces)
        opening = canvas.code.find(b"{", pieces[name].end)
        if opening < 0:
            return len(canvas.code)
        declarations.simplify_function(canvas, pieces[: name + 1], name, has_type=True)
        canvas.heads.popitem()
        if any(piece.kind == "star" for piece in pieces[:name]):
            canvas.hide(pieces[name].end, opening)
            return self._code(opening)
        return pieces[name].end

    def _boundary(self, position: int) -> int:
        """The next `;`, `{` or `}` outside parentheses."""
        canvas = self._canvas
        while found := _BOUNDARY.search(canvas.code, position):
            if found[0] != b"(":
                return found.start()
            position = max(found.end(), canvas.closing(found.start()))
        return len(canvas.code)

    def _code(self, opening: int) -> int:
        closing = self._canvas.closing(opening)
        if closing < 0:
            return opening + 1
        statements.simplify_code(self._canvas, opening, closing + 1)
        self._canvas.bodies.append((opening, closing + 1))
        return closing + 1

    def _values(self, opening: int) -> int:
        closing = self._canvas.closing(opening)
        if closing < 0:
            return opening + 1
        simplify_among_values(self._canvas, opening, closing)
        statements.simplify_code(self._canvas, opening, closing + 1)
        return closing + 1

    def _section(self, start: int) -> int:
        """Qt has sections of its own."""
        section = _SECTION.match(self._canvas.code, start)
        if section and section["slots"]:
            self._canvas.blank(*section.span("slots"))
        elif section and section["signals"]:
            self._canvas.put(section.start("signals"), b"public".ljust(len(section["signals"])))
            position = section.end()
            while signal := _SIGNAL.match(self._canvas.code, position):
                self._canvas.put(signal.start(1), b"long")  # `definitions.scm` knows a signal by this.
                position = signal.end()
        return section.end() if section else 0

    def _class(self, pieces: list[Piece], opening: int) -> int:
        """If the head is that of a class, an enum or a namespace, return where to go on. Otherwise 0."""
        keywords = [number for number, piece in enumerate(pieces) if piece.text in TAGS or piece.text == b"namespace"]
        if not keywords:
            return 0
        keyword, after = pieces[keywords[-1]].text, pieces[keywords[-1] + 1 :]
        names = [piece for piece in after if piece.opening < 0 and piece.text != b"final"]
        if any(piece.kind != "word" for piece in after):
            return 0
        solid = [piece for piece in names if solidity(piece.text) == 4 and piece.text not in declarations.TRAILING]
        last_name = solid[-1].start if solid else names[0].start if names else opening
        if keyword != b"namespace" and any(piece.opening >= 0 and piece.start > last_name for piece in after):
            return 0  # A function that returns a struct.
        if keyword == b"struct" and len(names) == 2 and solidity(names[0].text) > 2 and solidity(names[1].text) > 2:
            return 0  # `struct POINT origin {`
        declarations.simplify_class(self._canvas, pieces, keywords[-1])
        if pieces[keywords[0]].text == b"enum":
            if base := _SIZED_BASE.search(self._canvas.code, pieces[-1].end, opening):
                self._canvas.blank(base.start(), opening)
            return self._enumerators(opening)
        if keyword != b"namespace" and (closing := self._canvas.closing(opening)) > 0:
            self._canvas.classes.append((opening, closing + 1))
        name = max(reversed(names), key=lambda piece: solidity(piece.text)).text if names else b""
        self._open.append(None if keyword == b"namespace" else name.partition(b"<")[0].rpartition(b":")[2])
        return opening + 1

    def _enumerators(self, opening: int) -> int:
        canvas = self._canvas
        closing = canvas.closing(opening)
        if closing < 0:
            return opening + 1
        for start, end in entries_of(canvas, opening + 1, closing):
            pieces, _ = pieces_of(canvas, start, end)
            names = [piece for piece in pieces if piece.opening < 0]
            name = max(names, key=lambda piece: solidity(piece.text) > 0, default=None)
            for piece in pieces:
                if piece is not name:
                    canvas.hide(piece.start, piece.end)
            if pieces and name is None:
                canvas.hide(pieces[-1].end, min(end + 1, closing))
        statements.simplify_arguments(canvas, opening, closing)
        simplify_among_values(canvas, opening, closing)
        self._after_class = True
        return closing + 1

    def _head(self, pieces: list[Piece], has_body: bool, has_type: bool) -> None:
        canvas = self._canvas
        if not pieces:
            return
        last = pieces[-1]
        wraps_parameters = last.opening >= 0 and _DOUBLE_PARENTHESES.match(canvas.code, *last.inside)
        if wraps_parameters and last.text.isupper() and len(pieces) > 2 and pieces[-2].opening < 0:
            declarations.unwrap(canvas, last)  # `int f OF((int a))`
            pieces = pieces_of(canvas, pieces[0].start, last.end)[0]
        name = declarations.function_in(canvas, pieces) if has_type else -1
        if name < 0 or 0 <= declarations.group_in(canvas, pieces) <= name:
            declarations.simplify_variable(canvas, pieces, has_type)
        elif self._is_typeless(pieces[name].text):
            declarations.simplify_function(canvas, pieces, name, has_type=False)
        else:
            declarations.simplify_function(canvas, pieces, name, has_type=True)
            if not has_body and pieces[name].text.isupper():
                statements.simplify_arguments(canvas, pieces[name].opening, pieces[name].end)

    def _is_typeless(self, name: bytes) -> bool:
        """Constructors, destructors and conversions have no result's type."""
        if re.search(rb"~|\boperator\s+(?!new\b|delete\b)\w", name):
            return True
        scopes = [part.strip() for part in re.sub(rb"<[^:]*>|<.*>", b"", name).split(b"::")]
        own_class = scopes[-2] if len(scopes) > 1 else self._own_class
        return scopes[-1] == own_class


def shown(source: bytes) -> bytes:
    return bytes(preprocessed(source).shown)
