"""The methods that give a field, and that the compiler or Lombok writes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.readers import child, children
from myc.grammars.rules import field, text

if TYPE_CHECKING:
    from tree_sitter import Node

_LOMBOK_GETTERS = {"Getter", "Data", "Value"}


def accessors(declaration: Node) -> Iterator[tuple[str, str]]:
    for component in children(field(declaration, "parameters"), "formal_parameter"):
        yield text(field(component, "name")), text(field(component, "name"))
    body = field(declaration, "body")
    marks_of_class = _annotations(declaration)
    for fields in children(child(body, "enum_body_declarations") or body, "field_declaration"):
        marks = marks_of_class | _annotations(fields)
        if _LOMBOK_GETTERS.isdisjoint(marks):
            continue
        is_fluent = "fluent=true" in marks.get("Accessors", "")
        for declarator in fields.children_by_field_name("declarator"):
            name = text(field(declarator, "name"))
            yield name if is_fluent else _getter(name, text(field(fields, "type"))), name


def _annotations(declaration: Node) -> dict[str, str]:
    """The simple name of each, with its arguments."""
    found = children(child(declaration, "modifiers"), "annotation", "marker_annotation")
    return {
        text(field(each, "name")).rpartition(".")[2]: text(field(each, "arguments")).replace(" ", "") for each in found
    }


def _getter(name: str, written_type: str) -> str:
    if written_type == "boolean" and name.startswith("is") and name[2:3].isupper():
        return name
    return ("is" if written_type == "boolean" else "get") + name[:1].upper() + name[1:]
