"""What Lua's naming and its rules both ask of a tree."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars.per_file import descendants, per_file
from myc.grammars.readers import ancestors, child
from myc.grammars.rules import field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

FUNCTIONS = ("function_declaration", "function_definition")


def targets(assignment: Node) -> list[Node]:
    return [part for part in parts(child(assignment, "variable_list")) if part.type != "attribute"]


def values(statement: Node) -> list[Node]:
    return parts(child(statement, "expression_list"))


def is_local(statement: Node) -> bool:
    return child(statement, "local") is not None or child(statement.parent, "local") is not None


def split_name(name: Node) -> tuple[str, Node] | None:
    """`a.b:c` gives `a.b` and the node `c`. None for a name that is computed."""
    if name.type == "identifier":
        return "", name
    last, owner = field(name, "method") or field(name, "field"), text(field(name, "table"))
    if name.type == "bracket_index_expression" or last is None or not re.fullmatch(r"[\w.]+", owner):
        return None
    return owner.removeprefix("_G.") if owner != "_G" else "", last


def holder(node: Node) -> Node | None:
    """The function that a node stands in."""
    return next(ancestors(node, FUNCTIONS), None)


@per_file
def tables_with_functions(root: Node) -> dict[tuple[Node | None, str], bool]:
    """By the function that it stands in and its name: whether a table is a class, with functions that take `self`."""
    found: dict[tuple[Node | None, str], bool] = {}
    for function in descendants(root, *FUNCTIONS):
        name = field(function, "name")
        assignment = function.parent.parent if function.parent else None
        if name is None and assignment and assignment.type == "assignment_statement":
            name = targets(assignment)[0]
        if name and (split := split_name(name)) and split[0]:
            takes_self = name.type == "method_index_expression" or _first_parameter(function) == "self"
            key = (holder(function), split[0])
            found[key] = found.get(key, False) or takes_self
    return found


@per_file
def local_names(root: Node) -> dict[str, list[tuple[int, int]]]:
    """The bytes in which each local variable or parameter is seen."""
    found: dict[str, list[tuple[int, int]]] = {}
    for node in descendants(root, "variable_declaration", "function_declaration", "parameters"):
        if node.type == "function_declaration":
            names = parts(node)[:1] if child(node, "local") else []
        else:
            names = parts(node) if node.type == "parameters" else targets(child(node, "assignment_statement") or node)
        for name in names:
            found.setdefault(text(name), []).append((node.start_byte, (node.parent or root).end_byte))
    return found


def is_global(name: Node) -> bool:
    return not any(start <= name.start_byte < end for start, end in local_names(name).get(text(name), ()))


def _first_parameter(function: Node) -> str:
    return text(child(field(function, "parameters"), "identifier"))
