"""Cut a span into clauses by its syntax tree."""

from __future__ import annotations

import re
from collections.abc import Set
from functools import lru_cache

from tree_sitter import Node

from myc.anchors.core.document import Span, Unit
from myc.anchors.differences.drafts import Draft
from myc.anchors.differences.lines import STYLE, lines_of, tokens_in
from myc.anchors.differences.node_kinds import NodeKind, kind_of, role_of
from myc.anchors.differences.records import Clause, Role, Token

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


def clauses_of_both(old: Span, new: Span) -> tuple[list[Clause], list[Clause]]:
    """A member that has not changed is one clause, since walking its tree would show nothing."""
    unchanged = {unit.source for unit in _members_of(old)}.intersection(unit.source for unit in _members_of(new))
    before, after = _clauses_of(old, unchanged), _clauses_of(new, unchanged)
    if before and after and (before[0].kind == "line") != (after[0].kind == "line"):
        return lines_of(old), lines_of(new)
    return before, after


def _clauses_of(span: Span, unchanged: Set[bytes]) -> list[Clause]:
    """A span that holds only comments is read as text, since there the comments are what was anchored."""
    language = span.document.language
    # A language that has tokens of its own has only an outline for a tree.
    has_a_tree = language and language.has_uses and not language.spelling.tokens
    if has_a_tree and span.line_count <= _MOST_LINES and span.code:
        try:
            return _Reader(span, unchanged).read()
        except _TooDeep:
            pass
    return lines_of(span)


def _members_of(span: Span) -> list[Unit]:
    """The functions inside a long span, such as a class or a file."""
    if span.line_count < _LONG_SPAN:
        return []
    inside = (unit for unit in span.document.units if span.start < unit.start and unit.end <= span.end)
    return [unit for unit in inside if unit.is_function]


@lru_cache(maxsize=500)
def _distinct_words(code: bytes) -> list[Token]:
    return list(map(_token_of_word, dict.fromkeys(_WORD.findall(code))))


@lru_cache(maxsize=20_000)
def _token_of_word(word: bytes) -> Token:
    return Token(role_of(word.decode()), word.decode())


@lru_cache(maxsize=20_000)
def _tokens_of_leaf(node_type: str, is_named: bool, written: bytes) -> list[Token]:
    text = written.decode(errors="replace").strip()
    if not text or (text in STYLE and not is_named):
        return []
    return tokens_in(text) if _NOT_PARSED.match(node_type) else [Token(role_of(text, is_keyword=not is_named), text)]


class _TooDeep(Exception):
    pass


class _Reader:
    def __init__(self, span: Span, unchanged: Set[bytes]) -> None:
        document = span.document
        assert document.syntax
        self._syntax = document.syntax
        self._source = document.source
        self._first, self._last = document.byte_range(span.start, span.end)
        # Where the name of each function starts.
        self._names = {unit.name_node.start_byte for unit in document.units if unit.name_node and unit.is_function}
        self._unchanged = {unit.bytes[::2] for unit in _members_of(span) if unit.source in unchanged}
        self._is_in_a_function = span.host.is_function
        self._drafts: list[Draft] = []
        # The byte after the last token that was read.
        self._end = self._first
        self._latest: Draft | None = None
        self._comments: list[str] = []

    def read(self) -> list[Clause]:
        self._visit(self._syntax.root, Draft(None, None), False, 0)
        if self._latest:
            self._latest.comments += self._comments
        return [draft.finished(self._syntax.code, self._is_in_a_function) for draft in self._drafts]

    def _visit(self, node: Node, draft: Draft, is_type: bool, depth: int, is_made: bool = False) -> None:
        """`is_made` says that a type here is made or caught, and so is no mere declaration."""
        if depth > _DEEPEST:
            raise _TooDeep
        kind = kind_of(node.type)
        is_made = (is_made and kind.is_type) or kind.uses_its_type
        # Parentheses that are not around an operand are a formatter's.
        is_padded = kind.is_parenthesized and not (node.parent and _OPERATION.search(node.parent.type))
        for position, child in enumerate(node.children):
            first, last = bounds = child.byte_range
            if last <= self._first:
                continue
            if first >= self._last:
                break
            child_type, is_named = child.type, child.is_named
            own = kind_of(child_type)
            if own.is_comment or child.id in self._syntax.comments:
                self._comments.append(self._text(first, last))
            elif bounds in self._unchanged:
                self._read_member(Draft("member", draft), first, last)
            elif is_padded and not is_named:
                self._pass_over(draft, first, last)
            else:
                inner = self._in_a_signature(child, kind, draft, is_type) if draft.kind == "signature" else None
                if inner is None:
                    inner = _draft_for(node, kind, position, own, draft, is_type) if is_named else draft
                typed = is_type or (own.is_type and is_named and not is_made) or (kind.is_cast and position > 0)
                if own.is_string and is_named:
                    self._read_string(child, inner, typed, depth)
                elif child.child_count:
                    self._visit(child, inner, typed, depth + 1, is_made)
                else:
                    tokens = _tokens_of_leaf(child_type, is_named, self._source[first:last])
                    self._read_leaf(inner, tokens, first, last, typed)

    def _in_a_signature(self, child: Node, parent: NodeKind, signature: Draft, is_type: bool) -> Draft | None:
        """The parameter that a node belongs to. Some grammars put a default beside its parameter, and not in it."""
        parameter = self._latest if self._latest and self._latest.kind == "parameter" else None
        if not child.is_named:
            return parameter if child.type == "=" else None
        if parameter and parameter.tokens[-1:] == [("symbol", "=")]:
            return parameter
        is_parameter = parent.lists_parameters or child.type == "parameter"
        return Draft("parameter", signature) if is_parameter and not is_type else None

    def _read_member(self, draft: Draft, first: int, last: int) -> None:
        self._add(draft, _distinct_words(self._syntax.code[first:last]), first, min(last, first + _LONGEST_HEAD))
        self._end = last

    def _read_leaf(self, draft: Draft, tokens: list[Token], first: int, last: int, is_type: bool) -> None:
        if first in self._names:
            draft.kind = "signature"
        if not tokens:
            self._pass_over(draft, first, last)
        elif is_type or self._syntax.untyped[first] != self._source[first]:
            if draft.tokens and draft.tokens[-1].text in _BEFORE_A_TYPE:
                draft.tokens[-1] = Token("type", draft.tokens[-1].text)
            self._add(draft, [Token("type", token.text) for token in tokens], first, last)
        else:
            if tokens[0].text == "(" and draft.kind != "signature" and draft.tokens and draft.tokens[-1].role == "name":
                draft.calls.append(draft.tokens[-1].text)
            self._add(draft, tokens, first, last)

    def _pass_over(self, draft: Draft, first: int, last: int) -> None:
        """It is quoted with the clause, but not compared."""
        self._end = last
        if draft is self._latest:
            draft.runs[-1][1] = last
        elif not draft.runs and draft.start is None:
            draft.start = first

    def _read_string(self, node: Node, draft: Draft, is_type: bool, depth: int) -> None:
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

    def _add(self, draft: Draft, tokens: list[Token], first: int, last: int) -> None:
        # Some grammars give part of the text to no node.
        if self._end < first and (unclaimed := self._syntax.code[self._end : first].strip()):
            found = tokens_in(unclaimed.decode(errors="replace"))
            tokens = [*(token for token in found if token.text not in STYLE and token.text != "\\"), *tokens]
        self._end = last
        draft.tokens += tokens
        if self._comments:
            draft.comments += self._comments
            self._comments = []
        if draft is self._latest:
            draft.runs[-1][1] = last
        elif draft.runs:
            draft.runs.append([first, last])
        else:
            draft.runs.append([first if draft.start is None else draft.start, last])
            draft.position = len(self._drafts)
            self._drafts.append(draft)
        self._latest = draft

    def _text(self, first: int, last: int) -> str:
        return self._source[first:last].decode(errors="replace")


def _draft_for(node: Node, kind: NodeKind, position: int, own: NodeKind, draft: Draft, is_type: bool) -> Draft:
    """A new one if the child of `node` at this position starts a clause. `own` is the child's kind."""
    if own.is_decorator and not own.is_type:
        return Draft("decorator", draft.parent)
    if is_type or own.lists_clauses:
        return draft
    if kind.lists_clauses:
        starts_one = True
    elif own.is_clause:
        starts_one = node.field_name_for_child(position) not in _IN_A_HEAD
    else:
        starts_one = kind.has_branches and node.field_name_for_child(position) in _BODIES
    return Draft(None, draft) if starts_one else draft
