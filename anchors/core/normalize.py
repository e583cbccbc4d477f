"""Write a span as a stream of tokens from which every difference of mere style is gone.

Invariant: each character of the span gives a token, unless it is layout, is in a comment, or is dropped by a rule of
the language's `Spelling`. So text that the parser skipped, misread or never saw still counts.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from typing import NamedTuple

from tree_sitter import Node

from myc.anchors.core.document import Span, Unit
from myc.grammars.rules import parts, text

# The tree's shape stands in for the parentheses and indentation that are dropped.
_OPEN, _CLOSE = "\0(", "\0)"
# `{a}` is spelled as `{a: a}` with this for its colon, since renaming `a` turns one into the other.
IMPLIED_COLON = "\0:"
_CLOSERS = (")", "]", "}", ">")
_STRING_EDGES = ("string_start", "string_end", '"', "'", "`")
_STRING_TEXT = ("string_content", "string_fragment", "escape_sequence", "line_str_text")
_NO_STRINGS = ("concatenated_string", "bitstring")
_LITERAL = re.compile(r"heredoc|literal|quote|raw|template|text")
_STRING_EDGE = re.compile(r"[A-Za-z]{0,3}[\"'`]+")
# What may stand in a string outside its named parts: a prefix, quotes, and the marks around an interpolation.
_STRING_MARKS = re.compile(rb"[A-Za-z@$#]{0,3}[\"'`][\s\"'`${}()\\#]*|[\s\"'`${}()\\#]*")
_LAYOUT = re.compile(rb"(?:\s|\\\n)*")
# Text that is in no node compares by these pieces, so that it may be indented and wrapped anew.
_UNREAD_PIECE = re.compile(r"""\w+|"[^"\n]*"|(?<!\w)'[^'\n]*'|[-+*/%=<>!&|^?:.]+|\\(?!\n)|[^\s\\]""")
_MISSING = "\0missing"


class Token(NamedTuple):
    text: str
    # The node, where the token names a variable and so may be renamed.
    variable: Node | None = None
    position: int = -1
    # Whether the parser did not understand it, so that any name in it may be a variable's.
    is_unread: bool = False


# Work that is still to do: a node to expand, with its parent, or a token to emit.
_Pending = tuple[Node, Node | None] | Token


def normalized_tokens(span: Span, unchanged: Collection[tuple[int, int]] = ()) -> list[Token]:
    """A node that has one of the `unchanged` ranges of bytes is a single token, which saves walking it."""
    tokens = _Normalizer(span, unchanged=unchanged).tokens
    # A comma after the last entry belongs to the list around the span.
    return tokens[:-1] if tokens and tokens[-1].text == "," else tokens


def normalized_without_members(unit: Unit) -> list[str]:
    """A class's tokens outside its members. Group marks and commas are left out, since they vary with the members."""
    tokens = _Normalizer(unit.span, [(child.bytes[0], child.bytes[2]) for child in unit.children]).tokens
    return [token.text for token in tokens if token.text not in (_OPEN, _CLOSE, ",")]


class _Normalizer:
    def __init__(
        self, span: Span, holes: Sequence[tuple[int, int]] = (), unchanged: Collection[tuple[int, int]] = ()
    ) -> None:
        """`holes` are ranges of bytes to leave out."""
        document = span.document
        assert document.language and document.syntax
        self._spelling = document.language.spelling
        self._source = document.source
        self._seen = document.syntax.seen
        self._code = document.syntax.code
        self._comments = document.syntax.comments
        self._first, self._last = document.byte_range(span.start, span.end)
        # A node may take in the blank lines and comments beside it, and is no less inside the span for that.
        self._outer_first = len(self._code[: self._first].rstrip())
        self._outer_last = len(self._code) - len(self._code[self._last :].lstrip())
        self.tokens: list[Token] = []
        if self._spelling.tokens:
            for position, written in self._spelling.tokens(document.source):
                if self._first <= position < self._last and not any(first <= position < last for first, last in holes):
                    self.tokens.append(Token(written, None, position))
            return
        # A stack, because generated code nests deeper than Python can recurse.
        root = document.syntax.root
        before, after = self._unread(0, root.start_byte), self._unread(root.end_byte, len(self._source))
        pending: list[_Pending] = [*reversed(after), (root, None), *reversed(before)]
        while pending:
            item = pending.pop()
            if isinstance(item, Token):
                self.tokens.append(item)
            elif unchanged and item[0].byte_range in unchanged:
                self.tokens.append(Token(self._source[slice(*item[0].byte_range)].decode(errors="replace")))
            elif not (holes and any(first <= item[0].start_byte and item[0].end_byte <= last for first, last in holes)):
                pending += reversed(self._expand(*item))

    def _expand(self, node: Node, parent: Node | None) -> list[_Pending]:
        inside = self._outer_first <= node.start_byte and node.end_byte <= self._outer_last
        if node.is_missing:
            return [Token(_MISSING)]
        if inside and node.type in self._spelling.strings and self._is_plain_string(node):
            return self._string(node, parent)
        if node.child_count == 0 or node.type in self._spelling.verbatim or (inside and self._is_string(node)):
            return self._leaf(node, parent)
        between = self._as_written if inside and self._has_text_of_its_own(node) else self._unread
        near = node.children if parent else self._in_the_span(node.children)
        children = self._meaningful_children(node, near)
        meaningful = {child.id for child in children}
        shown: list[_Pending] = []
        done = node.start_byte
        for child in near:
            shown += between(done, child.start_byte)
            if child.id in meaningful and child.end_byte > self._first and child.start_byte < self._last:
                shown.append((child, node))
            done = child.end_byte
        shown += between(done, node.end_byte)
        # An indented body gets no group marks, because its statement has them already. So some statements give
        # the same tokens whether or not they fill a body.
        is_group = inside and len(children) > 1 and parent is not None and not self._is_indented_body(node)
        return [Token(_OPEN), *shown, Token(_CLOSE)] if is_group else shown

    def _in_the_span(self, statements: list[Node]) -> list[Node]:
        """Going through all of a file's statements for each of its definitions would take quadratic time."""
        first = bisect_right(statements, self._first, key=lambda node: node.end_byte)
        return statements[first : bisect_left(statements, self._last, key=lambda node: node.start_byte)]

    def _is_string(self, node: Node) -> bool:
        return node.type in self._spelling.strings or ("string" in node.type and node.type not in _NO_STRINGS)

    def _has_text_of_its_own(self, node: Node) -> bool:
        """Some grammars give no node to part of a literal, such as the `>3` in `f"{a:>3}"`."""
        # Some of the general languages' grammars give none to a keyword either, and the layout around that is free.
        is_long = self._spelling.is_exact and node.start_point[0] < node.end_point[0]
        if node.is_error or (is_long and not _LITERAL.search(node.type)):
            return False
        edges = [node.start_byte, *(edge for child in node.children for edge in child.byte_range), node.end_byte]
        gaps = (self._seen[first:last] for first, last in zip(edges[::2], edges[1::2], strict=True))
        return not all(map(self._is_blank, gaps))

    def _is_blank(self, gap: bytes) -> bool:
        """Some grammars give no node to an optional semicolon."""
        if ";" in self._spelling.optional_tokens:
            gap = gap.replace(b";", b"")
        return _LAYOUT.fullmatch(gap) is not None

    def _as_written(self, first: int, last: int) -> list[Token]:
        """The text between two nodes of what may be a literal, in which even white space counts."""
        first, last = max(first, self._first), min(last, self._last)
        return [Token(self._source[first:last].decode(errors="replace"), is_unread=True)] if first < last else []

    def _unread(self, first: int, last: int) -> list[Token]:
        """The tokens of the span's text between two nodes."""
        first, last = max(first, self._first), min(last, self._last)
        gap = self._code[first:last]
        if not gap.strip() or (gap == self._seen[first:last] and self._is_blank(gap)):
            return []
        return [Token(piece, is_unread=True) for piece in _UNREAD_PIECE.findall(gap.decode(errors="replace"))]

    def _is_indented_body(self, node: Node) -> bool:
        return node.type == "block" and self._spelling.indentation_matters

    def _meaningful_children(self, node: Node, among: list[Node]) -> list[Node]:
        spelling = self._spelling
        kind = node.type
        children = [
            child
            for child in among
            if child.id not in self._comments and not (child.is_extra and _LAYOUT.fullmatch(self._bytes_of(child)))
        ]
        if node.is_error or spelling.is_exact:
            return children
        dropped = set(() if kind in spelling.exact_tokens_in else spelling.optional_tokens)
        if kind in spelling.optional_separators:
            dropped.update(",;")
        if kind in spelling.optional_parentheses:
            dropped.update("()")
        if kind in spelling.leading_operators and self._is_mark(children[0]):
            del children[0]
        commas = [child for child in children if child.type == "," and self._is_mark(child)]
        if (
            commas
            and kind not in spelling.exact_tokens_in
            and not (len(commas) == 1 and kind in spelling.lone_comma_matters)
        ):
            last = children[-2] if children[-1].type in _CLOSERS else children[-1]
            children = [child for child in children if child != last or child not in commas[-1:]]
        kept = [child for child in children if child.type not in dropped or not self._is_mark(child)]
        kept = [child for child in kept if not self._is_redundant(child, node)]
        # Optional parentheses with nothing in them, as in an empty tuple, do mean something.
        return kept or (children if "(" in dropped else [])

    def _bytes_of(self, node: Node) -> bytes:
        return self._source[node.start_byte : node.end_byte]

    def _is_mark(self, node: Node) -> bool:
        """Whether it is a keyword or a mark of punctuation that is really there, and not other text in disguise."""
        return not node.is_named and self._bytes_of(node) == self._seen[node.start_byte : node.end_byte] != b""

    def _is_redundant(self, child: Node, parent: Node) -> bool:
        if child.type == "empty_statement":
            return parent.type in ("program", "statement_block", "class_body") and self._bytes_of(child) == b";"
        # `class A():` and `new A()`.
        return parent.type in ("class_definition", "new_expression") and child.text == b"()"

    def _leaf(self, node: Node, parent: Node | None) -> list[_Pending]:
        kind = node.type
        first, last = max(node.start_byte, self._first), min(node.end_byte, self._last)
        written = self._source[first:last].decode(errors="replace")
        if node.is_error or node.is_extra or self._seen[first:last] != self._source[first:last]:
            is_literal = "string" in kind or "heredoc" in kind
            pieces = [written] if is_literal else _UNREAD_PIECE.findall(written)
            return [Token(piece, None, node.start_byte, is_unread=True) for piece in pieces]
        if kind in self._spelling.shorthands:
            return [
                Token(_OPEN),
                Token(written),
                Token(IMPLIED_COLON),
                Token(written, node, node.start_byte),
                Token(_CLOSE),
            ]
        if kind in self._spelling.variables and not self._is_label(node, parent):
            return [Token(written, node, node.start_byte)]
        if kind in ("number", "integer", "float") and not self._spelling.is_exact:
            written = written.lower()
        elif kind == "jsx_text":
            written = " ".join(written.split())
        return [Token(written, None, node.start_byte)] if written else []

    def _is_label(self, node: Node, parent: Node | None) -> bool:
        if parent is None:
            return False
        places = [place for kind, place in self._spelling.labels if kind == parent.type]
        after = node.next_sibling if places else None
        return any(
            place in ("*", after and after.type) or parent.child_by_field_name(place) == node for place in places
        )

    def _is_plain_string(self, node: Node) -> bool:
        """Whether `_string` would account for all of its text."""
        named = parts(node)
        edges = [node.start_byte, *(edge for part in named for edge in part.byte_range), node.end_byte]
        between = b"".join(self._source[first:last] for first, last in zip(edges[::2], edges[1::2], strict=True))
        if self._bytes_of(node) != self._seen[node.start_byte : node.end_byte] or not _STRING_MARKS.fullmatch(between):
            return False
        return all(_STRING_EDGE.fullmatch(text(part)) for part in named if part.type in _STRING_EDGES)

    def _string(self, node: Node, parent: Node | None) -> list[_Pending]:
        prefix = "".join(sorted(re.split("['\"`]", text(node)[:4])[0].lower().replace("u", "")))
        if text(node).startswith(self._spelling.raw_quotes) and re.search(r"\\(?!')", text(node)):
            prefix += "r"
        pieces: list[_Pending] = []
        written = ""
        for part in parts(node):
            if part.type in _STRING_TEXT:
                written += text(part)
            elif part.type not in _STRING_EDGES:
                pieces += [Token(_unescaped(written, prefix)), (part, node)]
                written = ""
        if not pieces and parent and parent.child_by_field_name("key") == node and self._spelling.shorthands:
            return [Token(written)]  # In JavaScript, `{"a": 1}` is `{a: 1}`.
        return [Token(f'{prefix}"'), *pieces, Token(_unescaped(written, prefix)), Token('"')]


def _unescaped(written: str, prefix: str) -> str:
    if "r" in prefix:
        return written
    return re.sub(r"\\(.)", lambda escape: escape[1] if escape[1] in "'\"`" else escape[0], written, flags=re.DOTALL)
