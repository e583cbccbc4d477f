"""Write the signature of a function in C or C++, and read one back."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from myc.grammars.c.declarators import declared, parameters_of
from myc.grammars.rules import field, parts, text
from myc.grammars.signatures import signature_text

if TYPE_CHECKING:
    from tree_sitter import Node


def signature(function: Node) -> str:
    """The parameters without their names, and the `const` or `&` after them. A macro has no signature."""
    template = ""
    if function.type == "template_declaration":
        template = text(field(function, "parameters"))
        function = parts(function)[-1]
    declarator = field(function, "declarator")
    listed = parameters_of(declarator) if declarator else None
    if listed is None:
        return ""
    written = [
        _without_name(part) for part in listed.children if part.type == "..." or (part.is_named and not part.is_extra)
    ]
    qualifiers = [text(part) for part in parts(listed.parent) if part.type in ("type_qualifier", "ref_qualifier")]
    return signature_text([] if written == ["void"] else written, template, " ".join(qualifiers))


def _without_name(parameter: Node) -> str:
    """The name lies in the middle of the type, as in `void (*name)(int)`. A default value is left out too."""
    source, start = parameter.text or b"", parameter.start_byte
    if declarator := field(parameter, "declarator"):
        name = declared(declarator).name
        if name.type == "identifier":
            source = source[: name.start_byte - start] + source[name.end_byte - start :]
    return source.decode().partition("=")[0]


@lru_cache(maxsize=4096)
def comparable(written: str) -> str:
    """Without comments and scopes, and without a `const` that only the function's own copy of an argument has."""
    written = re.sub(r"/\*.*?\*/|\b\w+::|\b(?:struct|class|enum|typename) ", "", written)
    return re.sub(r"(?<=[(,])const (?=[\w ]+[,)])|(?<=\*)const(?=[,)])", "", written)


def keeps_its_object(written: str) -> bool:
    return "const" in written.rpartition(")")[2]


def takes_a_temporary_object(written: str) -> bool:
    return written.endswith("&&")


def is_constrained(written: str) -> bool:
    return re.search(r"enable_?if|requires", written, re.IGNORECASE) is not None
