"""The calls that a library makes for the code: of a task that is queued, and of what a string names.

They are few, so patterns find them in the text, which is much cheaper than a query over every call and string.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import UNKNOWN, Expression, referenced_name
from myc.grammars.indirect import NAMED_IN_A_STRING, QUEUED, named_member, possible_call
from myc.grammars.python import conventions
from myc.grammars.rules import Read, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

Implied = Iterator[tuple["Node", Expression]]

# Each pattern starts with plain text, which a search finds fastest. They are compiled when first used.
_QUEUEING = rb"\.(?:%b)\(" % "|".join(conventions.QUEUEING_METHODS).encode()
_DOTTED_PATH = rb"[A-Za-z_]\w*+(?:[.:][A-Za-z_]\w*+)++"


def implied(module: Node, read: Read) -> Implied:
    source = module.text or b""

    def holder(found: re.Match[bytes]) -> Node | None:
        """The smallest node around a match."""
        return module.descendant_for_byte_range(module.start_byte + found.start(), module.start_byte + found.end())

    for found in re.finditer(_QUEUEING, source):
        if (call := holder(found)) and call.type == "call":
            yield from _queued(call, read)
    for quote in (b'"', b"'"):
        for found in re.finditer(quote + _DOTTED_PATH + quote, source):
            if (string := holder(found)) and string.type == "string":
                yield string, _at_path(found[0][1:-1].decode())
    for name in (*conventions.TAKE_OWNER_AND_NAME, *conventions.TAKE_A_NAME):
        for found in re.finditer(name.encode() + rb"\(", source):
            if (call := holder(found)) and call.type == "call":
                yield from _named(call, read)


def _queued(call: Node, read: Read) -> Implied:
    method = field(call, "function")
    task = field(method, "object") if method else None
    if task and referenced_name(named := read(task)):
        yield task, possible_call(named, QUEUED)


def _at_path(path: str) -> Expression:
    """`a.b.f`, `a.b:f` or `a.b.Class.f`. Where the module ends is not written, so both ends are tried."""
    first, *rest = re.split("[.:]", path)
    from_the_top: Expression = ("module", first)
    for name in rest:
        from_the_top = ("member", from_the_top, name)
    choices = [from_the_top]
    if len(rest) > 1:
        choices.append(("member", ("module", ".".join([first, *rest[:-1]])), rest[-1]))
    elif rest[0][0].isupper():
        choices.append(("member", ("module", f"{first}.{conventions.MODELS_MODULE}"), rest[0]))
    return possible_call(("either", tuple(choices)), NAMED_IN_A_STRING, rest[-1])


def _named(call: Node, read: Read) -> Implied:
    function, arguments = referenced_name(read(field(call, "function"))), parts(field(call, "arguments"))
    if function in conventions.TAKE_A_NAME and arguments:
        owner, string = UNKNOWN, arguments[0]
    elif function in conventions.TAKE_OWNER_AND_NAME and len(arguments) > 1:
        owner, string = read(arguments[0]), arguments[1]
    else:
        return
    if string.type == "string" and (name := text(string)[1:-1]).isidentifier():
        yield string, named_member(owner, name)
