"""Name Scala's definitions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.language import Naming
from myc.grammars.readers import child
from myc.grammars.rules import field, text

if TYPE_CHECKING:
    from tree_sitter import Node

_HOLD_MEMBERS = ("compilation_unit", "template_body", "with_template_body", "enum_body")


def naming(definition: Node, name: Node, owner: Node | None) -> Naming | None:
    around = definition.parent
    if definition.type.startswith(("val_", "var_")) and not (around and around.type in _HOLD_MEMBERS):
        return None
    if definition.type == "given_definition":
        name = field(definition, "name") or name
    # Without a parameter list, a function runs when it is named.
    is_getter = definition.type.startswith("function_") and not _takes_arguments(definition)
    body = child(definition, "=") if definition.type == "function_definition" else None
    return Naming(name, text(name).strip("`"), _extended(around), is_getter=is_getter, body=body)


def _takes_arguments(function: Node) -> bool:
    listed = child(function, "parameters")
    return listed is not None and not child(listed, "implicit", "using")


def _extended(extension: Node | None) -> str:
    """An extension at the top of a file gives methods to the type that it extends."""
    if extension is None or extension.type != "extension_definition" or (extension.parent or extension).parent:
        return ""
    parameter = child(child(extension, "parameters"), "parameter")
    written = text(field(parameter, "type")).partition("[")[0] if parameter else ""
    return written if written.isidentifier() else ""
