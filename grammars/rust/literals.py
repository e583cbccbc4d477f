"""The types of Rust's literals, which are the same in code and among a macro's tokens."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.expressions import UNKNOWN, Expression, built_in
from myc.grammars.rules import Read, Reader, text

if TYPE_CHECKING:
    from tree_sitter import Node


def _number(node: Node, read: Read) -> Expression:
    """Without a suffix, a number takes its type from its use."""
    suffix = re.search(r"(?:[iu](?:\d+|size)|^[\d_.eE+-]+(f32|f64))$", text(node))
    return built_in(suffix[1] or suffix[0]) if suffix else UNKNOWN


def as_argument(node: Node, read: Read) -> Expression:
    """Among overloads, a number without a suffix prefers `i32` or `f64`."""
    value = read(node)
    if value is UNKNOWN and node.type in ("integer_literal", "float_literal"):
        return built_in("i32" if node.type == "integer_literal" else "{float}")
    return built_in("Range") if node.type == "range_expression" else value


def _string(node: Node, read: Read) -> Expression:
    return built_in("slice", built_in("u8")) if text(node)[:1] == "b" else built_in("str")


LITERALS: dict[str, Reader] = {
    **dict.fromkeys(("integer_literal", "float_literal"), _number),
    **dict.fromkeys(("string_literal", "raw_string_literal"), _string),
    "char_literal": lambda node, read: built_in("u8" if text(node)[:1] == "b" else "char"),
    "boolean_literal": rules.constant(built_in("bool")),
}
