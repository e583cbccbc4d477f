"""Read the types that plain JavaScript states in its documentation comments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.expressions import OWN_OBJECT, OWN_OBJECT_NAME, UNKNOWN, Expression
from myc.grammars.javascript.annotations import generic_type, predefined_type
from myc.grammars.rules import Documented, text
from myc.grammars.written_types import read_written_type

if TYPE_CHECKING:
    from tree_sitter import Node

_TAG = r"@(param|returns?|type|typedef|this)\s*\{([^{}]*)\}[ \t]*\[?([\w$.]*)"
_IMPORT = r"""import\(["']([^"']+)["']\)"""
_PREDEFINED = ("null", "undefined", "void", "never", "any", "unknown", "object", "string", "number", "boolean")


def documented(comment: Node) -> Iterator[Documented]:
    for tag, written, name in re.findall(_TAG, text(comment)):
        value = _read(written)
        if tag == "typedef":
            yield Documented("type", name, value)
        elif value is UNKNOWN:
            continue
        elif tag in ("param", "this"):
            yield Documented("parameter", name if tag == "param" else OWN_OBJECT_NAME, value)
        else:
            yield Documented("variable" if tag == "type" else "result", "", value)


def _read(written: str) -> Expression:
    modules = re.findall(_IMPORT, written)

    def named(name: str, arguments: list[Expression]) -> Expression:
        if name in _PREDEFINED:
            return predefined_type(name)
        if name in ("Object", "Function", "...", "this"):
            return OWN_OBJECT if name == "this" else UNKNOWN
        first, *rest = name.split(".")
        if first != "import" or len(modules) != 1:
            return generic_type(rules.dotted(name), arguments)
        found: Expression = ("module", modules[0])
        for part in rest:
            found = ("member", found, part)
        return generic_type(found, arguments)

    return read_written_type(re.sub(_IMPORT, "import", written), named)
