"""Find the functions that atoms and HEEx templates name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from myc.grammars.elixir import conventions, syntax
from myc.grammars.elixir.modules import in_force, whole_name
from myc.grammars.readers import ancestors, children
from myc.grammars.rules import parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_TEMPLATE = re.compile(rb'~H(?:"""(.*?)"""|"([^"\n]*+)")', re.DOTALL)
# A component's tag, or a call. Either may have its module before it.
_IN_A_TEMPLATE = re.compile(rb"<(?:(?:[A-Z]\w*+\.)++|\.)([a-z_]\w*+)|(?<![\w.@:-])(?:[A-Z]\w*+\.)*+([a-z_]\w*+[?!]?)\(")


class Mention(NamedTuple):
    place: Node
    # None stands for the module that the mention is written in.
    module: str | None
    name: str
    arity: int


def mentions(node: Node) -> Iterator[Mention]:
    macro, written = syntax.macro(node), parts(node) if node.type == "tuple" else syntax.arguments(node)
    if macro in conventions.OWN_FUNCTION_MACROS and written:
        for atom in _atoms(written[0]):
            yield Mention(atom, None, text(atom)[1:], conventions.OWN_FUNCTION_MACROS[macro])
    elif macro == "resources" and (controllers := [each for each in written if each.type == "alias"]):
        for action in _actions(node):
            yield Mention(controllers[0], _controller(controllers[0]), action, conventions.ACTION_ARITY)
    for at, atom in enumerate(written[1:], 1):
        module, following = written[at - 1], written[at + 1 : at + 2]
        if atom.type != "atom" or not (module.type == "alias" or text(module) == "__MODULE__"):
            continue
        if macro in conventions.ROUTES:
            yield Mention(atom, _controller(module), text(atom)[1:], conventions.ACTION_ARITY)
        elif following and following[0].type == "list":
            # A module, a function and its arguments, as `apply`, `spawn` and supervisors take them.
            yield Mention(atom, whole_name(text(module), in_force(module)), text(atom)[1:], len(parts(following[0])))


def in_templates(source: bytes) -> Iterator[tuple[int, str]]:
    """Each component and function that a `~H` names, with its first byte."""
    for template in _TEMPLATE.finditer(source):
        for found in _IN_A_TEMPLATE.finditer(source, *template.span(template.lastindex or 0)):
            name = found.lastindex or 0
            yield found.start(name), found[name].decode()


def _atoms(node: Node) -> list[Node]:
    return [node] if node.type == "atom" else children(node, "atom") if node.type == "list" else []


def _actions(resources: Node) -> list[str]:
    only, excepted = (syntax.option(resources, key) for key in ("only", "except"))
    left_out = [text(atom)[1:] for atom in children(excepted, "atom")]
    actions = [text(atom)[1:] for atom in children(only, "atom")] or conventions.RESOURCE_ACTIONS
    return [action for action in actions if action not in left_out]


def _controller(alias: Node) -> str:
    """Each `scope` around a route may put a module's name before it."""
    scopes = (call for call in ancestors(alias, ("call",)) if syntax.macro(call) == "scope")
    prefixes = [text(each) for call in scopes for each in syntax.arguments(call) if each.type == "alias"]
    return whole_name(".".join([*reversed(prefixes), text(alias)]), in_force(alias))
