"""Read a file's definitions, statements and tokens, for labellers and baselines.

Invariant: this shares the index's idea of a definition, and nothing of the relocator's tokens or
similarity. So a fault in those cannot hide by spoiling the labels in the same way.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from tree_sitter import Node

from myc.anchors.records import Place
from myc.corpora import text_formats
from myc.corpora.cases import Tree
from myc.grammars import language_of, parsing
from myc.grammars.detection import BY_DEFAULT
from myc.indexer.outline import Outlined, outline
from myc.indexer.records import CLASS_KINDS, FUNCTION_KINDS
from myc.indexer.sources import MAX_FILE_BYTES, is_minified
from myc.workspace.secrets.detection import is_credential_file
from myc.workspace.text import decode, split_lines

_BLOCKS = ("block", "statement_block", "constructor_body")
_STRINGS = ("string", "string_literal", "template_string", "concatenated_string")
_IMPORTING_WORDS = ("import", "from", "use", "using", "#include", "#import", "require", "require_relative", "package")
# These continue a statement, or are only its body.
_CONTINUATION = re.compile(rb"[{.)]|(else|elif|elsif|elseif|catch|except|rescue|finally|ensure|then)\b")
_OPERATOR_AHEAD = re.compile(rb"\s*([?&]?\.\w|&&|\|[|>]|->|\+ )")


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

    def runs(self, longest: int) -> list[Place]:
        """Each run of up to `longest` whole statements in a function, at any depth, that has its lines to itself."""
        if not self.is_function:
            return []
        heading = self.outlined.name_node.start_point[0] + 1
        runs = dict.fromkeys(self.file.runs_in(self.outlined.content, longest))
        return [Place(self.file.path, start, end, self.symbol) for start, end in runs if start > heading]


class File:
    """A file with no grammar: settings or prose. Files compare by identity."""

    # What a span in `parts` is called.
    part_unit = "section"

    def __init__(self, path: str, data: bytes) -> None:
        self.path = path
        text = decode(data) if len(data) <= MAX_FILE_BYTES and not is_credential_file(path) else None
        self.text = "" if text is None or is_minified(text) else text
        self.lines = split_lines(self.text)

    @cached_property
    def definitions(self) -> list[Definition]:
        return []

    @cached_property
    def parts(self) -> dict[int, int]:
        """The last line of each section or statement, by its first."""
        return text_formats.sections(text_formats.format_of(self.path) or "", self.lines)

    @property
    def has_keys(self) -> bool:
        return text_formats.format_of(self.path) not in (None, *text_formats.PROSE_FORMATS)

    def has_substance(self, line: int) -> bool:
        """Whether the line says something of its own, unlike a comment."""
        return not (self.has_keys and self.lines[line - 1].lstrip().startswith(("#", "//", "<!--")))

    def host_of(self, line: int) -> Definition | None:
        """The innermost definition that holds the line."""
        return self._hosts.get(line)

    def text_of(self, place: Place) -> str:
        return "\n".join(self.lines[place.start - 1 : place.end])

    def tokens_of(self, place: Place) -> tuple[str, ...]:
        return tuple(re.findall(r"\w+|\S", self.text_of(place)))

    @cached_property
    def _hosts(self) -> dict[int, Definition]:
        return {line: found for found in self.definitions for line in range(found.place.start, found.place.end + 1)}


class SourceFile(File):
    part_unit = "block"

    def __init__(self, path: str, data: bytes) -> None:
        super().__init__(path, data)
        code = BY_DEFAULT.code(path, self.text) or BY_DEFAULT.code(path, "")
        assert code, path
        self.language = code.language
        self.source = code.source
        self.root = code.root
        # A component or a notebook holds its code among other text.
        self.is_embedded = code.joined is not None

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

    @cached_property
    def parts(self) -> dict[int, int]:
        """Statements of several lines, in a function or outside all definitions, that hold no definition."""
        headings = {found.outlined.name_node.start_point[0] + 1 for found in self.definitions}
        parts: dict[int, int] = {}
        for start, end in self.runs_in(self.root, 1):
            if end > start and self.has_substance(start) and headings.isdisjoint(range(start, end + 1)):
                parts.setdefault(start, end)
        return parts

    def has_substance(self, line: int) -> bool:
        """Imports have none. One that replaces another looks like an edit, and hardly any has a note."""
        tokens = self.tokens_of(Place(self.path, line, line))
        is_whole = bool(tokens) and not any("\n" in token.rstrip() for token in tokens)
        return is_whole and tokens[0] not in _IMPORTING_WORDS and line not in self._import_lines

    def runs_in(self, root: Node, longest: int) -> Iterator[tuple[int, int]]:
        """Grammars name their statements differently, so here one is any node that stands level with its neighbours."""
        pending = [root]
        while pending:
            node = pending.pop()
            if node.type in _STRINGS or is_comment(node):
                continue
            pending += node.named_children
            statements = [] if any(child.type == "," for child in node.children) else _statements(node)
            for first, opening in enumerate(statements):
                for last in range(first, min(first + longest, len(statements))):
                    if statements[last].start_point[1] != opening.start_point[1] or _is_no_statement(statements[last]):
                        break
                    run = statements[first : last + 1]
                    if self.fills_lines(run) and not self._goes_on_after(run[-1]):
                        yield lines_of(run)

    def tokens_of(self, place: Place) -> tuple[str, ...]:
        """Those that start on the place's lines, without comments and docstrings."""
        lines, tokens = self._tokens
        return tuple(tokens[bisect_left(lines, place.start) : bisect_right(lines, place.end)])

    def written(self, node: Node) -> str:
        return self.source[node.start_byte : node.end_byte].decode(errors="replace")

    def fills_lines(self, nodes: list[Node]) -> bool:
        """Whether no other code shares a line with these neighbours."""
        start, end = lines_of(nodes)
        before = self._source_lines[start - 1][: nodes[0].start_point[1]]
        # Some grammars count the line's end as a part of the statement.
        end_column = nodes[-1].end_point[1]
        after = self._source_lines[end - 1][end_column:].strip() if end_column else b""
        return not before.strip() and (after in (b"", b";", b",") or after.startswith((b"#", b"//", b"--", b"/*")))

    def _goes_on_after(self, node: Node) -> bool:
        """Whether the node is only the start of a chain of calls, or of a long condition."""
        return _OPERATOR_AHEAD.match(self.source, node.end_byte) is not None

    @cached_property
    def _source_lines(self) -> list[bytes]:
        return self.source.split(b"\n")

    @cached_property
    def _import_lines(self) -> set[int]:
        lines: set[int] = set()
        for node in self.root.named_children:
            if next(map(self.written, leaves(node)), "") in _IMPORTING_WORDS:
                start, end = lines_of([node])
                lines.update(line for line in range(start, end + 1) if not self.host_of(line))
        return lines

    @cached_property
    def _tokens(self) -> tuple[list[int], list[str]]:
        found = list(leaves(self.root))
        return [node.start_point[0] + 1 for node in found], list(map(self.written, found))


def read_file(path: str, data: bytes) -> File:
    return SourceFile(path, data) if language_of(path) else File(path, data)


def kind_of_file(path: str) -> str:
    """Its language, or else its format."""
    language = language_of(path)
    return language.name if language else text_formats.format_of(path) or "text"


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
    return [node for node in block.named_children if node.end_byte > node.start_byte and not is_comment(node)]


def _is_no_statement(node: Node) -> bool:
    """A list of statements is none, and neither is a clause such as `else`."""
    children = _statements(node)
    is_list = (
        len(children) > 1
        and children[0].start_point == node.start_point
        and children[1].start_point[1] == node.start_point[1]
        and not _CONTINUATION.match(children[1].text or b"")
    )
    return is_list or bool(_CONTINUATION.match(node.text or b""))
