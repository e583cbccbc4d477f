"""Take apart the calls that Elixir's definitions and directives are written as."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.readers import child
from myc.grammars.rules import field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

MODULES = ("defmodule", "defprotocol", "defimpl")
FUNCTIONS = ("def", "defp", "defmacro", "defmacrop", "defguard", "defguardp", "defdelegate", "defn", "defnp")


def macro(call: Node | None) -> str:
    """The name of a local call, such as `def`. Empty for any other node."""
    target = field(call, "target") if call and call.type == "call" else None
    return text(target) if target and target.type == "identifier" else ""


def operator(node: Node | None) -> str:
    return text(field(node, "operator")) if node else ""


def arguments(call: Node | None) -> list[Node]:
    return parts(child(call, "arguments"))


def option(call: Node, key: str) -> Node | None:
    """The value of a keyword argument."""
    pairs = parts(child(child(call, "arguments"), "keywords"))
    return next((field(pair, "value") for pair in pairs if text(field(pair, "key")).strip() == f"{key}:"), None)


def head(written: Node) -> Node:
    """`f(a)`, without a guard or a result type."""
    while operator(written) in ("when", "::") and (left := field(written, "left")):
        written = left
    return written


def name_in(written: Node) -> Node | None:
    """None for a name that is computed, as with `unquote`, and for an operator."""
    called = head(written)
    name = field(called, "target") if called.type == "call" else called
    return name if name and name.type == "identifier" and text(name) != "unquote" else None


def parameters(definition: Node) -> list[Node]:
    written = arguments(field(definition, "operand") or definition)
    return arguments(head(written[0])) if written else []


def arities(definition: Node) -> range:
    """Each default value adds a way to call the function."""
    written = parameters(definition)
    return range(sum(operator(parameter) != "\\\\" for parameter in written), len(written) + 1)
