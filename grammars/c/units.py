"""Read what a file of C or C++ declares besides its definitions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.c.declarators import declared, function_name, parameters_of, qualified
from myc.grammars.c.signatures import signature
from myc.grammars.c.types import path_of, template_arguments
from myc.grammars.linking import UNNAMED_NAMESPACE, Prototype, Unit
from myc.grammars.rules import field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_OPENED_BY_A_MACRO = re.compile(r"\bnamespace\s+([a-zA-Z_][\w:]*)[\s\\]*\{")


def unit(nodes: list[Node]) -> Unit:
    prototypes: dict[str, list[Prototype]] = {}
    found = Unit(prototypes, [], [], [], {}, {}, {})
    for node in sorted(nodes, key=lambda node: node.start_byte):
        match node.type:
            case "namespace_definition":
                names = re.findall(r"\w+", text(field(node, "name"))) or [UNNAMED_NAMESPACE]
                found.namespaces.extend((node.start_byte, node.end_byte, name) for name in names)
                found.transparent.extend(names if node.children[0].type == "inline" else ())
            case "preproc_arg":
                found.transparent.extend(opened_by_a_macro(node))
            case "using_declaration":
                found.opened.append(text(qualified(parts(node)[-1])[1]))
            case "enum_specifier":
                _add_enumerators(found, node)
            case "template_declaration":
                _add_specialization(found, node)
            case "preproc_call":
                branch = node.parent or node
                name = text(field(node, "argument")).strip().partition(" ")[0]
                found.undefined.setdefault(name, []).append((node.start_byte, *branch.byte_range))
            case _:
                for name, prototype in _prototype(node):
                    prototypes.setdefault(name, []).append(prototype)
    return found


def opened_by_a_macro(body: Node) -> list[str]:
    names = (name for written in _OPENED_BY_A_MACRO.findall(text(body)) for name in written.split("::"))
    return [name for name in names if name != "std"]


def _add_enumerators(found: Unit, enumeration: Node) -> None:
    typedef = enumeration.parent if field(enumeration, "name") is None else None
    end = (typedef if typedef and typedef.type == "type_definition" else enumeration).end_byte
    for enumerator in parts(field(enumeration, "body")):
        found.enumerators[text(field(enumerator, "name"))] = end


def _add_specialization(found: Unit, template: Node) -> None:
    subject = parts(template)[-1]
    declarator = field(subject, "declarator") if subject.type == "function_definition" else None
    name = declared(declarator).name if declarator else field(subject, "name") if field(subject, "body") else None
    listed = path_of(name, "name")[1] if name else None
    if listed or (declarator and not parts(field(template, "parameters"))):
        found.specializations[template.end_byte] = template_arguments(listed)


def _prototype(declaration: Node) -> Iterator[tuple[str, Prototype]]:
    declarator = field(declaration, "declarator")
    listed = parameters_of(declarator) if declarator else None
    if declarator is None or listed is None:
        return
    kinds = [] if listed.text == b"(void)" else [part.type for part in listed.children if part.type not in "(,)"]
    kinds = [kind for kind in kinds if kind != "comment"]
    specifiers = {part.text for part in declaration.children if part.type.endswith("_specifier")}
    optional, is_explicit = kinds.count("optional_parameter_declaration"), b"explicit" in specifiers
    around = declaration.parent
    whole = around if around and around.type == "template_declaration" else declaration
    written = signature(whole) if optional or is_explicit else ""
    is_static = b"static" in specifiers
    yield (
        function_name(qualified(declared(declarator).name)[1]),
        Prototype(declaration.start_byte, _owner(around), len(kinds), optional, is_static, is_explicit, written),
    )


def _owner(around: Node | None) -> str:
    while around and (around.type == "template_declaration" or around.type.startswith("preproc_")):
        around = around.parent
    name = (
        field(around.parent, "name") if around and around.type == "field_declaration_list" and around.parent else None
    )
    return text(qualified(name)[1]) if name else ""
