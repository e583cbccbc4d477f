"""Tell what a name is doing in Terraform. The grammar keeps `a.b[0].c` as a flat list."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.readers import ancestors, child
from myc.grammars.rules import DEEPEST_EXPRESSION, Read, text
from myc.grammars.terraform.naming import block_naming
from myc.grammars.terraform.rules import OWN_FOLDER, source_of_module
from myc.grammars.uses import Meant, UseRules, parent_type

if TYPE_CHECKING:
    from tree_sitter import Node

# These arguments of a `module` block are for Terraform itself.
_META_ARGUMENTS = ("source", "version", "count", "for_each", "providers", "depends_on")


def _identifier(node: Node, word: str, read: Read) -> Meant:
    parent = node.parent
    if parent and parent.type == "attribute":
        return _argument(parent, text(node))
    names = _names_up_to(parent) if parent and parent.type == "get_attr" else []
    if len(names) == 3 and names[0] == "module":
        return [("read", ("member", source_of_module(names[1]), f"output.{names[2]}"))]
    is_address = bool(names) and len(names) == (3 if names[0] in ("data", "ephemeral") else 2)
    # An output has no address in its own module, so `output.a` is a loop's variable.
    return [("read", ("member", OWN_FOLDER, ".".join(names)))] if is_address and names[0] != "output" else []


def _names_up_to(last: Node) -> list[str]:
    """The names of a chain, without its indexes. Empty if it does not start with a name."""
    names: list[str] = []
    link: Node | None = last
    while link and link.type != "variable_expr" and len(names) < DEEPEST_EXPRESSION:
        if link.type == "get_attr":
            names.append(text(child(link, "identifier")))
        elif link.type not in ("index", "[*]", ".*", "comment"):
            return []
        # What follows a `[*]` lies two levels down.
        link = (next(ancestors(link, ("splat",))) if link.type in ("[*]", ".*") else link).prev_sibling
    return [text(link), *reversed(names)] if link else []


def _argument(attribute: Node, name: str) -> Meant:
    """A `module` block sets the variables of its source, and a `.tfvars` file those of its own folder."""
    body = attribute.parent
    if parent_type(body) == "config_file":
        return [("write", ("member", OWN_FOLDER, f"var.{name}"))]
    block = body.parent if body else None
    named = block_naming(block) if block and block.parent and parent_type(block.parent) == "config_file" else None
    if named is None or named.kind != "module" or name in _META_ARGUMENTS:
        return []
    return [("write", ("member", source_of_module(named.name), f"var.{name}"))]


USES = UseRules(words={"identifier": _identifier})
