"""Read imports and exports, of ES modules and of CommonJS.

Whatever is assigned to `module.exports` as a whole goes by the name `default`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import WHOLE_EXPORT, Expression
from myc.grammars.javascript.syntax import arguments_of, plain_string
from myc.grammars.rules import Link, Read, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node


def links(node: Node, read: Read) -> Iterator[Link]:
    if node.type == "import_statement":
        return _imports(node)
    return _exports(node, read) if node.type == "export_statement" else _commonjs_exports(node, read)


def required_module(call: Node) -> Expression | None:
    """The module that `require("x")` or `import("x")` gives."""
    callee = field(call, "function")
    if callee and callee.type in ("identifier", "import") and text(callee) in ("require", "import"):
        arguments = arguments_of(call)
        # Only `import` takes options.
        is_plain = len(arguments) == 1 or (len(arguments) == 2 and callee.type == "import")
        if is_plain and (specifier := plain_string(arguments[0])) is not None:
            return ("module", specifier)
    return None


def _imports(node: Node) -> Iterator[Link]:
    for clause in parts(node):
        module: Expression = ("module", _unquoted(field(node, "source") or field(clause, "source")))
        if clause.type == "import_require_clause":
            yield Link("import", text(parts(clause)[0]), module)
        for part in parts(clause) if clause.type == "import_clause" else ():
            if part.type == "identifier":
                yield Link("import", text(part), ("member", module, WHOLE_EXPORT))
            elif part.type == "namespace_import":
                yield from (Link("import", text(name), module) for name in parts(part))
            else:
                yield from (Link("import", alias, ("member", module, name)) for name, alias in _specifiers(part))


def _exports(node: Node, read: Read) -> Iterator[Link]:
    source = field(node, "source")
    module: Expression = ("module", _unquoted(source))
    tokens = {child.type for child in node.children}
    if declaration := field(node, "declaration"):
        for name in _declared_names(declaration):
            yield Link("export", WHOLE_EXPORT if "default" in tokens else name, ("name", name))
    elif tokens & {"default", "="}:
        yield from _whole_export(parts(node)[-1], read)
    elif "*" in tokens:
        yield Link("export", "*", module)
    for part in parts(node):
        if part.type == "namespace_export":
            yield from (Link("export", _unquoted(name), module) for name in parts(part))
        elif part.type == "export_clause":
            for name, alias in _specifiers(part):
                yield Link("export", alias, ("member", module, name) if source else ("name", name))


def _commonjs_exports(node: Node, read: Read) -> Iterator[Link]:
    target, value = text(field(node, "left")), field(node, "right")
    if value is None:
        return
    while value.type == "assignment_expression":
        value = parts(value)[-1]
    owner, _, name = target.rpartition(".")
    # In `const app = module.exports = {}`, what is added to `app` later is exported too.
    outer = node.parent
    while outer and outer.type in ("assignment_expression", "parenthesized_expression"):
        outer = outer.parent
    if outer and outer.type == "variable_declarator":
        value = field(outer, "name") or value
    if target == "module.exports":
        yield from _whole_export(value, read)
    elif owner in ("exports", "module.exports"):
        yield Link("export", name, read(value))


def _whole_export(value: Node, read: Read) -> Iterator[Link]:
    expression = read(value)
    if expression[0] == "module":
        yield Link("export", "*", expression)
        yield Link("export", WHOLE_EXPORT, ("member", expression, WHOLE_EXPORT))
    elif expression != ("name", "exports"):
        yield Link("export", WHOLE_EXPORT, expression)


def _declared_names(declaration: Node) -> Iterator[str]:
    if name := field(declaration, "name"):
        yield from (text(field(part, "value") or part) for part in parts(name) or (name,))
    else:
        for part in parts(declaration):
            yield from _declared_names(part)


def _specifiers(clause: Node) -> Iterator[tuple[str, str]]:
    for specifier in parts(clause):
        name = _unquoted(field(specifier, "name"))
        yield name, _unquoted(field(specifier, "alias")) or name


def _unquoted(node: Node | None) -> str:
    return text(node).strip("'\"")
