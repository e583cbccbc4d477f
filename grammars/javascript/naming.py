"""Name the definitions that the queries capture, and decide which calls wrap a function that deserves a name."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars.javascript import conventions
from myc.grammars.javascript.syntax import FUNCTIONS, SEE_THROUGH, arguments_of, called_name, is_at_the_top, unwrapped
from myc.grammars.language import Naming
from myc.grammars.rules import DEEPEST_EXPRESSION, field, text

if TYPE_CHECKING:
    from tree_sitter import Node

_EXPORTS = ("exports", "module.exports")
# Owners that add nothing to a name: `exports.f = ...` defines plain `f`.
_UNNAMED_OWNERS = ("this", *_EXPORTS)


def naming(definition: Node, name: Node, owner: Node | None) -> Naming | None:
    plain = Naming(name, text(name).strip("'\""), _owner_name(owner), is_getter=_is_among_getters(definition))
    if definition.type == "assignment_expression" and name.type == "identifier":
        return plain if _is_outside_functions(definition) else None
    value = field(definition, "value") or field(definition, "right")
    if value is None or not (value.type == "call_expression" or value.type in SEE_THROUGH):
        return plain
    if definition.type == "variable_declarator" and is_at_the_top(definition):
        return plain
    if text(owner) in _EXPORTS:
        is_import = re.match(r"require|__import", text(value))
        return None if is_import else plain._replace(kind="variable")
    if definition.type == "variable_declarator":
        return plain if _is_local_function(value) else None
    function = _wrapped_function(value)
    if function is None:
        return None
    if definition.type != "pair" and owner is None:  # A class's field, or what a module exports as a whole.
        return plain
    return plain._replace(content=function) if _is_method(definition, value, owner) else None


def _is_among_getters(definition: Node) -> bool:
    group = definition.parent.parent if definition.type in ("pair", "method_definition") and definition.parent else None
    return group is not None and text(field(group, "key")) in conventions.GETTER_GROUPS


def _owner_name(owner: Node | None) -> str:
    """`A.prototype.f = ...` defines `A.f`."""
    name = re.sub(r"[<\[].*|\s", "", text(owner)).removesuffix(".prototype")
    return name if name not in _UNNAMED_OWNERS and re.fullmatch(r"[\w$.]+", name) else ""


def _is_local_function(value: Node) -> bool:
    """Most calls that a function makes with a callback give data, so only the known wrappers count there."""
    inner = unwrapped(value)
    if inner.type in FUNCTIONS:
        return True
    is_transparent = called_name(inner) in conventions.TRANSPARENT_WRAPPERS
    return is_transparent or (_is_wrapper(inner) and _wrapped_function(inner) is not None)


def _is_method(definition: Node, call: Node, owner: Node | None) -> bool:
    """Whether a key or a member that is given a wrapped function is likely to be called."""
    if _is_wrapper(call):
        return True
    if definition.type == "assignment_expression":
        return is_at_the_top(definition) or text(owner).endswith(".prototype")
    # In an exported object, no other definition would hold the function.
    holder = definition.parent.parent if definition.parent else None
    is_exported = holder is not None and (holder.type == "export_statement" or text(field(holder, "left")) in _EXPORTS)
    return is_exported or called_name(call) in conventions.ENDPOINT_METHODS


def _is_wrapper(call: Node) -> bool:
    """`emitter.once("end", ...)` only has a wrapper's name."""
    name = called_name(call)
    starts_with_text = any(first.type == "string" for first in arguments_of(call)[:1])
    return name in conventions.OTHER_WRAPPERS or (name in conventions.WRAPPERS and not starts_with_text)


def _is_outside_functions(node: Node) -> bool:
    while node.parent and not field(node, "parameters") and not field(node, "parameter"):
        node = node.parent
    return node.parent is None


def _wrapped_function(value: Node, depth: int = 0) -> Node | None:
    """The function without a name that is written inside these calls and casts. Of several, the last."""
    value = unwrapped(value)
    if value.type in FUNCTIONS:
        return None if field(value, "name") else value
    if value.type != "call_expression" or depth > DEEPEST_EXPRESSION or called_name(value) in conventions.RUN_AT_ONCE:
        return None
    return next(filter(None, (_wrapped_function(each, depth + 1) for each in reversed(arguments_of(value)))), None)
