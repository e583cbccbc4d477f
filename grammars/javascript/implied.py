"""The calls that a library makes for the code: of what is loaded lazily, and of what a string names."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import UNKNOWN, WHOLE_EXPORT, Expression
from myc.grammars.indirect import LOADED_LAZILY, named_member, possible_call
from myc.grammars.javascript import conventions
from myc.grammars.javascript.links import required_module
from myc.grammars.javascript.syntax import arguments_of, called_name, plain_string
from myc.grammars.readers import children
from myc.grammars.rules import Read, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node


def implied(call: Node, read: Read) -> Iterator[tuple[Node, Expression]]:
    if module := required_module(call):
        # Routers and lazy components use the default export of the module that a loader returns.
        yield call, possible_call(("member", module, WHOLE_EXPORT), LOADED_LAZILY)
        return
    name, arguments = called_name(call), arguments_of(call)
    if name in conventions.SPIES and len(arguments) > 1:
        yield from _named(arguments[1:2], read(arguments[0]))
    elif name in conventions.RUN_BY_NAME:
        yield from _named(arguments[:1], UNKNOWN)
    elif name in conventions.MAP_BY_NAME and arguments:
        yield from _named([field(entry, "value") or entry for entry in parts(arguments[-1])], UNKNOWN)
    elif arguments and arguments[-1].type == "arrow_function":
        yield from _fixtures(call, arguments[-1])


def _fixtures(call: Node, callback: Node) -> Iterator[tuple[Node, Expression]]:
    """In Playwright and Vitest, `test("a", ({ shop }) => ...)` runs the `shop` that `test` was extended with."""
    runner: Expression = ("name", text(field(call, "function")).partition(".")[0])
    for first in parts(field(callback, "parameters"))[:1]:
        for name in children(field(first, "pattern") or first, "shorthand_property_identifier_pattern"):
            yield name, ("member", runner, text(name))


def _named(strings: list[Node], owner: Expression) -> Iterator[tuple[Node, Expression]]:
    """A store's namespace may come before the name, as in `cart/add`."""
    for string in strings:
        name = (plain_string(string) or "").rpartition("/")[2]
        if re.fullmatch(r"[\w$]+", name):
            yield string, named_member(owner, name)
