"""Read what C#'s methods take, and what its calls pass."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.csharp.values import last_value, read_type
from myc.grammars.expressions import Expression
from myc.grammars.overloading import Argument
from myc.grammars.readers import child, children
from myc.grammars.rules import Parameter, Read, Role, field, parts, text
from myc.grammars.signatures import signature_text

if TYPE_CHECKING:
    from tree_sitter import Node

_BY_REFERENCE = ("ref", "out", "in")


def parameters(node: Node) -> Iterator[Parameter]:
    if node.type == "implicit_parameter":
        yield Parameter(node)
        return
    # The methods of an `extension(string text)` block take its parameter before their own.
    block = node.parent and node.parent.parent and node.parent.parent.parent
    if block and block.type == "extension_declaration" and (receiver := child(block, "receiver_parameter")):
        yield Parameter(field(receiver, "name") or receiver, field(receiver, "type"))
    # A `params` parameter has no node of its own.
    for parameter in (*children(node, "parameter"), node):
        if name := field(parameter, "name"):
            yield Parameter(
                name,
                field(parameter, "type"),
                label=text(name),
                is_optional=child(parameter, "=") is not None,
                is_variadic=parameter == node,
                mode=_mode([text(modifier) for modifier in children(parameter, "modifier")]),
            )


def role(header: str, name: str) -> Role:
    header = re.sub(r"(?s)^\s*\[.*\]\s*\n", "", header)
    if header.rstrip().endswith("."):
        return "hidden"  # It implements an interface's method explicitly.
    words = header.split()
    return "conversion" if "implicit" in words else "static" if "static" in words else "plain"


def signature(method: Node) -> str:
    """Overloads may differ in the interface that they implement, in their type parameters, and in `ref` or `out`."""
    listed = field(method, "parameters")
    written = []
    for parameter in children(listed, "parameter"):
        words = [text(modifier) for modifier in children(parameter, "modifier") if text(modifier) in _BY_REFERENCE]
        written.append(" ".join([*words, text(field(parameter, "type"))]))
    if listed and (params_type := field(listed, "type")):
        written.append(text(params_type))
    before = text(child(method, "explicit_interface_specifier")) + text(field(method, "type_parameters"))
    is_conversion = method.type == "conversion_operator_declaration"
    return signature_text(written, before, text(field(method, "type")) if is_conversion else "")


def arguments(node: Node, read: Read) -> Iterator[Argument]:
    for argument in children(node, "argument"):
        mode = _mode([part.type for part in argument.children])
        yield Argument(last_value(argument, read), text(field(argument, "name")), mode=mode)


def type_arguments(arguments: Node) -> Iterator[Expression]:
    call = arguments.parent or arguments
    called = field(call, "function") or field(call, "type")
    name = (field(called, "name") if called else None) or called
    return map(read_type, parts(child(name, "type_argument_list")))


def _mode(words: list[str]) -> str:
    """A receiver and a read-only reference are passed without their word."""
    if "this" in words or "readonly" in words:
        return ""
    return "ref" if "ref" in words else "out" if "out" in words else ""
