"""The calls that generated code makes, of the functions that an attribute or a macro names."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import Expression
from myc.grammars.indirect import NAMED_IN_A_STRING, possible_call
from myc.grammars.readers import child, children
from myc.grammars.rules import Read, field, text
from myc.grammars.rust import conventions
from myc.grammars.rust.paths import path, segments
from myc.grammars.rust.tokens import pieces

if TYPE_CHECKING:
    from tree_sitter import Node

Implied = Iterator[tuple["Node", Expression]]

_BY_A_MACRO = "given to a macro"
_FUNCTION_PATH = re.compile(r"(?:\w+::)*[a-z_]\w*")


def implied(node: Node, read: Read) -> Implied:
    name, tokens = "".join(segments(node.child(0))[-1:]), child(node, "token_tree")
    if node.type == "macro_invocation":
        for piece in pieces(tokens) if tokens and name in conventions.MACROS_OF_FUNCTIONS else ():
            yield from _function("".join(map(text, piece)), piece[-1], _BY_A_MACRO)
    elif name in conventions.TAKE_FIXTURES:
        yield from _fixtures(node.parent)
    elif tokens:
        yield from _options(tokens)


def _options(tokens: Node) -> Implied:
    """Options nest, as in `cfg_attr(a, serde(default = "f"))`."""
    pending = [tokens]
    while pending:
        for key, *rest in pieces(pending.pop()):
            if len(rest) == 1 and rest[0].type == "token_tree":
                pending.append(rest[0])
            elif len(rest) > 1 and rest[0].type == "=":
                yield from _option(text(key), rest[1:])


def _option(key: str, value: list[Node]) -> Implied:
    written = "".join(map(text, value))
    reason = NAMED_IN_A_STRING if written.startswith('"') else _BY_A_MACRO
    if value[-1].type == "token_tree":
        yield from _function(written.partition("(")[0], value[-1], reason)
    elif key in conventions.FUNCTION_OPTIONS:
        yield from _function(written.strip('"'), value[-1], reason)
    elif key == conventions.MODULE_OPTION:
        for name in conventions.MODULE_FUNCTIONS:
            yield from _function(written.strip('"') + f"::{name}", value[-1], reason)


def _function(written: str, place: Node, reason: str) -> Implied:
    if _FUNCTION_PATH.fullmatch(written):
        yield place, possible_call(path(written.split("::"), place), reason)


def _fixtures(item: Node | None) -> Implied:
    """A parameter with an attribute, such as `#[case]`, gets its value from that."""
    while item and (item.type == "attribute_item" or item.is_extra):
        item = item.next_named_sibling
    for parameter in children(field(item, "parameters"), "parameter") if item else ():
        mark = parameter.prev_named_sibling
        if not (mark and mark.type == "attribute_item") or text(mark).startswith(("#[future", "#[with")):
            yield parameter, ("function", text(field(parameter, "pattern")))
