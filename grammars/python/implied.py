"""The calls that a library makes for the code: of a task that is queued, and of what a string names.

They are few, so patterns find them in the text, which is much cheaper than a query over every call and string.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_OBJECT, UNKNOWN, Expression, referenced_name
from myc.grammars.indirect import NAMED_IN_A_STRING, QUEUED, THROUGH_A_WRAPPER, named_member, possible_call
from myc.grammars.python import conventions
from myc.grammars.rules import Read, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

Implied = Iterator[tuple["Node", Expression]]

_QUEUEING = (*conventions.QUEUEING_METHODS, *conventions.COMMON_QUEUEING_METHODS)
# An entry point has its own name in front, as in `tool = a.b:main`.
_DOTTED_PATH = r"(?:[\w.-]++ ?= ?(?=[\w.]++:))?+([A-Za-z_]\w*+(?:[.:][A-Za-z_]\w*+)++)"
# Each pattern starts with plain text, which a search finds fastest.
_QUOTED_PATHS = (f'"{_DOTTED_PATH}"', f"'{_DOTTED_PATH}'")
_CALLS = (
    rf"\.(?:{'|'.join(_QUEUEING + conventions.PATCHING_METHODS + conventions.MAKE_THEIR_CLASS)})\(",
    *(rf"{name}\(" for name in conventions.TAKE_OWNER_AND_NAME + conventions.TAKE_A_NAME),
)
_CLASS_THAT_NAMES_METHODS = rf"class \w++\([^()]{{0,400}}?(?:{'|'.join(conventions.BASES_THAT_NAME_METHODS)})"
_SETTING = rf"\b(?:{'|'.join(conventions.NAME_OWN_METHODS)}) ?="


def implied(module: Node, read: Read) -> Implied:
    source, offset = module.text or b"", module.start_byte

    def holders(patterns: tuple[str, ...], *types: str) -> Iterator[tuple[Node, re.Match[bytes]]]:
        """The smallest node around each match, where it has one of these types."""
        for pattern in patterns:
            for found in _compiled(pattern).finditer(source):
                node = module.descendant_for_byte_range(offset + found.start(), offset + found.end())
                if node and node.type in types:
                    yield node, found

    for call, _ in holders(_CALLS, "call"):
        yield from _by_library(call, read)
    for string, found in holders(_QUOTED_PATHS, "string"):
        yield string, _at_path(found[1].decode())
    if _compiled(_CLASS_THAT_NAMES_METHODS).search(source):
        for setting, _ in holders((_SETTING,), "assignment", "keyword_argument"):
            yield from _own_methods(field(setting, "right") or field(setting, "value"))
        for call, _ in holders((rf"{conventions.METHOD_FIELD}\(",), "call"):
            yield from _method_field(call)


@cache
def _compiled(pattern: str) -> re.Pattern[bytes]:
    """Not on import, since a query loads this module and seldom reads a file."""
    return re.compile(pattern.encode())


def _by_library(call: Node, read: Read) -> Implied:
    function, arguments = field(call, "function"), parts(field(call, "arguments"))
    if function is None:
        return
    name = text(field(function, "attribute") or function)
    if name in _QUEUEING and (task := field(function, "object")):
        task_name = referenced_name(named := read(task))
        if task_name and (name in conventions.QUEUEING_METHODS or not task_name[0].isupper()):
            yield task, possible_call(named, QUEUED)
    elif name in conventions.MAKE_THEIR_CLASS and (view := field(function, "object")):
        yield view, possible_call(read(view), THROUGH_A_WRAPPER)
    elif name in conventions.TAKE_A_NAME and arguments:
        yield from _named(UNKNOWN, arguments[0])
    elif name in conventions.TAKE_OWNER_AND_NAME + conventions.PATCHING_METHODS and len(arguments) > 1:
        yield from _named(read(arguments[0]), arguments[1])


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


def _named(owner: Expression, string: Node) -> Implied:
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
