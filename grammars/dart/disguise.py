"""Show the parser the syntax of Dart 3 that its grammar lacks or misreads."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars.not_code import QUOTED, SLASH_COMMENTS, TRIPLE_QUOTED
from myc.grammars.per_file import source_of
from myc.grammars.stand_ins import StandIn, as_name, as_spaces, spelled, with_stand_ins
from myc.grammars.uses import parent_type

if TYPE_CHECKING:
    from tree_sitter import Node

_NOT_CODE = b"|".join((SLASH_COMMENTS, TRIPLE_QUOTED, TRIPLE_QUOTED.replace(b'"', b"'"), QUOTED))
_TYPE_ARGUMENTS = re.compile(rb"<(?:[\w\s.,?]|<[\w\s.,?]*+>){1,200}+>(?=\()")
_STAND_INS: tuple[StandIn, ...] = (
    (rb"^(library\s*;)", as_spaces),
    # An element that is left out if it is null, as in `[?a]`.
    (rb"[\[{,:]\s*+(\?)(?=[\w(\"])", as_spaces),
    (rb"\b(\d++_[\d_]++)", lambda written: written.replace(b"_", b"0")),
    (rb"^[ \t]*+((?!default)\w++:)\s*+(?:for|while|do)\b", as_spaces),
    # The pattern `A()` is shown as `A _`.
    (rb"\b[A-Z]\w*+(\(\)) when\b", spelled(b" _")),
    # `.red` is a member of whichever type is expected. It is shown as a name that nothing defines.
    (rb"(?:[=(\[,:]|=>|\breturn|\bcase|\s\?\??\s)\s*+(\.)(?=[a-zA-Z_])", as_name),
)


def disguise(source: bytes, root: Node) -> bytes:
    shown = bytearray(with_stand_ins(source, _NOT_CODE, _STAND_INS))
    for start, end in misread_type_arguments(root):
        flat = re.sub(rb"<[^>]*>|\?", lambda found: as_spaces(found[0]), source[start + 1 : end - 1])
        shown[start:end] = b"(%b)" % flat
    return bytes(shown)


def misread_type_arguments(root: Node) -> list[tuple[int, int]]:
    """The grammar often takes `f<A>(b)` for two comparisons. It is then shown as `f(A)(b)`."""
    found = (each.span() for each in _TYPE_ARGUMENTS.finditer(source_of(root)))
    return [
        (start, end)
        for start, end in found
        if parent_type(root.descendant_for_byte_range(start, start + 1)) == "relational_operator"
    ]
