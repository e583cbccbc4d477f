"""Valid Kotlin that the grammar lacks, and what the parser is shown in its place."""

from __future__ import annotations

import re

from myc.grammars.not_code import SLASH_COMMENTS
from myc.grammars.stand_ins import StandIn, as_comment, as_name, spelled, with_stand_ins

_STRINGS = rb'"""[\s\S]*?(?:"{3,}|\Z)|"(?:\\.|\$\{[^{}\n]*+\}|[^"\\\n])*+"?'
_NOT_CODE = b"|".join((_STRINGS, rb"'(?:\\.\w*|[^'\\\n]+)'|`[^`\n]*`", SLASH_COMMENTS))
_MODIFIERS = (
    rb"(?:abstract|annotation|const|crossinline|enum|external|final|infix|inline|internal|lateinit|noinline|open"
    rb"|operator|override|private|protected|public|reified|sealed|suspend|tailrec|vararg)"
)
_IN_PARENTHESES = rb"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
_BEFORE_A_DECLARATION = (
    rb"(?=\s*(?:@|(?:fun|val|var|class|interface|object|data|value|actual|expect|" + _MODIFIERS + rb")\s))"
)
# The rest of a guard, up to the arrow of its branch. Here and below, a bound keeps the search linear.
_GUARD = rb"(?:[ \t]*\((?:[^\n{}]|\{[^\n{}]*\}){0,400}?|[ \t]+[^ \t(](?:[^{}]|\{[^{}]*\}){0,400}?)->"


def _context_as_annotation(written: bytes) -> bytes:
    """`context(log: Log<T>)` is shown as `@ontext(log= xxxxxx)`, in which `rules.py` still finds the parameters."""
    inside = written[written.index(b"(") + 1 : -1]
    while (flatter := re.sub(rb"<[^<>]*>|\([^()]*\)|->", lambda found: as_name(found[0]), inside)) != inside:
        inside = flatter
    inside = re.sub(rb"[^\s,:](?:[^\n,:]*[^\s,:])?", lambda found: as_name(found[0]), inside)
    return b"@" + written[1 : -len(inside) - 1] + inside.replace(b":", b"=") + b")"


def _with_one_dollar(written: bytes) -> bytes:
    """In `$$"$a $$b"`, only `$$` starts a template. The opening quote moves to the front, over the prefix."""
    dollars = len(written) - len(written.lstrip(b"$"))
    quote = b'"""' if written.startswith(b'"""', dollars) else b'"'

    def template(found: re.Match[bytes]) -> bytes:
        return as_name(found[0][1:]) + (b"$" if len(found[0]) >= dollars else b"x")

    return quote + b"x" * dollars + re.sub(rb"\$+", template, written[dollars + len(quote) :])


_STAND_INS: tuple[StandIn, ...] = (
    # A modifier that is used as a name, and a name that starts as a keyword does.
    (rb"(?<![\w@])(" + _MODIFIERS + rb")(?=[.,)\[]|\?[.:]|!!|::| *[-+]?=| *\{|\((?![^()\n]*\) *->))", as_name),
    (rb"^[ \t]*(in|as|is|else)[\d_]", as_name),
    (rb"^[ \t]*!(in|is)\w", as_name),
    # The guard of a `when` branch is shown as one more condition.
    (
        rb"(?:^|\{)(?:(?!->)[^\n={}]){0,200}?[\w>?)\"](?<!\belse)(?<!\breturn)(?<!\bthrow) +(if)\b" + _GUARD,
        spelled(b","),
    ),
    (rb"^[ \t]*(else +if)\b" + _GUARD, spelled(b"xxxx,")),
    # A branch that starts like this is taken for the rest of the branch before it.
    (rb"[\w)\]}\"!?]\s*\n[ \t]*([ \t])(?=(?:!?in\b|\().*(?:(?:&&|\|\|)\n.*)*->)", spelled(b";")),
    # A class's last member needs a line break or a semicolon after it.
    (rb"[\w)\]}\"?](?<!\*/)( )(?= *\})", spelled(b";")),
    (rb"(,)(?=\s*(?:->|[\]>]|\) *(?:=[^=]|in\b|->)))", spelled(b"")),
    (rb"\bcatch *\([^()]*(,)\s*\)", spelled(b"")),
    # Lines that go on from the one before, where the grammar has ended the statement.
    (rb"^[ \t]*(as\?? +[\w.]+(?:<.*>)?\??)", as_comment),
    (rb"^[ \t]*(where +\w+ *:(?:[^{=\n]*,\n)*[^{=\n]*[^{=\s])", as_comment),
    (rb"\w(<[\w\s,.*?<>]{0,200}>\??|\?)::(?!class\b)", as_name),
    (rb"^[ \t]*(context" + _IN_PARENTHESES + rb")" + _BEFORE_A_DECLARATION, _context_as_annotation),
    (rb"(?:[:=(<,]|\bsuspend)\s*(context" + _IN_PARENTHESES + rb")(?= *[\w(].*->)", as_comment),
    (rb"@(all:)", as_name),
    (rb'(?<!\$)(\$\$+"+)', _with_one_dollar),
    # An explicit backing field is shown as the property's value.
    (rb"\bval +\w+ *:[^=\n]*\n[ \t]*(field(?: *:[^=\n]*[^=\s])?) *=", as_comment),
)


def _as_modifier(annotation: bytes) -> bytes:
    return b"open" + as_comment(annotation[len(b"open") :])


# With a modifier in the place of its first annotation, a declaration can no longer be read as an expression.
_FIRST_ANNOTATION: StandIn = (
    rb"^(@[\w.]{3,}(?:" + _IN_PARENTHESES + rb")?)" + _BEFORE_A_DECLARATION + rb"(?:\s*@.*)*",
    _as_modifier,
)


def disguise(source: bytes, is_misread: bool) -> bytes:
    return with_stand_ins(source, _NOT_CODE, (*_STAND_INS, _FIRST_ANNOTATION) if is_misread else _STAND_INS)
