"""Show the parser every branch of a conditional compilation, as if all of them held."""

from __future__ import annotations

import re
from itertools import pairwise

from myc.grammars.c.canvas import Canvas, Stretch

_BRACE = re.compile(rb"[{}]")
_CONDITIONALS = (b"if", b"ifdef", b"ifndef", b"elif", b"elifdef", b"elifndef", b"else", b"endif")
_STATEMENT_ENDS = (b"", b";", b"{", b"}", b":")
_ENDS_AN_OPERAND = re.compile(rb'[\w)\]"]')
_STARTS_AN_OPERAND = re.compile(rb'[\w(!~"]')
_ENDS_IN_A_LABEL = re.compile(rb":(?<!public:)(?<!private:)(?<!protected:)\Z")
_NAME = re.compile(rb"\s*\w+")
_AFTER_ONE_STATEMENT = re.compile(rb"\s*(?:else|while)\b")
_GOES_ON = re.compile(rb"\s*(?:else\b|catch\b|,)")
_TAKES_A_STATEMENT = re.compile(rb"(?:else|if|for|while|switch|do)\b")
# A class has only one head, and a function only one `noexcept`, so of these only the last branch is shown.
_SAID_ONCE = re.compile(rb"(?:template\s*<[^;{}<>]*+>\s*)?(?:class|struct|union)\b[^;{}]*+(?<![,>])|noexcept\b[^;{}]*+")
# The grammar's conditions have no `?:`, and no argument that is a header's name or an attribute's.
_ODD_CONDITION = re.compile(rb'[?:"\\]|\(\s*<')


def join_branches(canvas: Canvas) -> None:
    """The grammar takes `#if` only around whole statements. The directives of any other are blanked."""
    open_groups: list[list[Stretch]] = []
    for directive in canvas.directives:
        word = directive[1]
        if word not in _CONDITIONALS:
            continue
        if word.startswith(b"if"):
            open_groups.append([])
        # A comment after the directive stays one.
        start, end = directive.start(), directive.start() + len(directive[0].rstrip())
        if word in (b"if", b"elif"):
            _simplify_condition(canvas, directive.end(1), end)
        elif word in (b"ifdef", b"ifndef") and (name := _NAME.match(canvas.plain, directive.end(1), end)):
            canvas.blank_directive(name.end(), end)
        elif word in (b"else", b"endif"):
            canvas.blank_directive(directive.end(1), end)
        if open_groups:
            open_groups[-1].append((start, end))
            if word == b"endif":
                _join(canvas, open_groups.pop())


def _simplify_condition(canvas: Canvas, start: int, end: int) -> None:
    if b"(" in canvas.plain[start:end]:
        canvas.hidden.append((start, end))
    if _ODD_CONDITION.search(canvas.plain, start, end) or b"\n" in canvas.source[start:end]:
        canvas.blank_directive(start, end)
        if canvas.source.find(b"\n", start, start + 2) < 0:
            canvas.shown[start : start + 2] = b" 1"
        elif end - start > 2:
            canvas.shown[start:end] = canvas.source[start:end]


def _join(canvas: Canvas, group: list[Stretch]) -> None:
    branches = [(before[1], after[0]) for before, after in pairwise(group)]
    if canvas.plain[slice(*group[0])].lstrip(b"#").split() == [b"if", b"0"]:
        canvas.disabled.append(branches[0])
    texts = [bytes(canvas.code[start:end].strip()) for start, end in branches]
    if not any(texts) or _holds_whole_statements(canvas, branches, texts, group[-1][1]):
        return
    for directive in group:
        canvas.blank_directive(*directive)
    if all(_SAID_ONCE.fullmatch(text) for text in texts):
        for branch in branches[:-1]:
            canvas.blank(*branch)
        return
    # The first branch has already opened or closed what the others would.
    for branch in branches[1:]:
        unmatched = _unmatched_braces(canvas.code, branch)
        if bytes(canvas.code[position] for position in unmatched) == b"}{" and b"if" in texts[0]:
            continue  # Each branch adds an `else if`.
        for position in unmatched:
            canvas.put(position, b";" if canvas.code[position] == ord("{") else b" ")
    first = branches[0][0]
    # Where each branch is the one statement of an `if`, the `else` after them must still find it.
    if _AFTER_ONE_STATEMENT.match(canvas.code, group[-1][1]) and all(
        text.count(b";") == 1 == text.endswith(b";") for text in texts
    ):
        for branch in branches[:-1]:
            canvas.put(canvas.before(branch[1]), b",")
    follows_a_statement = _last_character(canvas, first) in _STATEMENT_ENDS
    for (earlier, later), directive in zip(pairwise(texts), group[1:], strict=False):
        if not (_ENDS_AN_OPERAND.match(earlier[-1:]) and _STARTS_AN_OPERAND.match(later)):
            continue
        if _TAKES_A_STATEMENT.match(later) or earlier.endswith(b"else"):
            continue
        if follows_a_statement and earlier.endswith(b")"):
            canvas.put(directive[0], b";")  # Two heads share one body.
        elif _last_character(canvas, first) in b"=(,?|&+-":
            canvas.put(directive[0], b"+")  # Two values share one place.


def _holds_whole_statements(canvas: Canvas, branches: list[Stretch], texts: list[bytes], end: int) -> bool:
    previous = canvas.before(branches[0][0])
    return (
        _last_character(canvas, branches[0][0]) in _STATEMENT_ENDS
        and all(text[-1:] in _STATEMENT_ENDS and not _GOES_ON.match(text) for text in texts)
        and not any(_ENDS_IN_A_LABEL.search(text[-80:]) for text in texts)
        and not _ENDS_IN_A_LABEL.search(canvas.code, max(previous - 80, 0), previous + 1)
        and all(text.count(b"{") == text.count(b"}") and text.find(b"{") <= text.find(b"}") for text in texts)
        and all(text.count(b"(") == text.count(b")") for text in texts)
        and not _GOES_ON.match(canvas.code, end)
    )


def _last_character(canvas: Canvas, position: int) -> bytes:
    last = canvas.before(position)
    return bytes(canvas.code[last : last + 1]) if last >= 0 else b""


def _unmatched_braces(code: bytearray, branch: Stretch) -> list[int]:
    unmatched: list[int] = []
    for brace in _BRACE.finditer(code, *branch):
        if brace[0] == b"}" and unmatched and code[unmatched[-1]] == ord("{"):
            unmatched.pop()
        else:
            unmatched.append(brace.start())
    return unmatched
