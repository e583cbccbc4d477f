"""Read Java's expressions, types and imports, and find a package's files."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import readers, rules
from myc.grammars.expressions import BASE_OBJECT, CLASS_OF_OWN_OBJECT, FOREIGN, NOTHING, OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.readers import ancestors, child, children
from myc.grammars.rules import Link, Parameter, Read, Reader, Rules, field, parts, text
from myc.grammars.signatures import signature_text

if TYPE_CHECKING:
    from tree_sitter import Node


def _links(node: Node, read: Read) -> Iterator[Link]:
    if node.type == "program":
        starred = (_path(line) for line in children(node, "import_declaration") if child(line, "asterisk"))
        yield from readers.file_links(".".join(_path(child(node, "package_declaration"))), starred)
    elif not child(node, "asterisk"):
        yield readers.import_link(_path(node))


def _path(declaration: Node | None) -> list[str]:
    return text(child(declaration, "identifier", "scoped_identifier")).split(".")


def _identifier(node: Node, read: Read) -> Expression:
    """A variable never hides a method."""
    after = node.next_sibling
    return ("function" if after and after.type == "argument_list" and not _is_constant(node) else "name", text(node))


def _is_constant(name: Node) -> bool:
    return name.parent is not None and name.parent.type == "enum_constant"


def _type_name(node: Node, read: Read) -> Expression:
    written = text(node)
    return readers.qualified(written.split(".")) if "." in written else ("type", written)


def _named_type(node: Node, read: Read) -> Expression:
    name = _type_name(node, read)
    return UNKNOWN if name == ("type", "var") else ("instance", name)


def _field_access(node: Node, read: Read) -> Expression:
    owner, name = read(field(node, "object")), text(field(node, "field"))
    return ("instance", owner) if name == "this" else FOREIGN if name == "class" else ("member", owner, name)


def _method_reference(node: Node, read: Read) -> Expression:
    owner, name = rules.inner(node, read), text(node.children[-1])
    return owner if name == "new" else ("member", owner, name)


def _this(node: Node, read: Read) -> Expression:
    return CLASS_OF_OWN_OBJECT if node.parent and node.parent.type == "explicit_constructor_invocation" else OWN_OBJECT


def _implied_base(body: Node, read: Read) -> Expression:
    """An anonymous class extends the type after `new`, and a constant with a body extends its enum."""
    holder = next(ancestors(body, ("object_creation_expression", "enum_declaration")), None)
    return read(field(holder, "type") or field(holder, "name")) if holder else UNKNOWN


def _invocation(node: Node, read: Read) -> Expression:
    name, receiver = text(field(node, "name")), field(node, "object")
    return ("call", ("member", read(receiver), name) if receiver else ("function", name))


def _generic(node: Node, read: Read) -> Expression:
    return readers.generic(text(parts(node)[0]), parts(parts(node)[-1]), read, rules.inner(node, read))


def _parameters(node: Node) -> Iterator[Parameter]:
    for parameter in parts(node) if node.type != "identifier" else (node,):
        declared = parts(parameter)[-1] if parameter.type == "spread_parameter" else parameter
        yield Parameter(field(declared, "name") or declared, field(declared, "type"))


def _signature(method: Node) -> str:
    written = []
    for parameter in parts(field(method, "parameters")):
        if parameter.type == "formal_parameter":
            # In `int a[]`, part of the type follows the name.
            written.append(text(field(parameter, "type")) + text(field(parameter, "dimensions")))
        elif dots := child(parameter, "..."):
            written.append(f"{text(dots.prev_named_sibling)}...")
    return signature_text(written)


_VALUES: dict[str, Reader] = {
    "identifier": _identifier,
    "type_identifier": _type_name,
    **dict.fromkeys(("parenthesized_expression", "generic_type"), rules.inner),
    "scoped_type_identifier": _type_name,
    "string_literal": rules.constant(FOREIGN),
    "null_literal": rules.constant(NOTHING),
    "this": _this,
    "enum_constant": rules.constant(OWN_OBJECT),
    "class_body": _implied_base,
    "super": rules.constant(BASE_OBJECT),
    "field_access": _field_access,
    "method_invocation": _invocation,
    "method_reference": _method_reference,
    "object_creation_expression": lambda node, read: _read_type(field(node, "type")),
    "cast_expression": lambda node, read: _read_type(field(node, "type")),
    "array_access": lambda node, read: ("lookup", read(field(node, "array"))),
}
_TYPES: dict[str, Reader] = {
    **dict.fromkeys(("type_identifier", "scoped_type_identifier"), _named_type),
    "generic_type": _generic,
    "array_type": lambda node, read: ("sequence", read(field(node, "element"))),
    "type_bound": rules.inner,
    "wildcard": lambda node, read: readers.last_part(node, read) if child(node, "extends") else UNKNOWN,
    "catch_type": rules.any_part,
}
_read_type: Read = rules.reading(_TYPES)

RULES = Rules(
    _VALUES,
    _TYPES,
    _links,
    rules.Packages,
    _parameters,
    implicit_self=True,
    shadowing=True,
    overloads=True,
    signature=_signature,
)
