"""Find what only the preprocessor understands, and would derail the parser."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

Stretch = tuple[int, int]

# Macros that stand for attributes are known by their look. Each pattern's one group is the macro.
_ATTRIBUTES = (
    # `class EXPORT Name {`. But `struct POINT origin {` is a variable.
    rb"(?:class|struct(?= [A-Z\d]+_)) ([A-Z][A-Z\d_]+(?:\([^()\n]*\))?)(?=\s+(?!final\b)\w+\s*(?:final\b|\{|:[^:]))",
    # `API int f(` and `static INLINE int f(`
    rb"\n[ \t]*(?:(?:static|extern|inline) )*([A-Z\d_]*(?:API|EXPORT|EXTERN|INLINE|NORETURN|NODISCARD|CONSTEXPR))"
    rb"(?=\s+[\w:<>]+[\s*&]+[\w*&])",
    # `int count GUARDED_BY(mutex);`
    rb" (?<!define )([A-Z_]*(?:GUARDED_BY|LOCKS_REQUIRED|LOCKS_EXCLUDED|LOCK_FUNCTION)\([^()\n]*\))(?=\s*[;={:])",
    # `int f(int) PURE;`, at the margin, where no statement stands.
    rb"\n\w[^\n;={(]*\([^\n;={]*?\) ([A-Z]+_[A-Z\d_]+(?:\([^()\n]*\))?);",
)
_DIRECTIVE = re.compile(rb"^[ \t]*#[ \t]*(\w*)(?:\\\n|[^\n])*", re.MULTILINE)
_NOT_CODE = re.compile(rb"""//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n]){1,4}'""")
_BRACE = re.compile(rb"[{}]")
_CONDITIONALS = (b"if", b"ifdef", b"ifndef", b"elif", b"elifdef", b"elifndef", b"else", b"endif")
_STATEMENT_ENDS = (b"", b";", b"{", b"}", b":")


def unparsed(source: bytes) -> list[Stretch]:
    stretches = [found.span(1) for pattern in _ATTRIBUTES for found in re.finditer(pattern, source)]
    return sorted([*stretches, *_split_statements(source)] if b"endif" in source else stretches)


def _split_statements(source: bytes) -> Iterator[Stretch]:
    """The grammar takes `#if` only around whole statements. Any other is read as if all its branches held."""
    code = _NOT_CODE.sub(_blank, source)
    directives = [found for found in _DIRECTIVE.finditer(code) if found[1] in _CONDITIONALS]
    code = _DIRECTIVE.sub(_blank, code)
    open_groups: list[list[Stretch]] = []
    for directive in directives:
        if directive[1].startswith(b"if"):
            open_groups.append([])
        if not open_groups:
            continue
        # A comment after the directive stays one.
        open_groups[-1].append((directive.start(), directive.start() + len(directive[0].rstrip())))
        if directive[1] != b"endif":
            continue
        group = open_groups.pop()
        branches = [(before[1], after[0]) for before, after in pairwise(group)]
        if not _holds_whole_statements(code, branches, group[-1][1]):
            yield from group
            # The first branch has already opened or closed what the others would.
            surplus = [brace for branch in branches[1:] for brace in _unmatched_braces(code, branch)]
            for start, end in surplus:
                code = code[:start] + b" " + code[end:]
            yield from surplus


def _holds_whole_statements(code: bytes, branches: list[Stretch], end: int) -> bool:
    texts = [code[first:last].strip() for first, last in branches]
    if not any(texts):
        return True
    start = branches[0][0]
    before = code[max(start - 400, 0) : start].rstrip()[-1:]
    return (
        before in _STATEMENT_ENDS
        and all(text[-1:] in _STATEMENT_ENDS and not text.startswith(b"else") for text in texts)
        and not any(_unmatched_braces(code, branch) for branch in branches)
        and not code[end : end + 400].lstrip().startswith(b"else")
    )


def _unmatched_braces(code: bytes, branch: Stretch) -> list[Stretch]:
    unmatched: list[re.Match[bytes]] = []
    for brace in _BRACE.finditer(code, *branch):
        if brace[0] == b"}" and unmatched and unmatched[-1][0] == b"{":
            unmatched.pop()
        else:
            unmatched.append(brace)
    return [brace.span() for brace in unmatched]


def _blank(found: re.Match[bytes]) -> bytes:
    """A literal leaves a mark, since it ends no statement."""
    return (b"0" if found[0][:1] in b"\"'" else b" ").ljust(len(found[0]))
