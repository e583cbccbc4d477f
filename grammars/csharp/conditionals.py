"""Show the parser every branch of a conditional compilation, as if all of them held.

The parser steps over the directives, which is enough where each branch holds whole statements or members. Any other
branch is made to fit with the one before it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from myc.grammars.not_code import QUOTED, SLASH_COMMENTS
from myc.grammars.stand_ins import as_spaces, masked

_RAW_STRINGS = rb'("{3,}+)[\s\S]*?(?:\1|\Z)|(?<=@)\$?"(?:[^"]|"")*+"?'
_NOT_CODE = b"|".join((SLASH_COMMENTS, _RAW_STRINGS, QUOTED))
_DIRECTIVE = re.compile(rb"^[ \t]*#[ \t]*(\w+).*", re.MULTILINE)
_PARAMETER = re.compile(rb"(?!new |await |ref \w+,|out \w+,)[\w.<>\[\]?, ]*[\w>\]?] +\w+ *(?:=[^,]*)?[,)]?")
_STATEMENT_HEAD = re.compile(rb"(?:if|else|for|foreach|while|using|lock|fixed|try|catch)\b")
_BEFORE_A_VALUE = re.compile(rb"(?:[=(,?:|&+]|=>|\breturn)\Z")
_LOOK_BACK = 200


class _Branch(NamedTuple):
    """From its first character of code to its last."""

    start: int
    end: int
    code: bytes


def with_branches_joined(source: bytes, root: object) -> bytes:
    code = masked(source, _NOT_CODE)
    groups = list(_groups(code))
    code = _DIRECTIVE.sub(lambda found: as_spaces(found[0]), code)
    shown = bytearray(source)
    for directives in groups:
        branches = [_branch(code, before.end(), after.start()) for before, after in pairwise(directives)]
        start = directives[0].start()
        before = code[max(start - _LOOK_BACK, 0) : start].rstrip()
        for earlier, later in pairwise(branch for branch in branches if branch.code):
            _join(shown, before, earlier, later)
    return bytes(shown)


def _groups(code: bytes) -> Iterator[list[re.Match[bytes]]]:
    """The directives from each `#if` to its `#endif`."""
    open_groups: list[list[re.Match[bytes]]] = []
    for directive in _DIRECTIVE.finditer(code):
        if directive[1] == b"if":
            open_groups.append([directive])
        elif open_groups and directive[1] in (b"elif", b"else", b"endif"):
            open_groups[-1].append(directive)
            if directive[1] == b"endif":
                yield open_groups.pop()


def _branch(code: bytes, start: int, end: int) -> _Branch:
    text = code[start:end]
    start += len(text) - len(text.lstrip())
    return _Branch(start, start + len(text.strip()), text.strip())


def _join(shown: bytearray, before: bytes, earlier: _Branch, later: _Branch) -> None:
    follows_a_head = not before.endswith((b";", b"{", b"}", b":")) and bool(before)
    if unmatched := _unmatched_braces(later):
        # The earlier branch has already opened or closed what this one would.
        for position in unmatched:
            shown[position] = ord(";" if shown[position] == ord("{") else " ")
    elif earlier.code == b";":
        _hide(shown, earlier)
    elif later.code == b";" or (before.endswith((b"(", b",")) and _PARAMETER.fullmatch(later.code)):
        _hide(shown, later)
    elif follows_a_head and earlier.code.startswith(b"{") and later.code.startswith(b"{"):
        shown[earlier.end - 1] = shown[later.start] = ord(" ")
    elif follows_a_head and earlier.code.startswith(b"=") and later.code.startswith(b"="):
        shown[earlier.end - 1] = ord("+")
        sign = b"=>" if later.code.startswith(b"=>") else b"="
        shown[later.start : later.start + len(sign)] = as_spaces(sign)
    elif earlier.code.startswith(b":") and later.code.startswith(b":"):
        shown[later.start] = ord(",")
    elif _BEFORE_A_VALUE.search(before) and not _is_a_statement(before, later):
        _separate(shown, earlier, later, b"+")
    elif _is_a_head(earlier) and _is_a_head(later):
        _separate(shown, earlier, later, b";")


def _is_a_statement(before: bytes, branch: _Branch) -> bool:
    """A colon may also end the label of a `case`."""
    return before.endswith(b":") and branch.code.endswith((b";", b"}"))


def _is_a_head(branch: _Branch) -> bool:
    """Whether it declares a method or a class, and leaves the body to what follows the `#endif`."""
    if branch.code.endswith((b";", b"}", b"]", b",")) or _STATEMENT_HEAD.match(branch.code):
        return False
    return (
        re.search(rb"\w[>\]?]*\s+[\w.]+(?:<.*>)?\s*\(|\b(?:class|struct|interface|record)\s", branch.code) is not None
    )


def _separate(shown: bytearray, earlier: _Branch, later: _Branch, sign: bytes) -> None:
    """Put a sign in the place of the earlier branch's own last sign, or else in a space before the later one."""
    if earlier.code.endswith((b";", b",")) and later.code.endswith(earlier.code[-1:]):
        shown[earlier.end - 1] = ord(sign)
    elif shown[later.start - 1] in b" \t":
        shown[later.start - 1] = ord(sign)
    else:
        _hide(shown, later)


def _hide(shown: bytearray, branch: _Branch) -> None:
    shown[branch.start : branch.end] = as_spaces(bytes(shown[branch.start : branch.end]))


def _unmatched_braces(branch: _Branch) -> list[int]:
    unmatched: list[re.Match[bytes]] = []
    for brace in re.finditer(rb"[{}]", branch.code):
        if brace[0] == b"}" and unmatched and unmatched[-1][0] == b"{":
            unmatched.pop()
        else:
            unmatched.append(brace)
    return [branch.start + brace.start() for brace in unmatched]
