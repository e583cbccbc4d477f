"""The calls that a library makes for the code: of a task that is queued, and of what a string names.

They are few, so patterns find them in the text, which is much cheaper than a query over every call and string.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_OBJECT, UNKNOWN, Expression, referenced_name
from myc.grammars.indirect import NAMED_IN_A_STRING, QUEUED, named_member, possible_call
from myc.grammars.python import conventions
from myc.grammars.rules import Read, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

Implied = Iterator[tuple["Node", Expression]]

# Each pattern starts with plain text, which a search finds fastest. They are compiled when first used.
_QUEUEING = rb"\.(?:%b)\(" % "|".join(conventions.QUEUEING_METHODS + conventions.COMMON_QUEUEING_METHODS).encode()
# An entry point has its own name in front, as in `tool = a.b:main`.
_DOTTED_PATH = rb"(?:[\w.-]++ ?= ?(?=[\w.]++:))?+([A-Za-z_]\w*+(?:[.:][A-Za-z_]\w*+)++)"


def implied(module: Node, read: Read) -> Implied:
    source, offset = module.text or b"", module.start_byte

    def holders(pattern: bytes, *types: str) -> Iterator[tuple[Node, re.Match[bytes]]]:
        """The smallest node around each match, where it has one of these types."""
        for found in re.finditer(pattern, source):
            node = module.descendant_for_byte_range(offset + found.start(), offset + found.end())
            if node and node.type in types:
                yield node, found

    for call, _ in holders(_QUEUEING, "call"):
        yield from _queued(call, read)
    for quote in (b'"', b"'"):
        for string, found in holders(quote + _DOTTED_PATH + quote, "string"):
            yield string, _at_path(found[1].decode())
    for name in (*conventions.TAKE_OWNER_AND_NAME, *conventions.TAKE_A_NAME):
        for call, _ in holders(name.encode() + rb"\(", "call"):
            yield from _named(call, read)
    if any(base.encode() in source for base in conventions.BASES_THAT_NAME_METHODS):
        for name in conventions.NAME_OWN_METHODS:
            for setting, _ in holders(name.encode() + rb" ?=", "assignment", "keyword_argument"):
                yield from _own_methods(field(setting, "right") or field(setting, "value"))
        for call, _ in holders(conventions.METHOD_FIELD.encode() + rb"\(", "call"):
            yield from _method_field(call)


def _queued(call: Node, read: Read) -> Implied:
    method = field(call, "function")
    task = field(method, "object") if method else None
    if method and task and (name := referenced_name(named := read(task))):
        is_class = name[0].isupper()
        if not is_class or text(field(method, "attribute")) in conventions.QUEUEING_METHODS:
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
    if name := _name_in(string):
        yield string, named_member(owner, name)


def _own_methods(value: Node | None) -> Implied:
    if value and _is_in_class_body(value):
        for string in parts(value) if value.type in ("list", "tuple") else [value]:
            if name := _name_in(string):
                yield string, possible_call(("member", OWN_OBJECT, name), NAMED_IN_A_STRING)


def _method_field(call: Node) -> Implied:
    arguments = parts(field(call, "arguments"))
    if arguments and arguments[0].type == "string":
        yield from _own_methods(arguments[0])
    elif call.parent and _is_in_class_body(call) and "method_name" not in text(call):
        name = conventions.METHOD_FIELD_PREFIX + text(field(call.parent, "left"))
        yield call, possible_call(("member", OWN_OBJECT, name), NAMED_IN_A_STRING)


def _is_in_class_body(node: Node) -> bool:
    while node.parent and node.type not in ("class_definition", "function_definition"):
        node = node.parent
    return node.type == "class_definition"


def _name_in(string: Node) -> str | None:
    return name if string.type == "string" and (name := text(string)[1:-1]).isidentifier() else None
