"""Cut a span into clauses by its syntax tree."""

from __future__ import annotations

import re
from collections.abc import Set
from dataclasses import dataclass, field
from functools import lru_cache

from tree_sitter import Node

from myc.anchors.core.document import Span, Unit
from myc.anchors.differences.lines import STYLE, lines_of, tokens_in
from myc.anchors.differences.node_kinds import NodeKind, kind_by_words, kind_of, role_of
from myc.anchors.differences.records import Clause, ClauseKind, Role, Token

# Code that nests deeper or is longer than this is compared by lines.
_MOST_LINES = 20_000
_DEEPEST = 200
_LONG_SPAN = 50
# How much of an unchanged member is kept for quoting.
_LONGEST_HEAD = 80
_WORD = re.compile(rb"\w+")
_QUOTED = re.compile(r"""^\w{0,3}[@$#]*("{3}|'{3}|["'`])(.*)\1#*$""", re.DOTALL)
_BEFORE_A_TYPE = (":", "->", "?")
_OPERATION = re.compile(r"binary|unary|operator|member|attribute|subscript|selector|call|conditional|ternary")
_IN_A_HEAD = ("initializer", "init", "condition", "update", "increment")
_BODIES = ("consequence", "alternative")
_NOT_PARSED = re.compile(r"^(text|raw_text|preproc_arg|inline|paragraph|\w+_content|\w+_scalar|ERROR)$")


def clauses_of(span: Span, unchanged: Set[bytes] = frozenset()) -> list[Clause]:
    """A member whose source is among `unchanged` is one clause, since walking its tree would show nothing.

    A span that holds only comments is read as text, since there the comments are what was anchored.
    """
    language = span.document.language
    # A language that has tokens of its own has only an outline for a tree.
    has_a_tree = language and language.has_uses and not language.spelling.tokens
    if has_a_tree and span.line_count <= _MOST_LINES and span.code:
        try:
            return _Reader(span, unchanged).read()
        except _TooDeep:
            pass
    return lines_of(span)


def members_of(span: Span) -> list[Unit]:
    """The functions inside a long span, such as a class or a file."""
    if span.line_count < _LONG_SPAN:
        return []
    inside = (unit for unit in span.document.units if span.start < unit.start and unit.end <= span.end)
    return [unit for unit in inside if unit.is_function]


@lru_cache(maxsize=20_000)
def _token_of_word(word: bytes) -> Token:
    return Token(role_of(word.decode()), word.decode())


@lru_cache(maxsize=20_000)
def _tokens_of_leaf(node_type: str, is_named: bool, written: bytes) -> list[Token]:
    text = written.decode(errors="replace").strip()
    if not text or (text in STYLE and not is_named):
        return []
    return tokens_in(text) if _NOT_PARSED.match(node_type) else [Token(role_of(text, is_keyword=not is_named), text)]


def _only_declares(tokens: list[Token]) -> bool:
    return any(role == "type" for role, _ in tokens) and not any(text in ("=", ":=", "(") for _, text in tokens)


class _TooDeep(Exception):
    pass


@dataclass
class _Draft:
    kind: ClauseKind | None
    parent: _Draft | None
    tokens: list[Token] = field(default_factory=list)
    calls: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    # The runs of bytes that are its own, and not those of a clause under it.
    runs: list[list[int]] = field(default_factory=list)
    position: int = -1
    # The first byte, where that comes before the first token.
    start: int | None = None


class _Reader:
    def __init__(self, span: Span, unchanged: Set[bytes]) -> None:
        assert span.document.syntax
        self._syntax = span.document.syntax
        self._source = span.document.source
        self._first, self._last = span.document.byte_range(span.start, span.end)
        self._names = {unit.name_node.start_byte for unit in span.document.units if unit.name_node and unit.is_function}
        self._unchanged = (
            {unit.bytes[::2] for unit in members_of(span) if unit.source in unchanged} if unchanged else set()
        )
        self._is_in_a_function = span.host.is_function
        self._drafts: list[_Draft] = []
        # The byte after the last token that was read.
        self._end = self._first
        self._latest: _Draft | None = None
        self._comments: list[str] = []

    def read(self) -> list[Clause]:
        self._visit(self._syntax.root, _Draft(None, None), False, 0)
        if self._latest:
            self._latest.comments += self._comments
        return list(map(self._finished, self._drafts))

    def _visit(self, node: Node, draft: _Draft, is_type: bool, depth: int, *, is_made: bool = False) -> None:
        """`is_made` says that a type here is made or caught, and so is no mere declaration."""
        if depth > _DEEPEST:
            raise _TooDeep
        kind = kind_of(node.type)
        is_made = is_made and (kind.is_type or not node.child_count)
        # Parentheses that are not around an operand are a formatter's.
        is_padded = node.type == "parenthesized_expression" and not (
            node.parent and _OPERATION.search(node.parent.type)
        )
        for position, child in enumerate(node.children):
            if child.end_byte <= self._first:
                continue
            if child.start_byte >= self._last:
                break
            own = kind_of(child.type)
            if own.is_comment or child.id in self._syntax.comments:
                self._comments.append(self._text(child.start_byte, child.end_byte))
                continue
            if self._unchanged and child.byte_range in self._unchanged:
                self._read_member(child, _Draft("member", draft))
                continue
            if is_padded and not child.is_named:
                self._pass_over(child, draft)
                continue
            inner = draft
            if child.is_named:
                is_parameter = kind.lists_parameters or child.type == "parameter"
                if draft.kind == "signature" and (owner := self._awaiting_a_default()):
                    inner = owner
                elif draft.kind == "signature" and is_parameter and not is_type:
                    inner = _Draft("parameter", draft)
                elif own.is_decorator and not own.is_type:
                    inner = _Draft("decorator", draft.parent)
                elif not is_type and self._starts_a_clause(node, kind, position, own):
                    inner = _Draft(None, draft)
            elif child.type == "=" and draft.kind == "signature" and self._latest and self._latest.kind == "parameter":
                inner = self._latest
            made = is_made or kind.uses_its_type
            typed = is_type or (own.is_type and child.is_named and not made) or (kind.is_cast and position > 0)
            if own.is_string and child.is_named:
                self._read_string(child, inner, typed, depth)
            elif child.child_count:
                self._visit(child, inner, typed, depth + 1, is_made=made)
            else:
                self._read_leaf(child, inner, typed)

    def _awaiting_a_default(self) -> _Draft | None:
        """Some grammars put a default beside its parameter, and not in it."""
        latest = self._latest
        return latest if latest and latest.kind == "parameter" and latest.tokens[-1:] == [("symbol", "=")] else None

    @staticmethod
    def _starts_a_clause(node: Node, kind: NodeKind, position: int, own: NodeKind) -> bool:
        if own.lists_clauses:
            return False
        if kind.lists_clauses:
            return True
        if own.is_clause:
            return node.field_name_for_child(position) not in _IN_A_HEAD
        return node.type.startswith(("if_", "preproc_")) and node.field_name_for_child(position) in _BODIES

    def _read_member(self, node: Node, draft: _Draft) -> None:
        first, last = node.byte_range
        words = dict.fromkeys(_WORD.findall(self._syntax.code, first, last))
        self._add(draft, list(map(_token_of_word, words)), first, min(last, first + _LONGEST_HEAD))
        self._end = last

    def _read_leaf(self, node: Node, draft: _Draft, is_type: bool) -> None:
        first, last = node.byte_range
        tokens = _tokens_of_leaf(node.type, node.is_named, self._source[first:last])
        if first in self._names:
            draft.kind = "signature"
        if not tokens:
            self._pass_over(node, draft)
        elif is_type or self._syntax.untyped[first] != self._source[first]:
            if draft.tokens and draft.tokens[-1].text in _BEFORE_A_TYPE:
                draft.tokens[-1] = Token("type", draft.tokens[-1].text)
            self._add(draft, [Token("type", token.text) for token in tokens], first, last)
        else:
            if tokens[0].text == "(" and draft.kind != "signature" and draft.tokens and draft.tokens[-1].role == "name":
                draft.calls.append(draft.tokens[-1].text)
            self._add(draft, tokens, first, last)

    def _pass_over(self, node: Node, draft: _Draft) -> None:
        """It is quoted with the clause, but not compared."""
        self._end = node.end_byte
        if draft is self._latest:
            draft.runs[-1][1] = node.end_byte
        elif not draft.runs and draft.start is None:
            draft.start = node.start_byte

    def _read_string(self, node: Node, draft: _Draft, is_type: bool, depth: int) -> None:
        first, last = max(node.start_byte, self._first), min(node.end_byte, self._last)
        if node.type == "concatenated_string":
            self._visit(node, draft, is_type, depth + 1)
            return
        holes = [child for child in node.children if kind_of(child.type).is_interpolation and child.child_count]
        written = self._without(holes, first, last)
        text = quoted[2] if (quoted := _QUOTED.match(written)) else written
        role: Role = "type" if is_type or self._syntax.untyped[first] != self._source[first] else "string"
        if role == "string" and draft.tokens and draft.tokens[-1].role == "string" and self._follows_at_once(first):
            text = draft.tokens.pop().text + text
        prefix = [Token("keyword", "bytes")] if written[:2].lower() in ('b"', "b'") else []
        self._add(draft, [*prefix, Token(role, text)], first, last)
        # The code in a template is code, so that a variable can be renamed there too.
        for hole in holes:
            draft.tokens += [each for each in tokens_in(self._text(*hole.byte_range)) if each.text not in "${}#"]

    def _without(self, holes: list[Node], first: int, last: int) -> str:
        bounds = [first, *(bound for hole in holes for bound in hole.byte_range), last]
        return "{}".join(self._text(start, end) for start, end in zip(bounds[::2], bounds[1::2], strict=True))

    def _follows_at_once(self, first: int) -> bool:
        """Strings that stand side by side are one, however a formatter has cut them."""
        return self._latest is not None and self._source[max(first - 200, 0) : first].rstrip()[-1:] in (b'"', b"'")

    def _add(self, draft: _Draft, tokens: list[Token], first: int, last: int) -> None:
        # Some grammars give part of the text to no node.
        if unclaimed := self._syntax.code[self._end : first].strip():
            found = tokens_in(unclaimed.decode(errors="replace"))
            tokens = [*(token for token in found if token.text not in STYLE and token.text != "\\"), *tokens]
        self._end = last
        if not draft.runs:
            draft.position = len(self._drafts)
            self._drafts.append(draft)
        if draft is self._latest:
            draft.runs[-1][1] = last
        else:
            draft.runs.append([first if draft.runs or draft.start is None else draft.start, last])
        draft.tokens += tokens
        draft.comments += self._comments
        self._comments = []
        self._latest = draft

    def _finished(self, draft: _Draft) -> Clause:
        under = []
        parent = draft.parent
        while parent:
            if parent.position >= 0:
                under.append(parent.position)
            parent = parent.parent
        tokens = draft.tokens
        runs = (self._syntax.code[first:last].decode(errors="replace") for first, last in draft.runs)
        text = " ".join(" … ".join(runs).split()).replace("( … )", "(…)")
        # Some grammars give the `else` to the `if`, whose own meaning does not change when one is added.
        if len(tokens) > 1 and tokens[-1] == ("keyword", "else"):
            tokens, text = tokens[:-1], text.rpartition(" … ")[0] or text
        if tokens[-1:] == [("symbol", ":")]:
            tokens = tokens[:-1]
        if tokens == [("keyword", "return"), ("constant", "None")]:
            tokens = tokens[:1]
        kind = draft.kind or kind_by_words([token.text for token in tokens[:8]] or [""])
        if kind == "return" and [token.text for token in tokens[1:2]] == ["Err"]:
            kind = "raise"
        if kind == "statement" and _only_declares(tokens):
            kind = "declaration"
            # The type of a field is all that there is to say of it.
            if not (self._is_in_a_function or any(self._drafts[at].kind == "signature" for at in under)):
                tokens = [Token(role_of(text) if role == "type" else role, text) for role, text in tokens]
        return Clause(
            kind, text.rstrip(" {;,"), tuple(tokens), tuple(under[::-1]), tuple(draft.calls), " ".join(draft.comments)
        )

    def _text(self, first: int, last: int) -> str:
        return self._source[first:last].decode(errors="replace")
