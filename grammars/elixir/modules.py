"""Survey the modules, aliases and imports of an Elixir file. All three hold from where they are written."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from myc.grammars.elixir import syntax
from myc.grammars.elixir.naming import naming
from myc.grammars.per_file import descendants, per_file
from myc.grammars.readers import child
from myc.grammars.rules import field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node


class Directive(NamedTuple):
    """A module's definition, or an `alias`, `import`, `use` or `quote`."""

    keyword: str
    # The bytes in which it holds.
    start: int
    end: int
    # The module's whole name.
    module: str = ""
    # What an alias calls it.
    alias: str = ""
    # An import's `only` and `except`, each as `name/arity`.
    only: frozenset[str] | None = None
    excepted: frozenset[str] = frozenset()


@per_file
def directives(root: Node) -> list[Directive]:
    found: list[Directive] = []
    for call in descendants(root, "call"):
        keyword = syntax.macro(call)
        if keyword == "quote":
            found.append(Directive(keyword, *call.byte_range))
        elif keyword in syntax.MODULES and syntax.arguments(call):
            found += _definition(call, found)
        elif keyword in ("alias", "require", "import", "use") and syntax.arguments(call):
            found += _directive(keyword, call, found)
    return found


def in_force(node: Node) -> list[Directive]:
    """The innermost and latest come first."""
    return _at(directives(node), node.start_byte)


def whole_name(written: str, holding: list[Directive]) -> str:
    """The module that a name means once its alias is spelled out. Empty if that cannot be told."""
    first, dot, rest = re.sub(r"\s", "", written).removeprefix("Elixir.").partition(".")
    if first == "__MODULE__":
        own = next((each.module for each in holding if each.keyword in ("defmodule", "quote")), "")
        return own + dot + rest if own else ""
    if not re.fullmatch(r"[A-Z]\w*", first):
        return ""
    return next((each.module for each in holding if each.alias == first), first) + dot + rest


def _at(found: list[Directive], position: int) -> list[Directive]:
    return [each for each in reversed(found) if each.start <= position < each.end]


def _definition(call: Node, earlier: list[Directive]) -> list[Directive]:
    named, body = naming(call, syntax.arguments(call)[0], None), child(call, "do_block") or call
    if named is None:
        return [Directive("defmodule", *body.byte_range)]
    written = ".".join(filter(None, (named.owner, named.name)))
    outer = whole_name("__MODULE__", _at(earlier, call.start_byte))
    if not outer:
        return [Directive("defmodule", body.start_byte, call.end_byte, written)]
    # A nested module gives the code around it an alias.
    first = written.partition(".")[0]
    alias = Directive("alias", call.start_byte, (call.parent or call).end_byte, f"{outer}.{first}", first)
    own = Directive("defmodule", body.start_byte, call.end_byte, f"{outer}.{written}")
    return [own] if syntax.macro(call) == "defimpl" else [alias, own]


def _directive(keyword: str, call: Node, earlier: list[Directive]) -> list[Directive]:
    subject, renamed = syntax.arguments(call)[0], text(syntax.option(call, "as"))
    several = child(subject, "tuple")
    written = [f"{text(field(subject, 'left'))}.{text(part)}" for part in parts(several)] or [text(subject)]
    start, end = call.end_byte, (call.parent or call).end_byte
    found = []
    for each in written:
        module = whole_name(each, _at(earlier, call.start_byte))
        alias = renamed or (module.rpartition(".")[2] if keyword == "alias" else "")
        only, excepted = _listed(syntax.option(call, "only")), _listed(syntax.option(call, "except"))
        found.append(Directive(keyword, start, end, module, alias, only, excepted or frozenset()))
    return found


def _listed(functions: Node | None) -> frozenset[str] | None:
    if functions is None or functions.type != "list":
        return None
    return frozenset(f"{name}/{arity}" for name, arity in re.findall(r"([\w?!]+):\s*(\d+)", text(functions)))
