"""Tell what a name is doing in C and C++."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.rules import DEEPEST_EXPRESSION, Read, field, parts, text
from myc.grammars.uses import Meant, UseRules, parent_type

if TYPE_CHECKING:
    from tree_sitter import Node


def _field(node: Node, word: str, read: Read) -> Meant | None:
    parent = node.parent
    if parent and parent.type == "field_initializer":
        return [("given", ("member", OWN_OBJECT, word))]
    if parent and parent.type == "field_designator" and parent.parent:
        return [("write", _designated(parent, read))]
    return None if parent_type(node) == "field_expression" else []


def _designated(last: Node, read: Read, depth: int = 0) -> Expression:
    """The member that `.a.b = ...` gives a value to."""
    pair = last.parent
    expression = _initialized(pair.parent if pair else None, read, depth)
    for designator in pair.children_by_field_name("designator") if pair else ():
        if designator.start_byte <= last.start_byte and designator.type == "field_designator":
            expression = ("member", expression, text(parts(designator)[0]))
    return expression


def _initialized(values: Node | None, read: Read, depth: int) -> Expression:
    """The object that a list in braces makes. For an array, that is each of its items."""
    holder = values.parent if values else None
    if holder is None or depth > DEEPEST_EXPRESSION:
        return UNKNOWN
    if holder.type == "initializer_list":
        return _initialized(holder, read, depth + 1)
    if holder.type == "initializer_pair":
        return _designated(holder.children_by_field_name("designator")[-1], read, depth + 1)
    written = field(holder.parent if holder.type == "init_declarator" and holder.parent else holder, "type")
    while written and (
        inside := field(written, "type") or (written.type.endswith("_specifier") and field(written, "name"))
    ):
        written = inside
    return ("instance", read(written))


def _in_macro(body: Node, word: str, read: Read) -> Meant:
    """A macro's body is one token. Its names are looked up where it is defined."""
    parameters = parts(field(body.parent, "parameters")) if body.parent else []
    code = re.sub(r'"(?:\\.|[^"\\])*"|/\*.*?\*/|//.*', "", text(body))
    found = re.search(rf"(\.|->|#)?\s*\b{re.escape(word)}\b", code)
    if found is None or found[1] == "#" or word in map(text, parameters):
        return []
    return [("read", ("member", UNKNOWN, word) if found[1] else ("name", word))]


USES = UseRules(
    types=("qualified_identifier.scope",),
    imports=("using_declaration",),
    labels=(
        *("*.name", "*.declarator", "*.label", "parenthesized_declarator", "reference_declarator"),
        *("preproc_params", "destructor_name"),
    ),
    not_labels=("preproc_ifdef.name", "template_function.name"),
    members=("enumerator.name",),
    bare_enum_members=True,
    reads_hidden_names=True,
    words={"field_identifier": _field, "preproc_arg": _in_macro},
)
