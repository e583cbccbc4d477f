"""Name Terraform's definitions by their addresses, such as `var.region` or `data.aws_ami.base`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.language import Naming
from myc.grammars.readers import child, children
from myc.grammars.rules import text

if TYPE_CHECKING:
    from tree_sitter import Node

# For each keyword: the kind of symbol, how its address starts, and how many labels follow.
_BLOCKS = {
    "resource": ("resource", (), 2),
    "data": ("data", ("data",), 2),
    "ephemeral": ("resource", ("ephemeral",), 2),
    "module": ("module", ("module",), 1),
    "variable": ("variable", ("var",), 1),
    "output": ("output", ("output",), 1),
}


def naming(definition: Node, name: Node, owner: Node | None) -> Naming | None:
    if definition.type == "attribute":
        return Naming(name, text(name), "local")
    return block_naming(definition)


def block_naming(block: Node) -> Naming | None:
    keyword, *labels = children(block, "identifier", "string_lit")
    kind, start, count = _BLOCKS.get(text(keyword), ("", (), -1))
    if len(labels) != count:
        return None
    *owner, name = (*start, *(text(label).strip('"') for label in labels))
    name_node = child(labels[-1], "template_literal") or labels[-1]
    return Naming(name_node, name, ".".join(owner), kind=kind, body=child(block, "block_start"))
