"""What each line opens: by the syntax tree where the language is well known, and else by headings and indentation."""

from __future__ import annotations

import re
from typing import NamedTuple

from tree_sitter import Node

from myc.anchors.core.document import Document, Unit
from myc.anchors.core.extents import HEADING, depth_of, is_prose

# The kinds of node that hold statements or members, beside those that are named a block or a body.
_OTHER_BODIES = frozenset({"statement_list", "compound_statement", "body_statement", "then", "do_group"})
_STATEMENT = re.compile(r"(?:statement|local_variable_declaration|lexical_declaration)$|^(?:els|catch|finally)")
_CLOSER = re.compile(r"[\s)\]},;]*[)\]}][\s,;]*|\s*(?:end|fi|done|esac|</[\w:.-]+>)\W*")


class Nesting(NamedTuple):
    # For a line on which something longer starts, the last line of that.
    ends: dict[int, int]
    # The lines on which a statement or a member starts. The others continue one.
    statements: set[int]


def nesting_in(host: Unit, left_out: frozenset[Unit]) -> Nesting:
    """The definitions that are left out are not looked into."""
    document = host.document
    if document.has_grammar and document.syntax:
        return _by_syntax(host, left_out)
    return _by_headings(document) if is_prose(document) else _by_indentation(document, host.start, host.end)


def _by_syntax(host: Unit, left_out: frozenset[Unit]) -> Nesting:
    syntax = host.document.syntax
    assert syntax
    nesting = Nesting({}, set())
    closed = {unit.node.id for unit in left_out if unit.node}
    top = host.node or syntax.root
    if host.node:
        nesting.ends[host.start] = nesting.ends[top.start_point[0] + 1] = host.end
    pending = [top]
    while pending:
        node = pending.pop()
        holds_statements = node == syntax.root or _is_body(node.type)
        if node.type == "if_statement" and (other := node.child_by_field_name("alternative")):
            # In some grammars `else` is a bare keyword, and the statement after it may start on the next line.
            keyword = other.prev_sibling
            if keyword and keyword.type == "else":
                nesting.ends[keyword.start_point[0] + 1] = _last_line(other)
                nesting.statements.add(keyword.start_point[0] + 1)
        for child in node.named_children:
            if child.id in syntax.comments:
                continue
            kind, start, end = child.type, child.start_point[0] + 1, _last_line(child)
            is_bare_body = _starts_with_a_member(child)
            if holds_statements or is_bare_body or _STATEMENT.search(kind):
                nesting.statements.add(start)
            if end == start:
                continue
            if child.id not in closed:
                pending.append(child)
            if not (child.is_error or is_bare_body):
                nesting.ends[start] = max(nesting.ends.get(start, 0), end)
    return nesting


def _is_body(kind: str) -> bool:
    return kind in _OTHER_BODIES or kind.endswith(("block", "body", "statements", "declaration_list"))


def _starts_with_a_member(node: Node) -> bool:
    """A body without brackets starts where its first statement does, and is no part of that statement."""
    return _is_body(node.type) and node.child_count > 0 and node.children[0].is_named


def _last_line(node: Node) -> int:
    row, column = node.end_point
    return row + (column > 0)


def _by_headings(document: Document) -> Nesting:
    nesting = Nesting({}, set(range(1, len(document.lines) + 1)))
    heading, is_fenced = 0, False
    for number, text in enumerate(document.lines, 1):
        is_fenced ^= text.lstrip().startswith("```")
        if HEADING.match(text) and not is_fenced:
            heading = number
        elif heading and text.strip():
            nesting.ends[heading] = number
    return nesting


def _by_indentation(document: Document, start: int, end: int) -> Nesting:
    nesting = Nesting({}, set())
    # The lines that are still open, each with its depth. The deepest is last.
    opened: list[tuple[float, int]] = []
    previous = start
    for number in range(start, min(end, len(document.lines)) + 1):
        text = document.lines[number - 1]
        if not text.strip():
            continue
        depth = depth_of(text)
        while opened and opened[-1][0] >= depth:
            opener_depth, opener = opened.pop()
            nesting.ends[opener] = previous
            if opener_depth == depth and _CLOSER.fullmatch(text):
                nesting.ends[opener] = number
        if not document.lines[previous - 1].endswith(("\\", "(")):
            nesting.statements.add(number)
        opened.append((depth, number))
        previous = number
    nesting.ends.update((opener, previous) for _, opener in opened)
    return nesting
