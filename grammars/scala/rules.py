"""Read Scala's expressions, types and imports. A class and its companion object are two parts of one class."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import readers, rules
from myc.grammars.expressions import BASE_OBJECT, FOREIGN, NOTHING, OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.readers import child, children
from myc.grammars.rules import Parameter, Read, Reader, Rules, field, parts, text
from myc.grammars.scala.imports import RelativePackages, links, package
from myc.grammars.signatures import signature_text

if TYPE_CHECKING:
    from tree_sitter import Node

_SEQUENCES = ("Seq", "List", "Vector", "Set", "Array", "IndexedSeq", "Iterable", "Iterator", "Option", "ArrayBuffer")
_TYPE_NODES = ("type_identifier", "stable_type_identifier", "generic_type")


def _identifier(node: Node, read: Read) -> Expression:
    name = text(node).strip("`")
    if name == "this":
        return OWN_OBJECT
    return BASE_OBJECT if name == "super" else ("name", name)


def _receiver(node: Node | None, read: Read) -> Expression:
    value = read(node)
    if node is None or value[0] != "name":
        return value
    # It is read as a member, so that a function without parameters gives its result. It may also be a package.
    name = value[1]
    if name[:1].islower():
        value = ("library", value, package(name, node), value)
    return ("member", readers.offering(name, value), name)


def _field(node: Node, read: Read) -> Expression:
    owner, name = field(node, "value"), text(field(node, "field")).strip("`")
    value = _receiver(owner, read)
    # A longer package, as in `com.shop.Cart`.
    if owner and name[:1].isupper() and re.fullmatch(r"[a-z]\w*(?:\.[a-z]\w*)+", path := text(owner)):
        value = ("library", ("name", path.partition(".")[0]), ("either", (package(path, owner), value)), value)
    return ("member", value, name)


def _call(node: Node, read: Read) -> Expression:
    """Calling an object runs its `apply`. Only a plain path is tried for one, since the callee is then read twice."""
    function = field(node, "function")
    callee = read(function)
    if re.fullmatch(r"[\w.]+", text(function)):
        callee = ("member", ("both", (callee, readers.offering("apply", callee))), "apply")
    return ("call", callee)


def _instance(node: Node, read: Read) -> Expression:
    return ("instance", ("written", node.end_byte) if child(node, "template_body") else rules.inner(node, read))


def _bases(node: Node, read: Read) -> Expression:
    """Traits are searched from the last to the first."""
    listed = node if node.type == "extends_clause" else node.parent
    written = [part for each in (listed, child(listed, "compound_type")) for part in children(each, *_TYPE_NODES)]
    return ("either", tuple(map(read, reversed(written)))) if written else FOREIGN


def _stable(node: Node, read: Read) -> Expression:
    *owner, name = parts(node)
    return ("member", _receiver(owner[0], read) if owner else UNKNOWN, text(name))


def _generic_type(node: Node, read: Read) -> Expression:
    name, arguments = field(node, "type"), parts(field(node, "type_arguments"))
    if arguments and text(name) in (*_SEQUENCES, "Map"):
        return ("mapping" if text(name) == "Map" else "sequence", read(arguments[-1]))
    return read(name)


def _parameters(node: Node) -> Iterator[Parameter]:
    for parameter in children(node, "parameter", "class_parameter", "binding"):
        if name := field(parameter, "name"):
            yield Parameter(name, field(parameter, "type"))


def _unpack(pattern: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    if pattern.type == "typed_pattern" and (name := field(pattern, "pattern")):
        yield name, _read_type(field(pattern, "type"))
    elif pattern.type.endswith("_pattern") or pattern.type == "identifiers":
        for part in parts(pattern):
            # A name with a capital is compared, and not bound.
            if part != field(pattern, "type") and not (part.type == "identifier" and text(part)[:1].isupper()):
                yield part, UNKNOWN


def _signature(function: Node) -> str:
    lists = children(function, "parameters")
    return "".join(
        signature_text(text(field(each, "type")) for each in children(listed, "parameter")) for listed in lists
    )


_VALUES: dict[str, Reader] = {
    **dict.fromkeys(("string", "interpolated_string_expression", "integer_literal"), rules.constant(FOREIGN)),
    **dict.fromkeys(("null_literal", "throw_expression"), rules.constant(NOTHING)),
    **dict.fromkeys(("self_type", "simple_enum_case"), rules.constant(OWN_OBJECT)),
    **dict.fromkeys(("block", "indented_block"), readers.last_part),
    **dict.fromkeys(("extends_clause", "template_body", "with_template_body"), _bases),
    **dict.fromkeys(("stable_type_identifier", "stable_identifier"), _stable),
    "identifier": _identifier,
    "type_identifier": lambda node, read: ("type", text(node)),
    "generic_type": rules.through("type"),
    "generic_function": rules.through("function"),
    "parenthesized_expression": rules.inner,
    "field_expression": _field,
    "call_expression": _call,
    "instance_expression": _instance,
    "=": lambda node, read: read(node.next_named_sibling),
}
_TYPES: dict[str, Reader] = {
    **dict.fromkeys(_TYPE_NODES[:2], lambda node, read: ("instance", _read_value(node))),
    **dict.fromkeys(("upper_bound", "lazy_parameter_type"), rules.through("type")),
    "generic_type": _generic_type,
    "repeated_parameter_type": lambda node, read: ("sequence", read(field(node, "type"))),
}
_read_value: Read = rules.reading(_VALUES)
_read_type: Read = rules.reading(_TYPES)

RULES = Rules(
    values=_VALUES,
    types=_TYPES,
    links=links,
    modules=RelativePackages,
    parameters=_parameters,
    unpack=_unpack,
    signature=_signature,
    open_classes=True,
    reopened_classes=True,
    constructors=("this", "apply"),
    implicit_self=True,
    overloads=True,
    kin=("java",),
    give_an_item=("getOrElse",),
    give_items=("filter", "filterNot", "take", "drop", "sortBy"),
)
