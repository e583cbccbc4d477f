"""Find the name of a definition, in a grammar of which nothing else is known."""

from __future__ import annotations

import re

from tree_sitter import Node

from myc.grammars.language import Naming
from myc.grammars.rules import text

# A name may hold the marks that Lisps and shells allow.
_PLAIN = re.compile(r"[^\s()\[\]{},;\"`]+")
# The start of a longer node, such as `Shop.Cart:total(items)` or `Box<T>`.
_QUALIFIED = re.compile(r"(?:(?P<owner>\w+(?:(?:::|[.:])\w+)*)(?:::|[.:]))?(?P<name>[\w#!?-]+)(?![.:]\W)")
_NAME_NODES = ("identifier", "name", "simple_name", "function_name", "class_identifier", "type_identifier")
# In Haskell, Elm and Erlang, a function is a run of these. Each starts with the function's name.
_CLAUSES = ("function", "bind", "signature", "value_declaration", "type_annotation", "fun_decl")


def naming(definition: Node, name: Node, owner: Node | None) -> Naming | None:
    """The general patterns capture the definition itself as its name."""
    found = _name_in(definition) if name == definition else name
    if found is None:
        return None
    if definition.type in _CLAUSES and found.start_byte == definition.start_byte:
        return _of_all_clauses(definition)
    written = text(found).strip('"`').lstrip("@")
    if found.named_child_count:
        parts = _QUALIFIED.match(written)
        return parts and Naming(found, parts["name"], re.sub(":+", ".", parts["owner"] or ""))
    return Naming(found, written.replace("::", "."), text(owner)) if _PLAIN.fullmatch(written) else None


def _name_in(definition: Node) -> Node | None:
    if name := definition.child_by_field_name("name"):
        return name
    # In the grammars that descend from C's, the name is the innermost declarator.
    declarator = None
    while inner := (declarator or definition).child_by_field_name("declarator"):
        declarator = inner
    return declarator or next((child for child in definition.named_children if child.type in _NAME_NODES), None)


def _of_all_clauses(clause: Node) -> Naming | None:
    """The last clause stands for all, so that a note on the function covers each of them."""
    following = _code_beside(clause, "next_named_sibling")
    if following and _are_of_one_function(clause, following):
        return None
    first = clause
    while (previous := _code_beside(first, "prev_named_sibling")) and _are_of_one_function(previous, first):
        first = previous
    name = _first_token(first)
    return Naming(name, text(name), head=first)


def _code_beside(node: Node, side: str) -> Node | None:
    sibling: Node | None = getattr(node, side)
    while sibling and sibling.is_extra:
        sibling = getattr(sibling, side)
    return sibling


def _are_of_one_function(first: Node, second: Node) -> bool:
    are_clauses = first.type in _CLAUSES and second.type in _CLAUSES
    # In Erlang a full stop ends a function, and a namesake with another arity may follow.
    return are_clauses and _first_token(first).text == _first_token(second).text and not text(first).endswith(".")


def _first_token(node: Node) -> Node:
    while child := node.child(0) if node.child_count else None:
        node = child
    return node
