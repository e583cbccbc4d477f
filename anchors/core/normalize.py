"""Write a span as a stream of tokens from which every difference of mere style is gone."""

from __future__ import annotations

import re
from collections.abc import Sequence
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


class Token(NamedTuple):
    text: str
    # The node, where the token names a variable and so may be renamed.
    variable: Node | None = None
    position: int = -1


# Work that is still to do: a node to expand, with its parent, or a token to emit.
_Pending = tuple[Node, Node | None] | Token


def normalized_tokens(span: Span) -> list[Token]:
    tokens = _Normalizer(span).tokens
    # A comma after the last entry belongs to the list around the span.
    return tokens[:-1] if tokens and tokens[-1].text == "," else tokens


def normalized_without_members(unit: Unit) -> list[str]:
    """A class's tokens outside its members. Group marks and commas are left out, since they vary with the members."""
    tokens = _Normalizer(unit.span, [(child.bytes[0], child.bytes[2]) for child in unit.children]).tokens
    return [token.text for token in tokens if token.text not in (_OPEN, _CLOSE, ",")]


class _Normalizer:
    def __init__(self, span: Span, holes: Sequence[tuple[int, int]] = ()) -> None:
        """`holes` are ranges of bytes to leave out."""
        document = span.document
        assert document.language and document.syntax
        self._spelling = document.language.spelling
        # Some grammars give no node to an optional semicolon either.
        self._blanks = b" \t\n\f\\" + b";" * (";" in self._spelling.optional_tokens)
        self._source = document.source
        self._comments = document.syntax.comments
        self._first, self._last = document.byte_range(span.start, span.end)
        self.tokens: list[Token] = []
        # A stack, because generated code nests deeper than Python can recurse.
        pending: list[_Pending] = [(document.syntax.root, None)]
        while pending:
            item = pending.pop()
            if isinstance(item, Token):
                self.tokens.append(item)
            elif not (holes and any(first <= item[0].start_byte and item[0].end_byte <= last for first, last in holes)):
                pending += reversed(self._expand(*item))

    def _expand(self, node: Node, parent: Node | None) -> list[_Pending]:
        inside = self._first <= node.start_byte and node.end_byte <= self._last
        if inside and node.type in self._spelling.strings:
            return self._string(node, parent)
        if node.child_count == 0 or (inside and self._has_text_of_its_own(node)):
            return self._leaf(node, parent)
        children = self._meaningful_children(node)
        shown: list[_Pending] = [
            (child, node) for child in children if child.end_byte > self._first and child.start_byte < self._last
        ]
        # An indented body gets no group marks, because its statement has them already. So some statements give
        # the same tokens whether or not they fill a body.
        is_group = inside and len(children) > 1 and parent is not None and not self._is_indented_body(node)
        return [Token(_OPEN), *shown, Token(_CLOSE)] if is_group else shown

    def _has_text_of_its_own(self, node: Node) -> bool:
        """Some grammars give no node to part of a literal, such as the `>3` in `f"{a:>3}"`."""
        if "string" in node.type and node.type != "concatenated_string":
            return True
        edges = [node.start_byte, *(edge for child in node.children for edge in child.byte_range), node.end_byte]
        gaps = (self._source[first:last] for first, last in zip(edges[::2], edges[1::2], strict=True))
        return any(gap.strip(self._blanks) for gap in gaps)

    def _is_indented_body(self, node: Node) -> bool:
        return node.type == "block" and self._spelling.indentation_matters

    def _meaningful_children(self, node: Node) -> list[Node]:
        spelling = self._spelling
        kind = node.type
        children = [
            child
            for child in node.children
            if child.id not in self._comments
            and (not child.is_extra or child.is_error or child.type in spelling.floating_code)
        ]
        dropped = set(() if kind in spelling.exact_tokens_in else spelling.optional_tokens)
        if kind in spelling.optional_separators:
            dropped.update(",;")
        if kind in spelling.optional_parentheses:
            dropped.update("()")
        if kind in spelling.leading_operators and not children[0].is_named:
            del children[0]
        commas = [child for child in children if child.type == ","]
        if (
            commas
            and kind not in spelling.exact_tokens_in
            and not (len(commas) == 1 and kind in spelling.lone_comma_matters)
        ):
            last = children[-2] if children[-1].type in _CLOSERS else children[-1]
            children = [child for child in children if child != last or child.type != ","]
        kept = [child for child in children if child.is_named or child.type not in dropped]
        kept = [child for child in kept if not self._is_redundant(child, node)]
        # Optional parentheses with nothing in them, as in an empty tuple, do mean something.
        return kept or (children if "(" in dropped else [])

    def _is_redundant(self, child: Node, parent: Node) -> bool:
        if child.type == "empty_statement":
            return parent.type in ("program", "statement_block", "class_body")
        # `class A():` and `new A()`.
        return parent.type in ("class_definition", "new_expression") and child.text == b"()"

    def _leaf(self, node: Node, parent: Node | None) -> list[_Pending]:
        kind = node.type
        written = (node.text or b"")[max(self._first - node.start_byte, 0) : self._last - node.start_byte].decode()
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
        if kind in ("number", "integer", "float"):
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
