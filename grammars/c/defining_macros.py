"""Name a function whose head is written by a macro, as in `COMMAND(show_uptime) { ... }`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars.language import Naming
from myc.grammars.rules import field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_GOOGLE_TESTS = ("TEST", "TEST_F", "TEST_P", "TYPED_TEST", "TYPED_TEST_P")
_MACRO = re.compile(r"[A-Z_][A-Z\d_]{2,}|[A-Z]+_\w+")


def defined_by_macro(definition: Node, declarator: Node) -> Naming | None:
    if definition.parent and definition.parent.type in ("field_declaration_list", "compound_statement"):
        return None
    kind = field(definition, "type")
    if declarator.type == "parenthesized_declarator":
        macro, arguments = text(kind), parts(declarator)
    elif declarator.type == "function_declarator" and kind is None:
        macro, arguments = text(field(declarator, "declarator")), parts(field(declarator, "parameters"))
    else:
        return None
    if not arguments or not _MACRO.fullmatch(macro) or not all(text(each).isidentifier() for each in arguments):
        return None
    first, last = text(arguments[0]), text(arguments[-1])
    if macro in _GOOGLE_TESTS and len(arguments) == 2:
        # Named as GoogleTest names its class, and with the fixture's members in reach.
        return Naming(arguments[1], f"{last}_Test", first)
    if len(arguments) == 1 and (name := _real_name(definition, macro, first)):
        return Naming(arguments[0], name)
    # The macro may add to the name, so a call of the bare name is only possible.
    return Naming(arguments[-1], last, first if len(arguments) == 2 else macro)


def _real_name(definition: Node, macro: str, argument: str) -> str:
    """The name of the last function that the macro heads, if this file defines the macro."""
    root = definition
    while root.parent:
        root = root.parent
    source = root.text or b""
    found = re.search(rb"define[ \t]+%b\(\s*(\w+)[^)]*\)((?:\\\n|.)*)" % macro.encode(), source)
    if not found:
        return ""
    parameter, body = found[1].decode(), found[2].decode()
    heads = [re.split(r"\s*##\s*", head) for head in re.findall(r"(\w+(?:\s*##\s*\w+)*)\s*\(", body)]
    names = ["".join(argument if part == parameter else part for part in head) for head in heads if parameter in head]
    return names[-1] if names else ""
