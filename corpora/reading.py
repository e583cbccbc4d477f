"""Read a file's definitions and tokens, for labellers and baselines.

Invariant: this shares the index's idea of a definition, and nothing of the relocator's tokens or
similarity. So a fault in those cannot hide by spoiling the labels in the same way.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from tree_sitter import Node

from myc.anchors.records import Place
from myc.corpora.cases import Tree
from myc.grammars import language_of, parsing
from myc.indexer.outline import Outlined, outline
from myc.indexer.records import CLASS_KINDS, FUNCTION_KINDS
from myc.indexer.sources import MAX_FILE_BYTES, is_minified
from myc.workspace.secrets.detection import is_credential_file
from myc.workspace.text import decode, split_lines

_BLOCKS = ("block", "statement_block", "constructor_body")
_STRINGS = ("string", "string_literal", "template_string", "concatenated_string")


class Definition:
    """A function or a class. Definitions compare by identity."""

    def __init__(self, file: SourceFile, outlined: Outlined, parent: Definition | None) -> None:
        self.file = file
        self.outlined = outlined
        self.parent = parent
        self.name = outlined.name
        self.symbol = outlined.qualified_name
        self.is_function = outlined.kind in FUNCTION_KINDS
        self.place = Place(file.path, outlined.start, outlined.end, self.symbol)

    @property
    def text(self) -> str:
        return self.file.text_of(self.place)

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        return self.file.tokens_of(self.place)

    @property
    def body(self) -> Node | None:
        return self.outlined.content.child_by_field_name("body")

    @cached_property
    def pairs(self) -> frozenset[tuple[str, str]]:
        """Its neighbouring tokens, with its own name left blank."""
        return token_pairs(["" if token == self.name else token for token in self.tokens])

    @property
    def statements(self) -> list[Node]:
        """Those directly in a function's body."""
        body = self.body
        return _statements(body) if self.is_function and body and body.type in _BLOCKS else []

    def runs(self, longest: int) -> Iterator[Place]:
        """Each run of up to `longest` whole statements in a function, at any depth, that has its lines to itself."""
        pending = [self.body] if self.is_function and self.body else []
        while pending:
            node = pending.pop()
            pending += node.named_children
            statements = _statements(node) if node.type in _BLOCKS else []
            for first in range(len(statements)):
                for last in range(first, min(first + longest, len(statements))):
                    run = statements[first : last + 1]
                    if self.file.fills_lines(run):
                        yield Place(self.file.path, *lines_of(run), self.symbol)


class SourceFile:
    def __init__(self, path: str, data: bytes) -> None:
        language = language_of(path)
        assert language, path
        self.path = path
        self.language = language
        text = decode(data) if len(data) <= MAX_FILE_BYTES and not is_credential_file(path) else None
        self.text = "" if text is None or is_minified(text) else text
        self.source = self.text.encode(errors="replace")
        self.lines = split_lines(self.text)
        self.root = parsing.parse(language, self.source).root_node

    @cached_property
    def definitions(self) -> list[Definition]:
        found: list[Definition] = []
        nearest: dict[int, Definition | None] = {-1: None}
        matches = parsing.matches(self.language, ("definitions",), self.root)
        for position, outlined in enumerate(outline(self.language, matches)):
            nearest[position] = nearest[outlined.parent]
            if outlined.kind in FUNCTION_KINDS or outlined.kind in CLASS_KINDS:
                found.append(Definition(self, outlined, nearest[outlined.parent]))
                nearest[position] = found[-1]
        return found

    def text_of(self, place: Place) -> str:
        return "\n".join(self.lines[place.start - 1 : place.end])

    def tokens_of(self, place: Place) -> tuple[str, ...]:
        """Those that start on the place's lines, without comments and docstrings."""
        lines, tokens = self._tokens
        return tuple(tokens[bisect_left(lines, place.start) : bisect_right(lines, place.end)])

    def written(self, node: Node) -> str:
        return self.source[node.start_byte : node.end_byte].decode(errors="replace")

    def fills_lines(self, nodes: list[Node]) -> bool:
        """Whether no other code shares a line with these neighbours."""
        start, end = lines_of(nodes)
        before = self.lines[start - 1].encode(errors="replace")[: nodes[0].start_point[1]]
        after = self.lines[end - 1].encode(errors="replace")[nodes[-1].end_point[1] :].strip()
        return not before.strip() and (after in (b"", b";", b",") or after.startswith((b"#", b"//")))

    @cached_property
    def _tokens(self) -> tuple[list[int], list[str]]:
        found = list(leaves(self.root))
        return [node.start_point[0] + 1 for node in found], list(map(self.written, found))


def source_files(tree: Tree) -> list[SourceFile]:
    return [SourceFile(path, tree[path]) for path in sorted(tree) if language_of(path)]


def leaves(root: Node) -> Iterator[Node]:
    """In source order. A string is one leaf."""
    pending = [root]
    while pending:
        node = pending.pop()
        if is_comment(node):
            continue
        if node.child_count and node.type not in _STRINGS:
            pending += reversed(node.children)
        elif node.end_byte > node.start_byte:
            yield node


def is_comment(node: Node) -> bool:
    """A docstring counts as a comment."""
    if node.type in _STRINGS:
        return node.parent is not None and node.parent.type in ("block", "module")
    return node.type.endswith("comment")


def lines_of(nodes: list[Node]) -> tuple[int, int]:
    end_row, end_column = nodes[-1].end_point
    return nodes[0].start_point[0] + 1, end_row + (end_column > 0)


def token_pairs(tokens: Sequence[str]) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(tokens))


def likeness(one: frozenset[tuple[str, str]], other: frozenset[tuple[str, str]]) -> float:
    """Dice's coefficient, from 0 to 1."""
    return 2 * len(one & other) / max(len(one) + len(other), 1)


def _statements(block: Node) -> list[Node]:
    return [node for node in block.named_children if not is_comment(node)]
