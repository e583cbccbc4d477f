"""Name Objective-C's definitions. A method's name is its whole selector, such as `initWithName:age:`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.c.declarators import declared
from myc.grammars.language import Naming
from myc.grammars.readers import ancestors, child, children
from myc.grammars.rules import parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_CLASSES = ("class_implementation", "class_interface", "protocol_declaration")
_HEADING = ("identifier", "parameterized_arguments", "protocol_reference_list", "generic_arguments")


def naming(definition: Node, name: Node, owner: Node | None) -> Naming | None:
    if definition.type in _CLASSES:
        members = (
            part for part in parts(definition) if part.start_byte > name.start_byte and part.type not in _HEADING
        )
        return Naming(name, text(name), body=next(members, child(definition, "@end")))
    if definition.type.startswith("method_"):
        return _method(definition)
    node, parameters, _ = declared(name)
    is_local = any(ancestors(definition, ("compound_statement",)))
    if definition.type == "function_definition":
        return Naming(node, text(node), kind="function") if parameters and not is_local else None
    around = definition.parent
    is_extern = child(child(around, "storage_class_specifier"), "extern")
    only_declares = around and around.type == "declaration" and (parameters or is_extern)
    return None if is_local or only_declares else Naming(node, text(node))


def _method(definition: Node) -> Naming | None:
    first = child(definition, "identifier")
    if first is None:
        return None
    selector = ""
    for parameter in children(definition, "method_parameter"):
        before = parameter.prev_named_sibling
        selector += f"{text(before) if before and before.type == 'identifier' else ''}:"
    # `[a name]` and `a.name` are the same call.
    is_getter = not selector and text(child(definition, "method_type")).strip("() ") not in ("void", "IBAction")
    return Naming(first, selector or text(first), is_getter=is_getter, body=child(definition, "compound_statement"))
