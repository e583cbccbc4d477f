"""Show the parser Objective-C without the macros of Apple's frameworks, and with every branch of an `#if`."""

from __future__ import annotations

import re

from myc.grammars.c.canvas import Canvas
from myc.grammars.c.conditionals import join_branches
from myc.grammars.c.directives import simplify_directives

_ENUM = re.compile(rb"\btypedef\s+[NC][SF]_(?:ENUM|OPTIONS|CLOSED_ENUM|ERROR_ENUM)\s*\([^,()]*,\s*(\w+)\s*\)")
_QUALIFIER = re.compile(
    rb"\b(?:NS_NOESCAPE|__unused|__kindof|cg_nullable)\b|@(?=(?:weak|strong|unsafe)ify\b)|@onExit\b"
)
# Such a name stands for an attribute, unless it stands where a value does.
_ATTRIBUTE = re.compile(rb"\b(?:(?:NS|CF|UI|(?:[A-Z]+_)?API|DEPRECATED|__(?:IOS|OSX|TVOS|WATCHOS))_|__deprecated)\w*")
_BEFORE_A_VALUE = re.compile(rb"(?:[(\[,=!&|?:+-]|\breturn)\Z")
_EXPORT = re.compile(rb"\b[A-Z]+_(?:EXPORT|EXTERN)\b")
# A project's own attribute is known by its place: at the end of a method's head or of a property.
_LAST_IN_A_HEAD = re.compile(
    rb"^(?:[-+]|@property)[^;{]{0,2000}?[\w)]\s+(?P<macro>[A-Z][A-Z\d]*_[A-Z\d_]+)\s*[(;{]", re.MULTILINE
)
# Where each branch of an `#if` has a head for the same body, the last names the method.
_HEAD_OF_ONE_BRANCH = re.compile(rb"^([-+][ \t]*+\([^;{#]{1,2000}+)#[ \t]*+el", re.MULTILINE)
_OPENING = re.compile(rb"[ \t]*\(")


def preprocessed(source: bytes) -> bytes:
    canvas = Canvas(source)
    for enum in _ENUM.finditer(bytes(canvas.code)):
        canvas.blank(enum.start(), enum.start(1))
        canvas.blank(enum.end(1), enum.end())
        canvas.put(enum.start(), b"enum")
    for export in _EXPORT.finditer(bytes(canvas.code)):
        canvas.put(export.start(), b"extern".ljust(len(export[0])))
    for qualifier in _QUALIFIER.finditer(bytes(canvas.code)):
        canvas.blank(*qualifier.span())
    for attribute in _ATTRIBUTE.finditer(bytes(canvas.code)):
        end = canvas.before(attribute.start()) + 1
        if not _BEFORE_A_VALUE.search(canvas.code, max(end - len(b"return"), 0), end):
            _blank_macro(canvas, *attribute.span())
    for head in _LAST_IN_A_HEAD.finditer(bytes(canvas.code)):
        _blank_macro(canvas, *head.span("macro"))
    for head in _HEAD_OF_ONE_BRANCH.finditer(canvas.plain):
        canvas.blank(*head.span(1))
    join_branches(canvas)
    for directive in canvas.directives:
        # The grammar takes no condition among the members of a class, and reads a pragma with its layout.
        if directive[1].startswith((b"if", b"el", b"endif", b"pragma")):
            canvas.blank_directive(directive.start(), directive.start() + len(directive[0].rstrip()))
    simplify_directives(canvas)
    return bytes(canvas.shown)


def _blank_macro(canvas: Canvas, start: int, end: int) -> None:
    if opening := _OPENING.match(canvas.code, end):
        end = max(end, canvas.closing(opening.end() - 1) + 1)
    canvas.blank(start, end)
