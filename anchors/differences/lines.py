"""Cut a span into lines, where it has no syntax tree to go by."""

from __future__ import annotations

import re

from myc.anchors.core.document import Span
from myc.anchors.differences.node_kinds import role_of
from myc.anchors.differences.records import Clause, Token

# Formatters add and drop these, or swap one for another.
STYLE = frozenset({";", ",", "{", "}", "const", "let", "var", "end", "then"})
_LINE_TOKEN = re.compile(r"""(?<!\w)("[^"\n]*"|'[^'\n]*')(?!\w)|\d+(?:\.\d+)+|\w+|[^\w\s]""")
_ONLY_A_KEY = re.compile(r"""["']?([\w.-]{1,30})["']?\s*[:=]?\s*[{\[]?""")
_MOST_HEADINGS = 2
_ONLY_BRACKETS = re.compile(r"[\s{}\[\](),;]*")


def lines_of(span: Span) -> list[Clause]:
    """Each line stands under the less indented ones above it."""
    document = span.document
    is_code = span.code is not None
    normalized = document.language.spelling.tokens if document.language and is_code else None
    written = document.source_of(span.start, span.end).split("\n")
    code = document.code_of(span.start, span.end).split("\n") if is_code else written
    clauses: list[Clause] = []
    # The indentation and position of each line that the next may stand under.
    above: list[tuple[int, int]] = []
    comment = ""
    for whole, line in zip(written, code, strict=False):
        comment += whole[len(line.rstrip()) :]
        if _ONLY_BRACKETS.fullmatch(line):
            continue
        indent = len(line) - len(line.lstrip())
        above = [each for each in above if each[0] < indent]
        compared = " ".join(text for _, text in normalized(line.encode())) if normalized else line
        tokens = tuple(tokens_in(compared.rstrip().removesuffix(",")))
        under = tuple(position for _, position in above)
        heading = ".".join(filter(None, (_key_of(clauses[position]) for position in under[-_MOST_HEADINGS:])))
        clauses.append(Clause("line", line.strip(), tokens, under, comment=comment, heading=heading))
        above.append((indent, len(clauses) - 1))
        comment = ""
    return clauses


def _key_of(line: Clause) -> str:
    """Empty unless the line is only a key, since a value may be a secret."""
    key = _ONLY_A_KEY.fullmatch(line.text)
    return key[1] if key else ""


def tokens_in(text: str) -> list[Token]:
    matches = _LINE_TOKEN.finditer(text)
    return [Token("string", each[1][1:-1]) if each[1] else Token(role_of(each[0]), each[0]) for each in matches]
