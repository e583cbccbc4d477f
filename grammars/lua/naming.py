"""Name Lua's definitions. A table that is given functions holds them, as a class does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.language import Naming
from myc.grammars.lua import syntax
from myc.grammars.readers import child
from myc.grammars.rules import field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

# Such a value is another name for something, so calls through it count for that.
_ALIASES = ("identifier", "dot_index_expression")


def naming(definition: Node, name: Node, owner: Node | None) -> Naming | None:
    if definition.type == "field":
        return _field(definition, name)
    split = syntax.split_name(name)
    if split is None:
        return None
    table, last = split
    is_own_field = table.partition(".")[0] == "self"
    function = definition if definition.type == "function_declaration" else _function(syntax.values(definition))
    if function:
        if is_own_field:
            return None
        return Naming(last, text(last), table, function, "method" if table else "function", body=_body(function))
    value = next(iter(syntax.values(definition)), None)
    is_declaration = bool(table) or syntax.is_local(definition) or syntax.is_global(last)
    if value is None or is_own_field or not is_declaration or len(syntax.targets(definition)) > 1:
        return None
    holder = syntax.holder(definition)
    is_class = syntax.tables_with_functions(definition).get((holder, text(name)))
    is_import = text(value).startswith("require")
    has_functions = value.type == "table_constructor" and any(map(_holds_function, parts(value)))
    if (is_class is not None and not is_import and text(name) != "self") or (has_functions and holder is None):
        body = child(value, "{") if parts(value) else None
        return Naming(last, text(last), table, kind="class" if is_class else "table", body=body)
    if holder or is_import or (table and value.type in _ALIASES):
        return None
    return Naming(last, text(last), table)


def _field(entry: Node, name: Node) -> Naming | None:
    """The callbacks in a call's options are no symbols, and nor is a function under a computed key."""
    around = entry.parent
    while around and around.type in ("table_constructor", "field"):
        around = around.parent
    function = field(entry, "value")
    if child(entry, "[") or function is None or around is None or around.type != "expression_list":
        return None
    table = entry.parent
    if table is None or table.parent != around or (statement := around.parent) is None or syntax.holder(statement):
        return None
    if statement.type == "assignment_statement" and not naming(statement, syntax.targets(statement)[0], None):
        return None
    return Naming(name, text(name), "", function, body=_body(function))


def _function(values: list[Node]) -> Node | None:
    return values[0] if values and values[0].type == "function_definition" else None


def _holds_function(entry: Node) -> bool:
    value = field(entry, "value")
    return bool(value and value.type == "function_definition" and field(entry, "name") and not child(entry, "["))


def _body(function: Node) -> Node | None:
    return field(function, "body") or child(function, "end")
