"""Valid shell syntax that the grammar lacks, and what the parser is shown in its place."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from myc.grammars import parsing
from myc.grammars.bash import LANGUAGE
from myc.grammars.stand_ins import StandIn, as_spaces, spelled, with_stand_ins

if TYPE_CHECKING:
    from tree_sitter import Node

_AS_WRITTEN = LANGUAGE._replace(disguise=None)
# What follows the name in `${name...}`, with one level of expansions inside. One that runs a command does not fit.
_OPERATION = rb"""(?:\\.|\$\{[^{}\n`(]*+\}|\$\(\([^()\n`]*+\)\)|\$(?![({])|[^}\n`$\\])++"""
_PARAMETER = rb"\$\{[!#]?(?:\w++|[@*])(?:\[[^\[\]\n]*+\])?+"
_DOCUMENT_START = rb"""(?<!<)<<-?[ \t]*['"\\]?(?P<word>\w+)['"]?"""
# Text that runs no command: quoted text, expansions and single characters.
_PLAIN = rb"""(?:\\.|"(?:\\.|\$(?!\()|[^"\\`$\n])*+"|'[^'\n]*+'|\$(?!\()|[^"'\\`$\n])"""
_COMMAND_START = rb"(?:^|[;&|(!]|\b(?:if|elif|while|until|then|else|do))[ \t]*"


def _as_one_word(written: bytes) -> bytes:
    """Dots for all but the variables, so that the renaming of one is still followed."""
    pieces = re.finditer(rb"(\$\w+|\$\{\w+\})|\\.|[\s\S]", written)
    return b"".join(piece[1] or b"." * len(piece[0]) for piece in pieces)


def _as_a_command(test: bytes) -> bytes:
    """`[ a = $b ]` is shown as `:"....$b."`."""
    return b':"' + _as_one_word(test[2:-1]) + b'"'


def _as_a_pattern(written: bytes) -> bytes:
    return b'"' + _as_one_word(written[1:-1]) + b'"' if re.search(rb"[!?+@*]\(|\$", written) else written


_STAND_INS: list[StandIn] = [
    (_PARAMETER + rb"(" + _OPERATION + rb")\}", lambda written: b"-" + _as_one_word(written[1:])),
    (
        _COMMAND_START + rb"(\[\[ " + _PLAIN + rb"{1,300}? \]\]|\[ " + _PLAIN + rb"{1,300}? \](?=[\s;)]|$))",
        _as_a_command,
    ),
    # The patterns of a `case`, and extended patterns elsewhere.
    (
        rb"(?:;;&?|;&|\bin)[ \t]*\n(?:[ \t]*(?:#.*)?\n)*+[ \t]*+(?!esac\b|.*\$\()((?:.*\| ?\\\n)*+[^\n;#]+)\)$",
        _as_a_pattern,
    ),
    (rb"[\w/=*.] ?([!?+@*]\([\w|.*?/~\[\]-]+\))(?!\s*\{)", _as_one_word),
    # A command whose output is taken without a subshell: `${ a; }`.
    (rb"\$(\{[ |][^{}\n]*;\s*\})", lambda written: b"( " + written[2:-1] + b")"),
    # In a sum, `10#$a` gives a base.
    (rb"\(\([^()\n]*?\b\d+(#)\$", spelled(b"+")),
    # Redirections.
    (rb"(?:[)}]|\besac) (<<<)", spelled(b"<")),
    (rb"[\d}]<(>)", as_spaces),
    (rb"^[ \t]*\w+=[^\s()`]*( )\d?>", spelled(b";")),
    # The end of a compound command needs no semicolon before a keyword.
    (rb"(?<=[;\s]\})( )(?:fi|done|then|do|else|esac)\b", spelled(b";")),
    (rb"\b(?:while|until|if) \([^()\n]*\)( )(?:do|then)\b", spelled(b";")),
    (rb"\bfor \w+( )do\b", spelled(b";")),
    (rb"\bfor \w+ (in) ?;", as_spaces),
    (rb"(;;?&)\s*esac\b", spelled(b";;")),
]


def disguise(source: bytes, root: Node) -> bytes:
    """Patterns cannot follow all of the shell's quoting, so a stand-in that makes the parse worse is left out."""
    shown, broken = source, _broken_size(root)
    steps: list[Callable[[bytes], bytes]] = [_with_plain_documents]
    steps += [partial(with_stand_ins, not_code=None, stand_ins=[each]) for each in _STAND_INS]
    for step in steps:
        if broken and (tried := step(shown)) != shown:
            left = _broken_size(parsing.parse(_AS_WRITTEN, tried).root_node)
            if left <= broken:
                shown, broken = tried, left
    return shown


def _broken_size(root: Node) -> int:
    return sum(last - first + 1 for first, last in parsing.broken_lines(root))


def _with_plain_documents(source: bytes) -> bytes:
    """Of a here-document, only the variables and the lines that run a command are shown."""
    lines = source.split(b"\n")
    last_lines = {line.lstrip(b"\t"): number for number, line in enumerate(lines)}
    end_word = None
    for number, line in enumerate(lines):
        if end_word is None:
            start = None if line.lstrip().startswith(b"#") else re.search(_DOCUMENT_START, line)
            if start and last_lines.get(start["word"], -1) > number and not line.endswith((b"\\", b"|", b"&&")):
                end_word = start["word"]
        elif line.lstrip(b"\t") == end_word:
            end_word = None
        elif not re.search(rb"(?<!\\)(?:\$\(|`)", line):
            lines[number] = _as_one_word(line)
    return b"\n".join(lines)
