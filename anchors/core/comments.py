"""Decide which of the nodes that the parser took for comments really are, since an edit to one is no change."""

from __future__ import annotations

from collections.abc import Iterable

from tree_sitter import Node

from myc.grammars import parsing
from myc.grammars.code import Code

_TO_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


def true_comments(code: Code, nodes: list[Node]) -> list[Node]:
    # A language that has tokens of its own has found the comments itself, and shown them to the parser in any syntax.
    if code.seen is not code.source and not code.language.spelling.tokens:
        nodes = [node for node in nodes if _was_seen_as_written(code, node)]
    if code.root.has_error:
        broken = {line for first, last in parsing.broken_lines(code.root) for line in range(first, last + 1)}
        nodes = [node for node in nodes if node.start_point[0] + 1 not in broken or not _may_be_text(code, node)]
    return nodes


def blanked(source: bytes, ranges: Iterable[tuple[int, int]]) -> bytes:
    result = bytearray(source)
    for first, last in ranges:
        result[first:last] = source[first:last].translate(_TO_SPACES)
    return bytes(result)


def _was_seen_as_written(code: Code, node: Node) -> bool:
    """Code may be disguised as a comment. And a comment that is left open in a template runs over the markup."""
    first, last = node.byte_range
    if code.joined:
        return code.seen[first:last] == code.source[first:last]
    opening = slice(first, min(first + 2, last))
    return code.seen[opening] == code.source[opening]


def _may_be_text(code: Code, node: Node) -> bool:
    """Where the parser is lost, it takes the end of `"http://host"` or of `"a # b"` for a comment."""
    before = code.source[code.source.rfind(b"\n", 0, node.start_byte) + 1 : node.start_byte]
    is_in_quotes = any(before.count(quote) % 2 for quote in (b'"', b"'", b"`"))
    return node.is_extra and (is_in_quotes or bool(before[-1:].strip()))
