"""Name Elixir's definitions. Each clause of a function is one."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars.elixir import syntax
from myc.grammars.language import Naming
from myc.grammars.readers import child
from myc.grammars.rules import text

if TYPE_CHECKING:
    from tree_sitter import Node

# The attributes that speak to the compiler or to a test runner, and hold no constant.
_RESERVED = re.compile(
    r"(?:module|type|short)?doc|spec|impl|behaviour|derive|enforce_keys|compile|dialyzer|deprecated|since|file|vsn"
    r"|(?:before|after)_compile|after_verify|on_(?:load|definition)|external_resource|optional_callbacks"
    r"|(?:module|describe)?tag|fallback_to_any"
)


def naming(definition: Node, name: Node, owner: Node | None) -> Naming | None:
    keyword = syntax.macro(definition)
    if keyword in syntax.MODULES:
        written = text(name).removeprefix("__MODULE__.")
        if keyword == "defimpl" and (implementer := syntax.option(definition, "for")):
            written = ".".join([written, *re.findall(r"\b[A-Z][\w.]*", text(implementer))[:1]])
        if not re.fullmatch(r"[A-Z][\w.]*", written):
            return None
        prefix, _, last = written.rpartition(".")
        return Naming(name, last, prefix, kind="interface" if keyword == "defprotocol" else "")
    if name.parent and name.parent.type == "call":
        return None if _RESERVED.fullmatch(text(name)) else Naming(name, f"@{text(name)}")
    if node := syntax.name_in(name):
        body = child(definition, "do_block") or (syntax.option(definition, "do") and child(name.parent, ","))
        return Naming(node, text(node), body=body)
    return None
