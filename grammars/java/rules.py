"""Read Java's expressions, types and imports, and find a package's files."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.expressions import FOREIGN, NOTHING, SELF, SUPER, UNKNOWN, Expression
from myc.grammars.rules import Link, Parameter, Read, Reader, Rules, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_COLLECTIONS = {"List", "ArrayList", "LinkedList", "Set", "HashSet", "Collection", "Iterable", "Deque", "Optional"}
_MAPPINGS = {"Map", "HashMap", "LinkedHashMap", "TreeMap", "ConcurrentMap", "ConcurrentHashMap"}


def _links(node: Node, read: Read) -> Iterator[Link]:
    written = next((text(part) for part in parts(node) if part.type.endswith("identifier")), "").split(".")
    # By convention, the package ends where the capitals begin.
    length = next((position for position, name in enumerate(written) if name[:1].isupper()), len(written))
    expression: Expression = ("module", ".".join(written[:length]))
    for name in written[length:]:
        expression = ("member", expression, name)
    if node.type == "package_declaration":
        yield Link("package", ".".join(written))
    takes_all = node.type == "package_declaration" or parts(node)[-1].type == "asterisk"
    yield Link("import", "*" if takes_all else written[-1], expression)


def _invocation(node: Node, read: Read) -> Expression:
    name, receiver = text(field(node, "name")), field(node, "object")
    return ("call", ("member", read(receiver), name) if receiver else ("name", name))


def _generic(node: Node, read: Read) -> Expression:
    name, arguments = text(parts(node)[0]), parts(parts(node)[-1])
    if arguments and name in _COLLECTIONS | _MAPPINGS:
        return ("sequence" if name in _COLLECTIONS else "mapping", read(arguments[-1]))
    return rules.inner(node, read)


def _parameters(node: Node) -> Iterator[Parameter]:
    for parameter in parts(node) if node.type != "identifier" else (node,):
        declared = parts(parameter)[-1] if parameter.type == "spread_parameter" else parameter
        yield Parameter(field(declared, "name") or declared, field(declared, "type"))


_VALUES: dict[str, Reader] = {
    **dict.fromkeys(("identifier", "type_identifier"), rules.name),
    **dict.fromkeys(("parenthesized_expression", "generic_type"), rules.inner),
    "scoped_type_identifier": lambda node, read: rules.dotted(text(node)),
    "string_literal": rules.constant(FOREIGN),
    "null_literal": rules.constant(NOTHING),
    "this": rules.constant(SELF),
    "super": rules.constant(SUPER),
    "field_access": rules.member("object", "field"),
    "method_invocation": _invocation,
    "method_reference": lambda node, read: ("member", rules.inner(node, read), text(node.children[-1])),
    "object_creation_expression": lambda node, read: _read_type(field(node, "type")),
    "cast_expression": lambda node, read: _read_type(field(node, "type")),
    "array_access": lambda node, read: ("lookup", read(field(node, "array"))),
}
_TYPES: dict[str, Reader] = {
    "type_identifier": lambda node, read: UNKNOWN if text(node) == "var" else rules.named_type(node, read),
    "scoped_type_identifier": rules.named_type,
    "generic_type": _generic,
    "array_type": lambda node, read: ("sequence", read(field(node, "element"))),
    "catch_type": rules.any_part,
}
_read_type: Read = rules.reading(_TYPES)

RULES = Rules(_VALUES, _TYPES, _links, rules.Packages, _parameters, implicit_self=True)
