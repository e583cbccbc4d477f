"""Valid Swift that the grammar lacks, and what the parser is shown in its place."""

from __future__ import annotations

from myc.grammars.not_code import DOUBLE_QUOTED, SLASH_COMMENTS, TRIPLE_QUOTED
from myc.grammars.stand_ins import StandIn, as_comment, as_name, spelled, with_stand_ins

_NOT_CODE = b"|".join((rb'(?<=#)"(?:""[\s\S]*?""|.*?)"(?=#)', TRIPLE_QUOTED, DOUBLE_QUOTED, SLASH_COMMENTS))
# Words that say how a value is owned or isolated. Each is also a valid name.
_MARKS = rb"(?:consume|copy|discard|unsafe|sending|isolated|__shared|__owned|__consuming|_const|yield)"
_REST_OF_A_CONDITION = rb"(?:.*(?:&&|\|\|) *\n|.*\n(?= *(?:&&|\|\|)))*(?:.*\S)?"

_STAND_INS: tuple[StandIn, ...] = (
    # The grammar knows directives only among statements. Without them, every branch is read as code.
    (rb"^[ \t]*(#(?:if|elseif|else|endif|warning|error|sourceLocation)\b" + _REST_OF_A_CONDITION + rb")", as_comment),
    (rb"(?<!\bfor )\btry[?!]? +(await)\b", as_comment),
    (rb"(?:[(\[{,:=]|\?\?|\breturn|\bin|^)[ \t]*(\(\))(?! *(?:->|throws|async))", as_name),
    (rb"(?<![.\w])(?<!\bcase )(" + _MARKS + rb") +(?!(?:in|as|is|else|where)\b)(?=[\w@\[]|&\w|\((?!\)))", as_comment),
    # A comment at the start of a statement would join it to the one before.
    (rb"^[ \t]*(discard|unsafe|yield) +(?=\w|&\w)", spelled(b"try")),
    (rb"\b(nonisolated\(\w+\))", as_comment),
    (rb"[:,] *(nonisolated) +[A-Z]", as_comment),
    (rb"\bdo +(throws)", as_comment),
    (rb"\bthrows(\([^()]*<[^()]*\))", as_comment),
    (rb"= (#)(?=isolation\b)", as_name),
    (rb"^[\w \t]*?\btypealias .{0,200}?\S\s+(where .*\S)", as_comment),
    (rb"\bcatch +[\w.]+(,[^{}\n]*[^{}\s])", as_comment),
    # SwiftData's macros, which stand among a type's members.
    (rb"^[ \t]+(#(?:Unique|Index)\b.*\S)", as_comment),
    # A comparison that goes on from the line before.
    (rb"^[ \t]*(<) ", spelled(b"+")),
    # Accessors.
    (rb"\b(_read)\s*\{", spelled(b"get")),
    (rb"\b(_modify|(?:@storageRestrictions\([^()]*\)\s*)?(?<!\.)init)\s*\{", spelled(b"set")),
    # Names: raw ones, those with a dollar sign, and those with a module before them.
    (rb"`(\w*+[^`\w\n][^`\n]*+)`", as_name),
    (rb"\w(\$)", as_name),
    (rb"\w(::)\w", spelled(b".")),
    (rb"^[ \t]*(final)\.", as_name),
    # Values among a type's arguments.
    (rb"[<,] *(let )(?=\w+ *: *Int *[,>])", as_comment),
    (rb"\[(\w+ of) ", as_comment),
    (rb"\b[A-Z]\w*<(\d+)[,>]", as_name),
    # A key path that starts with a subscript, and `/` as a prefix operator, which is taken for a regular expression.
    (rb"(\\\.)\[", as_name),
    (rb"[(\[,:=]\s*(/)(?=[A-Z][\w.<>]* *[),\]\n])", spelled(b"-")),
)


def disguise(source: bytes, root: object) -> bytes:
    return with_stand_ins(source, _NOT_CODE, _STAND_INS)
