"""Show the parser where SQL's statements lie: each is a list, which holds its name and the start of its body."""

from __future__ import annotations

from myc.grammars.sql.statements import Defined, Statement, statements_of
from myc.grammars.sql.tokens import Token, tokens_of

_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_BODY_STARTS = {
    "function": ("as", "begin", "return"),
    "view": ("as",),
    "table": ("(", "as"),
    "type": ("(",),
    "index": (),
}


def in_brackets(source: bytes) -> bytes:
    shown = bytearray(source.translate(_BLANKS))

    def put(position: int, text: bytes) -> None:
        shown[position : position + len(text)] = text

    for statement in statements_of(source):
        if statement.defined:
            name = statement.defined.parts[-1]
            put(name.start, b"n" * len(source[name.start : name.end].partition(b"\n")[0]))
            if body := _body(statement, statement.defined):
                # A space keeps the two apart, even in `orders(`.
                put(body.start - 1, b"\nb" if source[body.start - 1] == ord("\n") else b" b")
        if statement.end - statement.start > 1 and statement.tokens[0].kind != "copied":
            put(statement.start, b"(")
            put(statement.end - 1, b")")
    for kind, start, end, _ in tokens_of(source):
        if kind == "comment" and source.startswith(b"/*", start):
            put(start, b"#|")
            put(end - 2, b"|#")
        elif kind == "comment":
            put(start, b";")
        elif kind == "unclosed":
            # The grammar has no such token, so the file is reported as partly parsed.
            put(start, b"]")
    first = len(source) - len(source.lstrip())
    if shown[first : first + 1] == b" ":
        # The tree must span all the text, which is read again from its root.
        put(first, b"x")
    return bytes(shown)


def _body(statement: Statement, defined: Defined) -> Token | None:
    """The first token after the head. An index is all head."""
    depth = 0
    for token in statement.tokens.all:
        starts_body = token.syntax in _BODY_STARTS[defined.kind] or token.kind == "separator"
        if depth == 0 and token.start >= defined.parts[-1].end and starts_body:
            return token
        depth += {"(": 1, ")": -1}.get(token.syntax, 0)
    return None
