"""Read PHP's expressions and types."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import readers, rules
from myc.grammars.expressions import FOREIGN, NOTHING, OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.guards import guarded_spans
from myc.grammars.php.documentation import documented
from myc.grammars.php.mentions import in_tags, mentions
from myc.grammars.php.names import CLASSES, NAMES, named, namespaces
from myc.grammars.readers import child, children
from myc.grammars.rules import Guard, Link, Parameter, Read, Reader, Rules, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node


def _links(program: Node, read: Read) -> Iterator[Link]:
    found = namespaces(program)
    for namespace in found[1:] or found:
        yield from readers.package_links("", namespace.name)


def _name(node: Node, read: Read) -> Expression:
    return named(text(node), node, node.parent is not None and node.parent.type == "function_call_expression")


def _variable(node: Node, read: Read) -> Expression:
    return OWN_OBJECT if text(node) == "$this" else ("name", text(node))


def _member(owner: str, prefix: str, wanted: str = "name") -> Reader:
    """`$a->$b` computes its member's name, and so is unknown."""

    def reader(node: Node, read: Read) -> Expression:
        name = field(node, "name")
        return ("member", read(field(node, owner)), prefix + text(name)) if name and name.type == wanted else UNKNOWN

    return reader


def _call(callee: Reader) -> Reader:
    """`f(...)` is no call. It gives the function itself."""

    def reader(node: Node, read: Read) -> Expression:
        is_called = not child(field(node, "arguments"), "variadic_placeholder")
        return ("call", callee(node, read)) if is_called else callee(node, read)

    return reader


def _binary(node: Node, read: Read) -> Expression:
    return rules.any_part(node, read) if child(node, "??") else UNKNOWN


def _conditional(node: Node, read: Read) -> Expression:
    return ("either", tuple(map(read, parts(node)[-2:])))


def _guards(test: Node, read: Read) -> Iterator[Guard]:
    subject, proven = read(field(test, "left")), read(field(test, "right"))
    return (Guard(subject, ("instance", proven), start, end) for start, end in guarded_spans(test))


def _creation(node: Node, read: Read) -> Expression:
    anonymous = child(node, "anonymous_class")
    return ("instance", ("written", anonymous.end_byte) if anonymous else read(child(node, *NAMES)))


def _bases(node: Node, read: Read) -> Expression:
    """A trait's methods win over the parent's."""
    clauses = children(field(node, "body"), "use_declaration") + children(node, "base_clause", "class_interface_clause")
    return readers.bases(node, [read(name) for clause in clauses for name in children(clause, *NAMES)])


def _returned(node: Node, read: Read) -> Expression:
    value = rules.inner(node, read) if parts(node) else NOTHING
    return value if value is OWN_OBJECT else ("either", (value,))


def _named_type(node: Node, read: Read) -> Expression:
    return OWN_OBJECT if text(node) == "static" else ("instance", rules.inner(node, _read_value))


def _primitive_type(node: Node, read: Read) -> Expression:
    return UNKNOWN if text(node) in ("mixed", "object", "callable", "iterable") else FOREIGN


def _parameters(node: Node) -> Iterator[Parameter]:
    for parameter in parts(node):
        if name := field(parameter, "name"):
            declared = None if parameter.type == "variadic_parameter" else field(parameter, "type")
            yield Parameter(name, declared, is_field=parameter.type == "property_promotion_parameter")


def _unpack(node: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    if node.type == "variable_name":
        yield from ((part, UNKNOWN) for part in parts(node))
    elif node.type in ("list_literal", "pair", "by_ref"):
        yield from ((part, UNKNOWN) for part in children(node, "variable_name", "list_literal", "by_ref"))


_VALUES: dict[str, Reader] = {
    **dict.fromkeys((*NAMES, "relative_scope"), _name),
    **dict.fromkeys(CLASSES, _bases),
    **dict.fromkeys(("parenthesized_expression", "clone_expression"), rules.inner),
    **dict.fromkeys(("string", "encapsed_string", "array_creation_expression", "boolean"), rules.constant(FOREIGN)),
    **dict.fromkeys(("member_access_expression", "nullsafe_member_access_expression"), _member("object", "$")),
    **dict.fromkeys(("member_call_expression", "nullsafe_member_call_expression"), _call(_member("object", ""))),
    # A property starts out as a constant, and what it is assigned later says what it holds.
    **dict.fromkeys(("null", "property_element"), rules.constant(NOTHING)),
    "variable_name": _variable,
    "scoped_property_access_expression": _member("scope", "", "variable_name"),
    "scoped_call_expression": _call(_member("scope", "")),
    "function_call_expression": _call(rules.through("function")),
    "binary_expression": _binary,
    "conditional_expression": _conditional,
    "subscript_expression": lambda node, read: ("lookup", rules.inner(node, read)),
    **dict.fromkeys(("anonymous_function", "arrow_function"), lambda node, read: ("written", node.end_byte)),
    "object_creation_expression": _creation,
    "return_statement": _returned,
}
_TYPES: dict[str, Reader] = {
    **dict.fromkeys(("union_type", "type_list", "intersection_type"), rules.any_part),
    "named_type": _named_type,
    "optional_type": rules.inner,
    "primitive_type": _primitive_type,
}
_read_value: Read = rules.reading(_VALUES)

RULES = Rules(
    _VALUES,
    _TYPES,
    _links,
    rules.Packages,
    _parameters,
    _unpack,
    constructors=("__construct",),
    guards=_guards,
    documented=documented,
    implied=mentions,
    hidden_names=in_tags,
)
