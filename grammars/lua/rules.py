"""Read Lua's expressions, its modules, and the metatables that make classes of tables."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from posixpath import basename, commonprefix, normpath
from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.expressions import FOREIGN, NOTHING, OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.lua import syntax
from myc.grammars.lua.naming import naming
from myc.grammars.per_file import descendants
from myc.grammars.readers import child, children
from myc.grammars.rules import Link, Located, Packages, Parameter, Read, Reader, Rules, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

# The package of the files that define globals, and the export that holds what a file returns.
_GLOBALS = "<globals>"
_RETURNED = "<returned>"
_USUAL_ROOTS = ("", "lua", "src", "lib")
_LOADERS = ("require", "dofile")


class _Modules(Packages):
    def locate(self, specifier: str, importer: str) -> Located:
        """The search path is set at run time, so it is taken to hold the usual folders and those above the importer."""
        if specifier == _GLOBALS:
            return self._files.in_package(_GLOBALS)
        name = specifier.removesuffix(".lua") if specifier.endswith(".lua") else specifier.replace(".", "/")
        ranks: dict[str, tuple[bool, int]] = {}
        may_be_own = False
        for ending in (f"/{normpath(name)}/init.lua", f"/{normpath(name)}.lua"):
            for path in self._by_file_name[basename(ending)]:
                # `require "json"` in a project's own `json.lua` asks for the library of that name.
                if path == importer or not f"/{path}".endswith(ending):
                    continue
                root = f"/{path}".removesuffix(ending)
                is_usual = basename(root) in _USUAL_ROOTS
                if is_usual or f"/{importer}".startswith(f"{root}/"):
                    ranks[path] = (is_usual, len(commonprefix([root.split("/"), f"/{importer}".split("/")])))
                may_be_own = True
        best = tuple(path for path in ranks if ranks[path] == max(ranks.values()))
        return best if len(best) == 1 or not may_be_own else None

    @cached_property
    def _by_file_name(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path in self._files.paths:
            paths[basename(path)].append(path)
        return paths


def _links(node: Node, read: Read) -> Iterator[Link]:
    if node.type == "parameters":
        yield Link("import", "self", OWN_OBJECT)
        return
    yield Link("import", "*", ("module", _GLOBALS))
    if returned := child(node, "return_statement"):
        yield Link("export", _RETURNED, read(child(returned, "expression_list")))
    if names := dict.fromkeys(_globals(node)):
        yield Link("package", _GLOBALS)
        yield from (Link("export", name, ("name", name)) for name in names)


def _globals(chunk: Node) -> Iterator[str]:
    for statement in descendants(chunk, "function_declaration", "assignment_statement"):
        for name in syntax.targets(statement) or parts(statement)[:1]:
            split = syntax.split_name(name)
            if split and not split[0] and (name.type != "identifier" or syntax.is_global(name)):
                yield text(split[1])


def _call(node: Node, read: Read) -> Expression:
    callee, arguments = field(node, "name"), parts(field(node, "arguments"))
    if text(callee) in _LOADERS:
        if not arguments or arguments[0].type != "string":
            return UNKNOWN
        return ("member", ("module", text(field(arguments[0], "content"))), _RETURNED)
    if text(callee) == "setmetatable" and len(arguments) == 2:
        return _with_metatable(arguments[0], arguments[1], read)
    return ("call", read(callee))


def _with_metatable(table: Node, metatable: Node, read: Read) -> Expression:
    """An object of the class that the metatable leads to."""
    index = _index(metatable)
    if index is None:
        return read(table)
    return OWN_OBJECT if text(index) == "self" else ("instance", read(index))


def _index(metatable: Node) -> Node | None:
    """Where missing keys are sought. A metatable that has a name is taken to be its own `__index`."""
    if metatable.type != "table_constructor":
        return metatable
    return next((field(entry, "value") for entry in parts(metatable) if text(field(entry, "name")) == "__index"), None)


def _base(call: Node, read: Read) -> Expression:
    """The base in `setmetatable({}, Base)`, `Base:extend()` or `class("Name", Base)`."""
    callee, arguments = field(call, "name"), parts(field(call, "arguments"))
    if text(callee) == "setmetatable" and len(arguments) == 2:
        return _read_value(index) if (index := _index(arguments[1])) else FOREIGN
    if callee and callee.type == "method_index_expression":
        return _read_value(field(callee, "table"))
    if text(callee).lower() == "class" and arguments and arguments[-1].type != "string":
        return _read_value(arguments[-1])
    return UNKNOWN


def _identifier(node: Node, read: Read) -> Expression:
    return OWN_OBJECT if _is_new_object_returned(node) else ("name", text(node))


def _is_new_object_returned(name: Node) -> bool:
    """After `setmetatable(o, self)`, `return o` gives an object of the class that the method was called on."""
    statement = name.parent.parent if name.parent else None
    if statement is None or statement.type != "return_statement":
        return False
    made = rf"setmetatable\(\s*{text(name)}\s*,\s*self\s*\)|\b{text(name)}\s*=\s*setmetatable\(.*,\s*self\s*\)"
    return re.search(made, text(syntax.holder(name))) is not None


def _first_value(values: Node, read: Read) -> Expression:
    """A table with functions is a definition, whatever it is made from."""
    statement = values.parent
    if statement and statement.type == "assignment_statement" and _is_table(statement):
        return ("written", statement.end_byte)
    return rules.inner(values, read)


def _value_after(comma: Node, read: Read) -> Expression:
    """For a comma among the names of `local a, b = c, d`: the value of the name after it."""
    names = comma.parent
    values = syntax.values(names.parent) if names and names.parent else []
    number = [part for part in names.children if part.type == ","].index(comma) + 1 if names else 0
    return read(values[number]) if number < len(values) else UNKNOWN


def _is_table(assignment: Node) -> bool:
    named = naming(assignment, syntax.targets(assignment)[0], None)
    return named is not None and named.kind in ("class", "table")


def _table(node: Node, read: Read) -> Expression:
    entries = (entry for entry in children(node, "field") if field(entry, "name") and not child(entry, "["))
    return ("record", tuple((text(field(entry, "name")), read(field(entry, "value"))) for entry in entries))


def _binary(node: Node, read: Read) -> Expression:
    left, right = field(node, "left"), field(node, "right")
    if child(node, "or"):
        return ("either", (read(left), read(right)))
    return read(right) if child(node, "and") else UNKNOWN


def _member(node: Node, read: Read) -> Expression:
    table, name = field(node, "table"), text(field(node, "field") or field(node, "method"))
    return ("name", name) if text(table) == "_G" else ("member", read(table), name)


def _keyed(node: Node, read: Read) -> Expression:
    """`a["b"]` is `a.b`."""
    key = field(node, "field")
    is_plain = key is not None and key.type == "string"
    return ("member", read(field(node, "table")), text(child(key, "string_content"))) if is_plain else UNKNOWN


def _parameters(node: Node) -> Iterator[Parameter]:
    """A parameter called `self` stands as its own type."""
    return (Parameter(name, name if text(name) == "self" else None) for name in children(node, "identifier"))


_VALUES: dict[str, Reader] = {
    **dict.fromkeys(("dot_index_expression", "method_index_expression"), _member),
    **dict.fromkeys(("string", "number", "true", "false"), rules.constant(FOREIGN)),
    "bracket_index_expression": _keyed,
    "identifier": _identifier,
    ",": _value_after,
    "nil": rules.constant(NOTHING),
    "parenthesized_expression": rules.inner,
    "expression_list": _first_value,
    "function_call": _call,
    "function_definition": lambda node, read: ("written", node.end_byte),
    "table_constructor": _table,
    "binary_expression": _binary,
}
_read_value: Read = rules.reading(_VALUES)

RULES = Rules(
    values=_VALUES,
    types={"identifier": rules.constant(OWN_OBJECT), "function_call": _base},
    links=_links,
    modules=_Modules,
    parameters=_parameters,
    open_classes=True,
    explicit_exports=True,
)
