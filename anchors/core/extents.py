"""Where a span's edges belong, so that code which grew at an edge does not pass for unchanged."""

from __future__ import annotations

import re

from tree_sitter import Node

from myc.anchors.core.document import Document, Span

# In these, lines may be wrapped anew without a change of meaning, and indentation nests nothing.
PROSE_EXTENSIONS = (".md", ".markdown", ".mdx", ".rst", ".txt", ".adoc")
HEADING = re.compile(r"#{1,6} ")
_TABLE = re.compile(r"\[\[?[^\[\],=]+\]\]?\s*(?:[#;].*)?")
_TABLE_DEPTH = -1


def is_prose(document: Document) -> bool:
    return document.path.lower().endswith(PROSE_EXTENSIONS)


def is_section(span: Span) -> bool:
    """Whether a span of plain text is a heading with all its text, or a key with all that is indented under it."""
    document, start, end = span
    if document.has_grammar or start == end:
        return False
    if is_prose(document):
        opens_a_section = bool(HEADING.match(document.lines[start - 1]))
    else:
        opens_a_section = section_at(span, start).end > start
    return opens_a_section and section_at(span, end).end == end


def section_at(span: Span, at_least: int) -> Span:
    """The span from its start to `at_least`, and onward to the end of what its first line opens."""
    document, start, _ = span
    end = at_least
    is_fenced = document.text_of(start, end).count("```") % 2 == 1
    for line in range(end + 1, len(document.lines) + 1):
        text = document.lines[line - 1]
        if not text.strip():
            continue
        is_fenced ^= text.lstrip().startswith("```")
        if is_prose(document):
            is_past = bool(HEADING.match(text)) and not is_fenced
        else:
            is_past = _indent(text) <= _indent(document.lines[start - 1])
        if is_past:
            break
        end = line
    return Span(document, start, end)


def completed(old: Span, new: Span) -> Span:
    """Extend what was found to the end of its section, or to the brackets that the old span closed."""
    if is_section(old):
        return section_at(new, new.end)
    document, start, end = new
    while document.language and end < len(document.lines) and _unclosed(Span(document, start, end)) > _unclosed(old):
        if re.search(r"\w", document.code_of(end + 1, end + 1)):
            break
        end += 1
    return Span(document, start, end).code or new


def cut_nodes(span: Span) -> list[str]:
    """The kinds of node that lie partly in the span and partly outside."""
    kinds = []
    first, last = span.document.byte_range(span.start, span.end)
    for edge in _edge_nodes(span):
        node: Node | None = edge
        while node and node.parent and (first <= node.start_byte or node.end_byte <= last):
            if node.type != "block" and not (first <= node.start_byte and node.end_byte <= last):
                kinds.append(node.type)
            node = node.parent
    return kinds


def is_nested_otherwise(old: Span, new: Span) -> bool:
    """Whether the same lines stand under other keys or statements, where indentation alone decides that."""
    # An excerpt of a script may lack the first line, which tells the language and so what indentation means.
    if old.document.is_excerpt and new.document.grammar and not old.document.grammar:
        return False
    if old.document.has_grammar:
        return _statements_above(old) != _statements_above(new)
    before, after = _keys_above(old), _keys_above(new)
    # An excerpt has only the nearest keys.
    return before != (after[: len(before)] if old.document.is_excerpt else after)


def lines_above(span: Span) -> list[str]:
    """The lines that a span seems to stand under, by indentation, tables and headings, from the inside out."""
    lines = span.document.lines
    if is_prose(span.document):
        return [text for text in lines[: span.start] if HEADING.match(text)][-1:]
    depth = depth_of(lines[span.start - 1])
    above = []
    for text in reversed(lines[: span.start - 1]):
        if depth <= (0 if span.document.language else _TABLE_DEPTH):
            break
        if text.strip() and depth_of(text) < depth and not text.lstrip().startswith("#"):
            depth = depth_of(text)
            above.append(text.strip())
    return above


def depth_of(text: str) -> float:
    """A table of TOML or INI holds the keys after it, and a YAML key holds the list items in its own column."""
    if _TABLE.fullmatch(text):
        return _TABLE_DEPTH
    return _indent(text.expandtabs()) + 0.5 * text.lstrip().startswith("- ")


def _statements_above(span: Span) -> list[list[str]]:
    language = span.document.language
    if not (language and language.spelling.indentation_matters):
        return []
    return [_statements_around(edge, span.host.node) for edge in _edge_nodes(span)]


def _edge_nodes(span: Span) -> list[Node]:
    """The first and last token of a span's code."""
    syntax = span.document.syntax
    if syntax is None:
        return []
    first, last = span.document.byte_range(span.start, span.end)
    code = syntax.code[first:last]
    if not code.strip():
        return []
    edges = (first + len(code) - len(code.lstrip()), first + len(code.rstrip()) - 1)
    nodes = [syntax.root.descendant_for_byte_range(edge, edge + 1) for edge in edges]
    return [node for node in nodes if node]


def _statements_around(node: Node, host: Node | None) -> list[str]:
    kinds = []
    while node.parent and node != host:
        if node.type == "block" and node.parent != host:
            kinds.append(node.parent.type)
        node = node.parent
    return kinds


def _keys_above(span: Span) -> list[str]:
    """In a file such as YAML or TOML, the keys and tables that the span stands under, from the inside out."""
    grammar = span.document.grammar
    if is_prose(span.document) or (grammar and not grammar.spelling.indentation_matters):
        return []
    keys = (re.match(r"""[\s"'<\[-]*(\w[\w.-]*)""", text) for text in lines_above(span))
    return [key[1] for key in keys if key]


def _unclosed(span: Span) -> int:
    """How many more brackets the span opens than it closes."""
    code = span.document.code_of(span.start, span.end)
    return sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())
