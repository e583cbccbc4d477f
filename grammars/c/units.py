"""Read what a file of C or C++ declares besides its definitions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.c.declarators import declared, function_name, is_in_a_body, parameters_of, qualified
from myc.grammars.c.signatures import signature
from myc.grammars.c.types import path_of, template_arguments
from myc.grammars.expressions import UNKNOWN
from myc.grammars.linking import UNNAMED_NAMESPACE, Heading, Unit
from myc.grammars.rules import field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_DIRECTIVE = re.compile(rb"#[ \t]*(if|el|endif|undef)[a-z]*[ \t]*(\w*)")
_INCLUDE = re.compile(rb'#[ \t]*include[ \t]*"?(<?[^\s">]+)')
_MACRO = re.compile(rb"#[ \t]*define[ \t]+(\w+)\(")
_GUARD = re.compile(rb"#[ \t]*if(?:ndef|[ \t]+!defined)[ \t(]+(\w++)[^#]{0,200}#[ \t]*define[ \t]+\1\b")
_OPENED_BY_A_MACRO = re.compile(r"\bnamespace\s+([a-zA-Z_][\w:]*)[\s\\]*\{")


def unit(nodes: list[Node]) -> Unit:
    nodes = sorted(nodes, key=lambda node: node.start_byte)
    declarations = [node for node in nodes if node.type in ("declaration", "field_declaration")]
    found = Unit(_prototypes(declarations), [], [], [], {}, {}, {}, [], [], {}, {})
    for node in nodes:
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
            case "translation_unit":
                _add_branches(found, node)
                _add_includes(found, node)
                _add_listed_macros(found, node)
            case "field_identifier":
                found.changeable.setdefault(text(node), []).append(node.start_point[0] + 1)
    return found


def opened_by_a_macro(body: Node) -> list[str]:
    names = (name for written in _OPENED_BY_A_MACRO.findall(text(body)) for name in written.split("::"))
    return [name for name in names if name != "std"]


def _directives(pattern: re.Pattern[bytes], root: Node) -> Iterator[tuple[re.Match[bytes], Node | None]]:
    """Each directive that starts a line, with the smallest node that holds its start."""
    source = root.text or b""
    for found in pattern.finditer(source):
        if not source[source.rfind(b"\n", 0, found.start()) + 1 : found.start()].strip():
            position = root.start_byte + found.start()
            yield found, root.descendant_for_byte_range(position, position + 1)


def _add_includes(found: Unit, root: Node) -> None:
    for include, holder in _directives(_INCLUDE, root):
        if holder and holder.type != "comment":
            found.includes.append((root.start_byte + include.start(), include[1].decode(errors="replace")))


def _add_listed_macros(found: Unit, root: Node) -> None:
    for macro, holder in _directives(_MACRO, root):
        if holder and holder.type not in ("#define", "comment"):
            line = root.start_point[0] + 1 + macro.string.count(b"\n", 0, macro.start())
            found.listed_macros.setdefault(macro[1].decode(), []).append((root.start_byte + macro.start(), line))


def _add_branches(found: Unit, root: Node) -> None:
    """Directives are read from the text, since the parser is shown only those that stand between statements."""
    source, offset = root.text or b"", root.start_byte
    # For each branch that is open: its start, and the names that it has taken back so far, with their places.
    branches: list[tuple[int, list[tuple[str, int]]]] = [(0, [])]

    def close(end: int) -> None:
        start, names = branches.pop()
        if branches and not _GUARD.match(source, start - offset):
            found.branches.append((start, end))
        for name, position in names:
            found.undefined.setdefault(name, []).append((position, start, end))

    for directive in _DIRECTIVE.finditer(source):
        word, position = directive[1], offset + directive.start()
        if word == b"undef":
            branches[-1][1].append((directive[2].decode(), position))
        if word in (b"el", b"endif") and len(branches) > 1:
            close(position)
        if word in (b"if", b"el"):
            branches.append((position, []))
    while branches:
        close(root.end_byte)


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
        # A type does not keep whether it is a reference, so it cannot be told whether it fits one.
        written = zip(parts(listed), template_arguments(listed), strict=True)
        found.specializations[template.end_byte] = tuple(
            UNKNOWN if "&" in text(each) else kind for each, kind in written
        )


def _prototypes(declarations: list[Node]) -> dict[str, list[Heading]]:
    by_name: dict[str, list[tuple[Node, Node, Node]]] = {}
    for declaration in declarations:
        declarator = field(declaration, "declarator")
        listed = parameters_of(declarator) if declarator else None
        if declarator and listed and not is_in_a_body(declaration):
            name = qualified(declared(declarator).name)[1]
            by_name.setdefault(function_name(name), []).append((declaration, name, listed))
    return {name: [_prototype(*each, is_shared=len(found) > 1) for each in found] for name, found in by_name.items()}


def _prototype(declaration: Node, name: Node, listed: Node, is_shared: bool) -> Heading:
    kinds = [part.type for part in listed.children if part.type not in ("(", ",", ")", "comment")]
    specifiers = {part.text for part in declaration.children if part.type.endswith("_specifier")}
    optional, is_explicit = kinds.count("optional_parameter_declaration"), b"explicit" in specifiers
    around = declaration.parent
    whole = around if around and around.type == "template_declaration" else declaration
    return Heading(
        position=declaration.start_byte,
        line=name.start_point[0] + 1,
        owner=_owner(around) or _written_owner(declaration),
        parameters=0 if listed.text == b"(void)" else len(kinds),
        optional=optional,
        is_static=b"static" in specifiers,
        is_explicit=is_explicit,
        signature=signature(whole) if optional or is_explicit or is_shared or whole is around else "",
    )


def _owner(around: Node | None) -> str:
    while around and (around.type == "template_declaration" or around.type.startswith("preproc_")):
        around = around.parent
    name = (
        field(around.parent, "name") if around and around.type == "field_declaration_list" and around.parent else None
    )
    return text(qualified(name)[1]) if name else ""


def _written_owner(declaration: Node) -> str:
    """Where two branches each give a method's head, the first is read as a prototype outside its class."""
    declarator = field(declaration, "declarator")
    scopes = qualified(declared(declarator).name)[0] if declarator else []
    return scopes[-1] if scopes else ""
