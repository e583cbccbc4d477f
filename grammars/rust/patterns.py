"""Give each name in a Rust pattern its part of the value."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import UNKNOWN, Expression, accessor_name
from myc.grammars.rules import field, parts, text
from myc.grammars.rust.paths import path, segments

if TYPE_CHECKING:
    from tree_sitter import Node

_REST = "remaining_field_pattern"


def unpack(node: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    if node.type == "field_initializer_list":
        yield from ((parts(part)[-1], UNKNOWN) for part in parts(node) if part.type == "shorthand_field_initializer")
    if not node.type.endswith("_pattern"):
        return
    kind, label = field(node, "type"), field(node, "name") if field(node, "pattern") else None
    # `_` binds nothing, but it takes a place.
    inside = [part for part in node.children if part.type == "_" or (part.is_named and not part.is_extra)]
    is_counted = True
    for position, part in enumerate(part for part in inside if part not in (kind, label)):
        is_counted = is_counted and part.type != _REST
        # A capital tells a constant or a variant, such as `None`, from a new variable.
        if part.type == "scoped_identifier" or (part.type == "identifier" and text(part)[:1].isupper()):
            continue
        if node.type == "struct_pattern":
            yield part, _field(kind, value, f".{text(field(part, 'name'))}")
        elif node.type == "tuple_struct_pattern" or (node.type == "tuple_pattern" and len(inside) > 1):
            yield part, _field(kind, value, f".{position}") if is_counted else UNKNOWN
        elif node.type == "slice_pattern":
            yield part, value if text(part).endswith("..") else ("item", value)
        else:
            yield part, value


def _field(kind: Node | None, value: Expression, name: str) -> Expression:
    """`kind` is the struct or the variant that the pattern names. The value tells more, if its type is known."""
    if kind is None:
        return dict(value[1]).get(name, UNKNOWN) if value[0] == "record" else ("member", value, name)
    *around, last = segments(kind) or [""]
    by_value: Expression = ("member", ("member", value, accessor_name(last)), name)
    if last in ("Some", "Ok", "Err") and not around:
        return by_value
    if around and around[-1][:1].isupper():
        named: Expression = ("member", ("instance", path(around, kind)), accessor_name(last))
    else:
        named = ("instance", path([*around, last], kind))
    return ("typed", by_value, ("member", named, name))
