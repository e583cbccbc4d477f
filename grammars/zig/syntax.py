"""What Zig's naming and its rules both ask of a tree."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars.readers import child, children
from myc.grammars.rules import parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

# An import, or another name for something: `@import("a.zig").B`, `std.mem.Allocator`, `@This()`.
_ALIAS = re.compile(r"""@This\(\)|(?:@import\("[^"]*"\)|(?!(?:true|false|null|undefined)$)[a-zA-Z_]\w*)(?:\.\w+)*""")
_PRIMITIVE = re.compile(r"[uif]\d+|[ui]size|bool")


def value_of(node: Node | None) -> Node | None:
    """What follows the `=` of a declaration, or the keyword of a `return`."""
    mark = child(node, "=", "return")
    return next((part for part in parts(node) if mark and part.start_byte > mark.start_byte), None)


def is_alias(declaration: Node | None) -> bool:
    value = text(value_of(declaration))
    is_constant = child(declaration, "const") and not child(declaration, ":")
    return bool(is_constant and _ALIAS.fullmatch(value) and not _PRIMITIVE.fullmatch(value))


def is_enum_member(whole: Node | None) -> bool:
    """The grammar reads a member that has no type as an expression."""
    around = whole.parent if whole else None
    return around is not None and around.type == "ContainerField" and parts(around)[0] == whole


def container_in(value: Node | None) -> Node | None:
    """The `struct { ... }` or the like, if that is all of the value."""
    inside = parts(child(value, "SuffixExpr")) if value and value.type == "ErrorUnionExpr" else []
    return inside[0] if len(inside) == 1 and inside[0].type in ("ContainerDecl", "ErrorSetDecl") else None


def container_of(definition: Node) -> Node | None:
    """The container that a declaration names. A function that returns one is a generic type."""
    prototype = child(definition, "FnProto")
    if prototype is None:
        return container_in(value_of(child(definition, "VarDecl") or definition))
    statements = children(child(definition, "Block"), "Statement")
    if not statements or text(parts(prototype)[-1]) != "type":
        return None
    return container_in(value_of(child(statements[-1], "AssignExpr")))
