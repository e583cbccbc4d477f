"""Cut from a file just enough around a span for it to parse, and to be recognised, without the file."""

from __future__ import annotations

from posixpath import splitext

from tree_sitter import Node

from myc.anchors.core.document import Document, Span
from myc.anchors.records import Capture, Place
from myc.grammars.detection import BY_DEFAULT, LanguageMap

# Lines of context on each side: in a file with no grammar, and at most in any.
PLAIN_CONTEXT = 4
MOST_CONTEXT = 150
# The extensions that myc 0.1.0 had a grammar for. This list never grows.
_ALWAYS_PARSED = (
    *(".bash", ".c", ".cc", ".cjs", ".cpp", ".cs", ".csx", ".cts", ".cxx", ".gemspec", ".go", ".h", ".hh", ".hpp"),
    *(".hxx", ".java", ".js", ".jsx", ".kt", ".kts", ".mjs", ".mts", ".php", ".phtml", ".py", ".pyi", ".pyw"),
    *(".rake", ".rb", ".rs", ".ru", ".sh", ".swift", ".ts", ".tsx"),
)


def context_of(span: Span) -> tuple[str, str]:
    """The lines to keep before and after the span, each with its line end."""
    document = span.document
    kept = _frame(span) if document.syntax else set(range(span.start - PLAIN_CONTEXT, span.end + PLAIN_CONTEXT + 1))
    kept.update(_telling_lines(span))
    lines = [(line, document.lines[line - 1] + "\n") for line in sorted(kept) if 1 <= line <= len(document.lines)]
    return (
        _shortened([text for line, text in lines if line < span.start]),
        _shortened([text for line, text in lines if line > span.end]),
    )


def excerpt_of(capture: Capture) -> str:
    return f"{capture.before}{capture.text}\n{capture.after}"


def span_from(capture: Capture, languages: LanguageMap = BY_DEFAULT, *, as_prose: bool = False) -> Span:
    """The captured span, in a document made of its excerpt."""
    as_prose = as_prose or _was_cut_as_text(capture)
    document = Document(capture.path, excerpt_of(capture), languages, as_prose=as_prose, is_excerpt=True)
    start = capture.before.count("\n") + 1
    return Span(document, start, start + capture.end - capture.start)


def place_in(capture: Capture, definition: Span) -> Place | None:
    """Where a capture is in today's version of its definition, if its excerpt holds that version word for word."""
    text = definition.text
    excerpt = f"\n{excerpt_of(capture)}"
    position = excerpt.find(f"\n{text}\n")
    start = definition.start + capture.before.count("\n") - excerpt.count("\n", 0, position)
    end = start + capture.end - capture.start
    is_held = position >= 0 and definition.start <= start and end <= definition.end
    return capture.place._replace(start=start, end=end) if is_held else None


def _was_cut_as_text(capture: Capture) -> bool:
    """Whether the file had no grammar at the time. The excerpt is then a few lines, which would parse wrongly."""
    if capture.whole_file or capture.symbol or splitext(capture.path)[1] in _ALWAYS_PARSED:
        return False
    lines_before = min(PLAIN_CONTEXT, capture.start - 1)
    return capture.before.count("\n") == lines_before and capture.after.count("\n") <= PLAIN_CONTEXT


def _telling_lines(span: Span) -> list[int]:
    """What tells the language: a script's first line, a header's `#import`, a component's tags or a cell's edges."""
    document = span.document
    if document.joined:
        frames = (frame for frame in document.joined.frames if span.touches([(frame.first, frame.last)]))
        return [line for frame in frames for line in frame.lines]
    if line := document.languages.telling_line(document.path, document.text):
        return [line]
    return [1] if document.grammar and document.languages.may_be_script(document.path) else []


def _shortened(lines: list[str]) -> str:
    half = MOST_CONTEXT // 2
    return "".join(lines if len(lines) <= MOST_CONTEXT else lines[:half] + lines[-half:])


def _frame(span: Span) -> set[int]:
    """All of a block's function, and of what lies further out only the headers and closers."""
    document = span.document
    assert document.syntax
    host = span.host
    start, end = (host.start, host.end) if host.is_function and not span.definition else (span.start, span.end)
    # Decorators that the span leaves out must not later look new.
    kept = set(range(min(start, span.definition.start) if span.definition else start, end + 1))
    # A lookalike is listed by its name, which does not tell overloads apart. So those are kept whole.
    namesakes = [unit for unit in document.units if unit.qualified_name == host.qualified_name and unit is not host]
    overloads = [line for unit in namesakes if unit.parent is host.parent for line in range(unit.start, unit.end + 1)]
    kept.update(overloads if len(overloads) + end - start <= MOST_CONTEXT // 2 else ())
    pending = [document.syntax.root]
    while pending:
        node = pending.pop()
        for position, child in enumerate(node.children):
            lines = _lines(child)
            if lines.start <= end and start < lines.stop:
                if child.child_count and not (start <= lines.start and lines.stop <= end + 1):
                    pending.append(child)
                else:
                    kept.update(lines)
            elif node.parent and _is_framework(node, position, child):
                kept.update(lines)
    return kept


def _is_framework(parent: Node, position: int, child: Node) -> bool:
    """Keywords, brackets and a statement's own parts are needed. Its other members are not."""
    if child.is_named:
        return parent.field_name_for_child(position) not in (None, "member", "alternative") or child.type.endswith(
            "heritage"
        )
    return child.type not in (",", ";")


def _lines(node: Node) -> range:
    end_row, end_column = node.end_point
    return range(node.start_point[0] + 1, end_row + (end_column > 0) + 1)
