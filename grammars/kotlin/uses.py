"""Tell what a name is doing in Kotlin."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_OBJECT, Expression
from myc.grammars.readers import ancestors, child
from myc.grammars.rules import Read, parts, text
from myc.grammars.uses import Accessor, Meant, UseRules, inside_a_flat_type, parent_type

if TYPE_CHECKING:
    from tree_sitter import Node


def _identifier(node: Node, word: str, read: Read) -> Meant | None:
    parent = node.parent
    if parent is None:
        return None
    if parent.type == "navigation_suffix" and parent.parent and parent_type(parent) == "directly_assignable_expression":
        return [("read" if parent.next_named_sibling else "write", _assigned(parent.parent, parent, read))]
    if parent.type == "value_argument" and text(node.next_sibling) == "=":
        # A named argument of a constructor gives the property that the parameter declares its value.
        call = next(ancestors(node, ("call_expression", "constructor_invocation")), None)
        return [("given", ("member", ("instance", read(parts(call)[0])), word))] if call else []
    return [] if parent_type(parent) == "package_header" else None


def _assigned(target: Node, last: Node, read: Read) -> Expression:
    """The grammar gives what is assigned as a flat list of suffixes."""
    first, *suffixes = parts(target)
    expression = read(first)
    for suffix in suffixes[: suffixes.index(last) + 1]:
        if suffix.type == "navigation_suffix":
            expression = ("member", expression, text(child(suffix, "simple_identifier")))
        elif suffix.type in ("indexing_suffix", "call_suffix"):
            expression = ("lookup", expression) if suffix.type == "indexing_suffix" else ("call", expression)
    return expression


def _type_identifier(node: Node, word: str, read: Read) -> Meant | None:
    return [] if parent_type(node) == "import_alias" else inside_a_flat_type(node, word, read)


def _is_written(node: Node) -> bool:
    parent = node.parent
    if parent and parent.type == "directly_assignable_expression":
        return parent.named_child_count == 1
    return child(parent, "++", "--") is not None


def _runs_code(name: Node) -> bool:
    """An accessor on a line of its own follows its property, instead of lying in it."""
    declaration = next(ancestors(name, ("property_declaration",)), None)
    following = declaration.next_named_sibling if declaration else None
    is_followed = following is not None and following.type in ("getter", "setter") and bool(child(following, "("))
    return is_followed or child(declaration, "getter", "property_delegate") is not None


def _accessors(name: str, is_variable: bool) -> Iterator[Accessor]:
    """Java's `getTotal` and `setTotal` are the property `total`, and `getURL` is `url`."""
    found = None if is_variable else re.fullmatch(r"(get|set)([A-Z]+(?=[A-Z][a-z])|[A-Z]+)(.*)", name)
    if found:
        yield Accessor(found[2].lower() + found[3], "read" if found[1] == "get" else "write", "call")


USES = UseRules(
    accessors=_accessors,
    written=("directly_assignable_expression", "prefix_expression", "postfix_expression"),
    is_written=_is_written,
    imports=("import_header",),
    labels=("parameter", "variable_declaration"),
    is_property=_runs_code,
    implied_receiver=lambda name, read: OWN_OBJECT,
    words={"simple_identifier": _identifier, "type_identifier": _type_identifier},
)
