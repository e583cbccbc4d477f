"""Where a span's edges belong, so that code which grew at an edge does not pass for unchanged."""

from __future__ import annotations

import re

from tree_sitter import Node

from myc.anchors.core.document import Document, Span

# In these, lines may be wrapped anew without a change of meaning, and indentation nests nothing.
PROSE_EXTENSIONS = (".md", ".markdown", ".mdx", ".rst", ".txt", ".adoc")
HEADING = re.compile(r"#{1,6} ")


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
            is_past = indent_of(text) <= indent_of(document.lines[start - 1])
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
    # An excerpt of a script may lack the first line, which tells the language and so what indentation means.
    is_comparable = old.document.grammar or not (old.document.is_excerpt and new.document.grammar)
    return bool(is_comparable) and _nesting(old) != _nesting(new)


def _nesting(span: Span) -> list[list[str]]:
    """What a span's two ends are indented under, where indentation alone decides that."""
    document = span.document
    if not document.has_grammar:
        is_free = is_prose(document) or (document.grammar and not document.grammar.spelling.indentation_matters)
        return [] if is_free else [_keys_above(span)]
    if not (document.language and document.language.spelling.indentation_matters):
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
    """In a file such as YAML, the keys that the span is indented under, from the inside out."""
    lines = span.document.lines
    depth = indent_of(lines[span.start - 1])
    keys = []
    for text in reversed(lines[: span.start - 1] if depth else ()):
        if indent_of(text) < depth and re.match(r"""[\s"'<-]*\w""", text):
            depth = indent_of(text)
            keys += re.findall(r"\w[\w.-]*", text)[:1]
    return keys


def _unclosed(span: Span) -> int:
    """How many more brackets the span opens than it closes."""
    code = span.document.code_of(span.start, span.end)
    return sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))


def indent_of(text: str) -> int:
    return len(text) - len(text.lstrip())
